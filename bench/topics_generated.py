"""On corpora drawn from 20 known topics: what the HDP finds, and the memory of the online methods.

Usage: topics_generated.py
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from common import report
from topics_common import Matrix, Tokens, fit, write_bags

WORDS, TOPICS = 2000, 20


def documents(phi: Matrix, count: int, length: int) -> Iterator[Tokens]:
    random = np.random.default_rng(2)
    # Topic t's cumulative distribution runs from t to t + 1, so one search draws the words of all topics.
    cumulative = phi.ravel().cumsum()
    for _ in range(count):
        topics = np.arange(TOPICS).repeat(random.multinomial(length, random.dirichlet(np.full(TOPICS, 0.1))))
        yield cumulative.searchsorted(topics + random.random(length)) % WORDS


def found(truth: Matrix, phi: Matrix) -> str:
    overlaps = np.sqrt(truth) @ np.sqrt(phi).T
    return f"{len(phi)} topics, {(overlaps.max(axis=1) > 0.9).sum()} of the true ones among them"


def main(folder: Path) -> bool:
    truth = np.random.default_rng(1).dirichlet(np.full(WORDS, 0.05), TOPICS)
    bags, vocabulary = folder / "generated.ldac", folder / "vocabulary.txt"
    vocabulary.write_text("".join(f"w{word}\n" for word in range(WORDS)))
    write_bags(bags, documents(truth, 2000, 150))
    met = []
    for start in ["2", "100"]:
        phi = fit(bags, vocabulary, "--method", "hdp", "--topics", start).phi
        met.append(report(f"HDP from {start}", found(truth, phi), abs(len(phi) - TOPICS) <= 3))
        phi = fit(bags, vocabulary, "--method", "hdp", "--topics", start, "--no-moves").phi
        report("  without moves", found(truth, phi))

    megabytes: dict[str, float] = {}
    for count in [100_000, 1_000_000]:
        write_bags(bags, documents(truth, count, 60))
        for method in ["online", "hdp"]:
            run = fit(bags, vocabulary, "--method", method, "--topics", "20")
            is_flat = run.cost.megabytes < 1.2 * megabytes[method] if method in megabytes else None
            megabytes[method] = run.cost.megabytes
            figure = f"{run.cost.seconds:.1f} s, {run.cost.megabytes:.0f} MB, {found(truth, run.phi)}"
            met.append(report(f"{count:,} documents, {method}", figure, is_flat))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))
