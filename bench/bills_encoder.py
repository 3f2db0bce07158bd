"""An encoder for bills

`Xenova/all-MiniLM-L6-v2` reads windows of 128 tokens. Only Washington's bills of at most 6,000 characters are used,
since windows over all of them would take an hour. With so few bills a small gain proves nothing, so the encoder stays
out of the default unless it wins clearly.
"""

from dataclasses import replace
from pathlib import Path

from bill_sets import bill_set
from common import json_lines, write_records
from page import say, table

ENCODER = ("--encoder", "Xenova/all-MiniLM-L6-v2", "--window", "128")
ALONE = (*ENCODER, "--without", "facts,title,text,history", "--view")
LONGEST = 6000
VARIANTS = {
    "The text's words alone": ("--without", "facts,title,history"),
    **{f"The encoder alone: {view}": (*ALONE, view) for view in ("start", "middle", "end", "all")},
    "The default model": (),
    "The default with the encoder's start": ENCODER,
}


def main(data: Path, scratch: Path) -> None:
    bills = bill_set(data, "Washington")
    train, dev = (
        [bill for bill in json_lines(file.read_text()) if len(bill["text"]) <= LONGEST]
        for file in (bills.train, bills.dev)
    )
    short = replace(bills, train=write_records(scratch / "train.jsonl", train))
    short.dev = write_records(scratch / "dev.jsonl", dev)
    say(f"There are {len(train)} to train on, and {len(dev)} to score.")
    table(["Reads", "AUC", "Brier score"], ([name, *short.on_dev(*options)] for name, options in VARIANTS.items()))
