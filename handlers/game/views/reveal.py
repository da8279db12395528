"""What the group sees at the lock."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import partial

from db.tables import Factor, Forecast, Match, Reference
from domain.game.forecast import Vote, tally
from domain.game.question import Kind
from domain.text import Text
from handlers.views import words
from handlers.views.charts.reveal import reveal_chart
from handlers.views.message import Message, bold, button, folded, lines, pack
from handlers.views.translator import Translator
from handlers.views.words import Sign

JUDGEMENT = Text("These numbers are the group's judgement, not measured frequencies.")
_NOTICEABLY_LATE = timedelta(seconds=2)


def reveal(
    tr: Translator,
    match: Match,
    forecasts: Sequence[Forecast],
    factors: Sequence[Factor],
    names: Mapping[int, str] | None,
    *,
    is_first: bool,
    is_followed: bool,
) -> list[Message]:
    """Without `names` the forecasts are anonymous: with the result, a name would give away a low score."""
    by_player = {forecast.player_id: forecast for forecast in forecasts}
    if Reference.GROUP not in by_player:
        title = tr.plain("Nobody forecast {match}", match=words.fixture(tr, match))
        return [Message(lines(words.heading(Sign.LOCK, title, match), lateness(tr, match)))]
    combined = by_player[Reference.GROUP].chances
    model = by_player.get(Reference.MODEL)
    ask_for_result = {
        Kind.TWO_LEGS: tr("After the second leg, reply here with the aggregate: /result 3-2"),
        Kind.TO_QUALIFY: tr("After the match, reply here with /result 2-0, or /result 1-1 pens 4-2"),
    }
    return pack(
        [
            words.heading(Sign.LOCK, words.fixture(tr, match), match),
            lateness(tr, match),
            words.outcomes_line(tr, match),
            bold(words.forecast_row(tr, {}, by_player[Reference.GROUP], match.kind)),
            words.forecast_row(tr, {}, model, match.kind) if model else None,
            "",
            *folded(member_rows(tr, match, forecasts, names)),
            *_tally(tr, match, factors),
            "",
            tr("The group's verdict: about {chances}.", chances=words.chances(combined, match.kind, step=5)),
            tr.show(JUDGEMENT) if is_first else None,
            None if is_followed else ask_for_result.get(match.kind, tr("After the match, reply here with /result 2-0")),
        ],
        [[button(tr.plain("Why?"), "why", match.id)]],
    )


def member_rows(
    tr: Translator, match: Match, forecasts: Sequence[Forecast], names: Mapping[int, str] | None
) -> list[str]:
    """From the surest of a home win to the surest of an away win."""
    members = sorted((f for f in forecasts if f.player_id > 0), key=lambda f: (f.p_away - f.p_home, f.p_draw))
    return [words.forecast_row(tr, names or None, forecast, match.kind) for forecast in members]


def lateness(tr: Translator, match: Match) -> str | None:
    if match.locked_at is None or match.locked_at - match.kickoff < _NOTICEABLY_LATE:
        return None
    return tr("Sorry, this is late: I was away at kick-off. Only votes saved before it count.")


def _tally(tr: Translator, match: Match, factors: Sequence[Factor]) -> list[str]:
    went = {side: [f for f in factors if tally(f.locked_votes) is side] for side in (Vote.HOME, Vote.EVEN, Vote.AWAY)}
    rows = [
        f"{tr.show(words.side_voted(tr, (match.home, match.away), side.side))}: "
        + tr.listed(tr.show(f.label) for f in theirs)
        for side, theirs in went.items()
        if theirs
    ]
    return ["", bold(tr.plain("How the factors went")), *rows] if rows else []


def chart(tr: Translator, match: Match, forecasts: Sequence[Forecast]) -> Message:
    def shown(forecast: Forecast) -> list[float]:
        return [forecast.chances[outcome] for outcome in match.kind.outcomes]

    combined = next(shown(f) for f in forecasts if f.player_id == Reference.GROUP)
    drawn = tr.for_charts()
    title, equal = drawn.plain("The group's forecast"), drawn.plain("equal chances")
    members = sorted(shown(f) for f in forecasts if f.player_id > 0)  # the order of the dots says nothing of who
    draw = partial(reveal_chart, title, words.outcome_names(drawn, match), combined, members, equal)
    caption = lines(words.heading(Sign.CHART, words.fixture(tr, match), match), tr("Each dot is one member."))
    return Message(caption, chart=draw)
