"""When someone acted, and which of two actions came later, in whatever order Telegram delivered them."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete
from sqlmodel import col, select

from db.store import Tx
from db.store.prepared import Prepared
from db.tables.conversation import LastWord
from domain.text import Refusal

# Update ids count up, but start again at random after a quiet week. So they order only updates that are close.
_CLOSE_IN_TIME = timedelta(days=2)
_CLOSE_IN_ID = 10_000

_LAST = Prepared(
    select(LastWord.at, LastWord.update_id).where(col(LastWord.subject).in_([bindparam("one"), bindparam("other")]))
)
_RECORD = Prepared.put(LastWord)


class Overtaken(Refusal):
    def __init__(self) -> None:
        super().__init__("You have chosen again since, and that choice stands.")


@dataclass(frozen=True, slots=True)
class Stamp:
    at: datetime
    arrived_at: datetime
    update_id: int | None = None

    def is_overtaken_by(self, at: datetime | None, update_id: int | None) -> bool:
        """Whether the action that was stored with these came after this one."""
        if at is None or update_id is None or self.update_id is None:
            return False
        return 0 < update_id - self.update_id < _CLOSE_IN_ID and abs(at - self.at) < _CLOSE_IN_TIME

    def is_overtaken_on(self, tx: Tx, subject: str, other: str | None = None) -> bool:
        return any(self.is_overtaken_by(*last) for last in tx.rows(_LAST, {"one": subject, "other": other}))

    def has_last_word(self, tx: Tx, subject: str, group_id: int | None, user_id: int | None = None) -> bool:
        """Records that it has, unless later word on the subject has already come. The ids say whose the record is."""
        if self.is_overtaken_on(tx, subject):
            return False
        tx.run(_RECORD, {"subject": subject, "group_id": group_id, "user_id": user_id, **asdict(self)})
        return True


def forget_old(tx: Tx) -> None:
    tx.execute(delete(LastWord).where(col(LastWord.at) < tx.now - _CLOSE_IN_TIME))
