"""A phone-wide sheet to draw on, measured from its top left corner.

Marks go straight to Matplotlib's renderer. With a fixed layout a `Figure` would only paint the paper, and
importing it costs the bot 7 MB for good.
"""

import re
from collections.abc import Sequence
from io import BytesIO
from typing import TYPE_CHECKING, Literal

from handlers.views.charts.lettering import Font, legible
from handlers.views.charts.style import INK, LEFT, PAPER, RIGHT, TITLE, WIDTH
from handlers.views.direction import RIGHT_TO_LEFT

if TYPE_CHECKING:
    from matplotlib.backend_bases import GraphicsContextBase, RendererBase
    from matplotlib.path import Path

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

_SHARPNESS = 2.5
"""Image pixels to one of the phone's."""
_TALLEST = 1600
"""Image pixels. Telegram shrinks large photos, so more would only cost time."""
_TITLE_LINE = 21
_ANCHORS = {"left": 0, "centre": 0.5, "right": 1}
_PERCENTAGE = r"[<>]?[0-9]{1,3}%"
"""Percentages recur by the hundred, so they are stamped from kept outlines, not set anew."""


class Canvas:
    """The title, and under it a body of the given height, whose top is y = 0."""

    def __init__(self, title: str, height: float) -> None:
        from matplotlib.backends.backend_agg import RendererAgg
        from matplotlib.transforms import Affine2D

        lines = TITLE.wrap(legible(title), RIGHT - LEFT)
        self._top = 18 + _TITLE_LINE * len(lines)
        height += self._top
        self._scale = scale = min(_SHARPNESS, _TALLEST / height)
        self._size = round(WIDTH * scale), round(height * scale)
        self._to_pixels = Affine2D().translate(0, self._top).scale(scale, -scale).translate(0, self._size[1])
        dpi = 72 * scale  # so that a point is a phone's pixel
        agg = RendererAgg(*self._size, dpi)  # type: ignore[no-untyped-call]
        self._renderer: RendererBase = agg
        self._pixels = agg.buffer_rgba()  # type: ignore[no-untyped-call]
        self.box(-1, -1 - self._top, WIDTH + 2, height + 2, PAPER)
        for row, line in enumerate(lines):
            y = 24 - self._top + row * _TITLE_LINE
            if title.startswith(RIGHT_TO_LEFT):
                self.text(RIGHT, y, RIGHT_TO_LEFT + line, TITLE, align="right")
            else:
                self.text(LEFT, y, line, TITLE)

    def text(self, x: float, y: float, text: str, font: Font, colour: str = INK, align: Align = "left") -> None:
        """One line of legible text, with its middle at y. It is never read as mathematics."""
        import numpy as np
        from matplotlib.transforms import Affine2D

        y += 0.36 * font.size
        if re.fullmatch(_PERCENTAGE, text):
            outline = font.outline(text)
            x -= _ANCHORS[align] * np.asarray(outline.vertices)[:, 0].max()
            self._fill(outline.transformed(Affine2D.from_values(1, 0, 0, -1, x, y)), colour)
            return
        if align != "left":
            x -= _ANCHORS[align] * font.width(text)
        baseline = round((self._top + y) * self._scale)
        self._renderer.draw_text(self._pen(colour), x * self._scale, baseline, text, font.properties(text), 0)

    def figure(self, x: float, y: float, text: str, font: Font, colour: str = INK, align: Align = "left") -> None:
        """Digits and signs, stamped one by one from kept outlines: a long table has hundreds, all different."""
        import numpy as np
        from matplotlib.path import Path

        widths = [font.width(sign) for sign in text]
        x -= _ANCHORS[align] * sum(widths)
        stamps = []
        for sign, width in zip(text, widths, strict=True):
            outline = font.outline(sign)
            stamps.append(Path(np.asarray(outline.vertices) * (1, -1) + (x, y + 0.36 * font.size), outline.codes))
            x += width
        self._fill(Path.make_compound_path(*stamps), colour)

    def line(self, points: Sequence[Point], colour: str, width: float = 1, dashed: bool = False) -> None:
        from matplotlib.path import Path

        pen = self._pen(colour, width)
        pen.set_joinstyle("round")
        if dashed:
            pen.set_dashes(0, [4, 3])
        self._renderer.draw_path(pen, Path(points), self._to_pixels)

    def box(self, x: float, y: float, width: float, height: float, colour: str, radius: float = 0) -> None:
        from matplotlib.path import Path

        radius = min(radius, width / 2, height / 2)
        right, bottom = x + width, y + height
        outline = [
            *((x, y + radius), (x, y), (x + radius, y)),
            *((right - radius, y), (right, y), (right, y + radius)),
            *((right, bottom - radius), (right, bottom), (right - radius, bottom)),
            *((x + radius, bottom), (x, bottom), (x, bottom - radius)),
        ]
        codes = [Path.MOVETO, *[Path.CURVE3, Path.CURVE3, Path.LINETO] * 4][:-1]
        self._fill(Path(outline, codes), colour)

    def area(self, outline: Sequence[Point], colour: str) -> None:
        from matplotlib.path import Path

        self._fill(Path(outline), colour)

    def dots(self, centres: Sequence[Point], radius: float, colour: str, rim: bool = True) -> None:
        from matplotlib.colors import to_rgba
        from matplotlib.path import Path
        from matplotlib.transforms import Affine2D

        if centres:
            pen = self._pen(PAPER, 0.8 if rim else 0)
            size = Affine2D().scale(radius * self._scale)
            self._renderer.draw_markers(pen, Path.unit_circle(), size, Path(centres), self._to_pixels, to_rgba(colour))

    def png(self) -> bytes:
        from PIL import Image

        file = BytesIO()
        Image.frombuffer("RGBA", self._size, self._pixels, "raw", "RGBA", 0, 1).save(file, "PNG", compress_level=1)
        return file.getvalue()

    def _fill(self, path: "Path", colour: str) -> None:
        from matplotlib.colors import to_rgba

        self._renderer.draw_path(self._pen(colour), path, self._to_pixels, to_rgba(colour))

    def _pen(self, colour: str, width: float = 0) -> "GraphicsContextBase":
        pen = self._renderer.new_gc()
        pen.set_foreground(colour)
        pen.set_linewidth(width)
        return pen
