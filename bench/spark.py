"""Runs the Spark job on two local executors, and compares its store's dump with that of a plain ingest.

The second run kills an executor while it works.
Usage: spark.py DATA
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import PROGRAM, report
from stores import dump_digest, ingest

JOB = Path(__file__).parent.parent / "deploy/spark/extract.py"
SETS = ["us-scotus", "nl-rechtspraak", "statutes-nl-bwb", "eu-cjeu", "canada-bills", "us-cap-alaska"]
PARTITIONS = 12
ON_LOOPBACK = {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}


def working_executor(driver: int) -> int | None:
    """An executor under this driver that has a `jurigraph extract` running."""
    listing = subprocess.run(["ps", "-eww", "-o", "pid=,ppid=,args="], capture_output=True, text=True).stdout
    rows = [line.split(None, 2) for line in listing.splitlines()]
    processes = {int(row[0]): (int(row[1]), row[-1]) for row in rows}
    for process in (pid for pid, (_, command) in processes.items() if command.startswith(f"{PROGRAM} extract")):
        ancestors = [process]
        while ancestors[-1] in processes and ancestors[-1] != driver:
            ancestors.append(processes[ancestors[-1]][0])
        if ancestors[-1] == driver:
            return next(pid for pid in ancestors if "CoarseGrainedExecutorBackend" in processes[pid][1])
    return None


def run_job(paths: list[Path], out: Path, kills: bool) -> str:
    """Gives Spark's log."""
    submit = shutil.which("spark-submit", path=f"{Path(sys.executable).parent}:{os.environ['PATH']}") or "spark-submit"
    command = [submit, "--master", "local-cluster[2,1,1024]", "--conf", "spark.ui.enabled=false", str(JOB)]
    command += ["--program", str(PROGRAM), "--partitions", str(PARTITIONS), "--out", str(out), "--", *map(str, paths)]
    log = out.with_suffix(".log")
    with log.open("wb") as file:
        job = subprocess.Popen(command, env=os.environ | ON_LOOPBACK, cwd=out.parent, stdout=file, stderr=file)
    while kills and job.poll() is None:
        if any(out.parent.glob(f".{out.name}.unfinished/part-*")) and (executor := working_executor(job.pid)):
            os.kill(executor, signal.SIGKILL)
            break
        time.sleep(0.02)
    job.wait()
    if not out.exists():
        sys.exit(f"the job failed:\n{log.read_text()[-4000:]}")
    return log.read_text()


def main(data: str) -> bool:
    paths, is_met = [Path(data, name).resolve() for name in SETS], True
    with tempfile.TemporaryDirectory() as scratch:
        summary = ingest(Path(scratch, "plain"), *paths)
        expected = dump_digest(Path(scratch, "plain"))
        report("A plain ingest", f"{summary['stored']} documents, {expected[0]} triples")
        for name, kills in [("Two executors", False), ("One of them killed", True)]:
            out, store = Path(scratch, f"out-{kills}"), Path(scratch, f"store-{kills}")
            losses = run_job(paths, out, kills).count("Lost executor")
            ingest(store, out)
            is_same = dump_digest(store) == expected
            figure = f"{'the same' if is_same else 'another'} dump, {losses} executors lost"
            is_met &= report(name, figure, is_same and (losses > 0) == kills)
    return is_met


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
