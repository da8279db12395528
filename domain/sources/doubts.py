"""What a file leaves open, and what its sender has said about it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from domain.text import Refusal, Text

Answers = Mapping[str, str]
"""By the topic of their doubt."""


class Doubt(NamedTuple):
    topic: str
    question: Text
    options: Sequence[tuple[Text | str, str]] = ()
    """Labels and their answers. With none, the answer is typed."""


class Unclear(Refusal):
    """A file that one answer would let through. Where nobody can be asked, it is refused with the `cause`."""

    def __init__(self, cause: Refusal, doubt: Doubt) -> None:
        super().__init__(cause.template, **cause.values)
        self.cause, self.doubt = cause, doubt

    def __reduce__(self) -> tuple[object, ...]:
        return Unclear, (self.cause, self.doubt)


def answer(answers: Answers, doubt: Doubt, cause: Refusal) -> str:
    if doubt.topic not in answers:
        raise Unclear(cause, doubt)
    return answers[doubt.topic]


def own_club(answers: Answers, candidates: Sequence[str] = ()) -> str:
    """The team whose list of opponents this is."""
    question = Text("This is one team's list of matches. Which team is it?")
    cause = Refusal("This is one team's list of matches, and it does not say whose. Name both teams in each match.")
    return answer(answers, Doubt("club", question, [(name, name) for name in candidates]), cause)
