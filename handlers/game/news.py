"""What the group hears after the lock: reveals, scores, and the numbers behind them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from db import notices
from db.game import overtaken, queries, sheets, undo
from db.game.sheets import Sheet
from db.game.undo import Deed
from db.group import members
from db.records import table
from db.tables import About, FeedLink, Match, Replay, State
from handlers.conversation.rendering import RenderContext, Tracked
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.game.factors import picker
from handlers.game.views import numbers, reveal, scores
from handlers.views import standings
from handlers.views.charts.reveal import blank_chart
from handlers.views.message import Message, about


@dataclass(frozen=True)
class Numbers(notices.Notice):
    """Of a match, or of the shared ones from its kick-off to another's."""

    first_id: int
    last_id: int


def revealed(context: RenderContext, notice: notices.Reveal) -> list[Message]:
    return shared_reveal(context, [notice])


def shared_reveal(context: RenderContext, reveals: Sequence[notices.MatchNews]) -> list[Message]:
    tx, locked = context.tx, _sheets(context, reveals)
    if not locked:  # reopened since
        return []
    match, names = locked[0].match, _unless_anonymous(context)
    if locked[1:]:
        messages = reveal.shared_reveal(context.tr, locked, names)
    else:
        is_first = queries.is_first_played(tx, match, State.LOCKED, State.SCORED)
        factors, is_typed = queries.factors(tx, match), _is_typed(context, match)
        messages = reveal.reveal(
            context.tr,
            locked[0],
            factors,
            names,
            is_first=is_first,
            is_typed=is_typed,
            is_solo=context.group.is_own_room,
        )
    return about(About.LOCK, [sheet.match for sheet in locked], messages, overtaken.REVEAL)


def reveal_chart(context: RenderContext, notice: notices.RevealChart) -> list[Message]:
    match = context.match(notice.match_id)
    return about(About.LOCK, [match], chart(context, match, under_why=False), overtaken.CHART)


def chart(context: RenderContext, match: Match, *, under_why: bool) -> list[Message]:
    """A typed match has it with the reveal. Others come every week, so theirs waits until someone asks why."""
    if _is_typed(context, match) is under_why:
        return []
    return [reveal.chart(context.tr, sheet) for sheet in sheets.of(context.tx, [match]) if sheet.is_played]


def render_scores(context: RenderContext, notice: notices.Scores) -> list[Message]:
    tx, match = context.tx, context.match(notice.match_id)
    if match.state is not State.SCORED or match.corrections != notice.corrections:
        return []
    [sheet], names = sheets.of(tx, [match]), members.names(tx, match.group_id)
    is_latest = match.corrections or not queries.has_later_result(tx, match)  # the totals already hold that one
    lead = _lead(context, [sheet], names) if is_latest and match.is_in_table else None
    if (replay := tx.session.get(Replay, match.id)) and 1 < replay.place < replay.run_length:
        lead = _lead_in_run(context, match, names)
    action_id = undo.latest_id(tx, match, Deed.RESULT, Deed.CORRECTION)
    is_first = not match.corrections and queries.is_first_played(tx, match, State.SCORED)
    messages = scores.scores(
        context.tr, context.group, sheet, names, lead, replay, action_id=action_id, is_first=is_first
    )
    return about(About.SCORES, [match], messages, action_id)


def render_day_scores(
    context: RenderContext, results: Sequence[notices.MatchNews], *, has_lead: bool = True
) -> list[Message]:
    tx, group = context.tx, context.group
    scored = [sheet for sheet in _sheets(context, results) if sheet.match.state is State.SCORED]
    if not scored:
        return []
    names, is_first = members.names(tx, group.id), queries.is_first_played(tx, scored[0].match, State.SCORED)
    lead = _lead(context, scored, names) if has_lead else None
    messages = scores.day_scores(context.tr, group, scored, names, lead, is_first=is_first)
    return about(About.SCORES, [sheet.match for sheet in scored], messages)


