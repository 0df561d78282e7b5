import threading
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.balance import trials
from games.engine.goals import FLAG, Goal
from games.jobs import lookout, worker
from games.matches import orders
from games.models import Match, RuleSet
from games.notices.deliveries import receivers
from games.notices.dispatch import dispatch_notices
from games.study import reviews
from tests.support.clubs import Event, League
from tests.support.matches import Game, make_challenge, make_player, pair_quickly
from tests.support.servers import wait_for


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


def jobs_with_work():
    works = [(job.name.rstrip(" 0123456789"), work) for job in worker.JOBS for work in job.work]
    with CaptureQueriesContext(connection) as queries:
        found = lookout.which_have_work([work for _, work in works])
    assert len(queries) == 1
    return {name for (name, _), has_work in zip(works, found, strict=True) if has_work}


def test_one_statement_tells_which_jobs_have_work_and_a_slow_match_that_waits_is_none(clock, game, ada, ben):
    met = set()

    def wakes(*names):
        met.update(names)
        return jobs_with_work() >= set(names)

    dispatch_notices()
    ada.mails.all().delete(), ben.mails.all().delete()
    assert jobs_with_work() == set()
    receivers.add_webhook(player=ben, url="http://127.0.0.1:9/hook")
    game.end_turn()
    assert wakes("notices")
    dispatch_notices()
    clock.traveller.shift(timedelta(hours=1))
    assert wakes("mail", "push and webhooks") and not wakes("deadlines")
    clock.traveller.move_to(game.match.deadline)
    assert wakes("deadlines")
    pair_quickly(make_player(), clock=120)
    computers = Game(make_challenge(player=ada, computer="easy", side="blue").pk)
    Match.objects.filter(pk=computers.id).update(computer_due=game.match.deadline)
    assert wakes("quick pairing", "computer")
    assert not wakes("orders")
    orders.give(match_id=(ordered := Game.start(ada, ben).pass_turns(1)).id, player=ada, goals=[Goal("red1", FLAG)])
    ordered.end_turn()
    assert wakes("orders")
    game.resign("red")
    reviews.review_of(game.match, asker=ada.pk)
    assert wakes("reviews", "sums for the balance") and not wakes("tournaments") and not wakes("trials of rule sets")
    trials.start(RuleSet.objects.create(pk="workshop"), size="small", matches=1)
    assert wakes("trials of rule sets")
    Event([make_player(), make_player()]).start().games()[0].resign("red")
    assert wakes("tournaments") and not wakes("leagues")
    League([ada])
    assert wakes("leagues")
    assert met == {job.name.rstrip(" 0123456789") for job in worker.JOBS if job.work}


def test_a_job_sleeps_until_the_lookout_finds_its_work(transactional_db):
    steps = []
    job = worker.Job("sleepy", lambda: steps.append(Match.objects.count()), 0, (lambda now: Match.objects.all(),))
    runners = worker.start([job])
    try:
        wait_for(lambda: runners[0].looks_from and steps == [0], "the first step")
        first_look = runners[0].looks_from
        wait_for(lambda: runners[0].looks_from != first_look, "a look that finds nothing")
        assert steps == [0] and not runners[0].is_stuck()
        make_challenge(player=make_player())
        wait_for(lambda: 1 in steps, "the job to be woken")
    finally:
        for runner in runners:
            runner.stopping.set(), runner.woken.set(), runner.join()
