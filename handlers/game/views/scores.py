"""What the group sees after a result."""

from collections.abc import Mapping, Sequence

from db.records.table import Row, by_points, summed
from db.tables import Forecast, Match, Reference
from handlers.records.views import table
from handlers.views import words
from handlers.views.message import Message, bold, button, folded, pack
from handlers.views.translator import Translator
from handlers.views.words import Sign


def scores(
    tr: Translator,
    match: Match,
    forecasts: Sequence[Forecast],
    names: Mapping[int, str],
    standings: Sequence[Row],
    movement: Mapping[int, int],
    *,
    only_top: bool,
    is_first: bool,
) -> list[Message]:
    top = [words.heading(Sign.RESULT, words.final_score(tr, match), match), _credit(tr, match, names)]
    sheet = score_sheet(tr, forecasts, names, standings, movement, only_top=only_top, is_first=is_first)
    if not sheet:
        return pack([*top, tr("Nobody forecast this one, so the table stays as it is.")])
    return pack([*top, *sheet], [[button(tr.plain("Table"), "table"), button(tr.plain("New match"), "new")]])


def score_sheet(
    tr: Translator,
    forecasts: Sequence[Forecast],
    names: Mapping[int, str],
    standings: Sequence[Row],
    movement: Mapping[int, int],
    *,
    only_top: bool,
    is_first: bool,
) -> list[str]:
    """Everyone's scores in one match or several, and what they did to the table. Empty if nobody played."""
    totals = by_points(summed(forecasts))
    by_player = {total.player_id: total for total in totals}
    if Reference.GROUP not in by_player:
        return []
    played = by_player[Reference.GROUP].played
    # A table of nothing but the matches just scored would repeat the list above it.
    has_history = any(row.played > played for row in standings)

    def row(total: Row) -> str:
        return words.score_row(tr, total.mean_brier, total.points, words.player(tr, names, total.player_id))

    return [
        "",
        bold(tr.plain("Brier · points") if played == 1 else tr.plain("Mean Brier · points")),
        *folded([row(total) for total in table.public(totals, only_top)]),
        *(bold(row(by_player[player])) for player in (Reference.GROUP, Reference.MODEL) if player in by_player),
        tr("Knowing nothing scores {brier:.3f}.", brier=by_player[Reference.NO_INFORMATION].mean_brier),
        *(_meaning(tr, by_player[Reference.STARTING_POINT].mean_brier) if is_first else ()),
        *(table.changes(tr, standings, names, movement, only_top=only_top) if has_history else ()),
    ]


def _meaning(tr: Translator, start_brier: float) -> list[str]:
    return [
        "",
        tr("Brier is how far a forecast was from what happened: 0 is perfect, 2 the worst."),
        tr(
            "You gain points by beating the starting point, which scored {brier:.3f}. Missing a match costs nothing.",
            brier=start_brier,
        ),
    ]


def _credit(tr: Translator, match: Match, names: Mapping[int, str]) -> str:
    if match.result_by is None:
        return tr("Corrected result.") if match.corrections else tr("Final result.")
    name = names.get(match.result_by) or tr.plain("an anonymous member")
    return tr("Corrected by {name}.", name=name) if match.corrections else tr("Entered by {name}.", name=name)
