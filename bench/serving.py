"""Times pages and queries on us-scotus and statutes-nl-bwb, and sends the queries that an endpoint must survive.

Usage: serving.py DATA
"""

import http.client
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

from common import PROGRAM, jurigraph, measure, report

DEADLINE = 5
QUERIES = Path(__file__).parent.parent / "queries"
COSTLY = {
    "1,000 nested brackets": f"ASK {{ FILTER({'(' * 1000}1{')' * 1000}) }}",
    "1,000 unions": f"ASK {{ {' UNION '.join(['{ ?s ?p ?o }'] * 1000)} }}",
    "40 negations": f"ASK {{ FILTER({'!(' * 40}true{')' * 40}) }}",
    "200 patterns": f"SELECT * {{ {' '.join(f'?s{n} cito:cites ?s{n + 1} .' for n in range(200))} }} LIMIT 1",
    "A sorted cross product": "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?a",
    "Numbers sorted with strings": "SELECT ?o { ?s ?p ?o FILTER(isLiteral(?o)) } ORDER BY ?o LIMIT 1",
}


def fetch(connection: http.client.HTTPConnection, path: str, query: str | None = None) -> tuple[float, int, str]:
    start = time.perf_counter()
    connection.request("POST" if query else "GET", path, query, {"Content-Type": "application/sparql-query"})
    response = connection.getresponse()
    body = response.read()
    return time.perf_counter() - start, response.status, body[:70].decode(errors="replace").strip()


def time_paths(address: str, name: str, paths: list[str]) -> bool:
    connection = http.client.HTTPConnection(address)
    replies = [fetch(connection, path) for path in paths]
    times = [1000 * seconds for seconds, _, _ in replies]
    figure = f"median {statistics.median(times):.1f} ms, 95th percentile {statistics.quantiles(times, n=20)[-1]:.1f} ms"
    return report(name, figure, all(status == 200 for _, status, _ in replies))


def survives(address: str, name: str, query: str) -> bool:
    with ThreadPoolExecutor() as threads:
        costly = threads.submit(fetch, http.client.HTTPConnection(address), "/sparql", query)
        other = http.client.HTTPConnection(address)
        statuses = {fetch(other, "/sparql", "ASK { ?s ?p ?o }")[1]}
        while not costly.done():
            statuses.add(fetch(other, "/sparql", "ASK { ?s ?p ?o }")[1])
            time.sleep(0.01)
    seconds, status, body = costly.result()
    is_met = seconds < DEADLINE + 1 and (status == 200 or "limit" in body) and statuses == {200}
    return report(name, f"{status} in {seconds:.2f} s {'' if status == 200 else body}", is_met)


def main(data: str) -> bool:
    ids = random.Random(1).sample(sorted(file.stem for file in Path(data, "us-scotus").glob("*.json")), 300)
    with tempfile.TemporaryDirectory() as store:
        jurigraph("ingest", Path(data, "us-scotus"), Path(data, "statutes-nl-bwb"), "--store", store)
        for command in (["status"], ["query", "most-cited"], ["export"]):
            cost = measure(PROGRAM, *command, "--store", store)
            report(f"jurigraph {' '.join(command)}", f"{1000 * cost.seconds:.0f} ms")

        call = [str(PROGRAM), "serve", "--store", store, "--bind", "127.0.0.1:0", "--query-timeout", str(DEADLINE)]
        with subprocess.Popen(call, stderr=subprocess.PIPE, text=True) as server:
            try:
                assert server.stderr
                address = re.findall(r"127\.0\.0\.1:\d+", server.stderr.readline())[0]
                cited_by = "SELECT * {{ ?w cito:cites <id/courtlistener/{}> ; dcterms:title ?title }}"
                paths = {
                    "The list of documents": ["/"] * 100,
                    "An opinion's page": [f"/doc/courtlistener/{number}" for number in ids],
                    "The page of the Algemene wet bestuursrecht": ["/doc/nl/bwb/BWBR0005537"] * 40,
                    "SPARQL, who cites an opinion": [f"/sparql?query={quote(cited_by.format(n))}" for n in ids],
                }
                for file in sorted(QUERIES.glob("*.rq")):
                    paths[f"SPARQL, {file.stem}"] = [f"/sparql?query={quote(file.read_text())}"] * 20
                results = [time_paths(address, name, some) for name, some in paths.items()]
                return all(results + [survives(address, name, query) for name, query in COSTLY.items()])
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
