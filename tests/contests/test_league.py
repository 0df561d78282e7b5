"""The league: joining, pairing, the table, seasons, and what becomes of each mishap."""

import hmac
from functools import partial
from hashlib import sha256
from unittest.mock import patch

import pytest

from games.contests.league import members, pairing, table
from games.contests.league.choosing import Seeker, choose_pairs
from games.contests.tournaments import pairings
from games.engine.record import verify
from games.errors import Refusal
from games.matches.timing import clocks, outages, vacation
from games.models import Match, Pairing, Rating, Tournament
from games.notices import inbox
from games.people import account, bot_accounts, complaints
from games.people.clubs import made_accounts, membership
from games.staff import moderation, sanctions
from games.study import records
from tests.support.api import Api, error_of
from tests.support.clubs import League, make_club
from tests.support.matches import make_guest, make_player
from tests.support.pages import browser_of, words_of
from tests.support.racing import race


@pytest.fixture
def cy(db):
    return make_player("cy")


@pytest.fixture
def staff(db):
    return make_player(is_staff=True, is_superuser=True)


def bell(player):
    return [notice["text"] for notice in inbox.notices_of(player)]


def two(*keys):
    return frozenset(keys)


def test_a_member_takes_the_nearest_whom_he_has_met_least_and_the_longest_waiting_chooses_first():
    row = [Seeker(key, 1, (key,)) for key in range(4)]
    assert choose_pairs(row, (), {}) == [(0, 1), (2, 3)]
    assert choose_pairs(row, (), {two(0, 1): 1}) == [(0, 2), (1, 3)]
    assert choose_pairs(row, [two(0, 2)], {two(0, 1): 2, two(0, 3): 1}) == [(0, 3), (1, 2)]
    assert choose_pairs([*row[:2], Seeker(2, 1, (-1,))], (), {}) == [(2, 1)]


def test_three_members_join_by_the_api_and_are_kept_in_rated_matches(clock, ada, ben, cy):
    assert Api(ada).get("/league").json()["standings"] == []
    for player in (ada, ben, cy, ada):
        joined = Api(player).post("/league/join", {"matches": 8, "nonce": f"{player.pk:x}"}).json()
    assert (joined["season"], joined["you"]) == (1, {"matches": 8, "resting": None})
    assert joined["ends_at"] == "2027-06-15T12:00:00Z" and Api(ada).get("/tournaments").json()["items"] == []
    league = League().advance().advance()
    assert league.pairs() == [["ada", "ben"], ["ada", "cy"], ["ben", "cy"]]
    assert "The league has paired you with ben" in bell(ada)

    first = league.lose(ben)
    view = Api(ben).get(f"/matches/{first.id}").json()
    assert (view["rated"], view["league"], view["tournament"]) == (True, True, None)
    assert Rating.objects.filter(matches=1).count() == 2
    assert league.table() == [("ada", 1, 67, 1), ("ben", 2, 33, 1), ("cy", 3, 0, 0)]
    assert len(league.advance().pairs()) == 3
    assert league.games()[-1].match.seat_of(ben).side != first.match.seat_of(ben).side

    assert Api(ben).post("/league/leave").json()["you"] is None
    assert "nothing was changed" in words_of(
        browser_of(ben).post("/league/", {"act": "save", "matches": 1}, follow=True)
    )
    league.lose(ben)
    assert [name for name, *_ in league.advance().table()] == ["ada", "cy"] and len(league.pairs()) == 2
    assert ("ben", 3, 25, 2) in league.join(ben).table()


def test_who_may_not_join_and_what_may_not_be_asked(clock, ada):
    child, bot = make_club("Mia")[1][0].player, bot_accounts.make(owner=ada, name="acorn")[0]
    for player in (make_guest(), child, bot):
        assert error_of(Api(player).post("/league/join", {"matches": 1})) == (403, "forbidden")
    for matches in (0, 9, "2"):
        assert error_of(Api(ada).post("/league/join", {"matches": matches})) == (422, "malformed")
    assert error_of(Api(ada).get("/league?season=3")) == (404, "not_found")
    league = League([ada]).now
    assert error_of(Api(ada).post(f"/tournaments/{league.pk}/leave")) == (404, "not_found")
    with patch.object(members, "MOST_MEMBERS", 1):
        assert error_of(Api(make_player()).post("/league/join")) == (409, "not_possible")
        assert Api(ada).post("/league/join").json()["you"]["matches"] == 2


def test_playing_more_does_not_by_itself_bring_points():
    def points(won, lost):
        return table.Row(1, won=won, lost=lost).points

    assert points(1, 1) == points(20, 20) == 50 and points(20, 20) < points(1, 0) < points(3, 0) > points(30, 10)


