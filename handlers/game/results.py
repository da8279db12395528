"""/result."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from db.game import queries, results
from db.tables import About, Match, State
from domain import limits
from domain.game.question import Kind, Score
from domain.game.timetable import may_be_over
from domain.teams.matcher import mentions
from domain.text import Refusal, Text
from domain.typed.naming import split_naming, split_number
from domain.typed.result import check_not_called_off, has_score, names_in, parse_result, says_it_is_over
from domain.typed.several import split_results
from domain.typed.words import is_a_question, without_doubt
from handlers.conversation import choosing
from handlers.conversation.choosing import Aim, MatchIntent
from handlers.conversation.intents import Intent, Question
from handlers.conversation.questions import ask, confirm
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game.views.scores import is_it_final, results_stand, what_score
from handlers.views import words
from handlers.views.message import clip

_JUST_BEGUN = timedelta(minutes=5)
_JUST_ENTERED = timedelta(minutes=15)
_UNPLAYED_WAITS = timedelta(days=1)
"""After this, a match that nobody forecast takes a result only if it is named."""
_ECHOED = 10
_RARE_GOALS = 10
"""So many are likelier a slip, or banter such as 50-50."""
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class TypedResult(MatchIntent, Question):
    """One line of a /result. `EnterResults` stores them."""

    score: str
    """As typed: it can be read only once its teams are known."""
    is_aggregate: bool = False
    """Whether the asker has been asked for a tie's aggregate, or has confirmed that this is it."""

    @classmethod
    def read(cls, text: str) -> Self:
        number, score = split_number(text)
        return cls(Aim(number, names_in(score)), score)

    def run(self, request: Request) -> None:
        EnterResults((self,)).run(request)

    def restated(self, request: Request) -> str:
        return f"/result {self.score}"

    def unplaced(self, request: Request, likely: Sequence[Match]) -> Refusal:
        _, rest = split_naming(self.aim.named, likely)
        if split_naming(rest, likely)[0]:  # teams of two matches
            return super().unplaced(request, likely)
        return Refusal(
            "“{words}” is neither a team here nor part of a score. Give just the final score, like /result 2-0. "
            "/matches lists the teams.",
            words=clip(rest, 60),
        )

    def answer(self, request: Request, typed: str) -> None:
        replace(self, score=typed).run(request)

    def read_for_match(self, request: Request, *, may_ask: bool) -> tuple[Match, Score]:
        match = self._match(request, may_ask=may_ask)
        if may_ask and not (_DIGIT.search(self.score) or has_score(self.score)):
            ask(request, what_score(request.tr, match), replace(self.at(match), is_aggregate=True), about=match)
        score = parse_result(self.score, match.home, match.away, match.kind)
        if may_ask or score != match.score:
            results.check(request.tx, match, request.actor, score)
        return match, score

    def may_be_one_leg(self, request: Request, match: Match) -> bool:
        """The clock cannot tell: the second leg's time is not known."""
        was_asked = request.subject.about is About.RESULTS_WANTED and match.id in request.subject.match_ids
        is_trial = request.tx.now - match.kickoff <= _JUST_BEGUN  # no leg has a score yet
        is_plain = self.is_aggregate or was_asked or is_trial or says_it_is_over(self.score)
        return match.kind is Kind.TWO_LEGS and not is_plain

    def _match(self, request: Request, *, may_ask: bool) -> Match:
        named = self.aim.named
        check_not_called_off(named)
        match = choosing.which_match(
            request,
            self,
            _likely(request),
            Text("No match is waiting for a result; see /matches. To correct an old one: /result #12 2-0"),
            also=(State.SCORED, State.OPEN, *choosing.TAKING_NO_VOTES),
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


@dataclass(frozen=True)
class EnterResults(Intent):
    """All of them or none."""

    lines: tuple[TypedResult, ...]
    is_final: bool = False
    """Whether the asker has said that a result is final which the clock, or its size, puts in doubt."""

    def run(self, request: Request) -> None:
        tx, tr, read = request.tx, request.tr, self._read(request)
        meant, new = [match for _, match, _ in read], [each for each in read if each[2] != each[1].score]
        if not new:
            raise Refusal("Those results are already in.")
        if kept := [match for match in choosing.edited_away(request, About.RESULT, meant) if match.score]:
            request.tell(results_stand(kept))
        self._check_final(request, new)
        entered = [match for _, match, _ in new]
        results.enter(tx, [(match, score) for _, match, score in new], request.actor)
        request.remember(About.RESULT, meant)
        if not results.announce(tx, entered):
            saved = " ".join(f"{words.final_score(tr, m)}. {words.verdict(tr, m)}" for m in entered[:_ECHOED])
            request.tell(Text("Saved: {results} Scores come with the day's last result.", results=saved))

    def _check_final(self, request: Request, read: list[tuple[TypedResult, Match, Score]]) -> None:
        """One yes does for all that the clock doubts. Each tie is asked about."""
        tr, aimed = request.tr, [line.at(match) for line, match, _ in read]
        for place, (line, match, score) in enumerate(read):
            question = is_it_final(tr, match, score)
            if line.may_be_one_leg(request, match):
                aimed[place] = replace(aimed[place], is_aggregate=True, score=without_doubt(line.score))
                sure = replace(self, lines=tuple(aimed))
            elif request.incoming.edited_after is not None and match.score and match.result_by != request.actor.user_id:
                question = Text(  # an old message must not overwrite someone's correction unawares
                    "It now stands as {now}. Is {score} the final result?",
                    now=words.final_score(tr, match),
                    score=words.whole_score(tr, match, score),
                )
                sure = replace(self, lines=tuple(aimed))
            elif is_a_question(line.score):
                aimed[place] = replace(aimed[place], score=without_doubt(line.score))
                question = Text("Is {score} the final result?", score=words.whole_score(tr, match, score))
                sure = replace(self, lines=tuple(aimed))
            elif not (self.is_final or says_it_is_over(line.score)) and _may_not_be_final(request, line.aim, match):
                sure = EnterResults(tuple(aimed), is_final=True)
            elif not self.is_final and max(score.goals) >= _RARE_GOALS:
                question = Text("Is {score} the final result?", score=words.whole_score(tr, match, score))
                sure = EnterResults(tuple(aimed), is_final=True)
            else:
                continue
            confirm(request, question, tr.plain("Yes, it is final"), sure, about=match)

    def _read(self, request: Request) -> list[tuple[TypedResult, Match, Score]]:
        """Among several, one that is already there is no fault: a feed may have got in first."""
        if len(self.lines) == 1:
            return [(self.lines[0], *self.lines[0].read_for_match(request, may_ask=True))]
        if len(self.lines) > limits.RESULTS_AT_ONCE:
            raise Refusal("I take up to {limit} results in one message.", limit=limits.RESULTS_AT_ONCE)
        read: dict[int, tuple[TypedResult, Match, Score]] = {}
        for each in self.lines:
            if each.aim.match_id:
                match = request.match(each.aim.match_id)
                afresh = EnterResults(tuple(line.at(match) if line is each else line for line in self.lines))
                choosing.check_unchanged(request, each, match, afresh)
            try:
                match, score = each.read_for_match(request, may_ask=False)
                if match.id in read and read[match.id][2] != score:
                    raise Refusal("#{number} has two results here.", number=match.number)
                read[match.id] = each, match, score
            except Refusal as refusal:
                line = clip(f"#{each.aim.number} {each.score}" if each.aim.number else each.score, 60)
                raise Refusal("Nothing was saved. “{line}”: {cause}", line=line, cause=refusal) from None
        return list(read.values())


def result(request: Request, text: str) -> None:
    EnterResults(tuple(map(TypedResult.read, split_results(text)))).run(request)


def _may_not_be_final(request: Request, aim: Aim, match: Match) -> bool:
    """A score in the very first minutes is no live one. If it can mean no other match, someone is trying the game."""
    tx = request.tx
    if match.score or may_be_over(match.kickoff, match.kind, tx.now):
        return False
    if tx.now - match.kickoff > _JUST_BEGUN:
        return match.kind is not Kind.TWO_LEGS  # whose own question has been put
    is_aimed = bool(aim.named) or choosing.is_singled_out(request, aim, match)
    return not is_aimed and queries.count(tx, match.group_id, State.SCORED) > 0


def _likely(request: Request) -> list[Match]:
    """Those that wait for a result, or else those that can still be corrected.

    While none of them can be over, the day's results fit too. So does one that has only just come in: a second
    /result is often its correction, or the same result from another member.
    """
    now, waiting = request.tx.now, choosing.in_state(request, State.LOCKED)
    played = queries.played(request.tx, waiting)
    waiting = [m for m in waiting if m.kickoff <= now and (m.id in played or now - m.kickoff < _UNPLAYED_WAITS)]
    due = [m.kickoff for m in waiting if m.kind is not Kind.TWO_LEGS and may_be_over(m.kickoff, m.kind, now)]
    since = max(now - _JUST_ENTERED, min(due)) if due else now - results.OPEN_TO_CORRECTION
    return waiting + list(queries.scored_since(request.tx, request.group.id, since))


ROUTES = Routes(
    commands={
        "result": Command(result, Text("enter or correct a score: 2-0"), everyday=True, longest=None, takes_edits=True)
    },
    replies={About.RESULT: result},
)
