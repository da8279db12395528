"""When someone acted, and which of two actions came later, in whatever order Telegram delivered them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from domain.text import Refusal

# Update ids count up, but start again at random after a quiet week. So they order only updates that are close.
_CLOSE_IN_TIME = timedelta(days=2)
_CLOSE_IN_ID = 10_000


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
