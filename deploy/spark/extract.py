"""Runs `jurigraph extract` on a Spark cluster, one process a partition, for `jurigraph ingest OUT` to take in.

Usage: spark-submit extract.py [--program FILE] [--partitions N] --out OUT -- PATH... [options of extract]

The program, the paths and OUT must be at the same places on every executor, as on a shared file system.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from pyspark import SparkContext


def extract(command: list[str], folder: str, draft: Path, count: int, index: int) -> list[str]:
    """Writes one partition's results, and gives its diagnostics. Spark may run it twice, or kill it halfway."""
    options = [
        "--partition",
        f"{index + 1}/{count}",
        "--format",
        "ingest",
        "--log-format",
        "json",
        "--log-level",
        "info",
    ]
    with tempfile.NamedTemporaryFile(dir=draft, prefix=".attempt-", delete=False) as output:
        run = subprocess.run([*command, *options], cwd=folder, stdout=output, stderr=subprocess.PIPE, text=True)
        os.fsync(output.fileno())
    logs = [json.loads(line) for line in run.stderr.split("\n") if line.startswith("{")]
    # A bad file gives status 1 too, but only a run that reaches its end writes the summary.
    if run.returncode not in (0, 1) or not logs or logs[-1]["level"] != "INFO":
        raise RuntimeError(f"jurigraph ended with status {run.returncode}: {run.stderr}")
    if os.path.getsize(output.name):
        os.chmod(output.name, draft.stat().st_mode & 0o666)
        os.replace(output.name, draft / f"part-{index:06}.jsonl")
    return [f"{log['outcome']}: {log['file']}: {log['message']}" for log in logs if "outcome" in log]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--program", default="jurigraph")
    parser.add_argument("--partitions", type=int, help="default: four for each core of the cluster")
    parser.add_argument("--out", type=Path, required=True, help="a new folder; it appears when the job is done")
    parser.add_argument("arguments", nargs="+", help="for `jurigraph extract`")
    arguments = parser.parse_args()
    out = arguments.out.resolve()
    if out.exists():
        parser.error(f"{out} exists already")
    if arguments.partitions is not None and arguments.partitions < 1:
        parser.error("--partitions takes a number above 0")

    draft = out.with_name(f".{out.name}.unfinished")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    with SparkContext(appName="jurigraph extract") as spark:
        count = arguments.partitions or 4 * spark.defaultParallelism
        threads = spark.getConf().get("spark.task.cpus", "1")
        command = [arguments.program, "extract", "--threads", str(threads), *arguments.arguments]
        task = partial(extract, command, os.getcwd(), draft, count)
        diagnostics = spark.parallelize(range(count), count).flatMap(task).collect()
    for attempt in draft.glob(".attempt-*"):
        attempt.unlink()
    draft.rename(out)

    for line in diagnostics:
        print("".join(character if character.isprintable() else " " for character in line), file=sys.stderr)
    return int(any(line.startswith("failed") for line in diagnostics))


if __name__ == "__main__":
    sys.exit(main())
