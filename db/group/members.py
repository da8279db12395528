"""What to call the members of a group."""

from collections import Counter
from collections.abc import Collection

from sqlmodel import col, select

from db.store import Tx
from db.tables import Group, Member


def names(tx: Tx, group_id: int) -> dict[int, str]:
    """A different name for each member, in the order in which they joined. Two Sams get a username or a number."""
    theirs = select(Member.user_id, Member.name, Member.username).where(Member.group_id == group_id)
    members = tx.execute(theirs.order_by(col(Member.joined_at), col(Member.user_id))).all()
    namesakes = Counter(name.casefold() for _, name, _ in members)
    seen: Counter[str] = Counter()
    distinct = {}
    for user_id, name, username in members:
        seen[name.casefold()] += 1
        shared = namesakes[name.casefold()] > 1
        distinct[user_id] = f"{name} ({username or seen[name.casefold()]})" if shared else name
    return distinct


def who_is_in(tx: Tx, group: Group, voters: Collection[int]) -> list[str]:
    """For a card. Under `top5` only how many: with a few names, an unnamed forecast is found by elimination."""
    if group.hides_low_scores:
        return [str(len(voters))] if voters else []
    return [name for user_id, name in names(tx, group.id).items() if user_id in voters]
