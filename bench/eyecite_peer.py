"""eyecite, the peer for US citations."""

import logging
import time

import eyecite
from eyecite.tokenizers import HyperscanTokenizer


def eyecite_seconds(texts: list[str]) -> float:
    """Finding and resolving alone: the text is in memory, and the patterns are compiled before the clock starts."""
    logging.disable()
    tokenizer = HyperscanTokenizer()
    eyecite.get_citations("1 U.S. 1", tokenizer=tokenizer)
    start = time.perf_counter()
    for text in texts:
        eyecite.resolve_citations(eyecite.get_citations(text, tokenizer=tokenizer))
    return time.perf_counter() - start
