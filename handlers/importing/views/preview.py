"""What an import would do, and what it did."""

from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup

from db.tables.importing import PendingImport
from domain.game.question import Score
from domain.importing.effects import Effect
from domain.importing.entries import is_timed
from domain.importing.plan import Choice, Plan, Step
from domain.sources.records import Problem
from domain.teams.sameness import carried_over
from domain.text import Text
from handlers.views.message import Message, bold, button, clip, lines
from handlers.views.translator import Translator

_PROBLEMS, _PROBLEM_LENGTH = 8, 150
_FIXTURE_LENGTH, _NAME_LENGTH = 60, 24
# Each effect's title, and how many of its matches are shown.
_EFFECTS = {
    Effect.NEW: (Text("New"), 5),
    Effect.NO_TIME: (Text("No time yet, so they wait for one"), 2),
    Effect.MOVED: (Text("Moved"), 3),
    Effect.REOPENED: (Text("Locked too early, so open for votes again"), 3),
    Effect.POSTPONED: (Text("Now waiting for a new time"), 2),
    Effect.CANCELLED: (Text("Voided, as called off or played before they had a card"), 2),
    Effect.RESULT: (Text("Results for matches that were waiting for one"), 3),
    Effect.PUT_RIGHT: (Text("Names or sides put right"), 2),
    Effect.LOCKED: (Text("Locked, so not moved"), 2),
    Effect.OTHER_SCORE: (Text("Another score stands, until /result corrects it"), 3),
    Effect.ALREADY_THERE: (Text("Already here"), 0),
    Effect.PAST: (Text("Past or played"), 0),
    Effect.NOT_ON: (Text("Called off, so left out"), 0),
    Effect.NO_TEAMS: (Text("Teams not known yet; each gets its card once they are"), 0),
    Effect.BYE: (Text("Byes"), 0),
}
# What a button calls each change to a match that is already here.
_DEEDS = {
    Effect.MOVED: Text("Move"),
    Effect.REOPENED: Text("Reopen"),
    Effect.POSTPONED: Text("Postpone"),
    Effect.CANCELLED: Text("Void"),
    Effect.RESULT: Text("Enter results"),
    Effect.PUT_RIGHT: Text("Put teams right"),
}


def problems(tr: Translator, found: Sequence[Problem]) -> list[str]:
    rows = (tr.plain("Row {row}: {cause}", row=problem.line, cause=problem.text) for problem in found[:_PROBLEMS])
    return [clip(row, _PROBLEM_LENGTH) for row in rows]


def nothing_read(tr: Translator, pending: PendingImport, notes: Sequence[str]) -> Message:
    advice = tr("I could read no match there. Fix these rows and /import it again.")
    return Message(lines(advice, *_unread(tr, pending), *_warnings(notes)))


def preview(tr: Translator, pending: PendingImport, plans: Mapping[Choice, Plan], notes: Sequence[str]) -> Message:
    plan = plans[Choice.AS_READ]
    text = lines(_heading(tr.show(plan.name or Text("Import"))), *_summary(tr, pending, plan), *_warnings(notes))
    if not _deeds(tr, plan) and plan.joins and (plan.joins.name, plan.joins.entries) == (plan.name, plan.entries):
        return Message(lines(text, "", tr("There is nothing to add or change. /matches shows what is here.")))
    first, *others = (button(_label(tr, way, each), "import", pending.id, way.value) for way, each in plans.items())
    keyboard = [[first, button(tr.plain("Cancel"), "no import", pending.id)], *([other] for other in others)]
    return Message(lines(text, "", tr("Nothing changes until an admin taps.")), keyboard)


def _deeds(tr: Translator, plan: Plan) -> list[str]:
    added = [tr.plural("Add {n} match", "Add {n} matches", len(plan.added)).unescape()] if plan.added else []
    counts = ((deed, len(plan.steps[effect])) for effect, deed in _DEEDS.items())
    return added + [tr.plain("{what}: {n}", what=deed, n=count) for deed, count in counts if count]


