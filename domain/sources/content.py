"""From bytes to text or JSON, and what every reader checks in a match."""

import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from domain import limits
from domain.fold import tidy
from domain.game.question import Goals
from domain.sources.slots import as_slot
from domain.text import Refusal, Text

Json = dict[str, Any]

FENCE = "```"
"""Starts the lines that Markdown puts around a block."""

_OPENING = 2_000
_JSON_START = re.compile(r'\A\s*(\{|\[\s*[]{"])|^[ \t]*(\[\s*)?\{\s*"', re.MULTILINE)
_COMMENT = re.compile(r"\n[ \t]*+(?://|#).*")
_LABEL_LENGTH = 80
_COUNT = re.compile(r"(\d\d?)(?:[.,]0+)?")
# Left to choose among all, chardet takes many short Western European files for Polish or Chinese ones.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252 cp1251 cp1254 cp1256"
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_GARBLED = re.compile(r"[¤¥¦§¨¬¯±³¶¸¹¼¾ƒ‰][^\s\d!-@]")
"""Signs that no word has, but that the bytes of Chinese or Polish letters are in those encodings."""


def decode(data: bytes) -> str:
    return decode_with_notes(data)[0]


def decode_with_notes(data: bytes) -> tuple[str, tuple[Text, ...]]:
    """The text, and a warning if its encoding is a guess."""
    if not data.strip():
        raise Refusal("This file is empty.")
    if not _CONTROL.search(data):
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig"), ()
    import chardet  # 25 MB, which plain UTF-8 does without

    encoding = chardet.detect(data, include_encodings=_ENCODINGS.split(), max_bytes=len(data))["encoding"] or ""
    try:
        text = data.decode(encoding)
    except (LookupError, UnicodeDecodeError):
        raise Refusal("This file is not text that I can read. Save it as CSV (UTF-8) or as .xlsx.") from None
    if encoding.lower().startswith(("ascii", "utf")):
        return text, ()
    if _GARBLED.search(text):
        raise Refusal("This file's encoding is not UTF-8, and would garble its names. Save it as CSV (UTF-8) or .xlsx.")
    guess = Text(
        "This file is not UTF-8, so I guessed {encoding}. If the names look wrong, save it as CSV (UTF-8) or as .xlsx.",
        encoding=encoding,
    )
    return text, (guess,)


def is_json(text: str) -> bool:
    return _JSON_START.search(text[:_OPENING]) is not None


def load_json(text: str) -> Any:
    try:
        return json.loads(_unwrapped(text))
    except json.JSONDecodeError as error:
        raise Refusal("The JSON breaks off or has a mistake on line {line}.", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise Refusal("The JSON is nested too deeply or has too long a number.") from None


def _unwrapped(text: str) -> str:
    """JSON without a title, a Markdown code fence or comment lines. Every line keeps its number."""
    if start := _JSON_START.search(text[:_OPENING]):
        text = "\n" * text.count("\n", 0, start.start()) + text[start.start() :]
    return _COMMENT.sub("\n", text.rsplit("\n" + FENCE, 1)[0])


def lines_of(text: str, keys: tuple[str, ...], total: int) -> list[int]:
    """The lines of `total` JSON objects that have these keys, or their places where they share lines."""
    for key in keys:
        if text.count(quoted := f'"{key}"') == total:
            lines = [number for number, line in enumerate(text.split("\n"), 1) if quoted in line]
            if len(lines) == total:
                return lines
    return list(range(1, total + 1))


def teams(home: str, away: str) -> tuple[str, str]:
    home, away = tidy(home), tidy(away)
    if not home or not away:
        raise Refusal("The home or the away team is missing.")
    if len(home) > limits.TEAM_NAME or len(away) > limits.TEAM_NAME:
        raise Refusal("A team's name can have at most {limit} characters.", limit=limits.TEAM_NAME)
    if home.lower() == away.lower() and not as_slot(home):
        raise Refusal("{team} can't play itself. Name two different teams.", team=home)
    return home, away


def count(written: str) -> int | None:
    """A side's goals, which some programs write like 2.0."""
    return int(found[1]) if (found := _COUNT.fullmatch(written)) else None


def goals(value: object) -> Goals | None:
    """A JSON pair as a score. None where it is not filled in yet."""
    match value:
        case None | [] | [None, None]:
            return None
        case [one, two] if (home := count(str(one))) is not None and (away := count(str(two))) is not None:
            return home, away
    raise Refusal("I can't read the score {value}. It should look like [2, 1].", value=shown(value))


def part(parent: Json, key: str) -> Json:
    return found if isinstance(found := parent.get(key), dict) else {}


def objects(value: object) -> list[Json]:
    """A JSON list, with an empty object for each item that is none."""
    return [each if isinstance(each, dict) else {} for each in value] if isinstance(value, list) else []


def instant(written: str) -> datetime:
    """An ISO timestamp, in UTC unless it says otherwise."""
    try:
        moment = datetime.fromisoformat(written)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise Refusal("I can't read the kick-off “{value}”.", value=shown(written)) from None


def label(value: object) -> str:
    """A value such as a round or a ground, as one short line. Empty for JSON's null, lists and objects."""
    if not isinstance(value, str | int | float):
        return ""
    text = tidy(str(value)[:_LABEL_LENGTH])
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text


def shown(value: object) -> str:
    """A value cut to the length that a message can quote."""
    text = tidy(str(value)[:200])
    return text if len(text) <= 40 else text[:39] + "…"
