"""A member's record."""

from collections.abc import Mapping, Sequence
from functools import partial

from markupsafe import Markup

from db.tables import Match
from domain.game.question import Probabilities
from domain.game.scoring import TOO_EARLY, points
from domain.records.record import Bin, Record
from domain.text import Text
from handlers.views import words
from handlers.views.charts.calibration import calibration_chart
from handlers.views.message import Button, Message, bold, button, pack
from handlers.views.translator import Translator

Calls = Mapping[int, tuple[Match, Probabilities]]
"""The best and worst calls, by their index in the record."""


def own_record(
    tr: Translator,
    title: str,
    season: int,
    record: Record,
    place: tuple[int, int],
    calls: Calls,
    more: list[list[Button]],
) -> list[Message]:
    text = pack(
        [
            "👤 " + bold(tr.plain("{name}, season {season}", name=title, season=season)),
            tr.plural(
                "{points} points from {n} match. Rank {rank} of {players}.",
                "{points} points from {n} matches. Rank {rank} of {players}.",
                record.matches,
                points=words.signed(record.points),
                rank=place[0],
                players=place[1],
            ),
            "",
            _mean_brier(tr, record),
            tr(
                "Lower is better. On the same matches the starting point scored {start:.3f}, "
                "and knowing nothing {nothing:.3f}.",
                start=record.start_brier,
                nothing=record.no_information_brier,
            ),
            *_calls(tr, tr.plain("Best calls"), record.best, calls),
            *_calls(tr, tr.plain("Worst calls"), record.worst, calls),
            "",
            _advice(tr, record),
        ],
        [[button(tr.plain("Log loss"), "log loss", round(1000 * record.log_loss))], *more],
    )
    if record.matches < TOO_EARLY:
        return text
    caption = tr("On the dashed line, what you call 60% happens 60% of the time. Above it, you gave too little.")
    return [*text, calibration(tr, Text("Your calibration"), caption, record.calibration)]


def only_in_private(tr: Translator, group_id: int, season: int) -> Message:
    return Message(tr("Your record opens in private."), [[button(tr.plain("My record"), "me", group_id, season)]])


def _mean_brier(tr: Translator, record: Record) -> str:
    if record.interval is None:
        return tr("Mean Brier {brier:.3f}", brier=record.brier)
    low, high = record.interval
    return tr("Mean Brier {brier:.3f} (95% interval: {low:.3f} to {high:.3f})", brier=record.brier, low=low, high=high)


def _calls(tr: Translator, title: str, indexes: Sequence[int], calls: Calls) -> list[str]:
    rows = [
        f"{tr.show(words.signed(points(said, match.start, outcome)))} · {tr.show(words.chances(said, match.kind))}"
        f" · #{match.number} {words.final_score(tr, match)}"
        for match, said in map(calls.__getitem__, indexes)
        if (outcome := match.outcome) is not None
    ]
    return ["", bold(title), *rows] if rows else []


def _advice(tr: Translator, record: Record) -> str:
    if record.matches < TOO_EARLY:
        return tr("Under {n} matches, luck rules: it is too early to tell how good you are.", n=TOO_EARLY)
    return "💡 " + (
        tr.show(record.advice) if record.advice else tr.plain("No habit of yours stands out from luck yet.")
    )


def calibration(
    tr: Translator, title: Text, caption: Markup, bins: Sequence[Bin], bands: Sequence[tuple[float, float, float]] = ()
) -> Message:
    drawn, dots = tr.for_charts(), [(bin_.said, bin_.happened / bin_.count, bin_.count) for bin_ in bins]
    labels = drawn.plain("The chance you gave"), drawn.plain("How often it happened")
    return Message(caption, chart=partial(calibration_chart, drawn.plain(title.template), [("", dots)], *labels, bands))
