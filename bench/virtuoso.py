"""A dump in another engine

Debian's Virtuoso loads the dump of the small store of [Every command, route and page](#every-command-route-and-page),
and must give the same rows as Jurigraph.
"""

import csv
import io
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from common import run, select
from corpora import SMALL, mixed_store
from page import Check, checks, require
from server import Client, free_port
from stores import export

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


@dataclass
class Virtuoso:
    name: str
    endpoint: str

    def select(self, query: str) -> list[dict[str, str]]:
        reply = Client(self.endpoint).query(query, **{"default-graph-uri": GRAPH})
        return list(csv.DictReader(io.StringIO(reply.body.decode())))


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
                require(server.poll() is None, f"Virtuoso did not start:\n{log.read_text()}")
                time.sleep(0.1)
            load = f"ld_add('{dump}', '{GRAPH}'); rdf_loader_run(); checkpoint; select ll_error from DB.DBA.load_list;"
            answer = run("isql-vt", f"127.0.0.1:{sql_port}", "dba", "dba", f"exec={load}")
            require("\nNULL" in answer, f"Virtuoso refused the dump:\n{answer}")
            version = re.findall(r"Version ([\d.]*\d)", log.read_text())[0]
            yield Virtuoso(f"Virtuoso {version}", f"http://127.0.0.1:{http_port}/sparql")
        finally:
            server.kill()
            server.wait()


def compare(name: str, store: Path, other: Virtuoso) -> Check:
    answers = (select(store, PREFIXES + QUESTIONS[name]), other.select(PREFIXES + QUESTIONS[name]))
    ours, theirs = (sorted(list(row.values()) for row in rows) for rows in answers)
    figure = f"{int(ours[0][0]):,}" if len(ours) == 1 else f"{len(ours):,} rows"
    return name, f"{figure}, {'the same' if ours == theirs else 'not the same'}", bool(ours) and ours == theirs


def main(data: Path, scratch: Path) -> None:
    store = mixed_store(data, SMALL)
    export(store, scratch / "dump.nq")
    with virtuoso(scratch / "dump.nq") as other:
        checks(["Query", f"On {other.name}"], (compare(name, store, other) for name in QUESTIONS))
