"""Bills

A model is trained on each set's `train` split, and scored on its later `dev` split with scikit-learn's metrics. The
outcomes are the legislatures' own records. The goal, in brackets, is the best score of scikit-learn's baselines; it is
fixed, and not measured again. For the Brier skill over the base rate, the aim is twice that of those baselines. The F1s
are of `predicted_positive` and `predicted_outcome`. The fixed settings were chosen on later parts of `train`, with
`dev` breaking ties. Compare each margin with the 95% intervals.
"""

from collections import defaultdict
from pathlib import Path

from bill_sets import SOURCES, BillSet, auc_and_brier, bill_set
from common import Record, json_lines, jurigraph
from page import at_least, at_most, say, table
from sklearn.metrics import brier_score_loss, f1_score, roc_auc_score

# Binary macro-F1, AUC, Brier score, and the outcomes' macro-F1.
GOALS = {
    "Canada": (79.0, 0.918, 0.0769, 38.4),
    "US": (63.4, 0.852, 0.0400, 36.3),
    "Washington": (61.0, 0.707, 0.1444, 36.7),
}
WITHOUT = {
    "Without related bills": "history",
    "Without the text": "text",
    "Without the facts": "facts",
    "The facts alone": "title,text,history",
}


def macro_f1(truth: object, guesses: object) -> float:
    return float(100 * f1_score(truth, guesses, average="macro"))


def forecasts(bills: BillSet, model: Path, *options: str) -> tuple[list[Record], list[float]]:
    lines = list(json_lines(jurigraph("bills", "predict", bills.dev, "--model", model, *options)))
    return lines, [line["p_positive"] for line in lines]


def scores(bills: BillSet, model: Path) -> dict[str, object]:
    jurigraph(*bills.training(model))
    dev, earlier = list(json_lines(bills.dev.read_text())), bills.passed(list(json_lines(bills.train.read_text())))
    outcomes, passed = [bill["outcome"] for bill in dev], bills.passed(dev)
    lines, chances = forecasts(bills, model)
    likeliest = [max(line["probabilities"], key=line["probabilities"].get) for line in lines]
    binary, auc, brier, several = GOALS[bills.name]
    base = brier_score_loss(passed, [sum(earlier) / len(earlier)] * len(passed))
    aim = None if bills.name == "Canada" else 2 * (1 - brier / base)
    intervals = bills.backtest("--test", bills.dev)["model"]
    _, later = forecasts(bills, model, "--days", "30")
    later_auc, later_brier = (0.9, 0.11) if bills.name == "Washington" else (None, None)

    def beside(value: float, wanted: float | None, style: str, is_loss: bool = False) -> str:
        return (at_most if is_loss else at_least)(value, wanted, style) + (f" ({wanted:{style}})" if wanted else "")

    return {
        "Bills": len(dev),
        "Binary macro-F1": beside(macro_f1(passed, [line["predicted_positive"] for line in lines]), binary, ".1f"),
        "Its interval": f"{100 * intervals['binary_f1']['low']:.1f} to {100 * intervals['binary_f1']['high']:.1f}",
        "AUC": beside(roc_auc_score(passed, chances), auc, ".3f"),
        "The AUC's interval": "{low:.3f} to {high:.3f}".format(**intervals["auc"]),
        "Brier score": beside(brier_score_loss(passed, chances), brier, ".4f", is_loss=True),
        "Brier skill": beside(1 - brier_score_loss(passed, chances) / base, aim, ".3f"),
        "Four-class macro-F1": beside(macro_f1(outcomes, [one["predicted_outcome"] for one in lines]), several, ".1f"),
        "Binary macro-F1 of the likeliest answer": beside(macro_f1(passed, [p > 0.5 for p in chances]), binary, ".1f"),
        "Four-class macro-F1 of the likeliest": beside(macro_f1(outcomes, likeliest), several, ".1f"),
        "On day 30 instead: AUC": beside(roc_auc_score(passed, later), later_auc, ".3f"),
        "On day 30 instead: Brier score": beside(brier_score_loss(passed, later), later_brier, ".4f", is_loss=True),
    }


def main(data: Path, scratch: Path) -> None:
    sets, rows = [bill_set(data, name) for name in SOURCES], defaultdict(list)
    for bills in sets:
        for name, figure in scores(bills, scratch / "model").items():
            rows[name].append(figure)
    table(["At introduction", *SOURCES], ([name, *figures] for name, figures in rows.items()))
    parts = ([name, *(", ".join(one.on_dev("--without", left)) for one in sets)] for name, left in WITHOUT.items())
    table(["AUC, Brier score", *SOURCES], parts)

    say("The shipped models learnt from both splits. This is the same training, tested on the latest fifth:")
    tests = {bills.name: bills.backtest(bills.dev) for bills in sets if bills.name != "Washington"}
    shipped = ([name, *auc_and_brier(one["model"]), auc_and_brier(one["base_rate"])[1]] for name, one in tests.items())
    table(["Model", "AUC", "Brier score", "The base rate's Brier score"], shipped)
