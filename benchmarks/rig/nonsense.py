"""Seeded nonsense: texts, files and JSON that are nearly right."""

from collections.abc import Iterator
from random import Random

MESSAGE = 4096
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


def repetitions() -> Iterator[str]:
    for piece in (*PIECES, *SEEDS, "a", "1 ", "1 a"):
        for prefix in "", "A v B ", "1 ":
            yield (prefix + piece * MESSAGE)[:MESSAGE]


def spliced(random: Random, seeds: tuple[str, ...], count: int) -> Iterator[str]:
    for _ in range(count):
        text = random.choice(seeds)
        for _ in range(random.randint(1, 4)):
            at = random.randint(0, len(text))
            splice = random.choice(("", random.choice(PIECES), random.choice(SEEDS)[-random.randint(1, 12) :]))
            text = text[:at] + splice + text[at + random.randint(0, 3) :]
        yield text


def variants(node: object) -> Iterator[object]:
    """Well-formed JSON, with each value in turn of the wrong kind."""
    yield from VALUES
    if isinstance(node, dict):
        yield from (node | {key: other} for key in node for other in variants(node[key]))
    elif isinstance(node, list) and node:
        yield from ([other, *node[1:]] for other in variants(node[0]))
