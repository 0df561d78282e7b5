"""The site's only hand-written SQL: the statements of a move.

The ORM takes several times longer to build each of these than the database takes to answer it, and it cannot send
several writes in one round trip. Column lists come from the models, so a new column needs no change here.
No signal is sent, and `save()` is not called.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model
from django.utils import timezone

from accounts.models import User
from games.models import Action, DiceRoll, Mail, Match, Seat, Turn

Row = TypeVar("Row", bound=Model)
Fields = Sequence["Field[Any, Any]"]
Statement = tuple[str, Sequence[Any]]


@dataclass(frozen=True, slots=True)
class Login:
    """A player, and the API token or the session that let him in."""

    player_id: int
    token_digest: str = ""
    session_key: str = ""
    # Changing the password ends other logins without removing their sessions.
    password_hash: str = ""


@cache
def _fields(model: type[Model], without: Collection[str] = ()) -> Fields:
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
    "EXISTS (SELECT 1 FROM accounts_apitoken t WHERE t.digest = %s AND t.user_id = u.id) "
    "OR u.password = %s AND EXISTS (SELECT 1 FROM django_session WHERE session_key = %s AND expire_date > %s), "
    f"{_columns(Seat, 's')}, {_columns(User, 'u')} "
    "FROM games_seat s LEFT JOIN accounts_user u ON u.id = s.player_id WHERE s.match_id = %s"
)
# What a worker has leased is left alone, so that a move never waits for one.
DELETE_TURN_MAIL = (
    "DELETE FROM games_mail WHERE match_id = %s AND kind IN ('turn', 'reminder') "
    "AND due_at IS NOT NULL AND lease IS NULL"
)


def token_owner(digest: str) -> User | None:
    with _cursor() as cursor:
        found = _fetch(cursor, TOKEN_OWNER, [digest])
    return _load(cursor, User, found[0]) if found else None


def load_match(match_id: str, *, lock: bool, login: Login | None = None) -> tuple[Match | None, User | None]:
    """The match with its seats and their players, and the one among those players whose `login` still holds."""
    login, holder = login or Login(0), None
    with _cursor() as cursor:
        locking = " FOR NO KEY UPDATE" if lock and cursor.db.features.has_select_for_update else ""
        if not (found := _fetch(cursor, MATCH + locking, [match_id])):
            return None, None
        now = cursor.db.ops.adapt_datetimefield_value(timezone.now())
        # A query of its own, so that it sees what was committed while the first waited for the lock.
        seats = _fetch(cursor, SEATS, [login.token_digest, login.password_hash, login.session_key, now, match_id])
    match = _load(cursor, Match, found[0])
    match.as_stored, match.sides = vars(match).copy(), {}
    for on_vacation, login_holds, *values in seats:
        seat = _load(cursor, Seat, values)
        seat.match, seat.is_on_vacation = match, bool(on_vacation)
        match.sides[seat.colour] = seat
        if seat.player_id:
            seat.player = player = _load(cursor, User, values[len(_fields(Seat)) :])
            if login_holds and player.pk == login.player_id and player.is_active:
                holder = player
    return match, holder


def save_match(match: Match, actions: Sequence[Action], rolls: Sequence[DiceRoll]) -> None:
    """Stores whatever has been assigned to a locked match, with its new actions, and its new throws and their turns."""
    now, before = vars(match), match.as_stored
    changed = tuple(
        field for field in _fields(Match, ("id",)) if not before or now[field.attname] is not before[field.attname]
    )
    with _cursor() as cursor:
        statements = [_insert(cursor, action) for action in actions]
        for roll in rolls:
            # The throw needs the id that the database gives to its turn, in the statement before.
            insert_turn, values = _insert(cursor, roll.turn)
            if cursor.db.vendor == "sqlite":
                statements += [(insert_turn, values), _insert(cursor, roll, "last_insert_rowid()")]
            else:
                turn_id = f"(SELECT id FROM step{len(statements)})"
                statements += [(f"{insert_turn} RETURNING id", values), _insert(cursor, roll, turn_id)]
        _run_together(cursor, [*statements, (_update_of(changed), [*_values(cursor, match, changed), match.pk])])
    match.as_stored = now.copy()


def replace_turn_mail(match: Match, mails: Sequence[Mail]) -> None:
    """Takes the turn mail and the reminder of the turn before out of the outbox, and puts these in."""
    with _cursor() as cursor:
        _run_together(cursor, [(DELETE_TURN_MAIL, [match.pk]), *(_insert(cursor, mail) for mail in mails)])


def _cursor() -> Any:
    connection: Any = connections[DEFAULT_DB_ALIAS]
    return connection.prepared_cursor() if connection.vendor == "postgresql" else connection.cursor()


def _fetch(cursor: Any, sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    cursor.execute(sql, values)
    return list(cursor.fetchall())


def _load(cursor: Any, model: type[Row], row: Sequence[Any]) -> Row:
    """An instance from a row that starts with the model's columns."""
    fields = _fields(model)
    values = list(row[: len(fields)])
    for index, column, convert in _converters(model):
        values[index] = convert(values[index], column, cursor.db)
    return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], values)


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Any]]:
    connection = connections[DEFAULT_DB_ALIAS]
    columns: list[Any] = [field.get_col(model._meta.db_table) for field in _fields(model)]
    return [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]


def _insert(cursor: Any, row: Action | Turn | DiceRoll | Mail, turn_id: str = "") -> Statement:
    sql, fields = _insert_into(type(row), turn_id)
    return sql, _values(cursor, row, fields)


@cache
def _insert_into(model: type[Model], turn_id: str) -> tuple[str, Fields]:
    """`turn_id` is the SQL for a throw's link to its turn."""
    fields = _fields(model, ("id", "turn") if turn_id else ("id",))
    values = {f'"{field.column}"': "%s" for field in fields} | ({"turn_id": turn_id} if turn_id else {})
    return f"INSERT INTO {model._meta.db_table} ({', '.join(values)}) VALUES ({', '.join(values.values())})", fields


def _update_of(fields: Fields) -> str:
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE games_match SET {changes} WHERE id = %s"


def _values(cursor: Any, row: Model, fields: Fields) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), cursor.db) for field in fields]


def _run_together(cursor: Any, statements: Sequence[Statement]) -> None:
    """PostgreSQL takes them as one statement. SQLite cannot, but it runs in this process and has no round trips."""
    if cursor.db.vendor == "postgresql" and len(statements) > 1:
        *first, (last, _) = statements
        steps = ", ".join(f"step{number} AS ({sql})" for number, (sql, _) in enumerate(first))
        statements = [(f"WITH {steps} {last}", [value for _, values in statements for value in values])]
    for sql, values in statements:
        cursor.execute(sql, values)
