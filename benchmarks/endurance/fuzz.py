"""Seeded nonsense for every parser, then for the running bot: only a Refusal may be raised, and nothing may be slow."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from time import process_time
from zoneinfo import ZoneInfo

from benchmarks.endurance import fuzz_updates
from benchmarks.rig.nonsense import DOCUMENTS, FILES, MESSAGE, SEEDS, repetitions, spliced, variants
from domain.fold import fold
from domain.game.question import Kind
from domain.model.live.typed import match_words, parse_live
from domain.sources.competitions import find_competitions
from domain.sources.fixtures import read_fixtures
from domain.sources.football_data import read_football_data
from domain.sources.openfootball import read_openfootball, read_squads
from domain.sources.results import read_results
from domain.text import Refusal
from domain.typed.exact import parse_exact
from domain.typed.factors import parse_factors
from domain.typed.kickoff import parse_kickoff
from domain.typed.match import parse_match, split_kickoff
from domain.typed.result import names_in, parse_result
from domain.typed.several import split_results
from domain.typed.zone import parse_zone

INPUTS = 10_000
SLOW = 0.05
SLOW_IN_THE_WORKER = {"pasted list": 0.5}
"""A full message may hold 150 matches, and no vote waits for them."""
NOW = datetime(2027, 3, 27, 23, 30, tzinfo=UTC)  # the night when Europe's clocks go forward


def run(data: Path | None) -> None:
    random = Random(1)
    faults = _try(_typed_parsers(), [*repetitions(), *spliced(random, SEEDS, INPUTS)])
    reshaped = [json.dumps(each) for document in DOCUMENTS for each in variants(json.loads(document))]
    faults += _try(_file_readers(), [*spliced(random, FILES + DOCUMENTS, INPUTS // 5), *reshaped])
    faults += fuzz_updates.faults(seed=1)
    if faults:
        raise SystemExit(1)


def _try(parsers: dict[str, Callable[[str], object]], texts: list[str]) -> int:
    faults = 0
    for name, parse in parsers.items():
        for text in ("London 20:45", "\0é", *FILES):
            _seconds(parse, text)  # the first calls load word lists and libraries
        slowest = 0.0
        for text in texts:
            try:
                seconds = _seconds(parse, text)
                if seconds > SLOW_IN_THE_WORKER.get(name, SLOW):
                    raise TimeoutError(f"{seconds:.2f} s")
                slowest = max(slowest, seconds)
            except Exception as error:
                faults += 1
                print(f"{name}({text[:80]!r}): {error!r}")
        baseline = _seconds(fold, "é" * MESSAGE)
        print(f"{name:16} slowest {slowest * 1000:5.1f} ms, {slowest / baseline:4.1f} × folding a full message")
    print(f"{len(texts):,} inputs for each of {len(parsers)} parsers: {faults} faults")
    return faults


def _typed_parsers() -> dict[str, Callable[[str], object]]:
    return {
        "match": parse_match,
        "split_kickoff": split_kickoff,
        "kickoff": partial(parse_kickoff, now=NOW, zone=ZoneInfo("Europe/Berlin")),
        "zone": parse_zone,
        "result": partial(parse_result, home="Schalke 04", away="Chelsea", kind=Kind.TWO_LEGS),
        "names_in": names_in,
        "exact": partial(parse_exact, kind=Kind.MATCH),
        "factors": parse_factors,
        "several": split_results,
        "live": partial(parse_live, home="Schalke 04", away="Chelsea", kind=Kind.TWO_LEGS),
        "match_words": match_words,
        "competitions": find_competitions,
        "pasted list": partial(read_fixtures, now=NOW, zone=None),
    }


def _file_readers() -> dict[str, Callable[[str], object]]:
    def from_text(reader: Callable[[bytes], object]) -> Callable[[str], object]:
        return lambda text: reader(text.encode(errors="surrogatepass"))

    return {
        "fixtures": from_text(partial(read_fixtures, now=NOW, zone=ZoneInfo("Europe/Berlin"))),
        "results": from_text(read_results),
        "openfootball": from_text(read_openfootball),
        "football-data": from_text(read_football_data),
        "squads": from_text(read_squads),
    }


def _seconds(parse: Callable[[str], object], text: str) -> float:
    started = process_time()
    with suppress(Refusal):
        parse(text)
    return process_time() - started
