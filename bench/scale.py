"""Scale

The documents are copies of the opinions of `us-scotus`, each with its own ids and reporter volumes. A citation in a
copy leads to the same opinion in any copy, earlier or later, so links reach across the whole store. Each size runs
once. Then opinions that were kept back are added one by one beside the server, each until its page is served with its
inbound links. In a profile, most of the growth in time was RocksDB merging its files.
"""

import json
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from common import PROGRAM, Cost, Record, answer, json_lines, jurigraph, measure, shared, write_records
from corpora import generate, read_opinions
from page import at_most, duration, require, say, table
from server import Client, serving
from stores import megabytes

SIZES = (10_000, 100_000)
MOST_MEGABYTES, MOST_SECONDS = 2000, 2


def scaled_corpus(data: Path, size: int) -> Path:
    """A folder with the store, what its ingest cost, and further records that its documents cite."""

    def make(folder: Path) -> None:
        write_records(folder / "additions.jsonl", generate(read_opinions(data), size, folder / "opinions"))
        with ThreadPoolExecutor(1) as thread:
            ingest, most = (
                thread.submit(measure, PROGRAM, "ingest", folder / "opinions", "--store", folder / "store"),
                0.0,
            )
            while wait([ingest], timeout=2).not_done:
                most = max(most, megabytes(folder / "store"))
        sizes = megabytes(folder / "opinions"), max(most, megabytes(folder / "store"))
        (folder / "cost.json").write_text(json.dumps([vars(ingest.result()), *sizes]))
        shutil.rmtree(folder / "opinions")

    return shared(f"scale-{size}", make)


def add_one(store: Path, address: str, record: Record) -> tuple[float, int]:
    """How long until its page and its triples are served, and how many works then cite it."""
    file, client = write_records(store.with_name("one.jsonl"), [record]), Client(address)
    name, start = f"local/opinions/{record['id']}", time.perf_counter()
    jurigraph("ingest", file, "--collection", "opinions", "--store", store)
    while not (count := client.column(f"SELECT ?n {{ <id/{name}> jg:citedByCount ?n }}")):
        require(time.perf_counter() - start < 60, f"{name} is not served")
        time.sleep(0.005)
    citing = client.column(f"SELECT ?work {{ ?work cito:cites <id/{name}> }}")
    require(client.send(f"/doc/{name}").status == 200, f"{name} has no page")
    require(len(citing) == int(count[0]), f"{name} was served without its inbound links")
    return time.perf_counter() - start, len(citing)


def time_serving(store: Path, additions: list[Record]) -> dict[str, object]:
    start = time.perf_counter()
    with serving(store) as (address, server):
        Client(address).column("SELECT ?work { ?work a jg:Decision } LIMIT 1")
        started = time.perf_counter() - start
        seconds, links = zip(*(add_one(store, address, one) for one in additions), strict=True)
        peak = int(Path(f"/proc/{server}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    require(any(links), "no added opinion is cited")
    return {
        "The server's start, to its first answer (goal 2 s)": duration(started, MOST_SECONDS),
        f"One more document, median of {len(seconds)}": duration(statistics.median(seconds)),
        "The slowest (goal 2 s)": duration(max(seconds), MOST_SECONDS),
        "The server's peak memory, MB (goal 2,000)": at_most(peak, MOST_MEGABYTES, ",.0f"),
    }


def main(data: Path, _: Path) -> None:
    columns, each = [], []
    for size in SIZES:
        folder = scaled_corpus(data, size)
        store, (fields, corpus, most) = folder / "store", json.loads((folder / "cost.json").read_text())
        cost, parts = Cost(**fields), (megabytes(store / part) for part in ("library.sqlite", "graph", "search"))
        each.append(cost.seconds / size)
        ingest = {
            "Input, MB": round(corpus),
            "Citations between them": answer("status", "--store", store)["citations"],
            "Ingest, with graph and search index": duration(cost.seconds),
            "Time a document": duration(each[-1]),
            "The ingest's peak memory, MB (goal 2,000)": at_most(cost.megabytes, MOST_MEGABYTES, ",.0f"),
            "Disk, MB: library; graph; search index": "; ".join(f"{part:,.0f}" for part in parts),
            "The most disk seen during the ingest, MB": round(most),
        }
        columns.append(ingest | time_serving(store, list(json_lines((folder / "additions.jsonl").read_text()))))
    table(
        ["Documents", *(f"{size:,}" for size in SIZES)], ([row, *(one[row] for one in columns)] for row in columns[0])
    )
    say(f"The time a document grows by {at_most(each[-1] / each[0] - 1, 0.5, '.0%')} (goal: at most 50%).")
