"""Races: members' points over the matches, and teams' title chances over the rounds."""

from collections.abc import Callable, Sequence
from math import ceil

from handlers.views.charts.canvas import Canvas
from handlers.views.charts.lettering import legible
from handlers.views.charts.plot import Plot, Scale, Ticks, round_ticks, spread
from handlers.views.charts.style import LEFT, MUTED, NOTE, RIGHT, SERIES, STRONG, TICK, percent, ranked_name, signed

Runner = tuple[str, Sequence[float]]
"""A name, and its figure at each step."""

MOST_RUNNERS = len(SERIES)

_TOP, _FOOT = 12, 252
_NAME_WIDTH = 84
_LEADER = 20
_MOST_CORNERS = 240
"""A line has about as many pixels; more corners would only blur it."""


def race_chart(title: str, members: Sequence[Runner], matches_label: str) -> bytes:
    """Each member's total points after each match. Only the first `MOST_RUNNERS` are drawn."""
    runners = [(name, [0, *totals]) for name, totals in members[:MOST_RUNNERS]]
    levels = round_ticks(
        min((min(totals) for _, totals in runners), default=0),
        max((max(totals) for _, totals in runners), default=0),
        signed,
    )
    canvas = Canvas(title, _FOOT + 48)
    plot = _run(canvas, runners, levels, lambda points: signed(round(points)))
    plot.label_foot([tick for tick in round_ticks(0, plot.x.high, "{:,}".format) if tick[0] <= plot.x.high])
    label = NOTE.cut(legible(matches_label), plot.x.end - plot.x.start)
    canvas.text(plot.x(plot.x.high / 2), _FOOT + 32, label, NOTE, MUTED, "centre")
    return canvas.png()


def title_race_chart(title: str, teams: Sequence[Runner], rounds: Sequence[str]) -> bytes:
    """Each team's chance at each of the rounds. The first `MOST_RUNNERS` are drawn."""
    runners = teams[:MOST_RUNNERS]
    highest = max((max(chances) for _, chances in runners), default=1)
    levels = [(level / 100, label) for level, label in round_ticks(0, 100 * highest, "{}%".format)]
    canvas = Canvas(title, _FOOT + 46)
    plot = _run(canvas, runners, levels, percent)
    ticks = [(step, TICK.cut(legible(name) or str(step + 1), 84)) for step, name in enumerate(rounds)]
    plot.label_foot(ticks[::-1], rows=2)  # from the latest, which is thus never thinned out
    return canvas.png()


def _run(canvas: Canvas, runners: Sequence[Runner], levels: Ticks, write: Callable[[float], str]) -> Plot:
    """Draws the lines, each led to its last figure and its name."""
    names = [NOTE.cut(ranked_name(name, rank), _NAME_WIDTH) for rank, (name, _) in enumerate(runners, 1)]
    figures = [write(values[-1]) for _, values in runners]
    name_x = RIGHT + 6 - max(map(NOTE.width, names), default=0)
    label_x = name_x - 6 - max(map(STRONG.width, figures), default=0)
    steps = max((len(values) - 1 for _, values in runners), default=0)
    left = LEFT + max(TICK.width(label) for _, label in levels) + 2
    plot = Plot(
        canvas,
        Scale(0, max(steps, 1), left, label_x - _LEADER - 8),
        Scale(levels[0][0], levels[-1][0], _FOOT, _TOP),
    )
    plot.rule(levels)
    canvas.line([plot.at(0, 0), plot.at(plot.x.high, 0)], MUTED)

    order = sorted(range(len(runners)), key=lambda index: -runners[index][1][-1])
    heights = spread([plot.y(runners[index][1][-1]) for index in order], 17, _TOP - 4, _FOOT - 2)
    for index, y in reversed(list(zip(order, heights, strict=True))):  # the leader ends up on top
        values, colour = runners[index][1], SERIES[index]
        last = len(values) - 1
        corners = [*range(0, last, ceil(len(values) / _MOST_CORNERS)), last]
        line = [plot.at(step, values[step]) for step in corners]
        canvas.line(line, colour, 2.2 if last < 60 else 1.6)
        canvas.line([line[-1], (label_x - 12, y)], colour, 0.7)
        canvas.dots(line[-1:], 3.2, colour)
        canvas.box(label_x - 13, y - 4.5, 9, 9, colour, radius=2)
        canvas.text(name_x - 6, y, figures[index], STRONG, align="right")
        canvas.text(name_x, y, names[index], NOTE)
    return plot
