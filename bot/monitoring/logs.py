"""Logs that never hold a secret."""

import logging
from collections.abc import Iterable
from urllib.parse import quote


class _Redacting(logging.Formatter):
    """Works on the finished line, since libraries put the token in URLs and tracebacks."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._secrets)


def redact(line: str, secrets: Iterable[str]) -> str:
    for secret in filter(None, secrets):
        line = line.replace(secret, "[secret]").replace(quote(secret), "[secret]")
    return line


def start_logging(secrets: Iterable[str], own_level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in ("bot", "handlers", "db"):
        logging.getLogger(package).setLevel(own_level)
    logging.getLogger("apscheduler").setLevel(logging.ERROR)  # it warns of each run skipped while a job is busy
