"""Scores and times each topic method on the topic benchmark, beside tomotopy and scikit-learn, on one thread.

Usage: topics.py DATA
"""

import csv
import re
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import tomotopy
from common import report
from scipy.sparse import csr_matrix
from sklearn.decomposition import LatentDirichletAllocation
from threadpoolctl import threadpool_limits
from topics_common import Fit, Matrix, Tokens, fit, npmi, perplexity, write_bags

MARKERS = re.compile(r"Link to the text of the note|Link to the location of the note in the document|LEdHN|HN\d+")


class Benchmark:
    def __init__(self, data: Path, folder: Path) -> None:
        self.vocabulary, self.bags = data / "topic-bench/vocab.txt", folder / "train.ldac"
        ids = {word: index for index, word in enumerate(self.vocabulary.read_text().split())}
        self.words = len(ids)
        self.train: list[Tokens] = []
        self.valid: list[Tokens] = []
        for row in csv.DictReader((data / "topic-bench/split.tsv").open(), delimiter="\t"):
            text = MARKERS.sub(" ", (data / f"scotus-scdb/opinions/{row['caseId']}.txt").read_text()).lower()
            tokens = np.array([ids[word] for word in re.findall("[a-z]{3,}", text) if word in ids])
            (self.train if row["split"] == "train" else self.valid).append(tokens)
        write_bags(self.bags, self.train)

    def scores(self, phi: Matrix) -> tuple[float, float]:
        return perplexity(phi, self.valid), npmi(phi, self.train)

    def ours(self, *options: str, threads: int = 1, runs: int = 3) -> Fit:
        fits = (fit(self.bags, self.vocabulary, *options, threads=threads) for _ in range(runs))
        return min(fits, key=lambda run: run.cost.seconds)

    def tomotopy(self, model: tomotopy.LDAModel, passes: int) -> tuple[float, Matrix]:
        for tokens in self.train:
            model.add_doc(list(map(str, tokens)))
        seconds = timed(lambda: model.train(passes, workers=1))
        live = [topic for topic in range(model.k) if model.get_count_by_topics()[topic]]
        phi = np.zeros((len(live), self.words))
        phi[:, list(map(int, model.used_vocabs))] = [model.get_topic_word_dist(topic) for topic in live]
        return seconds, phi

    def scikit_learn(self, method: str) -> tuple[float, Matrix]:
        counts = csr_matrix([np.bincount(tokens, minlength=self.words) for tokens in self.train])
        model = LatentDirichletAllocation(
            50, doc_topic_prior=0.1, topic_word_prior=0.01, learning_method=method, max_iter=10, random_state=1
        )
        return timed(lambda: model.fit(counts)), model.components_

    def show(self, name: str, seconds: float, phi: Matrix, goal: tuple[float, float] | None = None) -> bool:
        found = self.scores(phi)
        figure = f"{len(phi)} topics, perplexity {found[0]:,.0f}, NPMI {found[1]:.3f}, {seconds:.2f} s"
        return report(name, figure, goal and found[0] <= goal[0] and found[1] >= goal[1])

    def compare(self, name: str, ours: Fit, peer: tuple[float, Matrix], goal: tuple[float, float], ratio: int) -> bool:
        is_good = self.show(name, ours.cost.seconds, ours.phi, goal)
        self.show("  its peer", *peer)
        times = peer[0] / ours.cost.seconds
        return report("  speed", f"{times:.1f} times as fast, {ours.cost.megabytes:.0f} MB", times >= ratio) and is_good


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(data: Path, folder: Path) -> bool:
    bench = Benchmark(data, folder)
    reference = bench.scores(np.loadtxt(data / "topic-bench/phi_tomotopy_lda_200.tsv"))
    figure = f"{reference[0]:,.0f} and {reference[1]:.3f}"
    met = [report("The scorer on the reference matrix", figure, figure == "2,399 and 0.223")]

    one, two = bench.ours("--topics", "50"), bench.ours("--topics", "50", threads=2)
    peer = bench.tomotopy(tomotopy.LDAModel(k=50, alpha=0.1, eta=0.01, seed=1), 200)
    met.append(bench.compare("Default LDA, beside tomotopy's 200 passes", one, peer, (2400, 0.22), 5))
    met.append(report("  memory", f"{one.cost.megabytes:.0f} MB", one.cost.megabytes < 200))
    gain = one.cost.seconds / two.cost.seconds
    met.append(report("  two threads", f"{gain:.2f} times as fast", gain >= 1.7))
    met.append(report("  the same model on both", "", bool(np.array_equal(one.phi, two.phi))))
    longer = bench.ours("--topics", "50", "--passes", "400", runs=1)
    met.append(bench.show("  with 400 passes", longer.cost.seconds, longer.phi, (2323, 0.231)))

    for method in ["batch", "online"]:
        ours, peer = bench.ours("--topics", "50", "--method", method), bench.scikit_learn(method)
        met.append(bench.compare(f"LDA, {method}, beside scikit-learn's", ours, peer, bench.scores(peer[1]), 5))
        if method == "batch":
            met.append(report("  the bound rises", f"in {len(ours.bounds)} passes", ours.bounds == sorted(ours.bounds)))

    ours, peer = bench.ours("--method", "hdp", runs=1), bench.tomotopy(tomotopy.HDPModel(initial_k=50, seed=1), 100)
    met.append(bench.compare("HDP, beside tomotopy's 100 passes", ours, peer, (2400, 0.19), 2))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        sys.exit(not main(Path(sys.argv[1]), Path(scratch)))
