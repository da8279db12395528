"""Which league a source's name for a competition means, and how high it is."""

import re
from functools import lru_cache
from typing import NamedTuple

from domain.sources.competitions import DIVISION_CODES, competition_named, without_season

# football-data.co.uk's codes and FiveThirtyEight's names, to names that openfootball's files also come to.
_OTHER_NAMES = {
    **DIVISION_CODES, "EC": "English National League",
    "SC1": "Scottish Championship", "SC2": "Scottish League One", "SC3": "Scottish League Two",
    "Barclays Premier League": "en.1", "English League Championship": "en.2", "Italy Serie A": "it.1",
    "Italy Serie B": "it.2", "Spanish Primera Division": "es.1", "Spanish Segunda Division": "es.2",
    "German Bundesliga": "de.1", "German 2. Bundesliga": "de.2",
    "Dutch Eredivisie": "nl.1", "Portuguese Liga": "pt.1",
    "Belgian Jupiler League": "be.1", "Turkish Turkcell Super Lig": "tr.1", "Japanese J League": "jp.1",
    "Austrian T-Mobile Bundesliga": "at.1", "Australian A-League": "au.1", "Mexican Primera Division": "mx.1",
    "Russian Premier Liga": "Russia Premier League", "Swiss Raiffeisen Super League": "Swiss Super League",
    "Austria Bundesliga": "at.1", "Brazil Serie A": "br.1", "China Super League": "cn.1", "USA MLS": "mls",
    "Mexico Liga MX": "mx.1", "Switzerland Super League": "Swiss Super League",
    "Argentina Liga Profesional": "ar.1", "Argentina Copa De La Liga Profesional": "ar.1",
}  # fmt: skip
_TIERS = {
    "English National League": 5, "Scottish Championship": 2, "Scottish League One": 3, "Scottish League Two": 4,
    "Russia 1. Division": 2, "Turkish 1. Lig": 2, "Swiss Challenge League": 2,
    "United Soccer League": 2,
}  # fmt: skip
_RICH = ("en", "es", "de", "it", "fr")
_HALF_SEASON = re.compile(r"\s*(?:Torneo )?(?:Apertura|Clausura)")
_CUP = re.compile(r"\b(?:uefa|cup|pokal|copa|coppa|coupe|taça|beker|trophy|shield|friendl\w+)\b", re.IGNORECASE)

# Only qualifiers and leagues: the finals invite guests from other continents.
_CONFEDERATIONS = {
    "UEFA": re.compile("UEFA Euro|UEFA Nations League"),
    "CAF": re.compile("African Cup of Nations"),
    "AFC": re.compile("AFC "),
    "CONCACAF": re.compile("CONCACAF|CFU |UNCAF|CCCF"),
    "CONMEBOL": re.compile("Copa América$"),
    "OFC": re.compile("Oceania Nations Cup"),
}
OTHER_NATIONS = "Other national teams"


class Division(NamedTuple):
    name: str
    tier: int = 0
    """1 for a top division; 0 where it is not known."""
    cup: bool = False
    """Playing in it says nothing of which league a team is in."""
    rich: bool = False
    """It is in one of the five countries whose clubs are taken to be stronger before any cup shows it."""


@lru_cache(maxsize=1024)
def division_of(competition: str, national: bool) -> Division:
    if national:
        name = next((name for name, cups in _CONFEDERATIONS.items() if cups.match(competition)), None)
        return Division(name or OTHER_NATIONS, cup=name is None)
    name = _HALF_SEASON.sub("", without_season(competition))
    name = _OTHER_NAMES.get(name, name)
    if known := competition_named(name):
        country, _, tier = known.key.partition(".")
        return Division(known.name, int(tier) if tier.isdigit() else 0, known.cup, country in _RICH)
    return Division(name, _TIERS.get(name, 0), _CUP.search(name) is not None)
