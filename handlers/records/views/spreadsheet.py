"""Rows as a file that opens correctly in a spreadsheet."""

import csv
import shutil
import zipfile
from collections.abc import Iterable, Sequence
from io import BytesIO, TextIOWrapper
from tempfile import TemporaryFile

_ZIP_ABOVE = 5 * 1024 * 1024
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def literal(text: str) -> str:
    """A member called =1+1 is a name, not a sum."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def csv_file(stem: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> tuple[str, bytes]:
    """Pass what users typed through `literal` first."""
    # Excel reads UTF-8 only after a byte-order mark. A large season would not fit in memory unzipped.
    with TemporaryFile() as file, TextIOWrapper(file, encoding="utf-8-sig", newline="") as text:
        writer = csv.writer(text)
        writer.writerow(header)
        writer.writerows(rows)
        text.flush()
        size = file.tell()
        file.seek(0)
        if size <= _ZIP_ABOVE:
            return f"{stem}.csv", file.read()
        archive = BytesIO()
        with (
            zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as zipped,
            zipped.open(f"{stem}.csv", "w") as entry,
        ):
            shutil.copyfileobj(file, entry)
    return f"{stem}.zip", archive.getvalue()
