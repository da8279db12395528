"""Small files that would cost far more than their size."""

import io
import zipfile

import pytest
from icalendar.timezone import tzp
from openpyxl import Workbook
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from domain.sources.fixtures import read_fixtures
from domain.text import Refusal
from tests.harness import NOW


def workbook(changes):
    """Headings alone, with some of the parts' XML replaced."""
    book, plain, changed = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["Date", "Time", "Home", "Away"])
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target:
        parts = {name: source.read(name).decode() for name in source.namelist()}
        for name, xml in (parts | {name: change(parts.get(name)) for name, change in changes.items()}).items():
            target.writestr(name, xml)
    return changed.getvalue()


def with_rows(rows):
    return {"xl/worksheets/sheet1.xml": lambda xml: xml.replace("</row>", f"</row>{rows}")}


def test_one_long_text_in_many_cells_counts_each_time():
    texts = f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{"a" * 32_000}</t></si></sst>'
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    shared = {
        "xl/sharedStrings.xml": lambda _: texts,
        "[Content_Types].xml": lambda xml: xml.replace("</Types>", listed),
    }
    row = "<row>" + '<c t="s"><v>0</v></c>' * 20 + "</row>"
    with pytest.raises(Refusal, match="unpack to at most"):
        read_fixtures(workbook(shared | with_rows(row * 20)), NOW, None)


def test_a_row_wider_than_excel_is_refused():
    data = workbook(with_rows("<row>" + "<c/>" * 200_000 + "</row>"))
    with pytest.raises(Refusal, match="more cells than Excel allows"):
        read_fixtures(data, NOW, None)


def test_one_sheet_listed_many_times_counts_each_time():
    def repeat(xml):
        listed = xml.partition("<sheets>")[2].partition("</sheets>")[0]
        return xml.replace(listed, listed * 2_000)

    with pytest.raises(Refusal, match="in 40 sheets"):
        read_fixtures(workbook({"xl/workbook.xml": repeat}), NOW, None)


def test_a_zone_that_a_calendar_defines_is_not_kept():
    calendar = """BEGIN:VCALENDAR
BEGIN:VTIMEZONE
TZID:Ours
BEGIN:STANDARD
DTSTART:19700101T000000
TZOFFSETFROM:+0100
TZOFFSETTO:+0100
END:STANDARD
END:VTIMEZONE
BEGIN:VEVENT
SUMMARY:Red Lion v Park Rovers
DTSTART:20270417T133000Z
END:VEVENT
END:VCALENDAR"""
    [match] = read_fixtures(calendar.encode(), NOW, None).rows
    assert match.line == 10 and tzp.timezone("Ours") is None
