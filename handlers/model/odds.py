"""/odds: the model's view of any two teams."""

from dataclasses import dataclass, replace

from db.model import queries
from db.notices import Notice
from domain.game.question import Kind
from domain.text import Refusal, Text
from domain.typed.match import parse_match
from handlers.conversation.choosing import Aim, MatchIntent, which_match
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.model.names import AboutTeams
from handlers.model.views import odds as view
from handlers.model.views.names import unrated
from handlers.views.message import Message, lines

_USAGE = Text("Name two teams, like /odds Arsenal v Chelsea. You can add neutral, two legs or to qualify.")


@dataclass(frozen=True)
class Odds(Notice):
    home: str
    away: str
    kind: str
    language: str
    """The asker's: a private chat has no group to take one from."""


@dataclass(frozen=True)
class AskOdds(AboutTeams):
    kind: Kind

    def run(self, request: Request) -> None:
        self.make_sure(request)
        home, away = self.names
        request.reply(Odds(home, away, self.kind.value, request.tr.language))


@dataclass(frozen=True)
class OddsOfMatch(MatchIntent):
    """One of the group's, by its number or in reply to it."""

    def run(self, request: Request) -> None:
        match = which_match(request, self, (), _USAGE)
        if match.run_id:
            raise Refusal(
                "#{number} is a replay. The model's forecast of it comes with the reveal.", number=match.number
            )
        AskOdds((match.home, match.away), match.kind).run(request.within(match.group_id))


def odds(request: Request, text: str) -> None:
    if not (text or request.subject.match_ids):
        raise Refusal(_USAGE.template)
    if (aim := Aim.of(text)).named:
        typed = parse_match(text)
        AskOdds((typed.home, typed.away), typed.kind).run(request)
    else:
        OddsOfMatch(aim).run(request)


def show(context: RenderContext, notice: Odds) -> list[Message]:
    context = replace(context, tr=context.tr.speaking(notice.language))
    try:
        return [_odds(context, notice)]
    except Refusal as refusal:
        return [Message(lines(context.tr.show(refusal)))]


def _odds(context: RenderContext, notice: Odds) -> Message:
    tx, said = context.tx, queries.answers(context.tx, context.group_id)
    home, away = sides = tx.model.teams.sides(notice.home, notice.away, said)
    ratings = queries.ratings_for(tx, context.group_id, sides, said)
    if unknown := next((side for side in sides if side.key not in ratings.states), None):
        return Message(lines(context.tr.show(unrated(unknown.name))))
    teams = ratings.team(home.key), ratings.team(away.key)
    if home.key == away.key:
        raise Refusal("{team} can't play itself. Name two different teams.", team=teams[0].name)
    if not ratings.knows(home.key, away.key):
        raise Refusal(
            "No results link {home} with {away}, so I can't compare them. Try two clubs, or two countries.",
            home=teams[0].name,
            away=teams[1].name,
        )
    kind = Kind(notice.kind)
    return view.odds(context.tr, teams, kind, ratings.rates(home.key, away.key, tx.now.date(), kind is not Kind.MATCH))


ROUTES = Routes(
    commands={"odds": Command(odds, Text("the model's chances: Arsenal v Chelsea"), in_private=True)},
    posts={Odds: show},
)
