"""Citations

The grammars are compared with other people's labels, and with publishers' markup that is first stripped from the input.
A span counts when it overlaps its counterpart. No Czech labels by people were available. The second Czech sample was
marked by JTagger's hidden Markov model, which also marks dates as decisions, so it has no goal. When the Dutch
decisions' misses were read, about half were texts that mention the same article number of another act.
"""

import csv
import html
import json
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from common import Record, conll_sentences, extract, jurigraph, select, write_records
from page import Row, at_least, note, table

Span = tuple[int, int]


class Overlap:
    """Counts the spans of each side that overlap one of the other."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.counts = {"missed": [0, 0], "extra": [0, 0]}

    def add(self, text: str, truth: list[Span], found: list[Span]) -> None:
        for side, own, others in (("missed", truth, found), ("extra", found, truth)):
            for start, end in own:
                is_hit = any(start < other_end and other_start < end for other_start, other_end in others)
                self.counts[side][0] += is_hit
                self.counts[side][1] += 1
                if not is_hit:
                    passage = f"{text[max(start - 40, 0) : start]}«{text[start:end]}»{text[end : end + 40]}"
                    note(self.name, side, " ".join(passage.split()))

    def share(self, side: str) -> float:
        hits, count = self.counts[side]
        return 100 * hits / max(count, 1)

    def recall(self, least: int | None) -> Row:
        found, count = self.counts["missed"]
        return share_row(self.name, found, count, least)

    def f1(self, least: int) -> Row:
        precision, recall = self.share("extra"), self.share("missed")
        f1 = at_least(2 * precision * recall / (precision + recall), least, ".1f")
        return self.name, f"F1 {f1} (precision {precision:.1f}, recall {recall:.1f})", least


def share_row(name: str, found: int, count: int, least: int | None) -> Row:
    return name, f"{at_least(found / count, least and least / 100, '.1%')} of {count:,}", f"{least}%" if least else ""


def of_texts(texts: Iterable[str], jurisdiction: str) -> list[Record]:
    records = ({"kind": "decision", "jurisdiction": jurisdiction, "text": text} for text in texts)
    with tempfile.TemporaryDirectory() as folder:
        return list(extract(write_records(Path(folder, "texts.jsonl"), records)))


def spans(record: Record, *kinds: str, origin: str = "") -> list[Span]:
    mentions = [each for each in record["mentions"] if each["kind"] in kinds and each["origin"].startswith(origin)]
    return [(mention["start"], mention["end"]) for mention in mentions]


def stripped(files: list[Path], elements: str, folder: Path) -> list[Path]:
    """Copies of the files without the tags of these elements."""
    for file in files:
        (folder / file.name).write_text(re.sub(rf"</?({elements})(\s[^>]*)?>", "", file.read_text()))
    return [folder / file.name for file in files]


def german(data: Path) -> list[Row]:
    sentences = conll_sentences(data / "de-ler/dev.conll")
    laws, decisions = Overlap("Laws (GS, VO, EUN)"), Overlap("Decisions (RS)")
    records = of_texts((" ".join(word for word, _ in sentence) for sentence in sentences), "de")
    for sentence, record in zip(sentences, records, strict=True):
        labelled: dict[str, list[Span]] = {name: [] for name in ("GS", "VO", "EUN", "RS")}
        start = 0
        for word, label in sentence:
            if (own := labelled.get(label[2:])) is not None:
                own.append((own.pop()[0] if label[0] == "I" and own else start, start + len(word)))
            start += len(word) + 1
        laws.add(record["text"], labelled["GS"] + labelled["VO"] + labelled["EUN"], spans(record, "act"))
        decisions.add(record["text"], labelled["RS"], spans(record, "decision"))
    return [laws.f1(92), decisions.f1(95)]


def indian(data: Path) -> list[Row]:
    items = [json.loads(line) for line in (data / "in-legal-ner/dev.jsonl").open()]
    scores = {label: Overlap(f"{label.title()}s") for label in ("PROVISION", "STATUTE", "PRECEDENT")}
    for item, record in zip(items, of_texts((item["text"] for item in items), "in"), strict=True):
        acts = [mention for mention in record["mentions"] if mention["kind"] == "act"]
        # One mention of ours covers a provision and its statute, where the labels have two.
        is_provision = r"(?i)\W*(sub|sec|ss?\b|u/s|art|rule|order|clause|chap|part|sch|reg\w+ \d|\d|\(\w+\))"
        has_name = r"(?<!the )(?<!said )(Act|Code|Rules|Regulations)|Constitution|[IC]\.? ?P\.? ?C|Cr\.? ?P|[A-Z]{3}A"
        provisions = [act for act in acts if re.match(is_provision, act["text"])]
        names = [act for act in acts if act not in provisions or re.search(has_name, act["text"])]
        found = {"PROVISION": provisions, "STATUTE": names}
        for label, score in scores.items():
            truth = [(each["start"], each["end"]) for each in item["entities"] if each["label"] == label]
            ours = [(act["start"], act["end"]) for act in found[label]] if label in found else spans(record, "decision")
            score.add(item["text"], truth, ours)
    return [score.f1(85) for score in scores.values()]


def czech_dockets(data: Path) -> list[Row]:
    linked = [file for file in (data / "cz-citation-graph").glob("*Co.csv")]
    dockets = [row["reference"] for file in linked for row in csv.DictReader(file.open())]
    parses = Overlap("Docket numbers of the linked rows")
    for record in of_texts(dockets, "cz"):
        parses.add(record["text"], [(0, len(record["text"]))], spans(record, "decision"))
    return [parses.recall(99)]


def czech_decisions(folder: Path, least: int | None) -> list[Row]:
    kinds = {"act": "act", "Zakon": "act", "judgment": "decision", "Rozhodnuti_soudu": "decision"}
    texts, truths = [], []
    for file in sorted(folder.rglob("*.*")):
        text, truth, opened = "", list[tuple[str, Span]](), dict[str, int]()
        for closes, name, words in re.findall(r"<(/?)([\w?]+)[^>]*>([^<]*)", file.read_text()):
            if closes and name in kinds:
                truth.append((kinds[name], (opened[name], len(text))))
            opened[name] = len(text)
            text += html.unescape(words)
        texts.append(text)
        truths.append(truth)
    scores = {kind: Overlap(f"{kind.title()}s") for kind in ("act", "decision")}
    for truth, record in zip(truths, of_texts(texts, "cz"), strict=True):
        for kind, score in scores.items():
            if tagged := [span for own, span in truth if own == kind]:
                score.add(record["text"], tagged, spans(record, kind))
    return [score.recall(least) for score in scores.values()]


def british(data: Path, scratch: Path) -> list[Row]:
    files, score = sorted((data / "uk-find-case-law/enriched").glob("*.xml")), Overlap("References")
    for marked, bare in zip(extract(*files), extract(*stripped(files, "ref", scratch)), strict=True):
        assert marked["text"] == bare["text"]
        score.add(bare["text"], spans(marked, "act", "decision", origin="publisher"), spans(bare, "act", "decision"))
    return [score.recall(95)]


def european(data: Path, scratch: Path) -> list[Row]:
    files, found, count = sorted((data / "eu-cjeu").glob("*.xml")), 0, 0
    for file, record in zip(files, extract(*stripped(files, r"REF\.DOC\.\w+|NO\.ECLI", scratch)), strict=True):
        cited = re.findall(r'<REF\.DOC\.ECR(?:(?!</REF).)*?ECLI="([^"]+)"', file.read_text(), re.DOTALL)
        keys = {target["key"] for mention in record["mentions"] for target in mention["targets"]}
        found += sum(f"ecli/{ecli}" in keys for ecli in cited)
        count += len(cited)
    return [share_row("Cited ECLIs", found, count, 100)]


def dutch_statutes(data: Path, scratch: Path) -> list[Row]:
    files, store = sorted((data / "statutes-nl-bwb").glob("*.xml")), scratch / "store"
    bare_files = stripped(files, "intref|extref", scratch)
    jurigraph("ingest", *bare_files, "--store", store)
    links: dict[tuple[str, str], list[tuple[Span, str]]] = {}
    for row in select(store, "SELECT ?mention ?target { ?mention a jg:Mention ; jg:refersTo ?target }"):
        if place := re.search(r"/id/(.*)/nl@(.*)/~mention_(\d+)-(\d+)", row["mention"]):
            target = unquote(row["target"]).split("/id/")[1]
            links.setdefault((place[1], place[2]), []).append(((int(place[3]), int(place[4])), target))

    records = list(extract(*files))
    held = {record["identity"] for record in records}
    inside, others = Overlap("The right article, for targets in the set"), Overlap("Other references")
    for marked, bare in zip(records, extract(*bare_files), strict=True):
        assert marked["text"] == bare["text"]
        own, found = links.get((marked["identity"], marked["version"] or ""), []), spans(bare, "act")
        for mention in (mention for mention in marked["mentions"] if mention["origin"] == "publisher"):
            target, span = mention["targets"][0], (mention["start"], mention["end"])
            if target["key"] in held:
                article = f"/~art_{target['provision'][0]}" if target["provision"] else ""
                wanted = f"{target['key']}{article}/"
                near = [(link, to) for link, to in own if link[0] < span[1] and span[0] < link[1]]
                inside.add(bare["text"], [span], [link for link, to in near if f"{to}/".startswith(wanted)])
            else:
                others.add(bare["text"], [span], [each for each in found if each[0] < span[1] and span[0] < each[1]])
    return [inside.recall(95), others.recall(95)]


def dutch_decisions(data: Path) -> list[Row]:
    """A reference counts as mentioned if the text has its article, and the longest word that opens its title."""
    files, found, count = sorted((data / "nl-rechtspraak").glob("*.xml")), 0, 0
    for file, record in zip(files, extract(*files), strict=True):
        pattern = r"(BWB[RV]\d+)&amp;(?:\w+=[^&\"]+&amp;)*artikel=([^&\"]+)[^>]*>([^<]*)"
        for number, article, label in set(re.findall(pattern, file.read_text())):
            written = rf"(?i)\bart(ikel|ikelen|t?\.?)\s+([^.;]{{0,60}}[ :])?{re.escape(article)}\b(?![:.]\d)"
            name = max(label.split()[:4], key=len).lower()
            if not (place := re.search(written, record["text"])) or name not in record["text"].lower():
                continue
            title = re.sub(r"\W+", "-", " ".join(label.lower().split()[:-1]))
            keys = [
                target["key"]
                for mention in record["mentions"]
                for target in mention["targets"]
                if [each.lower() for each in target["provision"][:1]] == [article.lower()]
            ]
            is_found = any(key.endswith(number) or title.startswith(key.removeprefix("nl/name/")) for key in keys)
            found, count = found + is_found, count + 1
            if not is_found:
                note("nl-rechtspraak missed", number, label, set(keys), repr(record["text"][place.start() :][:130]))
    return [share_row("Statute references that the text mentions", found, count, 90)]


def main(data: Path, scratch: Path) -> None:
    czech = data / "cz-decisions"
    sets = [
        ("German Legal Entity Recognition, dev", "Leitner, Rehm and Moreno-Schneider", german(data)),
        ("Indian Legal NER, dev", "OpenNyAI", indian(data)),
        ("Czech citation graph", "Harašta, Novotná and Šavelka", czech_dockets(data)),
        ("Czech decisions", "JTagger's published output", czech_decisions(czech / "jtagger-output", 95)),
        ("Czech decisions, second sample", "JTagger's model", czech_decisions(czech / "jtagger-on-madon", None)),
        ("Dutch regulations", "KOOP", dutch_statutes(data, scratch)),
        ("Dutch decisions", "De Rechtspraak", dutch_decisions(data)),
        ("UK judgments", "The National Archives", british(data, scratch)),
        ("CJEU judgments", "The Court", european(data, scratch)),
    ]
    rows = ([*(("", "") if index else names), *row] for *names, own in sets for index, row in enumerate(own))
    table(["Set", "Labels by", "What", "Found", "Goal"], rows)