def test_whoever_runs_out_of_time_rests_until_he_is_back_and_a_no_show_counts_for_nobody(clock, ada, ben):
    league = League([ada, ben]).advance()
    absent, present = (league.games()[0].seat(side).player for side in ("red", "blue"))
    clock.run(days=3, seconds=1)
    assert league.advance().pairs() == [] and [row[2:] for row in league.table()] == [(0, 0), (0, 0)]
    assert any(text.startswith("You are resting from the league. Your time ran out") for text in bell(absent))
    assert not any("resting" in text or "round" in text for text in bell(present))
    his = browser_of(absent)
    his.post("/league/", {"act": "save", "matches": 3})
    assert all("I am back" in words_of(his.get(path)) for path in ("/league/", "/matches/"))

    his.post("/league/", {"act": "come_back"})
    [game] = league.advance().games()
    assert Api(absent).get("/league").json()["you"] == {"matches": 3, "resting": None}
    for side, words in (("red", "Your turn"), ("blue", "Their turn")):
        assert f"League {words}" in words_of(browser_of(game.seat(side).player).get("/league/"))
    assert not any("resting" in text for text in bell(absent))
    loser = game.pass_turns(2).seat("red").player
    clock.run(days=3, seconds=1)
    assert league.advance().pairs() == [] and league.table()[1] == (loser.username, 2, 33, 1)


def test_a_vacation_stops_league_clocks_and_rests_the_member_until_it_ends(clock, ada, ben, cy):
    league = League([ada, ben], matches=2).advance()
    [game] = league.games()
    away = game.seat("red").player
    vacation.start(player=away)
    assert not vacation.not_stopped(away) and "until your vacation ends" in bell(away)[0]
    clock.run(days=10)
    assert game.match.status == "playing" and len(league.join(cy, 2).advance().pairs()) == 2
    clocks.give_time(match_id=game.id, player=game.seat("blue").player)
    vacation.end(player=away)
    assert len(league.advance().pairs()) == 3 and not any("resting" in text for text in bell(away))


def test_a_block_keeps_two_apart_but_ends_no_match(clock, ada, ben, cy):
    league = League([ada, ben], matches=2).advance()
    complaints.block(player=ben, other=ada)
    assert league.pairs() == [["ada", "ben"]]
    league.lose(ada)
    assert league.join(cy, 2).advance().pairs() == [["ada", "cy"], ["ben", "cy"]]


def test_the_suspended_and_the_deleted_leave_the_table(clock, ada, ben, cy, staff):
    league = League([ada, ben, cy], matches=2).advance()
    for game in league.games():
        game.pass_turns(2)
    account.delete_account(player=cy)
    sanctions.suspend(actor=staff, player=ben)
    assert league.advance().table() == [("ada", 1, 67, 1)]
    [game] = league.games()
    game.pass_turns(game.match.mover.player == ada)
    clock.run(days=3, seconds=1)
    sanctions.reinstate(actor=staff, player=ben)
    assert league.advance().table() == [("ada", 1, 67, 1)] and league.pairs() == []


def test_a_match_counts_in_the_season_in_which_it_ends_and_an_annulment_changes_the_podium(clock, ada, ben, cy, staff):
    league = League([ada, ben, cy], matches=2).advance()
    lost = league.lose(ben)
    Match.objects.update(deadline=None)
    clock.run(days=93)
    members.leave(club=None, player=cy)
    league.join(cy).advance()
    assert league.table(1) == [("ada", 1, 67, 1), ("ben", 2, 33, 1), ("cy", 3, 0, 0)]
    assert "The league’s season 1 is over. Your place: 2" in bell(ben) and not any("over" in one for one in bell(cy))
    league.lose(cy)
    assert [row[3] for row in league.table()] == [1, 1, 0] and league.table(1)[2][3] == 0
    assert Api(cy).get("/league").json()["winners"] == [{"season": 1, "players": ["ada"]}]
    assert 'class="podium"' in browser_of(cy).get("/league/?season=1").text

    moderation.annul(actor=staff, match=lost.match)
    assert Api(cy).get("/league").json()["winners"] == [] and {row[3] for row in league.table(1)} == {0}


