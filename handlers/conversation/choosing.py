"""Which match is meant: the one numbered, replied to or named, or the only one that fits. Never a guess."""

import re
from collections.abc import Sequence
from typing import Any, NoReturn

from db.game import ballots, queries
from db.tables import Group, Match, State
from domain.teams.names import mentions
from domain.text import Refusal, Text
from domain.typed.match import with_plain_versus
from handlers.conversation.questions import ask
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.views import words as shared_words
from handlers.views.message import clip
from handlers.views.words import Sign

SEARCHED = 400
"""How many matches of one state a team's name is looked for in, nearest first."""
CLOSED = (State.LOCKED, State.WAITING)
"""Where a name that fits no open match is looked for, so that the refusal can say why."""
_OFFERED = 12
_LONGEST_NAMING = 12  # words
_NUMBER = re.compile(r"^[#＃](\d{1,9})\b[\s,:]*|\s[#＃](\d{1,9})$")
_LISTS = (Sign.LOCK, Sign.RESULTS_WANTED)
_LISTED = re.compile(r"^\W?#(\d{1,9})\W? |· \W?#(\d{1,9})\W?$", re.MULTILINE)
_BETWEEN_TEAMS = {"v", "vs", "v.", "vs.", "x", "-", "–"}


def arguments(request: Request) -> str:
    """The command's text without the #12 before or after it."""
    return _NUMBER.sub("", request.text, count=1).strip()


def in_state(request: Request, *states: State) -> list[Match]:
    group_ids = [group.id for group in _groups(request)]
    return [match for state in states for match in queries.in_state(request.tx, group_ids, state, SEARCHED)]


def which_match(
    request: Request,
    likely: Sequence[Match],
    if_none: Text,
    *,
    named: str = "",
    also: Sequence[State] = (),
    may_ask: bool = True,
) -> Match:
    """Choose among `likely`; a team that is `named` is also looked for in the states of `also`, in turn."""
    if request.chosen_match_id is not None:
        return request.match(request.chosen_match_id)
    fitting = _pointed_at(request, named, likely) or (_named(request, named, likely, also) if named else likely)
    if not fitting:
        raise Refusal(if_none.template, **if_none.values)
    if len(fitting) > 1 and not may_ask:
        raise Refusal("That fits several matches. Put its number first, such as #{number}.", number=fitting[0].number)
    if len(fitting) > _OFFERED:
        offer(request, fitting, Text("Which match? For one that is not here, reply with its number, such as #12."))
    if len(fitting) > 1:
        offer(request, fitting, Text("Which match?"))
    return request.match(fitting[0].id)


def offer(request: Request, matches: Sequence[Match], question: Text) -> NoReturn:
    """The command runs again on the match that is tapped."""
    choices = [(_label(request, match), match.id) for match in matches[:_OFFERED]]
    ask(request, "which match", {"command": request.command, "text": request.text}, question, choices)


def is_singled_out(request: Request, match: Match) -> bool:
    """Whether it was tapped, numbered or replied to."""
    return request.chosen_match_id == match.id or list(_pointed_at(request, "", ())) == [match]


def replied_about(request: Request) -> list[Match]:
    """The match in the heading of the message replied to, or else those that it lists."""
    replied = request.incoming.replied_to
    if number := shared_words.number_in_heading(replied):
        numbers = [number]
    else:
        numbers = listed_numbers(replied) if replied.startswith(_LISTS) else []
    return list(queries.numbered(request.tx, [group.id for group in _groups(request)], numbers)) if numbers else []


def listed_numbers(message: str) -> list[int]:
    return [int(first or last) for first, last in _LISTED.findall(message)]


def split_naming(text: str, matches: Sequence[Match]) -> tuple[str, str]:
    """The opening or closing words that name one of these matches, if any do, and the rest."""
    words = text.split()
    for length in range(min(len(words), _LONGEST_NAMING), 0, -1):
        for part, rest in (words[:length], words[length:]), (words[-length:], words[:-length]):
            naming = " ".join(part)
            if any(map(str.isalpha, naming)) and any(names_match(naming, match) for match in matches):
                return naming, " ".join(rest)
    return "", text


def names_match(text: str, match: Match) -> bool:
    """`chelsea`, `Real v Chelsea` and `Chelsea Real Madrid` all name Real Madrid v Chelsea."""
    return _names(text, match.home, match.away) or _names(text, match.away, match.home)


def swaps_sides(text: str, match: Match) -> bool:
    """Whether it names both teams, the away side first."""
    is_one_team = mentions(text, match.away)
    return _names(text, match.away, match.home) and not (is_one_team or _names(text, match.home, match.away))


def _names(text: str, one: str, other: str) -> bool:
    """Whether the text is `one`, alone or before the `other`."""
    words = [word for word in with_plain_versus(text).split() if word.lower() not in _BETWEEN_TEAMS]
    del words[_LONGEST_NAMING + 1 :]
    cuts = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words) + 1))
    return any(mentions(first, one) and (not second or mentions(second, other)) for first, second in cuts)


def _pointed_at(request: Request, named: str, likely: Sequence[Match]) -> Sequence[Match]:
    if typed := _NUMBER.search(request.text):
        number = int(typed[1] or typed[2])
        if numbered := queries.numbered(request.tx, [group.id for group in _groups(request)], [number]):
            _check_agrees(request, named, numbered, likely)
            return numbered
        raise Refusal("There is no match #{number} here. /matches lists them.", number=number)
    replied = [match for match in replied_about(request) if not named or names_match(named, match)]
    if request.incoming.is_private:  # two groups' matches may share a number
        return replied
    likely_ids = {match.id for match in likely}
    return [match for match in replied if match.id in likely_ids] or replied


def _check_agrees(request: Request, named: str, numbered: Sequence[Match], likely: Sequence[Match]) -> None:
    if named and not any(names_match(named, match) for match in numbered):
        for other in (match for match in likely if names_match(named, match)):
            raise Refusal(
                "#{number} is {match}, but “{words}” is in #{other}. Give just one of them.",
                number=numbered[0].number,
                match=shared_words.fixture(request.tr, numbered[0]),
                words=clip(named, 60),
                other=other.number,
            )


def _named(request: Request, named: str, likely: Sequence[Match], also: Sequence[State]) -> Sequence[Match]:
    for state in (None, *also):
        pool = in_state(request, state) if state else likely
        if fitting := [match for match in pool if names_match(named, match)]:
            return fitting
    raise Refusal(
        "No match here fits “{words}”. /matches lists them, each with a number such as #12.",
        words=clip(named, 60),
    )


def _groups(request: Request) -> list[Group]:
    return ballots.groups_of(request.tx, request.actor.user_id) if request.incoming.is_private else [request.group]


def _label(request: Request, match: Match) -> str:
    tr = request.tr
    label = f"#{match.number} " + (
        shared_words.final_score(tr, match) if match.score else shared_words.fixture(tr, match)
    )
    if request.incoming.is_private:
        return f"{label} · {tr.show(request.tx.session.get_one(Group, match.group_id).title)}"
    return label


def chosen(request: Request, known: dict[str, Any]) -> None:
    if request.incoming.tap_id:
        request.chosen_match_id = request.numbers(1)[0]
        request.run(known["command"], known["text"])
    elif number := re.fullmatch(r"#?(\d{1,9})", request.text):
        request.run(known["command"], f"#{number[1]} {known['text']}")
    else:
        raise Refusal("Tap one of the buttons, or reply with the match's number, such as #12.")


ROUTES = Routes(answers={"which match": chosen})
