"""The W3C's tests

The test manifests of the SPARQL Protocol and the Graph Store Protocol run against the server, each test on a new store.
"""

import io
import tempfile
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote, urlsplit

from common import jurigraph
from page import Check, checks
from rdflib import RDFS, Graph, Namespace
from rdflib.compare import isomorphic
from rdflib.query import Result
from rdflib.term import Node
from server import Client, Reply, serving

MF = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
HT = Namespace("http://www.w3.org/2011/http#")
CNT = Namespace("http://www.w3.org/2011/content#")
UT = Namespace("http://www.w3.org/2009/sparql/tests/test-update#")
BASE = "http://www.example/"
TOKEN = {"authorization": "Bearer secret"}
MANIFESTS = {
    "SPARQL Protocol": "protocol/manifest.ttl",
    "Graph Store Protocol, direct": "graph-store-protocol/manifest-direct.ttl",
    "Graph Store Protocol, indirect": "graph-store-protocol/manifest-indirect.ttl",
}


def exception_for(test: str) -> str | None:
    if test.startswith("update_"):
        return "SPARQL Update is refused"
    return "the default graph is made from the documents" if test == "put_get_default" else None


def ours(text: str) -> str:
    """The manifests leave the endpoints' paths to the runner."""
    return text.replace("/sparql/?", "/sparql?").replace("/gsp", "/graph").replace("%2Fgsp", "%2Fgraph")


class Manifest:
    def __init__(self, file: Path) -> None:
        self.graph = Graph().parse(file)

    def items(self, subject: Node | None, predicate: Node) -> list[Node]:
        head = self.graph.value(subject, predicate) if subject else next(self.graph.objects(None, predicate))
        return list(self.graph.items(head)) if head else []

    def text(self, subject: Node | None, predicate: Node) -> str:
        return str(self.graph.value(subject, predicate) or "") if subject else ""

    def headers(self, message: Node) -> dict[str, str]:
        fields = self.items(message, HT.headers)
        return {self.text(field, HT.fieldName).lower(): self.text(field, HT.fieldValue) for field in fields}

    def fits(self, expected: Node, reply: Reply) -> bool:
        name = HTTPStatus(reply.status).phrase.replace(" ", "")
        statuses = {str(status).split("#")[1] for status in self.graph.objects(expected, MF.expectedStatus)}
        if not statuses & {name, f"StatusCode{reply.status // 100}xx"}:
            return False
        media_type, form = reply.headers.get_content_type(), self.text(expected, MF.expectedFormat)
        if any(reply.headers[name] != value for name, value in self.headers(expected).items()):
            return False
        if turtle := self.text(self.graph.value(expected, HT.body), CNT.chars):
            given = Graph().parse(data=reply.body, format=media_type)
            return bool(isomorphic(Graph().parse(data=ours(turtle)), given))
        if form == "RDF":
            Graph().parse(data=reply.body, format=media_type)
        elif form:
            result = Result.parse(io.BytesIO(reply.body), content_type=media_type)
            answer = self.graph.value(expected, MF.expectedBoolean)
            return (result.type == "ASK") == (form == "boolean") and (answer is None or bool(answer) == bool(result))
        return not self.text(expected, MF.expectedLocation) or "location" in reply.headers

    def passes(self, test: Node, address: str) -> bool:
        for data in self.graph.objects(test, UT.graphData):
            triples = Path(urlsplit(self.text(data, UT.graph)).path).read_bytes()
            path = f"/graph?graph={quote(self.text(data, RDFS.label))}"
            Client(address).send(path, "PUT", triples, TOKEN | {"content-type": "application/n-triples"})
        location = ""
        for request in self.items(self.graph.value(test, MF.action), HT.requests):
            path = ours(self.text(request, HT.absolutePath)).replace("$LOCATION$", location)
            content, expected = self.graph.value(request, HT.body), self.graph.value(request, HT.resp)
            body = ours(self.text(content, CNT.chars)).encode(self.text(content, CNT.characterEncoding) or "UTF-8")
            path = "/sparql" if path == "/sparql/" else path
            reply = Client(address).send(path, self.text(request, HT.methodName), body, self.headers(request) | TOKEN)
            location = reply.headers.get("location", location)
            if not expected or not self.fits(expected, reply):
                return False
        return True


def suite(name: str, manifest: Manifest) -> Check:
    tests, failed = manifest.items(None, MF.entries), dict[str | None, list[str]]()
    for test in tests:
        with tempfile.TemporaryDirectory() as store:
            Path(store, "note.txt").write_text("The first ingest sets the base IRI.")
            jurigraph("ingest", Path(store, "note.txt"), "--store", store, "--base-iri", BASE)
            with serving(Path(store), "--write-token", "secret") as (address, _):
                if not manifest.passes(test, address):
                    label = str(test).split("#")[1]
                    failed.setdefault(exception_for(label), []).append(f"`{label}`")
    exceptions = (f"Not {', '.join(labels)}: {reason or 'no reason is known'}" for reason, labels in failed.items())
    passed = f"{len(tests) - sum(map(len, failed.values()))} of {len(tests)}"
    return name, ". ".join([passed, *exceptions]), None not in failed


def main(data: Path, _: Path) -> None:
    checks(
        ["Suite", "Passed"], (suite(name, Manifest(data / "w3c-sparql11" / file)) for name, file in MANIFESTS.items())
    )
