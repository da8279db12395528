"""A tournament's chances: the chart of stages with who moved, earlier rounds, and how the chances ran."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from markupsafe import Markup

from domain.text import Text
from domain.tournament.engine.simulator import RUNS
from domain.tournament.forecast import equal_chances, log_loss, movers
from domain.tournament.outlook import Outlook
from domain.tournament.progress import RoundStart
from domain.tournament.structure import Stage
from handlers.views.charts.race import MOST_RUNNERS, title_race_chart
from handlers.views.charts.stages import MOST_TEAMS, stages_chart
from handlers.views.charts.style import percent
from handlers.views.message import CAPTION_LIMIT, Button, Message, bold, button, clip, lines, rows_of, width
from handlers.views.translator import Translator

SIGN = "🏆"
_MOVERS = 3
_LEAST_MOVE = 0.015
"""Three standard errors of the difference between two forecasts."""
_MOST_BUTTONS = 90
_LONGEST_NOTE = 200


class Earlier(NamedTuple):
    start: RoundStart
    outlook: Outlook


def heading(title: str) -> Markup:
    return Markup("{} {}").format(SIGN, bold(title))


def which_competition(tr: Translator, route: str, names: Mapping[str, str], *, is_unknown: bool) -> Message:
    question = (
        tr("The group has no competition of that name. Choose one of these, or /follow another.")
        if is_unknown
        else tr("Which competition?")
    )
    return Message(question, [[button(name, route, key)] for key, name in names.items()][-_MOST_BUTTONS:])


def now(tr: Translator, key: str, name: str, outlook: Outlook, since: Earlier | None, *, is_update: bool) -> Message:
    title: Text | str = name
    if is_update and since:
        title = Text("{competition} · after: {round}", competition=name, round=since.start.label)
    keyboard = [_looking_back(tr, key)] if since else []
    if is_update:
        keyboard.append([button(tr.plain("Stop these updates"), "unwatch", key)])
    promise = None if is_update or outlook.is_over else tr("I post an update when a round is complete.")
    return _forecast(tr, title, outlook, since, keyboard, promise)


def earlier(tr: Translator, key: str, name: str, then: Earlier, since: Earlier | None) -> Message:
    title = Text("{competition} · before: {round}", competition=name, round=then.start.label)
    known = tr("This uses only what was known on the morning of {day}.", day=then.start.day.isoformat())
    return _forecast(tr, title, then.outlook, since, [_looking_back(tr, key)], known)


def rounds(tr: Translator, key: str, name: str, starts: Sequence[RoundStart]) -> Message:
    keys = [button(tr.show(start.label), "eve", key, start.day.toordinal()) for start in starts[-_MOST_BUTTONS:]]
    return Message(lines(heading(tr.show(name)), tr("Forecast from the eve of which round?")), rows_of(3, keys))


def run(tr: Translator, name: str, past: Sequence[Earlier], latest: Outlook) -> Message:
    outlooks, stage = [*(each.outlook for each in past), latest], latest.title
    runs = {team: [each.chances.teams[team][stage.key] for each in outlooks] for team in latest.chances.teams}
    shown = sorted(runs, key=lambda team: -runs[team][-1] - max(runs[team]))[:MOST_RUNNERS]
    drawn = tr.for_charts()
    labels = [drawn.show(each.start.label) for each in past]
    labels.append(drawn.plain("End") if latest.is_over else drawn.plain("Now"))
    title = Text("{competition} · {stage}: how the chances ran", competition=name, stage=stage.label)
    caption: list[str] = [heading(tr.show(title)), tr("Each point is the forecast from the eve of that round.")]
    caption += [_change(tr, team, runs[team][0], runs[team][-1]) for team in shown]
    if blind := next((each for each in outlooks if each.is_blind), None):
        caption.append(tr.show(blind.notes[0]))
    if latest.is_over:
        losses = [log_loss(each.outlook.chances, latest.chances) for each in past]
        caption.append(
            tr(
                "Log loss over every team and stage (lower is better): {first:.3f} before the first round, and "
                "{mean:.3f} on average over the rounds. Giving all teams equal chances scores {equal:.3f}.",
                first=losses[0],
                mean=fmean(losses),
                equal=log_loss(equal_chances(latest.chances), latest.chances),
            )
        )
    chart = partial(title_race_chart, drawn.show(title), [(team, runs[team]) for team in shown], labels)
    return Message(_caption(caption), chart=chart)


def _forecast(
    tr: Translator,
    title: Text | str,
    outlook: Outlook,
    since: Earlier | None,
    keyboard: Sequence[Sequence[Button]],
    remark: str | None,
) -> Message:
    teams = [(team, [row[stage.key] for stage in outlook.stages]) for team, row in outlook.chances.teams.items()]
    leaders = [(team, row[outlook.title.key]) for team, row in outlook.chances.teams.items() if row[outlook.title.key]]
    listed = tr.listed(f"{tr.show(percent(chance))} {tr.show(team)}" for team, chance in leaders[:_MOVERS])
    caption: list[str] = [heading(tr.show(title)), tr("{stage}: {teams}", stage=outlook.title.label, teams=listed)]
    if since and not outlook.is_over and since.outlook.is_blind == outlook.is_blind:
        caption += ["", *_movers(tr, since, outlook), ""]
    if not outlook.is_over:
        caption.append(tr("I played out the rest {runs:,} times. ✓ is certain, and – is ruled out.", runs=RUNS))
        caption += [clip(tr.show(note), _LONGEST_NOTE) for note in outlook.notes]
    if len(teams) > MOST_TEAMS:
        caption.append(tr("The chart shows the first {shown} of {count} teams.", shown=MOST_TEAMS, count=len(teams)))
    drawn = tr.for_charts()
    chart = partial(stages_chart, drawn.show(title), [drawn.show(stage.label) for stage in outlook.stages], teams)
    return Message(_caption([*caption, *filter(None, [remark])]), keyboard, chart=chart)


def _movers(tr: Translator, since: Earlier, outlook: Outlook) -> list[str]:
    """For the title, and for the other open question that moved most."""
    before, after = since.outlook.chances, outlook.chances

    def largest(stage: Stage, but: Collection[str] = ()) -> list[tuple[str, float]]:
        changes = movers(before, after, stage.key)
        return [(team, change) for team, change in changes if abs(change) >= _LEAST_MOVE and team not in but][:_MOVERS]

    moves = {outlook.title: largest(outlook.title)}
    still_open = [
        stage
        for stage in outlook.stages
        if stage.key not in (outlook.title.key, "third_place")
        and any(0 < row[stage.key] < 1 for row in after.teams.values())
    ]
    moves |= {stage: largest(stage, but=dict(moves[outlook.title])) for stage in still_open}
    still_open.sort(key=lambda stage: -sum(abs(change) for _, change in moves[stage]))
    rows: list[str] = []
    for stage in (outlook.title, *still_open[:1]):
        if moves[stage]:
            rows.append(bold(tr.show(stage.label)))
        for team, change in moves[stage]:
            was, is_now = (each.teams[team][stage.key] for each in (before, after))
            rows.append(f"{'▲' if change > 0 else '▼'} {_change(tr, team, was, is_now)}")
    if not rows:
        return [tr("{round}: little has moved.", round=since.start.label)]
    return [tr("{round}: who moved most", round=since.start.label), *rows]


def _change(tr: Translator, team: str, was: float, is_now: float) -> str:
    return f"{tr.show(f'{percent(was)} → {percent(is_now)}')} {tr.show(team)}"


def _looking_back(tr: Translator, key: str) -> list[Button]:
    return [button(tr.plain("Forecast from…"), "rounds", key), button(tr.plain("How the chances ran"), "ran", key)]


def _caption(rows: Sequence[str]) -> Markup:
    """Where long names leave too little room, the teams' rows go first: the chart has them too."""
    kept = list(rows)
    while width(lines(*kept)) > CAPTION_LIMIT:
        kept.remove(next((row for row in reversed(kept) if "→" in row), kept[-1]))
    return lines(*kept)
