"""Scores the parsers and the frames, and checks the frames against FLINT's shapes. Pass -v to see the misses.

Usage: frames.py DATA
"""

import csv
import json
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import pyshacl
import rdflib
from common import Record, extract, jurigraph, report

IS_VERBOSE = "-v" in sys.argv


def rows(conllu: str) -> list[list[str]]:
    return [line.split("\t") for line in conllu.split("\n") if line.split("\t")[0].isdigit()]


def parsing(file: Path, language: str, target: float) -> bool:
    """As in the CoNLL 2018 task, a relation's subtype doesn't count."""
    pairs = list(zip(rows(file.read_text()), rows(jurigraph("parse", file, "--language", language)), strict=True))
    tags = 100 * sum(one[3] == other[3] for one, other in pairs) / len(pairs)
    right = sum(one[6] == other[6] and one[7].split(":")[0] == other[7].split(":")[0] for one, other in pairs)
    return report(file.name, f"LAS {100 * right / len(pairs):.1f}, UPOS {tags:.1f}", 100 * right / len(pairs) >= target)


def dutch_roles(data: Path, name: str, target: float | None, *options: str) -> bool:
    scores = json.loads(jurigraph("eval", "frames", data / "flint-roles-nl/roles-dev.csv", "--format=json", *options))
    figure = ", ".join(f"{role} {f1:.3f}" for role, f1 in scores.items())
    return report(f"flint-roles-nl, {name}", figure, None if target is None else scores["mean"] >= target)


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", re.sub(r"\[[^\]]*\]?", " ", text).lower()))


def english_roles(data: Path) -> list[bool]:
    """Of the statements that have an aim in their own words."""
    files = (data / "institutional-grammar-en").glob("*Siddiki*.csv")
    coded = [row for file in files for row in csv.DictReader(file.open()) if words(row["aIm"])]
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        for row in coded:
            print(json.dumps({"language": "en", "text": row["Raw Institutional Statement"] or "-"}), file=file)
        file.flush()
        records = list(extract(file.name, "--only", "frames", "--kind", "statute"))
    results = []
    for column, role, target in (("Attribute", "actor", 0.65), ("aIm", "action", 0.75)):
        right = count = 0
        for row, record in zip(coded, records, strict=True):
            spans = record["frames"][0][role] if record["frames"] else []
            ours, theirs = words(" ".join(record["text"][start:end] for start, end in spans)), words(row[column])
            right, count = right + (ours & theirs).total(), count + ours.total() + theirs.total()
            if IS_VERBOSE and ours != theirs:
                print(role, "|", " ".join(ours), "|", row[column][:60], "|", record["text"][:170])
        results.append(
            report(f"institutional-grammar-en, {role}", f"{2 * right / count:.3f}", 2 * right / count >= target)
        )
    return results


def expert_acts(data: Path, act: Record) -> bool:
    """The ministry has been renamed between the two versions, so any of `Onze Minister van …` is the same actor."""
    frames = json.loads(next((data / "flint-expert-models/norm-editor").glob("Handelingen*")).read_text())["frames"]
    labels, articles = {frame["id"]: frame["label"] for frame in frames}, {part["id"]: part for part in act["parts"]}
    found = count = 0
    for frame in (frame for frame in frames if frame["typeId"] == "act"):
        places = [unquote(each["sentenceIri"]) for one in frame["annotations"] for each in one["snippets"]]
        cited = {f"art_{number}" for place in places for number in re.findall(r"_Artikel_(\w+)/", place)}
        parts = [articles[name] for name in cited if name in articles]
        ours = {
            (own["labels"]["action"], (own["labels"]["actor"] or "").split(" van ")[0])
            for own in act["frames"]
            if any(part["start"] <= own["start"] < part["end"] for part in parts)
        }
        wanted = (labels[frame["actionId"]], labels[frame["actorId"]].split(" van ")[0])
        found, count = found + (wanted in ours), count + bool(parts)
        if IS_VERBOSE and wanted not in ours:
            print("expert", cited, wanted, ours)
    return report("Expert acts with the same action and actor", f"{found}/{count}", found >= count * 2 / 3)


def shapes(data: Path, file: Path) -> bool:
    graph = rdflib.Graph().parse(data=jurigraph("extract", file, "--format", "nquads"), format="nt")
    flint = rdflib.Graph()
    for name in ("flint", "full-flint", "flint-warnings"):
        flint.parse(data / f"legal-schemas/flint/{name}.ttl")
    conforms, _, text = pyshacl.validate(
        graph, shacl_graph=flint, ont_graph=str(data / "legal-schemas/flint/flint.ttl")
    )
    return report("FLINT's shapes", f"{len(graph)} triples" if conforms else text[:2000], conforms)


def main(data: Path) -> bool:
    aliens_act = next((data / "statutes-nl-bwb").glob("BWBR0011823*"))
    results = [
        *english_roles(data),
        expert_acts(data, next(extract(aliens_act))),
        dutch_roles(data, "rules", 0.68),
        dutch_roles(data, "baseline", None, "--method", "baseline"),
        parsing(data / "ud-treebanks/nl_alpino-ud-dev.conllu", "nl", 80),
        parsing(data / "ud-treebanks/en_ewt-ud-dev.conllu", "en", 82),
        dutch_roles(data, "trained, 4 folds by law", 0.72, "--folds", "4"),
        shapes(data, aliens_act),
    ]
    return all(results)


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])))
