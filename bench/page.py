"""A benchmark prints its section of the page of figures, as Markdown."""

import os
import sys
import textwrap
from collections.abc import Iterable, Sequence
from importlib.metadata import version

IS_VERBOSE = bool(os.environ.get("JURIGRAPH_BENCH_VERBOSE"))

Row = Sequence[object]
# What was tried, what came of it, and whether that is right.
Check = tuple[str, str, bool]


class Fault(Exception):
    """Something is wrong that no figure may hide, so the benchmark fails."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Fault(fault)


def wrapped(text: str) -> str:
    return textwrap.fill(" ".join(text.split()), 120, break_long_words=False, break_on_hyphens=False)


def say(paragraph: str) -> None:
    print(wrapped(paragraph), end="\n\n")


def note(*words: object) -> None:
    """For whoever mends the misses; not for the page."""
    if IS_VERBOSE:
        print(*words, file=sys.stderr)


def table(header: Sequence[str], rows: Iterable[Row]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    padded = ([*map(cell, line), *[""] * (len(header) - len(line))] for line in lines)
    print(*(f"| {' | '.join(line)} |" for line in padded), sep="\n", end="\n\n")


def checks(header: Sequence[str], rows: Iterable[Check]) -> None:
    """A table of things that must be right."""
    rows = list(rows)
    table(header, ([name, goal(result, is_right)] for name, result, is_right in rows))
    wrong = [f"{name}: {result}" for name, result, is_right in rows if not is_right]
    require(not wrong, "; ".join(wrong))


def cell(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value).replace("|", r"\|")


def goal(figure: str, is_met: bool) -> str:
    """In bold if it is under its goal."""
    return figure if is_met else f"**{figure}**"


def at_least(value: float, least: float | None, style: str) -> str:
    return goal(format(value, style), least is None or value >= least)


def at_most(value: float, most: float | None, style: str) -> str:
    return goal(format(value, style), most is None or value <= most)


def duration(seconds: float, most: float | None = None) -> str:
    value, unit = (1000 * seconds, "ms") if seconds < 1 else (seconds, "s")
    digits = 2 if value < (1 if unit == "ms" else 10) else 1 if value < 100 else 0
    return goal(f"{value:,.{digits}f} {unit}", most is None or seconds <= most)


def peer(package: str) -> str:
    return f"{package} {version(package)}"
