"""The messages that carry an exported file."""

from typing import NamedTuple

from db.records.export import ALL_REPLAYS, REAL_ONLY, Rows, Whose
from db.tables import Group
from domain.text import Text
from handlers.records.views.spreadsheet import File
from handlers.views.message import Button, Message, button, lines
from handlers.views.translator import Translator

_OFFERED = {
    (Rows.FORECASTS, Whose.EVERYONE): Text("Forecasts"),
    (Rows.FORECASTS, Whose.NOBODY): Text("Forecasts, no names"),
    (Rows.VOTES, Whose.EVERYONE): Text("Factor votes"),
    (Rows.VOTES, Whose.NOBODY): Text("Factor votes, no names"),
}
_OWN = {(Rows.FORECASTS, Whose.OWN): Text("My forecasts"), (Rows.VOTES, Whose.OWN): Text("My factor votes")}
_TITLES = _OFFERED | _OWN | {(Rows.GRADES, Whose.EVERYONE): Text("Grades")}


class Order(NamedTuple):
    """Which file is wanted."""

    season: int
    rows: Rows
    whose: Whose
    run: int
    """As in `Scope`."""

    @property
    def values(self) -> tuple[int, int, int, int]:
        return self.season, self.rows.value, self.whose.value, self.run

    def is_private_in(self, group: Group) -> bool:
        return self.whose is Whose.OWN or (self.whose is Whose.EVERYONE and group.hides_low_scores)


def delivery(
    tr: Translator, group_id: int, order: Order, file: File, *, has_others: bool, lacks_reasons: bool
) -> Message:
    title, offered = _TITLES[order.rows, order.whose], _OWN if order.whose is Whose.OWN else _OFFERED
    others = [
        [order_button(tr.show(name), group_id, order._replace(rows=rows, whose=whose))]
        for (rows, whose), name in offered.items()
        if name is not title
    ]
    if has_others and order.run == ALL_REPLAYS:
        others.append([order_button(tr.plain("The same for real matches"), group_id, order._replace(run=REAL_ONLY))])
    elif has_others:
        others.append([order_button(tr.plain("The same for replays"), group_id, order._replace(run=ALL_REPLAYS))])
    if order.run == ALL_REPLAYS:
        caption = tr("{title}: every replay of season {season}.", title=title, season=order.season)
    elif order.run > 0:
        caption = tr("{title}: one run of replays.", title=title)
    else:
        caption = tr("{title}: every locked match of season {season}.", title=title, season=order.season)
    reasons = tr("Members' reasons are in the copy that an admin asks for in private.") if lacks_reasons else None
    barred = Message(
        tr("I may not send files in this group, so it goes to you in private. If it has not come, tap below."),
        [[button(tr.plain("Get it in private"), "export aside", *order.values)]],
    )
    return Message(lines(caption, reasons), others, file=file, if_file_barred=barred)


def only_in_private(tr: Translator, group_id: int, order: Order) -> Message:
    if order.whose is Whose.OWN:
        return Message(tr("Your rows open in private."), [[order_button(tr.plain("My rows"), group_id, order)]])
    keyboard = [[order_button(tr.plain("With names, in private"), group_id, order)]]
    if title := _OFFERED.get((order.rows, Whose.NOBODY)):
        keyboard.append([order_button(tr.show(title), group_id, order._replace(whose=Whose.NOBODY))])
    words = tr("This group shows only its top five, so a file with names goes only to an admin, in private.")
    return Message(words, keyboard)


def order_button(text: str, group_id: int, order: Order) -> Button:
    return button(text, "export", group_id, *order.values)
