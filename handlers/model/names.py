"""Which team a name means: asked of the whole group beside a card, or of whoever sent a command."""

from dataclasses import dataclass, field, replace

from db.model import player as model
from db.model import queries
from db.store import Tx
from db.tables import TeamName
from domain.model.rated_teams import NEITHER
from domain.model.ratings import TeamRating
from domain.text import StaleButton
from domain.typed.match import check_length
from handlers.conversation.intents import Intent, Question
from handlers.conversation.questions import ask
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.model.views import names as view
from handlers.views.message import Message


@dataclass(frozen=True)
class AboutTeams(Intent):
    names: tuple[str, ...]
    unrated: tuple[str, ...] = field(default=(), kw_only=True)
    """Names that the asker has said are none of the rated teams."""

    def make_sure(self, request: Request) -> None:
        """Ask about the first name that is in doubt, if one is. The intent then runs again."""
        tx, rated = request.tx, request.tx.model.teams
        check_length(*self.names)
        said = queries.answers(tx, request.entered.id if request.entered else None)
        for place, name in enumerate(self.names):
            if name not in self.unrated and rated.said(name, said) is None and (keys := rated.candidates(name)):
                labels = [label for label, _ in view.choices(request.tr, _options(tx, name))]
                meanings = [TeamMeant(self, place, key) for key in (*keys, NEITHER)]
                ask(request, view.question(name), TeamMeant(self, place, ""), list(zip(labels, meanings, strict=True)))


@dataclass(frozen=True)
class TeamMeant(Intent, Question):
    then: AboutTeams
    place: int
    key: str

    def run(self, request: Request) -> None:
        """The answer holds for this question alone. Only the question beside a card speaks for the group."""
        if self.key == NEITHER:
            replace(self.then, unrated=(*self.then.unrated, self.then.names[self.place])).run(request)
        else:
            self.answer(request, self.key)

    def answer(self, request: Request, typed: str) -> None:
        names = tuple(typed if place == self.place else name for place, name in enumerate(self.then.names))
        replace(self.then, names=names).run(request)


def choose(request: Request, name_id: int, code: int) -> None:
    name = _stored(request, name_id)
    model.define(request.tx, name.group_id, name.typed, _chosen(request.tx, name.typed, code))
    request.tell(request.tr.plain("Saved."))
    request.edit(model.WhichTeam(name.id))


def reconsider(request: Request, name_id: int) -> None:
    request.reply(model.WhichTeam(_stored(request, name_id).id))


def which_team(context: RenderContext, notice: model.WhichTeam) -> list[Message]:
    tx = context.tx
    if not (name := tx.session.get(TeamName, notice.name_id)):
        return []
    is_certain = bool(tx.model.teams.directory.certain(name.typed))
    return [view.which_team(context.tr, name, _options(tx, name.typed), is_certain=is_certain)]


def _stored(request: Request, name_id: int) -> TeamName:
    name = request.tx.session.get(TeamName, name_id)
    if name is None or name.group_id != request.group.id:
        raise StaleButton
    return name


def _options(tx: Tx, typed: str) -> list[TeamRating]:
    rated = tx.model.teams
    return [rated.ratings.teams[key] for key in rated.options(typed)]


def _chosen(tx: Tx, typed: str, code: int) -> str:
    for key in (*tx.model.teams.options(typed), NEITHER):
        if view.code(key) == code:
            return key
    raise StaleButton


ROUTES = Routes(taps={"team": choose, "rename": reconsider}, posts={model.WhichTeam: which_team})
