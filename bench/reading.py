"""Reads every set of legal documents, and checks the text and parts against their sources and references.

Usage: reading.py DATA
"""

import json
import re
import subprocess
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from common import PROGRAM, extract, report

# Labels, indexes and references lie beside the documents in some sets, so each set is given by its documents.
SETS = {
    "us-scotus": ["."],
    "us-cap-alaska": ["json", "html"],
    "scotus-scdb": ["opinions"],
    "cz-decisions": ["madon", "nalus", "stella"],
    "de-decisions": ["oldp", "portals", "refex-benchmark/documents*.jsonl"],
    "br-lener": ["raw_text"],
    "in-legal-ner": ["."],
    "nl-rechtspraak": ["."],
    "eu-cjeu": ["."],
    "uk-find-case-law": ["."],
    "statutes-nl-bwb": ["."],
    "statutes-multi": ["."],
    "constitutions": ["."],
    "legal-pdfs": ["*.pdf", "*.ref.*"],
    "legal-documents": ["."],
    "canada-bills": ["."],
    "us-congress-bills": ["."],
    "washington-bills": ["."],
    "tota": ["."],
    "nl-bits": ["."],
}

# By root element: what is not body text; what quotes other documents; the unit, and the kinds of part that it gives.
AKN_QUOTES = "quotedStructure embeddedStructure subFlow toc authorialNote"
CLML_QUOTES = "BlockAmendment BlockExtract Tabular Form ScheduleBody"
FORMEX_OTHER = "CURR.TITLE BIB.INSTANCE BIB.JUDGMENT BIB.ORDER BIB.CONCLUSION"
USLM = ("meta page", "quotedContent toc notes footnote editorialNote", "section", "section")
FORMATS = {
    "toestand": ("meta-data bwb-inputbestand", "", "artikel", "article"),
    "akomaNtoso": ("meta del", AKN_QUOTES, "article", "article"),
    "Legislation": ("Metadata Contents Versions Resources", CLML_QUOTES, "P1", "section article"),
    "pLaw": USLM,
    "statuteCompilation": USLM,
    "bill": ("metadata meta endorsement distribution-code", "quoted-block quotedContent toc", "section", "section"),
    "ACT": (FORMEX_OTHER, "QUOT.S", "ARTICLE", "article"),
    "JUDGMENT": (FORMEX_OTHER, "QUOT.S", "NP.ECR", "paragraph"),
    "ORDER": (FORMEX_OTHER, "QUOT.S", "NP.ECR", "paragraph"),
    "open-rechtspraak": ("RDF", "", "", ""),
    "treaty": ("meta", "", "article", "article"),
    "dokumente": ("metadaten", "", "", ""),
}
# These formats keep headings and list labels in attributes or metadata, so our text rightly has more than their body.
ADDS_HEADINGS = {"treaty", "dokumente", "open-rechtspraak"}


def name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def pieces(element: Element, leave_out: set[str]) -> Iterator[str]:
    if name(element) not in leave_out and element.get("changed") != "deleted":
        yield element.text or ""
        for child in element:
            yield from pieces(child, leave_out)
            yield child.tail or ""


def count_units(element: Element, unit: str, leave_out: set[str]) -> int:
    if name(element) in leave_out or element.get("changed") == "deleted":
        return 0
    has_content = any(piece.strip() for piece in element.itertext()) or element.get("name") or element.get("number")
    return int(name(element) == unit and bool(has_content)) + sum(count_units(c, unit, leave_out) for c in element)


def letters(text: str) -> Counter[str]:
    return Counter(re.sub(r"[\W\d_]+", "", unicodedata.normalize("NFC", text)))


def check_xml(data: Path) -> bool:
    files: Counter[str] = Counter()
    faults = []
    for file in sorted(file for folder in SETS for file in (data / folder).rglob("*.xml")):
        root = ElementTree.fromstring(file.read_bytes().lstrip())
        if name(root) not in FORMATS:
            continue
        other, quotes, unit, kind = FORMATS[name(root)]
        [record] = extract(file, "--only", "text")
        files[name(root)] += 1
        theirs, ours = letters("".join(pieces(root, set(other.split())))), letters(record["text"])
        lost, doubled = (theirs - ours).total(), 0 if name(root) in ADDS_HEADINGS else (ours - theirs).total()
        units, parts = (
            count_units(root, unit, set(f"{other} {quotes}".split())),
            sum(p["kind"] in kind.split() for p in record["parts"]),
        )
        if lost or doubled or (units != parts and units):
            faults.append(f"  {file.name}: {lost} letters lost, {doubled} added, {parts} of {units} {unit}")
    print(*faults, sep="\n", end="\n" if faults else "")
    return report(
        "XML files with all their text once, and all their units",
        f"{files.total() - len(faults)} of {files.total()}",
        not faults,
    )


def sequences(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", unicodedata.normalize("NFC", text).lower())
    return Counter(zip(*(words[start:] for start in range(5)), strict=False))


def recovered(text: str, reference: Path, *bodies: str) -> float:
    """The share of the five-word sequences in the reference's body that the text has."""
    found = [element for element in ElementTree.parse(reference).iter() if name(element) in bodies]
    wanted = Counter(sequence for body in found for sequence in sequences(spaced(body)).elements())
    return (wanted & sequences(text)).total() / wanted.total()


def spaced(element: Element) -> str:
    """Markup inside a word doesn't split it, and any other markup does."""
    gap = "" if name(element) in ("span", "i", "b", "u", "ref", "inline") else " "
    return gap + (element.text or "") + "".join(spaced(child) + (child.tail or "") for child in element) + gap


def check_references(data: Path) -> bool:
    results = []
    for stem, body, target in [("us-bill-118hr8752rh", "legis-body", 0.95), ("de-bgbl-2024-107", "body", 0.97)]:
        pdf = data / "legal-pdfs" / f"{stem}.pdf"
        peer = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout
        texts = (next(extract(pdf))["text"], peer)
        ours, theirs = (recovered(text, pdf.with_suffix(".ref.xml"), body) for text in texts)
        results.append(report(pdf.name, f"{ours:.1%} (pdftotext {theirs:.1%})", ours >= target))
    pairs = [(docx, docx.with_suffix(".ref.xml")) for docx in (data / "legal-documents").glob("*.docx")]
    pairs += [(docx, docx.with_suffix(".xml")) for docx in (data / "uk-find-case-law/parser").glob("*.docx")]
    scores = [
        recovered(next(extract(docx))["text"], reference, "judgmentBody", "body")
        for docx, reference in pairs
        if reference.exists()
    ]
    figure = f"mean {sum(scores) / len(scores):.1%}, worst {min(scores):.1%}"
    return all([*results, report(f"{len(scores)} DOCX files", figure, min(scores) >= 0.95)])


def check_sets(data: Path) -> bool:
    results = []
    for folder, patterns in SETS.items():
        paths = [path for one in patterns for path in ([data / folder] if one == "." else (data / folder).glob(one))]
        run = subprocess.run([PROGRAM, "extract", "--only", "text", *paths], capture_output=True, check=False)
        kinds = Counter(json.loads(line)["kind"] for line in run.stdout.splitlines())
        failures = [line for line in run.stderr.decode().splitlines() if line.startswith("failed")]
        results.append(report(folder, f"{dict(kinds)}, {len(failures)} failed", not failures))
        print(*failures, sep="\n", end="\n" if failures else "")
    return all(results)


if __name__ == "__main__":
    sys.exit(not all([check(Path(sys.argv[1])) for check in (check_sets, check_xml, check_references)]))
