"""Rows as a file that opens correctly in a spreadsheet."""

import codecs
import csv
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO, StringIO
from itertools import chain

File = tuple[str, bytes]

END = "\r\n"
_ZIP_ABOVE = 5 * 1024 * 1024
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def literal(text: str) -> str:
    """A member called =1+1 is a name, not a sum."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def cells(*values: object) -> str:
    """Part of a line. Pass what users typed through `literal` first."""
    text = StringIO()
    csv.writer(text).writerow(values)
    return text.getvalue().removesuffix(END)


def csv_file(stem: str, header: Sequence[str], lines: Iterable[str]) -> File:
    blocks = _blocks(chain([cells(*header) + END], lines))
    first = codecs.BOM_UTF8 + next(blocks)  # Excel reads UTF-8 only after this mark
    if len(first) <= _ZIP_ABOVE:
        return f"{stem}.csv", first
    archive = BytesIO()
    with (
        zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped,
        zipped.open(f"{stem}.csv", "w") as entry,
        ThreadPoolExecutor(1) as zipper,  # zips one block while the next is being made
    ):
        zipping = zipper.submit(entry.write, first)
        for block in blocks:
            zipping.result()
            zipping = zipper.submit(entry.write, block)
        zipping.result()
    return f"{stem}.zip", archive.getvalue()


def _blocks(lines: Iterable[str]) -> Iterator[bytearray]:
    block = bytearray()
    for line in lines:
        block += line.encode()
        if len(block) > _ZIP_ABOVE:
            yield block
            block = bytearray()
    yield block
