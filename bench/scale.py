"""Ingests 10,000 and 100,000 opinions of real length that cite each other, and serves them.

They are copies of us-scotus, each with its own ids and reporter volumes. A citation in a copy leads to the same opinion
in any copy, earlier or later, so links reach across the whole store.
Usage: scale.py DATA [SIZE...]
"""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from pathlib import Path

from common import PROGRAM, Record, extract, jurigraph, measure, report
from server import serving
from stores import megabytes

SEED = 1
ADDITIONS = 30
# Copies take the volumes from 1000 on, and when those run out, pages that are this much higher.
PAGES = 1000
CITATION = re.compile(r"\b(\d{3}) U\. ?S\.,? (\d{1,3})\b")


def read_opinions(data: str) -> list[Record]:
    """Those in the U.S. Reports, with their volume and page as `key`."""
    opinions = []
    for one in extract(Path(data, "us-scotus"), "--only", "text"):
        keys = [key.split("/") for key in one["keys"]]
        if own := next(((key[2], key[4]) for key in keys if key[:2] == ["us", "case"] and key[3] == "us"), None):
            opinions.append(one | {"key": own})
    return opinions


def generate(opinions: list[Record], size: int, folder: Path) -> list[Record]:
    """Writes `size` records, and gives further ones that those cite."""
    chance, copies = random.Random(SEED), -(-(size + ADDITIONS) // len(opinions))
    volumes = sorted({int(one["key"][0]) for one in opinions})
    held = {one["key"] for one in opinions}

    def cite(volume: str, page: str, copy: int) -> str:
        place = volumes.index(int(volume)) + len(volumes) * copy
        return f"{1000 + place % 900} U.S. {int(page) + PAGES * (place // 900)}"

    def redirect(found: re.Match[str]) -> str:
        return cite(found[1], found[2], chance.randrange(copies)) if found.groups() in held else found[0]

    cited = {found.groups() for one in opinions for found in CITATION.finditer(one["text"][2000:])}
    kept_back = set(chance.sample([index for index, one in enumerate(opinions) if one["key"] in cited], ADDITIONS))
    additions, written = [], 0
    folder.mkdir()
    for copy in range(copies):
        with (folder / f"{copy:03}.jsonl").open("w") as file:
            for index, one in enumerate(opinions):
                record = {name: one[name] for name in ("kind", "jurisdiction", "language", "title", "date")}
                record |= {"id": f"{copy}-{index}", "citations": [cite(one["key"][0], one["key"][1], copy)]}
                record["text"] = CITATION.sub(redirect, one["text"])
                if copy == 0 and index in kept_back:
                    additions.append(record)
                elif written < size:
                    written += 1
                    file.write(json.dumps(record) + "\n")
    return additions


def ask(address: str, query: str) -> list[str]:
    request = urllib.request.Request(f"{address}sparql?{urllib.parse.urlencode({'query': query})}")
    request.add_header("Accept", "text/csv")
    with urllib.request.urlopen(request) as reply:
        return list(reply.read().decode().split()[1:])


def add_one(store: Path, address: str, record: Record, file: Path) -> tuple[float, int]:
    """How long until its page and its triples are served, and how many works then cite it."""
    file.write_text(json.dumps(record) + "\n")
    name, start = f"local/opinions/{record['id']}", time.perf_counter()
    jurigraph("ingest", file, "--collection", "opinions", "--store", store)
    while not (count := ask(address, f"SELECT ?n {{ <id/{name}> jg:citedByCount ?n }}")):
        time.sleep(0.005)
    citing = ask(address, f"SELECT ?work {{ ?work cito:cites <id/{name}> }}")
    urllib.request.urlopen(f"{address}doc/{name}").close()
    if len(citing) != int(count[0]):
        sys.exit(f"{name} was served without its inbound links")
    return time.perf_counter() - start, len(citing)


def time_ingest(corpus: Path, store: Path, size: int) -> tuple[float, bool]:
    """Gives the time a document."""
    cost = measure(PROGRAM, "ingest", corpus, "--store", store)
    status = json.loads(jurigraph("status", "--store", store, "--format", "json"))
    report(
        f"{status['documents']} documents, {megabytes(corpus):.0f} MB", f"{status['citations']} citations between them"
    )
    report("  Ingest", f"{cost.seconds:.1f} s, {1000 * cost.seconds / size:.2f} ms a document")
    is_met = report("  Peak memory", f"{cost.megabytes:.0f} MB", cost.megabytes < 2000)
    parts = {part: megabytes(store / part) for part in ("library.sqlite", "graph", "search") if (store / part).exists()}
    report("  Disk", ", ".join(f"{part} {amount:.0f} MB" for part, amount in parts.items()))
    return cost.seconds / size, is_met


def time_serving(store: Path, additions: list[Record]) -> bool:
    start, file = time.perf_counter(), store.with_name("one.jsonl")
    with serving(store) as (address, server):
        ask(address, "SELECT ?work { ?work a jg:Decision } LIMIT 1")
        started = time.perf_counter() - start
        is_met = report("  Server's start, to its first answer", f"{started:.2f} s", started < 2)
        seconds, links = zip(*(add_one(store, address, one, file) for one in additions), strict=True)
        figure = f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s; {sum(links)} inbound links"
        is_met &= report(f"  One more document is served, {ADDITIONS} times", figure, max(seconds) < 2 and any(links))
        peak = int(Path(f"/proc/{server}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
        return is_met & report("  Server's peak memory", f"{peak:.0f} MB", peak < 2000)


def time_removal(store: Path, record: Record) -> bool:
    with serving(store) as (address, _):
        name, start = f"local/opinions/{record['id']}", time.perf_counter()
        quiet = subprocess.DEVNULL
        with subprocess.Popen([PROGRAM, "remove", name, "--store", store], stdout=quiet, stderr=quiet) as removing:
            while ask(address, f"SELECT ?p {{ <id/{name}> ?p ?o }}") and removing.poll() is None:
                time.sleep(0.005)
            hidden = time.perf_counter() - start
        figure = f"hidden in {hidden:.2f} s, purged in {time.perf_counter() - start:.0f} s"
        return report("  Removing one", figure, removing.returncode == 0)


def main(data: str, *sizes: str) -> bool:
    opinions = read_opinions(data)
    results = []
    for size in sizes or ("10000", "100000"):
        with tempfile.TemporaryDirectory() as scratch:
            corpus, store = Path(scratch, "opinions"), Path(scratch, "store")
            additions = generate(opinions, int(size), corpus)
            seconds, is_met = time_ingest(corpus, store, int(size))
            results.append((seconds, is_met & time_serving(store, additions) & time_removal(store, additions[0])))
    growth = results[-1][0] / results[0][0]
    return all(met for _, met in results) & report("Time a document grows by", f"{growth - 1:.0%}", growth <= 1.5)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
