"""openfootball's JSON: leagues, cups, World Cups and squad lists."""

import re
from collections import defaultdict
from collections.abc import Container
from datetime import timedelta
from functools import partial
from zoneinfo import ZoneInfo

from domain.game.question import Kind, Score
from domain.sources.competitions import HOSTS, Competition, competition_named
from domain.sources.content import Json, decode, goals, is_json, label, lines_of, load_json, objects, teams
from domain.sources.dates import When, read_dates, readable
from domain.sources.football_txt import is_final, is_football_txt, parse_football_txt
from domain.sources.records import Fixture, Reading, Squad, Status
from domain.sources.rows import read_each
from domain.sources.times import read_time, with_kickoff
from domain.text import Refusal

_SMALLEST_ROUND = 4


def read_openfootball(data: bytes, competition: Competition | None = None) -> Reading[Fixture]:
    """A competition's matches. Unless given, the competition is recognised by the file's name for it."""
    return parse_openfootball(decode(data), competition)


def is_openfootball(text: str) -> bool:
    return is_json(text) or is_football_txt(text)


def parse_openfootball(
    text: str, competition: Competition | None = None, most_rows: int | None = None
) -> Reading[Fixture]:
    """Its JSON, or its text format. Reading stops one match past `most_rows`."""
    if is_football_txt(text):
        return parse_football_txt(text)
    document = load_json(text)
    matches = _matches(document)[: most_rows and most_rows + 1]
    if matches and not any("team1" in match for match in matches):
        raise Refusal("This JSON is not an openfootball competition: its matches have no “team1”.")
    name = _text(document, "name")
    competition = competition or competition_named(name)
    zone = _zone(competition, name)
    lines = lines_of(text, ("team1", "team2", "date"), len(matches))
    dates = read_dates((line, _text(match, "date")) for line, match in zip(lines, matches, strict=True))
    rows, problems = read_each(zip(lines, matches, strict=True), partial(_fixture, dates))
    if competition and (season := re.search(r"\b(\d{4})/\d\d\b", name)):
        _mend_years(rows, int(season[1]))
    rows, unreal = read_each(((row.line, row) for row in rows), lambda _, row: with_kickoff(row, zone))
    problems += unreal
    if competition:
        apply_rules(rows, competition)
    return Reading(rows, problems, name, zone)


def _matches(document: object) -> list[Json]:
    """The matches, which older files nest in rounds."""
    if isinstance(document, dict):
        if isinstance(matches := document.get("matches"), list):
            return objects(matches)
        if isinstance(rounds := document.get("rounds"), list):
            return [{"round": each.get("name")} | match for each in rounds for match in _matches(each)]
    raise Refusal("This JSON is not an openfootball competition: it has no list called “matches”.")


def _zone(competition: Competition | None, name: str) -> ZoneInfo | None:
    if competition and competition.is_national:
        return ZoneInfo("Asia/Qatar") if "2022" in name else None  # the other years give offsets
    return competition.zone if competition else None


def _text(match: Json, key: str) -> str:
    return label(match[key]) if key in match else ""


def _team(value: object) -> str:
    return label(value.get("name") if isinstance(value, dict) else value)


def _fixture(dates: dict[str, When | Refusal], line: int, match: Json) -> Fixture:
    home, away = teams(_team(match.get("team1")), _team(match.get("team2")))
    day, clock = readable(dates[_text(match, "date")])
    score = _score(match)
    written = _text(match, "status")
    status = (Status.stated(written) or Status.SCHEDULED) if written else Status.FINISHED
    if status is Status.FINISHED and not score:
        status = Status.SCHEDULED
    number = match.get("num")
    return Fixture(
        home,
        away,
        day,
        read_time(_text(match, "time")) or clock,
        round=", ".join(filter(None, (_text(match, "stage"), _text(match, "round")))),
        group=_text(match, "group"),
        number=number if isinstance(number, int) else None,
        status=status,
        score=score if status in (Status.FINISHED, Status.AWARDED) else None,
        bare_score=match.get("score") == [0, 0],
        line=line,
    )


