"""Prints the licences of the libraries that the program contains. Run it from the root of the checkout."""

import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

LICENCE_FILE = re.compile(r"(?i)^(licen[cs]e|copying|copyright|notice|unlicense)(?!.*\.(rs|py|js|json|toml|sh)$)")

Library = tuple[str, Path]


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], stdout=subprocess.PIPE, text=True, check=True).stdout


def crates() -> Iterator[Library]:
    tree = cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    for crate in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            about = [crate["license"], *crate["authors"], crate["repository"]]
            heading = f"{crate['name']} {crate['version']} ({'; '.join(filter(None, about))})"
            yield heading, Path(crate["manifest_path"]).parent


def editor_packages() -> Iterator[Library]:
    for path, package in json.loads(Path("api/editor/package-lock.json").read_text())["packages"].items():
        # esbuild makes the bundle, and is no part of it.
        if path and not package.get("dev") and "esbuild" not in path:
            name = path.removeprefix("node_modules/")
            yield f"{name} {package['version']} ({package['license']})", Path("api/editor", path)


def main() -> None:
    libraries = [*crates(), *editor_packages()]
    users: defaultdict[str, set[str]] = defaultdict(set)
    for heading, folder in libraries:
        # Bundled C libraries and fonts have licences of their own in folders below.
        for file in sorted(folder.rglob("*")):
            if LICENCE_FILE.match(file.name) and file.is_file():
                users[file.read_text(errors="replace").strip()].add(heading.split()[0])
    print("Jurigraph contains these libraries, unchanged. Their source is published under these names and versions.")
    print("Where one offers the GPL beside another licence, Jurigraph uses it under the other.\n")
    print("\n".join(heading for heading, _ in libraries))
    for text, names in users.items():
        print(f"\n{'=' * 80}\nFrom {', '.join(sorted(names))}:\n\n{text}")


main()
