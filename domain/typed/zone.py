"""A time zone from a city, a country, an IANA name or an offset."""

import re
import tomllib
from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from domain.fold import fold, plain
from domain.text import Refusal
from domain.typed.calendar_words import WORDS

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?:[:.]?(\d\d))?")
# IANA has fixed zones for whole hours only; these places keep their offset all year.
_PART_HOURS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}
_BEST_KNOWN = (
    "New_York",
    "Chicago",
    "Denver",
    "Los_Angeles",
    "Toronto",
    "Vancouver",
    "Sao_Paulo",
    "Sydney",
    "Mexico_City",
    "Santiago",
    "Moscow",
)
_OPTIONS_SHOWN = 6
_LONGEST = 100


def parse_zone(text: str) -> ZoneInfo:
    names = _zones_called(text) if len(text) <= _LONGEST else []
    if not names:
        raise Refusal("I don't know that time zone. Send a big city near you, like London, or Europe/London.")
    # Zones whose clocks agree in both winter and summer are one answer.
    by_clock: dict[object, str] = {}
    for name in sorted(names, key=lambda name: not name.endswith(_BEST_KNOWN)):
        seasons = (datetime(2027, month, 15, tzinfo=UTC).astimezone(ZoneInfo(name)) for month in (1, 7))
        by_clock.setdefault(tuple(moment.utcoffset() for moment in seasons), name)
    options = list(by_clock.values())
    if len(options) > 1:
        raise Refusal(
            "That could be more than one time zone. Send your city, or one of these: {options}.",
            options=", ".join(options[:_OPTIONS_SHOWN]),
        )
    return ZoneInfo(options[0])


def _zones_called(text: str) -> list[str]:
    words, index = plain(text), _index()
    if offset := _OFFSET.fullmatch(words):
        sign, hours, minutes = offset[1], int(offset[2]), int(offset[3] or 0)
        if minutes:
            name = _PART_HOURS.get(f"{sign}{hours}:{minutes}")
            return [name] if name else []
        # IANA's fixed zones count westwards.
        words = f"etc/gmt{'-' if sign == '+' else '+'}{hours}" if hours else "utc"
    if words.startswith("etc/"):
        return index.get(words, [])
    place, _, region = (re.sub(" time$|時[間區]$|市$|^کاتی ", "", fold(part)) for part in words.partition(","))
    zones = index.get(place) or index.get(f"{place}市", [])
    if region in index:  # "London, Canada" is not London
        return [zone for zone in zones if zone in index[region]]
    return [] if region else zones


@cache
def _index() -> dict[str, list[str]]:
    """Folded names and the zones that each may mean. Later sources replace earlier ones."""
    zones = sorted(zone for zone in available_timezones() if "/" in zone)
    known = set(zones)
    cities, countries, places = defaultdict(list), {}, defaultdict(list)
    for zone in sorted(zones, key=lambda zone: -zone.count("/")):
        if zone.startswith("Etc/"):
            cities[zone.lower()].append(zone)
        else:
            cities[fold(zone)].append(zone)
            cities[fold(zone.rpartition("/")[2])].append(zone)
    for locale in Locale("en"), Locale("ckb"), Locale("zh", script="Hant"):
        for zone, names in locale.time_zones.items():
            if zone in known and "city" in names:
                cities[fold(names["city"])].append(zone)
        for code, its_zones in get_global("territory_zones").items():
            if name := locale.territories.get(code):
                countries[fold(name)] = [zone for zone in its_zones if zone in known]
    countries |= dict.fromkeys(("us", "usa", "america"), countries["united states"])
    for zone, listed in tomllib.loads((WORDS / "places.toml").read_text(encoding="utf-8")).items():
        for name in listed.split("|"):
            places[fold(name)].append(zone)
    return {**countries, **cities, **places, "utc": ["UTC"]}