def test_the_commitment_seen_on_joining_fixes_the_dice_of_every_season(clock, ada, ben):
    league = League().join(ada, nonce="aa").join(ben).advance()
    seen, [game] = Api(ben).get("/league").json()["commitment"], league.games()
    Match.objects.update(deadline=None)
    clock.run(days=93)
    league.advance()
    assert Api(ben).get("/league?season=1").json()["seed"] is None
    assert league.now.seasons.get(number=1).seed not in browser_of(ada).get(f"/matches/{game.id}/dice/").text

    record = records.record_of(league.lose(ada).match)
    seed, following = bytes.fromhex(Api(ben).get("/league?season=1").json()["seed"]), Api(ben).get("/league").json()
    assert sha256(seed).hexdigest() == seen and seed.hex()[32:] == following["commitment"][:32]
    label = "1:1:2:1" if game.seat("red").player == ada else "1:2:1:1"
    assert hmac.digest(seed, label.encode(), "sha256").hex() == record["dice"]["seed"] and verify(record).outcome
    assert set(record["dice"]["nonces"].values()) == {"aa", seen[:32]}
    assert seed.hex() in browser_of(ada).get(f"/matches/{game.id}/dice/").text


def test_a_crash_among_the_pairings_loses_none_and_doubles_none(clock):
    league, start, calls = League([make_player() for _ in range(30)]), pairings.start_match, []

    def crash(*args):
        start(*args)
        calls.append(args)
        if len(calls) == 11:
            raise ConnectionError

    with patch.object(pairings, "start_match", crash):
        assert len(league.advance().pairs()) == Match.objects.count() == 8
    assert len({name for pair in league.advance().pairs() for name in pair}) == 30 == 2 * Match.objects.count()


@pytest.mark.django_db(transaction=True)
def test_members_who_join_together_found_one_league_and_two_workers_pair_them_once():
    players = [make_player() for _ in range(6)]
    assert set(race(*(partial(members.join, club=None, player=one, matches=2) for one in players))) == {"ok"}
    league = Tournament.objects.get()
    for role in ("web", "worker"):
        outages.beat(role)
    chosen = pairing.next_pairs(league)
    # Both have chosen before either begins a match.
    with patch.object(pairing, "next_pairs", lambda league: list(chosen)):
        race(pairing.advance_leagues, pairing.advance_leagues)
    assert Pairing.objects.count() == Match.objects.count() == len(chosen) >= 5


def test_a_club_has_its_own_unrated_league_which_only_its_members_see(clock, ada, ben):
    club, cards = make_club("Mia", "Leo", leader=ada)
    membership.join(link_key=club.link_key, player=(helper := make_player("helper")))
    path, leader, child = f"/clubs/{club.pk}/league/", browser_of(ada), browser_of(cards[0].player)
    start = {"act": "start", "clock": 604800, "size": "small"}
    assert "Only the club’s leader" in words_of(child.post(path, start, follow=True))
    for _ in range(2):
        leader.post(path, start)
        leader.post(path, {"act": "enter_children", "nonce": "ab"})
    league = League(club=club).join(helper).advance()
    assert len(league.pairs()) == 2 and {(g.match.rated, g.match.clock_seconds) for g in league.games()} == {
        (False, 604800)
    }
    assert "Leo" in words_of(child.get(path)) and browser_of(ben).get(path).status_code == 404
    assert error_of(Api(ben).get(f"/league?club={club.pk}")) == (404, "not_found")
    assert Api(ben).get("/league").json()["standings"] == []

    membership.leave(club_id=club.pk, player=helper)
    league.lose(cards[0].player)
    clock.run(seconds=1)
    leader.post(path, {"act": "end", "season": 1})
    assert league.advance().pairs() == [] and "helper" not in str(league.table())
    assert "season 1 is over" in bell(cards[0].player)[0]
    leader.post(path, start)
    leader.post(path, {"act": "end", "season": 1})
    assert (league.now.status, league.now.round, league.table()) == ("running", 2, [])

    members.enter_children(club=club)
    assert '"league": [{' in "".join(made_accounts.export_in_parts(club_id=club.pk, leader=ada))
    [game] = league.advance().games()
    made_accounts.delete_all(club_id=club.pk, leader=ada, with_the_club=True)
    assert game.match.reason == "abort" and not Tournament.objects.exists()


def test_staff_review_a_league_and_can_end_it_for_new_dice(clock, ada, ben, staff):
    league, admin = League([ada, ben]).advance(), browser_of(staff)
    league.lose(ben)
    old, path = league.advance().now, f"/admin/games/tournament/{league.now.pk}/"
    page = admin.get(f"{path}change/")
    assert "no. 1, 67 points" in words_of(page) and "playing" in page.text and old.seed not in page.text
    clock.run(seconds=1)
    league.join(staff)
    with pytest.raises(Refusal, match="You play in this"):
        moderation.end_tournament(actor=staff, tournament=old)
    members.leave(club=None, player=staff)
    moderation.end_tournament(actor=staff, tournament=old)
    assert league.pairs() == [] and "Season 1" in words_of(admin.get(f"{path}change/"))
    assert league.join(ben).table() == [("ben", 1, 0, 0)] and league.now.seed != old.seed
