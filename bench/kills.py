"""Kills ingest, remove and rebuild at random moments, fills the disk under them, and deletes the projections.

After each, the store must open, pass `check`, hold each document whole in its old or its new state, and give the dump
of a clean run once the command is run again. The full disk is a small tmpfs, which takes the right to mount one.
Usage: kills.py DATA [KILLS]
"""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from common import PROGRAM, extract, report
from stores import dump, ingest, megabytes

SEED = 1
OPINIONS = 32
FULL_DISKS = 30
# It has nothing that repeats, so compression leaves it readable.
SECRET = "Qzx7Wv9KpJ3hYt5Bn2MfLd8Rg4Cs6"


@dataclass
class Case:
    command: list[str]
    seconds: float
    dump: list[bytes]
    documents: dict[str, object]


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
    file.write_text("".join(json.dumps(record) + "\n" for record in records[::2]))
    ingest(before, file)
    for record in records[2::4]:
        record["text"] = f"Corrected.\n\n{record['text'][:-200]}"
    file.write_text("".join(json.dumps(record) + "\n" for record in records))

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
        f"check: {check.stdout}{check.stderr}": check.returncode != 0,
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


def kill(store: Path, case: Case, chance: random.Random) -> bool:
    """Whether the command was still running."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([PROGRAM, *case.command, "--store", store], stdout=quiet, stderr=quiet)
    time.sleep(chance.uniform(0, case.seconds))
    process.kill()
    return process.wait() < 0


def fill_disk(before: Path, disk: Path, case: Case, chance: random.Random) -> tuple[Path, bool]:
    """Runs the command with little room, then makes room. Gives whether it ran out, and said so."""
    store = shutil.copytree(before, disk / "store")
    room = int(megabytes(before) * 1e6 * chance.random() ** 2 * 1.5)
    (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - room))
    result = run(store, *case.command)
    (disk / "filler").unlink()
    if result.returncode not in (0, 1) or result.returncode == 1 and not result.stderr.startswith(("error", "No lo")):
        sys.exit(f"a full disk gave status {result.returncode}: {result.stderr}")
    return store, result.returncode == 1


def summarise(name: str, counts: Counter[str], found: list[str]) -> bool:
    print(*sorted(set(found)), sep="\n", end="\n" if found else "")
    shares = ", ".join(f"{count} {command}" for command, count in counts.items())
    return report(f"{name}: {counts.total()} ({shares})", f"{len(found)} faults", not found)


def main(data: str, kills: str = "200") -> bool:
    chance = random.Random(SEED)
    with tempfile.TemporaryDirectory() as folder:
        before, cases = prepare(Path(data, "us-scotus"), Path(folder))
        old, store, disk = documents(before), Path(folder, "store"), Path(folder, "disk")

        counts, found = Counter[str](), list[str]()
        while counts.total() < int(kills):
            case = cases[counts.total() % len(cases)]
            was_killed = kill(shutil.copytree(before, store), case, chance)
            counts[case.command[0]] += was_killed
            found += faults(store, case, old, not was_killed)
            shutil.rmtree(store)
        is_met = summarise("Kills", counts, found)

        counts, found = Counter(), []
        for case in cases:
            for projections in (["graph"], ["search"], ["graph", "search"]):
                shutil.copytree(before, store, ignore=shutil.ignore_patterns(*projections))
                counts[case.command[0]] += 1
                found += faults(store, case, old, False)
                shutil.rmtree(store)
        is_met &= summarise("Deleted folders", counts, found)

        counts, found = Counter(), []
        disk.mkdir()
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk]).returncode:
            return report("Full disks", "not tried: no right to mount a tmpfs", False)
        try:
            while counts.total() < FULL_DISKS:
                case = cases[counts.total() % len(cases)]
                store, ran_out = fill_disk(before, disk, case, chance)
                counts[case.command[0]] += ran_out
                found += faults(store, case, old, not ran_out)
                shutil.rmtree(store)
        finally:
            subprocess.run(["umount", disk], check=True)
        return is_met & summarise("Full disks", counts, found)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
