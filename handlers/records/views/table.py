"""The table and the race."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import accumulate

from db.records.table import Row
from db.tables import Group, Reference
from domain.game.scoring import TOO_EARLY
from domain.text import Text
from handlers.views import words
from handlers.views.charts.race import MOST_RUNNERS, race_chart
from handlers.views.message import Message, bold, button, clip, folded, pack, quoted
from handlers.views.translator import Translator

TOP = 5
FORM_MATCHES = 5
_NOTHING_SCORED = Text("No match has been scored in this season. /matches shows what is open.")
_MEANINGS = {
    Reference.GROUP: Text("The group is the mean of your forecasts."),
    Reference.MODEL: Text("The model goes by the teams' past results."),
    Reference.BAYES: Text("Bayes learns how far to trust the group."),
    Reference.NO_INFORMATION: Text("No information gives every outcome the same chance."),
}
_ROOM_FOR_NAMES = 900
_LEVEL = 0.05  # points that are written as 0.0


def table(
    tr: Translator,
    group: Group,
    season: int,
    rows: Sequence[Row],
    names: Mapping[int, str],
    form: Mapping[int, Sequence[float]],
    movement: Mapping[int, int],
    *,
    by_brier: bool,
) -> list[Message]:
    only_top = group.hides_low_scores
    other_order = tr.plain("Order by points") if by_brier else tr.plain("Order by mean Brier")
    keyboard = [
        [button(other_order, "order", group.id, season, int(not by_brier))],
        [button(tr.plain("The race"), "race", group.id, season), button(tr.plain("My record"), "me", group.id, season)],
    ]
    if by_brier and not any(row.rank for row in rows):
        too_early = tr("Nobody has played {n} matches yet: it is too early to order by mean Brier.", n=TOO_EARLY)
        return pack([too_early], keyboard)
    if not rows:
        return pack([tr.show(_NOTHING_SCORED)])
    # Form would show a leader's bad matches.
    members = [
        f"{row.rank}. {_figures(tr, row)}{'' if only_top else _form(form[row.player_id])}"
        f"  {_name(tr, names, row, movement, only_top)}"
        for row in public(rows, only_top)
    ]
    early = max(row.played for row in rows) < TOO_EARLY
    return pack(
        [
            "🏆 " + bold(tr.plain("Table, season {season}", season=season)),
            tr("Points · mean Brier · matches"),
            *(["", *folded(members)] if members else []),
            "",
            *(f"{_figures(tr, row)}  {words.player(tr, names, row.player_id)}" for row in rows if row.rank is None),
            *quoted(_meanings(tr, rows)),
            "",
            tr("Only the top five are named, and nobody below zero.")
            if only_top
            else tr("Form, latest last: ● gained, ○ lost, – neither."),
            tr("Under {n} matches, luck rules: it is too early to tell who is best.", n=TOO_EARLY) if early else None,
        ],
        keyboard,
    )


def changes(
    tr: Translator, rows: Sequence[Row], names: Mapping[int, str], movement: Mapping[int, int], *, only_top: bool
) -> list[str]:
    """The top of the table after a result, with who has moved."""
    shown = [
        f"{row.rank}. {tr.show(words.signed(row.points))}  {_name(tr, names, row, movement, only_top)}"
        for row in public(rows, only_top)[:TOP]
    ]
    return ["", bold(tr.plain("Top of the table")), *shown] if shown else []


def season_ended(
    tr: Translator, season: int, rows: Sequence[Row], names: Mapping[int, str], only_top: bool
) -> list[Message]:
    return pack(
        [
            "🏆 " + bold(tr.plain("Season {season} is over", season=season)),
            *changes(tr, rows, names, {}, only_top=only_top),
            "",
            tr("Season {next} starts now. To look back: /table {season}", next=season + 1, season=season),
        ]
    )


def runners(rows: Sequence[Row], only_top: bool) -> list[int]:
    """Whom the race shows. Under `top5` it has no member: a line would show their bad spells."""
    references = (Reference.GROUP, Reference.BAYES, Reference.MODEL) if only_top else (Reference.GROUP,)
    members = [] if only_top else [row.player_id for row in rows if row.rank][: MOST_RUNNERS - 1]
    return members + [row.player_id for row in rows if row.player_id in references]


def race(
    tr: Translator, season: int, points: Mapping[int, Sequence[float]], names: Mapping[int, str], only_top: bool
) -> Message:
    if not points:
        return pack([tr.show(_NOTHING_SCORED)])[0]
    drawn = tr.for_charts()
    lines = [(words.player(drawn, names, player_id), list(accumulate(gained))) for player_id, gained in points.items()]
    draw = partial(race_chart, drawn.plain("The race, season {season}", season=season), lines, drawn.plain("Matches"))
    if only_top:
        return Message(tr("Total points after each match. In this group, members' own lines stay private."), chart=draw)
    # The chart may have no letters for a name, and then labels its line by number.
    key = tr.listed(f"{place}. {words.player(tr, names, player_id)}" for place, player_id in enumerate(points, 1))
    return Message(tr("Total points after each match: {names}", names=clip(key, _ROOM_FOR_NAMES)), chart=draw)


def public(rows: Sequence[Row], only_top: bool) -> list[Row]:
    """Under `top5` a score below the starting point's is never named, even in a group of five."""
    members = [row for row in rows if row.rank]
    return [row for row in members[:TOP] if row.points >= 0] if only_top else members


def _meanings(tr: Translator, rows: Sequence[Row]) -> list[str]:
    """A reference row says what it is while it is new to the table."""
    new = {row.player_id for row in rows if row.played < TOO_EARLY}
    return [tr.show(meaning) for reference, meaning in _MEANINGS.items() if reference in new]


def _figures(tr: Translator, row: Row) -> str:
    return f"{tr.show(words.signed(row.points))} · {row.mean_brier:.3f} · {row.played}"


def _form(points: Sequence[float]) -> str:
    return " " + "".join("●" if gained >= _LEVEL else "○" if gained <= -_LEVEL else "–" for gained in points)


def _name(tr: Translator, names: Mapping[int, str], row: Row, movement: Mapping[int, int], only_top: bool) -> str:
    name, places = words.player(tr, names, row.player_id), movement.get(row.player_id, 0)
    if only_top and (row.rank or 0) + places > TOP:  # the size of the climb would give away the old rank
        return f"{name} ▲"
    return name + (f" ▲{places}" if places > 0 else f" ▼{-places}" if places < 0 else "")
