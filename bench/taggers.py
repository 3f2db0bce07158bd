"""Taggers

Each method is trained on a corpus's training split, and scored by strict F1 on its development split, with a 95%
interval. The German corpus was labelled by Leitner, Rehm and Moreno-Schneider, and LeNER-Br by Luz de Araujo and
others. The goals are for `crf`.
"""

from pathlib import Path

from common import PROGRAM, answer, measure
from page import Row, at_least, table

# By class: its column, and its goal.
GERMAN = {"all": ("All classes", 92), "GS": ("Laws, GS", 96), "RS": ("Decisions, RS", 94)}
BRAZILIAN = {"LEGISLACAO": ("Legislation", 87)}
CORPORA = [
    ("German", "de-ler/train", "de-ler/dev.conll", GERMAN),
    ("LeNER-Br", "br-lener/train", "br-lener/dev", BRAZILIAN),
]


def score(training: Path, development: Path, method: str, classes: dict[str, tuple[str, int]], model: Path) -> Row:
    cost = measure(PROGRAM, "train", "tagger", training, "--method", method, "--out", model)
    scores = {one["class"]: one["strict"] for one in answer("eval", "tagger", development, "--model", model)}
    figures = (
        at_least(scores[name]["f1"], least if method == "crf" else None, ".1f")
        + " ({low:.1f} to {high:.1f})".format(**scores[name])
        for name, (_, least) in classes.items()
    )
    return f"`{method}`", *figures, cost.of_cpu()


def main(data: Path, scratch: Path) -> None:
    for name, training, development, classes in CORPORA:
        header = [name, *(f"{column} (goal {least})" for column, least in classes.values()), "Training, CPU time"]
        methods = ("crf", "paum", "hmm")
        table(header, (score(data / training, data / development, one, classes, scratch / "model") for one in methods))
