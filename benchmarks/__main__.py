"""`python -m benchmarks [NAME...] [--data FOLDER]`."""

import gc
import importlib
import os
import platform
from pathlib import Path
from typing import Annotated

import typer

BENCHMARKS = {
    "speed": ("taps", "flood", "kickoff", "commands", "importing", "refresh", "facts", "heavy", "chatter", "memory"),
    "accuracy": ("model", "live", "voting", "bayes", "tournaments", "factors"),
    "endurance": ("matchday", "lecture", "season", "championship", "league", "cups", "crashes", "fuzz"),
}
_SLOW = ("memory", "factors", *BENCHMARKS["endurance"])


def main(
    names: Annotated[list[str] | None, typer.Argument(help=f"Also, by name only: {', '.join(_SLOW)}.")] = None,
    data: Annotated[Path | None, typer.Option(exists=True, help="Real matches: see docs/performance.md.")] = None,
) -> None:
    packages = {name: package for package, theirs in BENCHMARKS.items() for name in theirs}
    if set(names or ()) - packages.keys():
        raise typer.BadParameter(f"the benchmarks are {', '.join(packages)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in names or [name for name in packages if name not in _SLOW]:
        benchmark = importlib.import_module(f"benchmarks.{packages[name]}.{name}")
        print(f"\n== {name}: {(benchmark.__doc__ or '').partition(chr(10))[0]}", flush=True)
        gc.freeze()  # or a collection in this process stalls the stand-in, and is timed as the bot's
        benchmark.run(data and data.resolve())


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(main)
if __name__ == "__main__":  # a worker process imports this too
    app()
