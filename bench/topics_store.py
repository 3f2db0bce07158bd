"""Topics through a store

`topics fit` prepares the texts itself. The issue areas are those of the Supreme Court Database (Spaeth and others), and
NMI compares them with each opinion's strongest topic. The labels are of the eight largest topics. When all were read,
the largest topic of the opinions was the language of statutory interpretation, and about one in five of the
constitutions' topics was drafting language or one country's terms.
"""

import csv
from collections import Counter
from pathlib import Path

from common import PROGRAM, jurigraph, measure, select
from page import Row, duration, table
from sklearn.metrics import normalized_mutual_info_score

WEIGHTS = """SELECT ?work ?topic ?label ?weight {
    ?f jg:ofTopic ?topic ; jg:weight ?weight ; jg:inDocument ?work . ?topic skos:prefLabel ?label } ORDER BY ?weight"""


def fit(store: Path, name: str, method: str, areas: dict[str, str]) -> Row:
    cost = measure(PROGRAM, "topics", "fit", "--store", store, "--method", method)
    weights, sizes = select(store, WEIGHTS), dict[str, float]()
    for row in weights:
        sizes[row["label"]] = sizes.get(row["label"], 0) + float(row["weight"])
    strongest = {Path(row["work"]).name.removesuffix(".txt"): row["topic"] for row in weights}
    nmi = areas and normalized_mutual_info_score([areas[case] for case in strongest], list(strongest.values()))
    labels = "; ".join(label for label, _ in Counter(sizes).most_common(8))
    topics = len({row["topic"] for row in weights})
    return (
        f"{len(strongest):,} {name}",
        f"`{method}`",
        topics,
        duration(cost.cpu_seconds),
        f"{nmi:.3f}" if areas else "",
        labels,
    )


def main(data: Path, scratch: Path) -> None:
    opinions, constitutions = scratch / "opinions", scratch / "constitutions"
    jurigraph(
        "ingest", data / "scotus-scdb/opinions", "--kind", "decision", "--jurisdiction", "us", "--store", opinions
    )
    jurigraph("ingest", data / "constitutions/constitutions", "--store", constitutions)
    labels = csv.DictReader((data / "scotus-scdb/labels.tsv").open(), delimiter="\t")
    areas = {row["caseId"]: row["issueArea"] for row in labels}
    rows = [fit(opinions, "opinions", method, areas) for method in ("collapsed", "hdp")]
    rows.append(fit(constitutions, "constitutions", "collapsed", {}))
    table(["Set", "Method", "Topics", "CPU time", "NMI", "Labels"], rows)
