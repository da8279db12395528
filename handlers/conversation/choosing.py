"""Which match is meant: the one numbered, replied to or named, or the only one that fits. Never a guess."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import NoReturn, Self

from db.game import queries
from db.tables import About, Group, Match, State
from domain.text import Refusal, Text
from domain.typed.naming import names_match, split_number
from handlers.conversation.intents import Intent, Question
from handlers.conversation.questions import ask, confirm
from handlers.conversation.request import NoGroup, Request
from handlers.views import words
from handlers.views.message import clip

SEARCHED = 400
"""How many matches of one state a team's name is looked for in, nearest first."""
TAKING_NO_VOTES = (State.LOCKED, State.WAITING)
"""Where a name that fits no open match is looked for, so that the refusal can say why."""
WHICH_OF_ALL = Text("Which match? For one that is not here, reply with its number, such as #12.")
_OFFERED = 12
_STILL_MEANT = timedelta(minutes=1)


@dataclass(frozen=True)
class Aim:
    """How a member has pointed at a match."""

    number: int | None = None
    named: str = ""
    match_id: int | None = None
    """Set once it is known for certain, as by a tap."""
    shown: tuple[tuple[int, str], ...] = ()
    """The matches that a question was about, each as it stood then."""

    @classmethod
    def of(cls, text: str) -> Self:
        """From words that do nothing but name a match, where even a bare `2` is its number."""
        number, named = split_number(text)
        return cls(int(named)) if number is None and named.isdecimal() and len(named) < 10 else cls(number, named)


@dataclass(frozen=True)
class MatchIntent(Intent):
    aim: Aim

    def at(self, match: Match) -> Self:
        return replace(self, aim=replace(self.aim, match_id=match.id, shown=(_as_it_stands(match),)))

    def restated(self, request: Request) -> str | None:
        """The command, if it changes its match. An answer then holds only for the match as it stood when asked."""
        return None

    def unplaced(self, request: Request, likely: Sequence[Match]) -> Refusal:
        """Why its words name no match."""
        return Refusal(
            "No match here fits “{words}”. /matches lists them, each with a number such as #12.",
            words=clip(self.aim.named, 60),
        )

    def still_offered(self, request: Request, matches: Sequence[Match], question: Text) -> tuple[Sequence[Match], Text]:
        """Those of the matches that can be chosen now, and the question to ask."""
        return matches, question


@dataclass(frozen=True)
class WhichMatch(Question):
    intent: MatchIntent

    def answer(self, request: Request, typed: str) -> None:
        if (number := Aim.of(typed).number) is None:
            raise Refusal("Tap one of the buttons, or reply with the match's number, such as #12.")
        replace(self.intent, aim=replace(self.intent.aim, number=number, match_id=None)).run(request)


def in_state(request: Request, *states: State) -> list[Match]:
    group_ids = [group.id for group in request.groups]
    return [match for state in states for match in queries.in_state(request.tx, group_ids, state, SEARCHED)]


def replays(request: Request, locked_within: timedelta = _STILL_MEANT) -> list[Match]:
    """The replay that is on, which `in_state` never gives. One can lock while a vote for it is being typed."""
    return queries.replays_since(request.tx, request.group_ids, request.actor.stamp.at - locked_within)


def to_vote_on(request: Request) -> list[Match]:
    return [*replays(request), *in_state(request, State.OPEN)]


def which_match(
    request: Request,
    intent: MatchIntent,
    likely: Sequence[Match],
    if_none: Text,
    *,
    also: Sequence[State] = (),
    may_ask: bool = True,
) -> Match:
    """Choose among `likely`; a team that is named is also looked for in the states of `also`, in turn."""
    aim = intent.aim
    if not request.group_ids:
        raise NoGroup(request)
    is_in_doubt = request.subject.about is About.UNKNOWN and aim.number is None and aim.match_id is None
    if is_in_doubt:  # it replies to a message that may be about any match
        likely = with_recent(request, likely)
    fitting = _pointed_at(request, aim, likely) or (_named(request, intent, likely, also) if aim.named else likely)
    if not fitting:
        raise Refusal(if_none.template, **if_none.values)
    must_ask = len(fitting) > 1 or (is_in_doubt and not aim.named)
    if must_ask and not may_ask:
        raise Refusal("That fits several matches. Put its number first, such as #{number}.", number=fitting[0].number)
    if must_ask:
        offer(
            request, intent, fitting, WHICH_OF_ALL if is_in_doubt or len(fitting) > _OFFERED else Text("Which match?")
        )
    match = request.match(fitting[0].id)
    check_unchanged(request, intent, match, intent.at(match))
    return match


