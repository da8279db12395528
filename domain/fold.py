"""Typed text made comparable."""

import re
import unicodedata

# Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and the Arabic stretching stroke.
# Other scripts' marks are part of the spelling and stay.
_ACCENTS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u0640\u064b-\u065f\u0670\ufe00-\ufe0f]")
# Letters that Unicode does not decompose, and those that Arabic and Kurdish keyboards encode differently.
_LETTERS = str.maketrans(dict(zip("øłđðħıəيىكھ", "olddhieییکه", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"})
_SILENT = re.compile(r"['’ʼ`]|(?<=\b[^\W\d])\.")  # Nott'm, F.C.
_UNSAFE = re.compile(
    r"\x1b\[[0-9;]{0,30}[A-Za-z]|"  # a terminal's colour code
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_FOREIGN_DIGIT = re.compile(r"[^\D0-9]")
_PUNCTUATION = str.maketrans("‐‑‒–—―−،、。؛٫٪「」", "-------,,,;.%  ")
CHINESE = "[\u4e00-\u9fff]"


def tidy(text: str) -> str:
    """The text as it may be stored and shown: one line, with no control or direction characters."""
    return " ".join(_UNSAFE.sub("", text).split())


def plain(text: str) -> str:
    """Lower case, no accents, and ASCII digits and punctuation: the form that the parsers match.

    >>> plain("Sábado ٢٠：٤٥")
    'sabado 20:45'
    """
    text = tidy(text)
    if text.isascii():
        return text.lower()
    text = text.replace("ه\u200c", "ە").replace("\u200c", "")  # older Kurdish keyboards
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()))
    text = _FOREIGN_DIGIT.sub(lambda digit: str(int(digit[0])), text)
    return " ".join(unicodedata.normalize("NFC", text).translate(_LETTERS).translate(_PUNCTUATION).split())


def fold(text: str) -> str:
    """The key by which names are compared: plain words with one space between them.

    A name with no letter or digit, such as an emoji, is its own key.

    >>> fold("Bayern München") == fold("bayern-munchen")
    True
    """
    kept = _SILENT.sub("", plain(text))
    if not kept.replace(" ", "").isalnum():
        kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in kept)
    return " ".join(kept.split()) or tidy(text) or text.strip()
