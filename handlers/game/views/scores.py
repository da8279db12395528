"""What the group sees after a result."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from db.records.table import Row, by_points, summed
from db.tables import Forecast, Group, Match, Reference
from domain.game.question import Kind, Score
from domain.text import Text
from handlers.game.views.matches import undo_buttons
from handlers.records.views import table
from handlers.views import words
from handlers.views.message import Button, Message, bold, button, folded, pack, rows_of
from handlers.views.translator import Translator
from handlers.views.words import Sign

_ROOM_FOR_NAMES = 600


def scores(
    tr: Translator,
    match: Match,
    forecasts: Sequence[Forecast],
    names: Mapping[int, str],
    standings: Sequence[Row],
    movement: Mapping[int, int],
    hits: Mapping[int, Sequence[int]],
    *,
    group: Group,
    action_id: int,
    is_first: bool,
) -> list[Message]:
    heading = words.heading(Sign.RESULT, words.final_score(tr, match), match)
    top = [heading, f"{words.verdict(tr, match)} " + _credit(tr, match, names), past_season(tr, group, match)]
    sheet = score_sheet(tr, forecasts, names, standings, movement, only_top=group.hides_low_scores, is_first=is_first)
    undo = undo_buttons(tr, match, action_id)
    if not sheet:
        return pack([*top, tr("Nobody forecast this one, so the table stays as it is.")], rows_of(1, undo))
    if not match.is_in_table:
        top.append(tr("Only its creator forecast it, so it stays out of the table."))
    return pack(
        [*top, *cheers(tr, [match], hits, names), *sheet],
        [[table_button(tr, group, match), button(tr.plain("New match"), "new"), *undo]],
    )


def past_season(tr: Translator, group: Group, match: Match) -> str | None:
    return (
        None
        if match.season == group.season
        else tr("It belongs to season {season}, which has ended.", season=match.season)
    )


def table_button(tr: Translator, group: Group, match: Match) -> Button:
    """For the match's own season."""
    label = tr.plain("Table")
    return (
        button(label, "table") if match.season == group.season else button(label, "standings", group.id, match.season)
    )


def is_it_final(tr: Translator, match: Match, score: Score) -> Text:
    typed = words.scoreline(tr, match, score.goals)
    if match.kind is Kind.TWO_LEGS:
        return Text(
            "This tie is scored on both legs, and {score} may be only the first leg. Is it the final aggregate?",
            score=typed,
        )
    minutes = (tr.now - match.kickoff) // timedelta(minutes=1)
    return Text("It kicked off only {minutes} min ago. Is {score} the final result?", minutes=minutes, score=typed)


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


def cheers(
    tr: Translator, matches: Sequence[Match], hits: Mapping[int, Sequence[int]], names: Mapping[int, str]
) -> list[str]:
    """For those whose scoreline was exactly right."""
    return [
        "🎯 "
        + tr(
            "{names} called it exactly: {score}!",
            names=words.roll_call(tr, [names[user_id] for user_id in hits[match.id]], _ROOM_FOR_NAMES),
            score=words.scoreline(tr, match, match.score.goals),
        )
        for match in matches
        if match.score and match.id in hits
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
