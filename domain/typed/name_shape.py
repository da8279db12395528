"""Whether a name that nobody knows can be nothing but a name.

`Anchor Friendly` looks just like `Alte Herren`, in any language. So a name is sure only if no word of it could be left
out and leave a team. A word that is missing from these lists costs a question, and never a wrong name.
"""

import re
from collections.abc import Callable

from domain.fold import CHINESE
from domain.teams.names import is_other_side, telling_words

Knows = Callable[[str], bool]
"""Whether a name, taken whole, is a team's."""

_AND = re.compile("&| and ", re.IGNORECASE)
_JOINED = re.compile(r"(?<=\w)(?: ?& ?| and |['’.-])(?=\w)", re.IGNORECASE)
_ONE_NAME = re.compile(
    r"(?:(?:the|el|la|los|las|les|os|st|deportivo|تیپی|یانەی) )?"
    r"(?:(?:red|white|black|blue|green|golden|royal) (?:lion|hart|swan|horse|oak|bull|dragon|bell)"
    r"|\S+(?: arms| head| inn| \d\d?)?)"
)
_NAME_WORD = re.compile(
    r"united|city|town|county|rovers|wanderers|athletic|albion|park|old|juniors|seniors|colts|team|sunday|a?fc|sc|\d\d?"
)
_UNSPACED = re.compile(f"{CHINESE}|[\u0e00-\u0eff]")
_APART = re.compile(r".\(|\w[/|+]\w|\w{3}\.\w|\w(?<![Ss]aint)-\w{3}")


def is_only_a_name(name: str, knows: Knows) -> bool:
    """
    >>> names = "Dog & Duck", "The Red Lion", "Kings Arms", "Park Rovers", "Anchor Friendly", "Friendly Rovers"
    >>> [is_only_a_name(name, lambda name: False) for name in names]
    [True, True, True, True, False, False]
    """
    if knows(name):
        return True
    if _UNSPACED.search(name) or _APART.search(name):
        return len(name) <= 2
    words = name.split()
    while words and ends_names(words[-1]):
        words.pop()
        if knows(start := " ".join(words)) and not ends_names(start):
            return is_other_side(name) and not name.upper().endswith(" A")  # Chelsea Old Boys; but A may be away
        if not words or (words[1:] and _is_one_name(start)):
            return True
    if len(pair := _AND.split(name)) > 1 and (any(map(knows, pair)) or pair[0].islower() != pair[1].islower()):
        return False
    return " " not in name or _is_one_name(name)


def ends_names(word: str) -> bool:
    return "(" not in word and (bool(_NAME_WORD.fullmatch(telling_words(word))) or is_other_side(f"team {word}"))


def _is_one_name(name: str) -> bool:
    return bool(_ONE_NAME.fullmatch(telling_words(_JOINED.sub("", name))))
