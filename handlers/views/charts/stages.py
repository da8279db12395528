"""A tournament: each team's chance of each stage, as a heat table."""

from collections.abc import Sequence

from handlers.views.charts.canvas import Canvas
from handlers.views.charts.lettering import Font, legible
from handlers.views.charts.style import (
    DRAW,
    GRID,
    INK,
    LEFT,
    MUTED,
    PAPER,
    RIGHT,
    TICK,
    WIDTH,
    percent,
    ranked_name,
    tint,
)

MOST_TEAMS = 48

_LIKELY, _CERTAIN = "#3db39a", "#0b574c"
_NAMES = 118
"""The least room for the teams' names."""
_WIDEST_COLUMN = 72
_BODY = 740
"""With the headings, a phone's whole screen."""
_HEADING_LINE = 13


def stages_chart(title: str, stages: Sequence[str], teams: Sequence[tuple[str, Sequence[float]]]) -> bytes:
    """The first `MOST_TEAMS`, each with a chance a stage. Exactly 1 is drawn as certain, exactly 0 as out."""
    teams = teams[:MOST_TEAMS]
    column = min(_WIDEST_COLUMN, (RIGHT - LEFT - _NAMES) / len(stages))
    left = RIGHT - column * len(stages)
    row = min(24, _BODY / max(len(teams), 1))
    font = Font(13 if row > 20 else 11.5)
    figures = Font(min(font.size, 11.5) if column < 46 else font.size)
    upper, lower = _headings(stages, column)
    upper_height, lower_height = (_HEADING_LINE * max(map(len, tier), default=0) for tier in (upper, lower))
    top = upper_height + lower_height + (11 if upper else 7)

    canvas = Canvas(title, top + row * len(teams) + 14)
    for tier, foot in ((upper, upper_height + 2), (lower, top - 5)):
        for stage, lines in enumerate(tier):
            centre = left + (stage + 0.5) * column
            for height, line in enumerate(reversed(lines)):
                x = min(centre, WIDTH - 4 - TICK.width(line) / 2)
                canvas.text(x, foot - (height + 0.5) * _HEADING_LINE, line, TICK, INK, "centre")
            if lines and tier is upper:
                canvas.line([(centre, foot + 1), (centre, top - 2)], DRAW, 0.7)

    for rank, (name, chances) in enumerate(teams, 1):
        y = top + (rank - 0.5) * row
        label = font.cut(ranked_name(name, rank), left - LEFT - 4)
        canvas.text(LEFT, y, label, font)
        canvas.line([(LEFT, y + row / 2), (RIGHT, y + row / 2)], GRID, 0.5)
        for stage, chance in enumerate(chances):
            x = left + stage * column
            figure, ink, fill = _cell(chance)
            canvas.box(x + 0.5, y - row / 2 + 0.5, column - 1, row - 1, fill)
            canvas.text(x + column / 2, y, figure, figures, ink, "centre")
    return canvas.png()


def _cell(chance: float) -> tuple[str, str, str]:
    """Its figure, ink and fill."""
    if chance == 1:
        return "✓", PAPER, _CERTAIN
    if chance == 0:
        return "–", MUTED, tint(GRID, 0.7)
    return percent(chance), MUTED if chance < 0.01 else INK, tint(_LIKELY, chance**0.75)


def _headings(stages: Sequence[str], column: float) -> tuple[list[list[str]], list[list[str]]]:
    """The lines of each column's heading, in two tiers. Headings too wide for a column take turns in them."""
    names = [legible(stage) or str(number) for number, stage in enumerate(stages, 1)]
    if all(TICK.width(word) <= column - 4 for name in names for word in name.split()):
        return [], [TICK.wrap(name, column - 4) for name in names]
    lines = [TICK.wrap(name, 2 * column - 8) for name in names]
    return (
        [heading if index % 2 else [] for index, heading in enumerate(lines)],
        [[] if index % 2 else heading for index, heading in enumerate(lines)],
    )