def _mend_years(rows: list[Fixture], season: int) -> None:
    """Some files miss the turn of the year, or date the rounds of a season's second summer in its first."""
    days = [row.day for row in rows if row.day]
    for place, row in enumerate(rows):
        if not row.day or row.day.year != season or (row.day.month, row.day.day) == (2, 29):
            continue
        is_at_the_start = row.day < days[0] + timedelta(days=30) < days[len(days) // 2] - timedelta(days=90)
        if row.day.month <= 5 or (place >= len(rows) // 2 and is_at_the_start):
            row.day = row.day.replace(year=season + 1)


def _score(match: Json) -> Score | None:
    score = match.get("score")
    if not isinstance(score, dict):
        score = {"ft": score or [match.get("score1"), match.get("score2")]}  # as older files have it
    regular, extra_time, penalties = goals(score.get("ft")), goals(score.get("et")), goals(score.get("p"))
    if extra_time and not regular:
        home, away = extra_time
        regular = _by_full_time(match.get("goals1"), home), _by_full_time(match.get("goals2"), away)
    return Score(regular, extra_time, penalties) if regular else None


def _by_full_time(scorers: object, total: int) -> int:
    """How many of a side's goals came in the 90 minutes, for files that give only the score after 120."""
    minutes = [re.match(r"\d{1,3}", _text(goal, "minute")) for goal in objects(scorers)]
    if len(minutes) != total or not all(minutes):
        raise Refusal("There is a score after extra time, but none after 90 minutes (“ft”).")
    return sum(int(minute[0]) <= 90 for minute in minutes if minute)


def apply_rules(rows: list[Fixture], competition: Competition, confirmed: Container[str] = ()) -> None:
    """What no feed says: which grounds are neutral, and which times are placeholders, outside `confirmed` rounds."""
    if not competition.cup:
        _flag_placeholders(rows, competition, confirmed)
    for row in rows:
        if _on_neutral_ground(row, competition):
            row.kind = Kind.NEUTRAL


def _on_neutral_ground(fixture: Fixture, competition: Competition) -> bool:
    if not competition.is_national:
        return competition.cup and is_final(fixture.round)
    hosts = HOSTS.get(fixture.day.year, ()) if fixture.day else ()
    # Joint hosts are sure of their own grounds only in their groups.
    return not (fixture.home in hosts and (len(hosts) == 1 or fixture.group))


def _flag_placeholders(fixtures: list[Fixture], competition: Competition, confirmed: Container[str]) -> None:
    """Take the kick-offs from league rounds that wait, all at one time, for the broadcasters' choice."""
    rounds: dict[str, list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        rounds[fixture.round].append(fixture)
    numbers = {name: int(found[1]) for name in rounds if (found := re.search(r"\b(\d{1,3})\D*$", name))}
    sides = {side for fixture in fixtures for side in (fixture.home, fixture.away)}
    last = max(len(sides) - 1, *numbers.values(), 0)  # an excerpt's last round is not the season's
    for name, number in numbers.items():
        matches = rounds[name]
        if (
            number <= last - competition.simultaneous_rounds
            and name not in confirmed
            and len(matches) >= _SMALLEST_ROUND
            and len({(match.day, match.time) for match in matches}) == 1
            and all(match.time and match.status is Status.SCHEDULED for match in matches)
        ):
            for match in matches:
                match.placeholder_time, match.kickoff = True, None


def read_squads(data: bytes) -> Reading[Squad]:
    """A World Cup's squads. A problem's line is the squad's place in the list."""
    document = load_json(decode(data))
    if not isinstance(document, list):
        raise Refusal("This JSON is not a list of squads.")
    return Reading(*read_each(enumerate(document, 1), _squad))


def _squad(_: int, entry: object) -> Squad:
    match entry:
        case {"name": str(team), "players": list(players)} if all(isinstance(each, dict) for each in players):
            return Squad(team, tuple(_team(player.get("club")) for player in players))
    raise Refusal("A squad needs a name and a list of players.")