def _label(tr: Translator, choice: Choice, plan: Plan) -> str:
    """All that the button does."""
    deeds = " · ".join(_deeds(tr, plan)) or tr.plain("Keep it for /tournament")
    if choice is Choice.NO_FAR_MOVES:
        return tr.plain("As further meetings, not moves: {deeds}", deeds=deeds)
    if choice is Choice.APART:
        return tr.plain("As a competition of its own: {deeds}", deeds=deeds)
    if choice is Choice.JOINED and plan.joins:
        return tr.plain("As part of {name}: {deeds}", name=clip(plan.joins.label, _NAME_LENGTH), deeds=deeds)
    return deeds


def done(tr: Translator, pending: PendingImport, plan: Plan) -> Message:
    title = tr.plain("Imported: {name}", name=plan.name) if plan.name else tr.plain("Imported")
    advice = tr("/matches lists them. Each card opens by itself, two days before its match.")
    return Message(lines(_heading(title), *_summary(tr, pending, plan), "", advice))


def _warnings(notes: Sequence[str]) -> list[str]:
    return [line for note in notes for line in ("", f"⚠️ {note}")]


def _heading(title: str) -> Markup:
    return "📥 " + bold(title)


def _summary(tr: Translator, pending: PendingImport, plan: Plan) -> Iterator[str]:
    if pending.zone and pending.zone != str(tr.zone):
        yield tr("Times are read in {read} and shown in {shown}.", read=pending.zone, shown=tr.zone)
    else:
        yield tr("Times are in {zone}.", zone=tr.zone)
    if plan.joins:
        yield tr("This is part of {name}, which was imported before.", name=plan.joins.label)
    elif Choice.JOINED in plan.other_choices:
        yield tr("This is a competition of its own.")
    yield ""
    for effect, (title, shown) in _EFFECTS.items():
        if steps := plan.steps[effect]:
            yield bold(tr.plain("{what}: {n}", what=title, n=len(steps)))
            yield from (_row(tr, effect, step) for step in steps[:shown])
            if 0 < shown < len(steps):
                yield tr("and {n} more", n=len(steps) - shown)
    if plan.left_out:
        yield tr("Imported earlier but not in this file: {n}. They stay unless you /void them.", n=plan.left_out)
    if pending.unread:
        yield ""
        yield bold(tr.plain("Could not be read: {n}", n=pending.unread))
        yield from _unread(tr, pending)


def _row(tr: Translator, effect: Effect, step: Step) -> str:
    row, match = step.row, step.match
    parts = [f"#{match.number}"] if match else []
    if effect is Effect.RESULT and row.score:
        parts.append(tr.show("{}–{}".format(*row.score.goals)))
    elif effect is Effect.OTHER_SCORE and match and row.score and (ours := carried_over(match.score, match, row)):
        parts.append(tr.plain("{ours} here, {theirs} in the list", ours=_score(tr, ours), theirs=_score(tr, row.score)))
    elif match and effect in (Effect.MOVED, Effect.REOPENED) and match.state != "waiting":
        parts.append(tr.plain("{old} → {new}", old=match.kickoff, new=row.kickoff))
    elif row.kickoff and is_timed(row):
        parts.append(tr.moment(row.kickoff))
    teams = tr.plain("{home} v {away}", home=row.home, away=row.away)
    return " · ".join((*parts, clip(teams, _FIXTURE_LENGTH)))


def _score(tr: Translator, score: Score) -> str:
    """With any extra time and shoot-out in brackets."""
    goals, *later = ("{}–{}".format(*pair) for pair in (score.goals, score.extra_time, score.penalties) if pair)
    return tr.show(f"{goals} ({', '.join(later)})" if later else goals)


def _unread(tr: Translator, pending: PendingImport) -> Iterator[str]:
    yield from pending.problems
    if pending.unread > len(pending.problems):
        yield tr("and {n} more", n=pending.unread - len(pending.problems))
