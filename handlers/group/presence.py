"""Comings and goings, floods, and a group's move to a new chat id."""

from db.group import groups
from db.records import supergroup
from domain.text import Text
from handlers.conversation.incoming import Event
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.group.settings import set_menu


def moved(request: Request) -> None:
    tx, incoming = request.tx, request.incoming
    if incoming.event is Event.BOT_REMOVED:
        groups.bot_removed(tx, incoming.chat_id, incoming.stamp)
    elif group := groups.find(tx, incoming.chat_id):
        if incoming.event is Event.BOT_UNMUTED:
            groups.note_bot(tx, group, incoming.stamp, is_present=True)
        for user_id in incoming.others:
            groups.note_member(tx, group.id, user_id, incoming.stamp, is_present=incoming.event is Event.MEMBERS_JOINED)


def upgraded(request: Request) -> None:
    [new_chat_id] = request.incoming.others
    supergroup.upgrade(request.tx, request.incoming.chat_id, new_chat_id)
    if (group := groups.find(request.tx, new_chat_id)) and group.language != "en":
        set_menu(request.tx, group)  # the old one belonged to the old chat


def flooding(request: Request) -> None:
    request.tell(Text("That is too many commands at once, so I skipped some. Wait a minute, then send the rest."))


_MOVES = Event.BOT_REMOVED, Event.BOT_UNMUTED, Event.MEMBERS_JOINED, Event.MEMBER_LEFT
ROUTES = Routes(events={Event.FLOOD: flooding, Event.UPGRADED: upgraded, **dict.fromkeys(_MOVES, moved)})
