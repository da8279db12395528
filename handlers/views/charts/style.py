"""The look that all charts share. Lengths are pixels of a phone's screen."""

from collections.abc import Sequence
from typing import NamedTuple

from handlers.views.charts.lettering import Font, legible

WIDTH = 390
LEFT, RIGHT = 16, WIDTH - 16

# Opaque and off-white: Telegram drops transparency, and pure white has no edge in its light theme.
PAPER = "#f8f7f3"
INK = "#1b2430"
MUTED = "#5a6470"
GRID = "#e4e2db"

# Blue, grey and orange differ in lightness too, so they survive colour blindness and JPEG.
HOME, DRAW, AWAY = "#1766b0", "#8d949c", "#ee8a12"
SERIES = ("#0072b2", "#d55e00", "#009e73", "#1b2430", "#cc79a7", "#e69f00", "#56b4e9", "#882255")
"""Okabe and Ito's palette, with Tol's wine for its yellow, which is too faint for a line."""

TITLE = Font(16, bold=True)
LABEL = Font(14)
NOTE = Font(12)
STRONG = Font(12, bold=True)
TICK = Font(11)


class Side(NamedTuple):
    name: str
    colour: str


def sides(labels: Sequence[str]) -> list[Side]:
    """Home, draw and away, or home and away. A name that cannot be drawn becomes the coupon's 1, X or 2."""
    roles = [Side("1", HOME), Side("X", DRAW), Side("2", AWAY)]
    if len(labels) == 2:
        del roles[1]
    return [Side(legible(label) or role.name, role.colour) for label, role in zip(labels, roles, strict=True)]


def ranked_name(name: str, rank: int) -> str:
    return legible(name) or f"#{rank}"


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−") if number else "0"


def percent(chance: float) -> str:
    """A whole percentage that never rounds a doubt away.

    >>> [percent(chance) for chance in (0, 0.004, 0.5, 0.996, 1)]
    ['0%', '<1%', '50%', '>99%', '100%']
    """
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def tint(colour: str, strength: float) -> str:
    """The colour thinned with white, from none of it (0) to all of it (1)."""
    return "#" + bytes(round(255 + (value - 255) * strength) for value in bytes.fromhex(colour[1:])).hex()
