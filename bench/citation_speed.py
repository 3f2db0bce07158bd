"""Times `extract --only citations` on one thread: beside eyecite, for each jurisdiction, and on citations alone.

Usage: citation_speed.py DATA
"""

import json
import sys
import tempfile
from pathlib import Path

from common import PROGRAM, conll_sentences, extract, fastest, report
from eyecite_peer import eyecite_seconds

SOURCES = {
    "cz": "cz-decisions/madon",
    "nl": "nl-rechtspraak",
    "uk": "uk-find-case-law/parser",
    "eu": "eu-cjeu",
}
ONLY_CITATIONS = {
    "us": "Orr v. Pike, 901 U.S. {n} (1950); id., at {n}; 77 U.S.C. §§ {n}, 2; ",
    "cz": "§ {n} odst. 1 zákona č. {n}/2000 Sb. (dále jen „z{n}“), sp. zn. 9 Cdo {n}/2020, ",
    "de": "§§ {n}, 2 Abs. 1 BGB; BGH, XII ZR {n}/22, NJW 2020, {n}; ",
    "nl": "artikel {n}, eerste lid, Awb, ECLI:NL:HR:2020:{n}, NJ 2020/{n}, ",
    "uk": "section {n}(1) of the Ferries Act 2020; [2020] UKSC {n}; ",
}
CHARACTERS = 20_000_000


def seconds(texts: list[str], jurisdiction: str, file: Path) -> float:
    records = ({"kind": "decision", "jurisdiction": jurisdiction, "text": text} for text in texts)
    file.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records))
    return fastest(PROGRAM, "extract", file, "--only", "citations", "--threads", "1")


def texts_of(path: Path) -> list[str]:
    return [record["text"] for record in extract(path, "--only", "text") if record["text"]]


def joined(sentences: list[str]) -> list[str]:
    return ["\n\n".join(sentences[start : start + 100]) for start in range(0, len(sentences), 100)]


def main(data: Path, file: Path) -> bool:
    american = texts_of(data / "us-scotus")
    ours, peer, size = seconds(american, "us", file), eyecite_seconds(american), sum(map(len, american))
    figure = f"{ours:.2f} s, {size / ours / 1e6:.0f} M characters/s; {peer / ours:.0f} times eyecite's {peer:.1f} s"
    results = [report("us", figure, peer / ours >= 50)]

    corpora = {jurisdiction: texts_of(data / source) for jurisdiction, source in SOURCES.items()}
    corpora["de"] = joined([" ".join(word for word, _ in one) for one in conll_sentences(data / "de-ler/dev.conll")])
    corpora["in"] = joined([json.loads(line)["text"] for line in (data / "in-legal-ner/dev.jsonl").open()])
    for jurisdiction, texts in corpora.items():
        repeated = texts * (CHARACTERS // sum(map(len, texts)) + 1)
        speed = sum(map(len, repeated)) / seconds(repeated, jurisdiction, file)
        results.append(report(jurisdiction, f"{speed / 1e6:.0f} M characters/s", speed >= size / ours / 2))

    for jurisdiction, pattern in ONLY_CITATIONS.items():
        texts = ["".join(pattern.format(n=n % 900 + 1) for n in range(count)) for count in (10_000, 100_000)]
        small, large = (seconds([text], jurisdiction, file) for text in texts)
        name = f"{jurisdiction}, ten times as many citations in one text"
        results.append(report(name, f"{large / small:.1f} times as long", large / small < 15))
    cold = max(seconds([pattern.format(n=1)], jurisdiction, file) for jurisdiction, pattern in ONLY_CITATIONS.items())
    return all([*results, report("From start to first result", f"{cold * 1000:.0f} ms", cold < 0.1)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(sys.argv[1]), Path(scratch, "texts.jsonl")))
