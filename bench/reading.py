"""Reading

`extract` reads every set of legal documents. For an XML file, the letters of its body must all be in the text, once,
and it must have as many articles or paragraphs as the source. For PDF and DOCX, the figure is the share of a
reference's five-word sequences that the text has. The German reference moves the quoted text of amendments elsewhere,
which costs any reader the sequences around it.
"""

import re
import subprocess
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from common import PROGRAM, extract, json_lines, run
from page import Row, at_least, goal, note, require, say, table
from peers import pdftotext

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


def check_xml(data: Path) -> None:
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
    note(*faults)
    whole = goal(f"{files.total() - len(faults):,}", not faults)
    say(f"{whole} of {files.total():,} XML files give all their text and their units.")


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


def references(data: Path) -> Iterator[Row]:
    for name, stem, body, least in [
        ("A US bill, PDF with line numbers", "us-bill-118hr8752rh", "legis-body", 0.95),
        ("A German gazette, PDF in two columns", "de-bgbl-2024-107", "body", 0.97),
    ]:
        pdf = data / "legal-pdfs" / f"{stem}.pdf"
        texts = (next(extract(pdf))["text"], run("pdftotext", pdf, "-"))
        ours, theirs = (recovered(text, pdf.with_suffix(".ref.xml"), body) for text in texts)
        yield name, at_least(ours, least, ".1%"), f"{theirs:.1%}", f"{least:.0%}"
    pairs = [(docx, docx.with_suffix(".ref.xml")) for docx in (data / "legal-documents").glob("*.docx")]
    pairs += [(docx, docx.with_suffix(".xml")) for docx in (data / "uk-find-case-law/parser").glob("*.docx")]
    scores = [
        recovered(next(extract(docx))["text"], reference, "judgmentBody", "body")
        for docx, reference in pairs
        if reference.exists()
    ]
    figure = f"mean {sum(scores) / len(scores):.1%}, worst {at_least(min(scores), 0.95, '.1%')}"
    yield f"{len(scores)} DOCX files", figure, "", "95%"


def read_set(folder: Path, patterns: list[str]) -> Row:
    paths = [path for one in patterns for path in ([folder] if one == "." else folder.glob(one))]
    done = subprocess.run([PROGRAM, "extract", "--only", "text", *paths], capture_output=True, text=True)
    kinds = Counter(record["kind"] for record in json_lines(done.stdout))
    failures = [line for line in done.stderr.splitlines() if line.startswith("failed")]
    require(kinds and bool(failures) == bool(done.returncode), done.stderr[-500:])
    note(*failures)
    read = ", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common())
    return f"`{folder.name}`", read, goal(str(len(failures)), not failures)


def main(data: Path, _: Path) -> None:
    table(["Input", "Jurigraph", pdftotext(), "Goal"], references(data))
    check_xml(data)
    table(["Set", "Read as", "Failed"], (read_set(data / name, patterns) for name, patterns in SETS.items()))
