"""Speed of citations

`extract --only citations` runs on one thread, and the best of three runs counts. The US text is that of `us-scotus`;
each other jurisdiction's texts are repeated to 20 million characters. eyecite finds and resolves with Hyperscan, and
its clock starts with its patterns compiled and the text in memory.
"""

import json
from pathlib import Path

from common import PROGRAM, conll_sentences, extract, fastest, write_records
from page import at_least, at_most, duration, peer, say, table
from peers import eyecite_seconds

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
    return fastest(PROGRAM, "extract", write_records(file, records), "--only", "citations", "--threads", "1", runs=3)


def texts_of(path: Path) -> list[str]:
    return [record["text"] for record in extract(path, "--only", "text") if record["text"]]


def joined(sentences: list[str]) -> list[str]:
    return ["\n\n".join(sentences[start : start + 100]) for start in range(0, len(sentences), 100)]


def main(data: Path, scratch: Path) -> None:
    american, file = texts_of(data / "us-scotus"), scratch / "texts.jsonl"
    ours, theirs = seconds(american, "us", file), eyecite_seconds(data)
    say(f"""The US text takes {duration(ours)}, and {duration(theirs)} with {peer("eyecite")}:
        {at_least(theirs / ours, 50, ".0f")} times as fast (goal 50, aim 100).""")

    corpora = {jurisdiction: texts_of(data / source) for jurisdiction, source in SOURCES.items()}
    corpora["de"] = joined([" ".join(word for word, _ in one) for one in conll_sentences(data / "de-ler/dev.conll")])
    corpora["in"] = joined([json.loads(line)["text"] for line in (data / "in-legal-ner/dev.jsonl").open()])
    speeds = {"us": sum(map(len, american)) / ours / 1e6}
    for jurisdiction, texts in corpora.items():
        repeated = texts * (CHARACTERS // sum(map(len, texts)) + 1)
        speeds[jurisdiction] = sum(map(len, repeated)) / seconds(repeated, jurisdiction, file) / 1e6

    growth, cold = {}, {}
    for jurisdiction, pattern in ONLY_CITATIONS.items():
        texts = ["".join(pattern.format(n=n % 900 + 1) for n in range(count)) for count in (1, 10_000, 100_000)]
        one, small, large = (seconds([text], jurisdiction, file) for text in texts)
        growth[jurisdiction], cold[jurisdiction] = at_most(large / small, 15, ".1f"), duration(one, 0.1)
    figures = {name: at_least(speed, speeds["us"] / 2, ".0f") for name, speed in speeds.items()}
    rows = [
        ("Million characters a second", figures, "Half of the US's"),
        ("Ten times as many citations in one text, times as long", growth, "Linear: under 15"),
        ("From a cold start to the first result", cold, "100 ms"),
    ]
    header = ["", *map(str.upper, speeds), "Goal"]
    table(header, ([name, *(values.get(code, "") for code in speeds), wanted] for name, values, wanted in rows))
