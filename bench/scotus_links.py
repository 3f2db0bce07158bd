"""Links between opinions

The Supreme Court opinions of `us-scotus` are ingested with CourtListener's links blanked, and the graph's edges are
compared with those. CourtListener misses links too: in a model-labelled sample of 50 of our edges that it lacks, all
were right.
"""

import json
import random
from pathlib import Path

from common import extract, jurigraph, select
from page import IS_VERBOSE, at_least, at_most, note, table

Edge = tuple[int, int]


def number(address: str) -> int:
    return int(address.rstrip("/").rsplit("/", 1)[1])


def blank_links(source: Path, target: Path) -> set[Edge]:
    """Copies the opinions without CourtListener's links, and gives those that stay inside the set."""
    edges: set[Edge] = set()
    held = set()
    for file in source.glob("*.json"):
        opinion = json.loads(file.read_text(encoding="utf8"))
        held.add(opinion["id"])
        edges |= {(opinion["id"], number(cited)) for cited in opinion["opinions_cited"]}
        blanked = opinion | {"opinions_cited": [], "html_with_citations": ""}
        (target / file.name).write_text(json.dumps(blanked), encoding="utf8")
    return {edge for edge in edges if edge[1] in held}


def show(edges: list[Edge], folder: Path, store: Path) -> None:
    for citing, cited in edges:
        [source, target] = extract(folder / f"{citing}.json", folder / f"{cited}.json", "--only", "text")
        query = f"""SELECT ?start {{ ?m jg:refersTo <id/courtlistener/{cited}> ;
                    jg:inDocument <id/courtlistener/{citing}> ; jg:start ?start }} ORDER BY ?start"""
        start = int(select(store, query)[0]["start"])
        passage = " ".join(source["text"][max(0, start - 80) : start + 45].split())
        note(f"{citing}: {passage}\n   -> {target['title'][:70]} {target['date']} {target['keys'][1]}")


def main(data: Path, scratch: Path) -> None:
    folder, store = scratch / "opinions", scratch / "store"
    folder.mkdir()
    theirs = blank_links(data / "us-scotus", folder)
    jurigraph("ingest", folder, "--store", store)
    ours = {(number(row["a"]), number(row["b"])) for row in select(store, "SELECT * { ?a cito:cites ?b }")}
    if IS_VERBOSE:
        show(random.Random(1).sample(sorted(ours - theirs), 50), folder, store)
    found, extra = len(ours & theirs) / len(theirs), len(ours - theirs) / len(ours)
    rows = [
        ("CourtListener's, that are also ours", len(theirs), at_least(found, 0.98, ".1%"), "98% or more"),
        ("Ours, that CourtListener lacks", len(ours), at_most(extra, 0.15, ".1%"), "15% or less"),
    ]
    table(["Links", "Of", "Share", "Goal"], rows)
