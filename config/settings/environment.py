"""Reads the environment. A wrong value stops the start with a message that names its variable."""

import os
import secrets
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def whole_number(name: str, default: int, least: int = 0) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit() and least <= int(value) < 10**9):
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} up, not {value!r}.")
    return int(value)


def switch(name: str, default: bool = False) -> bool:
    value = text(name, str(default)).lower()
    if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return value in ("1", "true", "yes", "on")


def url(name: str, schemes: tuple[str, ...], example: str) -> str:
    """The value may hold a password, so a message never repeats it."""
    value = text(name)
    try:
        parts = urlsplit(value)
        well_formed = parts.scheme in schemes and parts.port != 0
    except ValueError:
        well_formed = False
    if value and not well_formed:
        raise ImproperlyConfigured(f"{name} must be an address such as {example}.")
    return value


def base_url() -> str:
    value = url("STF_BASE_URL", ("http", "https"), "http://192.168.1.20:8000 or https://flag.example.org").rstrip("/")
    parts = urlsplit(value)
    if value and (not parts.hostname or parts.path or parts.query or parts.fragment or parts.username):
        raise ImproperlyConfigured("STF_BASE_URL must be a scheme, a host and perhaps a port, with no path.")
    return value


def data_dir() -> Path:
    folder = Path(text("STF_DATA_DIR") or platformdirs.user_data_dir("stealtheflag")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"STF_DATA_DIR: cannot make the folder {folder}: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    if key := text("STF_SECRET_KEY"):
        return key
    path = folder / "secret_key"
    try:
        if not path.exists():
            # Linked into place whole, so that two processes that start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
    except FileExistsError:
        pass
    except OSError as error:
        raise ImproperlyConfigured(f"STF_DATA_DIR: cannot write {path}: {error.strerror}.") from None
    return path.read_text().strip()