def outdated(context: RenderContext, notice: overtaken.Outdated) -> Tracked:
    """One that still holds of other matches, or of all but a name, is redrawn if it fits."""
    tr, matches = context.tr, [context.match(match_id) for match_id in notice.match_ids]
    redrawn = _redrawn(context, notice, matches[0]) if matches[1:] or notice.is_renamed else []
    if notice.part < len(redrawn) <= notice.parts:
        return Tracked(redrawn[notice.part], notice.message_id, None)
    title = tr.show(", ".join(f"#{match.number}" for match in matches))
    if notice.about == About.LOCK:
        words = tr("The forecasts that stood here for {title} have been overtaken.", title=title)
    elif notice.about == About.SCORES:
        words = tr("The scores that stood here for {title} have been overtaken.", title=title)
    else:
        words = tr("What stood here for {title} has been overtaken.", title=title)
    blank = partial(blank_chart, tr.for_charts().plain("Overtaken")) if notice.is_photo else None
    return Tracked(Message("⬇️ " + words, chart=blank), notice.message_id, None)


def _redrawn(context: RenderContext, notice: overtaken.Outdated, match: Match) -> list[Message]:
    news = [notices.MatchNews(match_id) for match_id in notice.match_ids]
    if notice.about == About.CHANGE:
        return []
    if notice.about == About.FACTORS:
        return picker(context, notices.FactorPicker(match.id))
    if notice.about == About.LOCK:
        return chart(context, match, under_why=False) if notice.is_photo else shared_reveal(context, news)
    if news[1:]:
        return render_day_scores(context, news, has_lead=False)
    return render_scores(context, notices.Scores(match.id, match.corrections))


def ask_for_numbers(request: Request, first: Match, last: Match) -> None:
    request.within(first.group_id).within(last.group_id).reply(Numbers(first.id, last.id))


def all_numbers(context: RenderContext, notice: Numbers) -> list[Message]:
    first, last = context.match(notice.first_id), context.match(notice.last_id)
    matches = [first] if first is last else queries.shared_between(context.tx, first, last)
    played = [sheet for sheet in sheets.of(context.tx, matches) if sheet.is_played]
    if not played:
        return [Message(context.tr("There are no locked forecasts to show."))]
    return numbers.numbers(context.tr, played, _unless_anonymous(context))


def _sheets(context: RenderContext, news: Iterable[notices.MatchNews]) -> list[Sheet]:
    return sheets.of(context.tx, (context.match(notice.match_id) for notice in news))


def _lead(context: RenderContext, scored: Sequence[Sheet], names: dict[int, str]) -> str | None:
    group, match = context.group, scored[-1].match
    rows = table.by_points(table.totals(context.tx, group.id, match.season or 0))
    latest = sheets.counted(sheet for sheet in scored if sheet.match.season == match.season)
    movement = {} if match.corrections else table.movement(rows, table.summed(latest))
    return standings.lead(context.tr, rows, names, movement, group.hides_low_scores)


def _lead_in_run(context: RenderContext, match: Match, names: dict[int, str]) -> str | None:
    so_far = [each for each in queries.in_run(context.tx, match.run_id or 0) if each.number <= match.number]
    rows = table.by_points(table.summed(call for sheet in sheets.of(context.tx, so_far) for call in sheet.members))
    return standings.lead(context.tr, rows, names, {}, context.group.hides_low_scores)


def _unless_anonymous(context: RenderContext) -> reveal.Names:
    return None if context.group.hides_low_scores else members.names(context.tx, context.group.id)


def _is_typed(context: RenderContext, match: Match) -> bool:
    return not (match.is_shared or match.run_id) and context.tx.session.get(FeedLink, match.id) is None


ROUTES = Routes(
    taps={"numbers": ask_for_numbers},
    posts={
        notices.Reveal: revealed,
        notices.SharedReveal: shared_reveal,
        notices.RevealChart: reveal_chart,
        notices.Scores: render_scores,
        notices.DayScores: render_day_scores,
        overtaken.Outdated: outdated,
        Numbers: all_numbers,
    },
)
