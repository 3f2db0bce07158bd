"""Times tagging, parsing and frames on one core, beside spaCy's nl_core_news_md without its entity recogniser.

Usage: frame_speed.py DATA
"""

import sys
import time
from pathlib import Path

import spacy
from common import PROGRAM, extract, fastest, report


def main(data: Path) -> bool:
    act = next((data / "statutes-nl-bwb").glob("BWBR0011823*"))
    paragraphs = next(extract(act, "--only", "text"))["text"].split("\n\n")
    parser = spacy.load("nl_core_news_md", exclude=["ner"])
    start = time.perf_counter()
    words = sum(len(doc) for doc in parser.pipe(paragraphs))
    peer = time.perf_counter() - start
    ours = fastest(PROGRAM, "extract", act, "--only", "frames", "--threads", "1")
    figure = f"{words / ours:,.0f} words/s against {words / peer:,.0f}: {peer / ours:.1f} times as fast"
    return report("Frames of the Vreemdelingenwet", figure, peer / ours >= 3)


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])))
