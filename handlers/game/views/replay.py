"""What a replay adds to a match's card and scores."""

from datetime import timedelta

from babel.dates import format_date
from markupsafe import Markup

from db.tables import Match, Replay
from domain.facts.replay import OPEN_FOR
from domain.fold import tidy
from handlers.views.message import Button, button
from handlers.views.translator import Translator, babel_locale


def subtitle(tr: Translator, match: Match, replay: Replay) -> Markup:
    """In place of the kick-off. Only a locked match says which it was."""
    is_alone = replay.run_length == 1
    place = tr("Replay") if is_alone else tr("Replay {place} of {all}", place=replay.place, all=replay.run_length)
    if match.locked_at:
        # Translators: a date pattern, as in Unicode's CLDR.
        day = format_date(replay.day, tidy(tr.plain("d MMMM y")), locale=babel_locale(tr.language))
        return place + " · " + tr("{competition}, {day}", competition=replay.competition, day=day)
    minutes = OPEN_FOR // timedelta(minutes=1)
    return place + " · " + tr("a real past match, its names hidden. It locks within {n} minutes.", n=minutes)


def lock_button(tr: Translator, match: Match) -> Button:
    return button(tr.plain("Lock and reveal"), "replay lock", match.id)


def next_button(tr: Translator, replay: Replay) -> Button:
    if replay.is_last:
        return button(tr.plain("Another replay"), "replay")
    label = tr.plain("Next: {place} of {all}", place=replay.place + 1, all=replay.run_length)
    return button(label, "replay next", replay.match_id)
