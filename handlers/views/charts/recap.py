"""Everyone's round: right calls, points as a bar, and the place in the season."""

from collections.abc import Sequence
from typing import NamedTuple

from handlers.views.charts.canvas import Canvas
from handlers.views.charts.lettering import Font
from handlers.views.charts.style import AWAY, GRID, HOME, INK, LEFT, MUTED, RIGHT, TICK, ranked_name, signed, tint

_ROW, _TIGHT_ROW, _TIGHT_FROM = 26, 19, 25
_TOP = 24
_NAME_X, _CALLS_X, _BARS, _POINTS_X, _PLACE_X = LEFT + 24, 178, (202, 270), 316, 344
_NAME_WIDTH = 116
_GOLD = "#fbe9b7"
_UP, _DOWN = "#0b7a55", "#b35c00"
_PLAIN, _BOLD = Font(13), Font(13, bold=True)


class Line(NamedTuple):
    rank: int | None
    """None for the group and the model."""
    name: str
    points: int
    calls: tuple[int, int] | None = None
    """Right, and made."""
    place: int | None = None
    move: str = ""


def recap_chart(title: str, headings: tuple[str, str, str], lines: Sequence[Line]) -> bytes:
    row = _ROW if len(lines) < _TIGHT_FROM else _TIGHT_ROW
    canvas = Canvas(title, _TOP + len(lines) * row + 20)
    canvas.text(_CALLS_X, 10, headings[0], TICK, MUTED, "centre")
    canvas.text(_POINTS_X, 10, headings[1], TICK, MUTED, "right")
    canvas.text(RIGHT, 10, headings[2], TICK, MUTED, "right")
    low, high = min([0, *(line.points for line in lines)]), max([1, *(line.points for line in lines)])
    scale = (_BARS[1] - _BARS[0]) / (high - low)
    zero = _BARS[0] - low * scale
    for index, line in enumerate(lines):
        top = _TOP + index * row + (8 if line.rank is None else 0)
        y, font, ink = top + row / 2, _BOLD if line.rank == 1 else _PLAIN, INK if line.rank else MUTED
        if line.rank == 1 or (line.rank and index % 2):
            canvas.box(LEFT - 6, top, RIGHT - LEFT + 12, row, _GOLD if line.rank == 1 else tint(GRID, 0.8), radius=4)
        if line.rank:
            canvas.figure(_NAME_X - 8, y, str(line.rank), TICK, MUTED, "right")
        canvas.text(_NAME_X, y, font.cut(ranked_name(line.name, line.rank or 0), _NAME_WIDTH), font, ink)
        if line.calls:
            canvas.figure(_CALLS_X, y, "{}/{}".format(*line.calls), _PLAIN, ink, "centre")
        colour = tint(HOME if line.points > 0 else AWAY, 1 if line.rank else 0.45)
        canvas.box(zero + min(line.points, 0) * scale, y - 5, max(abs(line.points) * scale, 1), 10, colour, radius=2)
        canvas.figure(_POINTS_X, y, signed(line.points), font, ink, "right")
        if line.place:
            canvas.figure(_PLACE_X, y, str(line.place), _PLAIN, MUTED, "right")
        if line.move:
            canvas.figure(_PLACE_X + 4, y, line.move, TICK, _UP if line.move.startswith("▲") else _DOWN)
    return canvas.png()
