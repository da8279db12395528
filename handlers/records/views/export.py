"""The messages that carry an exported file."""

from itertools import product

from domain.text import Text
from handlers.records.views.spreadsheet import File
from handlers.views.message import Button, Message, button, lines
from handlers.views.translator import Translator

_TITLES = {
    (False, True): Text("Forecasts"),
    (False, False): Text("Forecasts, no names"),
    (True, True): Text("Factor votes"),
    (True, False): Text("Factor votes, no names"),
}
"""By whether the file holds votes, and whether it holds names."""


def delivery(tr: Translator, group_id: int, season: int, which: tuple[bool, bool], file: File) -> Message:
    others = [
        [_button(tr, group_id, season, other)] for other in product((False, True), (True, False)) if other != which
    ]
    caption = tr("{title}: every locked match of season {season}.", title=_TITLES[which], season=season)
    barred = Message(
        tr("I may not send files in this group, so it goes to you in private. If it has not come, tap below."),
        [[button(tr.plain("Get it in private"), "export aside", season, *map(int, which))]],
    )
    return Message(caption, others, file=file, if_file_barred=barred)


def names_are_private(tr: Translator, group_id: int, season: int, of_votes: bool) -> Message:
    in_private = button(tr.plain("With names, in private"), "export", group_id, season, int(of_votes), 1)
    return Message(
        lines(tr("This group shows only its top five, so a file with names goes only to an admin, in private.")),
        [[in_private], [_button(tr, group_id, season, (of_votes, False))]],
    )


def _button(tr: Translator, group_id: int, season: int, which: tuple[bool, bool]) -> Button:
    return button(tr.show(_TITLES[which]), "export", group_id, season, *map(int, which))
