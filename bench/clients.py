"""Other people's clients

They use a server of real documents of every kind. Each term must be defined, and must not clash with its ontology's
domains and ranges. Left unchecked are the terms of RDF, RDFS and FLINT's `source#`, and `flint:hasPostconditionValue`,
which FLINT declares an object property and itself gives literals. rdflib asks for N-Triples by the suffix `.nt`.
schemathesis looks for server errors and for answers outside the API's description, with its health check
`filter_too_much` off, since it filters out our own ids for their slashes.
"""

import io
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pandas
import pyshacl
from common import Record, run, write_records
from corpora import Mix, add_other_kinds
from interface_cases import TABLES
from page import Check, checks, peer
from rdflib import OWL, RDF, RDFS, SH, Dataset, Graph, Literal, Namespace, URIRef
from rdflib.compare import isomorphic
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from rdflib.term import Node
from server import Client, free_port, serving
from SPARQLWrapper import CSV, JSON, POST, XML, SPARQLWrapper
from stores import ingest

CITES = Namespace("http://purl.org/spar/cito/").cites
EDGES = f"SELECT ?a ?b {{ ?a <{CITES}> ?b }}"
COMUNICA = Path(__file__).parent / "comunica/node_modules"
FLINT = "http://ontology.tno.nl/normengineering/"
# The data has no ontology of the first three. FLINT declares the last an object property, yet gives it literals.
UNCHECKED = (str(RDF), str(RDFS), f"{FLINT}source#", f"{FLINT}flint#hasPostconditionValue")
MIX = Mix("clients", opinions=60, orders=600, statutes="BWBR0001840*", treaties=6, bills=10)


def comunica(source: str, query: str) -> set[tuple[str, ...]]:
    rows = json.loads(run(COMUNICA / ".bin/comunica-sparql", source, query))
    return {tuple(row[name] for name in sorted(row)) for row in rows}


def check_clients(address: str, graph: Graph) -> list[Check]:
    edges = {(str(citing), str(cited)) for citing, cited in graph.subject_objects(CITES)}
    remote = Graph(SPARQLStore(f"{address}sparql", context_aware=False))
    version = json.loads((COMUNICA / "@comunica/query-sparql/package.json").read_text())["version"]
    found = {peer("rdflib"): {(str(citing), str(cited)) for citing, cited in remote.subject_objects(CITES)}}
    found[f"Comunica {version}"] = {(row[0], row[1]) for row in comunica(f"{address}sparql", EDGES)}
    results = [(f"{name} queries it", f"{len(rows):,} edges", rows == edges) for name, rows in found.items()]
    for form, method in [(JSON, "GET"), (XML, POST), (CSV, POST)]:
        wrapper = SPARQLWrapper(f"{address}sparql", returnFormat=form)
        wrapper.setMethod(method)
        wrapper.setQuery(EDGES)
        body = wrapper.query().response.read()
        count = sum(cited.encode() in body for _, cited in edges)
        results.append((f"{peer('SPARQLWrapper')}: {form}, {method}", f"{count:,} edges", count == len(edges)))

    examples = {kind: min(map(str, graph.subjects(RDF.type, kind))) for kind in set(graph.objects(None, RDF.type))}
    wrong = []
    for iri in examples.values():
        forms = [Graph().parse(iri, format=form) for form in ("turtle", "xml", "json-ld", None)]
        forms.append(Graph().parse(f"{iri}.nt", format="nt"))
        own = set(graph.predicate_objects(URIRef(iri)))
        if any(not isomorphic(form, forms[0]) or set(form.predicate_objects(URIRef(iri))) != own for form in forms):
            wrong.append(iri)
    figure = ", ".join(wrong) or f"{len(examples)} classes"
    results.append(("rdflib follows an IRI of each class, in four syntaxes", figure, not wrong))
    cited = Counter(cited for _, cited in edges).most_common(1)[0][0]
    citing = comunica(cited, f"SELECT ?a {{ ?a <{CITES}> <{cited}> }}")
    is_whole = citing == {(one,) for one, other in edges if other == cited}
    return [*results, ("Comunica follows an IRI's pages of links", f"{len(citing)} citing works", is_whole)]


