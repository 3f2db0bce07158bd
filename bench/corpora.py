"""Stores of real documents of every kind, with every analysis run."""

import json
from pathlib import Path

from common import jurigraph
from scale import generate, read_opinions
from stores import ingest

OPINIONS = 7000
# Added to the large store's short decisions, so that one work is cited this often.
LANDMARK_CITATIONS = 10_000


def fill(store: Path, data: str, statutes: str, bills: int, treaties: int) -> None:
    ingest(store, *Path(data, "statutes-nl-bwb").glob(statutes), Path(data, "nl-rechtspraak"))
    ingest(store, *sorted(Path(data, "tota/xml").glob("*.xml"))[:treaties])
    with Path(data, "canada-bills/bills.jsonl").open() as lines:
        file = store.with_name("bills.jsonl")
        file.write_text("".join([line for line in lines if json.loads(line)["split"] == "live"][:bills]))
    ingest(store, file, "--kind", "bill", "--jurisdiction", "ca")
    jurigraph("topics", "fit", "--store", store)


def large_store(data: str, folder: Path) -> Path:
    """Over five million triples. Most come from copies of us-scotus that cite each other."""
    store = folder / "store"
    if not store.exists():
        opinions = read_opinions(data)
        generate(opinions, OPINIONS, folder / "opinions")
        order = {"kind": "decision", "jurisdiction": "us", "language": "en"}
        records = [order | {"id": "landmark", "citations": ["999 U.S. 1"], "text": opinions[0]["text"]}] + [
            order | {"id": number, "date": f"{1900 + number % 120}-01-01", "text": "Affirmed. 999 U.S. 1."}
            for number in range(LANDMARK_CITATIONS)
        ]
        (folder / "orders.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
        ingest(store, folder / "opinions", folder / "orders.jsonl")
        fill(store, data, statutes="BWBR*", bills=200, treaties=100)
    return store
