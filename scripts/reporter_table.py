"""Writes the table of US reporters from Free Law Project's reporters-db.

Usage: reporter_table.py reporters.json > extractor/citations/tables/us-reporters.tsv
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path

SUPREME = {"us", "sct", "led", "led2d", "dall", "cranch", "wheat", "pet", "how", "black", "wall", "uslw", "uslexis"}
# Spellings that opinions use for these reporters, though the source lacks them or gives them to an obscure one.
USUAL = {"pac": "p", "fedapp": "fappx", "anncas": "amanncas"}
LOWER_TYPES = {"federal", "state", "state_regional", "neutral"}


def squeeze(spelling: str) -> str:
    return re.sub(r"[^a-z0-9]", "", spelling.lower())


def courts(key: str, cite_type: str) -> str:
    if key in SUPREME:
        return "supreme"
    return "lower" if cite_type in LOWER_TYPES else "any"


def main(path: str) -> None:
    covers: dict[str, str] = {}
    years: dict[str, list[int]] = defaultdict(list)
    variants: dict[str, set[str]] = defaultdict(set)
    for series in json.loads(Path(path).read_text(encoding="utf8")).values():
        for reporter in series:
            for name, edition in reporter["editions"].items():
                key = squeeze(name)
                covers.setdefault(key, courts(key, reporter["cite_type"]))
                years[key] += [int((edition["start"] or "1750")[:4]), int((edition["end"] or "9999")[:4])]
            for variant, name in reporter["variations"].items():
                variants[squeeze(name)].add(squeeze(variant))

    for spelling, key in USUAL.items():
        covers.pop(spelling, None)
        variants[key].add(spelling)

    print("# Made by scripts/reporter_table.py from reporters-db (Free Law Project, BSD 2-clause: see NOTICE).")
    print("# key, courts reported, first year, last year, other spellings (letters and digits only)")
    for key in sorted(covers):
        others = " ".join(sorted(variants[key] - covers.keys()))
        print(key, covers[key], min(years[key]), max(years[key]), others, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
