"""The exported spreadsheets. Where `names` is None, they have no column for a member."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from db.records.export import Rows
from db.tables import Match
from domain.game.forecast import Vote
from domain.text import Text
from handlers.records.views.spreadsheet import csv_file, literal
from handlers.views.message import Button, Message, button, lines
from handlers.views.translator import Translator

File = tuple[str, bytes]
Names = Mapping[int, str] | None

_MATCH = ("match_id", "kickoff_utc", "home", "away", "kind")
_MEMBER = ("user_id", "name")
_FORECAST = ("p_home", "p_draw", "p_away", "outcome", "brier", "points", "start_home", "start_draw", "start_away")
_VOTE = ("factor", "weight", "vote", "counted", "outcome")
_TITLES = {
    (False, True): Text("Forecasts"),
    (False, False): Text("Forecasts, no names"),
    (True, True): Text("Factor votes"),
    (True, False): Text("Factor votes, no names"),
}
"""By whether the file holds votes, and whether it holds names."""


def forecasts(season: int, matches: Sequence[Match], locked: Rows, names: Names) -> File:
    about = {m.id: (_about(m), _outcome(m), [*map(_decimal, m.start)]) for m in matches}
    members = _members(names)

    def rows() -> Iterator[Sequence[object]]:
        for match_id, user_id, home, draw, away, brier, points in locked:
            match, outcome, start = about[match_id]
            scores = (_decimal(brier), _decimal(points)) if outcome else ("", "")
            yield *match, *members[user_id], _decimal(home), _decimal(draw), _decimal(away), outcome, *scores, *start

    return _file(f"touchline-season-{season}", _FORECAST, rows(), names)


def votes(season: int, matches: Sequence[Match], factors: Rows, locked: Rows, names: Names) -> File:
    about = {m.id: (_about(m), _outcome(m)) for m in matches}
    by_id = {factor_id: (*about[match_id], literal(name), weight) for factor_id, match_id, name, weight in factors}
    members = _members(names)
    steps = {vote.value: vote.name.lower().replace("_", " ") for vote in Vote}

    def rows() -> Iterator[Sequence[object]]:
        for factor_id, user_id, vote, replaced in locked:
            match, outcome, factor, weight = by_id[factor_id]
            yield *match, *members[user_id], factor, weight, steps[vote], 1 - replaced, outcome

    return _file(f"touchline-season-{season}-votes", _VOTE, rows(), names)


def delivery(tr: Translator, group_id: int, season: int, which: tuple[bool, bool], file: File) -> Message:
    others = [
        [_button(tr, group_id, season, other)] for other in product((False, True), (True, False)) if other != which
    ]
    caption = tr("{title}: every locked match of season {season}.", title=_TITLES[which], season=season)
    return Message(caption, others, file=file)


def names_are_private(tr: Translator, group_id: int, season: int, of_votes: bool) -> Message:
    in_private = button(tr.plain("With names, in private"), "export", group_id, season, int(of_votes), 1)
    return Message(
        lines(tr("This group shows only its top five, so a file with names goes only to an admin, in private.")),
        [[in_private], [_button(tr, group_id, season, (of_votes, False))]],
    )


def _button(tr: Translator, group_id: int, season: int, which: tuple[bool, bool]) -> Button:
    return button(tr.show(_TITLES[which]), "export", group_id, season, *map(int, which))


def _file(stem: str, columns: Sequence[str], rows: Iterator[Sequence[object]], names: Names) -> File:
    if names is None:
        return csv_file(f"{stem}-anonymous", (*_MATCH, *columns), rows)
    return csv_file(stem, (*_MATCH, *_MEMBER, *columns), rows)


def _members(names: Names) -> dict[int, Sequence[object]]:
    return {0: ()} if names is None else {user_id: (user_id, literal(name)) for user_id, name in names.items()}


def _about(match: Match) -> tuple[object, ...]:
    return match.number, f"{match.kickoff:%Y-%m-%dT%H:%M:%SZ}", literal(match.home), literal(match.away), match.kind


def _outcome(match: Match) -> str:
    return "" if match.outcome is None else match.outcome.name.lower()


def _decimal(value: float) -> str:
    return f"{value:z.6f}"
