"""Files within the upload limit that cost far more to work through than to send."""

import io
import zipfile
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime, timedelta

from openpyxl import Workbook
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

Changes = Mapping[str, Callable[[str], str]]


def long_shared_text() -> bytes:
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    shared: Changes = {
        "xl/sharedStrings.xml": lambda _: f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{"a" * 32_000}</t></si></sst>',
        "[Content_Types].xml": lambda xml: xml.replace("</Types>", listed),
    }
    return _workbook({**shared, **_rows(("<row>" + '<c t="s"><v>0</v></c>' * 60 + "</row>") * 1_000)})


def wide_row() -> bytes:
    return _workbook(_rows("<row>" + "<c/>" * 2_000_000 + "</row>"))


def repeated_sheet() -> bytes:
    def repeat(xml: str) -> str:
        listed = xml.partition("<sheets>")[2].partition("</sheets>")[0]
        return xml.replace(listed, listed * 2_000)

    return _workbook({"xl/workbook.xml": repeat})


def many_styles() -> bytes:
    """No check on a workbook catches this one, so it meets the worker's caps."""
    return _workbook({"xl/styles.xml": lambda xml: xml.replace("</cellXfs>", "<xf/>" * 2_000_000 + "</cellXfs>")})


def league(teams: int, laps: int = 1) -> bytes:
    """A round a day, home and away `laps` times, with all but the last round played."""
    rounds, others = 2 * (teams - 1) * laps, teams - 1
    first, rows = datetime.now(UTC) - timedelta(days=rounds), []
    for round_ in range(rounds):
        is_last = round_ == rounds - 1
        day = first + timedelta(days=round_ + 10 * is_last)
        for place in range(teams // 2):
            pair = (round_ + place) % others, (round_ - place) % others if place else others
            home, away = pair if round_ // others % 2 else pair[::-1]
            score = "" if is_last else f"{(home + round_) % 4}-{away % 3}"
            rows.append(f"{round_ + 1},{day:%Y-%m-%d,15:00},Town {home},Town {away},{score}")
    return _sheet(rows)


def same_two_teams(days_ago: int) -> bytes:
    """5,000 results within 50 days."""
    first = datetime.now(UTC) - timedelta(days=days_ago)
    return _sheet(f",{first + timedelta(minutes=14 * n):%Y-%m-%d,%H:%M},Lions,Rovers,1-0" for n in range(5_000))


def _sheet(rows: Iterable[str]) -> bytes:
    return "\n".join(["Round,Date,Time,Home,Away,Score", *rows]).encode()


def _rows(rows: str) -> Changes:
    return {"xl/worksheets/sheet1.xml": lambda xml: xml.replace("</row>", f"</row>{rows}")}


def _workbook(changes: Changes) -> bytes:
    """Headings alone, with some of the parts' XML replaced."""
    book, plain, changed = Workbook(), io.BytesIO(), io.BytesIO()
    book.worksheets[0].append(["Date", "Time", "Home", "Away"])
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target:
        parts = {name: source.read(name).decode() for name in source.namelist()}
        for name, xml in (parts | {name: change(parts.get(name, "")) for name, change in changes.items()}).items():
            target.writestr(name, xml)
    return changed.getvalue()
