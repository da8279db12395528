"""Seeded nonsense for every parser: only a Refusal may be raised, and nothing may be slow."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from time import process_time
from zoneinfo import ZoneInfo

from domain.fold import fold
from domain.game.question import Kind
from domain.model.live.typed import match_words, parse_live
from domain.sources.competitions import find_competitions
from domain.sources.fixtures import read_fixtures, read_lines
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
from handlers.conversation import incoming

INPUTS = 10_000
MESSAGE = 4096
SLOW = 0.05
NOW = datetime(2027, 3, 27, 23, 30, tzinfo=UTC)  # the night when Europe's clocks go forward
SEEDS = (
    "Schalke 04 v Mainz 05 (two legs) Sat 15:30",
    "ڕیاڵ مەدرید v چێڵسی، ١٢ی نیسان ٢١:٠٠",
    "皇馬 對 切爾西 下週六 晚上八點半",
    "2027-10-31T02:30:00+02:00",
    "Mon 12th April 2027 at 9.30 pm",
    "25/04/27 20h45",
    "tomorrow midnight",
    "十二月三十一日 兩點",
    "in 1 day 2h 30 min",
    "Chelsea 1-1 Schalke 04 aet 2-2 (4-2 pens)",
    "Chelsea won 2 0, 3-1 agg",
    "50% 30,5 19.5",
    "1/2 1/4 1/4",
    "• Injuries x2 - Alaba is out\nTop 4 race 3",
    "UTC+5:30",
    "London, England",
    "#1 2-0\n#2 1-1, Arsenal 3-0 Chelsea; 4 0-0",
    "1-0 67' red Chelsea",
    "2-2 90+4 agg 3-3, shots 5-2",
    "HT 0-1 two reds Schalke",
)
FILES = (
    "Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG,AvgCH,AvgCD,AvgCA\nE0,13/04/2027,15:00,Arsenal,Chelsea,2,1,2.1,3.4,3.6\n",
    'Spring cup\n\ndate;home;away;round;score\n2027-04-12 20:45+02:00;"A; B";C;Final;1-1\n46490.5;D;E;Group A;\n',
    "= Cup 2027\n\n▪ Matchday 1\nSat Apr/10 2027\n  15:00  Arsenal v Chelsea  2-1 (1-0)\n  Leeds v Hull\n",
    "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nDTSTART;TZID=Europe/London:20270412T150000\nSUMMARY:A - B\n"
    "STATUS:CONFIRMED\nEND:VEVENT\nEND:VCALENDAR\n",
)
DOCUMENTS = (
    '{"name": "Cup 2027", "matches": [{"round": "Final", "group": "A", "date": "2027-04-12", "time": "13:00 UTC-6",'
    ' "team1": "A", "team2": "B", "status": "postponed", "score": {"ft": [1, 1], "et": [2, 2], "p": [4, 2]}}]}',
    '{"competition": {"name": "Cup"}, "matches": [{"id": 1, "utcDate": "2027-04-12T15:00:00Z", "status": "FINISHED",'
    ' "stage": "FINAL", "matchday": 1, "group": null, "homeTeam": {"name": "A"}, "awayTeam": {"name": "B"}, "score":'
    ' {"duration": "EXTRA_TIME", "fullTime": {"home": 2, "away": 1}, "regularTime": {"home": 1, "away": 1},'
    ' "extraTime": {"home": 1, "away": 0}}}]}',
    '[{"name": "A", "players": [{"number": 1, "pos": "GK", "name": "B", "date_of_birth": "2000-01-02",'
    ' "club": {"name": "C", "country": "ENG"}}]}]',
)
VALUES: tuple[object, ...] = (
    None,
    True,
    -1,
    10**30,
    1.5,
    float("nan"),
    "",
    "x",
    "9999-12-31",
    "0001-01-01T00:00:00Z",
    [],
    [None],
    {},
)
PIECES = (
    *" \n,.:-/+()#%{}\\0192²½٣８十兩月點ß🔥\u202e\u200c\u0301\ufdfa\ud800\x00",
    "00",
    "99999",
    " v ",
    " am",
    " aet ",
)


def run(data: Path | None) -> None:
    random = Random(1)
    faults = _try(_typed_parsers(), [*_repetitions(), *_spliced(random, SEEDS, INPUTS)])
    faults += _try(_file_readers(), [*_spliced(random, FILES + DOCUMENTS, INPUTS // 5), *_reshaped()])
    if faults:
        raise SystemExit(1)


def _try(parsers: dict[str, Callable[[str], object]], texts: list[str]) -> int:
    faults = 0
    for name, parse in parsers.items():
        for text in ("London 20:45", *FILES):
            _seconds(parse, text)  # the first calls load word lists and libraries
        slowest = 0.0
        for text in texts:
            try:
                seconds = _seconds(parse, text)
                if seconds > SLOW:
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
        "pasted list": partial(read_lines, now=NOW, zone=None),
        "update": _as_update,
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


def _as_update(text: str) -> None:
    user = {"id": 1, "first_name": text[:64], "last_name": text[-64:]}
    message = {"message_id": 1, "from": user, "chat": {"id": -1, "title": text[:128]}, "text": f"/{text}"}
    for update in {"message": message}, {"callback_query": {"id": "1", "from": user, "message": message, "data": text}}:
        incoming.read({"update_id": 1, **update}, 2, "touchline_bot")


def _repetitions() -> Iterator[str]:
    for piece in (*PIECES, *SEEDS, "a", "1 ", "1 a"):
        for prefix in "", "A v B ", "1 ":
            yield (prefix + piece * MESSAGE)[:MESSAGE]


def _spliced(random: Random, seeds: tuple[str, ...], count: int) -> Iterator[str]:
    for _ in range(count):
        text = random.choice(seeds)
        for _ in range(random.randint(1, 4)):
            at = random.randint(0, len(text))
            splice = random.choice(("", random.choice(PIECES), random.choice(SEEDS)[-random.randint(1, 12) :]))
            text = text[:at] + splice + text[at + random.randint(0, 3) :]
        yield text


def _reshaped() -> Iterator[str]:
    """Well-formed JSON, with each value in turn of the wrong kind."""

    def variants(node: object) -> Iterator[object]:
        yield from VALUES
        if isinstance(node, dict):
            yield from (node | {key: other} for key in node for other in variants(node[key]))
        elif isinstance(node, list):
            yield from ([other, *node[1:]] for other in variants(node[0]))

    for document in DOCUMENTS:
        yield from map(json.dumps, variants(json.loads(document)))


def _seconds(parse: Callable[[str], object], text: str) -> float:
    started = process_time()
    with suppress(Refusal):
        parse(text)
    return process_time() - started
