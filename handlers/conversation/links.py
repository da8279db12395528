"""Moving a conversation between a group and a member's private chat."""

from db.group import groups
from db.tables import Group, Match
from handlers.conversation.questions import Asked
from handlers.conversation.request import NoGroup, Request
from handlers.views.message import Message, button

_GROUPS_OFFERED = 50


def send_to_private_chat(request: Request, link: str, *values: int) -> None:
    """A bot cannot write first, so the tap opens its chat with a link."""
    if request.is_in_chat(request.group) is None:  # then this tap is all that shows that they are a member
        groups.remember(request.tx, request.group.id, request.actor)
    payload = "_".join(map(str, (link, *values)))
    request.popup.url = f"https://t.me/{request.services.bot_username}?start={payload}"


def admit(request: Request, group_id: int) -> Request:
    """Enter the group that a link names, in order to play there. Those who only look are not stored."""
    request = request.within(group_id)
    groups.remember(request.tx, group_id, request.actor)
    return request


def admit_to_match(request: Request, match_id: int) -> tuple[Request, Match]:
    match = request.tx.session.get(Match, match_id)
    return admit(request, match.group_id if match else 0), request.match(match_id)


def which_group(request: Request, route: str, *values: int, of_replays: bool = False) -> int:
    """The id of the only group that can be meant. Of several, each gets a button `route:group:values`.

    Where someone plays replays alone counts as one if replays are asked for, or if they have no other.
    """
    ids = request.group_ids if of_replays or not request.groups else [group.id for group in request.groups]
    if not ids:
        raise NoGroup(request)
    if len(ids) > 1:
        offered = (request.tx.session.get_one(Group, group_id) for group_id in ids[-_GROUPS_OFFERED:])
        request.reply(Message(request.tr("Which group?"), [[button(g.title, route, g.id, *values)] for g in offered]))
        raise Asked
    return ids[0]
