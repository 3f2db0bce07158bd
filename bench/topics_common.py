"""What the benchmarks of topics share: bag files, fits, and the scorer of the topic benchmark."""

import itertools
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from common import PROGRAM, Cost, measure
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
Tokens = NDArray[np.int64]

WORDS, TOPICS = 2000, 20


@dataclass
class Fit:
    cost: Cost
    phi: Matrix
    bounds: list[float]


def write_bags(path: Path, documents: Iterable[Tokens]) -> Path:
    with path.open("w") as file:
        for tokens in documents:
            words, counts = np.unique(tokens, return_counts=True)
            print(len(words), *map("{}:{}".format, words.tolist(), counts.tolist()), file=file)
    return path


def write_vocabulary(path: Path) -> Path:
    path.write_text("".join(f"w{word}\n" for word in range(WORDS)))
    return path


def drawn_topics() -> Matrix:
    return np.random.default_rng(1).dirichlet(np.full(WORDS, 0.05), TOPICS)


def drawn_documents(phi: Matrix, count: int, length: int) -> Iterator[Tokens]:
    random = np.random.default_rng(2)
    # Topic t's cumulative distribution runs from t to t + 1, so one search draws the words of all topics.
    cumulative = phi.ravel().cumsum()
    for _ in range(count):
        topics = np.arange(TOPICS).repeat(random.multinomial(length, random.dirichlet(np.full(TOPICS, 0.1))))
        yield cumulative.searchsorted(topics + random.random(length)) % WORDS


def fit(bags: Path, vocabulary: Path, *options: str, threads: int = 1) -> Fit:
    out = bags.with_suffix(".model")
    files = ("--bags", bags, "--vocabulary", vocabulary, "--out", out)
    cost = measure(PROGRAM, "topics", "fit", *files, "--threads", str(threads), *options)
    bounds = json.loads((out / "report.json").read_text()).get("bounds", [])
    return Fit(cost, np.loadtxt(out / "topic-word.tsv", ndmin=2), bounds)


def smoothed(phi: Matrix) -> Matrix:
    return np.asarray((1 - 1e-4) * phi / phi.sum(axis=1, keepdims=True) + 1e-4 / phi.shape[1])


def mixture(phi: Matrix, tokens: Tokens) -> Matrix:
    words, counts = np.unique(tokens, return_counts=True)
    columns, theta = phi[:, words], np.full(len(phi), 1 / len(phi))
    for _ in range(50):
        theta = 0.1 + theta * (columns @ (counts / (theta @ columns)))
        theta /= theta.sum()
    return theta


def perplexity(phi: Matrix, documents: list[Tokens]) -> float:
    """The even tokens of each document predict the odd ones."""
    phi = smoothed(phi)
    likelihood = sum(np.log(mixture(phi, tokens[::2]) @ phi[:, tokens[1::2]]).sum() for tokens in documents)
    return float(np.exp(-likelihood / sum(len(tokens) // 2 for tokens in documents)))


def npmi(phi: Matrix, documents: list[Tokens]) -> float:
    has = np.zeros((phi.shape[1], len(documents)), dtype=bool)
    for index, tokens in enumerate(documents):
        has[tokens, index] = True

    def of_pair(one: int, other: int) -> float:
        both = (has[one] & has[other]).mean()
        return float(np.log(both / has[one].mean() / has[other].mean()) / -np.log(both)) if both else -1.0

    tops = np.argsort(-phi, axis=1)[:, :10]
    return float(np.mean([of_pair(*pair) for top in tops for pair in itertools.combinations(top, 2)]))
