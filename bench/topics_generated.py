"""Topics of generated documents

The documents are drawn from 20 known topics. A true topic counts as found if one of the model's overlaps it by 0.9. The
first table is of 2,000 documents, where the HDP must end within 3 of 20 topics. In the second, memory must not grow by
more than a fifth.
"""

from pathlib import Path

import numpy as np
from page import Row, at_most, duration, goal, table
from topics_common import TOPICS, Matrix, drawn_documents, drawn_topics, fit, write_bags, write_vocabulary

STREAMED = (100_000, 1_000_000)


def found(truth: Matrix, phi: Matrix) -> int:
    return int(((np.sqrt(truth) @ np.sqrt(phi).T).max(axis=1) > 0.9).sum())


def main(_: Path, scratch: Path) -> None:
    truth, vocabulary = drawn_topics(), write_vocabulary(scratch / "vocabulary.txt")
    bags = write_bags(scratch / "generated.ldac", drawn_documents(truth, 2000, 150))
    rows: list[Row] = []
    for start in ("2", "100"):
        options = ("--method", "hdp", "--topics", start)
        phi, plain = fit(bags, vocabulary, *options).phi, fit(bags, vocabulary, *options, "--no-moves").phi
        count = goal(str(len(phi)), abs(len(phi) - TOPICS) <= 3)
        rows.append((start, count, found(truth, phi), len(plain), found(truth, plain)))
    table(["HDP from", "Topics", "Found", "Without moves: topics", "Found"], rows)

    rows, first = [], dict[str, float]()
    for size in STREAMED:
        write_bags(bags, drawn_documents(truth, size, 60))
        for method in ("online", "hdp"):
            run = fit(bags, vocabulary, "--method", method, "--topics", str(TOPICS))
            memory = at_most(run.cost.megabytes, 1.2 * first.setdefault(method, run.cost.megabytes), ".0f")
            rows.append((size, f"`{method}`", duration(run.cost.cpu_seconds), memory, found(truth, run.phi)))
    table(["Documents of 60 tokens", "Method", "CPU time", "Memory, MB", "Found"], rows)
