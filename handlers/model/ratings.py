"""/ratings: a league's, a team's, or those of the group's own teams."""

from dataclasses import dataclass

from db.model import player, queries
from db.notices import Notice
from domain import limits
from domain.model.ratings import NATIONAL_TEAMS
from domain.text import StaleButton, Text
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.model.names import AboutTeams
from handlers.model.views import ratings as view
from handlers.model.views.names import code, unrated
from handlers.views.message import Message, lines

_OURS = {"ours", "own", "our teams", "own teams"}


@dataclass(frozen=True)
class LeagueRatings(Notice):
    league: str
    language: str


@dataclass(frozen=True)
class TeamRatings(Notice):
    typed: str
    language: str


class AskRatings(AboutTeams):
    def run(self, request: Request) -> None:
        self.make_sure(request)
        if request.entered and request.tx.model.teams.directory.certain(self.names[0]):
            player.note(request.tx, request.group.id, self.names[0])  # for the button that says otherwise
        request.reply(TeamRatings(self.names[0], request.tr.language))


def ratings(request: Request, text: str) -> None:
    known = request.tx.model.ratings
    if not text:
        request.reply(_menu(request, in_full=False))
    elif text.lower() in _OURS:
        request.reply(LeagueRatings(view.OWN_TEAMS, request.tr.language))
    elif len(text) <= limits.TEAM_NAME and (teams := known.league(text)):
        leagues = {team.league for team in teams}
        request.reply(LeagueRatings(leagues.pop() if len(leagues) == 1 else NATIONAL_TEAMS, request.tr.language))
    else:
        AskRatings((text,)).run(request)


def all_leagues(request: Request) -> None:
    request.edit(_menu(request, in_full=True))


def pick_league(request: Request, wanted: int) -> None:
    for league in (*request.tx.model.ratings.league_names(), view.OWN_TEAMS):
        if code(league) == wanted:
            request.edit(LeagueRatings(league, request.tr.language))
            return
    raise StaleButton


def _menu(request: Request, *, in_full: bool) -> Message:
    leagues = request.tx.model.ratings.league_names()
    return view.menu(request.tr, leagues, in_full=in_full, with_own=not request.incoming.is_private)


def show_league(context: RenderContext, notice: LeagueRatings) -> list[Message]:
    tx, known = context.tx, context.tx.model.ratings
    if notice.league == view.OWN_TEAMS and context.group_id:
        known = queries.own_ratings(tx, context.group_id, queries.answers(tx, context.group_id))
    return view.league(context.tr.speaking(notice.language), notice.league, known.league(notice.league))


def show_team(context: RenderContext, notice: TeamRatings) -> list[Message]:
    tx, said = context.tx, queries.answers(context.tx, context.group_id)
    tr = context.tr.speaking(notice.language)
    side = tx.model.teams.side(notice.typed, said)
    known = queries.ratings_for(tx, context.group_id, [side], said)
    name = queries.team_name(tx, context.group_id, notice.typed) if context.group_id else None
    correction = view.correction(tr, name)
    if side.key not in known.states:
        return [Message(lines(tr.show(unrated(notice.typed))), correction)]
    team = known.team(side.key)
    return [view.team(tr, team, known.league(team.league), correction)]


ROUTES = Routes(
    commands={"ratings": Command(ratings, Text("how the model rates a league or a team"), in_private=True)},
    taps={"leagues": all_leagues, "league": pick_league},
    posts={LeagueRatings: show_league, TeamRatings: show_team},
)
