"""What the group sees at the lock."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from functools import partial

from markupsafe import Markup

from db.game.sheets import Call, Sheet
from db.tables import Factor, Match, Reference
from domain.game.forecast import Method, Vote, tally
from domain.game.question import Kind, Outcome
from domain.teams.labels import short_names
from domain.text import Text
from handlers.views import words
from handlers.views.charts.reveal import reveal_chart
from handlers.views.message import Button, Message, bold, button, lines, pack, rows_of
from handlers.views.translator import Translator
from handlers.views.words import Sign

JUDGEMENT = Text("These numbers are the group's judgement, not measured frequencies.")
_TYPED = "✎"
_MATCHES_A_MESSAGE = 11
_NOTICEABLY_LATE = timedelta(seconds=2)
_FRIENDS, _LINES_FOR_A_CLASS = 14, 10
_ALWAYS_NAMED = 3
_ROOM_FOR_NAMES = 100
_ASK_FOR_RESULT = {
    Kind.TWO_LEGS: Text("After the second leg, reply here with the aggregate: /result 3-2"),
    Kind.TO_QUALIFY: Text("After the match, reply here with /result 2-0, or /result 1-1 pens 4-2"),
}

Names = Mapping[int, str] | None
"""None keeps forecasts anonymous: with the result, a name would give away a low score."""


def reveal(
    tr: Translator,
    sheet: Sheet,
    factors: Sequence[Factor],
    names: Names,
    *,
    is_first: bool,
    is_typed: bool,
    is_solo: bool,
) -> list[Message]:
    match = sheet.match
    if not sheet.is_played:
        title = tr.plain("Nobody forecast {match}", match=words.fixture(tr, match))
        return [Message(lines(words.heading(Sign.LOCK, title, match), _lateness(tr, match)))]
    ask_for_result = _ASK_FOR_RESULT.get(match.kind, Text("After the match, reply here with /result 2-0"))
    in_full = fits(sheet)
    keyboard = [[button(tr.plain("Why?"), "why", match.id), numbers_button(tr, [sheet])]]
    top = words.heading(Sign.LOCK, words.fixture(tr, match), match), _lateness(tr, match)
    if match.is_shared:  # a whole round has half a dozen kick-offs, so each is kept short
        return pack([*top, *_camps(tr, sheet, names)], keyboard)
    return pack(
        [
            *top,
            words.outcomes_line(tr, match),
            None if is_solo else bold(_reference(tr, sheet, Reference.GROUP)),
            _reference(tr, sheet, Reference.MODEL) if Reference.MODEL in sheet.references else None,
            "",
            *(_forecasts(tr, sheet, names) if in_full else _camps(tr, sheet, names)),
            _tally(tr, match, factors) if is_typed else None,
            _in_round_figures(tr, sheet),
            typed_key(tr, sheet.members, names) if is_first and in_full else None,
            tr.show(JUDGEMENT) if is_first and not is_solo else None,
            tr.show(ask_for_result) if is_typed else None,
        ],
        keyboard,
    )


def _in_round_figures(tr: Translator, sheet: Sheet) -> str | None:
    """The lecture's methods end on a figure that claims no more precision than a count of factors has."""
    if sheet.match.method is Method.STANDARD:
        return None
    chances = words.chances(sheet.references[Reference.GROUP].chances, sheet.match.kind, step=5)
    return tr("The group's verdict: about {chances}.", chances=chances)


def shared_reveal(tr: Translator, sheets: Sequence[Sheet], names: Names) -> list[Message]:
    """Two lines a match. The crowd is counted, and those who went against it are named."""
    played = [sheet for sheet in sheets if sheet.is_played]
    if not played:
        fixtures = [words.fixture(tr, sheet.match) for sheet in sheets]
        return pack([f"{Sign.LOCK} " + tr("Nobody forecast {match}", match=words.roll_call(tr, fixtures, 2000))])
    messages = []
    for together in rows_of(_MATCHES_A_MESSAGE, played):
        blocks = [f"{Sign.LOCK} " + tr("Locked. Who backed whom:"), _lateness(tr, together[0].match)]
        for sheet in together:
            blocks += [Markup("{} · #{}").format(bold(words.fixture(tr, sheet.match)), sheet.match.number)]
            blocks += [_split(tr, sheet, names)]
        messages += pack(blocks, [[numbers_button(tr, together)]])
    return messages


def fits(sheet: Sheet) -> bool:
    """Whether a message has a line for each different forecast. A class has its numbers behind the button."""
    if len(sheet.members) <= _FRIENDS:
        return True
    scores = {words.whole(call.points) for call in sheet.members}  # a quick way to see that a class does not
    return len(scores) <= _LINES_FOR_A_CLASS and len(alike(sheet.match, sheet.members)) <= _LINES_FOR_A_CLASS


def alike(match: Match, calls: Iterable[Call], places: int = 2) -> list[list[Call]]:
    """Those that would read the same, and so share a line. `places` are those shown of a Brier score."""
    same: dict[object, list[Call]] = {}
    for call in calls:
        reads = words.chances(call.chances, match.kind), call.is_typed, call.pick, words.whole(call.points)
        same.setdefault((reads, round(call.brier, places)), []).append(call)
    return list(same.values())


