"""Runs Debian's Virtuoso on loopback, and loads a dump into it.

As a script it loads the dump of us-scotus and compares Virtuoso's answers with Jurigraph's.
Usage: virtuoso.py DATA
"""

import csv
import io
import socket
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from common import PROGRAM, jurigraph, report, select

# Virtuoso has no default graph, so a dump's triples get this one.
GRAPH = "urn:jurigraph:dump"

SETTINGS = """[Database]
DatabaseFile = {folder}/virtuoso.db
ErrorLogFile = {folder}/virtuoso.log
LockFile = {folder}/virtuoso.lck
TransactionFile = {folder}/virtuoso.trx
xa_persistent_file = {folder}/virtuoso.pxa
TempStorage = TempDatabase
[TempDatabase]
DatabaseFile = {folder}/temporary.db
TransactionFile = {folder}/temporary.trx
[Parameters]
ServerPort = 127.0.0.1:{sql_port}
DisableUnixSocket = 1
DirsAllowed = {dumps}
NumberOfBuffers = 170000
MaxDirtyBuffers = 130000
MaxQueryMem = 1G
CheckpointInterval = 0
[HTTPServer]
ServerPort = 127.0.0.1:{http_port}
ServerRoot = {folder}
MaxClientConnections = 16
MaxKeepAlives = 16
[SPARQL]
ResultSetMaxRows = 10000000
MaxQueryExecutionTime = 0
"""

PREFIXES = """PREFIX jg: <https://w3id.org/jurigraph/ontology#> PREFIX cito: <http://purl.org/spar/cito/>
PREFIX dcterms: <http://purl.org/dc/terms/> """

QUESTIONS = {
    "Triples": "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }",
    "Triples by property": "SELECT ?p (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?p",
    "Who cites whom": "SELECT ?a ?b { ?a cito:cites ?b }",
    "Titles and dates": "SELECT ?w ?title ?date { ?w a jg:Decision ; dcterms:title ?title ; dcterms:date ?date }",
    "The words of linked mentions": "SELECT ?m ?text ?target { ?m jg:refersTo ?target ; jg:text ?text }",
}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@dataclass
class Virtuoso:
    endpoint: str
    load_seconds: float

    def select(self, query: str) -> list[dict[str, str]]:
        form = urllib.parse.urlencode({"query": query, "default-graph-uri": GRAPH}).encode()
        request = urllib.request.Request(self.endpoint, form, {"Accept": "text/csv"})
        with urllib.request.urlopen(request) as reply:
            return list(csv.DictReader(io.StringIO(reply.read().decode())))


@contextmanager
def virtuoso(dump: Path) -> Iterator[Virtuoso]:
    """A server with the N-Quads file `dump`, whose name ends in .nq, in GRAPH."""
    dump, sql_port, http_port = dump.resolve(), free_port(), free_port()
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "virtuoso.ini")
        settings.write_text(SETTINGS.format(folder=folder, dumps=dump.parent, sql_port=sql_port, http_port=http_port))
        command = ["virtuoso-t", "+foreground", "+configfile", str(settings)]
        log = Path(folder, "output")
        with log.open("wb") as output:
            server = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        try:
            while "Server online" not in log.read_text():
                if server.poll() is not None:
                    sys.exit(f"Virtuoso did not start:\n{log.read_text()}")
                time.sleep(0.1)
            start = time.perf_counter()
            load = f"ld_add('{dump}', '{GRAPH}'); rdf_loader_run(); checkpoint; select ll_error from DB.DBA.load_list;"
            client = ["isql-vt", f"127.0.0.1:{sql_port}", "dba", "dba", f"exec={load}"]
            answer = subprocess.run(client, capture_output=True, text=True, check=True)
            if "\nNULL" not in answer.stdout:
                sys.exit(f"Virtuoso refused the dump:\n{answer.stdout}{answer.stderr}")
            yield Virtuoso(f"http://127.0.0.1:{http_port}/sparql", time.perf_counter() - start)
        finally:
            server.kill()
            server.wait()


def main(data: str) -> bool:
    def comparable(rows: list[dict[str, str]]) -> list[list[str]]:
        return sorted(list(row.values()) for row in rows)

    with tempfile.TemporaryDirectory() as scratch:
        store, dump = Path(scratch, "store"), Path(scratch, "dump.nq")
        jurigraph("ingest", Path(data, "us-scotus"), Path(data, "statutes-nl-bwb"), "--store", store)
        with dump.open("wb") as file:
            subprocess.run([PROGRAM, "export", "--format", "nquads", "--store", store], stdout=file, check=True)
        with virtuoso(dump) as peer:
            is_met = report("Virtuoso loads the dump in", f"{peer.load_seconds:.1f} s")
            for name, query in QUESTIONS.items():
                ours, theirs = comparable(select(store, PREFIXES + query)), comparable(peer.select(PREFIXES + query))
                answer = ours[0][0] if len(ours) == 1 else f"{len(ours)} rows"
                is_met &= report(f"{name}: the same answer", answer, bool(ours) and ours == theirs)
    return is_met


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
