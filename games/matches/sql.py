"""The site's only hand-written SQL: the statements of a move.

The ORM takes several times longer to build each of these than the database takes to answer it, and it cannot send
several writes in one round trip. Column lists come from the models, so a new column is read and stored unasked.
No signal is sent, and `save()` is not called.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

from accounts.models import User
from games.models import Action, DiceRoll, Mail, Match, Seat, Turn

Row = TypeVar("Row", bound=Model)
Statement = tuple[str, Sequence[Any]]

# No action changes these. All of a match's other columns are written after every action.
FIXED_COLUMNS = (
    "id",
    "size",
    "rated",
    "by_invitation",
    "clock_seconds",
    "rules",
    "field",
    "commitment",
    "seed",
    "created_at",
)


@cache
def _fields(model: type[Model], without: Collection[str] = ()) -> "list[Field[Any, Any]]":
    return [field for field in model._meta.concrete_fields if field.name not in without]


def _columns(model: type[Model], alias: str) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in _fields(model))


TOKEN_OWNER = (
    f"SELECT {_columns(User, 'u')} FROM accounts_user u "
    "JOIN accounts_apitoken t ON t.user_id = u.id WHERE t.digest = %s AND u.is_active"
)
MATCH = f"SELECT {_columns(Match, 'm')} FROM games_match m WHERE m.id = %s"
SEATS = (
    "SELECT EXISTS (SELECT 1 FROM games_vacation v WHERE v.player_id = u.id AND v.active), "
    f"{_columns(Seat, 's')}, {_columns(User, 'u')} "
    "FROM games_seat s LEFT JOIN accounts_user u ON u.id = s.player_id WHERE s.match_id = %s"
)
UPDATE_MATCH = "UPDATE games_match SET {} WHERE id = %s".format(
    ", ".join(f'"{field.column}" = %s' for field in _fields(Match, FIXED_COLUMNS))
)
# What a worker has leased is left alone, so that a move never waits for one.
DELETE_TURN_MAIL = (
    "DELETE FROM games_mail WHERE match_id = %s AND kind IN ('turn', 'reminder') "
    "AND due_at IS NOT NULL AND lease IS NULL"
)


def token_owner(digest: str) -> User | None:
    found = _run(TOKEN_OWNER, [digest])
    return _load(User, found[0]) if found else None


def load_match(match_id: str, *, lock: bool) -> Match | None:
    """The match with its seats and their players."""
    locking = " FOR NO KEY UPDATE" if lock and _connection().features.has_select_for_update else ""
    if not (found := _run(MATCH + locking, [match_id])):
        return None
    match = _load(Match, found[0])
    match.sides = {}
    # A query of its own, so that it sees what was committed while the first waited for the lock.
    for on_vacation, *values in _run(SEATS, [match_id]):
        seat = _load(Seat, values)
        seat.match, seat.is_on_vacation = match, bool(on_vacation)
        if seat.player_id:
            seat.player = _load(User, values[len(_fields(Seat)) :])
        match.sides[seat.colour] = seat
    return match


def save_match(match: Match, actions: Sequence[Action], rolls: Sequence[DiceRoll]) -> None:
    """Stores a locked match with its new actions, and its new throws with their turns."""
    statements = [_insert(action) for action in actions]
    for roll in rolls:
        # The throw needs the id that the database gives to its turn, in the statement before.
        on_sqlite = _connection().vendor == "sqlite"
        turn_id = "last_insert_rowid()" if on_sqlite else f"(SELECT id FROM step{len(statements)})"
        insert_turn, values = _insert(roll.turn)
        statements += [(insert_turn if on_sqlite else f"{insert_turn} RETURNING id", values), _insert(roll, turn_id)]
    _run_together([*statements, (UPDATE_MATCH, [*_values(match, _fields(Match, FIXED_COLUMNS)), match.pk])])


def replace_turn_mail(match: Match, mails: Sequence[Mail]) -> None:
    """Takes the turn mail and the reminder of the turn before out of the outbox, and puts these in."""
    _run_together([(DELETE_TURN_MAIL, [match.pk]), *(_insert(mail) for mail in mails)])


def _insert(row: Action | Turn | DiceRoll | Mail, turn_id: str = "") -> Statement:
    sql, fields = _insert_into(type(row), turn_id)
    return sql, _values(row, fields)


@cache
def _insert_into(model: type[Model], turn_id: str) -> "tuple[str, list[Field[Any, Any]]]":
    """`turn_id` is the SQL for a throw's link to its turn."""
    fields = _fields(model, ("id", "turn") if turn_id else ("id",))
    values = {f'"{field.column}"': "%s" for field in fields} | ({"turn_id": turn_id} if turn_id else {})
    return f"INSERT INTO {model._meta.db_table} ({', '.join(values)}) VALUES ({', '.join(values.values())})", fields


def _values(row: Model, fields: "Sequence[Field[Any, Any]]") -> list[Any]:
    connection = _connection()
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


def _load(model: type[Row], row: Sequence[Any]) -> Row:
    """An instance from a row that starts with the model's columns."""
    connection, fields = _connection(), _fields(model)
    values = list(row[: len(fields)])
    for index, column, convert in _converters(model):
        values[index] = convert(values[index], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], values)


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Any]]:
    connection = _connection()
    columns: list[Any] = [field.get_col(model._meta.db_table) for field in _fields(model)]
    return [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]


def _run_together(statements: Sequence[Statement]) -> None:
    """PostgreSQL takes them as one statement. SQLite cannot, but it runs in this process and has no round trips."""
    if _connection().vendor == "postgresql" and len(statements) > 1:
        *first, (last, _) = statements
        steps = ", ".join(f"step{number} AS ({sql})" for number, (sql, _) in enumerate(first))
        statements = [(f"WITH {steps} {last}", [value for _, values in statements for value in values])]
    for sql, values in statements:
        _run(sql, values)


def _run(sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    connection = _connection()
    with connection.prepared_cursor() if connection.vendor == "postgresql" else connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall()) if sql.startswith("SELECT") else []


def _connection() -> Any:
    return connections[DEFAULT_DB_ALIAS]
