"""What the benchmarks of running a store share."""

import hashlib
import json
import subprocess
from pathlib import Path

from common import PROGRAM, Record, Word, run
from page import require


def ingest(store: Path, *arguments: Word) -> Record:
    """Its summary. Files that fail are counted there."""
    done = subprocess.run([PROGRAM, "ingest", *arguments, "--store", store, "--format", "json"], capture_output=True)
    require(done.stdout, done.stderr[-500:].decode(errors="replace"))
    return dict(json.loads(done.stdout))


def copy(store: Path, target: Path) -> Path:
    """Keeps the hard links between the graph's checkpoints."""
    run("cp", "-a", store, target)
    return target


def export(store: Path, target: Path) -> int:
    """Writes the graph as N-Quads, and counts them."""
    with target.open("w+b") as file:
        run(PROGRAM, "export", "--format", "nquads", "--store", store, output=file)
        file.seek(0)
        return sum(1 for _ in file)


def dump(store: Path) -> list[bytes]:
    """Sorted."""
    command = [str(PROGRAM), "export", "--format", "nquads", "--store", str(store)]
    return sorted(subprocess.run(command, capture_output=True, check=True).stdout.splitlines())


def dump_digest(store: Path) -> tuple[int, str]:
    lines = dump(store)
    return len(lines), hashlib.sha256(b"\n".join(lines)).hexdigest()


def megabytes(folder: Path) -> float:
    """On disk, with each hard link once. Files may come and go meanwhile."""
    size = subprocess.run(["du", "-sb", folder], capture_output=True, text=True).stdout.partition("\t")[0]
    return int(size or 0) / 1e6
