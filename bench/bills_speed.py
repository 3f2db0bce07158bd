"""Speed of bills

Both sides start from the raw records, in a new process. The peer is TF-IDF with logistic regression, and runs once;
Jurigraph's best of three runs counts. The goal is five times as fast.
"""

import sys
from pathlib import Path

from bill_sets import SOURCES, BillSet, bill_set
from common import PROGRAM, ROOT, Word, fastest
from page import Row, at_least, duration, peer, table


def compare(bills: BillSet, task: str, ours: list[Word], records: Path, pickled: Path) -> Row:
    own = fastest(PROGRAM, *ours, runs=3)
    theirs = fastest(sys.executable, ROOT / "bench/bills_peer.py", task, records, pickled, runs=1)
    return bills.name, f"`{task}`", duration(own), duration(theirs), at_least(theirs / own, 5, ".1f")


def main(data: Path, scratch: Path) -> None:
    rows, model, pickled = [], scratch / "model", scratch / "peer"
    for bills in (bill_set(data, name) for name in SOURCES):
        rows.append(compare(bills, "train", bills.training(model), bills.train, pickled))
        rows.append(compare(bills, "predict", ["bills", "predict", bills.dev, "--model", model], bills.dev, pickled))
    table(["Bills", "Task", "Jurigraph", peer("scikit-learn"), "Times as fast"], rows)
