"""Who may be named with their points, and the few words that say who is ahead."""

from collections.abc import Mapping, Sequence

from db.records.table import Row
from db.tables import Reference
from domain.text import Text
from handlers.views import words
from handlers.views.translator import Translator

TOP = 5
NOBODY_AHEAD = Text("Nobody beat the starting point.")
"""Why `public` has no rows, where some have played."""
_ROOM_FOR_NAMES = 120


def public(rows: Sequence[Row], only_top: bool) -> list[Row]:
    """Under `top5` a score below the starting point's is never named, even in a group of five."""
    return [row for row in rows if row.rank and (not only_top or (row.rank <= TOP and row.points >= 0))]


def leaders(tr: Translator, rows: Sequence[Row], names: Mapping[int, str]) -> str:
    return words.roll_call(tr, [names[row.player_id] for row in rows if row.rank == 1], _ROOM_FOR_NAMES)


def lead(
    tr: Translator, rows: Sequence[Row], names: Mapping[int, str], movement: Mapping[int, int], only_top: bool
) -> str | None:
    """The gap is between the totals as the table rounds them, so that a reader can check it."""
    shown = public(rows, only_top)
    if len(shown) < 2:
        return None
    first, second, top = shown[0], shown[1], leaders(tr, shown, names)
    if second.rank == 1:
        return tr("{names} share the lead on {points}.", names=top, points=words.signed(first.points))
    chasing = words.roll_call(tr, [names[row.player_id] for row in shown if row.rank == second.rank], _ROOM_FOR_NAMES)
    gap = words.whole(first.points) - words.whole(second.points)
    if not gap:
        return tr("{name} leads {second} by less than a point.", name=top, second=chasing)
    if movement.get(first.player_id, 0) > 0:
        return tr("{name} goes top, {gap} ahead of {second}.", name=top, gap=gap, second=chasing)
    return tr("{name} is top, {gap} ahead of {second}.", name=top, gap=gap, second=chasing)


def against_the_model(tr: Translator, totals: Sequence[Row], *, is_alone: bool = False) -> str:
    """The two are set side by side only where they played the same matches. Someone alone is no group."""
    by_player = {row.player_id: row for row in totals}
    group, model = by_player[Reference.GROUP], by_player.get(Reference.MODEL)
    if is_alone and model:
        return tr("The model {points}.", points=words.signed(model.points))
    ours = words.signed(group.points)
    if model is None or model.played != group.played:
        return tr("The group {points}.", points=ours)
    return tr("The group {points}, the model {model}.", points=ours, model=words.signed(model.points))


def figures(tr: Translator, row: Row, in_full: bool = False) -> str:
    points = words.precise(row.points) if in_full else words.signed(row.points)
    return f"{tr.show(points)} · {row.mean_brier:.3f} · {row.played}"


def arrow(row: Row, movement: Mapping[int, int], only_top: bool) -> str:
    places = movement.get(row.player_id, 0)
    if only_top and (row.rank or 0) + places > TOP:  # the size of the climb would give away the old rank
        return "▲"
    return f"▲{places}" if places > 0 else f"▼{-places}" if places < 0 else ""
