import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.once
ROOT = Path(__file__).parents[2]


def bundles_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.bundle.js")}


def test_the_committed_bundles_are_what_esbuild_makes_of_the_scripts(tmp_path):
    if not (shutil.which("npm") and (ROOT / "node_modules/esbuild").is_dir()):
        pytest.skip("needs npm, and the packages that `make test` installs with it")
    subprocess.run(["npm", "run", "--silent", "bundles", "--", f"--outdir={tmp_path}"], cwd=ROOT, check=True)
    made, committed = bundles_in(tmp_path), bundles_in(ROOT / "static/js")
    stale = [name for name in made.keys() | committed.keys() if made.get(name) != committed.get(name)]
    assert len(made) == 3 and not stale, "Run `make bundles`."
