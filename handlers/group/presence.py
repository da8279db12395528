"""Comings and goings, floods, and a group's move to a new chat id."""

from db.group import groups
from db.records import supergroup
from domain.text import Text
from handlers.conversation.incoming import Event
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.group.language import set_menu


def bot_removed(request: Request) -> None:
    groups.bot_removed(request.tx, request.incoming.chat_id, request.incoming.stamp)


def bot_unmuted(request: Request) -> None:
    groups.bot_unmuted(request.tx, request.incoming.chat_id, request.incoming.stamp)


def members_moved(request: Request) -> None:
    tx, incoming = request.tx, request.incoming
    if group := groups.find(tx, incoming.chat_id):
        for user_id in incoming.others:
            groups.note_member(tx, group.id, user_id, incoming.stamp, is_present=incoming.event is Event.MEMBERS_JOINED)


def upgraded(request: Request) -> None:
    [new_chat_id] = request.incoming.others
    supergroup.upgrade(request.tx, request.incoming.chat_id, new_chat_id)
    if (group := groups.find(request.tx, new_chat_id)) and group.language != "en":
        set_menu(request.tx, group)  # the old one belonged to the old chat


def flooding(request: Request) -> None:
    request.tell(Text("That is too many commands at once, so I skipped some. Wait a minute, then send the rest."))


ROUTES = Routes(
    events={
        Event.FLOOD: flooding,
        Event.BOT_REMOVED: bot_removed,
        Event.BOT_UNMUTED: bot_unmuted,
        Event.MEMBERS_JOINED: members_moved,
        Event.MEMBER_LEFT: members_moved,
        Event.UPGRADED: upgraded,
    }
)
