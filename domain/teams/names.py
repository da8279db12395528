"""One key for one team, however a source or a fan spells it, and the names to show for it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from domain.fold import fold, tidy
from domain.teams.clubs import CLUBS, LOOKALIKES, SHARED
from domain.teams.nations import NATIONS

# "Football club" and the like, in the languages of the leagues.
_CLUB_WORD = re.compile(
    "fc|afc|cf|sc|ac|as|us|ss|ssc|ssd|acf|cfc|bc|uc|fbc|calcio|cd|ud|sd|ad|ca|ce|ue|rc|rcd|club|clube|cs|gd"
    "|sl|ec|se|cr|af|aj|ea|sm|ogc|osc|hsc|sco|fco|usl|sv|tsv|fsv|ssv|msv|tsg|vfb|vfl|vfr|spvgg|bsc|scr"
    "|skn|fk|sk|nk|hnk|gnk|kf|ks|mfk|pfc|pfk|jk|if|ff|bk|ik|il|aif|kv|kvc|kaa|kas|krc|rsc|rfc|vv|sbv"
)
_LINK_WORDS = frozenset({"de", "and"})
_YEAR = re.compile(r"1[89]\d\d")
_SAME_WORD = {
    "utd": "united", "saint": "st", "dynamo": "dinamo", "kyiv": "kiev", "moskva": "moscow",
    "moskow": "moscow", "praha": "prague", "warszawa": "warsaw", "nikosia": "nicosia", "ii": "b",
    "ladies": "women", "womens": "women", "wfc": "women",
}  # fmt: skip
_AGE_GROUP = re.compile(r"\b(?:u|under) ?(\d\d?)s?\b")
# The cup files put a country after each club. Other tags, such as (RES), are part of the name.
_COUNTRY_TAG = re.compile(
    r"(?<=\S) \((?:ALB|AND|ARG|ARM|AUT|AZE|BEL|BIH|BLR|BOL|BRA|BUL|CHI|COL|CRO|CYP|CZE|DEN|ECU|ENG|ESP|EST"
    r"|FIN|FRA|FRO|GEO|GER|GIB|GRE|HUN|IRL|ISL|ISR|ITA|KAZ|KOS|LIE|LTU|LUX|LVA|MCO|MDA|MEX|MKD|MLT|MNE|NED"
    r"|NIR|NOR|PAR|PER|POL|POR|ROU|RUS|SCO|SMR|SRB|SUI|SVK|SVN|SWE|TUR|UKR|URU|VEN|WAL)\)$"
)
_OTHER_SIDE = re.compile(
    r"\b(?:u\d\d?|women|w|femen\w+|femin\w+|femminile|frauen|girls|boys|youth|academy|reserves?|res|legends"
    r"|vets|veterans|primavera|castilla)\b| (?:[a-d]|iii|xi|[1-4](?:st|nd|rd|th)?s?)$"
    "|女|青年隊|ژنان|ئافرەتان|لاوان"
)
_CLUBS_FIRST = frozenset({"monaco", "madrid"})


@dataclass(frozen=True, slots=True)
class Spellings:
    """The tables of names, ready to look up."""

    in_full: dict[str, str]
    """Folded name to key, for teams that the rules would confuse."""
    keys: dict[str, str]
    """A name's telling words to its key."""
    names: dict[str, str]
    labels: dict[str, str]
    shared: dict[str, tuple[str, ...]]
    """A name that fits several teams to their keys, likeliest first."""


@lru_cache(maxsize=16_384)
def team_key(name: str, *, national: bool = False) -> str:
    """The same key for every name of one team. A key is its own key.

    `national` says that the name comes from a list of national teams, where Monaco is not the club.

    >>> team_key("FC Bayern München") == team_key("bayern munich")
    True
    """
    key = _key(name, spellings())
    return f"{key} national team" if national and key in _CLUBS_FIRST else key


def display_name(name: str) -> str:
    """The name without the clutter of a registry, unless that is what tells it from another team's.

    >>> display_name("1. FC Heidenheim 1846"), display_name("Paris FC")
    ('Heidenheim', 'Paris FC')
    """
    key, name = team_key(name), tidy(name)
    untagged = _COUNTRY_TAG.sub("", name)
    words = untagged.split()
    kept = _without_club_words([fold(word) for word in words])
    bare = " ".join(words[index] for index in kept).removeprefix("de ")
    usual = spellings().names.get(key)
    if usual and set(fold(usual).split()) <= set(fold(untagged).split()):  # Real Betis Balompié
        return usual
    if usual and bare != name and (len(usual) <= len(untagged) or usual.endswith(bare)):  # CA Mineiro
        return usual
    return next(shown for shown in (bare, untagged, name) if team_key(shown) == key)


def mentions(text: str, team: str) -> bool:
    """Whether the text is a name of the team, or a part of one. Generous: it chooses among a few teams.

    >>> mentions("spurs", "Tottenham Hotspur FC"), mentions("Real", "Real Betis"), mentions("FC", "FC Porto")
    (True, True, False)
    """
    typed, key = team_key(text), team_key(team)
    if typed == key or key in spellings().shared.get(typed, ()):
        return True
    words = telling_words(text)
    if len(words) < 2 or _CLUB_WORD.fullmatch(words):
        return False
    names = [telling_words(team), key]
    if words.isascii():
        start = " " if len(words) < 3 else ""  # two letters must be a whole word
        return any(f" {words}{start}" in f" {name} " for name in names)
    return any(words in name for name in names)


def is_other_side(name: str) -> bool:
    """Whether the name marks a youth, women's or reserve side."""
    return _OTHER_SIDE.search(telling_words(name)) is not None


def telling_words(name: str) -> str:
    """The folded words that tell this team from others, each in one spelling."""
    words = _AGE_GROUP.sub(r"u\1", fold(_COUNTRY_TAG.sub("", tidy(name)))).split()
    kept = [words[index] for index in _without_club_words(words)]
    return " ".join(_SAME_WORD.get(word, word) for word in kept if word not in _LINK_WORDS) or " ".join(words)


def _without_club_words(words: list[str]) -> list[int]:
    """The positions of the words to keep. A year goes only with a club word, not from `Class of 1992`."""
    kept = [index for index, word in enumerate(words) if not _CLUB_WORD.fullmatch(word)]
    if len(kept) < len(words):
        kept = [i for i in kept if not _YEAR.fullmatch(words[i]) and (i, words[i]) != (0, "1")]
    return kept if any(not words[index].isdigit() for index in kept) else list(range(len(words)))


def _key(name: str, known: Spellings) -> str:
    if key := known.in_full.get(fold(name)) or known.in_full.get(fold(_COUNTRY_TAG.sub("", name))):
        return key
    words = telling_words(name)
    return known.keys.get(words, words)


@cache
def spellings() -> Spellings:
    known = Spellings({}, {}, {}, {}, {})
    for name, *others in _lines(LOOKALIKES):
        known.in_full.update(dict.fromkeys(map(fold, (name, *others)), fold(name)))
        known.names[fold(name)] = name
    shared = {telling_words(name): teams for name, *teams in _lines(SHARED)}
    for name, *others in _lines(CLUBS + NATIONS):
        key = _key(name, known)
        known.names[key] = name
        if label := next((other for other in others if other.startswith("*")), None):
            known.labels[key] = label[1:]
        known.keys.update({words: key for words in map(telling_words, (name, *others)) if words not in shared})
    known.shared.update({name: tuple(_key(team, known) for team in teams) for name, teams in shared.items()})
    return known


def _lines(table: str) -> Iterator[list[str]]:
    return (line.split(" | ") for line in table.splitlines() if line)
