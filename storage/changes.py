"""The writes of one command, stored all together or not at all."""

from functools import cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import Table, bindparam, delete, insert, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql.dml import UpdateBase
from sqlmodel import SQLModel


class Shape(NamedTuple):
    """A statement without its values."""

    verb: Literal["insert", "replace", "update", "guarded", "delete"]
    table: type[SQLModel]
    columns: tuple[str, ...] = ()
    where: tuple[str, ...] = ()
    parent: type[SQLModel] | None = None
    """If set, `where` picks rows of this table, and the statement is about the rows that belong to them."""


class Change:
    def __init__(self) -> None:
        self.writes: list[tuple[Shape, dict[str, Any]]] = []

    def insert(self, table: type[SQLModel], **values: Any) -> None:
        """A row whose key is taken makes the whole change a Conflict."""
        self.writes.append((Shape("insert", table, tuple(values)), values))

    def update(self, table: type[SQLModel], where: dict[str, Any], *, guarded: bool = False, **values: Any) -> None:
        """With `guarded`, `where` holds the primary key, and finding no such row makes the whole change a Conflict."""
        shape = Shape("guarded" if guarded else "update", table, tuple(values), tuple(where))
        self.writes.append((shape, values | _matching(where)))

    def delete(self, table: type[SQLModel], **where: Any) -> None:
        self.writes.append((Shape("delete", table, where=tuple(where)), _matching(where)))

    def delete_parts(self, table: type[SQLModel], parent: type[SQLModel], **where: Any) -> None:
        """The rows whose column named after `parent` holds the id of a parent that matches."""
        self.writes.append((Shape("delete", table, where=tuple(where), parent=parent), _matching(where)))

    def replace(self, table: type[SQLModel], key: dict[str, Any], **values: Any) -> None:
        """One statement, so that two at once on PostgreSQL are no Conflict. `key` is the whole primary key."""
        self.writes.append((Shape("replace", table, (*key, *values)), key | values))


@cache
def statement(shape: Shape, *, postgres: bool) -> UpdateBase:
    table, matched = _table(shape.table), _table(shape.parent or shape.table)
    values = {name: bindparam(name, type_=table.c[name].type) for name in shape.columns}
    where = [matched.c[name] == bindparam(f"where_{name}") for name in shape.where]
    if shape.parent:
        where = [table.c[matched.name].in_(select(matched.c.id).where(*where))]
    if shape.verb == "insert":
        return insert(table).values(values)
    if shape.verb == "replace":
        adding = (postgresql.insert(table) if postgres else sqlite.insert(table)).values(values)
        changed = {name: adding.excluded[name] for name in values if not table.c[name].primary_key}
        return adding.on_conflict_do_update(index_elements=list(table.primary_key), set_=changed)
    return delete(table).where(*where) if shape.verb == "delete" else update(table).where(*where).values(values)


@cache
def sqlite_text(shape: Shape) -> str:
    return str(statement(shape, postgres=False).compile(dialect=sqlite.dialect(paramstyle="named")))


def _table(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


def _matching(where: dict[str, Any]) -> dict[str, Any]:
    return {f"where_{name}": value for name, value in where.items()}
