"""Telegram's rates: about one message a second a chat, 20 a minute a group, 30 a second in all."""

import math
from collections import defaultdict, deque

from bot.practice.standin.wire import ApiError

# (messages, seconds). Five in five seconds is one a second with room for a short burst.
CHAT = (5, 5.0)
GROUP = (20, 60.0)
OVERALL = (30, 1.0)


class RateLimits:
    def __init__(self) -> None:
        self._sent: defaultdict[int | None, deque[float]] = defaultdict(lambda: deque(maxlen=OVERALL[0]))

    def spend(self, chat_id: int, now: float) -> None:
        """Count one message or edit, or refuse it with the seconds to wait."""
        in_chat, overall = self._sent[chat_id], self._sent[None]
        windows = [(in_chat, CHAT), (overall, OVERALL)]
        if chat_id < 0:
            windows.append((in_chat, GROUP))
        waits = [sent[-most] + seconds - now for sent, (most, seconds) in windows if len(sent) >= most]
        if (wait := max(waits, default=0)) > 0:
            raise ApiError.too_many_requests(math.ceil(wait))
        in_chat.append(now)
        overall.append(now)
