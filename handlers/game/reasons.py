"""/reason: one private line on why a member forecast as they did."""

from dataclasses import dataclass

from db.game import ballots, history, reasons
from domain.text import Refusal, Text
from domain.typed.naming import split_number
from handlers.conversation import choosing
from handlers.conversation.choosing import Aim, MatchIntent
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes

_LONGEST = 200
_TAKES_BACK = ("remove", "delete")


@dataclass(frozen=True)
class GiveReason(MatchIntent):
    text: str

    def run(self, request: Request) -> None:
        tx, user_id = request.tx, request.actor.user_id
        current = choosing.to_vote_on(request)
        theirs = history.forecast_by(tx, user_id, [match.id for match in current])
        if_none = Text("You have no open forecast. Vote first, then give your reason.")
        match = choosing.which_match(request, self, [match for match in current if match.id in theirs], if_none)
        newer = ballots.opened_since_dealt_with(tx, user_id, match, current)
        if newer and not choosing.is_singled_out(request, self.aim, match):
            choosing.offer(request, self, [match, *newer], Text("Which match?"))
        reasons.give(tx, match, request.actor, self.text)
        if self.text:
            request.tell(Text("Saved for #{number}. Only you and the group's admins can read it.", number=match.number))
        else:
            request.tell(Text("Your reason for #{number} is gone.", number=match.number))


def reason(request: Request, text: str) -> None:
    if not request.incoming.is_private:
        bot = request.services.bot_username
        raise Refusal("A reason is private, so I did not save that. Send it to me: {link}", link=f"https://t.me/{bot}")
    first, *rest = text.split() or [""]
    number, left = split_number(first) if first.startswith("#") else (None, first)  # "our #9 is back" names no match
    line = " ".join((left, *rest)).strip()
    if not line:
        raise Refusal("Say why in one line: /reason Their form flatters them. To take it back: /reason remove")
    GiveReason(Aim(number), "" if line.casefold() in _TAKES_BACK else line).run(request)


ROUTES = Routes(
    commands={"reason": Command(reason, Text("a private line on why you voted so"), in_private=True, longest=_LONGEST)}
)
