"""Players and matches in the database, made through the services."""

import itertools
import json
from functools import cache
from pathlib import Path
from unittest.mock import patch

from allauth.account.models import EmailAddress
from django.db import transaction

from accounts import children, guests
from accounts.models import User
from games.engine import Field, Rules, commitment_of, generate_field
from games.matches import play, reading
from games.matches.starting import challenges, one_device, quick_pairing
from games.matches.starting.pairing import Entrant
from games.models import Checkpoint, Match
from games.models.terms import DEFAULT_CLOCK, Clock, MatchKind, Origin, Terms
from tests.support.maps import field_with, seed_throwing

PASSWORD = "a long walk in the woods"
PIN = "7391"
RECORDS = Path(__file__).parent.parent / "records"
_numbers = itertools.count(1)


def make_player(name=None, *, confirmed=True, **fields):
    """With no name, one that no other test in this run has."""
    name = name or f"player{next(_numbers)}"
    player = User.objects.create_user(name, f"player{next(_numbers)}@example.org", PASSWORD, **fields)
    EmailAddress.objects.create(user=player, email=player.email, verified=confirmed, primary=True)
    return player


def make_child(name=None):
    child = make_player(name)
    child.save(update_fields=children.make_child(child, PIN))
    return child


def make_guest(nickname=""):
    return guests.new_guest(nickname)


def terms_of(size="standard", clock=DEFAULT_CLOCK, increment=None, practice=False, **more):
    return Terms(size, Clock(clock, increment), kind=MatchKind.PRACTICE if practice else MatchKind.PEOPLE, **more)


def make_challenge(player, nonce=None, team=None, opponent=None, computer=None, listed=False, side=None, **terms):
    """Takes the API's names for the terms, as the next two do."""
    to = {"opponent": opponent, "computer": computer, "origin": Origin.LOBBY if listed else None}
    return challenges.create_match(Entrant(player, nonce, team), terms_of(**terms), side=side, **to)


def share_device(player, nonce=None, team=None, **terms):
    return one_device.start(Entrant(player, nonce, team), terms_of(**terms))


def pair_quickly(player, nonce=None, team=None, **terms):
    return quick_pairing.find_opponent(Entrant(player, nonce, team), terms_of(**terms))


def load_record(name):
    return json.loads((RECORDS / f"{name}.json").read_text())


def one_wood():
    """Within this block, all new matches of a size get the same field. Growing one costs more than storing a match."""
    return patch("games.matches.starting.pairing.generate_field", lambda size, seed, wood: _first_field(size, wood))


@cache
def _first_field(size, wood):
    return generate_field(size, 1, wood)


class Game:
    """A stored match, played as its players would through the API."""

    def __init__(self, match_id):
        self.id = match_id

    @classmethod
    def start(cls, red, blue, *, field=None, rules=None, throws=((4, 3), (4, 3)), record=None, **terms):
        """On the open field of `maps`, or on the field, rules and dice of `record`. `terms` go to the lobby."""
        terms = {"size": "small", **terms}
        with one_wood():
            match = make_challenge(player=red, opponent=blue.username, side="red", **terms)
            challenges.accept(match_id=match.pk, player=blue)
        return cls(match.pk).restage(field=field, rules=rules, throws=throws, record=record)

    def restage(self, *, field=None, rules=None, throws=((4, 3), (4, 3)), record=None):
        """Begins a started match again, on a field and with dice that the test knows."""
        nonces = record["dice"]["nonces"] if record else {"red": "aa", "blue": "bb"}
        seed = bytes.fromhex(record["dice"]["seed"]) if record else seed_throwing(throws)
        with transaction.atomic():
            match = Match.objects.select_for_update().get(pk=self.id)
            match.field = (Field.from_json(record["field"]) if record else field or field_with({})).to_json()
            match.rules = (Rules.from_json(record["rules"]) if record else rules or Rules()).to_json()
            match.seed, match.commitment = seed.hex(), commitment_of(seed)
            match.red_version = match.blue_version = match.action_count = match.turn = 0
            match.actions.all().delete()
            Checkpoint.objects.filter(seat__match=match).delete()
            match.turns.all().delete()
            # Beginning again tells of the first turn again, and a running worker could send the two notices apart.
            for told in (match.notices, match.mails, match.deliveries):
                told.filter(kind__in=("turn", "reminder")).delete()
            match.save()
            for side, seat in match.sides.items():
                seat.nonce = nonces[side]
                seat.save()
            play.begin(match=match)
        return self

    @property
    def match(self):
        return Match.objects.get(pk=self.id)

    def seat(self, side):
        return self.match.sides[side]

    def view(self, side):
        return reading.seat_view(self.seat(side))

    def events(self, side, after=0):
        return reading.events_of(seat=self.seat(side), after=after)

    def act(self, action, side=None):
        """For the side to move, unless `side` says otherwise. Returns that side's view."""
        match = self.match
        seat = match.sides[side or match.to_move]
        version = match.version_of(seat.side)
        acted = play.act(match_id=self.id, player=seat.player, side=seat.side, version=version, action=action)
        return reading.seat_view(acted)

    def move(self, child, *path, **options):
        return self.act({"type": "move", "child": child, "path": [list(at) for at in path], **options})

    def end_turn(self):
        return self.act({"type": "end_turn"})

    def pass_turns(self, count):
        for _ in range(count):
            self.end_turn()
        return self

    def resign(self, side):
        return self.act({"type": "resign"}, side)

    def follow(self, actions):
        """Plays a record's actions, but for those that the server has taken by itself."""
        for number, action in enumerate(actions, 1):
            if self.match.action_count <= number:
                self.act(action)
        return self

    def place(self, **hexes):
        """Puts children on hexes, telling nobody. The match's record will not verify."""
        match = self.match
        state = match.load_state()
        for child_id, at in hexes.items():
            state.child(child_id).at = at
        Match.objects.filter(pk=self.id).update(state=state.to_json())
        return self
