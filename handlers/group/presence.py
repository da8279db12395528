"""Departures, floods, and a group's move to a new chat id."""

from db.group import groups
from db.records import supergroup
from domain.text import Text
from handlers.conversation.incoming import Event
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.group.language import set_menu


def bot_removed(request: Request) -> None:
    groups.bot_removed(request.tx, request.incoming.chat_id)


def bot_unmuted(request: Request) -> None:
    groups.bot_unmuted(request.tx, request.incoming.chat_id)


def member_left(request: Request) -> None:
    groups.member_left(request.tx, request.incoming.chat_id, request.incoming.other_id)


def upgraded(request: Request) -> None:
    supergroup.upgrade(request.tx, request.incoming.chat_id, request.incoming.other_id)
    if (group := groups.find(request.tx, request.incoming.other_id)) and group.language != "en":
        set_menu(request.tx, group)  # the old one belonged to the old chat


def flooding(request: Request) -> None:
    request.tell(Text("That is too many commands at once, so I skipped some. Wait a minute, then send the rest."))


ROUTES = Routes(
    events={
        Event.FLOOD: flooding,
        Event.BOT_REMOVED: bot_removed,
        Event.BOT_UNMUTED: bot_unmuted,
        Event.MEMBER_LEFT: member_left,
        Event.UPGRADED: upgraded,
    }
)
