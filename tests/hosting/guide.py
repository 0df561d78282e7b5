import re

from tests.hosting.compose import ROOT


def written_to(path):
    """What the hosting guide has the host write to that file."""
    guide = (ROOT / "docs/hosting.md").read_text()
    return re.search(rf"^cat > {re.escape(path)} <<'END'\n(.*?)^END$", guide, re.DOTALL | re.MULTILINE)[1]
