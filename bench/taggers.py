"""Trains each method on a corpus's training split and scores it on the development split.

Usage: taggers.py DATA
"""

import json
import sys
import tempfile
from pathlib import Path

from common import PROGRAM, jurigraph, measure, report

CORPORA = [("de-ler", "dev.conll", {"all": 92, "GS": 96, "RS": 94}), ("br-lener", "dev", {"LEGISLACAO": 87})]


def main(data: Path, model: Path) -> bool:
    results = []
    for corpus, development, targets in CORPORA:
        for method in ("crf", "paum", "hmm"):
            cost = measure(PROGRAM, "train", "tagger", data / corpus / "train", "--method", method, "--out", model)
            report(f"{corpus}, {method}, training", f"{cost.seconds:.0f} s, {cost.megabytes:.0f} MB")
            scores = jurigraph("eval", "tagger", data / corpus / development, "--model", model, "--format", "json")
            for score in (score for score in json.loads(scores) if score["class"] in targets):
                is_met = score["strict"]["f1"] >= targets[score["class"]] if method == "crf" else None
                figure = "{f1:.1f} ({low:.1f} to {high:.1f})".format(**score["strict"])
                results.append(report(f"  {score['class']}, strict F1", figure, is_met))
    return all(results)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(sys.argv[1]), Path(scratch, "model")))
