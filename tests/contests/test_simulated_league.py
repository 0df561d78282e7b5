"""A year of a league of simulated members, with every mishap, checked against a plain model after each visit."""

import random
from collections import Counter
from datetime import timedelta
from itertools import combinations

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import Block, User
from games.contests.league import members, reading
from games.errors import Refusal
from games.matches import play
from games.matches.timing import vacation
from games.models import Match, Seat, Vacation
from games.people import account, complaints
from games.staff import moderation, sanctions
from tests.support.clubs import League
from tests.support.matches import Game, make_player


class Year:
    def __init__(self, clock, size, seed):
        self.clock, self.random, self.league = clock, random.Random(seed), League()
        self.staff = make_player(is_staff=True, is_superuser=True)
        self.players = [User.objects.create(username=f"member{number}") for number in range(size)]
        # The model: what each member has asked for, and who has run out of time.
        self.wanted, self.resting, self.met, self.known = {}, set(), Counter(), set()
        for player in self.players:
            self.join(player)

    def join(self, player):
        matches = self.random.choice((1, 1, 2, 3, 8) if len(self.players) < 100 else (1, 1, 1, 2))
        self.league.join(player, matches)
        self.wanted[player.pk] = matches
        self.resting.discard(player.pk)

    def leave(self, player):
        members.leave(club=None, player=player)
        self.wanted.pop(player.pk, None)

    def block(self, player):
        complaints.block(player=player, other=self.random.choice(self.players))

    def unblock(self, player):
        player.blocks.all().delete()

    def go_away(self, player):
        vacation.start(player=player)

    def suspend(self, player):
        sanctions.suspend(actor=self.staff, player=player)
        self.wanted.pop(player.pk, None)

    def delete(self, player):
        account.delete_account(player=player)
        self.wanted.pop(player.pk, None)
        self.players[self.players.index(player)] = newcomer = make_player()
        self.join(newcomer)

    def annul(self, player):
        if seat := player.seats.exclude(match__winner="").filter(match__annulled=False).order_by("pk").first():
            moderation.annul(actor=self.staff, match=seat.match)

    def time_out(self, player):
        """Every other deadline is put off, since nobody really takes his turns."""
        if seat := player.seats.filter(finished_at=None, match__frozen_time=None).order_by("pk").first():
            game = Game(seat.match_id).pass_turns(self.random.choice((0, 2)))
            if (match := game.match).deadline or not match.frozen_time:
                Match.objects.filter(pk=game.id).update(deadline=timezone.now())
                self.clock.run(seconds=1)
                self.resting.add(match.mover.player_id)

    def visit(self, days, mishaps):
        acts = (
            self.leave,
            self.block,
            self.unblock,
            self.go_away,
            self.suspend,
            self.delete,
            self.annul,
            self.time_out,
        )
        for act in [acts[next(mishaps) % len(acts)] for _ in range(1 + len(self.players) // 50)]:
            try:
                act(User.objects.get(pk=self.random.choice(self.players).pk))
                self.met[act.__name__] += 1
            except Refusal:
                pass
        self.pair_and_check()
        for player in self.players:
            if (player.pk in self.resting or player.pk not in self.wanted) and self.random.random() < 0.3:
                User.objects.filter(pk=player.pk).update(suspended_at=None)
                self.join(User.objects.get(pk=player.pk))
        running = list(Match.objects.filter(status="playing").order_by("pairing__pk"))
        for match in self.random.sample(running, min(len(running), 1 + len(running) // 8)):
            with transaction.atomic():
                loser = self.random.choice(("red", "blue"))
                play.perform(match=match, side=loser, action=play.Resign(loser))
        Match.objects.exclude(deadline=None).update(deadline=timezone.now() + timedelta(days=1000))
        self.clock.run(days=days)
        self.pair_and_check()

    def pair_and_check(self):
        self.league.advance()
        seats = Seat.objects.filter(finished_at=None).values_list("match", "player")
        matches = {match: frozenset(player for its, player in seats if its == match) for match, _ in seats}
        playing, away = (
            Counter(player for _, player in seats),
            set(Vacation.objects.filter(active=True).values_list("player", flat=True)),
        )
        blocked = set(map(frozenset, Block.objects.values_list("blocker", "blocked")))
        present = self.wanted.keys() - self.resting - away
        assert len(pairs := set(matches.values())) == len(matches), "two have a second match between them"
        for pair in (pair for match, pair in matches.items() if match not in self.known):
            assert pair <= present and pair not in blocked and all(playing[one] <= self.wanted[one] for one in pair)
        self.known |= matches.keys()
        waiting = [player for player in present if playing[player] < self.wanted[player]]
        assert not set(map(frozenset, combinations(waiting, 2))) - pairs - blocked, "someone waits in vain"

    def check_table(self, season):
        """Counts from the matches, where the site counts from the pairings."""
        ended = Seat.objects.filter(finished_at__gte=season.starts_at, finished_at__lt=season.ends_at)
        counted = ended.filter(match__annulled=False).exclude(match__winner="")
        results = Counter(
            (player, side == winner) for player, side, winner in counted.values_list("player", "side", "match__winner")
        )
        rows = reading.whole_of(None, self.staff, season.number)["standings"]
        player_of = dict(season.league.entries.values_list("number", "player"))
        for row in rows:
            won, lost = (results[player_of[row["number"]], is_won] for is_won in (True, False))
            assert (row["played"], row["points"]) == (
                won + lost,
                (won + lost) and round(100 * (won + 1) / (won + lost + 2)),
            )
            assert row["rank"] == 1 + sum(other["points"] > row["points"] for other in rows)
        first = [row["number"] for row in rows if row["rank"] == 1 and row["won"] and season.is_over]
        numbers = dict(season.league.entries.values_list("pk", "number"))
        assert [numbers[pk] for pk, rank in season.podium if rank == 1] == first
        return {player_of[row["number"]] for row in rows}


@pytest.mark.parametrize(("size", "visits"), [(3, 32), (12, 24), (200, 8)])
def test_nobody_with_room_waits_while_a_partner_is_free_and_every_table_is_right(clock, size, visits):
    year, mishaps, end = Year(clock, size, seed=size), iter(range(1000)), timezone.now() + timedelta(days=366)
    year.pair_and_check()
    while timezone.now() <= end:
        year.visit(367 / visits, mishaps)
    seasons = list(year.league.now.seasons.order_by("number"))
    assert [year.check_table(season) for season in seasons][-1] == year.wanted.keys()
    assert len(seasons) == 5 and len(year.met) == 8 and any(season.podium for season in seasons)
