"""Runs and times the program."""

import csv
import fcntl
import io
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from page import Fault, duration

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("JURIGRAPH", ROOT / "target/release/jurigraph")).resolve()

Record = dict[str, Any]
Word = str | Path


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:,.0f} MB"

    def of_cpu(self) -> str:
        """For what runs beside another benchmark."""
        return f"{duration(self.cpu_seconds)}, {self.megabytes:,.0f} MB"


def run(*command: Word, output: Any = subprocess.PIPE) -> str:
    """What a command that must succeed prints."""
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE)
    if done.returncode:
        last_words = done.stderr[-500:].decode(errors="replace")
        raise Fault(f"{shlex.join(map(str, command))[:500]} ended with {done.returncode}: {last_words}")
    return done.stdout.decode() if done.stdout else ""


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def fastest(*command: Word, runs: int = 5) -> float:
    return min(timed(lambda: run(*command, output=subprocess.DEVNULL)) for _ in range(runs))


def measure(*command: Word) -> Cost:
    """A child's peak memory counts that of the process that starts it, so GNU time, which is small, starts it."""
    with tempfile.NamedTemporaryFile("r") as usage:
        seconds = fastest("time", "-f", "%U %S %M", "-o", usage.name, *command, runs=1)
        user, system, kilobytes = map(float, usage.read().split())
    return Cost(seconds, user + system, kilobytes / 1024)


def shared(name: str, make: Callable[[Path], object]) -> Path:
    """A folder that `make` fills, unless another benchmark of this run has."""
    folder = Path(os.environ["JURIGRAPH_BENCH_SHARED"], name)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            (folder / "complete").touch()
    return folder


def jurigraph(*arguments: Word) -> str:
    return run(PROGRAM, *arguments)


def answer(*arguments: Word) -> Any:
    return json.loads(jurigraph(*arguments, "--format", "json"))


def json_lines(text: str) -> Iterator[Record]:
    return (json.loads(line) for line in text.split("\n") if line)


def write_records(path: Path, records: Iterable[Record]) -> Path:
    with path.open("w") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return path


def conll_sentences(path: Path) -> list[list[tuple[str, str]]]:
    """Each sentence's words with their labels."""
    blocks = [[line.split() for line in block.split("\n") if line.strip()] for block in path.read_text().split("\n\n")]
    return [[(columns[0], columns[-1]) for columns in block] for block in blocks if block]


def extract(*arguments: Word) -> Iterator[Record]:
    return json_lines(jurigraph("extract", *arguments))


def select(store: Path, query: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(jurigraph("query", query, "--store", store, "--format", "csv"))))
