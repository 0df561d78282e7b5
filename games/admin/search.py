"""Turns what staff type or paste into players and matches."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import F, Model, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.db.models.lookups import Exact, IContains
from django.utils import translation

from accounts.models import User
from accounts.names import END_OF_ISOLATE, ISOLATE, name_key
from games.matches.access import MATCH_ID
from games.models import Match, Seat
from games.models.match import COMPUTER_LEVELS, COMPUTER_NAMES, computer_as_shown

Row = TypeVar("Row", bound=Model)
LONGEST_QUERY = 500
MOST_TERMS = 4
MOST_FOUND = 50
MOST_NAMESAKES = 1000
SHORTEST_ID_START = 6
# Matches a pasted page title: any leading words, then the players' names, then the site's name.
TITLE = re.compile(r"(?:.*?(?:Your turn against|Finished against|Waiting for) )?(.*?) · .*")
HEADING = re.compile(r"^(?:Replay|The dice): ", re.IGNORECASE)
# "Computer (easy)", "Deleted player", "A guest", "Guest 1010" and "Wren (guest)" are one term each.
TERM = re.compile(
    r"""computer \(\w+\)|deleted player|\ba guest\b(?! \d)|guest \d{4}\b|[^\s,;"“”‘’<>()]+(?: \(guest\))?""",
    re.IGNORECASE,
)
NUMBERED_GUEST = re.compile(r"guest (\d{4})", re.IGNORECASE)
NICKNAMED_GUEST = re.compile(r"(.+) \(guest\)", re.IGNORECASE)
# A player's page links to related lists by "#id", because several players may be shown under one name.
PLAYER_ID = re.compile(r"#([0-9]{1,18})")
# The names that a player may quote in his own language.
TRANSLATED_NAMES = ("Guest %(number)s", "%(nickname)s (guest)", "A guest", "Deleted player")
JOINERS = {"v", "v.", "vs", "vs.", "versus", "against", "and", "&", "-", "–", "—", "/"}


def terms_of(query: str) -> list[str]:
    """
    >>> terms_of("Replay: ada against Wolf (computer) · Steal the Flag"), terms_of("v vs. @bob,")
    (['ada', 'Computer (hard)'], ['v', 'bob'])
    """
    query = " ".join(query[:LONGEST_QUERY].replace(ISOLATE, "").replace(END_OF_ISOLATE, "").split())
    for pattern, english in _translated_names():
        query = pattern.sub(english, query)
    title = TITLE.fullmatch(query)
    names = HEADING.sub("", title[1] if title else query).removesuffix(" on one device")
    terms = [term.lstrip("@") or term for term in TERM.findall(names)]
    # Drop a joining word only between two names, since a player may be called "v".
    if len(terms) >= 3 and terms[1].lower() in JOINERS:
        del terms[1]
    return terms[:MOST_TERMS]


@cache
def _translated_names() -> list[tuple[re.Pattern[str], str]]:
    """A pattern for each such name in each language, and its English replacement."""
    names = []
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            for level, name in COMPUTER_NAMES.items():
                names.append((re.compile(re.escape(computer_as_shown(level)), re.IGNORECASE), name))
            for name in TRANSLATED_NAMES:
                parts = re.split(r"%\(\w+\)s", " ".join(translation.gettext(name).split()))
                pattern = (r"(\d{4})" if "number" in name else r"(\S+)").join(map(re.escape, parts))
                names.append(
                    (re.compile(rf"(?<!\S){pattern}(?!\w)", re.IGNORECASE), re.sub(r"%\(\w+\)s", r"\\1", name))
                )
    return names


def players_meant(term: str, *, by_address: bool = True) -> list[int]:
    """The players shown by that name or with that confirmed address, or else the first whose names contain it."""
    exact = list(User.objects.filter(_shown_as(term)).values_list("pk", flat=True)[:MOST_NAMESAKES])
    if by_address:
        exact += EmailAddress.objects.filter(email=term.lower(), verified=True).values_list("user", flat=True)
    return exact or list(User.objects.filter(name_holds(term)).values_list("pk", flat=True)[:MOST_FOUND])


def _shown_as(term: str) -> Q:
    if found := PLAYER_ID.fullmatch(term):
        return Q(pk=found[1])
    if found := NUMBERED_GUEST.fullmatch(term):
        return Q(Exact(F("pk") % 9000 + 1000, int(found[1])), is_guest=True, nickname="")
    if found := NICKNAMED_GUEST.fullmatch(term):
        return Q(_nickname_has_word(found[1]), is_guest=True)
    key = name_key(term)
    return (
        Q(deleted_at__isnull=False)
        if key == "deleted player"
        else Q(name_key=key) | Q(login_name=key) | _nickname_has_word(term)
    )


def _nickname_has_word(word: str) -> Q:
    return ~Q(nickname="") & Q(IContains(Concat(Value(" "), "nickname", Value(" ")), f" {word} "))


def name_holds(term: str) -> Q:
    return Q(name_key__contains=name_key(term)) | Q(login_name__contains=name_key(term)) | Q(nickname__icontains=term)


def matches_meant(term: str) -> list[str]:
    """The ids of the matches that a term names, by a whole id, a link that holds one, or the start of one."""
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
    elif key == "a guest":
        meant = Q(player__is_guest=True)
    elif key == "anyone":
        meant = Q(player=None, computer="")
    return Seat.objects.filter(meant)


def by_players(rows: QuerySet[Row], links: Sequence[str], query: str, *, by_address: bool = True) -> QuerySet[Row]:
    """The rows in which every player that the query names appears in one of the foreign keys `links`."""
    for term in terms_of(query):
        players = players_meant(term, by_address=by_address)
        rows = rows.filter(Q(*((f"{link}__in", players) for link in links), _connector=Q.OR))
    return rows
