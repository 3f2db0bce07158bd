"""What the benchmarks of running a store share."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

from common import PROGRAM, Record


def ingest(store: Path, *arguments: str | Path) -> Record:
    """Its summary. Files that fail are counted there."""
    run = subprocess.run([PROGRAM, "ingest", *arguments, "--store", store, "--format", "json"], capture_output=True)
    if not run.stdout:
        sys.exit(run.stderr.decode())
    return dict(json.loads(run.stdout))


def dump(store: Path) -> list[bytes]:
    """Sorted."""
    command = [str(PROGRAM), "export", "--format", "nquads", "--store", str(store)]
    return sorted(subprocess.run(command, capture_output=True, check=True).stdout.splitlines())


def dump_digest(store: Path) -> tuple[int, str]:
    lines = dump(store)
    return len(lines), hashlib.sha256(b"\n".join(lines)).hexdigest()


def megabytes(folder: Path) -> float:
    """On disk, with each hard link once."""
    return int(subprocess.run(["du", "-sb", folder], capture_output=True, text=True).stdout.split()[0]) / 1e6
