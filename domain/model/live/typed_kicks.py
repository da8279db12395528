"""`✓✓x ✓x✓`, `110 101`, `3-2 after 4`: a shoot-out as fans type it."""

import re

from domain.fold import fold
from domain.game.question import Outcome
from domain.model.live.moment import ShootOut
from domain.model.live.shoot_out import is_possible
from domain.text import Refusal
from domain.typed.result import names_in
from domain.typed.sides import sides_named

_SCORED = "✓✔✅☑⚽🟢√1oy"
_MISSED = "x✗✘✕✖❌×🔴0n"
_KICKS = rf"[{_SCORED}{_MISSED}]+"
_ONE_BY_ONE = re.compile(rf"({_KICKS}|-)(?:(?: ?[/|,;] ?| vs? | - | )({_KICKS}|-))?")
_SPACED = re.compile(rf"([{_SCORED}{_MISSED} ]+)(?:[/|,;]|vs?|- )([{_SCORED}{_MISSED} ]+)")
_BY_NAME = re.compile(rf"(\D+?):? ({_KICKS})[ ,/|;]+(\D+?):? ({_KICKS})")
_OUT_OF = re.compile(r"(\d\d?) ?(?:/|of) ?(\d\d?)[ ,v-]+(\d\d?) ?(?:/|of) ?(\d\d?)")
_AFTER = re.compile(
    r"(?P<home>\d\d?) ?[-:] ?(?P<away>\d\d?)[ ,(]+(?:after|from|of) (?P<taken>\d\d?)"
    r"(?:(?:-| and )(?P<away_taken>\d\d?))?(?P<kicks> (?:kicks?|pens?|penalties))?"
    r"(?P<each> each| rounds?)?\)?"
)
_EACH_IN_CHINESE = re.compile(r"各[踢射]了? ?(\d\d?) ?[球次輪]")


def read_kicks(text: str, score: str, home: str, away: str) -> ShootOut:
    """The kicks so far: the home side's first, unless they or the `score` before them name both teams."""
    text, names = text.strip(" ,:.!()"), names_in(score)
    if (named := _BY_NAME.fullmatch(text)) and not _SPACED.fullmatch(text):
        text, names = f"{named[2]} {named[4]}", f"{named[1]} {named[3]}"
    order = sides_named(fold(names).split(), home, away)
    if named and order is None:
        raise _unreadable()
    shoot_out = _read(text) if text else ShootOut()
    if order == [Outcome.AWAY, Outcome.HOME]:
        shoot_out = ShootOut(shoot_out.scored[::-1], shoot_out.taken[::-1])
    if not is_possible(shoot_out):
        raise Refusal(
            "A shoot-out can't stand like that: the sides take turns and stop once it is won."
            " Give the home side's kicks, then the away side's, like pens ✓✓x ✓x."
        )
    return shoot_out


def _read(text: str) -> ShootOut:
    if found := _ONE_BY_ONE.fullmatch(text) or _SPACED.fullmatch(text):
        home, away = ([kick in _SCORED for kick in side if kick not in " -"] for side in found.groups(""))
        return ShootOut((sum(home), sum(away)), (len(home), len(away)))
    if found := _OUT_OF.fullmatch(text):
        return ShootOut((int(found[1]), int(found[3])), (int(found[2]), int(found[4])))
    if found := _AFTER.fullmatch(_EACH_IN_CHINESE.sub(r" after \1 each", text)):
        scored, taken = (int(found["home"]), int(found["away"])), int(found["taken"])
        if found["kicks"] and not (found["each"] or found["away_taken"]) and sum(scored) <= taken:
            raise Refusal("Is that kicks in all or kicks each? Write it like pens 3-2 after 4 each.")
        return ShootOut(scored, (taken, int(found["away_taken"] or taken)))
    raise _unreadable()


def _unreadable() -> Refusal:
    return Refusal("I need each side's kicks, home side first, like pens ✓✓x ✓x✓ or pens 3-2 after 4.")
