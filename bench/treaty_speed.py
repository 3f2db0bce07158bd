"""Speed of treaties

The join finds all pairs at a Jaccard similarity of 0.5 among ToTA's English articles, from the file to the printed
pairs. rensa's MinHash search has 128 permutations and 32 bands, and is approximate. scipy's join is exact: it
multiplies sparse matrices, and its clock starts with the matrix made. Everything runs on one thread, unless its row
says otherwise.
"""

import os
import time
from pathlib import Path

from common import PROGRAM, Word, fastest, jurigraph, measure, write_records
from page import Row, at_least, at_most, duration, peer, require, table
from rensa import RMinHash, RMinHashLSH
from tota import english_articles, grams, incidence, jaccard

Pairs = set[tuple[int, int]]
BLOCK = 1000
DRAFTS = {
    "An investment draft for two parties": "USA JPN --threads 1",
    "For six": "USA JPN CAN CHL AUS SGP --like tota/449 --threads 1",
    "A draft of a whole trade agreement, on all cores": "USA JPN --chapter all",
}


def rensa_pairs(sets: list[list[str]]) -> Pairs:
    index, sketches = RMinHashLSH(threshold=0.5, num_perm=128, num_bands=32), []
    for number, each in enumerate(sets):
        sketches.append(RMinHash(num_perm=128, seed=42))
        sketches[-1].update(each)
        index.insert(number, sketches[-1])
    return {(one, other) for one, sketch in enumerate(sketches) for other in index.query(sketch) if one < other}


def scipy_pairs(sets: list[list[str]]) -> tuple[Pairs, float]:
    matrix, start, pairs = incidence(map(set, sets)), time.perf_counter(), Pairs()
    for row in range(0, len(sets), BLOCK):
        ones, others = (jaccard(matrix[row : row + BLOCK], matrix[row:]) >= 0.5).nonzero()
        pairs |= {(row + one, row + other) for one, other in zip(ones, others, strict=True) if one < other}
    return pairs, time.perf_counter() - start


def joins(texts: list[str], file: Path) -> float:
    """Gives our time."""
    join: list[Word] = ["treaties", "pairs", file, "--min", "0.5", "--threads", "1"]
    ours, megabytes = fastest(PROGRAM, *join), measure(PROGRAM, *join).megabytes
    own = {(int(line.split()[0]), int(line.split()[1])) for line in jurigraph(*join).splitlines()[1:]}
    start = time.perf_counter()
    sets = [list(grams(text)) for text in texts]
    shingled = time.perf_counter()
    found, end = rensa_pairs(sets), time.perf_counter()
    exact, multiplying = scipy_pairs(sets)

    def row(name: str, pairs: Pairs, seconds: float, aim: int | None = None) -> Row:
        shares = (f"{len(pairs & exact) / len(whole):.1%}" for whole in (exact, pairs))
        return name, len(pairs), *shares, duration(seconds), at_least(seconds / ours, aim, ".1f"), aim or ""

    rows = [
        row(f"Jurigraph, in {at_most(megabytes, 500, '.0f')} MB (goal 500)", own, ours),
        row(f"{peer('rensa')}, from the texts", found, end - start, 2),
        row("The same, once Python has made the 5-grams", found, end - shingled, 2),
        row(peer("scipy"), exact, multiplying),
    ]
    table([f"{len(texts):,} articles", "Pairs", "Recall", "Precision", "Time", "Times ours", "Aim"], rows)
    require(own == exact, "our pairs are not those of the exact join")
    return ours


def main(data: Path, scratch: Path) -> None:
    texts, store = [article.text for article in english_articles(data)], scratch / "store"
    file = write_records(scratch / "articles.jsonl", ({"id": n, "text": text} for n, text in enumerate(texts)))
    ingest = measure(PROGRAM, "ingest", data / "tota/xml", "--store", store)

    def seconds(*arguments: Word) -> float:
        return fastest(PROGRAM, "treaties", *arguments, "--store", store, runs=3)

    drafts = [(name, duration(seconds("draft", *words.split()), 0.2), "200 ms") for name, words in DRAFTS.items()]
    os.environ["RAYON_NUM_THREADS"] = "1"
    most, lineage = 3 * joins(texts, file), ("lineage", "--format", "csv", "--threads", "1")
    rows = [
        ("Ingest of all of ToTA, with lineage and graph, on all cores", ingest),
        ("`treaties lineage` on all of it", duration(seconds(*lineage), most), "Three times the join"),
        ("With `--retrace`", duration(seconds(*lineage, "--retrace"), most), "Three times the join"),
        *drafts,
        (
            "`treaties pairs --measure cosine`",
            duration(seconds("pairs", file, "--measure", "cosine", "--threads", "1")),
        ),
    ]
    table(["Task", "Time", "Goal"], rows)
