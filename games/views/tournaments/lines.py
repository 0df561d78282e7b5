"""The lines of a tournament's page. Each is drawn once for all viewers, and again only when what it shows changes."""

from functools import lru_cache
from typing import NamedTuple

from django.template.defaultfilters import truncatechars
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from accounts.models import User
from games import policy
from games.contests.tournaments import results
from games.contests.tournaments.standings import Game, Row, Table
from games.display.tournaments import points_in_figures
from games.models import Pairing

LETTERS_IN_A_CELL = 8


class Standing(NamedTuple):
    rank: int
    has_medal: bool
    name: str
    is_marked_as_bot: bool
    has_withdrawn: bool
    points: float
    cells: SafeString
    tie_breaks: tuple[float, ...]
    is_own: bool


class Board(NamedTuple):
    tournament_id: str
    round: int
    board: int
    match_id: str | None
    red: str
    blue: str
    result: str
    cause: str
    may_share: bool = False
    may_correct: bool = False

    @classmethod
    def of(cls, pairing: Pairing) -> "Board":
        red, blue = (entry.player.shown_name if entry else "" for entry in (pairing.red, pairing.blue))
        place = pairing.tournament_id, pairing.round, pairing.board, pairing.match_id
        return cls(*place, red, blue, pairing.result, pairing.cause)


def of_standings(table: Table, shown: list[Row], own: Row | None, *, is_grid: bool, has_podium: bool) -> SafeString:
    names = lru_cache(None)(lambda row: row.entry.player.shown_name if row else "")
    lines = []
    for row in shown:
        cells = "".join(
            _cell(game.points, bool(game.pairing.result), names(game.opponent), is_grid)
            if game
            else _empty_cell(is_self=is_grid and table.rows[column] is row)
            for column, game in enumerate(_games_of(table, row, is_grid=is_grid))
        )
        standing = Standing(
            rank=row.rank,
            has_medal=bool(has_podium and row.points and row.rank <= 3),
            name=names(row),
            is_marked_as_bot=policy.labels_of(row.entry.player)["bot"],
            has_withdrawn=row.entry.has_withdrawn,
            points=row.points,
            cells=mark_safe(cells),
            tie_breaks=tuple(row.tie_breaks.values()),
            is_own=row is own,
        )
        lines.append(_drawn("standing", standing, get_language()))
    return mark_safe("".join(lines))


def of_round(pairings: list[Pairing], organiser: User | None, own: Row | None, *, leads_the_club: bool) -> SafeString:
    """`organiser` is the reader, if he runs the tournament."""
    boards = (
        Board.of(pairing)._replace(
            may_share=leads_the_club or bool(own and own.entry.pk in (pairing.red_id, pairing.blue_id)),
            may_correct=bool(organiser and results.may_correct(organiser, pairing)),
        )
        for pairing in pairings
    )
    return mark_safe("".join(_drawn("board", board, get_language()) for board in boards))


def _games_of(table: Table, row: Row, *, is_grid: bool) -> list[Game | None]:
    """One entrant's line of the cross-table: by opponent in a grid, and otherwise by round."""
    if is_grid:
        return list(map({game.opponent: game for game in row.games}.get, table.rows))
    return list(map({game.pairing.round: game for game in row.games}.get, range(1, len(table.rounds) + 1)))


def _empty_cell(*, is_self: bool) -> str:
    return '<td class="game self"></td>' if is_self else '<td class="game"></td>'


@lru_cache(maxsize=8192)
def _cell(points: float, is_decided: bool, opponent: str, is_grid: bool) -> str:
    under = format_html("<bdi>{}</bdi>", truncatechars(opponent, LETTERS_IN_A_CELL)) if opponent else "–"
    return format_html(
        '<td class="{}"{}>{}{}</td>',
        "game highlight" if points == 1 else "game",
        format_html(' title="{}"', opponent) if opponent else "",
        points_in_figures(points) if is_decided else "…",
        "" if is_grid else format_html("<small>{}</small>", under),
    )


@lru_cache(maxsize=2048)
def _drawn(name: str, content: Standing | Board, language: str) -> str:
    return render_to_string(f"tournaments/parts/{name}.html", {name: content})
