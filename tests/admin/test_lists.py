"""Lists, the outbox and the overview."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts.models import Block, User
from games.matches.beside_play import chat
from games.models import Mail, Match, Pulse, Report
from games.staff import moderation, outbox
from tests.admin.office import (
    LISTS,
    client_of,
    failing_delivery,
    failing_mail,
    last_message,
    logged,
    match_page,
    player_page,
    promote,
    staff_without,
)
from tests.support.api import Api
from tests.support.clubs import make_club
from tests.support.matches import Game, make_challenge, make_guest, make_player, share_device


def found(client, url, **query):
    return [row.pk for row in client.get(url, query).context["cl"].result_list]


def test_pages_take_the_same_queries_however_much_is_stored(office, boss, game, ada, ben):
    def add_one_of_everything():
        red, blue = make_player(), make_player()
        other = Game.start(red, blue)
        make_challenge(player=red)
        Api(red)
        Block.objects.create(blocker=red, blocked=blue)
        Report.objects.create(reporter=red, reported=ben, match=game.match, text="Rude")
        failing_mail(red)
        failing_mail(red, other.match)
        moderation.verify(actor=boss, match=game.match)
        chat.say(match_id=game.id, player=ada, text="Hello")
        game.end_turn()

    def queries_of(url):
        with CaptureQueriesContext(connection) as queries:
            assert office.get(url).status_code == 200
        return [query["sql"] for query in queries]

    add_one_of_everything()
    add_one_of_everything()
    urls = [*LISTS, "/admin/", "/admin/games/mail/fog/", match_page(game), match_page(game, "fog")]
    urls.append(f"/admin/games/report/{Report.objects.first().pk}/change/")
    # The first use of each content type takes a query.
    office.get("/admin/games/mail/fog/")
    office.get("/admin/admin/logentry/")
    few = {url: len(queries_of(url)) for url in urls}
    for _ in range(3):
        add_one_of_everything()
    many = {url: queries_of(url) for url in urls}
    assert {url: len(queries) for url, queries in many.items()} == few
    assert max(few.values()) <= 18
    assert [sql for url in (*LISTS, "/admin/") for sql in many[url] if "COUNT(" in sql and "LIMIT" not in sql] == []


def test_matches_are_found_by_players_id_link_and_filters(clock, office, game, ada, ben):
    clock.run(days=2)
    over = Game.start(make_player("adam"), ben, rated=True, clock=120, size="large")
    over.resign("red")
    both = [over.id, game.id]
    for query, expected in [
        ({}, both),
        ({"o": "-1.5"}, both),
        ({"q": " BEN "}, both),
        ({"q": "ada"}, [game.id]),
        ({"q": "ad"}, both),
        ({"q": "ben adam"}, [over.id]),
        ({"q": ada.email.upper()}, [game.id]),
        ({"q": game.match.full_url}, [game.id]),
        ({"q": f"{over.id[:6]}..."}, [over.id]),
        ({"q": "%"}, []),
        ({"status": "playing", "size": ""}, [game.id]),
        ({"status": "finished", "q": "ada"}, []),
        *(({name: value}, [over.id]) for name, value in [("ending", "resign"), ("rated", "yes"), ("size", "large")]),
        *(({name: value}, [over.id]) for name, value in [("clock", "120"), ("days", "1")]),
    ]:
        assert found(office, "/admin/games/match/", **query) == expected, query


def test_a_match_is_found_as_people_write_it(office, game, ada, ben):
    odd = Game.start(make_player("v"), ben)
    solo = make_challenge(player=ada, computer="easy")
    pairings = ["ada v ben", "Ben VS. Ada", "ada vs ben", "ada against ben", "ada,ben", "ada, ben", "ada & ben"]
    pairings += [
        "ada\u00a0v\u00a0ben",
        '"ada" - @ben',
        "ada v ben · Admin · Steal the Flag",
        "The dice: ada against ben",
    ]
    pairings += ["Replay: ada against ben · Steal the Flag"]
    for query, expected in [
        *((query, [game.id]) for query in pairings),
        ("● Your turn against v · Steal the Flag", [odd.id]),
        ("v v ben", [odd.id]),
        ("ben v", [odd.id]),
        ("ada v Computer (easy)", [solo.pk]),
        ("ada v Computer (hard)", []),
    ]:
        assert found(office, "/admin/games/match/", q=query) == expected, query


def test_an_address_finds_its_owner_and_only_the_list_of_addresses_finds_other_claims(office, ada, ben):
    claim = ben.emailaddress_set.create(email=ada.email, verified=False)
    assert found(office, "/admin/accounts/user/", q=ada.email) == [ada.pk]
    assert found(office, "/admin/account/emailaddress/", q=ada.email) == [claim.pk, ada.emailaddress_set.get().pk]


def test_paging_reaches_every_row(office, ada):
    made = [failing_mail(ada).pk for _ in range(51)][::-1]
    first = office.get("/admin/games/mail/?state=failing")
    assert 'rel="next" href="?p=2&amp;state=failing"' in first.text and 'rel="prev"' not in first.text
    assert [pk for page in (1, 2) for pk in found(office, "/admin/games/mail/", p=page)] == made
    assert 'rel="next"' not in office.get("/admin/games/mail/?p=2").text


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("games/match/?status=nonsense", 302),
        ("games/match/?status=nonsense&e=1", 200),
        ("games/mail/fog/?state=nonsense&e=1", 200),
        ("games/match/?p=-1", 302),
        (f"games/match/?p={10**30}", 302),
        ("games/match/?q=%00", 400),
        ("games/match/a%00/change/", 400),
        ("games/match/nosuchmatch/change/", 404),
        ("games/report/x/change/", 404),
        (f"games/report/{10**30}/change/", 404),
    ],
)
def test_a_bad_address_is_no_server_error(office, url, status):
    assert office.get(f"/admin/{url}").status_code == status


def test_a_retry_makes_failing_mail_due(clock, office, boss, ada):
    mail, sent = failing_mail(ada), failing_mail(ada, status=Mail.Status.SENT)
    url = f"/admin/games/mail/{mail.pk}/retry/"
    assert found(office, "/admin/games/mail/", state="failing") == [mail.pk]
    assert client_of(staff_without(outbox.RETRY_MAIL)).post(url).status_code == 403
    assert "has not failed" in office.post(f"/admin/games/mail/{sent.pk}/retry/").text
    office.post(url)
    mail.refresh_from_db()
    assert (mail.status, mail.due_at) == ("queued", timezone.now())
    assert logged() == [(boss, f"Mail {mail.pk}", "Retried.")]


def test_retrying_all_leaves_out_ones_own_matches(game, ada, ben):
    stranger = make_player()
    over = Game.start(ada, stranger)
    over.resign("red")
    own = [failing_mail(ben, game.match), failing_mail(stranger, over.match)]
    others = [failing_mail(ben), failing_mail(stranger, Game.start(stranger, make_player()).match)]
    client = client_of(promote(ada))
    assert client_of(staff_without(outbox.RETRY_MAIL)).post("/admin/games/mail/retry/").status_code == 403
    assert client.get("/admin/games/mail/retry/").status_code == 405
    assert [client.post(f"/admin/games/mail/{mail.pk}/retry/").status_code for mail in own] == [404, 403]
    assert last_message(client.post("/admin/games/mail/retry/")) == "Mail due again: 2."
    assert [Mail.objects.get(pk=mail.pk).status for mail in own + others] == ["failed"] * 2 + ["queued"] * 2
    assert "Retried all failing mail: 2." in client.get("/admin/admin/logentry/").text


def test_the_overview_shows_live_matches_overdue_work_and_failing_mail(clock, office, game, ada, ben):
    def figures():
        response = office.get("/admin/")
        of_rows = [figure for figure in response.context["figures"] if figure.url != "/admin/setup/"]
        return {figure.label: figure.count for figure in of_rows if figure.count}, response.text

    counts, page = figures()
    assert counts == {"Live matches": 1} and "ada v ben" in page and "standing still" not in page

    long_ago = timezone.now() - timedelta(hours=1)
    Match.objects.update(deadline=long_ago, computer_due=long_ago)
    Pulse.objects.update(worker_at=long_ago)
    ben.vacations.create(started_at=long_ago, ends_at=long_ago)
    Report.objects.create(reporter=ada, reported=ben, text="Rude")
    failing_mail(ada, status=Mail.Status.QUEUED, due_at=long_ago)
    failing_mail(ada, game.match)
    counts, page = figures()
    assert len(counts) == 8 and set(counts.values()) == {1}
    assert "550 no such mailbox" in page and "standing still" in page
    assert found(office, "/admin/games/match/", status="overdue") == [game.id]


def test_guests_shared_devices_and_banks_are_shown_and_filtered(office, ada):
    robin = make_guest("Robin")
    User.objects.create_user("nomail")
    shared = share_device(player=ada)
    with_guest = make_challenge(player=robin, clock=600, increment=10)
    computer = make_challenge(player=ada, computer="easy")
    for query, match, shown in [
        ("kind=one_device", shared, "ada on one device"),
        ("kind=guest", with_guest, "Robin (guest) v Anyone"),
        ("q=Robin (guest)", with_guest, "Robin"),
        ("clock=bank", with_guest, "10 min + 10 s"),
        ("kind=computer", computer, "Computer (easy)"),
    ]:
        page = office.get(f"/admin/games/match/?{query}")
        assert list(page.context["cl"].result_list) == [match] and shown in page.text
        assert office.get(f"/admin/games/match/{match.pk}/change/", follow=True).status_code == 200
    for kind, name in (("guest", "Robin (guest)"), ("no_address", "nomail")):
        assert [
            one.display_name for one in office.get(f"/admin/accounts/user/?kind={kind}").context["cl"].result_list
        ] == [name]


def test_every_figure_leads_to_a_list_of_that_length(office, game, ada, ben):
    for match in (None, game.match, game.match, game.match):
        failing_mail(ada, match)
        failing_delivery(ada, match)
    long_ago = timezone.now() - timedelta(hours=1)
    for queue in outbox.QUEUES:
        queue.objects.update(status="queued", due_at=long_ago)
    ada.receivers.update(waits_until=long_ago)
    Match.objects.update(deadline=long_ago)
    Report.objects.create(reporter=ada, reported=ben, text="Rude")
    figures = [figure for figure in office.get("/admin/").context["figures"] if figure.url not in ("", "/admin/setup/")]
    lengths = {figure.label: len(office.get(figure.url).context["cl"].result_list) for figure in figures}
    assert lengths == {figure.label: figure.count for figure in figures} and all(lengths.values())


def test_everyone_is_found_by_the_name_that_is_shown_in_any_language(office, ada, settings):
    wren = make_guest("Wren")
    make_player("guest"), make_player("wren"), make_player("ann"), make_guest()
    far = User.objects.create(pk=ada.pk + 18_500, username="guest~far", is_guest=True)
    child = make_club("Mary Ann")[1][0].player
    for player in (make_guest(), far, wren, child):
        match = share_device(player=player)
        for language, _ in settings.LANGUAGES:
            with translation.override(language):
                name = player.shown_name
            assert found(office, "/admin/accounts/user/", q=name) == [player.pk], name
            assert found(office, "/admin/games/match/", q=name) == [match.pk], name
        assert found(office, "/admin/games/match/", q=f"{player.display_name} on one device") == [match.pk]


def test_a_players_page_leads_to_his_own_rows_and_not_to_a_namesakes(office, game, ada):
    share_device(player=make_club("Ada")[1][0].player)
    link = re.search(r'href="(/admin/games/match/\?q=[^"]+)"', office.get(player_page(ada)).text)[1]
    assert list(office.get(link).context["cl"].result_list) == [game.match]
    assert len(found(office, "/admin/games/match/", q="Ada")) == 2


def test_every_time_on_a_page_is_in_the_readers_zone(clock, office, boss, game):
    User.objects.filter(pk=boss.pk).update(time_zone="Asia/Tokyo")
    game.end_turn()
    for url in (match_page(game, "fog"), match_page(game, "extend"), "/admin/games/match/"):
        assert set(re.findall(r"2027, (\d\d:\d\d)[:\d]* (\w+)", office.get(url).text)) == {("21:00", "JST")}
