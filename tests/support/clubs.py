"""Clubs and tournaments in the database."""

from accounts.models import User
from games.contests.league import members, pairing, reading
from games.contests.tournaments import entries, making, rounds
from games.models import Club, Entry, Match, Pairing, Tournament
from games.models.terms import Terms
from games.people.clubs import made_accounts, membership
from tests.support.matches import Game, make_player, one_wood


def make_club(*nicknames, leader=None, name="Лес"):
    """The club, and the cards of the accounts that it made."""
    club = membership.create(leader=leader or make_player(), name=name)
    return club, made_accounts.make(club_id=club.pk, leader=club.leader, nicknames=nicknames)


class Event:
    """A tournament, run as its organiser and the worker would."""

    def __init__(self, players, *, system="swiss", maker=None, club=None, **plan):
        self.maker = maker or (club.leader if club else make_player())
        plan = making.Plan("Кубок", system, **{"size": "small", **plan})
        self.id = making.create(maker=self.maker, plan=plan, club=club).pk
        for player in players:
            self.join(player)

    @property
    def now(self):
        return Tournament.objects.get(pk=self.id)

    def join(self, player, nonce=None):
        entries.join(tournament_id=self.id, player=player, nonce=nonce)

    def leave(self, player):
        entries.leave(tournament_id=self.id, player=player)

    def start(self):
        rounds.start_round(tournament_id=self.id, player=self.maker)
        return self

    def pairings(self, **which):
        found = Pairing.objects.filter(tournament=self.id, **which).order_by("round", "board")
        return list(found.select_related("red__player", "blue__player", "tournament"))

    def games(self):
        return [Game(pairing.match_id) for pairing in self.pairings(result="")]

    def play_round(self):
        """Red wins each match."""
        for game in self.games():
            game.resign("blue")
        return self.advance()

    def advance(self):
        while rounds.advance_tournaments():
            pass
        return self


class League:
    """The site's league or a club's, run as its members and the worker would."""

    def __init__(self, players=(), matches=1, club=None):
        self.club = club
        if club:
            members.start(club=club, terms=Terms("small"))
        for player in players:
            self.join(player, matches)

    @property
    def now(self):
        return members.league_of(self.club)

    def join(self, player, matches=1, nonce=None):
        members.join(club=self.club, player=player, matches=matches, nonce=nonce)
        return self

    def advance(self):
        with one_wood():
            pairing.advance_leagues()
        return self

    def games(self):
        return [Game(pk) for pk in self.now.pairings.filter(result="").order_by("pk").values_list("match", flat=True)]

    def pairs(self):
        """The names in each running match."""
        return sorted(sorted(seat.name for seat in game.match.sides.values()) for game in self.games())

    def lose(self, player):
        """He resigns his oldest match, once each side has had a turn."""
        game = next(game for game in self.games() if game.match.is_played_by(player))
        game.pass_turns(2).resign(game.match.seat_of(player).side)
        return game

    def table(self, season=None):
        rows = reading.whole_of(self.club, User(pk=0), season)["standings"]
        return [(row["player"], row["rank"], row["points"], row["played"]) for row in rows]


def put_on_show(match, leader):
    """Lists a match in a tournament of this player's club, and changes nothing of the match itself."""
    club = Club.objects.create(name="Лес", leader=leader)
    club.memberships.create(player=leader)
    plan = making.Plan("Кубок", "swiss", rounds=3)
    tournament = making.save_new(plan, maker=leader, club=club)
    Tournament.objects.filter(pk=tournament.pk).update(status="running", round=1, round_is_running=True)
    child = made_accounts.make_unchecked(club, ["Мия"])[0].player
    red, blue = (Entry.objects.create(tournament=tournament, player=p, number=n) for n, p in enumerate((child, leader)))
    for opponent in User.objects.filter(seats__match=match).exclude(pk=leader.pk):
        Entry.objects.create(tournament=tournament, player=opponent, number=2)
    if Pairing.objects.filter(match=match).exists():
        match = Match.objects.get(pk=Game.start(make_player(), make_player()).id)
    Pairing.objects.create(tournament=tournament, round=1, board=1, red=red, blue=blue, match=match)
    return {
        "bot_id": User.objects.create(username=f"бот{child.pk}", is_bot=True, owner=leader).pk,
        "club_id": club.pk,
        "link_key": club.link_key,
        "member_id": child.pk,
        "tournament_id": tournament.pk,
        "round_number": 1,
        "board": 1,
    }
