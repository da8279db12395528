"""Finds every sentence for people in the source, and brings each language's catalogue in line with them."""

import ast
import re
import sys
from collections.abc import Container, Iterator
from pathlib import Path

from babel.messages import Catalog, pofile

from domain.text import Text
from handlers.topics import all_routes
from handlers.views.translator import babel_locale

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "handlers" / "views" / "locales"

_TOPICS = ("conversation", "following", "game", "group", "importing", "model", "records", "tournament")

_FOR_THE_CHAT = ("handlers", "domain", "bot/intake", *(f"db/{topic}" for topic in _TOPICS))
"""What the rest says goes to an operator's terminal, in English."""


def source_messages() -> Catalog:
    all_routes()  # imports every kind of Refusal
    speakers = {"tr", "plain", "plural", "__init__", *_names(Text)}
    messages = Catalog()
    for path in sorted(path for folder in _FOR_THE_CHAT for path in (ROOT / folder).rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        for line, message in _sentences(source, speakers):
            notes = re.findall("# (Translators:.*)", source.split("\n", line)[line - 2])
            messages.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)], auto_comments=notes)
    return messages


def _sentences(source: str, speakers: Container[str]) -> Iterator[tuple[int, str | tuple[str, ...]]]:
    """Babel's own extractor loses a plural whose values hold another call."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (name := getattr(call.func, "attr", None) or getattr(call.func, "id", None)) in speakers:
            templates = call.args[: 2 if name == "plural" else 1]
            if words := [str(each.value) for each in templates if isinstance(each, ast.Constant)]:
                yield call.lineno, tuple(words) if name == "plural" else words[0]


def catalogue(language: str) -> Catalog:
    with (LOCALES / f"{language}.po").open("rb") as file:
        return pofile.read_po(file)


def _names(kind: type[Text]) -> Iterator[str]:
    yield kind.__name__
    for child in kind.__subclasses__():
        yield from _names(child)


def main(new_languages: list[str]) -> None:
    messages = source_messages()
    for language in sorted({*new_languages, *(path.stem for path in LOCALES.glob("*.po"))}):
        path = LOCALES / f"{language}.po"
        blank = Catalog(babel_locale(language), header_comment="# Touchline", project="Touchline", fuzzy=False)
        translated = catalogue(language) if path.exists() else blank
        translated.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, translated, width=0, ignore_obsolete=True, include_lineno=False)
        to_do = sum(1 for message in translated if message.id and (message.fuzzy or not all(forms(message.string))))
        print(f"{path.relative_to(ROOT)}: {to_do} of {len(translated)} to translate")


def forms(string: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(string) if isinstance(string, tuple | list) else [string or ""]


if __name__ == "__main__":
    main(sys.argv[1:])
