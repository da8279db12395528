"""Rewrites domain/teams/data/countries.txt from Babel's CLDR data: `python -m tools.countries`.

The bot reads that file in a millisecond or two, where loading these locales would cost it time and memory.
"""

from collections import defaultdict
from pathlib import Path

from babel import Locale

from db.bundled import load_ratings
from domain.teams.names import spellings, team_key, telling_words

LANGUAGES = ("en", "es", "pt", "pt_PT", "de", "fr", "it", "nl", "tr", "zh_Hant", "zh_Hant_HK", "zh", "ckb")
FILE = Path(__file__).parent.parent / "domain/teams/data/countries.txt"
_HEADING = """\
# Written by tools/countries.py from Unicode CLDR (Unicode License v3), through Babel. Do not edit it.
# A line is a national team's key, then the telling words of its name in other languages.
"""


def countries() -> dict[str, list[str]]:
    """A name that is already a team's, as Granada is, or that fits two countries, is left out."""
    known, teams = spellings(), load_ratings().teams
    known.countries.clear()
    meanings: dict[str, set[str]] = defaultdict(set)
    for code, english in Locale("en").territories.items():
        if (rated := teams.get(team_key(english, national=True))) and rated.national:
            for language in LANGUAGES:
                name = Locale.parse(language).territories.get(code, english)
                meanings[telling_words(name)].add(team_key(english))
                if language == "fr" and telling_words(name)[0] in "aeiou":
                    meanings[telling_words(f"l'{name}")].add(team_key(english))
    names: dict[str, list[str]] = {key: [] for keys in meanings.values() for key in keys}
    for words, keys in sorted(meanings.items()):
        if len(keys) == 1 and words not in known and words not in teams:
            names[keys.pop()].append(words)
    return names


if __name__ == "__main__":
    rows = (" | ".join([key, *names]) + "\n" for key, names in sorted(countries().items()))
    FILE.write_text(_HEADING + "".join(rows), encoding="utf-8")
