"""/matches, /move, /rename and /void."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from db import notices
from db.game import late_votes, matches, queries, undo
from db.game.undo import Deed
from db.tables import About, Match, State
from domain.fold import tidy
from domain.game.question import Outcome
from domain.game.timetable import RESULT_DUE_AFTER
from domain.teams.matcher import sides_named
from domain.text import Refusal, Text
from domain.typed.boundary import is_well_known
from domain.typed.kickoff import describes
from domain.typed.match import names_two_teams, split_kickoff
from domain.typed.naming import names_match, split_naming, split_number
from domain.typed.put_off import split_later, split_old_time, split_postponed, with_minus_in_words
from handlers.conversation import choosing
from handlers.conversation.choosing import Aim, MatchIntent
from handlers.conversation.links import which_group
from handlers.conversation.questions import confirm
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game import own_round
from handlers.game.kickoff import TimedIntent
from handlers.game.views import matches as view
from handlers.views.message import Message, about

_LISTED = {State.LOCKED: 40, State.SCHEDULED: 40, State.WAITING: 20}
_ALSO_MOVABLE = (State.WAITING, State.SCHEDULED, State.LOCKED)
_RENAMING = re.compile("(.+?) (?:to|->|→) (.+)", re.IGNORECASE)
_RENAME_USAGE = Text("Give one team and its new name, like /rename Anchor Friendly to Anchor")


class MatchList(notices.Notice):
    pass


def list_matches(request: Request, _text: str) -> None:
    if request.incoming.is_private:
        own_round.show(request, which_group(request, "picks"))
    else:
        request.reply(MatchList())


def listing(context: RenderContext, _notice: MatchList) -> list[Message]:
    tx, group_id = context.tx, context.group.id
    listed = {state: queries.in_state(tx, [group_id], state, most) for state, most in _LISTED.items()}
    listed[State.OPEN] = queries.open_with_replay(tx, group_id)
    return view.listing(context.tr, listed, {state: queries.count(tx, group_id, state) for state in listed})


@dataclass(frozen=True)
class Move(MatchIntent, TimedIntent):
    is_put_off: bool
    old_time: str = ""

    def restated(self, request: Request) -> str:
        with suppress(ValueError):  # one that was tapped
            if (picked := datetime.fromisoformat(self.when)).tzinfo:
                return f"/move {request.tr.moment(picked)}"
        return f"/move {self.when}"

    def run(self, request: Request) -> None:
        match = _to_move(request, self)
        matches.check_movable(request.tx, match, request.actor)
        if self.old_time and not describes(self.old_time, match.kickoff, request.tx.now, request.group.zone):
            raise Refusal(
                "#{number} kicks off {time}, not “{words}”. Give just its new time, like /move #{number} Sat 15:00",
                number=match.number,
                time=match.kickoff,
                words=self.old_time,
            )
        aimed = self.at(match)
        if self.aim.named and not names_match(self.aim.named, match):  # beside its number: they may be the day
            aimed = replace(aimed, aim=replace(aimed.aim, named=""), when=f"{self.aim.named} {self.when}".strip())
        kickoff = aimed._new_kickoff(request, match)
        if self.is_put_off and kickoff < match.kickoff:
            raise Refusal("That is before its present kick-off. Give the date too, like 12 Apr 21:00.")
        matches.move(request.tx, match, request.actor, kickoff)
        request.remember(About.MATCH, [match])

    def answer(self, request: Request, typed: str) -> None:
        if split_postponed(typed) == ("", True):
            Postpone(self.aim).run(request)
        else:
            super().answer(request, typed)

    def _new_kickoff(self, request: Request, match: Match) -> datetime:
        """Counted from its present one, unless that has passed and would put the new one in the past too."""
        if match.kickoff > request.actor.stamp.at:
            return self.kickoff(request, match, moved_from=match.kickoff)
        with suppress(Refusal):
            return self.kickoff(request, match, moved_from=match.kickoff)
        return self.kickoff(request, match)


class Postpone(MatchIntent):
    def restated(self, request: Request) -> str:
        return "/move postponed"

    def run(self, request: Request) -> None:
        match = _to_move(request, self)
        matches.move(request.tx, match, request.actor, None)
        request.remember(About.MATCH, [match])


def move(request: Request, text: str) -> None:
    number, text = split_number(text)
    text, old_time = split_old_time(text)
    text, has_no_time = split_postponed(text)
    named, when = (text, "") if has_no_time and text.isdecimal() else split_kickoff(with_minus_in_words(text))
    if has_no_time and when:
        raise Refusal("Give either a new time, or /move postponed to put the match aside until it has one.")
    if named and not (has_no_time or named.isdecimal()):
        named, rest = _split_naming(request, named)
        when = f"{rest} {when}".strip()
    when, is_put_off = split_later(when)
    aim = Aim(number, named) if number else Aim.of(named)
    (Postpone(aim) if has_no_time else Move(aim, is_put_off, old_time, when=when, typed_at=request.actor.stamp.at)).run(
        request
    )


def _split_naming(request: Request, words: str) -> tuple[str, str]:
    """Words that name no match and no team belong to the new time, where they are read or asked about."""
    named, rest = split_naming(words, choosing.in_state(request, State.OPEN, *_ALSO_MOVABLE))
    return (words, "") if not named and (is_well_known(words) or names_two_teams(words)) else (named, rest)


def _to_move(request: Request, intent: MatchIntent) -> Match:
    """A match that was put aside may be meant as well as an open one. So may one that an admin has just seen lock."""
    likely = [match for match in choosing.in_state(request, State.OPEN, State.WAITING) if match.opened_at]
    locked = choosing.in_state(request, State.LOCKED)
    typed_at = request.actor.stamp.at
    likely += late_votes.locked_since(request.tx, request.group_ids, typed_at, choosing.SEARCHED)
    lately = [match for match in locked if match not in likely and typed_at - match.kickoff < RESULT_DUE_AFTER]
    if likely and lately and request.actor.is_admin():
        likely += lately
    nothing = Text("No match is open. To move another, give its number: /move #12 Sat 15:00")
    return choosing.which_match(request, intent, likely or locked, nothing, also=_ALSO_MOVABLE)


@dataclass(frozen=True)
class Rename(MatchIntent):
    name: str

    def restated(self, request: Request) -> str:
        return f"/rename {self.aim.named} → {self.name}"

    def run(self, request: Request) -> None:
        likely = choosing.in_state(request, State.OPEN, State.LOCKED)
        match = choosing.which_match(request, self, likely, _RENAME_USAGE, also=(*_ALSO_MOVABLE, State.SCORED))
        sides = sides_named(self.aim.named, match.home, match.away)
        if sides not in ((Outcome.HOME,), (Outcome.AWAY,)):
            raise Refusal(_RENAME_USAGE.template)
        old = matches.rename(request.tx, match, request.actor, sides[0], self.name)
        done = Text("#{number}: {old} is now {new}.", number=match.number, old=old, new=self.name)
        back = f"/rename #{match.number} {self.name} to {old}"
        request.tell(Text("{done} To go back: {command}", done=done, command=back))


def rename(request: Request, text: str) -> None:
    number, text = split_number(tidy(text))
    if not (found := _RENAMING.fullmatch(text)):
        raise Refusal(_RENAME_USAGE.template)
    Rename(Aim(number, found[1]), found[2]).run(request)


@dataclass(frozen=True)
class Void(MatchIntent):
    voters_told: int | None = None
    """How many forecasts the asker has heard that it costs."""

    def restated(self, request: Request) -> str:
        return "/void"

    def run(self, request: Request) -> None:
        tx, tr = request.tx, request.tr
        match = choosing.which_match(
            request,
            self,
            choosing.in_state(request, State.OPEN, State.LOCKED),
            Text("No match is open or waiting for a result. To void an older one, give its number: /void #12"),
            also=(State.WAITING, State.SCHEDULED, State.SCORED),
        )
        matches.check_voidable(tx, match, request.actor)
        voters = len(queries.voters(tx, match))
        if voters != self.voters_told and (voters or not choosing.is_singled_out(request, self.aim, match)):
            question = view.void_question(tr, match, voters)
            confirm(request, question, tr.plain("Void it"), replace(self.at(match), voters_told=voters), about=match)
        matches.void(tx, match, request.actor)
        request.remember(About.MATCH, [match])


def void(request: Request, text: str) -> None:
    Void(Aim.of(text)).run(request)


def moved(context: RenderContext, notice: notices.Moved) -> list[Message]:
    match = context.tx.session.get(Match, notice.match_id)
    if match is None:  # one that has had no card goes with its follow
        return []
    action_id = undo.latest_id(context.tx, match, Deed.MOVE)
    return about(About.CHANGE, [match], [view.moved(context.tr, match, notice, action_id)], action_id)


def voided(context: RenderContext, notice: notices.Voided) -> list[Message]:
    match = context.match(notice.match_id)
    action_id = undo.latest_id(context.tx, match, Deed.VOID)
    return about(About.CHANGE, [match], [view.voided(context.tr, match, notice.by, action_id)], action_id)


ROUTES = Routes(
    commands={
        "matches": Command(list_matches, Text("what is open or waiting for a result"), everyday=True, in_private=True),
        "move": Command(move, Text("change a kick-off"), answers_edits=True),
        "rename": Command(rename, Text("correct a team's name")),
        "void": Command(void, Text("cancel a match"), answers_edits=True),
    },
    posts={MatchList: listing, notices.Moved: moved, notices.Voided: voided},
)