def check_unchanged(request: Request, intent: MatchIntent, match: Match, afresh: Intent) -> None:
    has_changed = any(each[0] == match.id and each != _as_it_stands(match) for each in intent.aim.shown)
    if has_changed and (command := intent.restated(request)):
        tr = request.tr
        question = Text(
            "{match} has changed since I asked. {now} Go ahead all the same?",
            match=words.fixture(tr, match),
            now=words.standing(tr, match),
        )
        confirm(request, question, tr.plain("Yes: {command}", command=clip(command, 50)), afresh, about=match)


def _as_it_stands(match: Match) -> tuple[int, str]:
    return match.id, f"{match.home}|{match.away}|{match.state}|{match.kickoff.timestamp()}|{match.score}"


def with_recent(request: Request, likely: Sequence[Match]) -> list[Match]:
    """These, and then the latest that have closed."""
    group_ids, closed = [group.id for group in request.groups], (State.LOCKED, State.SCORED, State.VOID)
    recent = [m for state in closed for m in queries.in_state(request.tx, group_ids, state, _OFFERED) if m.opened_at]
    recent.sort(key=lambda match: match.kickoff, reverse=True)
    return list({match.id: match for match in (*likely, *recent)}.values())


def offer(request: Request, intent: MatchIntent, matches: Sequence[Match], question: Text) -> NoReturn:
    matches, question = intent.still_offered(request, matches, question)
    offered = matches[:_OFFERED]
    by_number = WhichMatch(replace(intent, aim=replace(intent.aim, shown=tuple(map(_as_it_stands, offered)))))
    ask(request, question, by_number, [(_label(request, match), intent.at(match)) for match in offered])


def is_singled_out(request: Request, aim: Aim, match: Match) -> bool:
    """Whether it was tapped, numbered or replied to."""
    return list(_pointed_at(request, replace(aim, named=""), ())) == [match]


def replied_about(request: Request) -> list[Match]:
    """The matches of the message replied to, in its order."""
    subject, group_ids = request.subject, request.group_ids
    if subject.about is About.ROUND:
        return [match for match in queries.in_round(request.tx, subject.ref) if match.group_id in group_ids]
    found = (request.tx.session.get(Match, match_id) for match_id in subject.match_ids)
    return [match for match in found if match and match.group_id in group_ids]


def edited_away(request: Request, about: About, meant: Sequence[Match]) -> list[Match]:
    """The matches that a member's message dealt with before its edit, and no longer does."""
    earlier = replied_about(request) if request.subject.about is about else []
    return [match for match in earlier if match.id not in {each.id for each in meant}]


def _pointed_at(request: Request, aim: Aim, likely: Sequence[Match]) -> Sequence[Match]:
    if aim.match_id is not None:
        return [request.match(aim.match_id)]
    if aim.number is not None:
        if numbered := queries.numbered(request.tx, request.group_ids, [aim.number]):
            numbered = [match for match in numbered if match in likely or not match.run_id] or numbered
            _check_agrees(request, aim.named, numbered, likely)
            return numbered
        raise Refusal("There is no match #{number} here. /matches lists them.", number=aim.number)
    replied = [match for match in replied_about(request) if not aim.named or names_match(aim.named, match)]
    likely_ids = {match.id for match in likely}
    return [match for match in replied if match.id in likely_ids] or replied


def _check_agrees(request: Request, named: str, numbered: Sequence[Match], likely: Sequence[Match]) -> None:
    if named and not any(names_match(named, match) for match in numbered):
        for other in (match for match in likely if names_match(named, match)):
            raise Refusal(
                "#{number} is {match}, but “{words}” is in #{other}. Give just one of them.",
                number=numbered[0].number,
                match=words.fixture(request.tr, numbered[0]),
                words=clip(named, 60),
                other=other.number,
            )


def _named(request: Request, intent: MatchIntent, likely: Sequence[Match], also: Sequence[State]) -> Sequence[Match]:
    for state in (None, *also):
        pool = in_state(request, state) if state else likely
        if fitting := [match for match in pool if names_match(intent.aim.named, match)]:
            return fitting
    raise intent.unplaced(request, likely)


def _label(request: Request, match: Match) -> str:
    tr = request.tr
    label = f"#{match.number} {words.told_apart(tr, match)}"
    if request.incoming.is_private:
        return f"{label} · {tr.show(request.tx.session.get_one(Group, match.group_id).title)}"
    return label
