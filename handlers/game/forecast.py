"""/forecast: a new match, on one line or question by question."""

from dataclasses import dataclass
from datetime import datetime

from db.following import starts, upcoming
from db.game import matches, queries
from db.tables import About, FeedFixture, State
from domain.following.early_lock import Start
from domain.game.question import Kind
from domain.sources.records import Status
from domain.teams.names import team_key
from domain.teams.sameness import Sides
from domain.text import Refusal, Text
from domain.typed.boundary import is_well_known
from domain.typed.grammar import read_in_part
from domain.typed.match import names_two_teams, parse_match
from handlers.conversation.intents import Intent, Question
from handlers.conversation.questions import ask
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.game.kickoff import TimedIntent
from handlers.game.matches import MatchList
from handlers.game.views.votes import short_fixture
from handlers.group.settings import ask_for_zone
from handlers.views.translator import Translator

_FIXTURES_OFFERED = 4
_WHERE_NAMES_END = Text(
    "I am not sure where the names end. Pick the teams, or reply like Real Madrid v Chelsea, Sat 21:00."
)


@dataclass(frozen=True)
class NewMatch(TimedIntent):
    teams: tuple[str, str]
    kind: Kind

    def run(self, request: Request) -> None:
        kickoff, thread_id = self.kickoff(request, self.teams), request.incoming.thread_id
        if kickoff <= request.tx.now:
            raise Refusal("Sorry, that reached me only after its kick-off, {time}, so I made no match.", time=kickoff)
        match = matches.create(request.tx, request.group, request.actor, self.teams, self.kind, kickoff, thread_id)
        request.remember(About.MATCH, [match])

    def answer(self, request: Request, typed: str) -> None:
        """A whole new match in place of the time is a change of mind."""
        if names_two_teams(typed):
            forecast(request, typed)
        else:
            super().answer(request, typed)


@dataclass(frozen=True)
class FedMatch(Intent):
    fixture_id: int

    def run(self, request: Request) -> None:
        tx, group = request.tx, request.group
        fixture = tx.session.get_one(FeedFixture, self.fixture_id)
        if group.timezone is None and fixture.clock:
            ask_for_zone(request, then=self)
        start = starts.start_of(fixture, group.zone)
        if start is None or start.moment <= tx.now or fixture.status is not Status.SCHEDULED:
            raise Refusal("That match has started, or is off.")
        teams, thread_id = (fixture.home, fixture.away), request.incoming.thread_id
        match = matches.create(tx, group, request.actor, teams, fixture.kind, start.moment, thread_id)
        upcoming.link(tx, match, fixture, start)


class WhoIsPlaying(Question):
    def answer(self, request: Request, typed: str) -> None:
        forecast(request, typed)


def forecast(request: Request, text: str) -> None:
    if text:
        matches.check_may_add(request.group, request.actor)
        _offer_fixtures(request, text)
        _only_reading(request, text).run(request)
    elif queries.count(request.tx, request.group.id, State.OPEN):
        request.reply(MatchList())
    else:
        ask_for_teams(request)


def _offer_fixtures(request: Request, name: str) -> None:
    """Asks, if this is the name of one team."""
    if names_two_teams(name):
        return
    tr, key = request.tr, request.tx.model.teams.directory.find(name).key or team_key(name)
    known: dict[tuple[datetime, str], Intent] = {}
    for fixture, start in upcoming.of_team(request.tx, request.group, key):
        known[start.moment, _label(tr, fixture, start)] = FedMatch(fixture.id)
    for match in upcoming.scheduled(request.tx, request.group, key):
        new = NewMatch((match.home, match.away), match.kind, when=match.kickoff.isoformat(), typed_at=request.tx.now)
        known.setdefault((match.kickoff, _label(tr, match, Start(match.kickoff))), new)
    choices = [(label, known[moment, label]) for moment, label in sorted(known)[:_FIXTURES_OFFERED]]
    if choices:
        question = Text("Which match? For another, reply like Real Madrid v Chelsea, Sat 21:00")
        ask(request, question, WhoIsPlaying(), choices)
    if request.tx.model.teams.directory.certain(name):
        question = Text("I know of no coming match for {team}. Reply like Real Madrid v Chelsea, Sat 21:00", team=name)
        ask(request, question, WhoIsPlaying())


def _label(tr: Translator, sides: Sides, start: Start) -> str:
    when = tr.plain("no time yet, locks {time}", time=start.moment) if start.over_by else tr.moment(start.moment)
    return f"{short_fixture(tr, (sides.home, sides.away))} · {when}"


def _only_reading(request: Request, text: str) -> NewMatch:
    """A name that the group has played under is not asked about again."""
    used: set[str] = set()

    def knows(name: str) -> bool:
        return name in used or is_well_known(name) or bool(request.tx.model.teams.directory.certain(name))

    if (typed := parse_match(text, knows)).others:
        names = {name for each in (typed, *typed.others) for name in (each.home, each.away)}
        used.update(queries.names_used(request.tx, request.group.id, names))
        typed = parse_match(text, knows)
    in_order = (typed, *typed.others, typed) if typed.others[1:] else (*typed.others, typed)  # never lost among many
    readings = {
        (each.home, each.away): NewMatch(
            (each.home, each.away), each.kind, when=each.kickoff, typed_at=request.actor.stamp.at
        )
        for each in in_order
    }
    if typed.others:
        choices = [(request.tr.plain("{home} v {away}", home=h, away=a), new) for (h, a), new in readings.items()]
        question, unread = _WHERE_NAMES_END, typed.others[0].kickoff
        if not typed.kickoff and read_in_part(unread)[0]:
            question = Text("I can't read “{words}” as a kick-off. Pick the teams, and I will ask when.", words=unread)
        ask(request, question, WhoIsPlaying(), choices)
    return readings[typed.home, typed.away]


def ask_for_teams(request: Request) -> None:
    matches.check_may_add(request.group, request.actor)
    ask(request, Text("Who is playing, and when? Home side first: Real Madrid v Chelsea, Sat 21:00"), WhoIsPlaying())


ROUTES = Routes(
    commands={"forecast": Command(forecast, Text("start a match"), everyday=True, answers_edits=True)},
    taps={"new": ask_for_teams},
)
