"""Scores issues, lineage and drafts on ToTA and the Dutch investment treaties.

python bench/treaties.py DATA
"""

import json
import random
import re
import sys
import tempfile
import xml.etree.ElementTree as ET
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Any
from urllib.parse import unquote

from common import Record, jurigraph, report, select
from tota import english_articles, grams, incidence, is_investment, jaccard

# What a heading says, apart from the program's own rules. The first that fits counts, and any other heading is `other`.
HEADINGS = {
    "dispute-settlement": r"dispute|arbitra|claim|tribunal|award|consolidation|governinglaw|expertreport|consent"
    r"|interpretationof|documents|consultations?andnegotiation|interimmeasures|^purpose$|^notice|participation"
    r"|preliminary|amicus|^exclusions",
    "definitions": r"definition",
    "scope": r"scope|coverage|^applica",
    "national-treatment": r"nationaltreatment",
    "most-favoured-nation": r"mostfavou?red",
    "fair-and-equitable-treatment": r"fairandequitable|minimumstandard|generaltreatment"
    r"|^(treatment|protection)(of|$)",
    "expropriation": r"expropriat|nationali[sz]ation",
    "losses": r"losses|strife",
    "transfers": r"transfer|repatriation",
    "subrogation": r"subrogation",
    "performance-requirements": r"performancerequirement",
    "senior-management": r"seniormanagement",
    "non-conforming-measures": r"nonconforming|^reservations",
    "denial-of-benefits": r"denialofbenefit",
    "environment": r"environment",
}
PUBLISHED = {"tota/156": 0.81, "tota/342": 0.81, "tota/158": 0.80}


def treaties(store: Path, *arguments: str) -> Any:
    return json.loads(jurigraph("treaties", *arguments, "--store", store, "--format", "json"))


def ingested(store: Path, *paths: Path) -> Path:
    jurigraph("ingest", *paths, "--store", store)
    return store


def issue_score(headed: list[Record], bare: list[Record]) -> tuple[float, str]:
    """Macro-F1 over the classes that the headings have. An article under another heading can be a false positive."""
    found = {(row["treaty"], row["clause"]): row for row in bare}
    pairs = []
    for row in (row for row in headed if row["heading"] and row["number"]):
        heading, guess = re.sub("[^a-z]", "", row["heading"].lower()), found[row["treaty"], row["clause"]]
        assert not guess["heading"], guess
        gold = next((name for name, pattern in HEADINGS.items() if re.search(pattern, heading)), "other")
        pairs.append((gold, "dispute-settlement" if "dispute" in (guess["area"] or "") else guess["issue"]))
    scores = {
        name: 2 * pairs.count((name, name)) / sum(pair.count(name) for pair in pairs)
        for name in HEADINGS
        if any(gold == name for gold, _ in pairs)
    }
    lowest = sorted(scores, key=lambda name: scores[name])[:3]
    worst = ", ".join(f"{name} {scores[name]:.2f} on {sum(gold == name for gold, _ in pairs)}" for name in lowest)
    return mean(scores.values()), f"{len(pairs)} articles, {len(scores)} classes; lowest {worst}"


def issues(data: Path, scratch: Path) -> bool:
    for folder in ("headed", "bare"):
        (scratch / folder).mkdir()
    for file in (data / "tota/xml").glob("*.xml"):
        tree = ET.parse(file)
        for body in tree.iter("body"):
            body[:] = list(filter(is_investment, body))
        if tree.find("body/chapter") is not None:
            tree.write(scratch / "headed" / file.name)
            for article in tree.iter("article"):
                article.attrib.pop("name", None)
            tree.write(scratch / "bare" / file.name)
    for file in (data / "nl-bits/treaties").glob("*.md"):
        (scratch / "headed" / file.name).write_text(file.read_text())
        bare = re.sub(r"(?m)^(###(?!#) *Arti\w+ +\w+).*(\s*^####.*)?", r"\1\n", file.read_text())
        (scratch / "bare" / file.name).write_text(bare)
    headed_rows, bare_rows = (
        treaties(ingested(scratch / f"{folder}-store", scratch / folder), "lineage", "--language", "en")
        for folder in ("headed", "bare")
    )
    met = []
    for name, pattern, goal in (
        ("ToTA", "tota/", 0.9),
        ("ToTA, even ids", r"tota/\d*[02468]$", 0.9),
        ("Dutch", "nl/", 0),
    ):
        score, detail = issue_score([row for row in headed_rows if re.match(pattern, row["treaty"])], bare_rows)
        met.append(
            report(f"issues without headings, {name}", f"{score:.3f} ({detail})", score >= goal if goal else None)
        )
    return all(met)


