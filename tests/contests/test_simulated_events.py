"""Whole events with every mishap, in any order. None may stall, and the standings must add up."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from django.db import transaction

from accounts.models import User
from games.contests.tournaments import results, standings
from games.errors import Refusal
from games.matches.beside_play import draws
from games.matches.timing import vacation
from games.models import Match
from games.people import account, complaints
from games.staff import moderation, sanctions
from tests.support.clubs import Event
from tests.support.matches import Game, make_player, one_wood

pytestmark = pytest.mark.once
MISHAPS = ("late", "leave", "return", "block", "suspend", "delete", "vacation", "annul", "call off", "correct")


class Simulation:
    def __init__(self, count, system, clock, seed):
        self.chance, self.clock = random.Random(seed), clock
        self.admin = make_player(is_staff=True, is_superuser=True)
        self.players = [self.newcomer(number) for number in range(count)]
        self.event = Event(self.players, system=system, waits_for_maker=seed % 3 == 0).start()

    def newcomer(self, number):
        return User.objects.create(username=f"entrant{number}")

    def mishap(self, kind):
        event, chance = self.event, self.chance
        player, other = (User.objects.get(pk=one.pk) for one in chance.sample(self.players, 2))
        pairing = chance.choice(event.pairings(match__isnull=False))
        if not player.is_active:
            return
        match kind:
            case "late":
                event.join(latecomer := self.newcomer(len(self.players)))
                self.players.append(latecomer)
            case "leave":
                event.leave(player)
            case "return":
                event.join(player)
            case "block":
                complaints.block(player=player, other=other)
            case "suspend":
                sanctions.suspend(actor=self.admin, player=player)
            case "delete":
                account.delete_account(player=player)
            case "vacation":
                vacation.start(player=player)
            case "annul":
                moderation.annul(actor=self.admin, match=pairing.match)
            case "call off":
                moderation.call_off(actor=self.admin, match=pairing.match)
            case "correct":
                where = {"tournament_id": event.id, "round_number": pairing.round, "board": pairing.board}
                results.correct(player=event.maker, result=chance.choice(results.CORRECTIONS), **where)

    def play(self, game):
        """Or leaves it, which makes a no-show."""
        roll = self.chance.random()
        if roll < 0.1:
            for side in ("red", "blue"):
                draws.answer_draw(match_id=game.id, player=game.seat(side).player, answer="offer")
        elif roll < 0.95:
            game.resign(self.chance.choice(("red", "blue")))

    def attempt(self, act, *arguments):
        with suppress(Refusal), transaction.atomic():
            act(*arguments)

    def run(self):
        for _ in range(2 * self.event.now.rounds):
            for kind in self.chance.sample(MISHAPS, min(len(MISHAPS), 1 + len(self.players) // 6)):
                self.attempt(self.mishap, kind)
            for game in self.event.games():
                self.attempt(self.play, game)
            # Longer than any clock, and than a round waits for its organiser.
            self.clock.run(days=15)
            if self.event.advance().now.status == "finished":
                return


SIZES = [*(("swiss", n) for n in (2, 3, 4, 5, 8, 13, 33, 64)), *(("round_robin", n) for n in (2, 3, 4, 6, 9, 16))]


@pytest.mark.parametrize(
    ("system", "count", "seed"), [(*size, s) for size in SIZES for s in range(3 if size[1] < 9 else 1)]
)
def test_no_mishap_stalls_an_event_or_spoils_its_standings(clock, settings, system, count, seed):
    settings.RATE_LIMITS = {}
    with one_wood():
        simulation = Simulation(count, system, clock, 100 * count + seed)
        simulation.run()

    tournament = simulation.event.now
    table, pairings = standings.table_of(tournament), simulation.event.pairings()
    assert tournament.status == "finished" and not Match.objects.exclude(status="finished").exists()
    assert Match.objects.count() == sum(pairing.blue is not None for pairing in pairings)
    for one_round in table.rounds:
        seated = [entry for pairing in one_round for entry in (pairing.red, pairing.blue) if entry]
        assert len(seated) == len(set(seated))
    worth = {"red": 1, "blue": 1, "draw": 1, "void": 0, "bye": int(system == "swiss")}
    assert sum(row.points for row in table.rows) == sum(worth[pairing.result] for pairing in pairings)
    assert [row.points for row in table.rows] == sorted((row.points for row in table.rows), reverse=True)
    for pairing in pairings:
        if pairing.match_id and not pairing.cause:
            assert pairing.result == (Game(pairing.match_id).match.winner or "draw")
    if system == "round_robin" or count > 30:
        meetings = Counter(frozenset((pairing.red, pairing.blue)) for pairing in pairings)
        assert set(meetings.values()) == {1}
