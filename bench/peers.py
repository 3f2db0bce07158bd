"""The peers that two benchmarks use."""

import logging
import subprocess
from pathlib import Path

from common import extract, shared, timed


def pdftotext() -> str:
    """With its version."""
    return f"pdftotext {subprocess.run(['pdftotext', '-v'], capture_output=True, text=True).stderr.split()[2]}"


def eyecite_seconds(data: Path) -> float:
    """For finding and resolving alone, in us-scotus."""

    def make(folder: Path) -> None:
        from eyecite import get_citations, resolve_citations
        from eyecite.tokenizers import HyperscanTokenizer

        logging.disable()
        texts, tokenizer = [one["text"] for one in extract(data / "us-scotus", "--only", "text")], HyperscanTokenizer()
        get_citations("1 U.S. 1", tokenizer=tokenizer)
        seconds = timed(lambda: sum(len(resolve_citations(get_citations(text, tokenizer=tokenizer))) for text in texts))
        (folder / "seconds").write_text(str(seconds))

    return float((shared("eyecite", make) / "seconds").read_text())
