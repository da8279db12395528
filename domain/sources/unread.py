"""What a list says that was not understood. It may change what a row means, so its sender is told."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from domain.sources.content import shown
from domain.sources.remarks import read_remark
from domain.text import Text

Quotes = Mapping[str, int]
"""Words, each with its first line."""

_SHOWN = 8
_WORD = re.compile(r"[^\W\d]+")


def listed(items: Iterable[str]) -> str:
    every = list(items)
    return ", ".join(every[:_SHOWN] + [f"… (+{len(every) - _SHOWN})"] * (len(every) > _SHOWN))


def quoted(quotes: Quotes) -> str:
    """The oddest first: scorers and referees come up again and again, and what befell a match does not.

    >>> quoted({"Smith 2": 2, "Smith, Jones": 3, "a.p.": 4})
    '4 “a.p.”, 2 “Smith 2”, 3 “Smith, Jones”'
    """
    words = {quote: set(_WORD.findall(quote[:200].lower())) for quote in quotes}
    uses = Counter(word for each in words.values() for word in each)

    def usualness(quote: str) -> tuple[bool, int]:
        return not any(read_remark(quote)), max((uses[word] for word in words[quote]), default=0)

    return listed(f"{quotes[quote]} “{shown(quote)}”" for quote in sorted(quotes, key=usualness))


def on_as_listed(quotes: Quotes) -> list[Text]:
    note = Text("I took these rows to be on as listed. If not, write Postponed: {rows}", rows=quoted(quotes))
    return [note] if quotes else []
