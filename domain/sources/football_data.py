"""A list of matches from football-data.org, version 4."""

import re
from datetime import time

from domain.game.question import Goals, Score
from domain.sources.competitions import COMPETITIONS
from domain.sources.content import Json, decode, goals, instant, label, lines_of, load_json, objects, part, shown, teams
from domain.sources.openfootball import apply_rules
from domain.sources.records import Fixture, Reading, Status
from domain.sources.rows import read_each
from domain.text import Refusal

_STATUSES = {
    "SCHEDULED": Status.SCHEDULED,
    "TIMED": Status.SCHEDULED,
    "EXTRA_TIME": Status.IN_PLAY,
    "PENALTY_SHOOTOUT": Status.IN_PLAY,
    "FINISHED": Status.FINISHED,
}
"""Beside the words that other files use too."""
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def read_football_data(data: bytes) -> Reading[Fixture]:
    text = decode(data)
    document = load_json(text)
    matches = document.get("matches") if isinstance(document, dict) else None
    if not isinstance(matches, list):
        raise Refusal("football-data.org sent no list of matches.")
    about = part(document, "competition")
    code = label(about.get("code"))
    competition = next((each for each in COMPETITIONS if each.football_data_code == code), None)
    lines = lines_of(text, ("utcDate",), len(matches))
    rows, problems = read_each(zip(lines, objects(matches), strict=True), _fixture)
    if competition:
        timed = {_round(match) for match in objects(matches) if _status_word(match) != "SCHEDULED"}
        apply_rules(rows, competition, confirmed=timed)
    return Reading(rows, problems, label(about.get("name")))


def _fixture(line: int, match: Json) -> Fixture:
    home, away = teams(*(label(part(match, side).get("name")) for side in ("homeTeam", "awayTeam")))
    word = _status_word(match)
    if not (status := _STATUSES.get(word) or Status.named(word)):
        raise Refusal("I don't know the status “{value}”.", value=shown(word))
    kickoff = instant(label(match.get("utcDate")))
    # A match is SCHEDULED while its date is rough, often at midnight, and TIMED once it is fixed.
    placeholder = word == "SCHEDULED" and kickoff.time() == time()
    return Fixture(
        home,
        away,
        kickoff.date(),
        kickoff.timetz(),
        None if placeholder else kickoff,
        placeholder,
        round=_round(match),
        group=label(match.get("group")).replace("_", " ").title(),
        source_id=label(match.get("id")),
        status=status,
        score=_score(part(match, "score")) if status in (Status.FINISHED, Status.AWARDED) else None,
        line=line,
    )


def _status_word(match: Json) -> str:
    """The free plan has been seen to put the kick-off here, for a match still to come."""
    word = label(match.get("status"))
    return "SCHEDULED" if _DATE.match(word) else word


def _round(match: Json) -> str:
    stage, matchday = label(match.get("stage")), label(match.get("matchday"))
    if matchday and stage in ("", "REGULAR_SEASON", "LEAGUE_STAGE", "GROUP_STAGE"):
        return f"Matchday {matchday}"
    return stage.replace("LAST_", "ROUND OF ").replace("_FINALS", "-FINALS").replace("_", " ").capitalize()


def _score(score: Json) -> Score | None:
    """`fullTime` counts extra time and the shoot-out too; the other phases count their own goals.

    Live replies have had no `regularTime`, a `duration` of REGULAR after extra time, and level `penalties`.
    Where the 90 minutes cannot be told there is no score, so that the group is asked.
    """
    total, regular, extra, kicks = (
        _phase(score, phase) for phase in ("fullTime", "regularTime", "extraTime", "penalties")
    )
    duration = score.get("duration") or "REGULAR"
    had_shoot_out = duration == "PENALTY_SHOOTOUT" or any(kicks or ())
    if duration == "REGULAR" and not had_shoot_out and not any(extra or ()):
        return Score(total) if total and regular in (None, total) else None
    if not regular and had_shoot_out:
        regular = _less(_less(total, _decisive(kicks)), extra)
    elif not regular and any(extra or ()):
        regular = _less(total, extra)
    if not regular:
        return None
    after_120 = (regular[0] + extra[0], regular[1] + extra[1]) if extra else None
    penalties = _decisive(_less(total, after_120)) or _decisive(kicks)
    return Score(regular, after_120, penalties if had_shoot_out else None)


def _less(whole: Goals | None, some: Goals | None) -> Goals | None:
    if not whole or not some or some[0] > whole[0] or some[1] > whole[1]:
        return None
    return whole[0] - some[0], whole[1] - some[1]


def _decisive(kicks: Goals | None) -> Goals | None:
    return kicks if kicks and kicks[0] != kicks[1] else None


def _phase(score: Json, name: str) -> Goals | None:
    phase = part(score, name)
    return goals([phase.get("home"), phase.get("away")])
