"""Serves art, styles and scripts, compressed, with no collect step for the operator."""

import gzip
import hashlib
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic import ServeStaticASGI

COMPRESSED_KINDS = (".css", ".js", ".json", ".svg")
UNUSED_FILES = ["*.map", "redoc*", ".*"]


def fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(f"{version('django')} {version('django-ninja')}".encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def with_static_files(application: Any) -> Any:
    root = Path(settings.STATIC_ROOT)
    if not root.is_dir():
        _collect(root)
    server = ServeStaticASGI(application, immutable_file_test=f"^{settings.STATIC_URL}")
    server.add_files(root, settings.STATIC_URL)
    server.add_files(root, "/static/")
    return server


def _collect(root: Path) -> None:
    root.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=root.parent))
    for finder in get_finders():
        for name, storage in finder.list(UNUSED_FILES):
            target = draft / name
            if not target.exists():
                content = Path(storage.path(name)).read_bytes()
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content)
                if target.suffix in COMPRESSED_KINDS:
                    Path(f"{target}.gz").write_bytes(gzip.compress(content, compresslevel=6))
    try:
        draft.rename(root)
    except OSError:
        # Another process finished the same files first.
        shutil.rmtree(draft)
