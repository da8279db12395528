"""The summing-up of a run of replays."""

from collections.abc import Mapping, Sequence

from db.records.export import Rows, Whose
from db.records.table import Row
from db.tables import Group
from domain.game.factors import label
from domain.records.run import Band, Worth
from domain.text import Text
from handlers.records.views.export import Order, order_button
from handlers.records.views.me import calibration
from handlers.views import standings, words
from handlers.views.message import Button, Message, bold, button, folded, pack
from handlers.views.translator import Translator
from handlers.views.words import Sign


def table(
    tr: Translator, title: str, rows: Sequence[Row], shown: Sequence[Row], names: Mapping[int, str], *, is_alone: bool
) -> list[str]:
    members = [f"{row.rank}. {standings.figures(tr, row)}  {words.player(tr, names, row.player_id)}" for row in shown]
    body = folded(members or [tr.show(standings.NOBODY_AHEAD)])
    rivals = standings.against_the_model(tr, rows, is_alone=is_alone)
    return ["🏆 " + bold(title), tr("Points · mean Brier · matches"), "", *body, rivals]


def summary(tr: Translator, group: Group, run_id: int, top: Sequence[str], worths: Sequence[Worth]) -> list[Message]:
    def file(text: str, rows: Rows, whose: Whose) -> list[Button]:
        return [order_button(text, group.id, Order(group.season, rows, whose, run_id))]

    keyboard = [file(tr.plain("My rows"), Rows.FORECASTS, Whose.OWN)]
    if not group.is_own_room:
        keyboard[0] += file(tr.plain("Grades"), Rows.GRADES, Whose.EVERYONE)
        if group.hides_low_scores:
            keyboard.append([button(tr.plain("My place, in private"), "run", run_id)])
    key = tr("Points a match that a vote added, against the same ballot without it.")
    key += " " + tr("± is the 95% margin.") if any(worth.margin is not None for worth in worths) else ""
    factors = ["", f"{Sign.FACTORS} " + bold(tr.plain("What each factor was worth")), *(_worth(tr, w) for w in worths)]
    return pack([*top, *([*factors, key] if worths else [])], keyboard)


def _worth(tr: Translator, worth: Worth) -> str:
    margin = "" if worth.margin is None else f" ± {worth.margin:.1f}"
    return f"{tr.show(words.precise(worth.points) + margin)}  {tr.show(label(worth.factor))}"


def chart(tr: Translator, bands: Sequence[Band]) -> Message:
    caption = tr(
        "Every forecast of the run. Where a 95% band crosses the dashed line, luck can explain the gap. "
        "Only more matches narrow the bands, not more players."
    )
    bins, ranges = [band.bin for band in bands], [(band.bin.said, band.low, band.high) for band in bands]
    return calibration(tr, Text("Calibration"), caption, bins, ranges)
