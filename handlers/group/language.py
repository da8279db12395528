"""A group's own command menu. Telegram would pick one by each member's client, which knows no Sorani."""

from markupsafe import Markup

from db import outbox
from db.notices import Notice, Priority
from db.store import Tx
from db.tables import Group
from handlers.conversation.rendering import RenderContext
from handlers.views.message import Message


class CommandMenu(Notice):
    priority = Priority.REFRESH


def set_menu(tx: Tx, group: Group) -> None:
    outbox.post_all(tx, [(outbox.Address(group.chat_id, group.id), CommandMenu())])


def command_menu(context: RenderContext, _notice: CommandMenu) -> list[Message]:
    menu = [(name, context.tr.show(summary)) for name, summary in context.services.menu.items()]
    return [Message(Markup(), menu=menu)]
