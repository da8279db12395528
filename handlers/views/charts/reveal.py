"""The reveal: the combined forecast as bars, over each member's own figure."""

from collections import defaultdict
from collections.abc import Sequence

from domain.game.forecast import percentages
from handlers.views.charts.canvas import Canvas
from handlers.views.charts.lettering import Font, legible
from handlers.views.charts.style import GRID, INK, LABEL, LEFT, MUTED, NOTE, RIGHT, TICK, sides

_FIGURE = Font(20, bold=True)
_ROW = 76
_BAR = 20
_SWARM = 16
"""The height within which the members' dots pile up."""
_COUNTABLE = 5
_ROOM_FOR_A_COUNT = 21


def reveal_chart(
    title: str,
    labels: Sequence[str],
    chances: Sequence[float],
    members: Sequence[Sequence[float]],
    equal_label: str,
) -> bytes:
    """`labels`, `chances` and each of `members` run home, draw, away, or just home, away."""
    foot = _ROW * len(labels) + 4
    canvas = Canvas(title, foot + 28)
    equal = _across(1 / len(labels))
    for row, (side, chance, whole) in enumerate(zip(sides(labels), chances, percentages(chances), strict=True)):
        top = row * _ROW + 30
        figure = f"{whole}%"
        canvas.text(LEFT, top - 14, figure, _FIGURE)
        indent = LEFT + max(_FIGURE.width(figure), 48) + 9
        canvas.text(indent, top - 12, LABEL.cut(side.name, RIGHT - indent), LABEL)
        canvas.box(LEFT, top, RIGHT - LEFT, _BAR, GRID, radius=4)
        canvas.box(LEFT, top, _across(chance) - LEFT, _BAR, side.colour, radius=4)
        canvas.line([(equal, top - 2), (equal, top + _BAR + _SWARM + 9)], INK, 1.3, dashed=True)
        _swarm(canvas, [member[row] for member in members], top + _BAR + 5 + _SWARM / 2, side.colour)

    canvas.text(LEFT, foot + 9, "0%", TICK, MUTED)
    canvas.text(RIGHT, foot + 9, "100%", TICK, MUTED, "right")
    mark = NOTE.cut(legible(equal_label) or f"1/{len(labels)}", 2 * (equal - LEFT - 28))
    canvas.text(equal, foot + 9, mark, NOTE, INK, "centre")
    return canvas.png()


def blank_chart(title: str) -> bytes:
    """Telegram cannot turn a photo into text, so this stands where a chart no longer holds."""
    return Canvas(title, 12).png()


def _across(chance: float) -> float:
    return LEFT + chance * (RIGHT - LEFT)


def _swarm(canvas: Canvas, chances: Sequence[float], middle: float, colour: str) -> None:
    """Dots that would hide one another are spread up and down; none leaves its own figure.

    A pile whose dots run together has its size beside it, where there is room.
    """
    piles: defaultdict[int, list[float]] = defaultdict(list)
    for chance in chances:
        piles[round(chance * 60)].append(_across(chance))
    for pile in piles.values():
        gap = min(6, _SWARM / len(pile))
        centres = [(x, middle + (place - (len(pile) - 1) / 2) * gap) for place, x in enumerate(pile)]
        # In a tight pile each rim would paint over the dot before it.
        canvas.dots(centres, 3.6 if len(chances) <= 30 else 2.6, colour, rim=gap >= 3)
        x, side = (max(pile), 1) if max(pile) < RIGHT - _ROOM_FOR_A_COUNT else (min(pile), -1)
        is_clear = not any(0 < side * (_across(chance) - x) < _ROOM_FOR_A_COUNT for chance in chances)
        if len(pile) > _COUNTABLE and is_clear:
            canvas.text(x + 4 * side, middle, str(len(pile)), TICK, MUTED, "left" if side > 0 else "right")
