"""/why: a forecast explained. The group's once it is locked; one's own only in private."""

from dataclasses import dataclass
from datetime import timedelta

from db.game import history, queries, votes
from db.notices import Notice
from db.records import explanations
from db.tables import Forecast, Match, Reference, State
from domain.facts.replay import ABANDONED_AFTER
from domain.records.group import FactorCount, factor_records
from domain.text import Text
from handlers.conversation import choosing
from handlers.conversation.choosing import Aim, MatchIntent
from handlers.conversation.links import send_to_private_chat
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game import news
from handlers.records.views import why as view
from handlers.views.message import Message

_STILL_TALKED_OF = timedelta(days=1)
_LATEST = 12
_OWN = ("me", "mine")


@dataclass(frozen=True)
class GroupWhy(Notice):
    match_id: int


@dataclass(frozen=True)
class OwnWhy(Notice):
    """Only ever posted to a private chat, whose id is the member's."""

    match_id: int


@dataclass(frozen=True)
class Explain(MatchIntent):
    is_own: bool

    def run(self, request: Request) -> None:
        if_none = Text("There is no forecast to explain yet. /matches shows what is open.")
        also = (State.OPEN, State.LOCKED, State.SCORED)
        match = choosing.which_match(request, self, _likely(request), if_none, also=also)
        _check_exists(request, match)
        if request.incoming.is_private:
            request.within(match.group_id).reply(OwnWhy(match.id))
        elif match.locked_at is None or self.is_own:
            request.reply(view.only_in_private(request.tr, match))
        else:
            request.reply(GroupWhy(match.id))


def command(request: Request, text: str) -> None:
    words = text.split()
    naming = [word for word in words if word.casefold() not in _OWN]
    Explain(Aim.of(" ".join(naming)), is_own=naming != words).run(request)


def of_group(request: Request, match: Match) -> None:
    request = request.within(match.group_id)
    _check_exists(request, match)
    request.reply(GroupWhy(match.id) if match.locked_at else view.only_in_private(request.tr, match))


def own(request: Request, match: Match) -> None:
    request = request.within(match.group_id)
    _check_exists(request, match)
    if request.incoming.is_private:
        request.reply(OwnWhy(match.id))
    else:
        send_to_private_chat(request, "why", match.id)


def _check_exists(request: Request, match: Match) -> None:
    if match.state in (State.VOID, State.SCHEDULED):
        votes.check_open(request.tx, match)


def _likely(request: Request) -> list[Match]:
    """Those being played or just scored. In private, also the open ones that the member has forecast."""
    tx, user_id, in_private = request.tx, request.actor.user_id, request.incoming.is_private
    group_ids = [group.id for group in request.groups]
    scored = queries.in_state(tx, group_ids, State.SCORED, _LATEST)
    fresh = [m for m in scored if m.first_result_at and tx.now - m.first_result_at < _STILL_TALKED_OF]
    current = [
        *choosing.replays(request, ABANDONED_AFTER),
        *queries.in_state(tx, group_ids, State.LOCKED, _LATEST),
        *fresh,
    ]
    upcoming = choosing.in_state(request, State.OPEN)
    if in_private:
        theirs = history.forecast_by(tx, user_id, [match.id for match in upcoming + current])
        current = [match for match in upcoming + current if match.id in theirs] or current
    return current or [*scored[:1], *upcoming]


def explain_group(context: RenderContext, notice: GroupWhy) -> list[Message]:
    tx, match = context.tx, context.match(notice.match_id)
    combined, bayes = (tx.session.get(Forecast, (match.id, who.value)) for who in (Reference.GROUP, Reference.BAYES))
    if combined is None:
        return [Message(context.tr("Nobody forecast #{number}, so there is nothing to explain.", number=match.number))]
    factors = queries.factors(tx, match)
    counts = [FactorCount(f.name, f.weight, f.votes_home, f.votes_even, f.votes_away) for f in factors]
    past = factor_records(history.tallies(tx, match, [factor.key for factor in factors]))
    records = {factor.name: past[factor.key] for factor in factors if factor.key in past}
    explanation = explanations.of_group(tx, match, combined)
    posterior = bayes.chances if bayes else match.start
    explained = view.of_group(context.tr, match, combined.chances, explanation, counts, records, posterior)
    return explained + news.chart(context, match, under_why=True)


def explain_own(context: RenderContext, notice: OwnWhy) -> list[Message]:
    tx, match = context.tx, context.match(notice.match_id)
    forecast = tx.session.get(Forecast, (match.id, context.chat_id))
    explanation = explanations.of_member(tx, match, forecast) if forecast else None
    return view.own(context.tr, context.group.title, match, forecast, explanation)


ROUTES = Routes(
    commands={"why": Command(command, Text("a forecast explained"), everyday=True, in_private=True)},
    taps={"why": of_group, "mywhy": own},
    links={"why": own},
    posts={GroupWhy: explain_group, OwnWhy: explain_own},
)
