"""Copies the names of weekdays and months out of Babel's CLDR data, which takes 1 MB a language to load."""

import json

from babel import Locale

from domain.typed.calendar_words import MONTHS, WEEKDAYS, WORDS

LOCALES = ("en", "de", "es", "fr", "it", "pt", "nl", "tr", "ru", "ar", "ckb", "zh", "zh_Hant")
_WEEKDAYS_ONLY = (
    "bg ca cs cy da el et eu fa fi gl he hr hu id is ja ka ko lt lv nb pl ro sk sl sq sr sr_Latn sv sw uk vi"
)
"""In full, since so many short names would clash."""
_TWO_LETTER_DAYS = ("es", "fr")
"""Where people write CLDR's shortest names. Elsewhere they are other words: `we`, or Turkish `Pt`."""


def cldr_words() -> dict[str, dict[str, str]]:
    """For each language, the spellings of each meaning."""
    words: dict[str, dict[str, str]] = {}
    for name in LOCALES:
        locale = Locale.parse(name)
        widths = ["wide", "abbreviated", *(["short"] if name in _TWO_LETTER_DAYS else [])]
        found = {day: {locale.days["format"][width][n] for width in widths} for n, day in enumerate(WEEKDAYS)}
        if locale.language != "zh":  # which numbers its months
            for n, month in enumerate(MONTHS, 1):
                found[month] = {locale.months[use][width][n] for use in locale.months for width in widths[:2]}
        language = words.setdefault(locale.language, {})
        for meaning, spellings in found.items():
            language[meaning] = "|".join(sorted(spellings.union(language.get(meaning, "").split("|")) - {""}))
    for name in _WEEKDAYS_ONLY.split():
        words[name] = {day: Locale.parse(name).days["format"]["wide"][n] for n, day in enumerate(WEEKDAYS)}
    return words


if __name__ == "__main__":
    (WORDS / "cldr.json").write_text(json.dumps(cldr_words(), ensure_ascii=False, indent=0) + "\n", encoding="utf-8")
