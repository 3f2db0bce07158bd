"""Has spaCy's nl_core_news_md label Dutch text, as training data for the shipped parser.

Usage: dutch_treebank.py DATA STATUTES.conllu > dutch.conllu

STATUTES.conllu gives the tokens of statute sentences. Sentences of UD Dutch-Alpino dev are left out.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import spacy
from spacy.tokens import Doc, Token

PARTICLES = (
    "(aan|af|bekend|bij|door|goed|in|mede|mee|na|om|onder|op|over|plaats|terug|toe|uit|vast|voort|voor|weg)(?=...)"
)


def conllu_words(path: Path) -> Iterator[tuple[str, ...]]:
    for block in path.read_text().split("\n\n"):
        rows = (line.split("\t") for line in block.split("\n"))
        yield tuple(row[1] for row in rows if row[0].isdigit())


def alpino_words(folder: Path) -> Iterator[tuple[str, ...]]:
    for file in sorted(folder.rglob("*.xml")):
        leaves = {
            int(node.attrib["begin"]): word for node in ElementTree.parse(file).iter() if (word := node.get("word"))
        }
        yield tuple(word for _, word in sorted(leaves.items()))


def lemma_of(word: Token) -> str:
    """spaCy gives `zendt` the lemma `uitzenden` if it has mostly seen it with that particle."""
    lemma = str(word.lemma_).replace("_", "") or str(word.text)
    particle = re.match(PARTICLES, lemma) if word.pos_ == "VERB" else None
    return lemma[particle.end() :] if particle and not word.lower_.startswith(particle[0]) else lemma


def main(data: Path, statutes: Path) -> None:
    sources = [conllu_words(statutes), alpino_words(data / "alpino-treebank")]
    sources.append(conllu_words(data / "ud-treebanks/nl_lassysmall-ud-train-2017.conllu"))
    held_out = set(conllu_words(data / "ud-treebanks/nl_alpino-ud-dev.conllu"))
    sentences = dict.fromkeys(words for source in sources for words in source if 2 < len(words) < 70)
    parser = spacy.load("nl_core_news_md", exclude=["ner"])
    docs = (
        Doc(parser.vocab, words=list(words), sent_starts=[True] + [False] * (len(words) - 1))
        for words in sentences
        if words not in held_out
    )
    for doc in parser.pipe(docs):
        for word in doc:
            head, lemma = 0 if word.head == word else word.head.i + 1, lemma_of(word)
            columns = [word.i + 1, word.text, lemma, word.pos_, "_", str(word.morph) or "_", head, word.dep_.lower()]
            print(*columns, "_", "_", sep="\t")
        print()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
