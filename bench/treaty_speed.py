"""Times the exact join beside rensa's MinHash search, and lineage and drafting on the store, all on one thread.

python bench/treaty_speed.py DATA [--scipy]
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from common import PROGRAM, fastest, jurigraph, measure, report
from rensa import RMinHash, RMinHashLSH
from tota import english_articles, grams, incidence, jaccard

PAIRS = 212_417


def rensa_pairs(sets: list[list[str]]) -> set[tuple[int, int]]:
    index, sketches = RMinHashLSH(threshold=0.5, num_perm=128, num_bands=32), []
    for number, each in enumerate(sets):
        sketches.append(RMinHash(num_perm=128, seed=42))
        sketches[-1].update(each)
        index.insert(number, sketches[-1])
    return {(one, other) for one, sketch in enumerate(sketches) for other in index.query(sketch) if one < other}


def main(data: Path, scratch: Path) -> bool:
    os.environ["RAYON_NUM_THREADS"] = "1"
    articles, file = english_articles(data), scratch / "articles.jsonl"
    file.write_text("".join(json.dumps({"id": n, "text": each.text}) + "\n" for n, each in enumerate(articles)))
    join: list[str | Path] = ["treaties", "pairs", file, "--min", "0.5", "--threads", "1"]
    ours, megabytes = fastest(PROGRAM, *join), measure(PROGRAM, *join).megabytes
    exact = {(int(line.split()[0]), int(line.split()[1])) for line in jurigraph(*join).splitlines()[1:]}
    met = [
        report(f"pairs among {len(articles)} articles", str(len(exact)), len(exact) == PAIRS),
        report("join, from the file to the printed pairs", f"{ours:.2f} s, {megabytes:.0f} MB", megabytes < 500),
    ]

    store: list[str | Path] = ["--store", scratch / "store", "--threads", "1"]
    report("ingest, with lineage and graph", f"{measure(PROGRAM, 'ingest', data / 'tota/xml', *store).seconds:.1f} s")
    for options in ([], ["--retrace"]):
        seconds = fastest(PROGRAM, "treaties", "lineage", *options, "--format", "csv", *store, runs=2)
        met.append(report(f"lineage {''.join(options)}", f"{seconds:.2f} s", seconds <= 3 * ours))
    for request in (["USA", "JPN"], ["USA", "JPN", "CAN", "CHL", "AUS", "SGP", "--like", "tota/449"]):
        seconds = fastest(PROGRAM, "treaties", "draft", *request, *store)
        met.append(report(f"draft {' '.join(request)}", f"{1000 * seconds:.0f} ms", seconds <= 0.2))

    start = time.perf_counter()
    sets = [list(grams(article.text)) for article in articles]
    shingled = time.perf_counter()
    found = rensa_pairs(sets)
    theirs, right = time.perf_counter() - shingled, len(found & exact)
    report("rensa, making its 5-grams in Python", f"{shingled - start:.2f} s")
    met.append(report("rensa, given the 5-grams", f"{theirs:.2f} s", theirs >= 2 * ours))
    report("rensa's recall and precision", f"{right / len(exact):.3f}, {right / len(found):.3f}")
    if "--scipy" in sys.argv:
        matrix, start = incidence(map(set, sets)), time.process_time()
        blocks = (jaccard(matrix[row : row + 1000], matrix[row:]) >= 0.5 for row in range(0, len(sets), 1000))
        count = sum(int(one < other) for block in blocks for one, other in zip(*block.nonzero(), strict=True))
        met.append(report("scipy, given the matrix", f"{time.process_time() - start:.0f} s", count == len(exact)))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if main(Path(sys.argv[1]), Path(folder)) else 1)
