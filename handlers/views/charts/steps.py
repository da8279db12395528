"""A forecast on its way from the starting point: one bar for each thing that moved it."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from domain.game.forecast import percentages
from handlers.views.charts.canvas import Canvas
from handlers.views.charts.lettering import legible
from handlers.views.charts.style import AWAY, DRAW, INK, LABEL, LEFT, PAPER, RIGHT, STRONG, Side, ranked_name, sides

_HEAD = 24
_ROW = 48
_BAR = 22
_ROOM_FOR_A_FIGURE = 20


class Bar(NamedTuple):
    name: str
    chances: Sequence[float]
    move: str
    """What it changed, in a word or two."""


def steps_chart(title: str, labels: Sequence[str], bars: Sequence[Bar]) -> bytes:
    """`labels` and each bar's chances run home, draw, away, or just home, away."""
    canvas, outcomes = Canvas(title, _HEAD + _ROW * len(bars) + 12), sides(labels)
    _key(canvas, outcomes)
    for row, bar in enumerate(bars):
        top = _HEAD + row * _ROW + _ROW - _BAR
        move = STRONG.cut(legible(bar.move), (RIGHT - LEFT) / 2)
        canvas.text(RIGHT, top - 10, move, STRONG, INK, "right")
        canvas.text(LEFT, top - 11, LABEL.cut(ranked_name(bar.name, row), RIGHT - LEFT - STRONG.width(move) - 8), LABEL)
        edges = [LEFT + (RIGHT - LEFT) * edge for edge in accumulate(bar.chances, initial=0.0)]
        for side, left, right, whole in zip(outcomes, edges, edges[1:], percentages(bar.chances), strict=False):
            canvas.box(left, top, max(right - left - 1, 0), _BAR, side.colour, radius=3)
            if right - left >= _ROOM_FOR_A_FIGURE:
                ink = INK if side.colour in (DRAW, AWAY) else PAPER
                canvas.text((left + right) / 2, top + _BAR / 2, str(whole), STRONG, ink, "centre")
    return canvas.png()


def _key(canvas: Canvas, outcomes: Sequence[Side]) -> None:
    room = (RIGHT - LEFT) / len(outcomes)
    for place, side in enumerate(outcomes):
        name = STRONG.cut(side.name, room - 20)
        left = LEFT + (RIGHT - LEFT - STRONG.width(name) - 15) * place / (len(outcomes) - 1)
        canvas.box(left, 5, 10, 10, side.colour, radius=2)
        canvas.text(left + 15, 10, name, STRONG)
