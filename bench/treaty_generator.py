"""The generator of clauses

A small character-level LSTM is trained for each issue, on ToTA's investment chapters. The published size has not been
trained. Its validation loss, the best of five checks, is in nats a character, and its peer is a Kneser-Ney 5-gram
model. The backtest drafts the chapters that came after those that it learnt from.
"""

from pathlib import Path

from common import answer
from page import at_least, say, table
from tota import tota_store

TRAINING = "--before 2012-01-01 --layers 1 --hidden 128 --sequence 50 --dropout 0.1 --steps 400"


def main(data: Path, scratch: Path) -> None:
    store, model = ("--store", tota_store(data)), scratch / "model"
    issues = answer("treaties", "train", *TRAINING.split(), "--out", model, *store)
    scored = [one for one in issues if one["loss"] and one["five_gram_loss"]]
    scored.sort(key=lambda one: one["loss"] / one["five_gram_loss"])
    wins = sum(one["loss"] < one["five_gram_loss"] for one in scored)
    say(f"""With `treaties train {TRAINING}`, it beats the 5-grams on {at_least(wins, 1, "d")} of {len(scored)} issues
        (goal: one). The best and the worst are:""")
    ends = ([one["issue"], f"{one['loss']:.3f}", f"{one['five_gram_loss']:.3f}"] for one in (scored[0], scored[-1]))
    table(["Issue", "LSTM", "5-grams"], ends)
    rows = (
        [test["pool"].title(), len(test["trials"]), f"{test['similarity']:.3f}"]
        + [f"{test[name]:.2f}" for name in ("entropy", "signed_entropy")]
        for test in answer("treaties", "backtest", "--model", model, *store)
    )
    table(["Pool", "Chapters", "Similarity", "Entropy of issues, bits", "That of the signed texts"], rows)
