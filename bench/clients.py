"""Uses a server of real documents with other people's clients and validators.

Usage: clients.py DATA
"""

import io
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pandas
import pyshacl
from common import report
from corpora import fill
from rdflib import OWL, RDF, RDFS, SH, Dataset, Graph, Literal, Namespace, URIRef
from rdflib.compare import isomorphic
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from rdflib.term import Node
from server import Client, serving
from SPARQLWrapper import CSV, JSON, POST, XML, SPARQLWrapper
from stores import ingest
from virtuoso import free_port

CITES = Namespace("http://purl.org/spar/cito/").cites
EDGES = f"SELECT ?a ?b {{ ?a <{CITES}> ?b }}"
COMUNICA = Path(__file__).parent / "comunica/node_modules/.bin/comunica-sparql"
FLINT = "http://ontology.tno.nl/normengineering/"
# The data has no ontology of the first three. FLINT declares the last an object property, yet gives it literals.
UNCHECKED = (str(RDF), str(RDFS), f"{FLINT}source#", f"{FLINT}flint#hasPostconditionValue")
TABLES = ["documents", "provisions", "mentions", "citations", "frames", "topics", "forecasts", "lineage"]


def comunica(source: str, query: str) -> set[tuple[str, ...]]:
    run = subprocess.run([COMUNICA, source, query], capture_output=True, text=True, check=True)
    return {tuple(row[name] for name in sorted(row)) for row in json.loads(run.stdout)}


def check_clients(address: str, graph: Graph) -> list[bool]:
    edges = {(str(citing), str(cited)) for citing, cited in graph.subject_objects(CITES)}
    remote = Graph(SPARQLStore(f"{address}sparql", context_aware=False))
    found = {"rdflib": {(str(citing), str(cited)) for citing, cited in remote.subject_objects(CITES)}}
    found["Comunica"] = {(row[0], row[1]) for row in comunica(f"{address}sparql", EDGES)}
    results = [report(f"{name} queries it", f"{len(rows)} edges", rows == edges) for name, rows in found.items()]
    for form, method in [(JSON, "GET"), (XML, POST), (CSV, POST)]:
        wrapper = SPARQLWrapper(f"{address}sparql", returnFormat=form)
        wrapper.setMethod(method)
        wrapper.setQuery(EDGES)
        body = wrapper.query().response.read()
        results.append(report(f"SPARQLWrapper: {form}, {method}", "", all(b.encode() in body for _, b in edges)))

    examples = {kind: min(map(str, graph.subjects(RDF.type, kind))) for kind in set(graph.objects(None, RDF.type))}
    wrong = []
    for iri in examples.values():
        forms = [Graph().parse(iri, format=form) for form in ("turtle", "xml", "json-ld", None)]
        forms.append(Graph().parse(f"{iri}.nt", format="nt"))
        own = set(graph.predicate_objects(URIRef(iri)))
        if any(not isomorphic(form, forms[0]) or set(form.predicate_objects(URIRef(iri))) != own for form in forms):
            wrong.append(iri)
    results.append(report("rdflib follows an IRI of each class", f"{len(examples)} classes {wrong or ''}", not wrong))
    cited = Counter(cited for _, cited in edges).most_common(1)[0][0]
    citing = comunica(cited, f"SELECT ?a {{ ?a <{CITES}> <{cited}> }}")
    is_whole = citing == {(one,) for one, other in edges if other == cited}
    return [*results, report("Comunica follows an IRI's pages of links", f"{len(citing)} citing works", is_whole)]


def check_terms(data: str, address: str, graph: Graph) -> bool:
    """Every term is defined, and no subject or object is of a class that its property's domain or range rules out."""
    schema = Graph().parse(f"{address}ontology")
    for file in [*Path(data, "vocabularies").glob("*.*"), *Path(data, "legal-schemas").glob("**/flint*.ttl")]:
        if file.suffix in (".ttl", ".owl", ".nq") and "shapes" not in file.name:
            for subject, predicate, value, _ in Dataset().parse(file).quads():
                schema.add((subject, predicate, value))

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
    return report("Terms against their ontologies", "; ".join(sorted(faults)) or f"{len(uses)} uses", not faults)


def check_tables(client: Client) -> list[bool]:
    results, works = [], set()
    for name in TABLES:
        table = pandas.read_csv(io.BytesIO(client.send(f"/download/{name}.csv").body))
        twin = pandas.read_parquet(io.BytesIO(client.send(f"/download/{name}.parquet").body))
        works |= set(table["work"]) if name == "documents" else set()
        is_met = table.shape == twin.shape and len(table) > 0 and set(table["work"]) <= works
        results.append(report(f"pandas reads {name}", f"{len(table)} rows", is_met))
    return results


def check_api(address: str) -> bool:
    command = ["schemathesis", "run", f"{address}api/openapi.json", "--seed", "1", "-n", "30"]
    checks = "not_a_server_error,response_schema_conformance,content_type_conformance"
    with tempfile.TemporaryDirectory() as folder:
        options = ["--checks", checks, "--header", "Authorization: Bearer secret", "--no-color"]
        # It reuses our ids, and then filters out those with slashes.
        options += ["--suppress-health-check", "filter_too_much"]
        run = subprocess.run(command + options, capture_output=True, text=True, cwd=folder)
    summary = [line.strip() for line in run.stdout.splitlines() if "generated," in line]
    return report("schemathesis", run.stdout if run.returncode else summary[-1], run.returncode == 0)


def main(data: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        store, port = Path(folder, "store"), free_port()
        base = ["--base-iri", f"http://127.0.0.1:{port}/"]
        ingest(store, *sorted(Path(data, "us-scotus").glob("*.json"))[:60], Path(data, "eu-cjeu"), *base)
        orders = ({"id": number, "kind": "decision", "text": "See 999 U.S. 1."} for number in range(600))
        records = [*orders, {"id": "landmark", "citations": ["999 U.S. 1"], "text": "Affirmed."}]
        Path(folder, "orders.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
        ingest(store, Path(folder, "orders.jsonl"), "--jurisdiction", "us")
        fill(store, data, statutes="BWBR0001840*", bills=10, treaties=6)
        with serving(store, "--write-token", "secret", port=port) as (address, _):
            graph = Graph().parse(data=Client(address).send("/download/dump.nq").body, format="nt")
            conforms, _, findings = pyshacl.validate(graph, shacl_graph=Graph().parse(f"{address}shapes"))
            results = [report("pySHACL", f"{len(graph):,} triples {'' if conforms else findings[:3000]}", conforms)]
            results += [check_terms(data, address, graph), *check_clients(address, graph)]
            return all([*results, *check_tables(Client(address)), check_api(address)])


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
