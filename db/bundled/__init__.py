"""The ratings that ship with Touchline, and an operator's own.

ratings.json is computed from the CC0 results of openfootball and martj42/international_results.
docs/model.md has the command that rebuilds it.
"""

from pathlib import Path

from domain.model.ratings import Ratings
from domain.model.stored import from_bytes
from domain.text import Refusal


def load_ratings(path: Path | None = None) -> Ratings:
    """The ratings installed at `path` if that file exists, and otherwise the bundled ones."""
    if path is None or not path.exists():
        path = Path(__file__).with_name("ratings.json")
    try:
        return from_bytes(path.read_bytes())
    except OSError as error:
        raise Refusal("I cannot read {path}: {cause}.", path=path, cause=error.strerror) from error
    except ValueError as error:
        raise Refusal(
            "{path} is not a ratings file of this release. Delete it, or write it again with "
            "touchline ratings FILE --install.",
            path=path,
        ) from error
