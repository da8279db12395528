"""/forget: a member's data, from this group or, in private, from all."""

from markupsafe import Markup

from db.notices import Farewell
from db.records import forget
from domain.text import Refusal, Text
from handlers.conversation.intents import Intent
from handlers.conversation.questions import confirm
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.views.message import Message


class Forget(Intent):
    def run(self, request: Request) -> None:
        done = request.tr(
            "Forgotten. Messages already posted stay in the chat. If you play again, you start from zero."
        )
        if request.incoming.is_private:
            forget.everywhere(request.tx, request.actor)
        else:
            forget.in_group(request.tx, request.group, request.actor)
        request.edit(Farewell(str(done)))


def farewell(_context: RenderContext, notice: Farewell) -> list[Message]:
    return [Message(Markup(notice.html))]


def ask_first(request: Request, _text: str) -> None:
    if not request.actor.is_person:
        raise Refusal("I cannot tell who you are while you post anonymously. Send me /forget in private.")
    question = (
        Text("Delete your name, id, votes and points from every group? This cannot be undone.")
        if request.incoming.is_private
        else Text("Delete your name, id, votes and points from this group? This cannot be undone.")
    )
    confirm(request, question, request.tr.plain("Yes, forget me"), Forget())


ROUTES = Routes(
    commands={"forget": Command(ask_first, Text("delete your name, votes and points"), in_private=True)},
    posts={Farewell: farewell},
)
