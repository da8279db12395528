"""Reminders, /reminders, and the request for missing results."""

from db.following import nudges, queries
from db.game import queries as match_queries
from db.group import members
from db.notices import Reminder, ResultWanted
from db.tables import State
from domain.game.timetable import is_night
from domain.text import Refusal, Text
from domain.typed.result import names_in
from domain.typed.several import split_results
from handlers.conversation.choosing import listed_numbers
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.following.views import nudges as view
from handlers.views.message import Message
from handlers.views.words import Sign


def reminder(context: RenderContext, reminders: list[Reminder]) -> list[Message]:
    """Who has not voted is worked out as it is sent, and it is not sent late into the night."""
    tx, group = context.tx, context.group
    matches = [
        m for m in (context.match(r.match_id) for r in reminders) if m.state is State.OPEN and m.kickoff > tx.now
    ]
    players, absent = queries.remindable(tx, group.id), set()
    for match in matches:
        on_card = match_queries.open_in_round(tx, match.round_id) if match.is_shared and match.round_id else [match]
        absent |= players - queries.in_matches(tx, [each.id for each in on_card])
    if not absent or is_night(tx.now, group.zone):
        return []
    return view.reminder(
        context.tr, matches, {id_: name for id_, name in members.names(tx, group.id).items() if id_ in absent}
    )


def mute(request: Request) -> None:
    _choose(request, wanted=False)


def reminders(request: Request) -> None:
    if request.text.lower() not in ("on", "off"):
        raise Refusal("For yourself: /reminders on or /reminders off. For the whole group: /settings reminders off")
    _choose(request, wanted=request.text.lower() == "on")


def _choose(request: Request, *, wanted: bool) -> None:
    nudges.choose_reminders(request.tx, request.group, request.actor, wanted=wanted)
    on, off = (
        Text("I will remind you when you have not voted."),
        Text("No more reminders for you. /reminders on brings them back."),
    )
    request.tell(on if wanted else off, alert=True)


def results_wanted(context: RenderContext, wanted: list[ResultWanted]) -> list[Message]:
    matches = [match for match in (context.match(notice.match_id) for notice in wanted) if match.state is State.LOCKED]
    matches.sort(key=lambda match: (match.kickoff, match.number))
    return (
        view.results_wanted(context.tr, matches, is_night=is_night(context.tx.now, context.group.zone))
        if matches
        else []
    )


def replied_with_results(request: Request) -> None:
    """Bare scores belong to the listed matches in order, but only if there is one for each."""
    typed, listed = split_results(request.text), listed_numbers(request.incoming.replied_to)
    if not listed or not any(map(str.isdigit, request.text)):
        return
    if not any(map(names_in, typed)):
        if len(typed) != len(listed):
            raise Refusal("I need one score for each match, or which is which: #{number} 2-0", number=listed[0])
        typed = [f"#{number} {score}" for number, score in zip(listed, typed, strict=True)]
    request.run("result", "\n".join(typed))


ROUTES = Routes(
    commands={"reminders": Command(reminders, Text("turn your own reminders on or off"))},
    taps={"mute": mute},
    replies={Sign.RESULTS_WANTED: replied_with_results},
    posts={Reminder: reminder, ResultWanted: results_wanted},
)
