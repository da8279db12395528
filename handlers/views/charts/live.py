"""A match so far: the chances minute by minute, with its goals and red cards."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.game.forecast import percentages
from handlers.views.charts.canvas import Canvas
from handlers.views.charts.lettering import Font
from handlers.views.charts.plot import Plot, Scale, spread
from handlers.views.charts.style import AWAY, HOME, INK, LABEL, LEFT, PAPER, RIGHT, TICK, sides

_RED_CARD = "#cf2233"
_KEY_ROW = 21
_HEIGHT = 190
_STRIP = 34
"""The room for one side's incidents."""
_FIGURE = Font(15, bold=True)


class Incident(NamedTuple):
    """A goal for a side, or a red card shown to it."""

    minute: float
    home: bool
    red_card: bool = False


def live_chart(
    title: str,
    labels: Sequence[str],
    timeline: Sequence[tuple[float, Sequence[float]]],
    incidents: Sequence[Incident],
) -> bytes:
    """Bands from the top down, one a label. `timeline` has (minute, chances) in order, and ends with now.

    Give a minute twice, before and after a goal, for an upright step.
    """
    teams = sides(labels)
    now, latest = timeline[-1]
    top = _KEY_ROW * len(teams) + 8 + (_STRIP if any(incident.home for incident in incidents) else 8)
    foot = top + _HEIGHT
    canvas = Canvas(title, foot + 30 + (0 if all(incident.home for incident in incidents) else _STRIP))
    for row, (side, whole) in enumerate(zip(teams, percentages(latest), strict=True)):
        y = 11 + row * _KEY_ROW
        canvas.box(LEFT, y - 6, 12, 12, side.colour, radius=3)
        canvas.text(LEFT + 65, y, f"{whole}%", _FIGURE, align="right")
        canvas.text(LEFT + 73, y, LABEL.cut(side.name, RIGHT - LEFT - 73), LABEL)

    end = max(90, now, *(incident.minute for incident in incidents))
    end = max(end, 120) if end > 105 else end
    plot = Plot(canvas, Scale(0, end, LEFT + 36, RIGHT - 6), Scale(0, 1, foot, top))
    plot.rule([(quarter / 4, f"{25 * quarter}%") for quarter in range(5)])
    if now == timeline[0][0]:  # a single moment still needs some width to be seen
        timeline = [(max(now - 1.5, 0), latest), (max(now, 1.5), latest)]
    base = [plot.at(timeline[-1][0], 0), plot.at(timeline[0][0], 0)]
    for band, side in enumerate(teams):
        edge = [plot.at(minute, sum(chances[band:])) for minute, chances in timeline]
        canvas.area([*edge, *base], side.colour)
        if band:
            canvas.line(edge, PAPER, 1)
    canvas.line([plot.at(timeline[0][0], 0.5), plot.at(timeline[-1][0], 0.5)], PAPER, 0.7, dashed=True)
    plot.label_foot([(minute, f"{minute}′") for minute in range(0, int(end) + 1, 15)])
    _mark(plot, sorted(incident for incident in incidents if incident.home), top, top - 11, HOME)
    _mark(plot, sorted(incident for incident in incidents if not incident.home), foot + 21, foot + 32, AWAY)
    return canvas.png()


def _mark(plot: Plot, incidents: Sequence[Incident], edge: float, y: float, colour: str) -> None:
    """One side's goals and red cards in a row at y, each tied to its minute on the edge."""
    canvas = plot.canvas
    gap = TICK.width("120′" if plot.x.high >= 100 else "90′") + 4
    places = spread([plot.x(incident.minute) for incident in incidents], gap, plot.x.start, plot.x.end)
    roomy = gap * (len(incidents) - 1) <= plot.x.end - plot.x.start
    for incident, x in zip(incidents, places, strict=True):
        canvas.line([(plot.x(incident.minute), edge), (x, y)], INK, 0.7)
        if incident.red_card:
            canvas.box(x - 4, y - 6, 8, 12, _RED_CARD, radius=1.5)
        else:
            canvas.dots([(x, y)], 6, colour)
        if roomy:
            canvas.text(x, y + (14 if y > edge else -14), f"{incident.minute:.0f}′", TICK, align="centre")
