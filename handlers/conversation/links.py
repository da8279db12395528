"""Moving a conversation between a group and a member's private chat."""

from db.game import ballots
from db.group import groups
from db.tables import Group, Match
from domain.text import Refusal
from handlers.conversation import lookups
from handlers.conversation.questions import Asked
from handlers.conversation.request import Request
from handlers.views.message import Message, button

_GROUPS_OFFERED = 50


def send_to_private_chat(request: Request, link: str, *values: int) -> None:
    """A bot cannot write first, so the tap opens its chat with a link. The tap also shows that they are a member."""
    groups.remember(request.tx, request.group.id, request.actor)
    payload = "_".join(map(str, (link, *values)))
    request.popup.url = f"https://t.me/{request.services.bot_username}?start={payload}"


def admit(request: Request, group_id: int) -> Request:
    """Enter the group that a link or a button names. Anyone can be handed a link, so ask Telegram who they are."""
    if not request.incoming.is_private:
        return request.within(group_id)
    tx, user_id = request.tx, request.actor.user_id
    group = tx.session.get(Group, group_id)
    is_member = group and request.look_up(lookups.membership(group.chat_id, user_id))
    if group and is_member:
        groups.remember(tx, group.id, request.actor)
    if group is None or is_member is False or not ballots.is_member(tx, group.id, user_id):
        raise Refusal("That is only for the members of its group. If you are one, tap its button there.")
    return request.within(group.id)


def admit_to_match(request: Request, match_id: int) -> tuple[Request, Match]:
    match = request.tx.session.get(Match, match_id)
    return admit(request, match.group_id if match else 0), request.match(match_id)


def which_group(request: Request, route: str, *values: int) -> int:
    """The id of the only group that can be meant. Of several, each gets a button `route:group:values`."""
    if not request.groups:
        raise Refusal("You have not played in any group yet. Tap a match's card there, and you are in.")
    if len(request.groups) > 1:
        keyboard = [[button(group.title, route, group.id, *values)] for group in request.groups[-_GROUPS_OFFERED:]]
        request.reply(Message(request.tr("Which group?"), keyboard))
        raise Asked
    return request.groups[0].id
