"""The writes of one command, stored all together or not at all."""

from functools import cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import bindparam, delete, insert, update
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.dml import UpdateBase
from sqlmodel import SQLModel


class Shape(NamedTuple):
    """A statement without its values."""

    verb: Literal["insert", "update", "guarded", "delete"]
    table: type[SQLModel]
    columns: tuple[str, ...] = ()
    where: tuple[str, ...] = ()


class Change:
    def __init__(self) -> None:
        self.writes: list[tuple[Shape, dict[str, Any]]] = []

    def insert(self, table: type[SQLModel], **values: Any) -> None:
        """A row whose key is taken makes the whole change a Conflict."""
        self.writes.append((Shape("insert", table, tuple(values)), values))

    def update(self, table: type[SQLModel], where: dict[str, Any], *, guarded: bool = False, **values: Any) -> None:
        """With `guarded`, finding no such row makes the whole change a Conflict."""
        shape = Shape("guarded" if guarded else "update", table, tuple(values), tuple(where))
        self.writes.append((shape, values | _matching(where)))

    def delete(self, table: type[SQLModel], **where: Any) -> None:
        self.writes.append((Shape("delete", table, where=tuple(where)), _matching(where)))

    def replace(self, table: type[SQLModel], key: dict[str, Any], **values: Any) -> None:
        self.delete(table, **key)
        self.insert(table, **key, **values)


@cache
def statement(shape: Shape) -> UpdateBase:
    table = SQLModel.metadata.tables[str(shape.table.__tablename__)]
    values = {name: bindparam(name, type_=table.c[name].type) for name in shape.columns}
    where = [table.c[name] == bindparam(f"where_{name}") for name in shape.where]
    if shape.verb == "insert":
        return insert(table).values(values)
    return delete(table).where(*where) if shape.verb == "delete" else update(table).where(*where).values(values)


@cache
def sqlite_text(shape: Shape) -> str:
    return str(statement(shape).compile(dialect=sqlite.dialect(paramstyle="named")))


def _matching(where: dict[str, Any]) -> dict[str, Any]:
    return {f"where_{name}": value for name, value in where.items()}
