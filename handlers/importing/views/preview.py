"""What an import would do, and what it did."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from db.tables.importing import PendingImport
from domain.importing.plan import Effect, Plan, Step, is_timed
from domain.sources.records import Problem
from domain.text import Text
from handlers.views.message import Message, bold, button, clip, lines
from handlers.views.translator import Translator

_PROBLEMS, _PROBLEM_LENGTH = 8, 150
_FIXTURE_LENGTH = 60
# Each effect's title, and how many of its matches are shown.
_EFFECTS = {
    Effect.NEW: (Text("New"), 5),
    Effect.NO_TIME: (Text("No time yet, so they wait for one"), 2),
    Effect.MOVED: (Text("Moved"), 3),
    Effect.REOPENED: (Text("Locked too early, so open for votes again"), 3),
    Effect.POSTPONED: (Text("Now waiting for a new time"), 2),
    Effect.CANCELLED: (Text("Voided, as called off or played before they had a card"), 2),
    Effect.RESULT: (Text("Results for matches that were waiting for one"), 3),
    Effect.LOCKED: (Text("Locked, so not moved"), 2),
    Effect.ALREADY_THERE: (Text("Already here"), 0),
    Effect.PAST: (Text("Past or played"), 0),
    Effect.NOT_ON: (Text("Called off, so left out"), 0),
    Effect.NO_TEAMS: (Text("Teams not known yet, so left for a later import"), 0),
}


def problems(tr: Translator, found: Sequence[Problem]) -> list[str]:
    rows = (tr.plain("Row {row}: {cause}", row=problem.line, cause=problem.text) for problem in found[:_PROBLEMS])
    return [clip(row, _PROBLEM_LENGTH) for row in rows]


def nothing_read(tr: Translator, pending: PendingImport) -> Message:
    advice = tr("I could read no match there. Fix these rows and /import it again.")
    return Message(lines(advice, *_unread(tr, pending)))


def preview(tr: Translator, pending: PendingImport, plan: Plan) -> Message:
    text = lines(_heading(tr.show(plan.name or Text("Import"))), *_summary(tr, pending, plan))
    changes = any(plan.steps[effect] for effect, (_, shown) in _EFFECTS.items() if shown and effect != Effect.LOCKED)
    if not (changes or plan.changes_entries):
        return Message(lines(text, "", tr("There is nothing to add or change. /matches shows what is here.")))
    if plan.added:
        first = tr.plural("Add {n} match", "Add {n} matches", len(plan.added)).unescape()
    else:
        first = tr.plain("Apply the changes") if changes else tr.plain("Keep it for /tournament")
    keyboard = [[button(first, "import", pending.id, 1), button(tr.plain("Cancel"), "no import", pending.id)]]
    if plan.jumps:
        keyboard.append([button(tr.plain("Add as further meetings, not moves"), "import", pending.id, 0)])
    return Message(lines(text, "", tr("Nothing changes until an admin taps.")), keyboard)


def done(tr: Translator, pending: PendingImport, plan: Plan) -> Message:
    title = tr.plain("Imported: {name}", name=plan.name) if plan.name else tr.plain("Imported")
    advice = tr("/matches lists them. Each card opens by itself, two days before its match.")
    return Message(lines(_heading(title), *_summary(tr, pending, plan), "", advice))


def _heading(title: str) -> Markup:
    return "📥 " + bold(title)


def _summary(tr: Translator, pending: PendingImport, plan: Plan) -> Iterator[str]:
    if pending.zone and pending.zone != str(tr.zone):
        yield tr("Times are read in {read} and shown in {shown}.", read=pending.zone, shown=tr.zone)
    else:
        yield tr("Times are in {zone}.", zone=tr.zone)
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
    elif match and effect in (Effect.MOVED, Effect.REOPENED) and match.state != "waiting":
        parts.append(tr.plain("{old} → {new}", old=match.kickoff, new=row.kickoff))
    elif row.kickoff and is_timed(row):
        parts.append(tr.moment(row.kickoff))
    teams = tr.plain("{home} v {away}", home=row.home, away=row.away)
    return " · ".join((*parts, clip(teams, _FIXTURE_LENGTH)))


def _unread(tr: Translator, pending: PendingImport) -> Iterator[str]:
    yield from pending.problems
    if pending.unread > len(pending.problems):
        yield tr("and {n} more", n=pending.unread - len(pending.problems))
