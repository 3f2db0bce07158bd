"""ToTA's articles, read without the program, and their similarity."""

import xml.etree.ElementTree as ET
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from common import jurigraph, shared
from scipy.sparse import csr_matrix


@dataclass
class Article:
    id: str
    treaty: str
    is_investment: bool
    text: str


def english_articles(data: Path) -> list[Article]:
    roots = (ET.parse(file).getroot() for file in sorted((data / "tota/xml").glob("*.xml")))
    return [
        Article(
            article.attrib["article_identifier"],
            f"tota/{root.findtext('meta/treaty_identifier')}",
            is_investment(chapter),
            "".join(article.itertext()),
        )
        for root in roots
        if root.findtext("meta/language") == "en"
        for chapter in root.iter("chapter")
        for article in chapter.iter("article")
    ]


def tota_store(data: Path) -> Path:
    return shared("tota", lambda folder: jurigraph("ingest", data / "tota/xml", "--store", folder / "store")) / "store"


def is_investment(chapter: ET.Element) -> bool:
    return "invest" in chapter.get("name", "").lower()


def grams(text: str) -> set[str]:
    """In lower case, with white space folded."""
    folded = " ".join(text.lower().split())
    return {folded[start : start + 5] for start in range(len(folded) - 4)}


def incidence(sets: Iterable[set[str]]) -> Any:
    """A sparse row for each set, with a column for each gram."""
    numbers: dict[str, int] = {}
    rows = [np.array([numbers.setdefault(gram, len(numbers)) for gram in each], np.int32) for each in sets]
    columns = np.concatenate(rows)
    return csr_matrix((np.ones(len(columns), np.int32), columns, np.cumsum([0, *map(len, rows)])))


def jaccard(rows: Any, columns: Any) -> Any:
    shared = (rows @ columns.T).toarray()
    return shared / np.maximum(np.diff(rows.indptr)[:, None] + np.diff(columns.indptr) - shared, 1)
