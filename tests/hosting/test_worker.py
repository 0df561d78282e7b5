import threading

import pytest

from games.jobs import worker
from tests.support.servers import wait_for

pytestmark = pytest.mark.once


def test_a_job_is_retried_after_a_failure_and_noticed_when_it_hangs(caplog, monkeypatch):
    tries = []

    def step():
        tries.append(len(tries))
        if len(tries) < 4:
            raise ValueError("Not yet")
        if len(tries) > 4:
            threading.Event().wait()

    (runner,) = worker.start([worker.Job("shaky", step, pause_seconds=0)])
    wait_for(lambda: len(tries) == 5, "the fifth try")

    assert caplog.messages == ["The job 'shaky' failed, and is being retried", "The job 'shaky' works again"]
    assert not runner.is_stuck()
    monkeypatch.setattr(worker, "STUCK_SECONDS", 0)
    assert runner.is_stuck()
