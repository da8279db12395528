"""/replay: past matches under hidden names, in a group or alone in private."""

from db import notices
from db.bundled.history import bundled_history
from db.game import ballots, lock, queries, replays
from db.group import groups
from db.tables import Match, State
from domain.facts.replay import ABANDONED_AFTER, LONGEST_RUN
from domain.text import Refusal, Text
from handlers.conversation.lookups import SlowRead
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes

_LOCK, _NEXT, _STOP = ("lock", "reveal"), ("next",), ("stop", "end")


def command(request: Request, text: str = "") -> None:
    word = text.casefold()
    is_length = word.isdecimal() and 1 <= int(word) <= LONGEST_RUN
    if word and not is_length and word not in (*_LOCK, *_NEXT, *_STOP):
        raise Refusal(
            "Try /replay for one match, or /replay 10 for a run of up to {most}. Then: /replay lock, next or stop.",
            most=LONGEST_RUN,
        )
    request = _in_its_room(request)
    lock.lock_in(request.tx, [request.group])
    latest = replays.unfinished(request.tx, request.group)
    if latest is None and word and not is_length:
        raise Refusal("No replay is on. /replay starts one.")
    if latest and word in _LOCK:
        lock_now(request, latest)
    elif latest and word in _STOP:
        replays.stop(request.tx, latest, request.actor)
        request.tell(Text("The run ends here."))
    elif latest and latest.state is State.OPEN:
        if word:
            raise Refusal("#{number} is still open. First: /replay lock, or /replay stop", number=latest.number)
        request.reply(notices.Card(latest.id))
    elif latest and (word in _NEXT or (not word and request.tx.now - latest.kickoff <= ABANDONED_AFTER)):
        carry_on(request, latest)
    else:
        aliases, thread_id = _aliases(request), request.incoming.thread_id
        _focus(request, replays.start(request.tx, request.group, request.actor, int(word or 1), aliases, thread_id))


def lock_now(request: Request, match: Match) -> None:
    request = request.within(match.group_id)
    replays.lock_now(request.tx, match, request.actor)


def carry_on(request: Request, previous: Match) -> None:
    request = request.within(previous.group_id)
    if previous.state is State.OPEN or previous is not replays.unfinished(request.tx, request.group):
        latest = queries.latest_replay(request.tx, previous.group_id)
        if latest and latest.state is State.OPEN:
            raise Refusal("#{number} is open now. /replay brings its card back.", number=latest.number)
        raise Refusal("That button is for an earlier match. /replay plays the next.")
    _focus(request, replays.carry_on(request.tx, previous, request.actor, _aliases(request)))


def _in_its_room(request: Request) -> Request:
    if not request.incoming.is_private:
        return request
    if not (request.services.is_for_anyone or request.groups):
        raise Refusal("This bot is private. Play in one of its groups first, and you can replay here too.")
    # Someone alone plays in a group of one, whose chat is their private one.
    room = groups.enter(request.tx, request.actor.user_id, request.tr.plain("Your replays"), request.actor.stamp)
    room.language, room.timezone = request.tr.language, str(request.tr.zone)
    return request.within(room.id)


def _aliases(request: Request) -> tuple[str, str]:
    """Asked for just before a draw, so this also has the history read, away from the writer."""
    request.look_up(SlowRead("history", lambda _tx: bundled_history()))
    # Translators: these two stand for the hidden teams of a replay, on buttons.
    return request.tr.plain("Hosts"), request.tr.plain("Visitors")


def _focus(request: Request, match: Match) -> None:
    if request.incoming.is_private:
        ballots.focus(request.tx, request.actor.user_id, match.id)


ROUTES = Routes(
    commands={"replay": Command(command, Text("forecast a past match, scored at once"), in_private=True)},
    taps={"replay": command, "replay lock": lock_now, "replay next": carry_on},
)
