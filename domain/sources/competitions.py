"""The competitions that a group can follow, and where the feeds keep them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from functools import lru_cache
from zoneinfo import ZoneInfo

from domain.fold import fold

_SEASON = re.compile(r"\b(?:19|20)\d\d(?:\s*[/–-]\s*\d{2,4})?\b")
_NEW_SEASON_MONTH = 7
_OWN = "own:"


class SeasonShape(Enum):
    SPLIT_YEAR = auto()
    ONE_YEAR = auto()
    WORLD_CUP = auto()
    EURO = auto()


@dataclass(frozen=True, slots=True)
class Competition:
    key: str
    """openfootball's file name, without `.json`, unless it is an operator's own."""
    name: str
    zone_name: str
    aliases: str
    """What openfootball and fans call it, comma-separated."""
    football_data_code: str | None = None
    shape: SeasonShape = SeasonShape.SPLIT_YEAR
    cup: bool = False
    simultaneous_rounds: int = 1
    """How many rounds at the end of a season really kick off all at once."""
    openligadb_shortcut: str | None = None
    """`{year}` is the last two digits of the season's."""

    @property
    def is_own(self) -> bool:
        return self.key.startswith(_OWN)

    @property
    def is_national(self) -> bool:
        return self.shape in (SeasonShape.WORLD_CUP, SeasonShape.EURO)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.zone_name)

    @property
    def folded_names(self) -> list[str]:
        return [fold(name) for name in (self.key.removeprefix(_OWN), self.name, *self.aliases.split(", "))]


_UK, _YEAR = "Europe/London", SeasonShape.ONE_YEAR

# fmt: off
COMPETITIONS = (
    Competition("en.1", "Premier League", _UK,
                "English Premier League, England Premier League, EPL, PL, Prem, "
                "英超, 英超聯賽, پرێمەرلیگ, خولی ئینگلیزی", "PL"),
    Competition("es.1", "La Liga", "Europe/Madrid",
                "Spain Primera División, Primera División de España, LaLiga, 西甲, لالیگا, خولی ئیسپانی", "PD"),
    Competition("de.1", "Bundesliga", "Europe/Berlin",
                "Deutsche Bundesliga, Germany Bundesliga, 1. Bundesliga, Buli, 德甲, بۆندسلیگا, خولی ئەڵمانی", "BL1",
                openligadb_shortcut="bl1"),
    Competition("it.1", "Serie A", "Europe/Rome", "Italian Serie A, Italy Serie A, 意甲, 義甲, خولی ئیتاڵی", "SA"),
    Competition("fr.1", "Ligue 1", "Europe/Paris",
                "French Ligue 1, France Ligue 1, 法甲, خولی فەڕەنسی", "FL1", simultaneous_rounds=2),
    Competition("uefa.cl", "Champions League", "Europe/Paris",
                "UEFA Champions League, UCL, CL, "
                "欧冠, 歐冠, 歐冠盃, 歐洲冠軍聯賽, چامپیۆنزلیگ, خولی پاڵەوانەکان", "CL", cup=True,
                openligadb_shortcut="ucl"),
    Competition("worldcup", "World Cup", "UTC",
                "FIFA World Cup, WC, Mundial, "
                "世界杯, 世界盃, 世足, 世足賽, جامی جیهانی, مۆندیال", "WC", SeasonShape.WORLD_CUP, cup=True,
                openligadb_shortcut="wm{year}"),
    Competition("euro", "Euro", "UTC", "Euros, UEFA Euro, 歐國盃, 欧洲杯, یۆرۆ",
                "EC", SeasonShape.EURO, cup=True, openligadb_shortcut="em"),
    Competition("en.2", "Championship", _UK, "English Championship, EFL Championship, 英冠", "ELC"),
    Competition("en.3", "League One", _UK, "English League One, EFL League One, League 1"),
    Competition("en.4", "League Two", _UK, "English League Two, EFL League Two, League 2"),
    Competition("sco.1", "Scottish Premiership", _UK, "Scotland Premiership, SPFL, SPL, 蘇超"),
    Competition("nl.1", "Eredivisie", "Europe/Amsterdam", "Netherlands Eredivisie, Dutch league, 荷甲", "DED",
                simultaneous_rounds=2),
    Competition("pt.1", "Primeira Liga", "Europe/Lisbon", "Portuguese Primeira Liga, Liga Portugal, 葡超", "PPL"),
    Competition("be.1", "Belgian Pro League", "Europe/Brussels",
                "Belgium First Division A, Jupiler Pro League"),
    Competition("tr.1", "Süper Lig", "Europe/Istanbul", "Turkish Süper Lig, Turkey Süper Lig"),
    Competition("gr.1", "Greek Super League", "Europe/Athens", "Super League Greece"),
    Competition("at.1", "Austrian Bundesliga", "Europe/Vienna", "Österr. Bundesliga"),
    Competition("at.2", "Austrian 2. Liga", "Europe/Vienna", "Österr. 2. Liga, Österr. Erste Liga"),
    Competition("de.2", "2. Bundesliga", "Europe/Berlin",
                "Deutsche 2. Bundesliga, Bundesliga 2, Zweite Liga", openligadb_shortcut="bl2"),
    Competition("de.3", "3. Liga", "Europe/Berlin", "Deutsche 3. Liga, Dritte Liga", openligadb_shortcut="bl3"),
    Competition("es.2", "Segunda División", "Europe/Madrid",
                "Spain Segunda División, Segunda División de España, La Liga 2"),
    Competition("it.2", "Serie B", "Europe/Rome", "Italian Serie B"),
    Competition("fr.2", "Ligue 2", "Europe/Paris", "French Ligue 2", simultaneous_rounds=2),
    Competition("br.1", "Brasileirão", "America/Sao_Paulo",
                "Brasileiro Série A, Brazil Série A", "BSA", _YEAR),
    Competition("br.2", "Brasileirão Série B", "America/Sao_Paulo", "Brasileiro Série B", None, _YEAR),
    Competition("ar.1", "Liga Profesional", "America/Argentina/Buenos_Aires",
                "Argentina Primera Division", None, _YEAR),
    Competition("co.1", "Primera A", "America/Bogota", "Colombia Primera A, Liga BetPlay", None, _YEAR),
    Competition("copa.l", "Copa Libertadores", "America/Sao_Paulo", "Libertadores", None, _YEAR, cup=True),
    Competition("mls", "Major League Soccer", "America/New_York", "MLS, 美職聯", None, _YEAR),
    Competition("mx.1", "Liga MX", "America/Mexico_City", "Mexico Liga MX"),
    Competition("jp.1", "J1 League", "Asia/Tokyo", "Japan | J1 League, J League, 日職", None, _YEAR),
    Competition("cn.1", "Chinese Super League", "Asia/Shanghai",
                "China | Super League, CSL, 中超", None, _YEAR),
    Competition("au.1", "A-League", "Australia/Sydney", "Australia | A-League"),
    Competition("eg.1", "Egyptian Premier League", "Africa/Cairo", "Egypt | Premiership"),
    Competition("ma.1", "Botola Pro", "Africa/Casablanca", "Morocco | Botola Pro 1"),
    Competition("dz.1", "Algerian Ligue 1", "Africa/Algiers", "Algeria | Ligue 1"),
)
DIVISION_CODES = {
    "E0": "en.1", "E1": "en.2", "E2": "en.3", "E3": "en.4", "SC0": "sco.1", "D1": "de.1", "D2": "de.2",
    "I1": "it.1", "I2": "it.2", "SP1": "es.1", "SP2": "es.2", "F1": "fr.1", "F2": "fr.2", "N1": "nl.1",
    "B1": "be.1", "P1": "pt.1", "T1": "tr.1", "G1": "gr.1",
}
"""football-data.co.uk's `Div`."""
HOSTS = {
    2010: ("South Africa",), 2014: ("Brazil",), 2018: ("Russia",), 2022: ("Qatar",), 2024: ("Germany",),
    2026: ("Canada", "Mexico", "USA", "United States"), 2028: ("England", "Republic of Ireland", "Scotland", "Wales"),
}
"""Of each World Cup and Euro."""
# fmt: on


