"""A team whose name a later list puts right."""

from collections.abc import Sequence

from domain.sources.records import Fixture
from domain.sources.slots import as_slot
from domain.teams.names import team_key


def is_respelling(old: str, new: str) -> bool:
    """A slip of a letter or two, or a word more or less. Numbers and single letters tell a club's teams apart.

    >>> is_respelling("Red Loin", "Red Lion"), is_respelling("Red Lion A", "Red Lion B")
    (True, False)
    """
    from rapidfuzz.distance import OSA

    keys = team_key(old), team_key(new)
    one, other = (set(key.split()) for key in keys)
    if any((len(word) == 1 and word.isascii()) or any(map(str.isdecimal, word)) for word in one ^ other):
        return False
    return one <= other or other <= one or OSA.distance(*keys) <= 1 + (min(map(len, keys)) > 7)


def respellings(rows: Sequence[Fixture], earlier: Sequence[Fixture]) -> dict[str, str]:
    """The new name for each old one that is gone, where a like name meets the same opponent on the same day."""
    names = {side for row in rows for side in (row.home, row.away)}
    gone = {
        (old.day, place, team_key(opponent)): side
        for old in earlier
        for place, (side, opponent) in enumerate(((old.home, old.away), (old.away, old.home)))
        if side not in names and not as_slot(side)
    }
    return {
        old: side
        for row in rows
        for place, (side, opponent) in enumerate(((row.home, row.away), (row.away, row.home)))
        if (old := gone.get((row.day, place, team_key(opponent)))) and is_respelling(old, side)
    }