def lineage(store: Path, name: str) -> bool:
    """Compares the graph with scipy's product, for 500 sampled clauses."""
    clauses = treaties(store, "lineage", "--language", "en")
    names = [f"{row['treaty']}/~{row['clause']}" for row in clauses]
    matrix = incidence(grams("".join(c if c.isalpha() else " " for c in row["text"])) for row in clauses)
    query = "SELECT * { ?l a jg:Lineage ; jg:clause ?c ; jg:closestEarlier ?e ; jg:similarity ?j }"
    graph = {unquote(row["c"]).split("/id/")[1]: row for row in select(store, query)}
    sample, right = random.Random(1).sample(range(len(clauses)), 500), 0
    for index, similarities in zip(sample, jaccard(matrix[sample], matrix), strict=True):
        earlier = similarities[: sum(row["date"] < clauses[index]["date"] for row in clauses)]
        if row := graph.get(names[index]):
            is_closest = unquote(row["e"]).endswith(f"/id/{names[earlier.argmax()]}")
            right += is_closest and abs(float(row["j"]) - earlier.max()) < 1e-6
        else:
            right += not earlier.any()
    return report(f"closest earlier clause equals brute force, {name}", f"{right} of 500", right == 500)


def drafts(data: Path, store: Path) -> bool:
    """Scores against the chapters as ToTA has them, with their footnotes."""
    signed: dict[str, str] = defaultdict(str)
    for article in english_articles(data):
        signed[article.treaty] += f" {article.text}" if article.is_investment else ""
    met = []
    for options in ([], ["--equal-weights"], ["--usual-issues"]):
        (test,) = treaties(store, "backtest", *options)
        pairs = [(grams(trial["text"]), grams(signed[trial["treaty"]])) for trial in test["trials"]]
        score = mean(len(draft & text) / len(draft | text) for draft, text in pairs)
        value = f"{score:.3f} over {len(pairs)}; {test['similarity']:.3f} without footnotes"
        met.append(report(f"drafts {''.join(options)}", value, None if options else score >= 0.56))
        report("  entropy of issues, drafted and signed", f"{test['entropy']:.2f}, {test['signed_entropy']:.2f}")
    steps = [
        treaties(store, "draft", f"USA={weight}", f"JPN={10 - weight}", "--like", "tota/449", "--before", "2016")[
            "parties"
        ]
        for weight in (1, 3, 5, 7, 9)
    ]
    first, second = ([step[party]["closeness"] for step in steps] for party in (0, 1))
    value = ", ".join(f"{one:.2f}/{other:.2f}" for one, other in zip(first, second, strict=True))
    is_moved = first == sorted(first) and second == sorted(second, reverse=True) and first[0] < first[-1]
    return report("closeness to US/Japan as US weight rises", value, is_moved) and all(met)


def main(data: Path, scratch: Path) -> bool:
    store = ingested(scratch / "store", data / "tota/xml")
    closest = treaties(store, "compare", "tota/449", "--chapter", "investment", "--limit", "3")["similar"]
    is_published = all(abs(row["similarity"] - PUBLISHED.get(row["treaty"], 0)) <= 0.02 for row in closest)
    value = ", ".join(f"{row['title']} {row['similarity']:.3f}" for row in closest)
    met = [report("closest to TPP's investment chapter", value, is_published), issues(data, scratch)]
    met += [drafts(data, store), lineage(store, "one ingest")]

    def date(file: Path) -> str:
        return ET.parse(file).findtext("meta/date_signed", "")

    files = sorted((data / "tota/xml").glob("*.xml"), key=date, reverse=True)
    for start in range(0, len(files), 95):
        ingested(scratch / "reverse", *files[start : start + 95])
    return lineage(scratch / "reverse", "latest first") and all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if main(Path(sys.argv[1]), Path(folder)) else 1)
