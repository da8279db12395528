"""/import: a list of matches is read, shown, and added on an admin's tap."""

from dataclasses import dataclass, replace
from functools import partial

from db.game import lock
from db.importing import applying, pending, queries
from db.notices import Notice
from db.tables.importing import PendingImport
from db.tournament import watches
from domain import limits
from domain.heavy import InWorker
from domain.importing.entries import read
from domain.importing.plan import Choice, plan, plans
from domain.sources.content import label
from domain.sources.doubts import Unclear
from domain.sources.fixtures import check_size
from domain.sources.records import Fixture, Reading
from domain.text import Refusal, Text
from domain.typed.kickoff import ZoneNeeded
from handlers.conversation.incoming import Document
from handlers.conversation.intents import Intent, Question
from handlers.conversation.lookups import Download, HeavyWork
from handlers.conversation.questions import ask
from handlers.conversation.rendering import RenderContext, Rendered
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.group.settings import ask_for_zone
from handlers.importing.views import preview as view
from handlers.views.message import Message


@dataclass(frozen=True)
class ImportPreview(Notice):
    pending_id: int
    notes: tuple[str, ...] = ()


class WhichMatches(Question):
    longest = None

    def answer(self, request: Request, typed: str) -> None:
        start(request, typed)


@dataclass(frozen=True)
class ReadList(Intent):
    text: str
    """Pasted lines or, with a file, the name of its competition."""
    document: Document | None
    answers: tuple[tuple[str, str], ...] = ()

    def run(self, request: Request) -> None:
        pending.check_may_import(request.actor)
        file, zone = self.document, request.group.zone
        check_size(file.size if file else 0)
        content = request.look_up(Download(file.file_id)) if file else self.text
        work = partial(read, content, request.tx.now, zone, file.name if file else "", dict(self.answers))
        try:
            reading, rows = request.look_up(HeavyWork(("list", zone), lambda in_worker: in_worker(work)))
        except ZoneNeeded:
            ask_for_zone(request, then=self)
        except Unclear as unclear:
            topic, question, options = unclear.doubt
            choices = [(request.tr.show(name), self.told(topic, value)) for name, value in options]
            ask(request, question, None if choices else AboutTheList(self, topic), choices)
        _offer(request, reading, rows, self.text if file else None)

    def told(self, topic: str, answer: str) -> "ReadList":
        return replace(self, answers=(*self.answers, (topic, answer)))


@dataclass(frozen=True)
class AboutTheList(Question):
    longest = limits.TEAM_NAME

    waiting: ReadList
    topic: str

    def answer(self, request: Request, typed: str) -> None:
        if not typed:
            raise Refusal("Reply in words, not with a file.")
        self.waiting.told(self.topic, typed).run(request)


def start(request: Request, text: str) -> None:
    pending.check_may_import(request.actor)
    if not (text or request.incoming.document):
        question = Text(
            "Which matches? Reply with a file (CSV, Excel, iCalendar or openfootball JSON), "
            "or with one match a line: Red Lion v Park Rovers, Sun 10:30"
        )
        ask(request, question, WhichMatches())
    ReadList(text, request.incoming.document).run(request)


def _offer(request: Request, reading: Reading[Fixture], rows: bytes, caption: str | None) -> None:
    notes = tuple(map(request.tr.show, reading.notes))
    waiting = PendingImport(
        group_id=request.group.id,
        name=label(caption or "") or label(reading.name),
        entries=rows,
        is_pasted=caption is None,
        zone=reading.zone.key if reading.zone else None,
        problems=view.problems(request.tr, reading.problems),
        unread=len(reading.problems),
    )
    if not reading.rows:
        request.reply(view.nothing_read(request.tr, waiting, notes))
        return
    pending.keep(request.tx, waiting)
    request.reply(ImportPreview(waiting.id, notes))


def preview(context: RenderContext, notice: ImportPreview) -> Rendered:
    waiting, tr = context.tx.session.get(PendingImport, notice.pending_id), context.tr
    if waiting is None:
        return []
    work = partial(plans, queries.situation(context.tx, context.group, waiting), context.tx.now)

    async def write(in_worker: InWorker) -> list[Message]:
        return [view.preview(tr, waiting, await in_worker(work), notice.notes)]

    return write


def confirm(request: Request, pending_id: int, choice: Choice) -> None:
    tx, group = request.tx, request.group
    waiting = pending.take(tx, group, request.actor, pending_id)
    lock.lock_in(tx, [group])
    situation = queries.situation(tx, group, waiting)
    work = partial(plan, situation, tx.now, choice)
    # Keyed by all that it depends on, the plan is made again if a match changes meanwhile.
    made = request.look_up(HeavyWork(situation, lambda in_worker: in_worker(work)))
    competition_id = applying.apply(tx, group, request.actor, made, request.incoming.thread_id)
    watches.watch(tx, group, str(competition_id), request.incoming.thread_id)
    request.tell(Text("Imported."))
    request.edit(view.done(request.tr, waiting, made))


def cancel(request: Request, pending_id: int) -> None:
    pending.take(request.tx, request.group, request.actor, pending_id)
    request.edit(Message(request.tr("Cancelled. Nothing has changed.")))


ROUTES = Routes(
    commands={"import": Command(start, Text("add matches from a file or a list"), longest=None)},
    taps={"import": confirm, "no import": cancel},
    posts={ImportPreview: preview},
)
