"""Times PDF text beside pdftotext, and XML by the megabyte.

Usage: reading_speed.py DATA
"""

import sys
from pathlib import Path

from common import PROGRAM, extract, fastest, report

XML_SETS = ["statutes-nl-bwb", "statutes-multi", "tota", "uk-find-case-law", "nl-rechtspraak", "eu-cjeu"]


def reading(paths: list[Path], threads: int) -> float:
    return fastest(PROGRAM, "extract", "--only", "text", "--threads", str(threads), *paths)


def main(data: Path) -> bool:
    results = []
    pdfs = [pdf for pdf in sorted((data / "legal-pdfs").glob("*.pdf")) if "ocr_pages" not in next(extract(pdf))]
    peer = [fastest("pdftotext", pdf, "-") for pdf in pdfs]
    for threads in (1, 2):
        ours = [reading([pdf], threads) for pdf in pdfs]
        ratios = sorted(theirs / own for theirs, own in zip(peer, ours, strict=True))
        figure = (
            f"{sum(ours):.2f} s against {sum(peer):.2f} s: {sum(peer) / sum(ours):.1f} times as fast; "
            f"by file {ratios[0]:.1f} to {ratios[-1]:.1f}, median {ratios[len(ratios) // 2]:.1f}"
        )
        results.append(report(f"{len(pdfs)} PDFs on {threads} threads", figure, sum(peer) / sum(ours) >= threads))
    for name in XML_SETS:
        files = [file for file in (data / name).rglob("*.xml")]
        speed = sum(file.stat().st_size for file in files) / reading(files, 1) / 1e6
        results.append(report(f"{name}, XML on one thread", f"{speed:.0f} MB/s", speed >= 50))
    return all(results)


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])))