def own_competition(name: str) -> Competition:
    """An operator's feed. Unless it bears a league's name it may, like any imported list, hold knock-out rounds."""
    known = competition_named(name)
    return Competition(_OWN + name, name, "UTC", name, cup=known is None or known.cup)


def competition_of(key: str) -> Competition:
    if key.startswith(_OWN):
        return own_competition(key.removeprefix(_OWN))
    return next(competition for competition in COMPETITIONS if competition.key == key)


def without_season(name: str) -> str:
    return " ".join(_SEASON.sub("", name).split())


@lru_cache(maxsize=256)
def competition_named(name: str) -> Competition | None:
    """The competition with exactly this key or name, give or take a season, case and accents."""
    wanted = fold(without_season(name))
    return next((each for each in COMPETITIONS if wanted in each.folded_names), None)


def find_competitions(text: str, own: Sequence[Competition] = ()) -> list[Competition]:
    """Those with this name, or else all that have a name in which each word starts a word."""
    exact = [each for each in own if fold(text) == fold(each.name) or text == each.key]
    if known := competition_named(text):
        exact += [each for each in own if each not in exact and competition_named(each.name) is known] + [known]
    words = [word for word in fold(without_season(text)).split() if word != "the"]
    return exact or [
        each
        for each in (*own, *COMPETITIONS)
        if words and any(all(f" {word}" in f" {name}" for word in words) for name in each.folded_names)
    ]


def may_be_false(competition: Competition | None, day: date) -> bool:
    """Over a quarter of openfootball's scores for these leagues and days are not the real ones. Nothing shows which."""
    is_then = date(2025, 11, 1) <= day < date(2026, 7, 1)
    return is_then and competition is not None and competition.key in ("en.2", "en.3", "en.4")


def season_year(competition: Competition, day: date) -> int:
    """In which the season starts that is running on that day, or else the next one."""
    match competition.shape:
        case SeasonShape.SPLIT_YEAR:
            return day.year - (day.month < _NEW_SEASON_MONTH)
        case SeasonShape.ONE_YEAR:
            return day.year
        case SeasonShape.WORLD_CUP:
            return day.year + (2026 - day.year) % 4
        case SeasonShape.EURO:
            return day.year + (2028 - day.year) % 4


def openfootball_path(competition: Competition, day: date) -> str:
    """That season's file, from the repository's root."""
    year = season_year(competition, day)
    season = f"{year}-{(year + 1) % 100:02}" if competition.shape is SeasonShape.SPLIT_YEAR else year
    return f"/{season}/{competition.key}.json"


def openfootball_url(base: str, competition: Competition, day: date) -> str:
    """The file's address, given that of the football.json repository.

    World Cups are in the sibling repository worldcup.json. A mirror whose address does not name
    football.json is expected to hold both.
    """
    if competition.shape is SeasonShape.WORLD_CUP:
        base = re.sub(r"/football\.json(?=/|$)", "/worldcup.json", base)
    return base.rstrip("/") + openfootball_path(competition, day)
