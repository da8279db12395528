"""Fetching a list and having the worker read it."""

from functools import partial

from domain.importing.reading import Read, read
from domain.sources.doubts import Answers
from domain.sources.fixtures import check_size
from handlers.conversation.incoming import Document
from handlers.conversation.lookups import Download, HeavyWork
from handlers.conversation.request import Request


def read_list(request: Request, text: str, document: Document | None, answers: Answers) -> Read:
    """The file if there is one, or else the pasted lines."""
    if document:
        check_size(document.size)
    content = request.look_up(Download(document.file_id)) if document else text
    work = partial(read, content, request.tx.now, request.group.zone, document.name if document else "", answers)
    return request.look_up(HeavyWork(("list", request.group.zone), lambda in_worker: in_worker(work)))
