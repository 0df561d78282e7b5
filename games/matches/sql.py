"""The hand-written SQL of play: the statements of a move and of every open page, and those the ORM cannot write.

The ORM takes several times longer to build each of these than the database takes to answer it, and it cannot send
several writes in one round trip. Column lists come from the models, so a new column needs no change here.
No signal is sent, and neither `__init__` nor `save()` is called.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, JSONField, Model
from django.db.models.base import ModelState
from django.utils import timezone

from accounts.models import User
from games.models import Action, DiceRoll, Match, Notice, Seat, Turn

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


NO_LOGIN = Login(0)


@cache
def _fields(model: type[Model], without: Collection[str] = ()) -> Fields:
    return [field for field in model._meta.concrete_fields if field.name not in without]


def _columns(model: type[Model], alias: str) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in _fields(model))


TOKEN_OWNER = (
    f"SELECT {_columns(User, 'u')} FROM accounts_user u "
    "JOIN accounts_apitoken t ON t.user_id = u.id WHERE t.digest = %s AND u.is_active"
)
MATCHES = f"SELECT {_columns(Match, 'm')} FROM games_match m WHERE m.id"
SEATS = (
    "SELECT EXISTS (SELECT 1 FROM games_vacation v WHERE v.player_id = u.id AND v.active), "
    "EXISTS (SELECT 1 FROM accounts_apitoken t WHERE t.digest = %s AND t.user_id = u.id) "
    "OR u.password = %s AND EXISTS (SELECT 1 FROM django_session WHERE session_key = %s AND expire_date > %s), "
    f"{_columns(Seat, 's')}, {_columns(User, 'u')} "
    "FROM games_seat s LEFT JOIN accounts_user u ON u.id = s.player_id WHERE s.match_id"
)
RUNNING = (
    "SELECT m.id, m.clock_seconds, m.to_move = s.side FROM games_seat s JOIN games_match m ON m.id = s.match_id "
    "WHERE s.player_id = %s AND s.finished_at IS NULL AND m.status = 'playing' AND m.kind <> 'one_device'"
)
# Whether someone has waited for a lock for a while, or a table that moves write to is locked against them.
HELD_UP = """
    SELECT 1 FROM pg_locks l JOIN pg_stat_activity a USING (pid) WHERE a.datname = current_database() AND (
        l.waitstart < clock_timestamp() - interval '1 second' AND l.locktype <> 'advisory'
        OR l.mode IN ('ShareLock', 'ShareRowExclusiveLock', 'ExclusiveLock', 'AccessExclusiveLock')
        AND l.locktype = 'relation' AND l.relation = ANY(%s::regclass[])
    )
"""


def moves_are_held_up() -> bool:
    """On SQLite there is no need to ask: whatever holds up a move holds up every other write too."""
    if _database().vendor != "postgresql":
        return False
    with _database().cursor() as cursor:
        cursor.execute(HELD_UP, [[model._meta.db_table for model in (Match, Action, Turn, DiceRoll, Notice)]])
        return cursor.fetchone() is not None


def beat_if_steady(role: str, *, since: datetime, now: datetime) -> bool:
    """Moves the role's pulse to `now`, if both pulses are later than `since` and neither is in the future."""
    database = _database()
    since_, now_ = map(database.ops.adapt_datetimefield_value, (since, now))
    steady = " AND ".join(f"{one}_at > %s AND {one}_at <= %s" for one in ("web", "worker"))
    statement = f"UPDATE games_pulse SET {role}_at = %s WHERE {steady}"
    return bool(_run(database, statement, [now_, since_, now_, since_, now_]).rowcount)


def token_owner(digest: str) -> User | None:
    database = _database()
    found = _run(database, TOKEN_OWNER, [digest]).fetchall()
    return _load(database, User, found[0]) if found else None


def load_match(match_id: str, *, lock: bool, login: Login | None = None) -> tuple[Match | None, User | None]:
    """The match with its seats and their players, and the one among those players whose `login` still holds."""
    matches, holder = _load_matches([match_id], lock, login or NO_LOGIN)
    return matches.get(match_id), holder