def who(tr: Translator, calls: Sequence[Call], names: Names) -> list[str]:
    """The authors of equal forecasts, or how many they are."""
    if names is None:
        return [tr.show(f"×{len(calls)}")]
    mark = f" {_TYPED}" if calls[0].is_typed else ""
    return [run + mark for run in words.in_runs(tr, [tr.show(names[call.player_id]) for call in calls])]


def typed_key(tr: Translator, calls: Iterable[Call], names: Names) -> str | None:
    return f"{_TYPED} " + tr("typed their own numbers") if names and any(call.is_typed for call in calls) else None


def pick_name(tr: Translator, teams: Sequence[str], pick: Outcome | None) -> str:
    return tr.plain("On the fence") if pick is None else (teams[0], tr.plain("Draw"), teams[1])[pick]


def is_alone(sheet: Sheet, call: Call) -> bool:
    return call.pick is not None and len(sheet.members) > 2 and len(sheet.camps[call.pick]) == 1


def numbers_button(tr: Translator, sheets: Sequence[Sheet]) -> Button:
    return button(tr.plain("All the numbers"), "numbers", sheets[0].match.id, sheets[-1].match.id)


def _reference(tr: Translator, sheet: Sheet, player: Reference) -> str:
    numbers = words.chances(sheet.references[player].chances, sheet.match.kind)
    return f"{tr.show(numbers)}  {words.player(tr, {}, player)}"


def _forecasts(tr: Translator, sheet: Sheet, names: Names) -> list[str]:
    match, rows = sheet.match, []
    for calls in alike(match, sheet.members):
        runs = who(tr, calls, names)
        if names and is_alone(sheet, calls[0]):
            side = tr.plain("a draw") if calls[0].pick is Outcome.DRAW else None
            side = side or pick_name(tr, (match.home, match.away), calls[0].pick)
            runs = [tr.plain("{name}, alone for {side}", name=runs[0], side=side)]
        rows += [f"{tr.show(words.chances(calls[0].chances, match.kind))}  {run}" for run in runs]
    return rows


def _camps(tr: Translator, sheet: Sheet, names: Names) -> list[str]:
    if names is None:
        return [_split(tr, sheet, None)]
    return [
        bold(tr.show(pick_name(tr, (sheet.match.home, sheet.match.away), pick))) + f": {run}"
        for pick, calls in sheet.camps.items()
        for run in (
            [tr.plain("{name}, alone", name=names[calls[0].player_id])]
            if is_alone(sheet, calls[0])
            else words.in_runs(tr, [tr.show(names[call.player_id]) for call in calls])
        )
    ]


def _split(tr: Translator, sheet: Sheet, names: Names) -> str:
    teams, parts = short_names(sheet.match.home, sheet.match.away), []
    for pick, calls in sorted(sheet.camps.items(), key=lambda camp: -len(camp[1])):
        side = pick_name(tr, teams, pick)
        if names is None or len(calls) > _ALWAYS_NAMED:
            parts.append(tr.plain("{side}: {n} of {all}", side=side, n=len(calls), all=len(sheet.members)))
        else:
            named = words.roll_call(tr, [names[call.player_id] for call in calls], _ROOM_FOR_NAMES)
            named = tr.plain("{name}, alone", name=named) if is_alone(sheet, calls[0]) else named
            parts.append(tr.plain("{side}: {names}", side=side, names=named))
    return " · ".join(map(tr.show, parts))


def _lateness(tr: Translator, match: Match) -> str | None:
    if match.locked_at is None or match.locked_at - match.kickoff < _NOTICEABLY_LATE:
        return None
    return tr("Sorry, this is late: I was away when voting closed. Only votes cast in time count.")


def _tally(tr: Translator, match: Match, factors: Sequence[Factor]) -> str | None:
    """A lone factor would only repeat the forecasts."""
    went = {side: [f for f in factors if tally(f.locked_votes) is side] for side in (Vote.HOME, Vote.EVEN, Vote.AWAY)}
    parts = [
        tr.plain(
            "{side}: {names}",
            side=words.side_voted(tr, (match.home, match.away), side.side),
            names=tr.listed(tr.show(factor.label) for factor in theirs),
        )
        for side, theirs in went.items()
        if theirs
    ]
    return f"{Sign.FACTORS} " + " · ".join(map(tr.show, parts)) if sum(map(len, went.values())) > 1 else None


def chart(tr: Translator, sheet: Sheet) -> Message:
    match = sheet.match

    def shown(call: Call) -> list[float]:
        return [call.chances[outcome] for outcome in match.kind.outcomes]

    drawn, combined = tr.for_charts(), shown(sheet.references[Reference.GROUP])
    title, equal = drawn.plain("The group's forecast"), drawn.plain("equal chances")
    members = sorted(map(shown, sheet.members))  # the order of the dots says nothing of who
    draw = partial(reveal_chart, title, words.outcome_names(drawn, match), combined, members, equal)
    caption = lines(words.heading(Sign.CHART, words.fixture(tr, match), match), tr("Each dot is one member."))
    return Message(caption, chart=draw)
