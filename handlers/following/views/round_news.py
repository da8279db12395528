"""A round's shared reveals, its daily scores and its digest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from db.records.table import Row, by_points, summed
from db.tables import Forecast, Group, Match, Reference, Round
from domain.game.forecast import percentages
from handlers.following.views.round_card import title
from handlers.game.views import reveal, scores
from handlers.records.views import table
from handlers.views import words
from handlers.views.message import Message, bold, button, pack, quoted
from handlers.views.translator import Translator
from handlers.views.words import Sign

_ROOM_FOR_NAMES = 600


def shared_reveal(
    tr: Translator,
    matches: Sequence[Match],
    forecasts: Sequence[Forecast],
    names: Mapping[int, str] | None,
    is_first: bool,
) -> list[Message]:
    by_match = _by_match(forecasts)
    played = [match for match in matches if Reference.GROUP in by_match[match.id]]
    if not played:
        return pack([f"{Sign.LOCK} " + tr("Nobody forecast {match}", match=", ".join(f"#{m.number}" for m in matches))])
    blocks: list[str | None] = [f"{Sign.LOCK} " + tr("Locked. Home / draw / away:"), reveal.lateness(tr, played[0])]
    for match in played:
        players = by_match[match.id]
        beside = [players[player] for player in (Reference.GROUP, Reference.MODEL) if player in players]
        blocks += [
            "",
            Markup("{} · #{}").format(bold(words.fixture(tr, match)), match.number),
            *(words.forecast_row(tr, {}, forecast, match.kind) for forecast in beside),
            *quoted(reveal.member_rows(tr, match, list(players.values()), names)),
        ]
    return pack([*blocks, *(["", tr.show(reveal.JUDGEMENT)] if is_first else [])])


def day_scores(
    tr: Translator,
    matches: Sequence[Match],
    forecasts: Sequence[Forecast],
    names: Mapping[int, str],
    standings: Sequence[Row],
    movement: Mapping[int, int],
    hits: Mapping[int, Sequence[int]],
    *,
    group: Group,
    is_first: bool,
) -> list[Message]:
    only_top = group.hides_low_scores
    results = [f"#{match.number} {words.told_apart(tr, match)} · {words.verdict(tr, match)}" for match in matches]
    typists = dict.fromkeys(names.get(m.result_by) or tr.plain("an anonymous member") for m in matches if m.result_by)
    credit = tr("Entered by {name}.", name=words.roll_call(tr, list(typists), _ROOM_FOR_NAMES)) if typists else None
    top = [f"{Sign.RESULT} " + bold(tr.plain("Results")), *results, credit, scores.past_season(tr, group, matches[-1])]
    sheet = scores.score_sheet(tr, forecasts, names, standings, movement, only_top=only_top, is_first=is_first)
    return pack(
        [*top, *scores.cheers(tr, matches, hits, names), *sheet],
        [[scores.table_button(tr, group, matches[-1])]] if sheet else (),
    )


def digest(
    tr: Translator,
    round_: Round,
    matches: Sequence[Match],
    forecasts: Sequence[Forecast],
    names: Mapping[int, str],
    standings: Sequence[Row],
    *,
    only_top: bool,
    is_revised: bool,
) -> list[Message]:
    winners = [row for row in table.public(by_points(summed(forecasts)), only_top) if row.rank == 1]
    if not is_revised and (len(matches) < 2 or not any(forecast.player_id > 0 for forecast in forecasts)):
        return []
    won = winners and tr(
        "Winner: {names}, {points}",
        names=words.roll_call(tr, [names[row.player_id] for row in winners], _ROOM_FOR_NAMES),
        points=words.signed(winners[0].points),
    )
    if is_revised:
        changed = tr.plain("{round}: a changed result has changed the winner", round=title(tr, round_))
        return pack(["🏅 " + bold(changed), won or tr("It has no winner for now.")])
    heading = "🏅 " + bold(tr.plain("{round} is over", round=title(tr, round_)))
    return pack(
        [
            heading,
            won or None,
            _boldest(tr, matches, forecasts, names),
            *table.changes(tr, standings, names, {}, only_top=only_top),
        ],
        [[button(tr.plain("Table"), "table")]],
    )


def _boldest(
    tr: Translator, matches: Sequence[Match], forecasts: Sequence[Forecast], names: Mapping[int, str]
) -> str | None:
    """The right call that gained most: the furthest from what was expected."""
    best = max((forecast for forecast in forecasts if forecast.player_id > 0), key=lambda f: f.points or 0)
    match = next(match for match in matches if match.id == best.match_id)
    if match.outcome is None or (best.points or 0) <= 0:
        return None
    return tr(
        "Boldest right call: {name} gave {percent}% to what happened in {match}.",
        name=names[best.player_id],
        percent=percentages(best.chances)[match.outcome],
        match=words.final_score(tr, match),
    )


def _by_match(forecasts: Sequence[Forecast]) -> dict[int, dict[int, Forecast]]:
    by_match: dict[int, dict[int, Forecast]] = defaultdict(dict)
    for forecast in forecasts:
        by_match[forecast.match_id][forecast.player_id] = forecast
    return by_match
