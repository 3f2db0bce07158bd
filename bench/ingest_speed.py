"""Times the ingest of us-scotus beside eyecite, and at ten times the size.

Usage: ingest_speed.py DATA
"""

import json
import re
import statistics
import sys
import tempfile
from pathlib import Path

from common import PROGRAM, Cost, extract, measure, report
from eyecite_peer import eyecite_seconds

RUNS = 3
COPIES = 10
VOLUME = re.compile(r"\b(\d{2,3})(?= (?:U\. ?S\.|S\. ?Ct\.|L\. ?Ed\.))")


def median(costs: list[Cost]) -> Cost:
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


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


def main(data: str) -> bool:
    opinions = Path(data, "us-scotus")
    with tempfile.TemporaryDirectory() as scratch:
        stores = [Path(scratch, str(run)) for run in range(RUNS)]
        first = median([measure(PROGRAM, "ingest", opinions, "--store", store) for store in stores])
        again = median([measure(PROGRAM, "ingest", opinions, "--store", store) for store in stores])
        multiply(opinions, Path(scratch, "large"))
        large = measure(PROGRAM, "ingest", Path(scratch, "large"), "--store", Path(scratch, "large-store"))
    texts = [record["text"] for record in extract(opinions, "--only", "text")]
    peer = eyecite_seconds(texts)

    report("Text", f"{sum(map(len, texts)) / 1e6:.1f} million characters")
    report("eyecite with Hyperscan, finding and resolving", f"{peer:.1f} s")
    report("Ingest of ten times as many", f"{large.seconds:.1f} s, {large.megabytes:.0f} MB")
    return (
        report("Ingest", f"{first.seconds:.2f} s, {peer / first.seconds:.1f} times as fast", first.seconds <= peer / 4)
        & report("Its peak memory", f"{first.megabytes:.0f} MB", first.megabytes < 1000)
        & report("The same files again", f"{again.seconds:.2f} s", again.seconds < first.seconds / 10)
    )


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
