"""What waits behind a reveal's or a result's button: every player's probabilities and scores."""

from collections.abc import Sequence

from db.game.sheets import Call, Sheet
from db.tables import Match, State
from domain.game.scoring import log_loss
from handlers.game.views.reveal import Names, alike, typed_key, who
from handlers.game.views.votes import short_fixture
from handlers.views import words
from handlers.views.message import Message, bold, button, pack, quoted, rows_of
from handlers.views.translator import Translator


def numbers(tr: Translator, sheets: Sequence[Sheet], names: Names) -> list[Message]:
    has_scores = any(sheet.match.state is State.SCORED for sheet in sheets)
    blocks = [
        "🔢 " + bold(tr.plain("All the numbers")),
        tr("Chances · points · Brier · log loss. For the last two, lower is better.") if has_scores else None,
        typed_key(tr, [call for sheet in sheets for call in sheet.members], names),
    ]
    for sheet in sheets:
        match = sheet.match
        rows = [words.outcomes_line(tr, match)]
        for calls in alike(match, sheet.members, places=9):
            rows += [f"{_figures(tr, match, calls[0])}  {run}" for run in who(tr, calls, names)]
        for player, call in sorted(sheet.references.items(), reverse=True):
            rows.append(f"{_figures(tr, match, call)}  {words.player(tr, {}, player)}")
        blocks += [bold(f"#{match.number} {words.told_apart(tr, match)}"), *(quoted(rows) if sheets[1:] else rows)]
    whys = [
        button(tr.plain("Why? {match}", match=short_fixture(tr, (match.home, match.away))), "why", match.id)
        for match in (sheet.match for sheet in sheets)
    ]
    return pack(blocks, rows_of(2, whys))


def _figures(tr: Translator, match: Match, call: Call) -> str:
    figures = [words.chances(call.chances, match.kind)]
    if match.state is State.SCORED and match.outcome is not None:
        figures += [words.precise(call.points), f"{call.brier:.3f}", f"{log_loss(call.chances, match.outcome):.2f}"]
    return " · ".join(map(tr.show, figures))
