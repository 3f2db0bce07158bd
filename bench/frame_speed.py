"""Speed of frames

`extract --only frames` reads, tags and parses the Vreemdelingenwet and makes its frames, on one thread. spaCy only tags
and parses its paragraphs, with `nl_core_news_md` loaded before the clock starts, and without its entity recogniser.
"""

import json
import os
from pathlib import Path

from common import PROGRAM, ROOT, extract, fastest, run
from page import at_least, duration, require, say

GROUND = "de vreemdeling onjuiste gegevens over zijn verblijf heeft verstrekt of"
LONG_SENTENCE = f"Onze Minister kan de vergunning intrekken indien {' '.join([GROUND] * 200)} hij vertrekt."


def frames_seconds(*arguments: str | Path) -> float:
    return fastest(PROGRAM, "extract", *arguments, "--only", "frames", "--threads", "1")


def main(data: Path, scratch: Path) -> None:
    act, file = next((data / "statutes-nl-bwb").glob("BWBR0011823*")), scratch / "text.txt"
    ours, text = frames_seconds(act), next(extract(act, "--only", "text"))["text"]
    if Path(python := os.environ.get("SPACY_PYTHON", "")).is_file():
        file.write_text(text)
        version, words, theirs = json.loads(run(python, ROOT / "bench/spacy_peer.py", file))
        say(f"""Jurigraph does {words / ours:,.0f} words a second, and spaCy {version} does {words / theirs:,.0f}:
            {at_least(theirs / ours, 3, ".1f")} times as fast (goal 3).""")
    else:
        say(f"""Jurigraph does {len(text.split()) / ours:,.0f} words a second. **The peer was not available**: install
            micromamba, or set `SPACY_PYTHON` to a Python that has spaCy and the model.""")

    file.write_text(LONG_SENTENCE)
    long = (file, "--kind", "statute", "--jurisdiction", "nl")
    require(next(extract(*long))["frames"], "the long sentence gives no frame")
    seconds = frames_seconds(*long)
    say(f"An invented sentence of {len(LONG_SENTENCE.split()):,} words gives frames in {duration(seconds)}.")
