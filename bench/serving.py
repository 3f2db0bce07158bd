"""Times pages and the API on a store of over five million triples, and sends the queries that it must survive.

Usage: serving.py DATA
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

from common import PROGRAM, measure, report
from corpora import large_store
from server import Client, Reply, scratch_or_kept, serving

DEADLINE = 5
AWB = "nl/bwb/BWBR0005537"
LANDMARK = "local/orders.jsonl/landmark"
SEARCHES = [
    "interstate commerce",
    '"due process of law"',
    "patent infringement claims",
    "negligence railroad employee",
    "income tax deduction",
    "habeas corpus",
    "bankruptcy trustee preference",
    '"freedom of speech"',
    "court",
    "999 U.S. 1",
    "bestuursorgaan besluit",
    "expropriation compensation",
]
COSTLY = {
    "1,000 nested brackets": f"ASK {{ FILTER({'(' * 1000}1{')' * 1000}) }}",
    "1,000 unions": f"ASK {{ {' UNION '.join(['{ ?s ?p ?o }'] * 1000)} }}",
    "40 negations": f"ASK {{ FILTER({'!(' * 40}true{')' * 40}) }}",
    "200 patterns": f"SELECT * {{ {' '.join(f'?s{n} cito:cites ?s{n + 1} .' for n in range(200))} }} LIMIT 1",
    "A sorted cross product": "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?a",
    "Numbers sorted with strings": "SELECT ?o { ?s ?p ?o FILTER(isLiteral(?o)) } ORDER BY ?o LIMIT 1",
}


def time_paths(address: str, name: str, paths: list[str], clients: int = 1, goal: float | None = None) -> bool:
    """Each client asks for every path, one after the other. `goal` is for the 95th percentile, in milliseconds."""
    with tempfile.NamedTemporaryFile("r") as log:
        command = ["h2load", "--h1", f"-c{clients}", f"-n{clients * len(paths)}", "-i-", f"--log-file={log.name}"]
        urls = "".join(f"{address}{path}\n" for path in paths)
        subprocess.run(command, input=urls, text=True, capture_output=True, check=True)
        statuses, times = zip(*((row[1], int(row[2]) / 1000) for row in map(str.split, log)), strict=True)
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    figure = f"median {statistics.median(times):.1f} ms, 95th percentile {slow:.1f} ms"
    is_met = set(statuses) == {"200"} and (goal is None or slow <= goal)
    return report(f"{name}{', 8 clients' if clients > 1 else ''}", figure, is_met if goal or not is_met else None)


def survives(address: str, name: str, query: str, at_once: int = 1) -> bool:
    def is_answer(reply: Reply) -> bool:
        return reply.seconds < DEADLINE + 1 and (reply.status == 200 or b"limit" in reply.body)

    with ThreadPoolExecutor(at_once) as threads:
        costly = [threads.submit(Client(address).query, query) for _ in range(at_once)]
        other, statuses = Client(address), set[int]()
        while not statuses or not all(reply.done() for reply in costly):
            statuses |= {other.query(f"ASK {{ ?s ?p ?o }} # {time.time()}").status, other.send("/").status}
            time.sleep(0.01)
    last = costly[-1].result()
    figure = f"{last.status} in {last.seconds:.2f} s {'' if last.status == 200 else last.body[:60].decode().strip()}"
    return report(name, figure, all(is_answer(reply.result()) for reply in costly) and statuses == {200})


def time_server(address: str) -> list[bool]:
    def ids(path: str, field: str = "id") -> list[str]:
        return [item[field] for item in json.loads(Client(address).send(path).body)["items"]]

    held = ids("/api/documents?limit=1000&kind=decision&jurisdiction=us")
    opinions = random.Random(1).sample([name for name in held if name != LANDMARK], 200)
    treaties, topics = ids("/api/documents?kind=treaty"), ids("/api/topics")
    searches = [f"search?q={quote(words)}" for words in SEARCHES] * 8
    cited_by = "SELECT * {{ ?w cito:cites <id/{}> ; dcterms:title ?title }}"
    with_goal = {
        "API: a document": [f"api/documents/{name}" for name in opinions],
        "API: cited by": [f"api/cited-by/{name}" for name in opinions],
        "API: cited by, for a work cited 10,000 times": [f"api/cited-by/{LANDMARK}"] * 100,
        "API: a search": [f"api/{search}" for search in searches],
    }
    results = [time_paths(address, name, paths, 8, 10) for name, paths in with_goal.items()]
    results.append(time_paths(address, "Page: an opinion", [f"doc/{name}" for name in opinions], goal=10))
    results.append(time_paths(address, "Page: the Algemene wet bestuursrecht", [f"doc/{AWB}"] * 20, goal=100))
    others = {
        "Page: home": [""] * 20,
        "Page: a search": searches,
        "Page: a work cited 10,000 times": [f"doc/{LANDMARK}"] * 20,
        "Page: all that cite it": [f"cited-by/{LANDMARK}"] * 20,
        "Page: a treaty": [f"doc/{name}" for name in treaties],
        "Page: a bill": [f"doc/{name}" for name in ids("/api/forecasts")],
        "Page: a topic": [f"doc/{name}" for name in topics],
        "Linked data: a work as Turtle": [f"data/{name}" for name in opinions],
        "Linked data: an expression as Turtle": [f"data/{name}/en@" for name in opinions],
        "SPARQL: who cites an opinion": [f"sparql?query={quote(cited_by.format(name))}" for name in opinions],
    }
    for route in ("provisions", "passages", "authorities", "mentions", "topic-weights", "similar"):
        others[f"API: {route}"] = [f"api/{route}/{name}" for name in opinions[:50]]
    others["API: frames"] = [f"api/frames/{AWB}/~art_4:{number}" for number in range(1, 21)]
    others["API: lineage"] = [f"api/lineage/{name}" for name in treaties]
    for path in ("topics", "bills", "treaties", "draft", "countries", "courts", "missing", "query", "metrics"):
        others[f"/{path}"] = [path] * 10
    return results + [time_paths(address, name, paths) for name, paths in others.items()]


def main(data: str, *parts: str) -> bool:
    results = []
    with scratch_or_kept("large") as folder:
        store = large_store(data, Path(folder))
        for command in (["status"], ["query", "most-cited"], ["export"], ["export", "mentions"]) if not parts else []:
            cost = measure(PROGRAM, *command, "--store", store)
            report(f"jurigraph {' '.join(command)}", f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB")
        with serving(store, "--query-timeout", str(DEADLINE), "--query-cache", "0") as (address, _):
            results += time_server(address)
            if not parts:
                results += [survives(address, name, query) for name, query in COSTLY.items()]
                results.append(survives(address, "12 cross products at once", COSTLY["A sorted cross product"], 12))
    return all(results)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
