"""Frames

The parsers are scored on held-out Universal Dependencies treebanks, with gold tokens and without relation subtypes. The
Dutch parser also learnt from machine-parsed text of four statutes, without any role labels; its
[model card](../extractor/syntax/models/README.md) names them.

The Dutch roles are scored on statute sentences labelled for TNO's Flint project, by token F1 in the main frame, as
`jurigraph eval frames` does. The English ones are scored by word F1 on US rules that policy researchers coded with the
Institutional Grammar: NLP4GOV's files with a statement to a row. The experts' Flint model is of the Vreemdelingenwet
of 2024, and our text is of 2019.
"""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

import pyshacl
import rdflib
from common import Record, answer, extract, jurigraph, write_records
from page import Row, at_least, goal, note, peer, require, say, table

ROLES = ("action", "actor", "object", "recipient")


def rows(conllu: str) -> list[list[str]]:
    return [line.split("\t") for line in conllu.split("\n") if line.split("\t")[0].isdigit()]


def parsing(file: Path, language: str, least: int) -> Row:
    """As in the CoNLL 2018 task, a relation's subtype doesn't count."""
    pairs = list(zip(rows(file.read_text()), rows(jurigraph("parse", file, "--language", language)), strict=True))
    tags = 100 * sum(one[3] == other[3] for one, other in pairs) / len(pairs)
    right = sum(one[6] == other[6] and one[7].split(":")[0] == other[7].split(":")[0] for one, other in pairs)
    return f"`{file.stem}`", f"{tags:.1f}", at_least(100 * right / len(pairs), least, ".1f"), least


def dutch_roles(data: Path, name: str, least: float | None, *options: str) -> Row:
    scores = answer("eval", "frames", data / "flint-roles-nl/roles-dev.csv", *options)
    return name, *(f"{scores[role]:.3f}" for role in ROLES), at_least(scores["mean"], least, ".3f"), least or ""


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", re.sub(r"\[[^\]]*\]?", " ", text).lower()))


def english_roles(data: Path, scratch: Path) -> Iterator[Row]:
    """Of the statements that have an aim in their own words."""
    files = (data / "institutional-grammar-en").glob("*Siddiki*.csv")
    coded = [row for file in files for row in csv.DictReader(file.open()) if words(row["aIm"])]
    texts = ({"language": "en", "text": row["Raw Institutional Statement"] or "-"} for row in coded)
    records = list(extract(write_records(scratch / "rules.jsonl", texts), "--only", "frames", "--kind", "statute"))
    for column, role, least in (("Attribute", "actor", 0.65), ("aIm", "action", 0.75)):
        right = count = 0
        for row, record in zip(coded, records, strict=True):
            spans = record["frames"][0][role] if record["frames"] else []
            ours, theirs = words(" ".join(record["text"][start:end] for start, end in spans)), words(row[column])
            right, count = right + (ours & theirs).total(), count + ours.total() + theirs.total()
            if ours != theirs:
                note(role, "|", " ".join(ours), "|", row[column][:60], "|", record["text"][:170])
        yield role.title(), at_least(2 * right / count, least, ".3f"), least


def expert_acts(data: Path, act: Record) -> None:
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
        if wanted not in ours:
            note("expert", cited, wanted, ours)
    say(f"""Of the experts' {count} acts whose article exists, {at_least(found, count * 2 / 3, "d")} have a frame there
        with the same action and actor (goal: two thirds).""")


def shapes(data: Path, file: Path) -> None:
    graph = rdflib.Graph().parse(data=jurigraph("extract", file, "--format", "nquads"), format="nt")
    flint = rdflib.Graph()
    for name in ("flint", "full-flint", "flint-warnings"):
        flint.parse(data / f"legal-schemas/flint/{name}.ttl")
    conforms, _, text = pyshacl.validate(
        graph, shacl_graph=flint, ont_graph=str(data / "legal-schemas/flint/flint.ttl")
    )
    verdict = goal("conform" if conforms else "do not conform", conforms)
    say(f"The act's {len(graph):,} triples {verdict} to FLINT's shapes under {peer('pyshacl')}.")
    require(conforms, text[:2000])


def main(data: Path, scratch: Path) -> None:
    treebanks = [("nl_alpino-ud-dev", "nl", 80), ("en_ewt-ud-dev", "en", 82)]
    parsers = (parsing(data / f"ud-treebanks/{name}.conllu", language, least) for name, language, least in treebanks)
    table(["Treebank", "UPOS", "LAS", "Goal"], parsers)
    methods = [
        dutch_roles(data, "Baseline", None, "--method", "baseline"),
        dutch_roles(data, "Rules, the default", 0.68),
        dutch_roles(data, "Trained labeller, four folds split by law", 0.72, "--folds", "4"),
    ]
    table(["Dutch roles", *map(str.title, ROLES), "Mean", "Goal"], methods)
    table(["English role", "F1", "Goal"], english_roles(data, scratch))
    aliens_act = next((data / "statutes-nl-bwb").glob("BWBR0011823*"))
    expert_acts(data, next(extract(aliens_act)))
    shapes(data, aliens_act)
