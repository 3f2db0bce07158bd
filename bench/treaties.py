"""Treaties

The data is ToTA, the trade agreements marked up by Alschner, Seiermann and Skougarevskiy, and Dutch investment
treaties. The goals for TPP are the published figures.

Issues are found with the headings hidden, and the truth is each article's own heading. The errors on treaties with even
ids were not used for the rules, and the Dutch treaties were not tuned on. A class with one article weighs as much as
any other in the macro-F1.

Drafts are scored by their similarity to the signed investment chapters as ToTA has them, footnotes included. The
half-life and the weighting by fit were chosen on the same chapters.
"""

import random
import re
import xml.etree.ElementTree as ET
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Any
from urllib.parse import unquote

from common import Record, answer, jurigraph, select
from page import Check, Row, at_least, checks, goal, say, table
from tota import english_articles, grams, incidence, is_investment, jaccard, tota_store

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
DRAFTERS = {
    "The signed text's issues, and weighs parties by their fit to those": [],
    "Those issues, with equal weights": ["--equal-weights"],
    "Only the parties": ["--usual-issues"],
}


def treaties(store: Path, *arguments: str) -> Any:
    return answer("treaties", *arguments, "--store", store)


def ingested(store: Path, *paths: Path) -> Path:
    jurigraph("ingest", *paths, "--store", store)
    return store


def issue_score(headed: list[Record], bare: list[Record], least: float | None) -> Row:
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
    return len(pairs), len(scores), at_least(mean(scores.values()), least, ".3f"), least or "", worst


def issues(data: Path, scratch: Path) -> None:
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
    sets = [("ToTA", "tota/", 0.9), ("ToTA, even ids", r"tota/\d*[02468]$", 0.9), ("Dutch, in English", "nl/", None)]
    rows = (
        [name, *issue_score([row for row in headed_rows if re.match(pattern, row["treaty"])], bare_rows, least)]
        for name, pattern, least in sets
    )
    table(["Issues", "Articles", "Classes", "Macro-F1", "Goal", "The lowest classes"], rows)


def lineage(store: Path, name: str) -> Check:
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
    return name, f"{right} of 500", right == 500


def drafts(data: Path, store: Path) -> None:
    """Scores against the chapters as ToTA has them, with their footnotes."""
    signed: dict[str, str] = defaultdict(str)
    for article in english_articles(data):
        signed[article.treaty] += f" {article.text}" if article.is_investment else ""
    rows: list[Row] = []
    for told, options in DRAFTERS.items():
        (test,) = treaties(store, "backtest", *options)
        pairs = [(grams(trial["text"]), grams(signed[trial["treaty"]])) for trial in test["trials"]]
        score = at_least(mean(len(draft & text) / len(draft | text) for draft, text in pairs), 0.56, ".3f")
        rows.append((told, score, f"{test['similarity']:.3f}", f"{test['entropy']:.2f}"))
    rows.append(("Baseline: a party's latest chapter", "", f"{test['latest_similarity']:.3f}"))
    header = [f"For {len(pairs)} chapters, the drafter is told", "Similarity (goal 0.56)"]
    table([*header, "Without footnotes, as `backtest` prints", f"Entropy (signed: {test['signed_entropy']:.2f})"], rows)


def bargaining(store: Path) -> None:
    like = ("--like", "tota/449", "--before", "2016")
    steps = [treaties(store, "draft", f"USA={weight}", f"JPN={10 - weight}", *like) for weight in (1, 3, 5, 7, 9)]
    us, japan = ([step["parties"][party]["closeness"] for step in steps] for party in (0, 1))
    rises = goal(f"from {us[0]:.2f} to {us[-1]:.2f}", us == sorted(us) and us[0] < us[-1])
    falls = goal(f"from {japan[0]:.2f} to {japan[-1]:.2f}", japan == sorted(japan, reverse=True))
    say(f"""As the weight of the US against Japan goes from 10% to 90%, the draft's closeness to US practice goes
        {rises}, and to Japan's {falls}.""")


def closest_to_tpp(store: Path) -> None:
    rows = []
    for row in treaties(store, "compare", "tota/449", "--chapter", "investment", "--limit", "3")["similar"]:
        published = PUBLISHED.get(row["treaty"], 0)
        figure = goal(f"{row['similarity']:.3f}", abs(row["similarity"] - published) <= 0.02)
        rows.append((row["title"], figure, f"{published:.2f}" if published else "Not among the three"))
    table(["Closest to TPP's investment chapter", "Similarity", "Goal, within 0.02"], rows)


def main(data: Path, scratch: Path) -> None:
    store, late = tota_store(data), scratch / "late"
    closest_to_tpp(store)
    issues(data, scratch)
    drafts(data, store)
    bargaining(store)

    files = list((data / "tota/xml").glob("*.xml"))
    files.sort(key=lambda file: ET.parse(file).findtext("meta/date_signed", ""), reverse=True)
    for quarter in range(4):
        ingested(late, *files[quarter * len(files) // 4 : (quarter + 1) * len(files) // 4])
    header = ["Sampled clauses whose closest earlier one in the graph equals scipy's brute force", "Result"]
    checks(header, [lineage(store, "After one ingest"), lineage(late, "After four, with the latest treaties first")])
