"""Statements that every tap runs. SQLAlchemy compiles each once; running it through SQLAlchemy would cost thrice."""

from collections import namedtuple
from collections.abc import Callable, Collection, Mapping
from typing import Any, Self

from sqlalchemy import Connection, Dialect, Select, bindparam, text
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlmodel import SQLModel

Convert = Callable[[Any], Any]
_Compiled = tuple[str, list[str], dict[str, Any], Mapping[str, Convert]]


class Prepared:
    """A parameter that is not given is NULL. `types` are for those of plain SQL that must be converted."""

    def __init__(self, statement: str | Select[*tuple[Any, ...]], /, **types: Any) -> None:
        typed = [bindparam(name, type_=kind) for name, kind in types.items()]
        self._statement = text(statement).bindparams(*typed) if isinstance(statement, str) else statement
        self._compiled: dict[str, _Compiled] = {}
        self._readers: dict[str, Convert] = {}

    @classmethod
    def put(cls, model: type[SQLModel], but_for: Collection[str] = ()) -> Self:
        """Inserts a row, or replaces the one that has its key."""
        table = model.metadata.tables[str(model.__tablename__)]
        types = {column.name: column.type for column in table.columns if column.name not in but_for}
        return cls(
            f"INSERT INTO {table.name} ({', '.join(types)}) VALUES (:{', :'.join(types)})"
            f" ON CONFLICT ({', '.join(table.primary_key.columns.keys())}) DO UPDATE SET "
            + ", ".join(f"{name} = excluded.{name}" for name in types if name not in table.primary_key.columns),
            **types,
        )

    def run(self, connection: Connection, parameters: Mapping[str, Any]) -> DBAPICursor:
        dialect = connection.dialect
        if dialect.name not in self._compiled:
            self._compiled[dialect.name] = self._compile(dialect)
        sql, order, defaults, converters = self._compiled[dialect.name]
        values = {**defaults, **parameters}
        for name, convert in converters.items():
            values[name] = convert(values[name])
        cursor = connection.connection.cursor()
        cursor.execute(sql, [values[name] for name in order] if dialect.positional else values)
        return cursor

    def rows(self, connection: Connection, parameters: Mapping[str, Any]) -> list[Any]:
        cursor, dialect = self.run(connection, parameters), connection.dialect
        if dialect.name not in self._readers:
            self._readers[dialect.name] = self._reader(dialect, cursor)
        return list(map(self._readers[dialect.name], cursor.fetchall()))

    def _compile(self, dialect: Dialect) -> _Compiled:
        compiled = self._statement.compile(dialect=dialect)
        types = {name: bind.type.dialect_impl(dialect) for bind, name in compiled.bind_names.items()}
        converters = {name: convert for name, kind in types.items() if (convert := kind.bind_processor(dialect))}
        return compiled.string, list(compiled.positiontup or ()), dict(compiled.params), converters

    def _reader(self, dialect: Dialect, cursor: DBAPICursor) -> Convert:
        assert isinstance(self._statement, Select)
        columns = self._statement.selected_columns
        row = namedtuple("row", columns.keys())  # type: ignore[misc]
        converters = [
            column.type.dialect_impl(dialect).result_processor(dialect, described[1])
            for column, described in zip(columns, cursor.description, strict=True)
        ]
        return lambda values: row(*[each(v) if each else v for each, v in zip(converters, values, strict=True)])