def load_matches(match_ids: Collection[str]) -> dict[str, Match]:
    """By their ids, with their seats and players."""
    return _load_matches(list(match_ids), False, NO_LOGIN)[0] if match_ids else {}


def _load_matches(ids: Sequence[str], lock: bool, login: Login) -> tuple[dict[str, Match], User | None]:
    database, among, holder = _database(), f" IN ({', '.join(['%s'] * len(ids))})", None
    locking = " FOR NO KEY UPDATE" if lock and database.features.has_select_for_update else ""
    matches = {}
    for row in _run(database, MATCHES + among + locking, ids).fetchall():
        match = _load(database, Match, row)
        match.as_stored, match.sides, matches[match.pk] = vars(match).copy(), {}, match
    if not matches:
        return {}, None
    now = database.ops.adapt_datetimefield_value(timezone.now())
    # A query of its own, so that it sees what was committed while the first waited for the lock.
    seats = _run(database, SEATS + among, [login.token_digest, login.password_hash, login.session_key, now, *ids])
    for on_vacation, login_holds, *values in seats.fetchall():
        seat = _load(database, Seat, values)
        seat._state.fields_cache["match"], seat.is_on_vacation = matches[seat.match_id], bool(on_vacation)
        matches[seat.match_id].sides[seat.colour] = seat
        if seat.player_id:
            seat._state.fields_cache["player"] = player = _load(database, User, values[len(_fields(Seat)) :])
            if login_holds and player.pk == login.player_id and player.is_active:
                holder = player
    return matches, holder


def running_matches(player: User) -> list[tuple[str, int | None, bool]]:
    """The id and the clock's seconds of each that he plays against someone else, and whether it is his turn there."""
    return list(_run(_database(), RUNNING, [player.pk]).fetchall())


def batches_since(seat: Seat, action: int) -> list[tuple[Any, str]]:
    """The side's events and the actor of each action from this number on, as far as `seat.match` was loaded."""
    which = "match_id = %s AND number >= %s AND number < %s"
    statement = f"SELECT {seat.colour}_events, actor FROM games_action WHERE {which} ORDER BY number"
    rows = _run(_database(), statement, [seat.match_id, action, seat.match.action_count]).fetchall()
    return [(_from_json(batch), actor) for batch, actor in rows]


def save_match(match: Match, actions: Sequence[Action], rolls: Sequence[DiceRoll]) -> None:
    """Stores whatever has been assigned to a locked match, with its new actions, and its new throws and their turns."""
    now, before = vars(match), match.as_stored
    changed = tuple(
        field for field in _fields(Match, ("id",)) if not before or now[field.attname] is not before[field.attname]
    )
    database = _database()
    statements = [_insert(database, action) for action in actions]
    for roll in rolls:
        # The throw needs the id that the database gives to its turn, in the statement before.
        insert_turn, values = _insert(database, roll.turn)
        if database.vendor == "sqlite":
            statements += [(insert_turn, values), _insert(database, roll, "last_insert_rowid()")]
        else:
            turn_id = f"(SELECT id FROM step{len(statements)})"
            statements += [(f"{insert_turn} RETURNING id", values), _insert(database, roll, turn_id)]
    _run_together(database, [*statements, (_update_of(changed), [*_values(database, match, changed), match.pk])])
    match.as_stored = now.copy()


def save_notices(notices: Sequence[Notice]) -> None:
    database = _database()
    _run_together(database, [_insert(database, notice) for notice in notices])


