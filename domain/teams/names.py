"""One key for one team, however a source or a fan spells it, and the names to show for it."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache

from domain.fold import fold, tidy
from domain.word_tables import read_table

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
    """The tables in data/, ready to look up. Each file says what it holds."""

    in_full: dict[str, str] = field(default_factory=dict)
    """Folded name to key, for teams that the rules would confuse."""
    keys: dict[str, str] = field(default_factory=dict)
    """A name's telling words to its key."""
    countries: dict[str, str] = field(default_factory=dict)
    """The same for countries in other languages, which are known but never suggested."""
    names: dict[str, str] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    shared: dict[str, list[str]] = field(default_factory=dict)
    namesakes: dict[str, list[str]] = field(default_factory=dict)
    borrowed: set[str] = field(default_factory=set)

    def __contains__(self, words: str) -> bool:
        return words in self.keys or words in self.countries or words in self.shared or words in self.in_full

    def spelling(self, name: str) -> str:
        in_full = self.in_full.get(fold(name)) or self.in_full.get(fold(_COUNTRY_TAG.sub("", name)))
        return in_full or telling_words(name)

    def key(self, name: str) -> str:
        words = self.spelling(name)
        return self.keys.get(words) or self.countries.get(words, words)


@lru_cache(maxsize=16_384)
def team_key(name: str, *, national: bool = False) -> str:
    """The same key for every name of one team. A key is its own key.

    `national` says that the name comes from a list of national teams, where Monaco is not the club.

    >>> team_key("FC Bayern München") == team_key("bayern munich")
    True
    """
    key = spellings().key(name)
    return f"{key} national team" if national and key in _CLUBS_FIRST else key


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """What a group's word on a name is kept under. Unlike a key, it tells Rangers from Glasgow Rangers."""
    return spellings().spelling(name)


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


def is_other_side(name: str) -> bool:
    """Whether the name marks a youth, women's or reserve side."""
    return _OTHER_SIDE.search(telling_words(name)) is not None


@lru_cache(maxsize=512)  # looking for where a name ends asks about the same words again and again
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


@cache
def spellings() -> Spellings:
    known = Spellings()
    for name, *others in _table("lookalikes"):
        known.in_full.update(dict.fromkeys(map(fold, (name, *others)), fold(name)))
        known.names[fold(name)] = name
    known.shared.update({telling_words(name): teams for name, *teams in _table("shared")})
    known.namesakes.update({telling_words(name): teams for name, *teams in _table("namesakes")})
    for name, *others in _table("clubs") + _table("nations"):
        key = known.key(name)
        known.names[key] = name
        if label := next((other for other in others if other.startswith("*")), None):
            known.labels[key] = label[1:]
        known.keys.update({words: key for words in map(telling_words, (name, *others)) if words not in known.shared})
    for teams in *known.shared.values(), *known.namesakes.values():
        teams[:] = map(known.key, teams)
    known.borrowed.update(telling_words(name) for [name] in _table("borrowed"))
    known.countries.update({words: key for key, *others in _table("countries") for words in (key, *others)})
    return known


def _table(name: str) -> list[list[str]]:
    return read_table("domain.teams", f"data/{name}.txt")
