"""Compares our citation edges inside us-scotus with CourtListener's.

Usage: scotus_links.py DATA [N]. With N, it also prints a sample of N edges that CourtListener lacks, to read.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from common import extract, jurigraph, report, select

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
        print(f"{citing}: {passage}\n   -> {target['title'][:70]} {target['date']} {target['keys'][1]}")


def main(data: str, sample: str = "0") -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        folder, store = Path(scratch, "opinions"), Path(scratch, "store")
        folder.mkdir()
        theirs = blank_links(Path(data, "us-scotus"), folder)
        jurigraph("ingest", folder, "--store", store)
        ours = {(number(row["a"]), number(row["b"])) for row in select(store, "SELECT * { ?a cito:cites ?b }")}
        show(random.Random(1).sample(sorted(ours - theirs), int(sample)), folder, store)
    found, extra = len(ours & theirs), len(ours - theirs)
    return report(
        "CourtListener's links that are our edges",
        f"{found} of {len(theirs)}, {found / len(theirs):.1%}",
        found >= 0.98 * len(theirs),
    ) & report(
        "Our edges that CourtListener lacks",
        f"{extra} of {len(ours)}, {extra / len(ours):.1%}",
        extra < 0.15 * len(ours),
    )


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