def copy_history(source: Match, copy: Match) -> bool:
    """As far as the copy has come, without leaving the database. False if the source is no longer there."""
    with _database().cursor() as cursor:
        cursor.execute(
            _copy_of(Action, "match", "%s", "r.match_id = %s AND r.number < %s"),
            [copy.pk, source.pk, copy.action_count],
        )
        cursor.execute(
            _copy_of(Turn, "match", "%s", "r.match_id = %s AND r.number <= %s"), [copy.pk, source.pk, copy.turn]
        )
        twins = "r.turn_id = was.id AND was.match_id = %s AND twin.match_id = %s AND twin.number = was.number"
        cursor.execute(
            _copy_of(DiceRoll, "turn", "twin.id", twins, ", games_turn was, games_turn twin"), [source.pk, copy.pk]
        )
        return bool(cursor.rowcount == copy.turn)


def _copy_of(model: type[Model], link: str, new_link: str, which: str, joins: str = "") -> str:
    table, columns = model._meta.db_table, [f'"{field.column}"' for field in _fields(model, ("id", link))]
    return (
        f"INSERT INTO {table} ({link}_id, {', '.join(columns)}) "
        f"SELECT {new_link}, r.{', r.'.join(columns)} FROM {table} r{joins} WHERE {which}"
    )


def _database() -> Any:
    return connections[DEFAULT_DB_ALIAS]


def _run(database: Any, sql: str, values: Sequence[Any]) -> Any:
    """Returns the cursor."""
    if database.vendor == "postgresql":
        return database.run_prepared(sql, values)
    cursor = database.cursor()
    cursor.execute(sql, values)
    return cursor


def _load(database: Any, model: type[Row], row: Sequence[Any]) -> Row:
    """An instance from a row that starts with the model's columns."""
    names, converters = _reader(model)
    values = dict(zip(names, row, strict=False))
    for name, column, convert in converters:
        values[name] = convert(values[name], column, database)
    instance = model.__new__(model)
    vars(instance).update(values, _state=ModelState())
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return instance


@cache
def _reader(model: type[Model]) -> tuple[list[str], list[tuple[str, Any, Any]]]:
    """The names of the model's columns, and how to convert those whose values need it."""
    database, converters = _database(), []
    for field in _fields(model):
        column: Any = field.get_col(model._meta.db_table)
        usual = database.ops.get_db_converters(column) + column.get_db_converters(database)
        chosen = [_from_json] if isinstance(field, JSONField) else usual
        converters += [(field.attname, column, one) for one in chosen]
    return [field.attname for field in _fields(model)], converters


def _from_json(text: str | None, *_: object) -> object:
    return text and orjson.loads(text)


def _insert(database: Any, row: Action | Turn | DiceRoll | Notice, turn_id: str = "") -> Statement:
    sql, fields = _insert_into(type(row), turn_id)
    return sql, _values(database, row, fields)


@cache
def _insert_into(model: type[Model], turn_id: str) -> tuple[str, Fields]:
    """`turn_id` is the SQL for a throw's link to its turn."""
    fields = _fields(model, ("id", "turn") if turn_id else ("id",))
    values = {f'"{field.column}"': "%s" for field in fields} | ({"turn_id": turn_id} if turn_id else {})
    return f"INSERT INTO {model._meta.db_table} ({', '.join(values)}) VALUES ({', '.join(values.values())})", fields


def _update_of(fields: Fields) -> str:
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE games_match SET {changes} WHERE id = %s"


def _values(database: Any, row: Model, fields: Fields) -> list[Any]:
    return [_to_database(database, field, getattr(row, field.attname)) for field in fields]


def _to_database(database: Any, field: "Field[Any, Any]", value: object) -> object:
    if isinstance(field, JSONField) and value is not None:
        return orjson.dumps(value).decode()
    return field.get_db_prep_save(value, database)


def _run_together(database: Any, statements: Sequence[Statement]) -> None:
    """PostgreSQL takes them as one statement. SQLite cannot, but it runs in this process and has no round trips."""
    if database.vendor == "postgresql" and len(statements) > 1:
        *first, (last, _) = statements
        steps = ", ".join(f"step{number} AS ({sql})" for number, (sql, _) in enumerate(first))
        statements = [(f"WITH {steps} {last}", [value for _, values in statements for value in values])]
    for sql, values in statements:
        _run(database, sql, values)
