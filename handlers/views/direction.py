"""Keeping figures and names in order beside right-to-left words, with Unicode's invisible marks.

A right-to-left line flows from the right, but whatever is written home, draw, away has home on the left,
as the buttons and the charts do.
"""

import re
from functools import cache

from markupsafe import Markup

RIGHT_TO_LEFT = "\u200f"
"""Opens each right-to-left sentence and line, since clients take a direction from the first letter that they see."""
_LEFT_TO_RIGHT, _OWN_DIRECTION, _END = "\u2066", "\u2068", "\u2069"

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_HAS_DIRECTION = re.compile(f"[{_LETTERS}{RIGHT_TO_LEFT}]")
_NEEDLESS_MARK = re.compile(f"^{RIGHT_TO_LEFT}(?=[{_LETTERS}])")
# A sign stays the message's first character, and a mark outside a quote's tag would be a line of its own.
_LINE_START = re.compile(rf"^(?=.)((?:<[^>]+>)*+(?:[\u2300-\U0001faff]+ )?+)(?!{RIGHT_TO_LEFT})", re.MULTILINE)

_UNSEEN = re.compile(f"<[^>]*>|[{RIGHT_TO_LEFT}{_LEFT_TO_RIGHT}-{_END}]")
_SPACE = re.compile(" (?![^<]*>)")  # not one inside a tag
_PHONE_LINE = 32

_PLACEHOLDER = r"\{\w+\}"
_WORD = rf"(?:(?:(?=\w)[{_LETTERS}])+|{_PLACEHOLDER})"
_PIECE = rf"(?:\{{[^}}]+\}}|\([^(){_LETTERS}]+\)|[A-Za-z0-9/#%'✓\[\]])"
_KEPT_IN_ORDER = re.compile(
    rf"(?P<outcomes>{_WORD}(?: / {_WORD})+)|(?:(?<= )\.)?{_PIECE}(?:(?:[-–:.+_]|,? | = )?{_PIECE})*"
)


def is_right_to_left(text: str) -> bool:
    return bool(_HAS_DIRECTION.search(text))


def isolated(text: str) -> str:
    """The text in its own direction, and with no pull on its neighbours."""
    return f"{_OWN_DIRECTION if is_right_to_left(text) else _LEFT_TO_RIGHT}{text}{_END}"


def unbroken(text: str) -> str:
    """Wrapped inside a right-to-left line, `55 / 25 / 20` falls out of order. What fits a phone's line stays whole."""
    shown = _UNSEEN.sub("", text)
    return text if len(shown) > _PHONE_LINE or is_right_to_left(shown) else _SPACE.sub("\xa0", text)


@cache
def sentence(template: str) -> str:
    """A right-to-left template with its commands, figures and `home / draw / away` kept left to right."""
    return RIGHT_TO_LEFT + _KEPT_IN_ORDER.sub(_in_order, template)


def one_way(blocks: list[Markup]) -> list[Markup]:
    """Where one line is a right-to-left sentence, all run that way, even those with only figures and names."""
    if not any(RIGHT_TO_LEFT in block for block in blocks):
        return blocks
    return [Markup(_LINE_START.sub(rf"\1{RIGHT_TO_LEFT}", str(block))) for block in blocks]


def without_needless_mark(label: str) -> str:
    return _NEEDLESS_MARK.sub("", label)


def _in_order(found: re.Match[str]) -> str:
    if re.fullmatch(_PLACEHOLDER, found[0]):
        return found[0]  # its value comes isolated
    run = "\xa0/\xa0".join(map(isolated, found[0].split(" / "))) if found["outcomes"] else found[0]
    return f"{_LEFT_TO_RIGHT}{run}{_END}"
