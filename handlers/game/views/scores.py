"""What the group sees after a result, or after a day of them."""

from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta

from db.game.sheets import Sheet, counted
from db.records.table import by_points, summed
from db.tables import Group, Match, Replay
from domain.game.question import Kind, Score
from domain.text import Text
from handlers.game.views import reveal
from handlers.game.views.matches import undo_buttons
from handlers.game.views.replay import next_button, subtitle
from handlers.views import standings, words
from handlers.views.message import Button, Message, bold, button, pack, rows_of
from handlers.views.translator import Translator
from handlers.views.words import Sign

_ROOM_FOR_NAMES = 600
_FEW, _ROOM_FOR_A_FEW = 3, 100
_RESULTS_A_MESSAGE = 14


def scores(
    tr: Translator,
    group: Group,
    sheet: Sheet,
    names: Mapping[int, str],
    lead: str | None,
    replay: Replay | None,
    *,
    action_id: int,
    is_first: bool,
) -> list[Message]:
    match, undo = sheet.match, undo_buttons(tr, sheet.match, action_id)
    top = [
        words.heading(Sign.RESULT, words.final_score(tr, match), match),
        subtitle(tr, match, replay) if replay else None,
        f"{words.verdict(tr, match)} " + credit if (credit := _credit(tr, match, names)) else words.verdict(tr, match),
        _past_season(tr, group, match),
    ]
    onward = (
        [next_button(tr, replay)]
        if replay
        else [_table_button(tr, group, match), button(tr.plain("New match"), "new"), *undo]
    )
    if not sheet.is_played:
        return pack(
            [*top, tr("Nobody forecast this one, so the table stays as it is.")], rows_of(1, onward if replay else undo)
        )
    totals = by_points(summed([*sheet.members, *sheet.references.values()]))
    named = {row.player_id for row in standings.public(totals, group.hides_low_scores)}
    return pack(
        [
            *top,
            None if match.is_in_table or replay else tr("Only its creator forecast it, so it stays out of the table."),
            *_by_pick(tr, sheet, names, named),
            "",
            *_cheers(tr, [sheet], names),
            standings.against_the_model(tr, totals, is_alone=group.is_own_room),
            lead,
            _meaning(tr) if is_first else None,
        ],
        [onward, [reveal.numbers_button(tr, [sheet])]],
    )


def day_scores(
    tr: Translator, group: Group, sheets: Sequence[Sheet], names: Mapping[int, str], lead: str | None, *, is_first: bool
) -> list[Message]:
    totals, last = by_points(summed(counted(sheets))), sheets[-1].match
    shown = standings.public(totals, group.hides_low_scores)
    named = {row.player_id: names[row.player_id] for row in shown}
    results = [
        f"#{sheet.match.number} "
        + bold(words.told_apart(tr, sheet.match))
        + f" · {words.verdict(tr, sheet.match, briefly=True)} {who_had_it(tr, sheet, named)}".rstrip()
        for sheet in sheets
    ]
    *earlier, latest = rows_of(_RESULTS_A_MESSAGE, results)
    typed_by = [sheet.match.result_by for sheet in sheets if sheet.match.result_by]
    typists = list(dict.fromkeys(names.get(user_id) or tr.plain("an anonymous member") for user_id in typed_by))
    heading = f"{Sign.RESULT} " + bold(tr.plain("Results"))
    blocks: list[str | None] = [
        heading,
        *latest,
        tr("Entered by {name}.", name=words.roll_call(tr, typists, _ROOM_FOR_NAMES)) if typists else None,
        _past_season(tr, group, last),
    ]
    if totals:
        blocks += ["", *_cheers(tr, sheets, names)]
        for sign, gained in ("📈", True), ("📉", False):
            theirs = [(names[row.player_id], row.points) for row in shown if (words.whole(row.points) >= 0) is gained]
            blocks += [f"{sign} {run}" for run in _with_points(tr, theirs)]
        blocks += [lead, _meaning(tr) if is_first else None]
    keyboard = [[_table_button(tr, group, last), reveal.numbers_button(tr, sheets)]] if totals else []
    return [message for page in earlier for message in pack([heading, *page])] + pack(blocks, keyboard)


def who_had_it(tr: Translator, sheet: Sheet, named: Mapping[int, str]) -> str:
    """A few are named, if all of them may be."""
    right, playing = sheet.right, len(sheet.members)
    if not right:
        return tr.plain("Nobody called it.") if playing else ""
    if len(right) == playing > 1:
        return tr.plain("Everyone called it.")
    if len(right) > _FEW or not named.keys() >= set(right):
        return tr.plain("{n} of {all} called it.", n=len(right), all=playing)
    few = words.roll_call(tr, [named[user_id] for user_id in right], _ROOM_FOR_A_FEW)
    if 2 * len(right) < playing:
        return tr.plain("Only {names} called it.", names=few)
    return tr.plain("{names} called it.", names=few)


