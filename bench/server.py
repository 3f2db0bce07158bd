"""What the benchmarks of the server share."""

import http.client
import json
import re
import socket
import subprocess
import tempfile
import time
import urllib.parse
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import PROGRAM
from page import require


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

    def json(self, path: str) -> Any:
        reply = self.send(path)
        require(reply.status == 200, f"{path} answers {reply.status}")
        return json.loads(reply.body)

    def items(self, path: str, field: str = "id") -> list[str]:
        return [item[field] for item in self.json(path)["items"]]

    def query(self, query: str, path: str = "/sparql", **fields: str) -> Reply:
        """Asks for CSV."""
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "text/csv"}
        return self.send(path, "POST", urllib.parse.urlencode({"query": query, **fields}).encode(), headers)

    def column(self, query: str) -> list[str]:
        """The values of a query with one variable."""
        reply = self.query(query)
        require(reply.status == 200, f"{query} answers {reply.status}: {reply.body[:300]!r}")
        return reply.body.decode().split()[1:]


@contextmanager
def serving(store: Path, *options: str, port: int = 0, verb: str = "serve") -> Iterator[tuple[str, int]]:
    """The server's address, which ends in a slash, and its process id."""
    command = [str(PROGRAM), verb, "--store", str(store), "--bind", f"127.0.0.1:{port}", *options]
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(command, stderr=log) as server:
        try:
            while not (address := re.search(r"http://[\d.:]+/", Path(log.name).read_text())):
                require(server.poll() is None, Path(log.name).read_text())
                time.sleep(0.002)
            yield address[0], server.pid
        finally:
            server.terminate()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
