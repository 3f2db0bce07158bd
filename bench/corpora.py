"""Corpora and stores that several benchmarks use. Each store is made once a run, and copied before it is changed."""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

from common import Record, extract, jurigraph, shared, write_records
from server import Client
from stores import ingest

SEED = 1
ADDITIONS = 30
# Copies take the volumes from 1000 on, and when those run out, pages that are this much higher.
PAGES = 1000
CITATION = re.compile(r"\b(\d{3}) U\. ?S\.,? (\d{1,3})\b")
AWB = "nl/bwb/BWBR0005537"
LANDMARK = "local/orders.jsonl/landmark"


@dataclass(frozen=True)
class Mix:
    """A store with documents of every kind. Each short order cites the landmark."""

    name: str
    opinions: int
    orders: int
    statutes: str
    treaties: int
    bills: int


SMALL = Mix("small", opinions=200, orders=100, statutes="BWBR0005537*", treaties=10, bills=20)
LARGE = Mix("large", opinions=7000, orders=10_000, statutes="BWBR*", treaties=100, bills=200)


def read_opinions(data: Path) -> list[Record]:
    """Those in the U.S. Reports, with their volume and page as `key`."""
    opinions = []
    for one in extract(data / "us-scotus", "--only", "text"):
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


def read_bills(data: Path, name: str, split: str) -> list[Record]:
    with (data / name / "bills.jsonl").open() as lines:
        return [bill for bill in map(json.loads, lines) if bill["split"] == split]


def add_other_kinds(store: Path, data: Path, mix: Mix) -> None:
    ingest(store, *(data / "statutes-nl-bwb").glob(mix.statutes), data / "nl-rechtspraak")
    ingest(store, *sorted((data / "tota/xml").glob("*.xml"))[: mix.treaties])
    bills = write_records(store.with_name("bills.jsonl"), read_bills(data, "canada-bills", "live")[: mix.bills])
    ingest(store, bills, "--kind", "bill", "--jurisdiction", "ca")
    jurigraph("topics", "fit", "--store", store)


def mixed_store(data: Path, mix: Mix) -> Path:
    def make(folder: Path) -> None:
        opinions = read_opinions(data)
        generate(opinions, mix.opinions, folder / "opinions")
        order = {"kind": "decision", "jurisdiction": "us", "language": "en"}
        records = [order | {"id": "landmark", "citations": ["999 U.S. 1"], "text": opinions[0]["text"]}] + [
            order | {"id": number, "date": f"{1900 + number % 120}-01-01", "text": "Affirmed. 999 U.S. 1."}
            for number in range(mix.orders)
        ]
        ingest(folder / "store", folder / "opinions", write_records(folder / "orders.jsonl", records))
        add_other_kinds(folder / "store", data, mix)

    return shared(mix.name, make) / "store"


def landmarks(client: Client) -> dict[str, str]:
    """The ids of something of each kind in a mixed store."""
    most_cited = client.items("/api/documents?kind=decision&jurisdiction=us&order=cited")
    return {
        "opinion": next(name for name in most_cited if name != LANDMARK),
        "landmark": LANDMARK,
        "order": "local/orders.jsonl/1",
        "other_order": "local/orders.jsonl/2",
        "statute": AWB,
        "provision": f"{AWB}/~art_8:75",
        "topic": "topic/en/3",
        "bill": client.items("/api/forecasts")[0],
        "treaty": "tota/10",
        "other_treaty": "tota/101",
        "clause": "art_10.3",
    }
