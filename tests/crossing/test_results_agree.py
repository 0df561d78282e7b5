"""Every kind of player, in every kind of match, with every ending: all that shows the result says the same.

The kinds, origins and reasons come from their owners' tables. Each two of the three meet in some case.
"""

import re
from dataclasses import dataclass

import pytest
from django.db import transaction

from games import policy
from games.contests.league.pairing import pair_now
from games.contests.tournaments import entries, results
from games.engine import Abort, Draw, EndTurn, Resign, Rules, Timeout, parse_player_action
from games.matches import play
from games.matches.access import get_match
from games.matches.starting import pairing
from games.models import Entry
from games.models.results import ALL_REASONS, RULINGS
from games.models.terms import AGAINST_THE_COMPUTER, MatchKind, Origin, Terms
from games.policy.abilities import KINDS
from games.staff import moderation
from tests.admin.office import promote
from tests.crossing.players import player_of
from tests.support.clubs import Event, League, make_club
from tests.support.matches import Game, load_record, make_player
from tests.support.pages import browser_of, download_of, words_of

pytestmark = pytest.mark.once
MATCHES = [(kind, Origin.ALONE) for kind in MatchKind if kind != MatchKind.PEOPLE]
MATCHES += [(MatchKind.PEOPLE, origin) for origin in Origin if origin != Origin.ALONE]
FLAG_WIN = load_record("catch-and-retreat")


@dataclass
class Ending:
    winner: str | None
    counts: bool
    # What red reads in a list, and words that belong to this ending alone.
    label: str
    own_words: str = "$^"


ENDINGS = {
    "flag": Ending("blue", True, "Lost the flag", "(?<!no )flag (brought )?home|lost the flag"),
    "resign": Ending("blue", True, "Resigned", "resign(ed|ation)"),
    "timeout": Ending("blue", True, "Lost on time", "out of time|on time"),
    "draw": Ending(None, True, "Drawn by agreement", "agree"),
    "turn_limit": Ending(None, True, "Drawn at the turn limit", "turn limit|last turn ended"),
    "abort": Ending(None, False, "Called off", "called off"),
    "no_show": Ending("blue", True, "Lost: missed the first turn", "first turn|no-show"),
    "withdrawal": Ending("blue", True, "Lost by forfeit", "no longer in the tournament"),
    "time_limit": Ending("blue", True, "Lost at the round’s time limit", "round.s time"),
    "corrected": Ending("red", True, "Won by the organiser’s decision", "organiser’s decision|set by the organiser"),
    "voided": Ending(None, False, "No result", "voided"),
    "annulled": Ending("blue", False, "Annulled", "annulled"),
}


def begin(kind, origin, red, club):
    if origin == Origin.TOURNAMENT:
        event = Event([red, club.leader], club=club, takes_bots=True).start()
        return event.games()[0]
    if origin == Origin.LEAGUE:
        pair_now((league := League([red, club.leader], club=club)).now)
        return league.games()[0]
    match = pairing.new_match(Terms("small", kind=kind), origin)
    pairing.seat_both(match, pairing.Entrant(red), pairing.Entrant(red if match.same_device else club.leader))
    if kind in AGAINST_THE_COMPUTER:
        match.sides["blue"].player, match.sides["blue"].computer = None, "easy"
    pairing.save_new(match)
    play.begin(match=match)
    return Game(match.pk)


def end(game, reason, clock, staff):
    def perform(*actions):
        for action in actions:
            match = get_match(game.id)
            play.perform(match=match, side=match.to_move, action=action)

    match = game.restage(
        **{"flag": {"record": FLAG_WIN}, "turn_limit": {"rules": Rules(turn_limit=2)}}.get(reason, {})
    ).match
    board = {"tournament_id": match.tournament_id, "round_number": 1, "board": 1}
    match reason:
        case "flag":
            while not game.match.result:
                perform(parse_player_action(FLAG_WIN["actions"][game.match.action_count - 1], game.match.to_move))
        case "resign" | "annulled" | "timeout" | "draw" | "abort":
            perform({"timeout": Timeout("red"), "draw": Draw(), "abort": Abort()}.get(reason, Resign("red")))
        case "turn_limit":
            perform(EndTurn(), EndTurn())
        case "no_show":
            clock.run(days=3)
        case "withdrawal":
            entries.withdraw(Entry.objects.get(tournament=match.tournament, player=match.sides["red"].player))
        case "time_limit":
            results.decide_by_the_race(match.tournament)
        case "corrected" | "voided":
            results.correct(player=match.tournament.maker, result="red" if reason == "corrected" else "void", **board)
    if reason == "annulled":
        moderation.annul(actor=staff, match=match)


