"""Tags and parses the paragraphs of a file. Prints spaCy's version, the words and the seconds."""

import json
import sys
import time
from pathlib import Path

import spacy

parser, paragraphs = spacy.load("nl_core_news_md", exclude=["ner"]), Path(sys.argv[1]).read_text().split("\n\n")
start = time.perf_counter()
words = sum(len(doc) for doc in parser.pipe(paragraphs))
print(json.dumps([spacy.__version__, words, time.perf_counter() - start]))
