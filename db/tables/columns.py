"""Column definitions that mean the same on SQLite and PostgreSQL."""

import enum
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import JSON, BigInteger, Column, Dialect, Enum, Integer, TypeDecorator, bindparam
from sqlmodel import Field, SQLModel, UTCDateTime

# SQLite can only alter a constraint that has a name.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}

NEVER_REUSE_IDS = {"sqlite_autoincrement": True}
"""For tables whose ids travel in buttons, which outlive the rows."""
KEY_ORDER = {"sqlite_with_rowid": False}
"""Stores the rows in their key's own tree, so a change writes one page and not two."""
NOW = bindparam("now", type_=UTCDateTime())
"""For statements that are built once, since building one takes longer than running it."""


def serial() -> Any:
    """A key that counts up. On SQLite only INTEGER does."""
    counter = BigInteger().with_variant(Integer(), "sqlite")
    return Field(default=None, sa_column=Column(counter, primary_key=True))


def big(**options: Any) -> Any:
    """A 64-bit integer: Telegram's ids need 52 bits."""
    return Field(sa_type=BigInteger, **options)


def owned_by(table: str, **options: Any) -> Any:
    """The id of a row that takes this one with it when it is deleted."""
    return big(foreign_key=f"{table}.id", ondelete="CASCADE", **options)


def one_of(choices: type[enum.Enum], **options: Any) -> Any:
    """An enum stored as its text, so that a new choice needs no migration."""
    text = Enum(choices, native_enum=False, length=16, values_callable=lambda e: [c.value for c in e])
    return Field(sa_column=Column(text, nullable=False, default=options.get("default")), **options)


def document(shape: type) -> Any:
    """A dataclass stored as JSON."""
    return Field(sa_column=Column(_Document(shape), nullable=False))


class _Document(TypeDecorator[Any]):
    impl, cache_ok = JSON, True

    def __init__(self, shape: type) -> None:
        super().__init__()
        self.shape = shape
        self._adapter = cache(lambda: TypeAdapter[Any](shape))

    def process_bind_param(self, value: Any, _dialect: Dialect) -> Any:
        return self._adapter().dump_python(value, mode="json")

    def process_result_value(self, value: Any, _dialect: Dialect) -> Any:
        return self._adapter().validate_python(value)
