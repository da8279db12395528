"""The chance of each score, as a heat map."""

from collections.abc import Sequence

from handlers.views.charts.canvas import Canvas
from handlers.views.charts.lettering import Font
from handlers.views.charts.style import AWAY, DRAW, HOME, INK, LABEL, LEFT, MUTED, RIGHT, percent, sides, tint

_GRID_X, _GRID_Y = LEFT + 30, 68
_ROW = 40
_DEEPEST = 0.68
"""The strongest tint on which dark figures still read well."""
_AWAY_INK = "#b35c00"
"""The away orange is too light for lettering."""
_GOALS = Font(14, bold=True)


def scores_chart(title: str, home: str, away: str, grid: Sequence[Sequence[float]]) -> bytes:
    """`grid[h][a]` is the chance of h–a; the last row and column stand for that many goals or more."""
    size = len(grid)
    column = (RIGHT - _GRID_X) / size
    canvas = Canvas(title, _GRID_Y + size * _ROW + 14)
    for side, arrow, ink, y in zip(sides([home, away]), "→↓", (HOME, _AWAY_INK), (11, 31), strict=True):
        canvas.text(LEFT + 11, y, arrow, _GOALS, ink, "centre")
        canvas.text(_GRID_X, y, LABEL.cut(side.name, RIGHT - _GRID_X), LABEL)
    for goals in range(size):
        label = f"{goals}+" if goals == size - 1 else str(goals)
        canvas.text(_GRID_X + (goals + 0.5) * column, _GRID_Y - 12, label, _GOALS, HOME, "centre")
        canvas.text(LEFT + 11, _GRID_Y + (goals + 0.5) * _ROW, label, _GOALS, _AWAY_INK, "centre")

    likeliest = max(map(max, grid))
    for home_goals, chances in enumerate(grid):
        for away_goals, chance in enumerate(chances):
            colour = HOME if home_goals > away_goals else AWAY if home_goals < away_goals else DRAW
            fill = tint(colour, _DEEPEST * (0.1 + 0.9 * chance / likeliest))
            left, top = _GRID_X + home_goals * column, _GRID_Y + away_goals * _ROW
            canvas.box(left + 1, top + 1, column - 2, _ROW - 2, fill, radius=4)
            font = _GOALS if chance == likeliest else LABEL
            # No score is impossible, however small its figure.
            figure = percent(max(chance, 1e-9))
            ink = MUTED if chance < 0.01 else INK
            canvas.text(left + column / 2, top + _ROW / 2, figure, font, ink, "centre")
    return canvas.png()
