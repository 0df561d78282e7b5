"""Serves art, styles and scripts, compressed, with no collect step for the operator."""

import gzip
import hashlib
import os
import shutil
import tempfile
import time
from contextlib import suppress
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic import ServeStaticASGI

COMPRESSED_KINDS = (".css", ".js", ".json", ".svg")
UNUSED_FILES = ["*.map", "*.d.ts", "redoc*", "select2", "xregexp", ".*"]
SNAPSHOTS_KEPT = 3


def fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(f"{version('django')} {version('django-ninja')}".encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


class StaticFiles(ServeStaticASGI):  # type: ignore[misc]
    """Reads each file in one go. They are small, and the library's thread for each costs five times as much."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (file := self.files.get(scope["path"])) is None:
            await self.application(scope, receive, send)
            return
        asked = {
            f"HTTP_{name.decode('latin-1').upper().replace('-', '_')}": value.decode("latin-1")
            for name, value in scope["headers"]
        }
        response = file.get_response(scope["method"], asked)
        headers = [(name.encode(), value.encode("latin-1")) for name, value in response.headers]
        with response.file or BytesIO() as content:
            body = content.read()
        await send({"type": "http.response.start", "status": int(response.status), "headers": headers})
        await send({"type": "http.response.body", "body": body})


def with_static_files(application: Any) -> Any:
    root = Path(settings.STATIC_ROOT)
    try:
        if not root.is_dir():
            _collect(root)
        _prune(root)
    except OSError as error:
        raise SystemExit(f"STF_DATA_DIR: cannot write to {root.parent}: {error.strerror}.") from None
    server = StaticFiles(application, immutable_file_test=f"^{settings.STATIC_URL}")
    server.add_files(root, settings.STATIC_URL)
    server.add_files(root, "/static/")
    return server


def _collect(root: Path) -> None:
    root.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=root.parent))
    for finder in get_finders():
        for name, storage in finder.list(UNUSED_FILES):
            if not (draft / name).exists():
                _write(draft / name, Path(storage.path(name)).read_bytes())
    try:
        draft.rename(root)
    except OSError:
        # Another process finished the same files first.
        shutil.rmtree(draft)


def _write(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content)
    if target.suffix in COMPRESSED_KINDS:
        Path(f"{target}.gz").write_bytes(gzip.compress(content, compresslevel=6))


def _prune(root: Path) -> None:
    """Keeps those that were started last: during an upgrade, processes of the version before still serve theirs."""
    os.utime(root)
    with suppress(FileNotFoundError):  # Another process is tidying the same folder.
        folders = sorted(root.parent.iterdir(), key=lambda folder: folder.stat().st_mtime, reverse=True)
        for folder in folders[SNAPSHOTS_KEPT:]:
            # A young one may be the draft of a process that is starting now.
            if time.time() - folder.stat().st_mtime > 3600:
                shutil.rmtree(folder, ignore_errors=True)
