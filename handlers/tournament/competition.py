"""Which competition is meant, and slow answers about it."""

from collections.abc import Awaitable, Callable, Sequence

from markupsafe import escape

from db.tournament import listing as listings
from db.tournament.forecaster import Forecaster
from domain.fold import fold
from domain.sources.competitions import find_competitions
from domain.text import Refusal, StaleButton
from handlers.conversation.questions import Asked
from handlers.conversation.rendering import RenderContext, Rendered
from handlers.conversation.request import Request
from handlers.tournament.views.chances import which_competition
from handlers.views.message import Message


def choose(request: Request, text: str, route: str, names: dict[str, str]) -> str:
    """The key of the one that is named or is alone. Otherwise each gets a button `route:key`."""
    if not names:
        raise Refusal(
            "This group has no competition yet. An admin can /follow one, such as /follow World Cup, "
            "or /import a file with all its fixtures."
        )
    typed, catalogued = fold(text), {each.key for each in find_competitions(text)}
    fitting = {key: name for key, name in names.items() if typed == fold(name)} or {
        key: name for key, name in names.items() if key in catalogued or typed in fold(name)
    }
    if len(fitting) != 1:
        request.reply(which_competition(request.tr, route, fitting or names, is_unknown=not fitting))
        raise Asked
    return next(iter(fitting))


def chosen(request: Request, key: str) -> str:
    """A button's competition must be one of this group's."""
    if key not in listings.competitions(request.tx, request.group.id):
        raise StaleButton
    return key


def slowly(context: RenderContext, key: str, write: Callable[[Forecaster], Awaitable[Sequence[Message]]]) -> Rendered:
    """Reads the competition now, and leaves `write` until the transaction is over."""
    try:
        listing = listings.listing(context.tx, context.group, key)
    except Refusal as refusal:
        return [Message(escape(context.tr.show(refusal)))]
    return lambda in_worker: write(Forecaster(listing, context.services.forecasts, in_worker))
