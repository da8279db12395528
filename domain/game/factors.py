"""The factors that Touchline suggests, and which of them count the same evidence."""

from dataclasses import dataclass, replace

from domain.fold import fold
from domain.game.forecast import Method
from domain.text import Text


@dataclass(frozen=True, slots=True)
class TypedFactor:
    name: str
    weight: int | None
    evidence: str | None


@dataclass(frozen=True, slots=True)
class Suggestion:
    name: Text
    weight: int

    @property
    def key(self) -> str:
        return fold(str(self.name))

    @property
    def typed(self) -> TypedFactor:
        return TypedFactor(str(self.name), self.weight, None)


# Suggested names are stored in English and translated when shown, so a group can change its language.
GUT_FEELING = Suggestion(Text("Gut feeling"), 5)
FORM = Suggestion(Text("Form"), 2)
HEAD_TO_HEAD = Suggestion(Text("Head-to-head"), 1)
HOME_GROUND = Suggestion(Text("Home ground"), 3)
THIS_SEASON = Suggestion(Text("This season"), 2)
WITH_FACTS = frozenset(suggestion.key for suggestion in (FORM, HEAD_TO_HEAD, HOME_GROUND, THIS_SEASON))
# Buttons on posted pickers hold a place in this list.
SUGGESTIONS = (
    FORM,
    Suggestion(Text("Availability"), 2),
    Suggestion(Text("Style"), 1),
    Suggestion(Text("Experience"), 2),
    HEAD_TO_HEAD,
    HOME_GROUND,
    Suggestion(Text("Squad"), 1),
    Suggestion(Text("Psychology"), 1),
    Suggestion(Text("Fans"), 1),
    Suggestion(Text("Coach"), 2),
    Suggestion(Text("Star players"), 3),
    Suggestion(Text("Line-up"), 1),
    THIS_SEASON,
)
# The home ground is left out: the starting point already holds it.
STARTER_SET = tuple(s for s in SUGGESTIONS if str(s.name) in ("Form", "Availability", "Star players"))
DEFAULT_SET = (
    THIS_SEASON,
    replace(FORM, weight=1),
    HEAD_TO_HEAD,
    Suggestion(Text("Team news"), 1),
)
"""What a card starts with under `standard`. docs/facts.md measures the weights."""
SUGGESTED_NAMES = {str(s.name): s.name for s in (GUT_FEELING, *SUGGESTIONS, *DEFAULT_SET)}

_OVERLAPS = (
    {"home ground", "fans"},
    {"experience", "squad"},
    {"experience", "psychology"},
    {"team news", "availability"},
)


def starter_set(method: Method) -> list[TypedFactor]:
    return [suggestion.typed for suggestion in (DEFAULT_SET if method is Method.STANDARD else STARTER_SET)]


def label(name: str) -> Text | str:
    """A factor's name as it is shown: a suggested one is translated, a member's own is not."""
    return SUGGESTED_NAMES.get(name, name)


def overlaps(name: str, other: str) -> bool:
    return {fold(name), fold(other)} in _OVERLAPS
