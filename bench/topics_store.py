"""Fits topics through a store, prints their labels, and compares decisions' strongest topics with their issue areas.

Usage: topics_store.py DATA
"""

import csv
import json
import sys
import tempfile
from pathlib import Path

from common import PROGRAM, jurigraph, measure, report, select
from sklearn.metrics import normalized_mutual_info_score

WEIGHTS = "SELECT ?work ?topic { ?f jg:ofTopic ?topic ; jg:weight ?weight ; jg:inDocument ?work } ORDER BY ?weight"


def fit(store: Path, name: str, *options: str) -> None:
    cost = measure(PROGRAM, "topics", "fit", "--store", store, *options)
    topics = json.loads(jurigraph("topics", "list", "--store", store, "--format", "json"))
    report(name, f"{len(topics)} topics in {cost.seconds:.1f} s")
    print("  " + "; ".join(topic["label"] for topic in topics))


def main(data: Path, folder: Path) -> None:
    store = folder / "decisions"
    jurigraph("ingest", data / "scotus-scdb/opinions", "--kind", "decision", "--jurisdiction", "us", "--store", store)
    labels = csv.DictReader((data / "scotus-scdb/labels.tsv").open(), delimiter="\t")
    areas = {row["caseId"]: row["issueArea"] for row in labels}
    for method in ["collapsed", "hdp"]:
        fit(store, f"Supreme Court opinions, {method}", "--method", method)
        strongest = {Path(row["work"]).stem: row["topic"] for row in select(store, WEIGHTS)}
        nmi = normalized_mutual_info_score([areas[case] for case in strongest], list(strongest.values()))
        report("  NMI against the issue areas", f"{nmi:.3f} on {len(strongest):,} opinions")

    store = folder / "constitutions"
    jurigraph("ingest", data / "constitutions/constitutions", "--store", store)
    fit(store, "Constitutions")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
