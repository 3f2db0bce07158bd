"""Speed of reading

Each PDF that needs no OCR is read by a process of its own, so for a short file the start counts most. Each set of XML
files is read by one process, on one thread. The best of three runs counts.
"""

import statistics
import subprocess
from pathlib import Path

from common import PROGRAM, fastest
from page import Row, at_least, duration, say, table
from peers import pdftotext

XML_SETS = ["statutes-nl-bwb", "statutes-multi", "tota", "uk-find-case-law", "nl-rechtspraak", "eu-cjeu"]
RUNS = 3


def reading(paths: list[Path], threads: int) -> float:
    return fastest(PROGRAM, "extract", "--only", "text", "--threads", str(threads), *paths, runs=RUNS)


def needs_ocr(pdf: Path) -> bool:
    """Without a PATH the program asks for Tesseract, which is quicker than running it."""
    done = subprocess.run([PROGRAM, "extract", "--only", "text", pdf], env={"PATH": ""}, capture_output=True, text=True)
    return "tesseract" in done.stderr.lower()


def beside_pdftotext(pdfs: list[Path], theirs: list[float], threads: int) -> Row:
    ours = [reading([pdf], threads) for pdf in pdfs]
    by_file = [other / own for other, own in zip(theirs, ours, strict=True)]
    ratios = (sum(theirs) / sum(ours), statistics.median(by_file), min(by_file))
    return threads, duration(sum(ours)), *(at_least(ratio, threads, ".1f") for ratio in ratios), threads


def xml_speed(folder: Path) -> Row:
    files = list(folder.rglob("*.xml"))
    speed = sum(file.stat().st_size for file in files) / reading(files, 1) / 1e6
    return f"`{folder.name}`", at_least(speed, 50, ".0f"), 50


def main(data: Path, _: Path) -> None:
    pdfs = [pdf for pdf in sorted((data / "legal-pdfs").glob("*.pdf")) if not needs_ocr(pdf)]
    theirs = [fastest("pdftotext", pdf, "-", runs=RUNS) for pdf in pdfs]
    say(f"{pdftotext()} takes {duration(sum(theirs))} for the {len(pdfs)} PDFs.")
    header = ["Threads", "Time", "Times as fast, in all", "For the median file", "For the worst", "Goal"]
    table(header, (beside_pdftotext(pdfs, theirs, threads) for threads in (1, 2)))
    table(["XML", "MB a second", "Goal"], (xml_speed(data / name) for name in XML_SETS))
