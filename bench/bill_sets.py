"""The sets of bills, split into files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import Record, Word, answer, shared, write_records
from corpora import read_bills


@dataclass
class BillSet:
    name: str
    positive: str
    train: Path
    dev: Path

    def passed(self, bills: list[Record]) -> list[bool]:
        return [bill["outcome"] in self.positive.split(",") for bill in bills]

    def training(self, model: Path) -> list[Word]:
        return ["bills", "train", self.train, "--positive", self.positive, "--out", model]

    def backtest(self, *options: Word) -> Any:
        return answer("bills", "backtest", self.train, "--positive", self.positive, *options)

    def on_dev(self, *options: Word) -> tuple[str, str]:
        return auc_and_brier(self.backtest("--test", self.dev, *options)["model"])


SOURCES = {
    "Canada": ("canada-bills", "assented"),
    "US": ("us-congress-bills", "enacted,passed_chamber"),
    "Washington": ("washington-bills", "enacted"),
}


def auc_and_brier(scores: Record) -> tuple[str, str]:
    return f"{scores['auc']['value']:.3f}", f"{scores['brier']['value']:.4f}"


def bill_set(data: Path, name: str) -> BillSet:
    source, positive = SOURCES[name]

    def make(folder: Path) -> None:
        for split in ("train", "dev"):
            write_records(folder / f"{split}.jsonl", read_bills(data, source, split))

    folder = shared(source, make)
    return BillSet(name, positive, folder / "train.jsonl", folder / "dev.jsonl")
