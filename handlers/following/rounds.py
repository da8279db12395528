"""A whole round on one card, from its posting to its digest."""

from collections.abc import Iterable

from db import notices
from db.following import queries
from db.game import factors, rounds
from db.game import queries as match_queries
from db.group import members
from db.records import table
from db.store import Tx
from db.tables import About, Forecast, Match, Round, State
from domain.text import Refusal, StaleButton
from handlers.conversation.rendering import RenderContext, Tracked
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.following.views import round_card, round_news
from handlers.views.message import Message, about


def bring_back(request: Request, round_id: int) -> None:
    _open_matches(request, round_id)
    request.reply(notices.RoundCard(round_id))


def my_round(request: Request, round_id: int) -> None:
    matches = _open_matches(request, round_id)
    own = {m.id: f for m in matches if (f := request.tx.session.get(Forecast, (m.id, request.actor.user_id)))}
    request.tell(round_card.progress(request.tr, matches, own), alert=True)


def _open_matches(request: Request, round_id: int) -> list[Match]:
    round_ = request.tx.session.get(Round, round_id)
    if round_ is None or round_.group_id != request.group.id:
        raise StaleButton
    if matches := list(match_queries.open_in_round(request.tx, round_.id)):
        return matches
    raise Refusal("Every match on this card has locked.")


def card(context: RenderContext, notice: notices.RoundCard | notices.RoundRefresh) -> Tracked | list[Message]:
    tx, round_ = context.tx, context.tx.session.get_one(Round, notice.round_id)
    is_refresh = isinstance(notice, notices.RoundRefresh)
    if is_refresh and round_.card_message_id is None:
        return []
    matches = match_queries.open_in_round(tx, round_.id)
    names = members.who_is_in(tx, context.group, queries.in_matches(tx, [match.id for match in matches]))
    gut_feelings, with_evidence = match_queries.gut_feelings(tx, matches), factors.with_evidence(tx, matches)
    message = round_card.round_card(context.tr, round_, matches, gut_feelings, names, with_evidence)
    [message] = about(About.ROUND, [], [message], round_.id)

    def remember(writing: Tx, message_id: int) -> None:
        rounds.remember_card(writing, notice.round_id, context.chat_id, message_id)

    return Tracked(message, round_.card_message_id if is_refresh else None, remember if matches else None)


def shared_reveal(context: RenderContext, reveals: list[notices.SharedReveal]) -> list[Message]:
    tx, matches = context.tx, [match for match in _matches(context, reveals) if match.locked_at]
    if not matches:  # reopened since
        return []
    names = None if context.group.hides_low_scores else members.names(tx, context.group.id)
    is_first = match_queries.is_first_played(tx, matches[0], State.LOCKED, State.SCORED)
    messages = round_news.shared_reveal(context.tr, matches, queries.forecasts_in(tx, matches), names, is_first)
    return about(About.LOCK, matches, messages)


def day_scores(context: RenderContext, scored: list[notices.DayScores]) -> list[Message]:
    tx, group = context.tx, context.group
    matches = [match for match in _matches(context, scored) if match.state is State.SCORED]
    if not matches:
        return []
    forecasts = queries.forecasts_in(tx, matches)
    standings = table.by_points(table.totals(tx, group.id, matches[-1].season or 0))
    return round_news.day_scores(
        context.tr,
        matches,
        forecasts,
        members.names(tx, group.id),
        standings,
        table.movement(standings, forecasts),
        match_queries.exact_hits(tx, matches),
        group=group,
        is_first=match_queries.is_first_played(tx, matches[0], State.SCORED),
    )


def digest(context: RenderContext, notice: notices.Digest) -> list[Message]:
    tx, group = context.tx, context.group
    matches = queries.scored_in_round(tx, notice.round_id)
    return round_news.digest(
        context.tr,
        tx.session.get_one(Round, notice.round_id),
        matches,
        queries.forecasts_in(tx, matches),
        members.names(tx, group.id),
        table.by_points(table.totals(tx, group.id, group.season)),
        only_top=group.hides_low_scores,
        is_revised=isinstance(notice, notices.NewWinner),
    )


def _matches(context: RenderContext, about: Iterable[notices.MatchNews]) -> list[Match]:
    return sorted((context.match(notice.match_id) for notice in about), key=lambda match: (match.kickoff, match.number))


ROUTES = Routes(
    taps={"round": bring_back, "my round": my_round},
    posts={
        notices.RoundCard: card,
        notices.RoundRefresh: card,
        notices.SharedReveal: shared_reveal,
        notices.DayScores: day_scores,
        notices.Digest: digest,
        notices.NewWinner: digest,
    },
)
