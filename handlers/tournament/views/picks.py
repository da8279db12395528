"""A member's own bracket, in their private chat."""

from datetime import datetime

from markupsafe import Markup

from db.tables.tournament import Pool
from domain.tournament.bracket import Bracket, Pick
from domain.tournament.pool import Standing
from domain.tournament.rules.rounds import named_round
from handlers.tournament.views.chances import heading
from handlers.tournament.views.pool import deadline, figures, key_to_figures
from handlers.views.message import Message, bold, button, lines, rows_of
from handlers.views.translator import Translator
from handlers.views.words import local_time, roll_call

NEXT, SUMMARY = -1, -2
"""In place of a tie: the first that has no pick, and the whole bracket."""
_ROOM_FOR_A_ROUND = 1000


def tie(tr: Translator, group: str, pool: Pool, bracket: Bracket, offered: Pick) -> Message:
    picked = bracket.winners()[offered.tie]
    text = lines(
        _heading(tr, group, pool),
        tr("Pick {n} of {count} · {round}", n=offered.tie + 1, count=len(bracket.picks), round=offered.round),
        bold(tr.plain("{home} or {away}: who wins the tie?", home=offered.sides[0], away=offered.sides[1])),
    )
    sides = [
        button(f"✓ {team}" if team == picked else team, "through", pool.id, offered.tie, pool.teams.index(team))
        for team in offered.sides
    ]
    steps = [button(tr.plain("Summary"), "tie", pool.id, SUMMARY)]
    if back := [earlier for earlier in range(offered.tie) if bracket.pick(earlier)]:
        steps.insert(0, button(tr.plain("‹ Back"), "tie", pool.id, back[-1]))
    if picked and bracket.pick(offered.tie + 1):
        steps.append(button(tr.plain("Next ›"), "tie", pool.id, offered.tie + 1))
    return Message(text, [sides, steps])


def summary(tr: Translator, group: str, pool: Pool, bracket: Bracket) -> Message:
    size, left = len(bracket.teams), bracket.winners().count(None)
    firsts = filter(None, (bracket.pick(size - (size >> index)) for index in range(len(bracket.rounds()))))
    keyboard = rows_of(
        2, [button(tr.plain("Change: {round}", round=first.round), "tie", pool.id, first.tie) for first in firsts]
    )
    state = tr("Your bracket is complete and saved.")
    if left:
        keyboard.insert(0, [button(tr.plain("Continue"), "tie", pool.id, NEXT)])
        state = tr.plural(
            "{n} pick is left. If you leave it, the favourite gets it.",
            "{n} picks are left. If you leave them, the favourites get them.",
            left,
        )
    return Message(lines(_heading(tr, group, pool), *_rounds(tr, bracket), "", state, deadline(tr, pool)), keyboard)


def locked(tr: Translator, group: str, pool: Pool, bracket: Bracket, standing: Standing | None) -> Message:
    rows = [_heading(tr, group, pool), *_rounds(tr, bracket.filled(pool.favourites)), "", tr("Your bracket is locked.")]
    if left := bracket.winners().count(None):
        rows.append(
            tr.plural("The favourite got the {n} pick you left.", "The favourites got the {n} picks you left.", left)
        )
    if standing:
        rows += [key_to_figures(tr, pool), figures(tr, pool, standing)]
    return Message(lines(*rows))


def missed(tr: Translator) -> Message:
    return Message(
        tr("The brackets locked at the first kick-off, before you had picked. You can still vote on matches.")
    )


def dropped(tr: Translator, group: str, pool: Pool, kickoff: datetime) -> Message:
    sorry = tr(
        "Sorry: I learned late that the first kick-off was {time}. The picks that you made after it do not count.",
        time=local_time(tr, kickoff),
    )
    return Message(lines(_heading(tr, group, pool), sorry), [[button(tr.plain("My bracket"), "tie", pool.id, SUMMARY)]])


def _heading(tr: Translator, group: str, pool: Pool) -> Markup:
    if pool.name == group:
        return heading(tr.plain("Your bracket: {competition}", competition=pool.name))
    return heading(tr.plain("Your bracket: {competition} · {group}", competition=pool.name, group=group))


def _rounds(tr: Translator, bracket: Bracket) -> list[Markup]:
    """Who is picked to reach each round."""
    return [
        tr(
            "{stage}: {teams}",
            stage=bold(tr.show(named_round(len(picked))[1]) if len(picked) > 1 else tr.plain("Champion")),
            teams=roll_call(tr, [team or "?" for team in picked], _ROOM_FOR_A_ROUND),
        )
        for picked in bracket.rounds()
    ]
