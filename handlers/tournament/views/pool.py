"""A bracket pool in its group: the invitation, and the standings."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from db.tables.tournament import Pool
from domain.tournament.bracket import Bracket, possible_brackets
from domain.tournament.pool import Standing
from handlers.tournament.views.chances import heading
from handlers.views.charts.style import percent
from handlers.views.message import Message, button, folded, lines, pack
from handlers.views.standings import TOP
from handlers.views.translator import Translator
from handlers.views.words import local_time, roll_call

_ROOM_FOR_NAMES = 600


class Entry(NamedTuple):
    name: str
    bracket: Bracket
    standing: Standing
    was_finished: bool


def invitation(tr: Translator, pool: Pool, names: Sequence[str], *, is_redrawn: bool) -> Message:
    text = lines(
        heading(tr.plain("Bracket: {competition}", competition=pool.name)),
        tr("The ties have changed. I kept the picks that still fit, so please check yours.") if is_redrawn else None,
        tr(
            "Pick the winner of all {count} ties, in private. A right pick scores 1 in the first round, "
            "and twice as much in each round after it.",
            count=len(pool.teams) - 1,
        ),
        None if pool.is_fixed else tr("Later rounds are drawn, so a pick counts whoever the team meets."),
        _possible(tr, pool),
        deadline(tr, pool),
        tr("In: {names}", names=roll_call(tr, names, _ROOM_FOR_NAMES)) if names else None,
    )
    return Message(text, [[button(tr.plain("Pick my bracket"), "bracket", pool.id)]])


def deadline(tr: Translator, pool: Pool) -> Markup:
    if pool.locks_at is None:
        return tr("Picks stay hidden, and can be changed, until the first kick-off.")
    return tr("Picks stay hidden, and can be changed, until {time}.", time=local_time(tr, pool.locks_at))


def nobody(tr: Translator) -> Message:
    return Message(tr("Nobody picked a bracket before the first kick-off. /tournament has the chances."))


def standings(
    tr: Translator, pool: Pool, entries: Sequence[Entry], *, only_top: bool, is_corrected: bool = False
) -> list[Message]:
    ranked = sorted(entries, key=_merit, reverse=True)
    shown = _leaders(ranked) if only_top else ranked
    is_over = _is_over(pool, ranked[0].standing)
    rows = [
        f"{figures(tr, pool, entry.standing)} · "
        f"{tr.show(entry.name)}{'' if entry.was_finished else '*'} ({tr.show(entry.bracket.winners()[-1])})"
        for entry in shown
    ]
    winners = [entry.name for entry in ranked if entry.standing.total == ranked[0].standing.total]
    title = (
        tr.plain("Brackets are locked: {competition}", competition=pool.name)
        if not any(any(entry.standing.points) for entry in entries) and not pool.rounds_told
        else tr.plain("Bracket standings: {competition}", competition=pool.name)
    )
    blocks = [
        heading(title),
        tr("A result has changed, so these standings replace the earlier ones.") if is_corrected else None,
        tr("The pool goes to {names}!", names=roll_call(tr, winners, _ROOM_FOR_NAMES)) if is_over else None,
        key_to_figures(tr, pool),
        *folded(rows),
        "",
        tr("After each name is their champion."),
        None
        if all(entry.was_finished for entry in shown)
        else tr("* Had not finished, so the favourites got the picks that were left."),
        tr("Only the leaders are named. “My bracket” shows you your own.") if len(shown) < len(ranked) else None,
        _possible(tr, pool),
    ]
    return pack(blocks, [[button(tr.plain("My bracket"), "bracket", pool.id)]])


def key_to_figures(tr: Translator, pool: Pool) -> Markup:
    if pool.rounds_told == len(pool.teams).bit_length() - 1:
        return tr("Points (by round)")
    return tr("Points (by round) · chance of winning the pool · chance of a perfect bracket")


def figures(tr: Translator, pool: Pool, standing: Standing) -> str:
    """`8 (4+4) · 35% · 1 in 240`."""
    begun = max((index for index, points in enumerate(standing.points, 1) if points), default=0)
    by_round = ([standing.earned] if standing.earned else []) + standing.points[: max(begun, pool.rounds_told)]
    points = f"{sum(by_round)} ({'+'.join(map(str, by_round))})" if len(by_round) > 1 else str(sum(by_round))
    if _is_over(pool, standing):
        return tr.show(points) + " · " + tr.plain("perfect!") if standing.perfect else tr.show(points)
    perfect = tr.plain("1 in {count:,}", count=_rounded(1 / standing.perfect)) if standing.perfect else tr.show("0%")
    return f"{tr.show(points)} · {tr.show(percent(standing.wins_pool))} · {perfect}"


def _rounded(count: float) -> float:
    """To two figures, which is all that the ratings can vouch for."""
    rounded = float(f"{count:.2g}")
    return int(rounded) if rounded.is_integer() else rounded


def _is_over(pool: Pool, standing: Standing) -> bool:
    return pool.rounds_told == len(standing.points)


def _merit(entry: Entry) -> tuple[int, float]:
    return entry.standing.total, entry.standing.wins_pool


def _leaders(ranked: Sequence[Entry]) -> list[Entry]:
    """In a small pool the first five would include the last, so they must also be in its better half."""
    middle = _merit(ranked[(len(ranked) - 1) // 2])
    return [entry for entry in ranked[:TOP] if _merit(entry) >= middle]


def _possible(tr: Translator, pool: Pool) -> Markup:
    return tr("There are {count:,} possible brackets.", count=possible_brackets(len(pool.teams)))
