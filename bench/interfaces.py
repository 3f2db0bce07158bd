"""Every command, route and page

Each command of `--help`, each route of the API and each page runs on a small and on a large store. The benchmark fails
if one is left out. The stores hold copies of Supreme Court opinions that cite each other, short orders that all cite
the `landmark`, trade agreements, Canadian bills, and Dutch statutes and decisions, with topics. The `statute` is the
Algemene wet bestuursrecht, and the `opinion` is the most cited one.

A command on files gets a small input and one that is ten times as large. `serve` and `demo` are timed to their first
answer. `harvest` asks a mirror on loopback. One client sends the requests, with the query cache off. What is quick and
changes nothing runs once to warm up, and is then timed again. Anything else runs once.
"""

import json
import math
import re
import shlex
import shutil
import statistics
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

import interface_cases as cases
from common import PROGRAM, ROOT, answer, fastest, jurigraph, write_records
from corpora import LARGE, SMALL, landmarks, mixed_store, read_bills
from page import Fault, Row, duration, require, table
from server import Client, serving
from stores import copy
from topics_common import drawn_documents, drawn_topics, write_bags, write_vocabulary
from tota import english_articles

TOKEN = "a-token-for-the-benchmark"
# Anything slower than this runs once.
QUICK_SECONDS = 0.3
# By table and row: the seconds on the small store, and on the large one.
Times = dict[str, dict[str, list[float]]]


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def govinfo_mirror(data: Path, folder: Path) -> Iterator[str]:
    listing = folder / "bulkdata/json/BILLS/119/1/hr"
    listing.parent.mkdir(parents=True)
    (folder / "files").symlink_to(data / "legal-documents")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=str(folder))) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        files = [{"link": f"{address}files/{file.name}"} for file in (folder / "files").glob("BILLS-119hr*.xml")]
        listing.write_text(json.dumps({"files": files}))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield address


