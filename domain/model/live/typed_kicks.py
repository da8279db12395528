"""`✓✓x ✓x✓`, `110 101`, `3-2 after 4`: a shoot-out as fans type it."""

import re

from domain.game.question import Outcome
from domain.model.live.moment import ShootOut
from domain.model.live.shoot_out import is_possible
from domain.text import Refusal
from domain.typed.words import SCORE, Word, read_words

_SCORED = "✓✔✅☑⚽🟢√1oy"
_KICKS = f"[{_SCORED}x✗✘✕✖❌×🔴0n]+"
_ONE_BY_ONE = re.compile(rf"({_KICKS}|-)(?: ({_KICKS}|-))?")
_PARTED = re.compile(rf"({_KICKS}(?: {_KICKS})*) ?(?:[/|,;]|vs?|- ) ?({_KICKS}(?: {_KICKS})*)")
_AFTER = re.compile(rf"({SCORE})[ ,(]*(?:after |各[踢射]了? ?)(\d\d?)(?:-(\d\d?))?(?: each| rounds?| ?[球次輪])?")


def read_kicks(text: str, named: list[Word]) -> ShootOut:
    """The kicks so far: the home side's first, unless the teams were `named` in the other order."""
    shoot_out = _read(re.sub(r"#\d+", "", text).strip(" ,:.!()"))
    if [word.value for word in named] == [Outcome.AWAY]:
        raise _unreadable()
    if named and named[0].value == Outcome.AWAY:
        shoot_out = ShootOut(shoot_out.scored[::-1], shoot_out.taken[::-1])
    if not is_possible(shoot_out):
        raise Refusal(
            "A shoot-out can't stand like that: the sides take turns and stop once it is won."
            " Give the home side's kicks, then the away side's, like pens ✓✓x ✓x."
        )
    return shoot_out


def _read(text: str) -> ShootOut:
    if not text:
        return ShootOut()
    if found := _ONE_BY_ONE.fullmatch(text) or _PARTED.fullmatch(text):
        home, away = ([kick in _SCORED for kick in side if kick not in " -"] for side in found.groups(""))
        return ShootOut((sum(home), sum(away)), (len(home), len(away)))
    if found := _AFTER.fullmatch(text):
        return ShootOut(read_words(found[1])[0].goals, (int(found[2]), int(found[3] or found[2])))
    raise _unreadable()


def _unreadable() -> Refusal:
    return Refusal("I need each side's kicks, home side first, like pens ✓✓x ✓x✓ or pens 3-2 after 4.")
