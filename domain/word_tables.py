"""The tables of words that the domain ships as text files."""

from importlib.resources import files


def read_table(package: str, name: str) -> list[list[str]]:
    """A row is a line, with ` | ` between its cells. Blank lines and comments are left out."""
    lines = files(package).joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines if line and not line.startswith("#")]
