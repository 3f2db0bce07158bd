"""What the benchmarks of the server share."""

import http.client
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.parse
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from common import PROGRAM


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes
    seconds: float


class Client:
    """One connection that is kept open."""

    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(urllib.parse.urlsplit(address).netloc)

    def send(
        self, path: str, method: str = "GET", body: bytes | None = None, headers: Mapping[str, str] | None = None
    ) -> Reply:
        start = time.perf_counter()
        self.connection.request(method, path, body, headers or {})
        response = self.connection.getresponse()
        return Reply(response.status, response.headers, response.read(), time.perf_counter() - start)

    def query(self, query: str, path: str = "/sparql", **fields: str) -> Reply:
        """Asks for CSV."""
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "text/csv"}
        return self.send(path, "POST", urllib.parse.urlencode({"query": query, **fields}).encode(), headers)


@contextmanager
def serving(store: Path, *options: str, port: int = 0) -> Iterator[tuple[str, int]]:
    """The server's address, which ends in a slash, and its process id."""
    command = [str(PROGRAM), "serve", "--store", str(store), "--bind", f"127.0.0.1:{port}", *options]
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(command, stderr=log) as server:
        try:
            while not (address := re.search(r"http://[\d.:]+/", Path(log.name).read_text())):
                if server.poll() is not None:
                    sys.exit(Path(log.name).read_text())
                time.sleep(0.002)
            yield address[0], server.pid
        finally:
            server.terminate()


@contextmanager
def scratch_or_kept(name: str) -> Iterator[Path]:
    """A folder for a store that takes long to make. It is kept for later runs under $JURIGRAPH_BENCH_STORES."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(os.environ.get("JURIGRAPH_BENCH_STORES", scratch), name)
        folder.mkdir(parents=True, exist_ok=True)
        yield folder
