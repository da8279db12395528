"""/result, and the scores that follow."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from db import notices
from db.game import queries, results
from db.group import members
from db.records import table
from db.tables import About, Match, State
from domain import limits
from domain.game.question import Kind
from domain.teams.matcher import mentions
from domain.text import Refusal, Text
from domain.typed.naming import split_number
from domain.typed.result import check_not_called_off, names_in, parse_result
from domain.typed.several import split_results
from handlers.conversation import choosing
from handlers.conversation.choosing import Aim, MatchIntent
from handlers.conversation.intents import Question
from handlers.conversation.questions import ask
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game.views.scores import scores
from handlers.views import words
from handlers.views.message import Message, about, clip

_JUST_ENTERED = timedelta(minutes=15)
_UNPLAYED_WAITS = timedelta(days=1)
"""After this, a match that nobody forecast takes a result only if it is named."""
_ECHOED = 10
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class EnterResult(MatchIntent, Question):
    score: str
    """As typed: it can be read only once its teams are known."""

    @classmethod
    def read(cls, text: str) -> Self:
        number, score = split_number(text)
        return cls(Aim(number, names_in(score)), score)

    def run(self, request: Request) -> None:
        _announce(request, [self.enter(request, may_ask=True)])

    def answer(self, request: Request, typed: str) -> None:
        replace(self, score=typed).run(request)

    def enter(self, request: Request, *, may_ask: bool) -> Match:
        match = self._match(request, may_ask=may_ask)
        if may_ask and not _DIGIT.search(self.score):
            question = Text("What was the score of {match}? For example: 2-0", match=words.fixture(request.tr, match))
            ask(request, question, self.at(match), about=match)
        results.enter(request.tx, match, request.actor, parse_result(self.score, match.home, match.away, match.kind))
        return match

    def _match(self, request: Request, *, may_ask: bool) -> Match:
        named = self.aim.named
        check_not_called_off(named)
        match = choosing.which_match(
            request,
            self,
            _likely(request),
            Text("No match is waiting for a result; see /matches. To correct an old one: /result #12 2-0"),
            also=(State.SCORED, State.OPEN, *choosing.CLOSED),
            may_ask=may_ask,
        )
        results.check_kicked_off(request.tx, match)
        # One team's name is too little to rewrite an old result: they may mean a match that is not here.
        is_one_team = named and (mentions(named, match.home) or mentions(named, match.away))
        if is_one_team and results.is_old(request.tx, match) and not choosing.is_singled_out(request, self.aim, match):
            if not may_ask:
                raise Refusal(
                    "That would change an old result. If you mean to, put #{number} first.", number=match.number
                )
            choosing.offer(request, self, [match], Text("That would change an old result. Tap it if you mean to."))
        return match


def result(request: Request, text: str) -> None:
    enter_all(request, [EnterResult.read(each) for each in split_results(text)])


def enter_all(request: Request, typed: Sequence[EnterResult]) -> None:
    """All of them or none. One that is already there is no fault: a feed may have got in first."""
    if len(typed) == 1:
        typed[0].run(request)
        return
    if len(typed) > limits.RESULTS_AT_ONCE:
        raise Refusal("I take up to {limit} results in one message.", limit=limits.RESULTS_AT_ONCE)
    entered: dict[int, Match] = {}
    for each in typed:
        try:
            match = each.enter(request, may_ask=False)
            if match.id in entered:
                raise Refusal("#{number} has two results here.", number=match.number)
            entered[match.id] = match
        except results.AlreadyEntered:
            continue
        except Refusal as refusal:
            line = clip(f"#{each.aim.number} {each.score}" if each.aim.number else each.score, 60)
            raise Refusal("Nothing was saved. “{line}”: {cause}", line=line, cause=refusal) from None
    if not entered:
        raise Refusal("Those results are already in.")
    _announce(request, list(entered.values()))


def _announce(request: Request, entered: Sequence[Match]) -> None:
    request.remember(About.RESULT, entered)
    if not results.announce(request.tx, entered):
        saved = request.tr.listed(words.final_score(request.tr, match) for match in entered[:_ECHOED])
        request.tell(Text("Saved: {results}. Scores come with the day's last result.", results=saved))


def _likely(request: Request) -> list[Match]:
    """Those that wait for a result, or else those that can still be corrected.

    A result that has only just come in fits too: a second /result is often its correction, or the same
    result from another member, and must not land on a match that is still being played.
    """
    now, waiting = request.tx.now, choosing.in_state(request, State.LOCKED)
    played = queries.played(request.tx, waiting)
    waiting = [m for m in waiting if m.kickoff <= now and (m.id in played or now - m.kickoff < _UNPLAYED_WAITS)]
    due = [m.kickoff for m in waiting if m.kind is not Kind.TWO_LEGS]  # a tie waits a week for its second leg
    since = max(now - _JUST_ENTERED, min(due)) if due else now - results.OPEN_TO_CORRECTION
    return waiting + list(queries.scored_since(request.tx, request.group.id, since))


def announce_scores(context: RenderContext, notice: notices.Scores) -> list[Message]:
    tx, match = context.tx, context.match(notice.match_id)
    if match.state is not State.SCORED or match.corrections != notice.corrections:
        return []
    forecasts = queries.forecasts(tx, match)
    has_table = match.corrections or not queries.has_later_result(tx, match)  # the totals already hold that one
    standings = table.by_points(table.totals(tx, match.group_id, match.season or 0)) if has_table else []
    messages = scores(
        context.tr,
        match,
        forecasts,
        members.names(tx, match.group_id),
        standings,
        {} if match.corrections else table.movement(standings, forecasts),
        only_top=context.group.hides_low_scores,
        is_first=not match.corrections and queries.is_first_played(tx, match, State.SCORED),
    )
    return about(About.SCORES, [match], messages)


ROUTES = Routes(
    commands={
        "result": Command(result, Text("enter or correct a score: 2-0"), everyday=True, longest=None, takes_edits=True)
    },
    replies={About.RESULT: result},
    posts={notices.Scores: announce_scores},
)
