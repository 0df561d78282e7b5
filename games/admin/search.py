"""Turns what staff type or paste into players and matches."""

from collections.abc import Sequence
from typing import TypeVar

from allauth.account.models import EmailAddress
from django.db.models import Model, Q, QuerySet

from accounts.models import User
from accounts.names import name_key
from games.models import Match
from games.services.access import MATCH_ID

Row = TypeVar("Row", bound=Model)
MOST_TERMS = 4
MOST_FOUND = 50
SHORTEST_ID_START = 6


def terms_of(query: str) -> list[str]:
    return query.split()[:MOST_TERMS]


def players_meant(term: str) -> list[int]:
    """The player with that very name or address; failing that, the first of those whose names hold it."""
    key = name_key(term)
    exact = [
        *User.objects.filter(name_key=key).values_list("pk", flat=True),
        *EmailAddress.objects.filter(email=term.lower()).values_list("user", flat=True),
    ]
    return exact or list(User.objects.filter(name_key__contains=key).values_list("pk", flat=True)[:MOST_FOUND])


def matches_meant(term: str) -> list[str]:
    """By a whole id, a link that holds one, or the start of one."""
    if whole := MATCH_ID.search(term):
        return [whole.group()]
    # The server's log shortens ids to "abcdef...".
    term = term.rstrip(".…")
    if len(term) < SHORTEST_ID_START:
        return []
    return list(Match.objects.filter(pk__startswith=term).values_list("pk", flat=True)[:MOST_FOUND])


def by_players(rows: QuerySet[Row], links: Sequence[str], query: str) -> QuerySet[Row]:
    """The rows that have each of the players meant at one of these links."""
    for players in map(players_meant, terms_of(query)):
        rows = rows.filter(Q(*((f"{link}__in", players) for link in links), _connector=Q.OR))
    return rows