def check_terms(data: Path, address: str, graph: Graph) -> Check:
    """Every term is defined, and no subject or object is of a class that its property's domain or range rules out."""
    schema = Graph().parse(f"{address}ontology")
    for file in [*Path(data, "vocabularies").glob("*.*"), *Path(data, "legal-schemas").glob("**/flint*.ttl")]:
        if file.suffix in (".ttl", ".owl", ".nq") and "shapes" not in file.name:
            for quad in Dataset().parse(file).quads():
                schema.add(quad[:3])

    def classes(kinds: set[Node]) -> set[Node]:
        return {above for kind in kinds for above in schema.transitive_objects(kind, RDFS.subClassOf) if above}

    def kinds(node: Node) -> frozenset[Node]:
        return frozenset(
            [node.datatype or RDFS.Literal] if isinstance(node, Literal) else graph.objects(node, RDF.type)
        )

    uses, faults = {(kinds(subject), term, kinds(value), type(value)) for subject, term, value in graph}, set()
    for subject, term, value, form in uses:
        if str(term).startswith(UNCHECKED):
            continue
        if (term, None, None) not in schema and (None, SH.path, term) not in schema:
            faults.add(f"{term} is not defined")
        if (term, RDF.type, OWL.ObjectProperty if form is Literal else OWL.DatatypeProperty) in schema:
            faults.add(f"{term} has the wrong sort of value")
        for end, relation in [(subject, RDFS.domain), (value, RDFS.range)]:
            implied = classes({*end, *schema.objects(term, relation)})
            if any(other in implied for kind in implied for other in schema.objects(kind, OWL.disjointWith)):
                faults.add(f"{term} clashes with its {relation.fragment}")
    return "Terms against their ontologies", "; ".join(sorted(faults)) or f"{len(uses)} kinds of use", not faults


def check_tables(client: Client) -> list[Check]:
    results, works = [], set()
    for name in TABLES:
        table = pandas.read_csv(io.BytesIO(client.send(f"/download/{name}.csv").body))
        twin = pandas.read_parquet(io.BytesIO(client.send(f"/download/{name}.parquet").body))
        works |= set(table["work"]) if name == "documents" else set()
        is_met = table.shape == twin.shape and len(table) > 0 and set(table["work"]) <= works
        results.append((f"{peer('pandas')} reads `{name}` as CSV and Parquet", f"{len(table):,} rows", is_met))
    return results


def check_api(address: str, scratch: Path) -> Check:
    command = ["schemathesis", "run", f"{address}api/openapi.json", "--seed", "1", "-n", "30", "--no-color"]
    command += ["--checks", "not_a_server_error,response_schema_conformance,content_type_conformance"]
    command += ["--header", "Authorization: Bearer secret", "--suppress-health-check", "filter_too_much"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=scratch)
    if done.returncode:
        print(done.stdout, done.stderr, file=sys.stderr)
        return peer("schemathesis"), "It finds a fault", False
    return peer("schemathesis"), f"{int(re.findall(r'([0-9]+) generated', done.stdout)[-1]):,} requests", True


def check_shapes(address: str, graph: Graph) -> Check:
    conforms, _, findings = pyshacl.validate(graph, shacl_graph=Graph().parse(f"{address}shapes"))
    if not conforms:
        print(findings[:3000], file=sys.stderr)
    verdict = f"{len(graph):,} triples {'conform' if conforms else 'do not conform'}"
    return f"Our shapes, under {peer('pyshacl')}", verdict, conforms


def main(data: Path, scratch: Path) -> None:
    store, port = scratch / "store", free_port()
    opinions = sorted((data / "us-scotus").glob("*.json"))[: MIX.opinions]
    ingest(store, *opinions, data / "eu-cjeu", "--base-iri", f"http://127.0.0.1:{port}/")
    orders = ({"id": number, "kind": "decision", "text": "See 999 U.S. 1."} for number in range(MIX.orders))
    records: list[Record] = [*orders, {"id": "landmark", "citations": ["999 U.S. 1"], "text": "Affirmed."}]
    ingest(store, write_records(scratch / "orders.jsonl", records), "--jurisdiction", "us")
    add_other_kinds(store, data, MIX)
    with serving(store, "--write-token", "secret", port=port) as (address, _):
        graph = Graph().parse(data=Client(address).send("/download/dump.nq").body, format="nt")
        rows = [check_shapes(address, graph), check_terms(data, address, graph), *check_clients(address, graph)]
        checks(["Check", "Result"], [*rows, *check_tables(Client(address)), check_api(address, scratch)])