def what_score(tr: Translator, match: Match) -> Text:
    if match.kind is Kind.TWO_LEGS:
        return Text("What was the aggregate of {match}? For example: 3-2", match=words.fixture(tr, match))
    return Text("What was the score of {match}? For example: 2-0", match=words.fixture(tr, match))


def results_stand(matches: Sequence[Match]) -> Text:
    return Text(
        "Your edit leaves the result of {numbers} standing. To take one back: /undo #{number}",
        numbers=", ".join(f"#{match.number}" for match in matches),
        number=matches[0].number,
    )


def is_it_final(tr: Translator, match: Match, score: Score) -> Text:
    typed = words.scoreline(tr, match, score.goals)
    if match.kind is Kind.TWO_LEGS:
        return Text(
            "This tie is scored on both legs, and {score} may be only the first leg or the second. "
            "Is it the final aggregate?",
            score=typed,
        )
    minutes = (tr.now - match.kickoff) // timedelta(minutes=1)
    return Text("It kicked off only {minutes} min ago. Is {score} the final result?", minutes=minutes, score=typed)


def _by_pick(tr: Translator, sheet: Sheet, names: Mapping[int, str], named: Collection[int]) -> list[str]:
    """Those who were right come first. A wrong pick that cost nobody anything gets no cross."""
    match, in_full, is_explained = sheet.match, reveal.fits(sheet), False
    rows: list[str] = []
    best = {pick: max(call.points for call in camp) for pick, camp in sheet.camps.items()}
    for pick, camp in sorted(sheet.camps.items(), key=lambda camp: (camp[0] is not match.outcome, -best[camp[0]])):
        mark = "✅" if pick is match.outcome else "❌" if any(words.whole(call.points) < 0 for call in camp) else "➖"
        side = f"{mark} " + bold(tr.show(reveal.pick_name(tr, (match.home, match.away), pick)))
        calls = sorted((call for call in camp if call.player_id in named), key=lambda call: -round(call.points, 6))
        rows.append(side if in_full and len(calls) == len(camp) else side + f" ({len(camp)})")
        if not in_full:
            rows += _with_points(tr, [(names[call.player_id], call.points) for call in calls])
            continue
        for same in reveal.alike(match, calls):
            call, runs = same[0], reveal.who(tr, same, names)
            runs = [tr.plain("{name}, alone", name=runs[0])] if reveal.is_alone(sheet, call) else runs
            brier = f"{call.brier:.2f}" if is_explained else tr.plain("Brier {brier:.2f}", brier=call.brier)
            is_explained = True
            rows += [f"{tr.show(words.signed(call.points))}  {run} ({tr.show(brier)})" for run in runs]
    return rows


def _with_points(tr: Translator, scored: Sequence[tuple[str, float]]) -> list[str]:
    return words.in_runs(tr, [f"{tr.show(name)}\xa0{tr.show(words.signed(points))}" for name, points in scored])


def _cheers(tr: Translator, sheets: Sequence[Sheet], names: Mapping[int, str]) -> list[str]:
    """For those whose scoreline was exactly right, in one line."""
    cheers = [
        "🎯 "
        + tr.plain(
            "{names} called it exactly: {score}!",
            names=words.roll_call(tr, hits, _ROOM_FOR_NAMES),
            score=words.scoreline(tr, sheet.match, sheet.match.score.goals),
        )
        for sheet in sheets
        if sheet.match.score and (hits := [names[call.player_id] for call in sheet.members if call.is_exact_hit])
    ]
    return words.in_runs(tr, cheers, " ")


def _meaning(tr: Translator) -> str:
    return "💡 " + tr(
        "You gain points by beating the card's starting point, and a missed match costs nothing. "
        "Brier is how far off a forecast was: 0 is perfect, 2 the worst."
    )


def _past_season(tr: Translator, group: Group, match: Match) -> str | None:
    is_past = match.season != group.season
    return tr("It belongs to season {season}, which has ended.", season=match.season) if is_past else None


def _table_button(tr: Translator, group: Group, match: Match) -> Button:
    """For the match's own season."""
    label, is_past = tr.plain("Table"), match.season != group.season
    return button(label, "standings", group.id, match.season) if is_past else button(label, "table")


def _credit(tr: Translator, match: Match, names: Mapping[int, str]) -> str | None:
    if match.result_by is None:
        return tr("Corrected result.") if match.corrections else None
    name = names.get(match.result_by) or tr.plain("an anonymous member")
    return tr("Corrected by {name}.", name=name) if match.corrections else tr("Entered by {name}.", name=name)
