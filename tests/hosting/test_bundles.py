import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.once
ROOT = Path(__file__).parents[2]


def bundles_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.bundle.*")}


def test_the_committed_bundles_are_what_esbuild_makes_of_the_scripts(tmp_path):
    if not (shutil.which("npm") and (ROOT / "node_modules/esbuild").is_dir()):
        pytest.skip("needs npm, and the packages that `make test` installs with it")
    for source in ("js", "css", "art"):
        shutil.copytree(
            ROOT / "static" / source, tmp_path / "static" / source, ignore=shutil.ignore_patterns("*.bundle.*")
        )
    shutil.copy(ROOT / "package.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    subprocess.run(["npm", "run", "--silent", "bundles"], cwd=tmp_path, check=True)
    made, committed = bundles_in(tmp_path / "static"), bundles_in(ROOT / "static")
    stale = [name for name in made.keys() | committed.keys() if made.get(name) != committed.get(name)]
    assert len(made) == 5 and not stale, "Run `make bundles`."
