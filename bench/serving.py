"""Serving

The store is the large one of [Every command, route and page](#every-command-route-and-page). h2load sends the requests
from the same cores. Only SPARQL results are cached, so the cache doesn't affect the first table. For the second, one
client sends queries that are nested, wide or endless, with a deadline of 5 s. Each must be answered or refused in
time, while another client gets no error.
"""

import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

from corpora import AWB, LANDMARK, LARGE, mixed_store
from page import Check, Row, at_most, checks, duration, require, table
from server import Client, Reply, serving

DEADLINE = 5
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


def time_paths(address: str, name: str, paths: list[str], clients: int = 1, most: int | None = None) -> Row:
    """Each client asks for every path, one after the other. `most` is for the 95th percentile, in milliseconds."""
    with tempfile.NamedTemporaryFile("r") as log:
        command = ["h2load", "--h1", f"-c{clients}", f"-n{clients * len(paths)}", "-i-", f"--log-file={log.name}"]
        urls = "".join(f"{address}{path}\n" for path in paths)
        subprocess.run(command, input=urls, text=True, capture_output=True, check=True)
        statuses, times = zip(*((row[1], int(row[2]) / 1000) for row in map(str.split, log)), strict=True)
    require(set(statuses) == {"200"} and len(times) == clients * len(paths), f"{name} answers {set(statuses)}")
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return name, clients, f"{statistics.median(times):.1f}", at_most(slow, most, ".1f"), most or ""


def survives(address: str, name: str, query: str, at_once: int = 1) -> Check:
    def is_answer(reply: Reply) -> bool:
        return reply.seconds < DEADLINE + 1 and (reply.status == 200 or b"limit" in reply.body)

    with ThreadPoolExecutor(at_once) as threads:
        costly = [threads.submit(Client(address).query, query) for _ in range(at_once)]
        other, statuses = Client(address), set[int]()
        while not statuses or not all(reply.done() for reply in costly):
            statuses |= {other.query(f"ASK {{ ?s ?p ?o }} # {time.time()}").status, other.send("/").status}
            time.sleep(0.01)
    last = costly[-1].result()
    figure = f"{'Answered' if last.status == 200 else f'Refused with {last.status}'} in {duration(last.seconds)}"
    figure += "" if statuses == {200} else f"; the other client got {sorted(statuses)}"
    return name, figure, all(is_answer(reply.result()) for reply in costly) and statuses == {200}


def time_server(address: str) -> Iterator[Row]:
    held = Client(address).items("/api/documents?limit=1000&kind=decision&jurisdiction=us")
    opinions = random.Random(1).sample([name for name in held if name != LANDMARK], 200)
    searches = [f"api/search?q={quote(words)}" for words in SEARCHES] * 8
    much_cited = f"a work cited {LARGE.orders:,} times"
    yield time_paths(address, "API: a document", [f"api/documents/{name}" for name in opinions], 8, 10)
    yield time_paths(address, "API: cited by", [f"api/cited-by/{name}" for name in opinions], 8, 10)
    yield time_paths(address, f"API: cited by, for {much_cited}", [f"api/cited-by/{LANDMARK}"] * 100, 8, 10)
    yield time_paths(address, f"API: a search, of {len(SEARCHES)} in turn", searches, 8, 10)
    yield time_paths(address, "Page: an opinion", [f"doc/{name}" for name in opinions], most=10)
    yield time_paths(address, "Page: the Algemene wet bestuursrecht with its frames", [f"doc/{AWB}"] * 20, most=100)
    yield time_paths(address, f"Page: {much_cited}", [f"doc/{LANDMARK}"] * 20)
    yield time_paths(address, "Linked data: a work as Turtle", [f"data/{name}" for name in opinions])


def main(data: Path, _: Path) -> None:
    with serving(mixed_store(data, LARGE), "--query-timeout", str(DEADLINE), "--query-cache", "0") as (address, _pid):
        table(["Request", "Clients", "Median, ms", "95th percentile", "Goal"], time_server(address))
        rows = [survives(address, name, query) for name, query in COSTLY.items()]
        rows.append(survives(address, "12 cross products at once", COSTLY["A sorted cross product"], 12))
        checks(["Costly query", "Result"], rows)
