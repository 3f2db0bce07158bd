"""A takedown and a check at scale

This is the larger store of [Scale](#scale). `remove` takes one opinion down beside a running server, and `check` then
compares the graph and the search index with the library. Each runs once.
"""

import subprocess
import time
from pathlib import Path

from common import PROGRAM, answer, measure
from page import duration, require, table
from scale import SIZES, scaled_corpus
from server import Client, serving


def main(data: Path, _: Path) -> None:
    store = scaled_corpus(data, SIZES[-1]) / "store"
    documents = answer("status", "--store", store)["documents"]
    with serving(store) as (address, _pid):
        name = Client(address).items("/api/documents?order=cited")[0]
        require(Client(address).column(f"SELECT ?p {{ <id/{name}> ?p ?o }}"), f"{name} is not served")
        start = time.perf_counter()
        with subprocess.Popen([PROGRAM, "remove", name, "--store", store], stdout=subprocess.DEVNULL) as removing:
            while Client(address).column(f"SELECT ?p {{ <id/{name}> ?p ?o }}"):
                require(not removing.poll() and time.perf_counter() - start < 3600, f"{name} is still served")
                time.sleep(0.005)
            hidden = time.perf_counter() - start
        purged = time.perf_counter() - start
        require(removing.returncode == 0, "remove failed")
    rows = [
        ("`remove` of the most cited, until it is no longer served", duration(hidden)),
        ("Until it is purged", duration(purged)),
        ("`check`", measure(PROGRAM, "check", "--store", store)),
    ]
    table([f"{documents:,} documents", "Cost"], rows)
