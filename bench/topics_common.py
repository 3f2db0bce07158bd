"""What the benchmarks of topics share: bag files, fits, and the scorer of the topic benchmark."""

import itertools
import json
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from common import PROGRAM, Cost
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
Tokens = NDArray[np.int64]

# A child's peak memory counts that of the process that starts it, so a small one starts it.
LAUNCHER = "import sys, json, common; print(json.dumps(vars(common.measure(*sys.argv[1:]))))"


@dataclass
class Fit:
    cost: Cost
    phi: Matrix
    bounds: list[float]


def write_bags(path: Path, documents: Iterable[Tokens]) -> None:
    with path.open("w") as file:
        for tokens in documents:
            words, counts = np.unique(tokens, return_counts=True)
            print(len(words), *map("{}:{}".format, words.tolist(), counts.tolist()), file=file)


def fit(bags: Path, vocabulary: Path, *options: str, threads: int = 1) -> Fit:
    out = bags.with_suffix(".model")
    command = [str(PROGRAM.resolve()), "topics", "fit", "--bags", str(bags), "--vocabulary", str(vocabulary.resolve())]
    command += ["--out", str(out), "--threads", str(threads), *options]
    cost = subprocess.check_output([sys.executable, "-c", LAUNCHER, *command], cwd=Path(__file__).parent)
    bounds = json.loads((out / "report.json").read_text()).get("bounds", [])
    return Fit(Cost(**json.loads(cost)), np.loadtxt(out / "topic-word.tsv", ndmin=2), bounds)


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
