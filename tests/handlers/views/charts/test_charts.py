import gc
import subprocess
import sys
from io import BytesIO
from itertools import combinations
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageColor

from handlers.views.charts.calibration import calibration_chart
from handlers.views.charts.canvas import Canvas
from handlers.views.charts.live import Incident, live_chart
from handlers.views.charts.race import race_chart, title_race_chart
from handlers.views.charts.reveal import reveal_chart
from handlers.views.charts.scores import scores_chart
from handlers.views.charts.stages import stages_chart
from handlers.views.charts.steps import Bar, steps_chart
from handlers.views.charts.style import AWAY, DRAW, HOME, LEFT, RIGHT, WIDTH

# Matplotlib warns of each glyph that it has to draw as an empty box.
pytestmark = pytest.mark.filterwarnings("error")

NAMES = ["W" * 64, r"Hove $\x$", "چێڵسی ڕ ۆ ە", "曼徹斯特城", "<b>_Al*", "🦄", "สมชาย", "Ava 🇬🇧"]
TEAMS = ["Real", "Draw", "Chelsea"]
STAGES = ["Round of 32", "Round of 16", "Quarter-finals", "Semi-finals", "Final", "Champion"]
BINS = [(0.05, 0, 12_000), (0.5, 0.6, 40), (0.7, 0, 0), (0.95, 1, 1)]
GOALS = [Incident(minute, minute != 45) for minute in (1, 2, 45, 119, 120)]
CHARTS = {
    "reveal": lambda: reveal_chart(NAMES[0], NAMES[:3], (1, 0, 0), [(1, 0, 0)] * 200, NAMES[0]),
    "reveal to nobody": lambda: reveal_chart("🦄", NAMES[5:7], (0.5, 0.5), [], NAMES[6]),
    "steps": lambda: steps_chart(NAMES[1], NAMES[:3], [Bar(name, (0.999, 0.001, 0), name) for name in NAMES * 2]),
    "steps of a tie": lambda: steps_chart("Why", NAMES[5:7], [Bar("Start", (0.5, 0.5), "")]),
    "calibration": lambda: calibration_chart("Me", [("Ava", BINS)], NAMES[0], NAMES[2]),
    "calibration in bands": lambda: calibration_chart("All", [("", BINS)], "x", "y", [(0.05, 0, 0.1)]),
    "calibrations": lambda: calibration_chart("All", [("Elo", []), *((n, BINS) for n in NAMES)], "x", "y"),
    "race": lambda: race_chart("Race", [(name, range(0, -200_000, -40)) for name in NAMES], NAMES[0]),
    "race not begun": lambda: race_chart("Race", [(name, []) for name in NAMES * 2], "Matches"),
    "title race": lambda: title_race_chart("Cup", [(name, [0.1] * 5 + [0]) for name in NAMES], STAGES),
    "title race's eve": lambda: title_race_chart("Cup", [("Spain", [1])], NAMES[:1]),
    "scores": lambda: scores_chart("Odds", NAMES[0], NAMES[6], [[1 / 36] * 6] * 6),
    "live": lambda: live_chart("Live", NAMES[:2], [(0, (0.5, 0.5)), (120, (1, 0))], GOALS),
    "live at kick-off": lambda: live_chart("Live", TEAMS, [(0, (0.4, 0.3, 0.3))], []),
    "stages": lambda: stages_chart("Cup", STAGES, [(n, [1, 0.999, 0.5, 0.1, 0.001, 0]) for n in NAMES * 6]),
    "odd stages": lambda: stages_chart("Cup", NAMES[:6], [("Spain", [0.5] * 6)]),
}


@pytest.fixture
def written(monkeypatch):
    """Each text that is drawn, with its left, right and middle, and its size."""
    texts = []
    write = Canvas.text

    def record(canvas, x, y, text, font, colour="#000000", align="left"):
        left = x - font.width(text) * {"left": 0, "centre": 0.5, "right": 1}[align]
        texts.append((text, left, left + font.width(text), y, font.size))
        write(canvas, x, y, text, font, colour, align)

    monkeypatch.setattr(Canvas, "text", record)
    return texts


def words(written):
    return [text for text, *_ in written]


