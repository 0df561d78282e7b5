"""Reads and writes model rows with SQL that is put together once.

For the few queries of every move, and for nothing else: the ORM takes several times longer to build each of those
than the database takes to answer it. No signals are sent, and `save()` is not called.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)


@cache
def _fields(model: type[Model]) -> "list[Field[Any, Any]]":
    return list(model._meta.concrete_fields)


@cache
def columns(model: type[Model], alias: str) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in _fields(model))


def _cursor() -> Any:
    connection: Any = connections[DEFAULT_DB_ALIAS]
    return connection.prepared_cursor() if connection.vendor == "postgresql" else connection.cursor()


def fetch(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with _cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def load(model: type[M], values: Sequence[Any]) -> M:
    """An instance from a row that starts with the model's `columns`."""
    connection = connections[DEFAULT_DB_ALIAS]
    converted = list(values[: width(model)])
    for index, column, convert in _converters(model):
        converted[index] = convert(converted[index], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in _fields(model)], converted)


def width(model: type[Model]) -> int:
    return len(_fields(model))


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Any]]:
    connection = connections[DEFAULT_DB_ALIAS]
    found: list[Any] = [field.get_col(model._meta.db_table) for field in _fields(model)]
    return [
        (index, column, convert)
        for index, column in enumerate(found)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]


def insert(*rows: Model) -> int:
    """Adds rows of one model whose key the database makes. Returns the key, if there was just one row."""
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [field for field in _fields(type(rows[0])) if not field.primary_key]
    names = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for row in rows for field in fields]
    sql = f"INSERT INTO {meta.db_table} ({names}) VALUES {places}"
    with _cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(sql, values)
            return int(cursor.lastrowid)
        cursor.execute(f"{sql} RETURNING id", values)
        return int(cursor.fetchone()[0])


def update(row: Model, names: Sequence[str]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in _fields(type(row)) if field.name in names]
    assert len(fields) == len(names), f"Not all of {names} are fields."
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with _cursor() as cursor:
        cursor.execute(f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s", [*values, row.pk])


def execute(sql: str, parameters: Sequence[Any]) -> None:
    with _cursor() as cursor:
        cursor.execute(sql, parameters)
