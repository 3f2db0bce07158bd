"""Named queries

Virtuoso and the `oxigraph` server load the dump of the same large store. Each query runs once to warm up, and then
gives the median of seven runs, or one more run if it takes over a second. Oxigraph has no statistics and no column
store, so it loses most where a query counts many rows. A query is compared only if both engines give as many rows:
Virtuoso has no `jg:matches`, and counts the dump twice where a query also looks in named graphs.
"""

import csv
import io
import json
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from common import run
from corpora import LARGE, landmarks, mixed_store
from interface_cases import QUERY_VALUES
from page import Row, at_least, at_most, duration, peer, require, say, table
from server import Client, Reply, free_port, serving
from stores import export
from virtuoso import GRAPH, Virtuoso, virtuoso

RUNS = 7
ID = "http://localhost:7878/id/"
DECLARATION = re.compile(r"^# \$(\w+) (\w+)(?: = (.*?))?:", re.MULTILINE)


def median(ask: Callable[[], Reply]) -> tuple[float, Reply]:
    """In milliseconds, after one run to warm up."""
    first = ask()
    runs = [ask() for _ in range(RUNS if first.seconds < 1 else 1)]
    return 1000 * statistics.median(reply.seconds for reply in runs), first


def rows(reply: Reply) -> int:
    return len(list(csv.reader(io.StringIO(reply.body.decode())))) - 1


def written_out(query: str, values: dict[str, str]) -> str:
    """With its parameters in the text, for a peer."""
    for name, kind, default in DECLARATION.findall(query):
        value = values.get(name, default.strip('"'))
        forms = {"iri": f"<{value if '://' in value else ID + value}>", "string": json.dumps(value)}
        term = (forms | {"date": f'"{value}"^^xsd:date'}).get(kind, value)
        query = re.sub(rf"\?{name}\b", term, query)
    return query


def small_query(dump: Path, address: str, prefixes: str) -> None:
    folder, port = dump.with_name("oxigraph"), free_port()
    run("oxigraph", "load", "-l", folder, "-f", dump)
    works = Client(address).items("/api/documents?limit=500&kind=decision", "iri")
    command = ["oxigraph", "serve-read-only", "-l", str(folder), "-b", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
        try:
            assert server.stderr
            server.stderr.readline()
            time.sleep(0.5)
            queries = [f"{prefixes} SELECT * {{ <{work}> ?p ?o }}" for work in works]
            askers = (Client(address).query, partial(Client(f"http://127.0.0.1:{port}").query, path="/query"))
            replies = [[ask(query) for query in queries] for ask in askers]
        finally:
            server.terminate()
    require(list(map(rows, replies[0])) == list(map(rows, replies[1])), "oxigraph gives other rows")
    own, theirs = (statistics.median(reply.seconds for reply in side) for side in replies)
    say(f"""All properties of a work take {duration(own, theirs + 0.001)} by SPARQL with the cache off, and
        {duration(theirs)} on the server of {peer("oxigraph")} (goal: at most 1 ms more).""")


def compare(address: str, caching: str, other: Virtuoso, prefixes: str) -> None:
    held, ratios, lines = landmarks(Client(address)), [], list[Row]()
    for query in Client(address).json("/api/queries"):
        given = {name: QUERY_VALUES[name].format_map(held) for name in query["parameters"] if name in QUERY_VALUES}
        path = f"/api/queries/{query['name']}?{urlencode(given | {'format': 'csv'})}"
        (off, reply), (on, _) = (median(partial(Client(server).send, path)) for server in (address, caching))
        require(reply.status == 200, f"{path}: {reply.body[:300]!r}")
        text = prefixes + written_out(query["sparql"], given)
        theirs, answer = median(partial(Client(other.endpoint).query, text, **{"default-graph-uri": GRAPH}))
        is_comparable = answer.status == 200 and rows(answer) == rows(reply)
        ratios += [(off / theirs, on / theirs)] if is_comparable else []
        figure = f"{theirs:.1f}" if is_comparable else "Not comparable"
        lines.append((f"`{query['name']}`", rows(reply), f"{off:.1f}", f"{on:.1f}", figure))
    off, on = (statistics.geometric_mean(column) for column in zip(*ratios, strict=True))
    say(f"""In the geometric mean over {len(ratios)} queries, Jurigraph takes {at_most(off, 0.5, ".2f")} times as long
        as {other.name} with the cache off (aim 0.5), and {on:.2f} times with it on.""")
    table(["Query", "Rows", "Cache off, ms", "Cache on", "Virtuoso"], lines)


def main(data: Path, scratch: Path) -> None:
    store, dump = mixed_store(data, LARGE), scratch / "dump.nq"
    say(f"The dump has {at_least(export(store, dump), 5_000_000, ',')} triples.")
    with serving(store, "--query-cache", "0") as (address, _), serving(store) as (caching, _):
        turtle = Client(address).send("/ontology", headers={"Accept": "application/trig"}).body.decode()
        prefixes = "".join(f"PREFIX {pair}\n" for pair in re.findall(r"@prefix ([\w-]+: <.*?>)", turtle))
        small_query(dump, address, prefixes)
        with virtuoso(dump) as other:
            compare(address, caching, other, prefixes)
