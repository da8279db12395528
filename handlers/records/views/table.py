"""The table and the race."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup

from db.game.sheets import Sheet, counted, right_calls
from db.records.table import Row, by_points, summed
from db.tables import Group, Reference
from domain.game.scoring import TOO_EARLY
from domain.text import Text
from handlers.views import words
from handlers.views.charts.race import MOST_RUNNERS, race_chart
from handlers.views.message import Message, bold, button, clip, folded, pack
from handlers.views.standings import NOBODY_AHEAD, TOP, against_the_model, arrow, figures, public
from handlers.views.translator import Translator

FORM_MATCHES = 5
_RIVALS = (Reference.GROUP, Reference.MODEL)
_MEANINGS: dict[int, Text] = {
    Reference.GROUP: Text("The group is the mean of your forecasts."),
    Reference.MODEL: Text("The model goes by the teams' past results."),
    Reference.BAYES: Text("Bayes learns how far to trust the group."),
    Reference.NO_INFORMATION: Text("No information gives every outcome the same chance."),
}
_ROOM_FOR_NAMES = 900


class Season(NamedTuple):
    number: int
    rows: Sequence[Row]
    form: Mapping[int, Sequence[float]]
    movement: Mapping[int, int]
    rounds_won: Mapping[int, int]


def table(
    tr: Translator,
    group: Group,
    season: Season,
    names: Mapping[int, str],
    *,
    by_brier: bool,
    in_full: bool,
    only_top: bool,
) -> list[Message]:
    rows, keys = season.rows, (group.id, season.number)
    other_order = tr.plain("Order by points") if by_brier else tr.plain("Order by mean Brier")
    periods = [button(tr.plain("Round"), "round table", group.id), button(tr.plain("Month"), "month table", group.id)]
    keyboard = [
        [button(other_order, "order", *keys, int(not by_brier))],
        [button(tr.plain("The race"), "race", *keys), button(tr.plain("My record"), "me", *keys)],
        (periods if season.number == group.season else [])
        + ([] if in_full else [button(tr.plain("All the numbers"), "full table", *keys, int(by_brier))]),
    ]
    if only_top:
        keyboard.append([button(tr.plain("Whole table (admins)"), "whole table", *keys)])
    if by_brier and not any(row.rank for row in rows):
        too_early = tr("Nobody has played {n} matches yet: it is too early to order by mean Brier.", n=TOO_EARLY)
        return pack([too_early], keyboard)
    shown = public(rows, only_top)
    # Form would show a leader's bad matches.
    members = [
        f"{row.rank}. {figures(tr, row, in_full)}{'' if only_top else _form(season.form[row.player_id])}"
        f"  {_name(tr, names, row, season.movement, only_top)}"
        + (f" 🏅{won}" if (won := season.rounds_won.get(row.player_id)) else "")
        for row in shown
    ]
    references = [row for row in rows if row.rank is None and (in_full or row.player_id in _RIVALS)]
    key = [
        tr("Only the top five are named, and nobody below zero.")
        if only_top
        else tr("Form, latest last: ● gained, ○ lost, – neither."),
        tr("▲▼ places moved in the last match.") if any(arrow(row, season.movement, only_top) for row in shown) else "",
        tr("🏅 rounds won.") if any(season.rounds_won.get(row.player_id) for row in shown) else "",
    ]
    early = max(row.played for row in rows) < TOO_EARLY
    return pack(
        [
            "🏆 " + bold(tr.plain("Table, season {season}", season=season.number)),
            tr("Points · mean Brier · matches"),
            *(["", *folded(members)] if members else []),
            "",
            *(f"{figures(tr, row, in_full)}  {words.player(tr, names, row.player_id)}" for row in references),
            "",
            *(tr.show(_MEANINGS[row.player_id]) for row in references if in_full and row.player_id in _MEANINGS),
            tr("Points are added up before they are rounded.") if in_full else None,
            Markup(" ").join(filter(None, key)),
            tr("Under {n} matches, luck rules: it is too early to tell who is best.", n=TOO_EARLY) if early else None,
        ],
        keyboard,
    )


def empty(tr: Translator, *, has_results: bool) -> Message:
    if has_results:
        return Message(tr("The table is still empty: a match that only its creator forecast, or nobody, stays out."))
    return Message(tr("No match has been scored in this season. /matches shows what is open."))


def period(
    tr: Translator, title: str, scored: Sequence[Sheet], names: Mapping[int, str], only_top: bool
) -> list[Message]:
    """A round's table, or a month's."""
    rows, right = by_points(summed(counted(scored))), right_calls(scored)
    members = [
        f"{row.rank}. {tr.show(words.signed(row.points))} · {tr.show(f'{right[row.player_id]}/{row.played}')}"
        f" · {row.mean_brier:.3f}  {words.player(tr, names, row.player_id)}"
        for row in public(rows, only_top)
    ]
    heading = "🏆 " + bold(title)
    key = tr("Points · right calls · mean Brier")
    return pack([heading, key, "", *folded(members or [tr.show(NOBODY_AHEAD)]), "", against_the_model(tr, rows)])


def season_ended(
    tr: Translator, season: int, rows: Sequence[Row], names: Mapping[int, str], only_top: bool
) -> list[Message]:
    return pack(
        [
            "🏆 " + bold(tr.plain("Season {season} is over", season=season)),
            *(
                f"{row.rank}. {tr.show(words.signed(row.points))}  {words.player(tr, names, row.player_id)}"
                for row in public(rows, only_top)
                if (row.rank or 0) <= TOP
            ),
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
    drawn = tr.for_charts()
    lines = [(words.player(drawn, names, player_id), list(accumulate(gained))) for player_id, gained in points.items()]
    draw = partial(race_chart, drawn.plain("The race, season {season}", season=season), lines, drawn.plain("Matches"))
    if only_top:
        return Message(tr("Total points after each match. In this group, members' own lines stay private."), chart=draw)
    # The chart may have no letters for a name, and then labels its line by number.
    key = tr.listed(f"{place}. {words.player(tr, names, player_id)}" for place, player_id in enumerate(points, 1))
    return Message(tr("Total points after each match: {names}", names=clip(key, _ROOM_FOR_NAMES)), chart=draw)


def _form(points: Sequence[float]) -> str:
    return " " + "".join("●" if gained > 0 else "○" if gained < 0 else "–" for gained in map(words.whole, points))


def _name(tr: Translator, names: Mapping[int, str], row: Row, movement: Mapping[int, int], only_top: bool) -> str:
    return f"{words.player(tr, names, row.player_id)} {arrow(row, movement, only_top)}".rstrip()
