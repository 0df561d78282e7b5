"""The outbox against a mail server that fails, and workers that race or die."""

import asyncio
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import time_machine
from django.core.mail import send_mail
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.errors import Refusal
from games.jobs import health
from games.models import Mail, Match
from games.models.leases import MAIL
from games.models.notices import FAILING
from games.notices import dispatch, outbox, personal_data
from games.notices.mail import outcomes, sending
from games.notices.mail.failures import Failure
from tests.support.matches import Game, make_challenge, make_player
from tests.support.notices import drain
from tests.support.servers import COMMAND, clean_environment, shared_database_environment, wait_for


def turn_mail(game):
    return Mail.objects.get(match=game.id, kind="turn")


def test_with_the_server_down_play_goes_on_and_mail_is_retried_with_back_off(post, smtp, bens_turn):
    smtp.stop()
    post(minutes=3)
    pauses = []
    for _ in range(10):
        pauses.append((turn_mail(bens_turn).due_at - timezone.now()).total_seconds())
        post(seconds=pauses[-1])
    assert pauses == [4, 8, 16, 32, 64, 128, 256, 512, 900, 900]
    assert "refused the connection" in Mail.objects.filter(FAILING).get().note
    assert bens_turn.move("blue1", (15, 29))["turn"] == 2

    smtp.start()
    assert [mail.subject for mail in post(minutes=15)] == ["Your turn against ada"]
    assert not Mail.objects.filter(FAILING).exists()


def test_what_piled_up_comes_as_one_mail_without_what_has_gone_stale(post, smtp, ada, ben):
    smtp.stop()
    games = [Game.start(ben, ada) for _ in range(3)]
    post(hours=1)
    games[0].end_turn()
    games[0].end_turn()
    games[0].resign("blue")
    post(hours=1)
    smtp.start()
    post(hours=1)
    assert [mail.subject for mail in smtp.mail_to(ben)] == ["Your turn against ada in 2 matches"]


def test_a_bad_address_holds_up_nobody_else_and_staff_can_retry_it(post, smtp, bens_turn, ada, ben):
    smtp.refusals[ben.email] = "550 No such user"
    cy = make_player("cy")
    Game.start(ada, cy).end_turn()
    assert [mail.to for mail in post(minutes=3)] == [cy.email]
    for _ in range(5):
        post(hours=1)
    failed = Mail.objects.filter(FAILING).get()
    assert (failed.status, failed.address, smtp.tried.count(ben.email)) == ("failed", ben.email, 1)
    assert "No such user" in failed.note

    smtp.refusals.clear()
    outbox.retry(failed)
    assert [mail.to for mail in post()] == [ben.email]
    with pytest.raises(Refusal, match="has not failed"):
        outbox.retry(failed)


def test_a_temporary_refusal_is_not_given_up(post, smtp, bens_turn, ben):
    smtp.refusals[ben.email] = "451 Try later"
    for _ in range(5):
        post(hours=1)
    smtp.refusals.clear()
    assert len(post(hours=1)) == 1


def test_a_slow_address_does_not_delay_the_mail_beside_it(post, smtp, db):
    accept = smtp.handle_RCPT

    async def only_after_the_other(server, session, envelope, address, options):
        while address.startswith("slow") and not smtp.inbox:
            await asyncio.sleep(0.01)
        return await accept(server, session, envelope, address, options)

    smtp.handle_RCPT = only_after_the_other
    send_mail("Hello", "Text", None, ["slow@example.org", "quick@example.org"])
    assert [mail.to for mail in post()] == ["quick@example.org", "slow@example.org"]


def test_a_damaged_match_does_not_keep_back_the_others(post, bens_turn, ben):
    Game.start(make_player("cy"), ben).end_turn()
    Match.objects.filter(pk=bens_turn.id).update(state={"secret": 1})
    assert [mail.subject for mail in post(minutes=3)] == ["Your turn against cy"]
    assert Mail.objects.filter(FAILING).get().match_id == bens_turn.id


def test_a_worker_whose_lease_ran_out_cannot_undo_anothers_work(post, clock, bens_turn):
    clock.run(minutes=3)
    dispatch.dispatch_notices()
    claims = sending.claim_due(most=8)
    assert post(seconds=59) == []
    assert len(post(seconds=1)) == 1
    for claim in claims:
        outcomes.mark_failed(claim, Failure("No answer came."))
    assert turn_mail(bens_turn).status == "sent"


def test_mail_outlives_a_worker_that_is_killed_while_sending_it(transactional_db, smtp, tmp_path):
    arrived, take = threading.Event(), smtp.handle_DATA

    async def never_answer(*arguments):
        await take(*arguments)
        arrived.set()
        await asyncio.Event().wait()

    smtp.handle_DATA = never_answer
    send_mail("Hello", "Text", None, ["ada@example.org"])
    environment = clean_environment(**shared_database_environment(), STF_DATA_DIR=tmp_path, EMAIL_URL=smtp.url)
    with subprocess.Popen([*COMMAND, "worker"], env=environment, stdout=subprocess.DEVNULL) as worker:
        try:
            wait_for(arrived.is_set, "the worker to send")
        finally:
            worker.kill()
    assert Mail.objects.get().status == "queued"

    del smtp.handle_DATA
    with time_machine.travel(timezone.now() + MAIL.lease):
        drain(sending.Sender())
    assert Mail.objects.get().status == "sent"
    assert smtp.inbox[0].message["Message-ID"] == smtp.inbox[1].message["Message-ID"]


def test_racing_workers_send_each_player_one_mail(transactional_db, smtp, ada):
    players = [make_player() for _ in range(6)]
    for player in players * 2:
        make_challenge(player=ada, opponent=player.username, size="small")
    together = threading.Barrier(4)

    def work(_):
        together.wait()
        try:
            while drain(sending.Sender()):
                pass
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, range(4)))
    assert sorted(mail.to for mail in smtp.inbox) == sorted(player.email for player in players)
    assert set(Mail.objects.values_list("status", flat=True)) == {"sent"}


def test_the_age_of_the_oldest_due_mail_shows_a_worker_that_is_behind(post, clock, bens_turn):
    post()
    assert health.channels()["mail"]["age"] == 0
    clock.run(minutes=10)
    assert health.channels()["mail"]["age"] == 7 * 60
    post()
    assert health.channels()["mail"]["age"] == 0


def test_finished_rows_are_pruned_after_thirty_days(post, game):
    game.resign("red")
    post()
    post(days=30)
    outbox.prune()
    assert Mail.objects.count() == 2
    post(seconds=1)
    outbox.prune()
    assert not Mail.objects.exists()


def test_an_idle_poll_reads_two_indexes_and_writes_nothing(db):
    with CaptureQueriesContext(connection) as queries:
        drain(sending.Sender())
    plans = []
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL enable_seqscan = off")
        for query in list(queries):
            cursor.execute(f"{connection.ops.explain_query_prefix()} {query['sql']}")
            plans.append(str(cursor.fetchall()))
    notices, mail = plans
    assert "notice_due" in notices and "mail_due" in mail


def test_forgetting_a_player_removes_their_mail_and_leaves_the_opponents(post, game, ada, ben):
    send_mail("Hello", "A link", None, [ada.email])
    game.resign("red")
    personal_data.forget_player(ada)
    assert [mail.to for mail in post()] == [ben.email]
    assert [mail.player for mail in Mail.objects.all()] == [ben]
