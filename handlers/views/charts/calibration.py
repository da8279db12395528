"""Calibration: how often things happened, against the chance that they were given."""

from collections.abc import Sequence
from math import sqrt

from handlers.views.charts.canvas import Canvas
from handlers.views.charts.lettering import legible
from handlers.views.charts.plot import Plot, Scale
from handlers.views.charts.style import GRID, LEFT, MUTED, NOTE, RIGHT, SERIES, TICK, ranked_name

Bin = tuple[float, float, int]
"""The mean forecast, how often it came true, and the number of forecasts."""

_HEIGHT = 280
_KEY_ROW = 19
_BAND, _BAND_WIDTH = "#c3dcea", 26
_TICKS = [(fifths / 5, f"{20 * fifths}%") for fifths in range(6)]


def calibration_chart(
    title: str,
    series: Sequence[tuple[str, Sequence[Bin]]],
    forecast_label: str,
    frequency_label: str,
    bands: Sequence[tuple[float, float, float]] = (),
) -> bytes:
    """Up to eight named series. A dot's area follows its count, which a lone series also has written out.

    A band is a mean forecast, and the lowest and highest frequency that fit what was seen.
    """
    series = [(name, sorted(bin_ for bin_ in bins if bin_[2])) for name, bins in series[: len(SERIES)]]
    top = 32
    foot = top + _HEIGHT
    key_rows = (len(series) + 1) // 2 if len(series) > 1 else 0
    canvas = Canvas(title, foot + 50 + _KEY_ROW * key_rows)
    plot = Plot(canvas, Scale(0, 1, LEFT + 38, RIGHT - 10), Scale(0, 1, foot, top))
    canvas.text(LEFT, 8, NOTE.cut(legible(frequency_label), RIGHT - LEFT), NOTE, MUTED)
    label = NOTE.cut(legible(forecast_label), RIGHT - plot.x.start)
    canvas.text(plot.x(0.5), foot + 33, label, NOTE, MUTED, "centre")
    plot.rule(_TICKS)
    for chance, _ in _TICKS:
        canvas.line([plot.at(chance, 0), plot.at(chance, 1)], GRID)
    plot.label_foot(_TICKS)
    for forecast, low, high in bands:
        x, y = plot.at(forecast, high)
        canvas.box(x - _BAND_WIDTH / 2, y, _BAND_WIDTH, plot.y(low) - y, _BAND, radius=3)
    canvas.line([plot.at(0, 0), plot.at(1, 1)], MUTED, 1.2, dashed=True)

    most = max((count for _, bins in series for _, _, count in bins), default=1)
    largest = 6 if key_rows else 9
    for (_, bins), colour in reversed(list(zip(series, SERIES, strict=False))):  # the first ends up on top
        if bins:
            canvas.line([plot.at(forecast, frequency) for forecast, frequency, _ in bins], colour, 1.6)
        for forecast, frequency, count in bins:
            canvas.dots([plot.at(forecast, frequency)], max(2.8, largest * sqrt(count / most)), colour)
    if key_rows:
        _key(canvas, [name for name, _ in series], foot + 54)
    elif series:
        _counts(plot, series[0][1])
    return canvas.png()


def _counts(plot: Plot, bins: Sequence[Bin]) -> None:
    """Each count stands on the side of its dot away from the diagonal, unless that is off the plot."""
    for forecast, frequency, count in bins:
        x, y = plot.at(forecast, frequency)
        above = frequency < 0.1 or forecast <= frequency <= 0.95
        plot.canvas.text(x, y + (-16 if above else 16), f"×{count:,}", TICK, align="centre")


def _key(canvas: Canvas, names: Sequence[str], top: float) -> None:
    column = (RIGHT - LEFT) / 2
    for index, name in enumerate(names):
        x, y = LEFT + index % 2 * column, top + index // 2 * _KEY_ROW
        canvas.box(x, y - 5, 10, 10, SERIES[index], radius=2)
        canvas.text(x + 15, y, NOTE.cut(ranked_name(name, index + 1), column - 22), NOTE)