def disagreements(game, reason, staff, mails):
    match, expected = game.match, ENDINGS[reason]
    red = match.sides["red"].player
    browser, api = browser_of(red), f"/api/v1/matches/{game.id}"
    result = {"winner": expected.winner, "reason": "resign" if reason == "annulled" else reason}
    [summary], [exported] = browser.get("/api/v1/matches").json()["items"], download_of(red)["matches"]
    data = {
        "API": browser.get(f"{api}?side=red").json(),
        "board": browser.get(f"/matches/{game.id}/").context["view"],
        "replay": browser.get(f"/matches/{game.id}/replay.json").json(),
        "API's list": summary,
        "export": exported,
    }
    for place, said in data.items():
        if (said["result"], said["counts"]) != (result, expected.counts):
            yield place, said["result"], said["counts"]

    label = (
        f"{expected.winner.title()} won"
        if match.same_device and expected.counts and expected.winner
        else expected.label
    )
    admin = browser_of(staff).get("/admin/games/match/", {"q": game.id}).text
    texts = {
        "list": words_of(browser.get("/matches/")),
        "notices": " ".join(one["text"] for one in browser.get("/api/v1/notices").json()["items"]),
        "admin": re.search(r'field-standing">(.*?)</td>', admin)[1],
    }
    if match.kind == MatchKind.PEOPLE:
        verdict = (
            {"red": "you won", "blue": "you lost", None: "a draw"}[expected.winner] if expected.counts else "no result"
        )
        verdict = "annulled" if reason == "annulled" else f"Match over: {verdict}"
        texts["mail"] = " ".join(f"{mail.subject} {mail.text}" for mail in mails if mail.to == red.email)
        if verdict not in texts["notices"]:
            yield "notices", texts["notices"]
        if (verdict in texts["mail"]) != policy.can(red, "get_mail"):
            yield "mail", texts["mail"]
    if label not in texts["list"]:
        yield "list", texts["list"]
    if (" won: " in texts["admin"]) != bool(expected.counts and expected.winner):
        yield "admin", texts["admin"]
    if policy.can(red, "have_profile"):
        profile = browser.get(f"/players/{red.username}/")
        texts["profile"] = words_of(profile)
        column = {"red": "won", "blue": "lost", None: "drawn"}[expected.winner]
        counted = {column: 1} if expected.counts and match.kind == MatchKind.PEOPLE else {}
        if profile.context["results"]._asdict() != {"won": 0, "drawn": 0, "lost": 0, **counted}:
            yield "profile", profile.context["results"]
    if match.is_in_a_league:
        standings = browser.get(f"/api/v1/league?club={match.tournament.club_id}").json()["standings"]
        points = next(row["points"] for row in standings if row["player"] == red.display_name)
        if points != ({"blue": 33, None: 50}[expected.winner] if expected.counts else 0):
            yield "league", points
    elif match.tournament_id:
        standings = browser.get(f"/api/v1/tournaments/{match.tournament_id}").json()["standings"]
        points = next(row["points"] for row in standings if row["player"] == red.display_name)
        if points != ({"red": 1, "blue": 0, None: 0.5}[expected.winner] if expected.counts else 0):
            yield "standings", points
    for other in set(ENDINGS) - {reason, result["reason"]}:
        for place, text in texts.items():
            if found := re.search(ENDINGS[other].own_words, text, re.IGNORECASE):
                yield place, f"says '{found[0]}'"


@pytest.mark.parametrize(("kind", "origin"), MATCHES)
def test_all_that_shows_a_result_agrees(clock, post, settings, kind, origin):
    settings.RATE_LIMITS = {}
    staff, found = promote(make_player()), []
    is_ruled = origin == Origin.TOURNAMENT
    reasons = [reason for reason in (*ALL_REASONS, "annulled") if is_ruled or reason not in RULINGS]
    for number, reason in enumerate(reasons, MATCHES.index((kind, origin))):
        kinds = ("person", "child") if origin == Origin.LEAGUE else KINDS
        for who in kinds if reason in RULINGS else [kinds[number % len(kinds)]]:
            with transaction.atomic():
                club = make_club()[0]
                player = player_of(who, club)
                if is_ruled and not player.memberships.exists():
                    continue
                end(game := begin(kind, origin, player, club), reason, clock, staff)
                found += [(who, reason, *fault) for fault in disagreements(game, reason, staff, post(minutes=5))]
                transaction.set_rollback(True)
    assert found == []
