"""Bill forecasts: trains on each set's `train` split and scores its `dev` split with scikit-learn's metrics.

Usage: bills.py DATA [scores|parts|speed|encoder]...
"""

import json
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from common import PROGRAM, fastest, jurigraph, report
from sklearn.metrics import brier_score_loss, f1_score, roc_auc_score

PEER = Path(__file__).with_name("bills_peer.py")
ENCODER = ("--encoder", "Xenova/all-MiniLM-L6-v2", "--window", "128")
# The encoder is measured on Washington's bills of at most this length, since windows over all would take an hour.
LONGEST_ENCODED = 6000


@dataclass
class Set:
    name: str
    positive: str
    # The best of scikit-learn's baselines: binary macro-F1, AUC, Brier score, and the outcomes' macro-F1.
    goals: tuple[float, float, float, float]
    folder: Path = Path()

    def split(self, data: Path, scratch: Path) -> None:
        self.folder = scratch / self.name
        self.folder.mkdir()
        with (data / self.name / "bills.jsonl").open() as file:
            lines = [(json.loads(line)["split"], line) for line in file]
        for part in ("train", "dev"):
            (self.folder / f"{part}.jsonl").write_text("".join(line for split, line in lines if split == part))

    def training(self) -> list[str | Path]:
        return ["bills", "train", self.folder / "train.jsonl", "--positive", self.positive, "--out", self.folder / "m"]

    def backtest(self, label: str, *options: str | Path) -> None:
        arguments = ("bills", "backtest", self.folder / "train.jsonl", "--positive", self.positive, "--format", "json")
        scores = json.loads(jurigraph(*arguments, *options))["model"]
        report(f"{self.name}, {label}", f"AUC {scores['auc']['value']:.3f}, Brier {scores['brier']['value']:.4f}")


SETS = [
    Set("canada-bills", "assented", (79.0, 0.918, 0.0769, 38.4)),
    Set("us-congress-bills", "enacted,passed_chamber", (63.4, 0.852, 0.0400, 36.3)),
    Set("washington-bills", "enacted", (61.0, 0.707, 0.1444, 36.7)),
]


def outcomes_in(path: Path) -> list[str]:
    with path.open() as lines:
        return [json.loads(line)["outcome"] for line in lines]


def scores(bills: Set) -> bool:
    jurigraph(*bills.training())
    outcomes, positive = outcomes_in(bills.folder / "dev.jsonl"), bills.positive.split(",")
    passed = [outcome in positive for outcome in outcomes]
    earlier = [outcome in positive for outcome in outcomes_in(bills.folder / "train.jsonl")]
    base = brier_score_loss(passed, [sum(earlier) / len(earlier)] * len(passed))
    met = []
    for days in ([], ["--days", "30"]):
        output = jurigraph("bills", "predict", bills.folder / "dev.jsonl", "--model", bills.folder / "m", *days)
        lines = [json.loads(line) for line in output.split("\n") if line]
        chances = [line["p_positive"] for line in lines]
        auc, brier = roc_auc_score(passed, chances), brier_score_loss(passed, chances)
        name = f"{bills.name}, {'day 30' if days else 'at introduction'}"
        if days:
            is_met = auc >= 0.9 and brier <= 0.11 if bills.name == "washington-bills" else None
            met.append(report(name, f"AUC {auc:.3f}, Brier {brier:.4f}", is_met))
            continue
        binary = 100 * f1_score(passed, [line["predicted_positive"] for line in lines], average="macro")
        several = 100 * f1_score(outcomes, [line["predicted_outcome"] for line in lines], average="macro")
        met.append(report(f"{name}: binary macro-F1", f"{binary:.1f}", binary > bills.goals[0]))
        met.append(report(f"{name}: AUC", f"{auc:.3f}", auc > bills.goals[1]))
        met.append(report(f"{name}: Brier", f"{brier:.4f}", brier < bills.goals[2]))
        met.append(report(f"{name}: outcome F1", f"{several:.1f}", several > bills.goals[3]))
        report(f"{name}: skill", f"{1 - brier / base:.3f}, baseline {1 - bills.goals[2] / base:.3f}")
        likeliest = [max(line["probabilities"], key=line["probabilities"].get) for line in lines]
        plain = f1_score(passed, [chance > 0.5 for chance in chances], average="macro")
        report(
            f"{name}: F1s of likeliest",
            f"{100 * plain:.1f}, {100 * f1_score(outcomes, likeliest, average='macro'):.1f}",
        )
    return all(met)


def parts(bills: Set) -> bool:
    """What each ingredient is worth."""
    for without in ("history", "text", "facts", "title,text,history"):
        bills.backtest(f"without {without}", "--test", bills.folder / "dev.jsonl", "--without", without)
    return True


def speed(bills: Set) -> bool:
    train, dev, pickled = bills.folder / "train.jsonl", bills.folder / "dev.jsonl", bills.folder / "peer"
    tasks: list[tuple[str, list[str | Path], Path]] = [
        ("train", bills.training(), train),
        ("predict", ["bills", "predict", dev, "--model", bills.folder / "m"], dev),
    ]
    met = []
    for task, arguments, records in tasks:
        ours, peer = fastest(PROGRAM, *arguments, runs=3), fastest(sys.executable, PEER, task, records, pickled, runs=1)
        met.append(
            report(f"{bills.name}, {task}", f"{ours:.2f} s, peer {peer:.2f} s: {peer / ours:.1f}x", peer >= 5 * ours)
        )
    return all(met)


def encoder(bills: Set) -> bool:
    """Each view alone, and the first beside the default model's evidence."""
    if bills.name != "washington-bills":
        return True
    short = Set(bills.name, bills.positive, bills.goals, bills.folder / "short")
    short.folder.mkdir()
    for part in ("train.jsonl", "dev.jsonl"):
        with (bills.folder / part).open() as file:
            lines = [line for line in file if len(json.loads(line)["text"]) <= LONGEST_ENCODED]
        (short.folder / part).write_text("".join(lines))
        report(f"{bills.name}, {part}", f"{len(lines)} short bills")
    test = ("--test", short.folder / "dev.jsonl")
    short.backtest("default", *test)
    short.backtest("default and start", *test, *ENCODER)
    short.backtest("words alone", *test, "--without", "facts,title,history")
    for view in ("start", "middle", "end", "all"):
        short.backtest(f"{view} alone", *test, *ENCODER, "--view", view, "--without", "facts,title,text,history")
    return True


def main() -> None:
    data, wanted = Path(sys.argv[1]), sys.argv[2:] or ["scores", "parts", "speed"]
    with tempfile.TemporaryDirectory() as scratch:
        for bills in SETS:
            bills.split(data, Path(scratch))
        met = [check(bills) for check in (scores, parts, speed, encoder) if check.__name__ in wanted for bills in SETS]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
