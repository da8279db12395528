"""Moving a conversation between a group and a member's private chat."""

from db.game import ballots
from db.group import groups
from db.tables import Group, Match
from domain.text import Refusal
from handlers.conversation import lookups
from handlers.conversation.request import Popup, Request
from handlers.views.message import Message, button

_GROUPS_OFFERED = 50


def send_to_private_chat(request: Request, link: str, *values: int) -> None:
    """A bot cannot write first, so the tap opens its chat with a link. The tap also shows that they are a member."""
    groups.remember(request.tx, request.group.id, request.actor)
    payload = "_".join(map(str, (link, *values)))
    request.popup = Popup(url=f"https://t.me/{request.services.bot_username}?start={payload}")


def admit(request: Request, group_id: int) -> Group:
    """Enter the group that a link or a button names. Anyone can be handed a link, so ask Telegram who they are."""
    if not request.incoming.is_private:
        return request.enter(group_id)
    tx, user_id = request.tx, request.actor.user_id
    group = tx.session.get(Group, group_id)
    is_member = group and request.look_up(lookups.membership(group.chat_id, user_id))
    if group and is_member:
        groups.remember(tx, group.id, request.actor)
    if group is None or is_member is False or not ballots.is_member(tx, group.id, user_id):
        raise Refusal("That is only for the members of its group. If you are one, tap its button there.")
    return request.enter(group.id)


def admit_to_match(request: Request) -> Match:
    """The match whose id is the link's one value."""
    [match_id] = request.numbers(1)
    match = request.tx.session.get(Match, match_id)
    admit(request, match.group_id if match else 0)
    return request.match(match_id)


def for_group(request: Request, route: str, *values: int) -> None:
    """Go on as if the button `route:group:values` had been tapped. In private, ask which group if need be."""
    in_private = request.incoming.is_private
    theirs = ballots.groups_of(request.tx, request.actor.user_id) if in_private else [request.group]
    if not theirs:
        raise Refusal("You have not played in any group yet. Tap a match's card there, and you are in.")
    if len(theirs) > 1:
        keyboard = [[button(group.title, route, group.id, *values)] for group in theirs[-_GROUPS_OFFERED:]]
        request.reply(Message(request.tr("Which group?"), keyboard))
    else:
        request.text = ":".join(map(str, (theirs[0].id, *values)))
        request.services.routes.taps[route](request)
