"""What the benchmarks and evaluations share."""

import csv
import io
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROGRAM = Path(os.environ.get("JURIGRAPH", Path(__file__).parent.parent / "target/release/jurigraph"))

Record = dict[str, Any]


@dataclass
class Cost:
    seconds: float
    megabytes: float


def measure(*command: str | Path) -> Cost:
    """Wall time and peak resident memory of a command that must succeed."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def jurigraph(*arguments: str | Path) -> str:
    return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, check=True).stdout


def extract(*arguments: str | Path) -> Iterator[Record]:
    return (json.loads(line) for line in jurigraph("extract", *arguments).split("\n") if line)


def select(store: Path, query: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(jurigraph("query", query, "--store", store, "--format", "csv"))))


def report(name: str, value: str, is_met: bool | None = None) -> bool:
    """Prints a figure, with whether it meets its target if it has one."""
    print(f"{name:58}{value}{'' if is_met is None else '  ok' if is_met else '  SHORT'}", flush=True)
    return is_met is not False


def conll_sentences(path: Path) -> list[list[tuple[str, str]]]:
    """Each sentence's words with their labels."""
    blocks = [[line.split() for line in block.split("\n") if line.strip()] for block in path.read_text().split("\n\n")]
    return [[(columns[0], columns[-1]) for columns in block] for block in blocks if block]


def fastest(*command: str | Path, runs: int = 5) -> float:
    return min(measure(*command).seconds for _ in range(runs))
