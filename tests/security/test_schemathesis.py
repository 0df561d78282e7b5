import subprocess
import sys
from pathlib import Path

import pytest

from accounts.tokens import issue_token
from tests.support.matches import Game, make_player

pytestmark = pytest.mark.once


def test_generated_requests_get_no_server_error_and_only_documented_answers(start_server, tmp_path):
    ada = make_player()
    game, server = Game.start(ada, make_player()), start_server(STF_RATE_LIMITS="off")
    # A real match, or nearly every request would stop at 404.
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = "{game.id}"\n')
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json"),
        *("--header", f"Authorization: Bearer {issue_token(user=ada, label='test')}"),
        *("--checks", "not_a_server_error,response_schema_conformance,content_type_conformance"),
        *("--phases", "coverage,fuzzing", "--max-examples", "5", "--seed", "1", "--no-color"),
        # The site would call whatever address was generated. tests/notices/deliveries gives that route bad input.
        *("--exclude-operation-id", "add_webhook"),
        *("--request-timeout", "60", "--suppress-health-check", "all"),
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert game.match.chat.exists() and ada.seats.count() > 1, "The requests never got as far as the services."
    assert "Traceback" not in server.output
