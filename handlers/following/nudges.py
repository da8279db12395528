"""Reminders, /reminders, and the request for missing results."""

from dataclasses import replace

from db.following import nudges, queries
from db.following.nudges import lacking, remindable, still_open
from db.game import queries as match_queries
from db.game import rounds
from db.group import members
from db.notices import Reminder, ResultWanted
from db.tables import About, Match, State
from domain import limits
from domain.game.timetable import is_night
from domain.text import Refusal, Text
from domain.typed.several import split_results
from handlers.conversation.choosing import Aim, replied_about
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.following.views import nudges as view
from handlers.game import own_round
from handlers.game.results import EnterResults, TypedResult
from handlers.views.message import Message, about


def reminder(context: RenderContext, notices: list[Reminder]) -> list[Message]:
    """Someone may have voted while it waited, and it is not sent late into the night."""
    tx, tr, group = context.tx, context.tr, context.group
    matches = still_open(tx, [context.match(match_id) for match_id in {notice.match_id for notice in notices}])
    meant, players = {notice.user_id for notice in notices}, remindable(tx, group.id)
    absent = lacking(tx, players if 0 in meant else players & meant, matches)
    if not absent or is_night(tx.now, group.zone):
        return []
    matches = [match for match in matches if lacking(tx, absent, [match])]
    if context.chat_id > 0:
        [picks] = own_round.draw(context, own_round.OwnRound(), view.next_lock(tr, matches[0]))
        return [replace(picks, keyboard=[*picks.keyboard, [view.mute_button(tr)]])]
    return view.reminder(tr, matches, {id_: name for id_, name in members.names(tx, group.id).items() if id_ in absent})


def mute(request: Request) -> None:
    _choose(request, wanted=False)


def reminders(request: Request, text: str) -> None:
    if text.lower() not in ("on", "off"):
        raise Refusal("For yourself: /reminders on or /reminders off. For the whole group: /settings reminders off")
    _choose(request, wanted=text.lower() == "on")


def _choose(request: Request, *, wanted: bool) -> None:
    for group in request.groups:  # in private, all of theirs
        nudges.choose_reminders(request.tx, request.within(group.id).group, request.actor, wanted=wanted)
    on, off = (
        Text("I will remind you when you have not voted."),
        Text("No more reminders for you. /reminders on brings them back."),
    )
    request.tell(on if wanted else off, alert=True)


def results_wanted(context: RenderContext, wanted: list[ResultWanted]) -> list[Message]:
    matches = [match for match in (context.match(notice.match_id) for notice in wanted) if match.state is State.LOCKED]
    matches.sort(key=lambda match: (match.kickoff, match.number))
    at_night = is_night(context.tx.now, context.group.zone)
    messages = (
        view.results_wanted(context.tr, matches, queries.offers(context.tx, matches), is_night=at_night)
        if matches
        else []
    )
    return about(About.RESULTS_WANTED, matches, messages)


def take_offer(request: Request, match: Match, home: int, away: int) -> None:
    """It is as if the member had typed that score. A tap never overwrites a result."""
    if match.score:
        raise Refusal("#{number} already has a result. /result corrects it.", number=match.number)
    score = queries.offers(request.tx, [match]).get(match.id)
    if score is None or score.goals != (home, away):
        raise Refusal("The feed no longer gives that score. Reply with the right one.")
    EnterResults((TypedResult(Aim(match.number), f"{home}-{away}"),), is_final=True).run(request)
    others = match_queries.in_state(request.tx, [match.group_id], State.LOCKED, limits.RESULTS_AT_ONCE)
    if match.is_shared and queries.offers(request.tx, [other for other in others if other.is_shared]):
        rounds.hold_scores(request.tx, match.group_id)
        request.tell(Text("Saved: {results} Scores come with the day's last result.", results=f"{home}–{away}."))


def replied_with_results(request: Request, text: str) -> None:
    """Bare scores belong to the listed matches in order, but only if there is one for each."""
    listed = replied_about(request)
    if not listed or not any(map(str.isdigit, text)):
        return
    typed = [TypedResult.read(each) for each in split_results(text)]
    if all(each.aim == Aim() for each in typed):
        if len(typed) != len(listed):
            raise Refusal("I need one score for each match, or which is which: #{number} 2-0", number=listed[0].number)
        typed = [replace(each, aim=Aim(match.number)) for each, match in zip(typed, listed, strict=True)]
    EnterResults(tuple(typed)).run(request)


ROUTES = Routes(
    commands={"reminders": Command(reminders, Text("turn your own reminders on or off"), in_private=True)},
    taps={"mute": mute, "offer": take_offer},
    replies={About.RESULTS_WANTED: replied_with_results},
    posts={Reminder: reminder, ResultWanted: results_wanted},
)
