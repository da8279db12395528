"""People's text on a chart: what the fonts can draw, how wide it is, and where to cut it."""

import unicodedata
from bisect import bisect_right
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from matplotlib.font_manager import FontProperties
    from matplotlib.path import Path

BUNDLED_FAMILY = "DejaVu Sans"
"""Comes with Matplotlib, and has Latin, Greek, Cyrillic, Hebrew and Arabic with Sorani's letters."""
CHINESE_FAMILIES = (
    "Noto Sans CJK TC",
    "Noto Sans TC",
    "Source Han Sans TC",
    "PingFang TC",
    "Heiti TC",
    "Microsoft JhengHei",
    "WenQuanYi Zen Hei",
    "WenQuanYi Micro Hei",
    "Droid Sans Fallback",
    "Arial Unicode MS",
)
_LAST_LATIN = "\u024f"
_STEERING = "\u200c\u200e\u200f\u2066\u2067\u2068\u2069"
"""Invisible, but they decide which letters join and which way a name or a score runs."""
_MOST_ACCENTS = 2
"""On one letter. More would pile up over the labels around it."""
_LONGEST = 200
"""More characters than two lines hold; the rest is not worth measuring."""


class Font(NamedTuple):
    size: float
    bold: bool = False

    def properties(self, text: str) -> "FontProperties":
        """The system's font is opened only for text that needs it."""
        if _bundled(text):
            return _properties(self, (BUNDLED_FAMILY,))
        return _properties(self, (BUNDLED_FAMILY, *_system_families()))

    def width(self, text: str) -> float:
        return _width(self, text)

    def outline(self, text: str) -> "Path":
        """The letters' shapes from the left end of their baseline, with y growing upwards."""
        return _outline(self, text)

    def cut(self, text: str, width: float) -> str:
        """The text, or as much of it as fits with an ellipsis."""
        if self.width(text) <= width:
            return text
        return text[: self._fitting(text, width, "…")].rstrip() + "…"

    def wrap(self, text: str, width: float) -> list[str]:
        """At most two lines, broken at a space or a hyphen where there is one; the second is cut."""
        if self.width(text) <= width:
            return [text] if text else []
        end = self._fitting(text, width, "")
        if (gap := max(text.rfind(" ", end // 3, end + 1), text.rfind("-", end // 3, end) + 1)) > 0:
            end = gap
        return [text[:end], self.cut(text[end:].lstrip(), width)]

    def _fitting(self, text: str, width: float, ending: str) -> int:
        return bisect_right(range(1, len(text)), width, key=lambda end: self.width(text[:end] + ending))


def drawable(text: str) -> bool:
    """Whether a chart can show this text, less its emoji. Only text beyond Latin loads Matplotlib."""
    return bool(legible(text))


def legible(text: str) -> str:
    """The text on one line, less the symbols that no font has; empty if a letter would be missing."""
    kept: list[str] = []
    for character in " ".join(unicodedata.normalize("NFC", text[:_LONGEST]).split()):
        category = unicodedata.category(character)
        if character in _STEERING:
            kept[-1:] = ["".join(kept[-1:]) + character]  # with its letter, which may yet get an accent
        elif category[0] == "C" or _belongs_to_emoji(character):
            continue
        elif category[0] == "M":
            # An accent and its letter are set as one, so they must come from one font.
            if kept and _accents(kept[-1]) < _MOST_ACCENTS and _bundled(kept[-1] + character):
                kept[-1] += character
        elif _in_a_font(character):
            kept.append(character)
        elif all(map(_in_a_font, plain := unicodedata.normalize("NFKC", character))):
            kept.append(plain)  # 𝓐𝓿𝓪 is Ava
        elif category[0] in "LN":
            return ""
    line = " ".join("".join(kept).split())
    return line if line.strip(_STEERING + " ") else ""


@lru_cache(maxsize=1024)
def _width(font: Font, text: str) -> float:
    from matplotlib.textpath import text_to_path

    return text_to_path.get_text_width_height_descent(text, font.properties(text), ismath=False)[0]


@lru_cache(maxsize=512)
def _outline(font: Font, text: str) -> "Path":
    from matplotlib.textpath import TextPath

    return TextPath((0, 0), text, prop=font.properties(text))


def _accents(letter: str) -> int:
    return sum(unicodedata.category(character)[0] == "M" for character in letter)


def _belongs_to_emoji(character: str) -> bool:
    """Variation selectors, the keycap, and the flags' letters, which mean nothing in an ordinary font."""
    return "\ufe00" <= character <= "\ufe0f" or character == "\u20e3" or "🇦" <= character <= "🇿"


def _bundled(text: str) -> bool:
    return all(
        character <= _LAST_LATIN or character in _STEERING or _has(BUNDLED_FAMILY, character) for character in text
    )


def _in_a_font(character: str) -> bool:
    if _bundled(character):
        return True
    # An emoji is not worth the memory that opening the system's font takes.
    return unicodedata.category(character)[0] != "S" and any(_has(family, character) for family in _system_families())


def _has(family: str, character: str) -> bool:
    from matplotlib.font_manager import get_font

    return all(get_font(path).get_char_index(ord(character)) for path in _files(family))


@cache
def _files(family: str) -> set[str]:
    from matplotlib.font_manager import findfont

    return {findfont(_properties(Font(12, bold), (family,))) for bold in (False, True)}


@cache
def _properties(font: Font, families: tuple[str, ...]) -> "FontProperties":
    from matplotlib.font_manager import FontProperties

    return FontProperties(family=list(families), weight="bold" if font.bold else "normal", size=font.size)


@cache
def _system_families() -> tuple[str, ...]:
    """The best Chinese font on this system, if it has one."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    # Matplotlib lists the fonts once in its life, and so misses any that were installed since.
    for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError):  # colour emoji, for one, which it cannot draw
            fontManager.addfont(path)
    installed = set(fontManager.get_font_names())
    return tuple(family for family in CHINESE_FAMILIES if family in installed)[:1]
