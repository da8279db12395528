"""Which team a name means: asked of the whole group beside a card, or of whoever sent a command."""

from typing import Any

from db.model import player as model
from db.model import queries
from db.store import Tx
from db.tables import TeamName
from domain import limits
from domain.model.rated_teams import NEITHER
from domain.model.ratings import TeamRating
from domain.teams.names import team_key
from domain.text import Refusal, StaleButton
from handlers.conversation.questions import ask
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.model.views import names as view
from handlers.views.message import Message


def make_sure(request: Request, topic: str, names: list[str], **known: str) -> None:
    """Ask about the first name that is in doubt, if one is. The topic's handler goes on with `answered`."""
    tx, rated = request.tx, request.tx.model.teams
    if max(map(len, names)) > limits.TEAM_NAME:
        raise Refusal("A team's name can have at most {limit} characters.", limit=limits.TEAM_NAME)
    said = queries.answers(tx, None if request.incoming.is_private else request.group.id)
    for place, name in enumerate(names):
        if said.get(team_key(name)) is None and rated.candidates(name):
            choices = view.choices(request.tr, _candidates(tx, name))
            ask(request, topic, known | {"names": names, "place": place}, view.question(name), choices)


def answered(request: Request, known: dict[str, Any]) -> list[str]:
    """The names to go on with. A group remembers the answer; a private chat has nowhere to."""
    names, place = list(known["names"]), known["place"]
    if not request.incoming.tap_id:
        names[place] = request.text
        return names
    meant = _chosen(request.tx, names[place], request.numbers(1)[0])
    if not request.incoming.is_private:
        model.define(request.tx, request.group.id, names[place], meant)
    elif meant == NEITHER:
        request.tell(view.unrated(names[place]), alert=True)
        return []
    else:
        names[place] = meant
    return names


def choose(request: Request) -> None:
    name_id, code = request.numbers(2)
    name = _stored(request, name_id)
    model.define(request.tx, name.group_id, name.typed, _chosen(request.tx, name.typed, code))
    request.tell(request.tr.plain("Saved."))
    request.edit(model.WhichTeam(name.id))


def reconsider(request: Request) -> None:
    request.reply(model.WhichTeam(_stored(request, request.numbers(1)[0]).id))


def which_team(context: RenderContext, notice: model.WhichTeam) -> list[Message]:
    name = context.tx.session.get(TeamName, notice.name_id)
    return [view.which_team(context.tr, name, _candidates(context.tx, name.typed))] if name else []


def _stored(request: Request, name_id: int) -> TeamName:
    name = request.tx.session.get(TeamName, name_id)
    if name is None:
        raise StaleButton
    request.enter(name.group_id)
    request.tx.session.refresh(name)  # it may have changed while we waited for the group
    return name


def _candidates(tx: Tx, typed: str) -> list[TeamRating]:
    rated = tx.model.teams
    return [rated.ratings.teams[key] for key in rated.candidates(typed)]


def _chosen(tx: Tx, typed: str, code: int) -> str:
    for key in (*tx.model.teams.candidates(typed), NEITHER):
        if view.code(key) == code:
            return key
    raise StaleButton


ROUTES = Routes(taps={"team": choose, "rename": reconsider}, posts={model.WhichTeam: which_team})
