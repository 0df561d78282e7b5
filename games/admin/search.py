"""Turns what staff type or paste into players and matches."""

import re
from collections.abc import Sequence
from typing import TypeVar

from allauth.account.models import EmailAddress
from django.db.models import Model, Q, QuerySet

from accounts.models import User
from accounts.names import name_key
from games.matches.access import MATCH_ID
from games.models import Match, Seat
from games.models.match import COMPUTER_LEVELS

Row = TypeVar("Row", bound=Model)
LONGEST_QUERY = 500
MOST_TERMS = 4
MOST_FOUND = 50
MOST_DELETED = 1000
SHORTEST_ID_START = 6
# A page's title: the words that the site puts before the names, the names, and its own name.
TITLE = re.compile(r"(?:.*?(?:Your turn against|Finished against|Waiting for) )?(.*?) · .*")
HEADING = re.compile(r"^(?:Replay|The dice): ", re.IGNORECASE)
# "Computer (easy)" and "Deleted player" are one term each. No player's name contains a space or these marks.
TERM = re.compile(r"""computer \(\w+\)|deleted player|[^\s,;"“”‘’<>()]+""", re.IGNORECASE)
JOINERS = {"v", "v.", "vs", "vs.", "versus", "against", "and", "&", "-", "–", "—", "/"}


def terms_of(query: str) -> list[str]:
    """
    >>> terms_of("Replay: ada against Computer (hard) · Steal the Flag"), terms_of("v vs. @bob,")
    (['ada', 'Computer (hard)'], ['v', 'bob'])
    """
    query = " ".join(query[:LONGEST_QUERY].split())
    title = TITLE.fullmatch(query)
    names = HEADING.sub("", title[1] if title else query).replace(" (guest)", "")
    terms = [term.lstrip("@") or term for term in TERM.findall(names)]
    # Drop a joining word only between two names, since a player may be called "v".
    if len(terms) >= 3 and terms[1].lower() in JOINERS:
        del terms[1]
    return terms[:MOST_TERMS]


def players_meant(term: str, *, by_address: bool = True) -> list[int]:
    """The player with exactly that name or confirmed address, or else the first players whose names contain it."""
    key = name_key(term)
    named = Q(deleted_at__isnull=False) if key == "deleted player" else Q(name_key=key)
    exact = list(User.objects.filter(named).values_list("pk", flat=True)[:MOST_DELETED])
    if by_address:
        exact += EmailAddress.objects.filter(email=term.lower(), verified=True).values_list("user", flat=True)
    return exact or list(User.objects.filter(name_holds(term)).values_list("pk", flat=True)[:MOST_FOUND])


def name_holds(term: str) -> Q:
    return Q(name_key__contains=name_key(term)) | Q(nickname__icontains=term)


def matches_meant(term: str) -> list[str]:
    """By a whole id, a link that holds one, or the start of one."""
    if whole := MATCH_ID.search(term):
        return [whole.group()]
    # The server's log shortens ids to "abcdef...".
    term = term.rstrip(".…")
    if len(term) < SHORTEST_ID_START:
        return []
    return list(Match.objects.filter(pk__startswith=term).values_list("pk", flat=True)[:MOST_FOUND])


def seats_meant(term: str, *, by_address: bool) -> QuerySet[Seat]:
    """The seats of the players, the computer or the matches meant."""
    meant = Q(player__in=players_meant(term, by_address=by_address)) | Q(match__in=matches_meant(term))
    key = name_key(term)
    if levels := [level for level in COMPUTER_LEVELS if key in ("computer", f"computer ({level})")]:
        meant = Q(computer__in=levels)
    elif key == "anyone":
        meant = Q(player=None, computer="")
    return Seat.objects.filter(meant)


def by_players(rows: QuerySet[Row], links: Sequence[str], query: str, *, by_address: bool = True) -> QuerySet[Row]:
    """The rows in which every player that the query names appears in one of the foreign keys `links`."""
    for term in terms_of(query):
        players = players_meant(term, by_address=by_address)
        rows = rows.filter(Q(*((f"{link}__in", players) for link in links), _connector=Q.OR))
    return rows
