"""A season's matches from OpenLigaDB, with its German names and rounds put into ours."""

import re
from datetime import time
from functools import partial

from domain.game.question import Goals, Score
from domain.sources.competitions import Competition
from domain.sources.content import Json, decode, goals, instant, label, load_json, objects, part, teams
from domain.sources.openfootball import apply_rules
from domain.sources.records import Fixture, Reading, Status
from domain.sources.rows import read_each
from domain.teams.names import spellings, team_key
from domain.text import Refusal

_MATCHDAY = re.compile(r"(\d+)\. ?(?:spieltag|runde)|(?:spieltag|gruppenphase|vorrunde) (\d+)")
_KNOCKOUT = {
    "playoff": "Playoffs", "play-off": "Playoffs", "sechzehntel": "Round of 32", "achtel": "Round of 16",
    "viertel": "Quarter-finals", "halb": "Semi-finals", "platz": "Match for third place", "final": "Final",
}  # fmt: skip
_UNDECIDED = re.compile(r"^(?:sieger|verlierer|gewinner|erster|zweiter|dritter|noch offen|\d\. ?gruppe)\b", re.I)
_FINAL, _EXTRA_TIME, _SHOOT_OUT = 2, 3, 4
"""`resultTypeID`."""
_NO_DATE_BEFORE = 1990


def read_openligadb(data: bytes, competition: Competition) -> Reading[Fixture]:
    matches = load_json(decode(data))
    if not isinstance(matches, list):
        raise Refusal("OpenLigaDB sent no list of matches.")
    listed, problems = read_each(enumerate(objects(matches), 1), partial(_fixture, competition))
    latest: dict[object, Fixture] = {}
    for row in listed:  # a match that was made again under a new id may be listed under both
        key = (row.home, row.away, row.round, "TBD" in (row.home, row.away) and row.line)
        latest[key] = max(latest.get(key, row), row, key=_newness)
    rows = list(latest.values())
    apply_rules(rows, competition)
    return Reading(rows, problems, competition.name)


def _newness(fixture: Fixture) -> tuple[bool, int, str]:
    return fixture.score is not None, len(fixture.source_id), fixture.source_id


def _fixture(competition: Competition, line: int, match: Json) -> Fixture:
    sides = part(match, "team1"), part(match, "team2")
    home, away = teams(*(_team(label(side.get("teamName"))) for side in sides))
    kickoff = instant(label(match.get("matchDateTimeUTC")))
    round_name = _round(label(part(match, "group").get("groupName")))
    is_knockout = competition.cup and round_name in _KNOCKOUT.values()
    groups = {label(side.get("teamGroupName")).replace("Gruppe", "Group") for side in sides}
    fixture = Fixture(home, away, round=round_name, source_id=f"openligadb {label(match.get('matchID'))}", line=line)
    if kickoff.year >= _NO_DATE_BEFORE:
        local = kickoff.astimezone(competition.zone)
        fixture.day, fixture.time = local.date(), local.time()
        fixture.placeholder_time = not competition.is_national and local.time() == time()
        fixture.kickoff = None if fixture.placeholder_time else kickoff
    if competition.is_national and not is_knockout and len(groups) == 1:
        fixture.group = groups.pop()
    if match.get("matchIsFinished") is True:
        fixture.status, fixture.score = Status.FINISHED, _score(match, is_knockout=is_knockout)
    return fixture


def _team(name: str) -> str:
    return "TBD" if _UNDECIDED.match(name) else spellings().names.get(team_key(name), name)


def _round(name: str) -> str:
    if found := _MATCHDAY.search(name.lower()):
        return f"Matchday {found[1] or found[2]}"
    return next((ours for word, ours in _KNOCKOUT.items() if word in name.lower()), name)


def _score(match: Json, *, is_knockout: bool) -> Score | None:
    """None where the results and the list of goals contradict each other, so that the group is asked.

    The final result may or may not include extra time, and the two later ones may be missing or made up.
    """
    results = {
        entry.get("resultTypeID"): goals([entry.get("pointsTeam1"), entry.get("pointsTeam2")])
        for entry in objects(match.get("matchResults"))
        if isinstance(entry.get("resultTypeID"), int)
    }
    final, scored = results.get(_FINAL), list(filter(None, objects(match.get("goals"))))
    last = _after(scored)
    if final is None or not is_knockout:
        return Score(final) if final and _reaches(final, last) else None
    in_play = [goal for goal in scored if not _is_in_shoot_out(goal)]
    regular, played = _after([goal for goal in in_play if not _is_in_extra_time(goal)]), _after(in_play)
    if final not in (regular, played, last) or any(map(_may_be_either, in_play)):
        # With no goals to go by, a win may have come in extra time or a shoot-out.
        is_alone = not scored and not any(any(results.get(kind) or ()) for kind in (_EXTRA_TIME, _SHOOT_OUT))
        return Score(final) if is_alone and final[0] == final[1] else None
    total = last if last != played else results.get(_SHOOT_OUT)
    kicks = (total[0] - played[0], total[1] - played[1]) if total and _reaches(total, played) else None
    penalties = kicks if kicks and kicks[0] != kicks[1] and total != results.get(_EXTRA_TIME) else None
    return Score(regular, played if played != regular else None, penalties)


def _after(scored: list[Json]) -> Goals:
    """Each goal carries the running score. They are listed in the order in which they were typed."""
    running = (goals([goal.get("scoreTeam1"), goal.get("scoreTeam2")]) or (0, 0) for goal in scored)
    return max(running, key=sum, default=(0, 0))


def _reaches(later: Goals, earlier: Goals) -> bool:
    return later[0] >= earlier[0] and later[1] >= earlier[1]


def _minute(goal: Json) -> int | None:
    return minute if isinstance(minute := goal.get("matchMinute"), int) else None


def _is_in_shoot_out(goal: Json) -> bool:
    return "elfmeterschie" in label(goal.get("comment")).lower() or (bool(goal.get("isPenalty")) and not _minute(goal))


def _is_in_extra_time(goal: Json) -> bool:
    return (_minute(goal) or 0) > 90


def _may_be_either(goal: Json) -> bool:
    """Minute 93 is written both for stoppage time and for extra time, and `isOvertime` is set for both."""
    return 90 < (_minute(goal) or 91) <= 105