def runs(png, colour):
    """For each row of pixels that has the colour, how many of a phone's pixels have it."""
    image = Image.open(BytesIO(png)).convert("RGB")
    counts = (np.asarray(image) == ImageColor.getrgb(colour)).all(axis=2).sum(axis=1)
    return counts[counts > 0] * WIDTH / image.width


@pytest.mark.parametrize("chart", CHARTS)
def test_awkward_names_and_extreme_values_neither_overlap_nor_leave_the_picture(chart, written):
    image = Image.open(BytesIO(CHARTS[chart]()))
    assert image.format == "PNG"
    assert image.height / image.width <= 2.3
    assert image.getchannel("A").getextrema() == (255, 255)
    for text, left, right, _, size in written:
        assert 0 <= left <= right <= WIDTH, text
        assert size >= 11
    for (one, left, right, y, size), (other, start, end, level, _) in combinations(written, 2):
        assert right <= start or end <= left or abs(y - level) >= size, (one, other)


def test_the_reveals_bars_are_as_long_as_the_chances():
    png = reveal_chart("Match", TEAMS, (0.5, 0.2, 0.3), [], "Equal")
    lengths = [runs(png, colour).max() / (RIGHT - LEFT) for colour in (HOME, DRAW, AWAY)]
    assert lengths == pytest.approx([0.5, 0.2, 0.3], abs=0.01)


def test_the_reveals_percentages_add_up_to_100(written):
    reveal_chart("Match", TEAMS, [1 / 3] * 3, [], "Equal")
    assert words(written)[1:7] == ["34%", "Real", "33%", "Draw", "33%", "Chelsea"]


def test_each_step_carries_its_chances_from_home_to_away(written):
    steps_chart("Why", ("Ajax", "Draw", "PSV"), [Bar("Form", (0.55, 0.25, 0.2), "Ajax +8")])
    left_of = {text: left for text, left, *_ in written}
    assert left_of["55"] < left_of["25"] < left_of["20"]


def test_the_race_is_labelled_in_the_order_of_the_last_totals(written):
    random = Random(3)
    totals = {"Ava": -4.4, "Dilan": 1234.5678, "Mei": 0.2}
    race_chart("Race", [(name, [random.random() for _ in range(4999)] + [totals[name]]) for name in totals], "")
    downwards = [text for text, *_ in sorted(written, key=lambda text: text[3])]
    assert [text for text in downwards if text in totals] == ["Dilan", "Mei", "Ava"]
    assert {"+1,235", "−4"} <= set(downwards)


def test_home_goals_run_across_the_heat_map(written):
    grid = [[0.0] * 6 for _ in range(6)]
    grid[5][0] = 1
    scores_chart("Odds", "Real", "Chelsea", grid)
    cells = [(left, y) for text, left, _, y, _ in written if text.endswith("%")]
    (left, y), *others = [(left, y) for text, left, _, y, _ in written if text == "100%"]
    assert not others
    assert left > 0.8 * WIDTH
    assert y == min(level for _, level in cells)


def test_the_live_bands_are_as_deep_as_the_chances():
    png = live_chart("Live", TEAMS, [(0, (0.6, 0.3, 0.1)), (90, (0.6, 0.3, 0.1))], [])
    depths = [(runs(png, colour) > 100).sum() for colour in (HOME, DRAW, AWAY)]
    assert [depth / sum(depths) for depth in depths] == pytest.approx([0.6, 0.3, 0.1], abs=0.02)


def test_certain_and_out_differ_from_nearly_so(written):
    stages_chart("Cup", "ABCD", [("Spain", [1, 0.9999, 0.0001, 0])])
    assert words(written)[-4:] == ["✓", ">99%", "<1%", "–"]


def test_a_chart_is_freed_without_waiting_for_the_garbage_collector():
    from matplotlib.backends.backend_agg import RendererAgg

    gc.disable()
    try:
        reveal_chart("Match", TEAMS, (0.5, 0.2, 0.3), [], "Equal")
        assert not [kept for kept in gc.get_objects(0) if type(kept) in (Canvas, RendererAgg)]
    finally:
        gc.enable()


def test_importing_the_charts_and_checking_latin_names_leaves_matplotlib_alone():
    script = """
import importlib, pkgutil, sys
import handlers.views.charts as charts
for module in pkgutil.iter_modules(charts.__path__, charts.__name__ + "."):
    importlib.import_module(module.name)
assert charts.lettering.drawable("Bayern München")
assert not {"matplotlib", "PIL"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
