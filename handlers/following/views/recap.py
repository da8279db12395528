"""A round's recap: one picture, and under it what there is to talk about."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from db.game.sheets import Sheet, counted, right_calls
from db.records.table import Row, by_points, summed
from db.tables import Group, Match, Reference, Round
from domain.game.forecast import percentages
from domain.game.question import Outcome
from handlers.game.views.scores import who_had_it
from handlers.views import standings, words
from handlers.views.charts.recap import Line, recap_chart
from handlers.views.message import CAPTION_LIMIT, Button, Message, bold, button, lines, width
from handlers.views.round_titles import title
from handlers.views.translator import Translator

_ROOM_FOR_NAMES = 80
_UNDERDOG = 0.3
_HOT_FAVOURITE = 0.65
"""A draw is always unlikely, so it is an upset only against one of these."""
_STREAK, _LEAP = 4, 2


class Story(NamedTuple):
    round_: Round
    played: Sequence[Sheet]
    standings: Sequence[Row]
    movement: Mapping[int, int]
    rounds_won: Mapping[int, int]
    streaks: Mapping[int, int]
    next_match: Match | None


def recap(
    tr: Translator, group: Group, story: Story, names: Mapping[int, str], *, is_photo: bool | None = None
) -> Message:
    """A new one has a picture if there is anyone to name. One that is redrawn stays a photo, or a text."""
    only_top, rows = group.hides_low_scores, by_points(summed(counted(story.played)))
    shown = standings.public(rows, only_top)
    named = {row.player_id: names[row.player_id] for row in shown}
    movers = {row.player_id: story.movement.get(row.player_id, 0) for row in story.standings if not only_top}
    streaks = {user_id: story.streaks.get(user_id, 0) for user_id in named}
    told = [
        "🏅 " + bold(title(tr, story.round_)),
        _winner(tr, rows, only_top, names, story.rounds_won),
        standings.lead(tr, story.standings, names, story.movement, only_top),
        _upset(tr, story.played, named),
        _most(tr, streaks, _STREAK, names, lambda who, n: "🔥 " + tr("{names}: {n} right in a row.", names=who, n=n)),
        _most(
            tr,
            movers,
            _LEAP,
            names,
            lambda who, n: "🚀 " + tr("{names}: up {n} places over the round.", names=who, n=n),
        ),
        "🤖 " + standings.against_the_model(tr, rows) if Reference.MODEL in {row.player_id for row in rows} else None,
        _next(tr, story.next_match),
    ]
    while width(lines(*told)) > CAPTION_LIMIT:  # only with the longest of names; the least important goes
        told.pop()
    has_picture = bool(shown) if is_photo is None else is_photo
    picture = _picture(tr.for_charts(), story, rows, names, only_top) if has_picture else None
    return Message(lines(*told), [_buttons(tr, group, story)] if story.played else (), chart=picture)


def _buttons(tr: Translator, group: Group, story: Story) -> list[Button]:
    return [
        button(tr.plain("The round's table"), "round table", group.id, story.round_.id),
        button(tr.plain("Table"), "standings", group.id, story.played[-1].match.season),
    ]


def new_winner(
    tr: Translator, group: Group, round_: Round, rows: Sequence[Row], names: Mapping[int, str], *, is_first: bool
) -> Message:
    changed = tr.plain("{round}: a changed result has changed the winner", round=title(tr, round_))
    return Message(
        lines(
            "🏅 " + bold(title(tr, round_) if is_first else changed),
            _winner(tr, rows, group.hides_low_scores, names, {}),
        )
    )


def _winner(
    tr: Translator, rows: Sequence[Row], only_top: bool, names: Mapping[int, str], won: Mapping[int, int]
) -> str:
    if not (shown := standings.public(rows, only_top)):
        return tr.show(standings.NOBODY_AHEAD) if rows else tr("No result of this round counts any more.")
    top, points = standings.leaders(tr, shown, names), words.signed(shown[0].points)
    if words.whole(shown[0].points) < 0:
        return tr(
            "Nobody beat the starting point. The round goes to {names}, who lost least: {points}.",
            names=top,
            points=points,
        )
    if shown[1:] and shown[1].rank == 1:
        return tr("{names} share the round with {points}.", names=top, points=points)
    if (count := won.get(shown[0].player_id, 0)) > 1:
        return tr("{name} wins the round with {points}. That makes {n} this season.", name=top, points=points, n=count)
    return tr("{name} wins the round with {points}.", name=top, points=points)


def _upset(tr: Translator, played: Sequence[Sheet], named: Mapping[int, str]) -> str | None:
    """The result that was least expected: by the model, or by the group where the model had no view."""
    upsets = []
    for sheet in played:
        judge = sheet.references.get(Reference.MODEL) or sheet.references[Reference.GROUP]
        chances, outcome = judge.chances, sheet.match.outcome
        assert outcome is not None
        favourite = max(chances[Outcome.HOME], chances[Outcome.AWAY])
        if favourite >= _HOT_FAVOURITE if outcome is Outcome.DRAW else chances[outcome] < min(_UNDERDOG, favourite):
            upsets.append((chances[outcome], percentages(chances)[outcome], judge.player_id, sheet))
    if not upsets:
        return None
    _, percent, judge_id, sheet = min(upsets, key=lambda upset: upset[0])
    score = words.final_score(tr, sheet.match)
    if judge_id == Reference.MODEL:
        told = tr("{score}: the model gave that {percent}%.", score=score, percent=percent)
    else:
        told = tr("{score}: the group gave that {percent}%.", score=score, percent=percent)
    return "😱 " + told + f" {who_had_it(tr, sheet, named)}"


def _most(
    tr: Translator, counts: Mapping[int, int], least: int, names: Mapping[int, str], say: Callable[[str, int], str]
) -> str | None:
    most = max(counts.values(), default=0)
    if most < least:
        return None
    return say(words.roll_call(tr, [names[who] for who, n in counts.items() if n == most], _ROOM_FOR_NAMES), most)


def _next(tr: Translator, match: Match | None) -> str | None:
    if match is None or match.is_untimed:
        return None
    return "⏭ " + tr("Next: {match}, {time}", match=words.fixture(tr, match), time=words.local_time(tr, match.kickoff))


def _picture(
    tr: Translator, story: Story, rows: Sequence[Row], names: Mapping[int, str], only_top: bool
) -> Callable[[], bytes]:
    season = {row.player_id: row for row in standings.public(story.standings, only_top)}
    right, drawn = right_calls(story.played), []
    for row in standings.public(rows, only_top):
        line = Line(row.rank, names[row.player_id], words.whole(row.points), (right[row.player_id], row.played))
        if overall := season.get(row.player_id):
            line = line._replace(place=overall.rank, move=standings.arrow(overall, story.movement, only_top))
        drawn.append(line)
    rivals = {row.player_id: row for row in rows if row.player_id in (Reference.GROUP, Reference.MODEL)}
    drawn += [Line(None, words.player(tr, {}, player), words.whole(row.points)) for player, row in rivals.items()]
    headings = tr.plain("Right"), tr.plain("Points"), tr.plain("Season")
    return partial(recap_chart, title(tr, story.round_), headings, drawn)
