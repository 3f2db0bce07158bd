"""Kills and full disks

`ingest`, `remove` and `rebuild` are interrupted on a store of 32 opinions: by a kill at a random moment, by a full
disk, and by deleting the graph or the search index. After each, the store must open, pass `check`, hold each document
whole in its old or its new state, and give the dump of a clean run once the command is run again. Removed text must
then be in no file. The full disk is a small tmpfs.
"""

import random
import shutil
import sqlite3
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from common import PROGRAM, extract, write_records
from page import Check, checks, require, say
from stores import dump, ingest, megabytes

SEED = 1
OPINIONS = 32
KILLS, FULL_DISKS = 200, 30
# It has nothing that repeats, so compression leaves it readable.
SECRET = "Qzx7Wv9KpJ3hYt5Bn2MfLd8Rg4Cs6"


@dataclass
class Case:
    command: list[str]
    seconds: float
    dump: list[bytes]
    documents: dict[str, object]


Harm = Callable[[Path, Path, Case, random.Random], bool]


def run(store: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([PROGRAM, *arguments, "--store", store], capture_output=True, text=True)


def documents(store: Path) -> dict[str, object]:
    """What the library has of each work, but for its links."""
    query = """SELECT identity, title, metadata, text, parts, contents.mentions, bytes FROM works
               LEFT JOIN documents ON work = works.id LEFT JOIN contents ON contents.document = documents.id
               LEFT JOIN originals ON originals.document = documents.id"""
    with closing(sqlite3.connect(store / "library.sqlite")) as library:
        return {row[0]: row[1:] for row in library.execute(query)}


def prepare(opinions: Path, scratch: Path) -> tuple[Path, list[Case]]:
    """A store of opinions that cite each other, and the commands to interrupt with what each should leave."""
    read = list(extract(opinions, "--only", "citations"))
    cited = [{target["key"] for mention in one["mentions"] for target in mention["targets"]} for one in read]
    most_cited = max(read, key=lambda one: sum(not keys.isdisjoint(one["keys"]) for keys in cited))
    citing = [one for one, keys in zip(read, cited, strict=True) if not keys.isdisjoint(most_cited["keys"])]
    chosen = {one["id"]: one for one in [most_cited, *citing, *read]}.values()
    records = [
        {"id": str(number), "kind": "decision", "jurisdiction": "us", "title": one["title"], "text": one["text"]}
        | {"citations": [key for key in one["keys"] if key.startswith("us/case")]}
        for number, one in zip(range(OPINIONS), chosen, strict=False)
    ]
    records[0]["title"] = SECRET
    file, before = scratch / "opinions.jsonl", scratch / "before"
    ingest(before, write_records(file, records[::2]))
    for record in records[2::4]:
        record["text"] = f"Corrected.\n\n{record['text'][:-200]}"
    write_records(file, records)

    cases = []
    removing = ["remove", "local/opinions.jsonl/0", "local/opinions.jsonl/2"]
    for command in [["ingest", str(file)], removing, ["rebuild", "--base-iri", "https://law.example.org/"]]:
        store = shutil.copytree(before, scratch / command[0])
        start = time.perf_counter()
        run(store, *command).check_returncode()
        cases.append(Case(command, time.perf_counter() - start, dump(store), documents(store)))
    return before, cases


def faults(store: Path, case: Case, old: dict[str, object], has_ended: bool) -> list[str]:
    """Judges a copy for what a crash has left, since looking at a store already repairs it."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(store, Path(scratch, "store"))
        opens, held, check = run(copy, "status").returncode == 0, documents(copy), run(copy, "check")
    states = [case.documents] if has_ended else [old, case.documents]
    found = {
        "the store doesn't open": not opens,
        f"check: {' '.join((check.stdout + check.stderr).split())}": check.returncode != 0,
        "a document is lost or half there": any(
            all(held.get(name) != state.get(name) for state in states) for name in held | old | case.documents
        ),
        "the rerun fails": run(store, *case.command).returncode != 0,
        "removed text is in a file": case.command[0] == "remove"
        and any(SECRET.lower().encode() in file.read_bytes().lower() for file in store.rglob("*") if file.is_file()),
        "the dump differs": dump(store) != case.dump,
        "check fails after the rerun": run(store, "check").returncode != 0,
    }
    return [f"{case.command[0]}: {fault}" for fault, is_found in found.items() if is_found]


def kill(before: Path, store: Path, case: Case, chance: random.Random) -> bool:
    """Whether the command was still running."""
    shutil.copytree(before, store)
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([PROGRAM, *case.command, "--store", store], stdout=quiet, stderr=quiet)
    time.sleep(chance.uniform(0, case.seconds))
    process.kill()
    return process.wait() < 0


def fill_disk(before: Path, store: Path, case: Case, chance: random.Random) -> bool:
    """Runs the command with little room, then makes room. Gives whether it ran out, and said so."""
    shutil.copytree(before, store)
    room, filler = int(megabytes(before) * 1e6 * chance.random() ** 2 * 1.5), store.with_name("filler")
    filler.write_bytes(bytes(shutil.disk_usage(store).free - room))
    result = run(store, *case.command)
    filler.unlink()
    ran_out = result.returncode == 1 and result.stderr.startswith(("error", "No lo"))
    require(ran_out or result.returncode == 0, f"a full disk gave status {result.returncode}: {result.stderr}")
    return ran_out


def summary(name: str, counts: Counter[str], found: list[str]) -> Check:
    shares = ", ".join(f"{count} of `{command}`" for command, count in counts.items())
    return f"{counts.total()} {name}: {shares}", "; ".join(sorted(set(found))) or "None", not found


def interrupt(name: str, times: int, harm: Harm, before: Path, store: Path, cases: list[Case]) -> Check:
    """Each command in turn, until it has been interrupted. A run that ends first is judged too, but not counted."""
    counts, found, chance, old = Counter[str](), list[str](), random.Random(SEED), documents(before)
    for _ in range(10 * times):
        case = cases[counts.total() % len(cases)]
        was_interrupted = harm(before, store, case, chance)
        counts[case.command[0]] += was_interrupted
        found += faults(store, case, old, not was_interrupted)
        shutil.rmtree(store)
        if counts.total() == times:
            return summary(name, counts, found)
    return summary(name, counts, [*found, "too few runs were interrupted"])


def delete_projections(before: Path, store: Path, cases: list[Case]) -> Check:
    counts, found = Counter[str](), list[str]()
    for case, projections in product(cases, (["graph"], ["search"], ["graph", "search"])):
        shutil.copytree(before, store, ignore=shutil.ignore_patterns(*projections))
        counts[case.command[0]] += 1
        found += faults(store, case, documents(before), False)
        shutil.rmtree(store)
    return summary("deletions", counts, found)


def main(data: Path, scratch: Path) -> None:
    (before, cases), store, disk = prepare(data / "us-scotus", scratch), scratch / "store", scratch / "disk"
    rows = [interrupt("kills", KILLS, kill, before, store, cases), delete_projections(before, store, cases)]
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk]).returncode:
        say("**No full disk was tried**: only root may mount a tmpfs.")
    else:
        try:
            rows.append(interrupt("full disks", FULL_DISKS, fill_disk, before, disk / "store", cases))
        finally:
            subprocess.run(["umount", disk], check=True)
    checks(["Interruptions", "Faults"], rows)
