"""Ingest

`ingest` reads the opinions of `us-scotus`, runs every extractor, links and stores them, and builds the graph and the
search index, on all cores. The time is the median of three runs. eyecite only finds and resolves their citations, as
[above](#speed-of-citations). The larger input has ten copies, each of which cites within itself.
"""

import json
import re
from pathlib import Path

from common import PROGRAM, Cost, measure
from page import at_least, at_most, duration, peer, say, table
from peers import eyecite_seconds

RUNS = 3
COPIES = 10
VOLUME = re.compile(r"\b(\d{2,3})(?= (?:U\. ?S\.|S\. ?Ct\.|L\. ?Ed\.))")


def median(costs: list[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2]


def multiply(source: Path, target: Path) -> None:
    """Copies the opinions under other ids and volumes, so that each copy cites within itself."""
    target.mkdir()
    for file in source.glob("*.json"):
        opinion = json.loads(file.read_text(encoding="utf8"))
        for copy in range(COPIES):
            pieces = VOLUME.split(opinion["html"])
            pieces[1::2] = [str(int(volume) + 100 * copy) for volume in pieces[1::2]]
            moved = opinion | {"id": opinion["id"] + 1_000_000 * copy, "html": "".join(pieces)}
            (target / f"{moved['id']}.json").write_text(json.dumps(moved), encoding="utf8")


def main(data: Path, scratch: Path) -> None:
    opinions, stores = data / "us-scotus", [scratch / str(run) for run in range(RUNS)]
    first = median([measure(PROGRAM, "ingest", opinions, "--store", store) for store in stores])
    again = median([measure(PROGRAM, "ingest", opinions, "--store", store) for store in stores])
    multiply(opinions, scratch / "large")
    large = measure(PROGRAM, "ingest", scratch / "large", "--store", scratch / "large-store")
    count, theirs = len(list(opinions.glob("*.json"))), eyecite_seconds(data)
    memory = at_most(first.megabytes, 1000, ",.0f")
    rows = [
        (f"{count:,} opinions", duration(first.seconds, theirs / 4), memory, "A quarter of eyecite's time, 1,000 MB"),
        ("The same again", duration(again.seconds, first.seconds / 10), f"{again.megabytes:.0f}", "A tenth of that"),
        (f"{count * COPIES:,} opinions", duration(large.seconds), f"{large.megabytes:,.0f}"),
        (peer("eyecite"), duration(theirs)),
    ]
    table(["Input", "Time", "Memory, MB", "Goal"], rows)
    say(f"The ingest is {at_least(theirs / first.seconds, 4, '.1f')} times as fast as eyecite.")
