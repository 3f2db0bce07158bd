"""Spark

The supplied job runs `extract` on two local executors, over decisions of four sets, Dutch statutes and Canadian bills.
`ingest` takes in its results, and the store must have the same sorted dump as after a plain ingest. The second run
kills an executor while it extracts.
"""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from common import PROGRAM, ROOT, write_records
from corpora import read_bills
from page import checks, peer, require
from stores import dump_digest, ingest

JOB = ROOT / "deploy/spark/extract.py"
SETS = ["us-scotus", "nl-rechtspraak", "statutes-nl-bwb", "eu-cjeu", "us-cap-alaska"]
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
    require(out.exists(), f"the job failed:\n{log.read_text()[-4000:]}")
    return log.read_text()


def main(data: Path, scratch: Path) -> None:
    bills = write_records(scratch / "bills.jsonl", read_bills(data, "canada-bills", "live"))
    paths = [*(data / name for name in SETS), bills]
    summary, expected = ingest(scratch / "plain", *paths), dump_digest(scratch / "plain")
    rows = [("A plain ingest", f"{summary['stored']:,} documents, {expected[0]:,} triples", expected[0] > 0)]
    for name, kills in [(f"Two executors of {peer('pyspark')}", False), ("One of them killed", True)]:
        out, store = scratch / f"out-{kills}", scratch / f"store-{kills}"
        has_lost = "Lost executor" in run_job(paths, out, kills)
        ingest(store, out)
        is_same = dump_digest(store) == expected
        figure = f"{'The same' if is_same else 'Another'} dump; {'an' if has_lost else 'no'} executor was lost"
        rows.append((name, figure, is_same and has_lost == kills))
    checks(["Run", "Result"], rows)
