"""Topics

Each method fits 50 topics, or as many as the HDP finds, to the Supreme Court opinions of `topic-bench` on one thread.
It is scored on others: the even tokens of each predict the odd ones. NPMI is that of the ten top words in the training
documents. The scorer must first give the benchmark's reference matrix its published figures. Our times include reading
the bag file and writing the model, and the quick ones are the best of three. The peers run once, and their times are of
training alone.
"""

import csv
import random
import re
from pathlib import Path

import numpy as np
import tomotopy
from common import timed
from page import Row, at_least, at_most, duration, peer, require, say, table
from scipy.sparse import csr_matrix
from sklearn.decomposition import LatentDirichletAllocation
from threadpoolctl import threadpool_limits
from topics_common import Fit, Matrix, Tokens, fit, npmi, perplexity, write_bags

MARKERS = re.compile(r"Link to the text of the note|Link to the location of the note in the document|LEdHN|HN\d+")
PUBLISHED = "2,399 and 0.223"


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

    def reshuffle(self) -> None:
        documents = self.train + self.valid
        random.Random(1).shuffle(documents)
        self.train, self.valid = documents[: len(self.train)], documents[len(self.train) :]
        write_bags(self.bags, self.train)

    def row(self, name: str, seconds: float, phi: Matrix, wanted: tuple[float, float] | None = None) -> Row:
        (loss, coherence), (most, least) = self.scores(phi), wanted or (None, None)
        figures = (at_most(loss, most, ",.0f"), at_least(coherence, least, ".3f"))
        return name, len(phi), *figures, f"{most:,.0f}, {least:.3f}" if wanted else "", duration(seconds)

    def compare(
        self, name: str, ours: Fit, wanted: tuple[float, float], other: str, theirs: tuple[float, Matrix], times: int
    ) -> list[Row]:
        speed = f"{at_least(theirs[0] / ours.cost.seconds, times, '.1f')} (goal {times})"
        own = [*self.row(name, ours.cost.seconds, ours.phi, wanted), speed, f"{ours.cost.megabytes:.0f}"]
        return [own, self.row(other, *theirs)]


def main(data: Path, scratch: Path) -> None:
    bench, sampler = Benchmark(data, scratch), peer("tomotopy")
    reference = "{:,.0f} and {:.3f}".format(*bench.scores(np.loadtxt(data / "topic-bench/phi_tomotopy_lda_200.tsv")))
    require(reference == PUBLISHED, f"the scorer gives the reference matrix {reference}")
    say(f"""There are {len(bench.train):,} opinions to learn from, with {sum(map(len, bench.train)):,} tokens of
        {bench.words:,} words, and {len(bench.valid):,} to score.""")
    threadpool_limits(1)

    one, two = bench.ours("--topics", "50"), bench.ours("--topics", "50", threads=2)
    theirs = bench.tomotopy(tomotopy.LDAModel(k=50, alpha=0.1, eta=0.01, seed=1), 200)
    rows = bench.compare("`collapsed`, the default", one, (2400, 0.22), f"{sampler}, LDA, 200 passes", theirs, 5)
    longer = bench.ours("--topics", "50", "--passes", "400", runs=1)
    rows.append(bench.row("`collapsed`, 400 passes", longer.cost.seconds, longer.phi, (2323, 0.231)))
    for method in ("batch", "online"):
        ours, theirs = bench.ours("--topics", "50", "--method", method), bench.scikit_learn(method)
        name = f"{peer('scikit-learn')}, {method}"
        rows += bench.compare(f"`{method}`", ours, bench.scores(theirs[1]), name, theirs, 5)
        require(method != "batch" or ours.bounds and ours.bounds == sorted(ours.bounds), "the batch bound falls")
    ours, theirs = bench.ours("--method", "hdp", runs=1), bench.tomotopy(tomotopy.HDPModel(initial_k=50, seed=1), 100)
    rows += bench.compare("`hdp`", ours, (2400, 0.19), f"{sampler}, HDP, 100 passes", theirs, 2)
    bench.reshuffle()
    other = bench.ours("--topics", "50", runs=1)
    rows.append(bench.row("The default, on a reshuffled split", other.cost.seconds, other.phi))
    table(["Method", "Topics", "Perplexity", "NPMI", "Their goals", "Time", "Times as fast", "Memory, MB"], rows)

    require(np.array_equal(one.phi, two.phi), "two threads give another model")
    say(f"""The default takes {at_most(one.cost.megabytes, 200, ".0f")} MB (goal 200). Two threads are
        {at_least(one.cost.seconds / two.cost.seconds, 1.7, ".2f")} times as fast as one (goal 1.7), and give the same
        model. The bound of `batch` never falls.""")
