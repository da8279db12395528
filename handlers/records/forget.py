"""/forget: a member's data, from this group or, in private, from all."""

from db.records import forget
from domain.text import Refusal, Text
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.records.confirming import confirm, is_confirmed
from handlers.views.message import Message


def ask_first(request: Request) -> None:
    if not request.actor.is_person:
        raise Refusal("I cannot tell who you are while you post anonymously. Send me /forget in private.")
    question = (
        Text("Delete your name, id, votes and points from every group? This cannot be undone.")
        if request.incoming.is_private
        else Text("Delete your name, id, votes and points from this group? This cannot be undone.")
    )
    confirm(request, "forget", {}, question, request.tr.plain("Yes, forget me"))


def erase(request: Request, _known: object) -> None:
    if not is_confirmed(request):
        return
    if request.incoming.is_private:
        forget.everywhere(request.tx, request.actor)
    else:
        forget.in_group(request.tx, request.group, request.actor)
    done = request.tr("Forgotten. Messages already posted stay in the chat. If you play again, you start from zero.")
    request.edit(Message(done))


ROUTES = Routes(
    commands={"forget": Command(ask_first, Text("delete your name, votes and points"), in_private=True)},
    answers={"forget": erase},
)
