"""Runs benchmarks, each in a process of its own, and writes the page of figures after each.

A benchmark is a module with `main(data, scratch)`, which prints Markdown. Its docstring is its title and its method.
"""

import argparse
import ast
import hashlib
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

from common import PROGRAM, ROOT, jurigraph
from page import duration, wrapped

# The order of the page.
NAMES = """reading reading_speed citations scotus_links citation_speed taggers frames frame_speed ingest_speed
    topics topics_generated topics_store bills bills_speed bills_encoder treaties treaty_speed treaty_generator
    serving queries w3c clients virtuoso scale upkeep kills spark interfaces""".split()  # noqa: SIM905
# The order of a run, with the main job first. What has a clock runs alone, and the rest two at a time.
ALONE, IN_PAIRS = 1, 2
PLAN = [
    (IN_PAIRS, "taggers reading frames citations scotus_links"),
    (ALONE, "ingest_speed citation_speed reading_speed frame_speed interfaces serving queries"),
    (ALONE, "topics bills_speed treaty_speed"),
    (IN_PAIRS, "treaties bills clients topics_generated topics_store w3c virtuoso"),
    (IN_PAIRS, "kills treaty_generator spark bills_encoder"),
    (ALONE, "scale upkeep"),
]
LAUNCH = "import sys, pathlib, {0}; {0}.main(*map(pathlib.Path, sys.argv[1:]))"
SECTION = re.compile(r"^<!-- (\w+) -->\n(.*?)(?=^<!-- \w+ -->$|\Z)", re.MULTILINE | re.DOTALL)


def now() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC"


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, {memory:.0f} GB"


def section(name: str, stamp: str, figures: str = "") -> str:
    title, _, method = str(ast.get_docstring(ast.parse((ROOT / f"bench/{name}.py").read_text()))).partition("\n\n")
    parts = (f"## {title}", method, figures.strip(), wrapped(f"`{name}` {stamp}"))
    return "\n\n".join(filter(None, parts)) + "\n"


def run_one(name: str, data: Path, shared: Path) -> tuple[str, bool]:
    """Its section, and whether it ran to its end."""
    print(f"==> {name}", file=sys.stderr, flush=True)
    build = f"{jurigraph('--version').strip()}, build {hashlib.sha256(PROGRAM.read_bytes()).hexdigest()[:8]}"
    start, environment = time.perf_counter(), os.environ | {"JURIGRAPH_BENCH_SHARED": str(shared)}
    environment["PYTHONPATH"] = str(ROOT / "bench")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        command = [sys.executable, "-u", "-c", LAUNCH.format(name), str(data), scratch]
        done = subprocess.run(command, cwd=scratch, env=environment, stdout=subprocess.PIPE, text=True)
    stamp = f"on {now()} in {duration(time.perf_counter() - start)}: {build}; {machine()}."
    if done.returncode:
        notice = "**This benchmark failed**, so its figures are missing or incomplete.\n\n"
        return section(name, f"failed {stamp}", notice + done.stdout), False
    return section(name, f"ran {stamp}", done.stdout), True


def write_page(page: Path, fresh: dict[str, str]) -> None:
    sections = dict(SECTION.findall(page.read_text() if page.exists() else "")) | fresh
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    introduction = [
        """`scripts/bench DATA` measures everything here and writes this page. `DATA` is the folder of the data sets.
        `scripts/bench DATA NAME...` renews only the named sections; each ends with its name, and with when and where it
        ran. To change a section's words, change `bench/NAME.py`.""",
        f"""The last run ended on {now()}, on {machine()}, with {system} and Python {platform.python_version()}. Each
        peer runs in the same run as Jurigraph. What is timed by the clock runs alone; the rest runs two at a time, and
        gives CPU time. **Bold** marks a figure under its goal.""",
        """The grammars, rules and settings were developed against these sets, so expect somewhat less on other text. No
        trained model is scored on what it was trained on.""",
    ]
    body = (f"<!-- {name} -->\n{(sections.get(name) or section(name, 'has not run.')).strip()}" for name in NAMES)
    page.write_text("\n\n".join(["# Figures", *map(wrapped, introduction), *body]) + "\n")


def main() -> int:
    parser = argparse.ArgumentParser("scripts/bench", description="The exit status is 1 if a benchmark fails.")
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}")
    parser.add_argument("--page", type=Path, default=ROOT / "docs/figures.md", help="where to write the page")
    parser.add_argument("--verbose", action="store_true", help="also print the disagreements with the labels")
    given = parser.parse_intermixed_args()
    if unknown := set(given.names) - set(NAMES):
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}; there are {', '.join(NAMES)}")
    os.environ["JURIGRAPH_BENCH_VERBOSE"] = "1" * given.verbose

    planned = [(lanes, name) for lanes, names in PLAN for name in names.split()]
    assert sorted(name for _, name in planned) == sorted(NAMES)
    failed = []
    with tempfile.TemporaryDirectory() as shared:
        for lanes, steps in groupby(planned, key=lambda step: step[0]):
            wanted = [name for _, name in steps if name in (given.names or NAMES)]
            pool = ThreadPoolExecutor(lanes)
            try:
                jobs = {pool.submit(run_one, name, given.data.resolve(), Path(shared)): name for name in wanted}
                for job in as_completed(jobs):
                    text, has_ended = job.result()
                    print(text, flush=True)
                    write_page(given.page, {jobs[job]: text})
                    failed += [] if has_ended else [jobs[job]]
            finally:
                pool.shutdown(cancel_futures=True)
    if failed:
        print(f"==> Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