def write_inputs(data: Path, folder: Path, scale: int) -> dict[str, Path]:
    def written(name: str, text: str) -> Path:
        (folder / name).write_text(text)
        return folder / name

    def first(count: int, file: str, separator: str) -> Path:
        return written(Path(file).name, separator.join((data / file).read_text().split(separator)[:count]) + separator)

    opinions = sorted((data / "scotus-scdb/opinions").iterdir())[: 50 * scale]
    decisions = [{"kind": "decision", "jurisdiction": "us", "text": file.read_text()} for file in opinions]
    (folder / "texts").mkdir()
    for file in opinions:
        shutil.copy(file, folder / "texts")
    articles = ({"id": each.id, "text": each.text} for each in english_articles(data)[: 3000 * scale])
    bills = read_bills(data, "canada-bills", "train")[:: 20 // scale]
    return {
        "opinions": write_records(folder / "opinions.jsonl", decisions),
        "folder": folder / "texts",
        "text": written("text.txt", "".join(one["text"] for one in decisions)[: 100_000 * scale]),
        "treebank": first(30 * scale, "ud-treebanks/en_ewt-ud-train.conllu", "\n\n"),
        "entities": first(200 * scale, "de-ler/dev.conll", "\n\n"),
        "roles": first(40 * scale, "flint-roles-nl/roles-dev.csv", "\n"),
        "bags": write_bags(folder / "bags.ldac", drawn_documents(drawn_topics(), 1000 * scale, 150)),
        "vocabulary": write_vocabulary(folder / "vocabulary.txt"),
        "bills": write_records(folder / "bills.jsonl", bills),
        "articles": write_records(folder / "articles.jsonl", articles),
        "one_opinion": written("one.txt", decisions[0]["text"]),
        "one_bill": write_records(folder / "one.jsonl", read_bills(data, "canada-bills", "dev")[:1]),
        "one_treaty": data / "tota/xml/pta_449.xml",
        "interpretation": data / "flint-expert-models/flint-json/flint-example-awb.json",
        "out": folder,
    }


def settled(once: Callable[[], float], repeats: int) -> float:
    """Not a number if it fails, so that the other cases go on."""
    try:
        first = once()
        return statistics.median(once() for _ in range(repeats)) if repeats and first < QUICK_SECONDS else first
    except Fault as fault:
        print(fault, file=sys.stderr)
        return math.nan


def time_command(case: str, store: Path, values: dict[str, str], repeats: int) -> float:
    words = [word.format_map(values) for word in shlex.split(case)]
    place = [] if "--store" in words else ["--store", str(store)]
    return settled(lambda: fastest(PROGRAM, *words, *place, runs=1), repeats)


def bodies(values: dict[str, str]) -> dict[str, tuple[str, str]]:
    text = Path(values["one_opinion"]).read_text()
    norm = "Onze Minister kan de vergunning intrekken indien de vreemdeling onjuiste gegevens heeft verstrekt."
    correction = {"document": values["other_order"], "text": "999 U.S. 1", "action": "suppress"}
    note = ("text/turtle", f'<http://localhost:7878/id/{values["opinion"]}> <urn:note> "Read" .')
    return {
        "/api/lookup": ("application/json", json.dumps({"text": text})),
        "/api/link": ("text/plain", text),
        "/api/predict": ("application/json", json.dumps({"text": norm})),
        "/link": ("application/x-www-form-urlencoded", urlencode({"text": text})),
        "/api/documents": ("application/octet-stream", text),
        "/api/corrections": ("application/json", json.dumps(correction)),
        "/graph": note,
        "/graph/notes": note,
    }


def method_and_path(case: str) -> tuple[str, str]:
    method, _, path = case.rpartition(" ")
    return method or "GET", path


def time_request(case: str, address: str, values: dict[str, str], repeats: int) -> float:
    method, path = method_and_path(case.format_map(values))
    headers, body, client = {"Authorization": f"Bearer {TOKEN}"}, None, Client(address)
    if method in ("POST", "PUT"):
        headers["Content-Type"], text = bodies(values)[path.split("?")[0]]
        body = text.encode()

    def once() -> float:
        reply = client.send(path, method, body, headers)
        require(reply.status < 400, f"{method} {path} answers {reply.status}: {reply.body[:300]!r}")
        return reply.seconds

    return settled(once, repeats)


def named_queries(client: Client) -> Iterator[str]:
    for query in client.json("/api/queries"):
        given = {name: cases.QUERY_VALUES[name] for name in query["parameters"] if name in cases.QUERY_VALUES}
        yield f"/api/queries/{query['name']}?{urlencode(given, safe='/{}')}".rstrip("?")


def time_start(store: Path, verb: str) -> float:
    start = time.perf_counter()
    with serving(store, verb=verb) as (address, _):
        require(Client(address).query("ASK { ?s ?p ?o }").status == 200, f"{verb} gives no answer")
        return time.perf_counter() - start


def time_store(store: Path, files: dict[str, str], times: Times) -> set[str]:
    """Gives the routes that the API describes."""
    times["Command on a store"]["serve"].append(time_start(store, "serve"))
    times["Command without input"]["demo"].append(time_start(store.with_name("demo"), "demo"))
    with serving(store, "--query-cache", "0") as (address, _):
        values, client = files | landmarks(Client(address)), Client(address)
        paths, queries = client.json("/api/openapi.json")["paths"], list(named_queries(client))
        groups = {"API": cases.API, "Named query": queries, "Linked data": cases.LINKED_DATA, "Page": cases.PAGES}
        for group, requests in groups.items():
            for case in requests:
                times[group][case].append(time_request(case, address, values, 5))
    for group, commands, repeats in (
        ("Command on a store", cases.READING_COMMANDS, 3),
        ("Command on a store", cases.CHANGING_COMMANDS, 0),
        ("Command on files", cases.STORELESS_COMMANDS, 1),
        ("Command without input", cases.PLAIN_COMMANDS, 0),
    ):
        for case in commands:
            times[group][case].append(time_command(case, store, values, repeats))
    with serving(store, "--write-token", TOKEN) as (address, _):
        for case in cases.WRITES:
            times["Write by HTTP"][case].append(time_request(case, address, values, 0))
    return {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}


def commands(*parent: str) -> Iterator[tuple[str, ...]]:
    listing = re.search(r"^Commands:\n(.*?)\n\n", jurigraph(*parent, "-h"), re.MULTILINE | re.DOTALL)
    if not listing:
        yield parent
    for name in re.findall(r"^  (?!help )([a-z-]+)", listing[1] if listing else "", re.MULTILINE):
        yield from commands(*parent, name)


def untimed(timed: list[str], described: Iterable[str]) -> list[str]:
    """The portal's routes are in no description, so they are taken from the source."""
    source = "".join(file.read_text() for file in (ROOT / "api/src").rglob("*.rs"))
    routes = [*described, *(f"{{method}} {path}" for path in re.findall(r'\.route\(\s*"(.*?)"', source))]
    requests = [" ".join(method_and_path(case)).split("?")[0] for case in timed]
    missing = [route for route in routes if not any(re.fullmatch(re.sub("{.*?}", ".+", route), r) for r in requests)]
    return missing + [
        " ".join(words) for words in commands() if all(tuple(case.split()[: len(words)]) != words for case in timed)
    ]


def row(case: str, small: float, large: float) -> Row:
    figures = (
        ["**Failed**"] if math.isnan(small + large) else [duration(small), duration(large), f"{large / small:.1f}"]
    )
    return [f"`{case}`", *figures]


def main(data: Path, scratch: Path) -> None:
    times: Times = defaultdict(lambda: defaultdict(list))
    sizes = []
    with govinfo_mirror(data, scratch / "mirror") as mirror:
        for mix, scale in ((SMALL, 1), (LARGE, 10)):
            (folder := scratch / mix.name).mkdir()
            files = {name: str(path) for name, path in write_inputs(data, folder, scale).items()}
            store = copy(mixed_store(data, mix), folder / "store")
            status = answer("status", "--store", store)
            kinds = (status["works_by_kind"][kind] for kind in ("statute", "treaty", "bill"))
            sizes.append([mix.name.title(), status["works"], mix.opinions, mix.orders, *kinds])
            described = time_store(store, files | {"mirror": mirror}, times)
    table(["Store", "Works", "Opinions", "Orders", "Statutes", "Treaties", "Bills"], sizes)
    for group, rows in times.items():
        table([group, "Small", "Large", "Ratio"], (row(case, *pair) for case, pair in rows.items()))
    missing = untimed([case for rows in times.values() for case in rows], described)
    require(not missing, f"nothing times {', '.join(missing)}")
    require(not any(math.isnan(sum(pair)) for rows in times.values() for pair in rows.values()), "some cases failed")
