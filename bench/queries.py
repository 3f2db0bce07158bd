"""Times the named queries beside Virtuoso, and a small query beside the oxigraph server, on the same dump.

Usage: queries.py DATA
"""

import csv
import io
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from common import PROGRAM, report
from corpora import large_store
from server import Client, Reply, scratch_or_kept, serving
from virtuoso import GRAPH, free_port, virtuoso

RUNS = 7
ID = "http://localhost:7878/id/"
DECLARATION = re.compile(r"^# \$(\w+) (\w+)(?: = (.*?))?:", re.MULTILINE)
# For the parameters that have no default.
VALUES = {
    "statute": f"{ID}nl/bwb/BWBR0005537",
    "provision": f"{ID}nl/bwb/BWBR0005537/~art_8:75",
    "court": f"{ID}nl/court/college-van-beroep-voor-het-bedrijfsleven",
    "topic": f"{ID}topic/en/3",
    "words": "interstate commerce",
}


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


def small_query(dump: Path, ours: Client, prefixes: str, works: list[str]) -> bool:
    folder, port = dump.with_name("oxigraph"), free_port()
    if not folder.exists():
        subprocess.run(["oxigraph", "load", "-l", folder, "-f", dump], capture_output=True, check=True)
    command = ["oxigraph", "serve-read-only", "-l", str(folder), "-b", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
        try:
            assert server.stderr
            server.stderr.readline()
            time.sleep(0.5)
            queries = [f"{prefixes} SELECT * {{ <{work}> ?p ?o }}" for work in works]
            peer = partial(Client(f"http://127.0.0.1:{port}").query, path="/query")
            own, theirs = (statistics.median(ask(query).seconds for query in queries) for ask in (ours.query, peer))
        finally:
            server.terminate()
    figure = f"{1000 * own:.2f} ms; oxigraph {1000 * theirs:.2f} ms"
    return report("All properties of a work", figure, own - theirs <= 0.001)


def compare(ours: Client, cached: Client, peer: Client, prefixes: str, values: dict[str, str]) -> bool:
    print(f"{'Milliseconds':30}{'Rows':>7}{'Cache off':>11}{'Cache on':>10}{'Virtuoso':>10}")
    ratios = []
    for query in json.loads(ours.send("/api/queries").body):
        given = {name: values[name] for name in query["parameters"] if name in values}
        path = f"/api/queries/{query['name']}?{urlencode(given | {'format': 'csv'})}"
        (off, reply), (on, _) = median(partial(ours.send, path)), median(partial(cached.send, path))
        if reply.status != 200:
            sys.exit(f"{path}: {reply.body.decode()}")
        text = prefixes + written_out(query["sparql"], given)
        theirs, answer = median(partial(peer.query, text, **{"default-graph-uri": GRAPH}))
        # Virtuoso has the dump as a named graph too, and knows no jg:matches.
        note = "" if answer.status == 200 and rows(answer) == rows(reply) else f"  (gives {rows(answer)} rows)"
        if not note:
            ratios.append((off / theirs, on / theirs))
        note = note if answer.status == 200 else "  (refuses it)"
        print(f"{query['name']:30}{rows(reply):7}{off:11.1f}{on:10.1f}{theirs:10.1f}{note}", flush=True)
    off, on = (statistics.geometric_mean(column) for column in zip(*ratios, strict=True))
    figure = f"{off:.2f} with the cache off, {on:.2f} with it on"
    return report(f"Share of Virtuoso's time, over {len(ratios)} queries", figure, off <= 0.5)


def main(data: str) -> bool:
    with scratch_or_kept("large") as folder:
        store, dump = large_store(data, folder), folder / "dump.nq"
        with dump.open("wb") as file:
            subprocess.run([PROGRAM, "export", "--store", store], stdout=file, check=True)
        with dump.open("rb") as file:
            report("Triples", f"{sum(1 for _ in file):,}")
        with serving(store, "--query-cache", "0") as (address, _), serving(store) as (caching, _):
            ours = Client(address)
            turtle = ours.send("/ontology", headers={"Accept": "application/trig"}).body.decode()
            prefixes = "".join(f"PREFIX {pair}\n" for pair in re.findall(r"@prefix ([\w-]+: <.*?>)", turtle))
            works = [
                work["iri"] for work in json.loads(ours.send("/api/documents?limit=500&kind=decision").body)["items"]
            ]
            bill = json.loads(ours.send("/api/forecasts").body)["items"][0]["iri"]
            values = VALUES | {"work": works[1], "bill": bill}
            is_met = small_query(dump, ours, prefixes, works)
            with virtuoso(dump) as peer:
                return compare(Client(address), Client(caching), Client(peer.endpoint), prefixes, values) and is_met


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
