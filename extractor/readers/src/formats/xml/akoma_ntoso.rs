//! Akoma Ntoso in any of its namespaces: acts, bills and judgments, Find Case Law's among them.

use jurigraph_document::{Date, Kind, Metadata, PartKind};
use jurigraph_ontology::Key;

use super::{common_role, lacks, text_of};
use crate::draft::Draft;
use crate::markup::{Element, Role, walk};
use crate::{ReadError, addresses, jurisdiction_code};

pub fn read(root: Element<'_>) -> Result<Draft, ReadError> {
    let main = root.children().next().ok_or_else(|| lacks("Akoma Ntoso", "document"))?;
    let kind = match main.name() {
        "judgment" | "judgement" => Kind::Decision,
        "documentCollection" if root.find("bill").is_some() => Kind::Bill,
        "bill" => Kind::Bill,
        _ => Kind::Statute,
    };
    let mut draft = walk(root, |element| role(element, kind));
    draft.kind = Some(kind);
    if let Some(meta) = main.child("meta") {
        identify(meta, main, &mut draft);
    }
    let front = || main.children().filter(|child| matches!(child.name(), "preface" | "coverPage" | "header"));
    let mut names = ["shortTitle", "docTitle", "longTitle"].into_iter();
    let title = names.find_map(|name| {
        front()
            .flat_map(Element::descendants)
            .filter(|found| found.name() == name)
            .filter_map(Element::text)
            .find(|title| !title.starts_with('('))
    });
    draft.metadata.title = draft.metadata.title.take().or(title);
    draft.has_caption = draft.metadata.title.is_none();
    let portion = || main.child("portionBody")?.children().next()?.child("heading")?.text();
    draft.fallback_title = main.attribute("name").filter(|name| name.contains(' ')).map(String::from).or_else(portion);
    Ok(draft)
}

fn value(parent: Option<Element<'_>>, name: &str) -> Option<String> {
    Some(parent?.child(name)?.first_attribute(&["value", "language"])?.into())
}

/// Editors' tools fill in 2999 and 9999 for a date that is not known yet.
fn date(level: Option<Element<'_>>) -> Option<Date> {
    let dated = level?.child("FRBRdate")?;
    let date = ["date", "name"].iter().find_map(|name| dated.attribute(name)?.parse::<Date>().ok());
    date.filter(|date| date.year() < 2900)
}

fn identify(meta: Element<'_>, main: Element<'_>, draft: &mut Draft) {
    let (work, expression) = (meta.find("FRBRWork"), meta.find("FRBRExpression"));
    let last_segment = |code: String| code.rsplit('/').next().unwrap_or_default().to_owned();
    let metadata = &mut draft.metadata;
    metadata.jurisdiction =
        value(work, "FRBRcountry").map(last_segment).and_then(|code| jurisdiction_code(code.split('-').next()?).ok());
    metadata.language =
        value(expression, "FRBRlanguage").and_then(|code| last_segment(code).parse().ok()).unwrap_or_default();
    metadata.date = date(work).or_else(|| main.find("docDate")?.attribute("date")?.parse().ok());

    for alias in work.into_iter().flat_map(Element::children).filter(|child| child.name() == "FRBRalias") {
        match (alias.attribute("name").as_deref(), alias.attribute("value")) {
            (Some(name), Some(number)) if name.starts_with("CELEX") => {
                metadata.add_key(Key::new(format!("eu/celex/{number}")))
            }
            (_, Some(ecli)) if ecli.starts_with("ECLI:") => draft.citations.push(ecli.into()),
            (None | Some("title"), Some(title)) if title.contains(' ') => metadata.title = Some(title.into()),
            _ => {}
        }
    }
    let uri = value(work, "FRBRuri").unwrap_or_default();
    let uri = uri.strip_prefix("eli/bund/").map_or(uri.clone(), |rest| format!("/akn/de/{rest}"));
    let key = addresses::target(&uri).map(|target| target.key);
    if draft.kind == Some(Kind::Decision) {
        metadata.title = value(work, "FRBRname").or(metadata.title.take());
        (metadata.court, metadata.docket) = (text_of(meta, "court"), text_of(main, "docketNumber"));
        // A neutral citation is no identity, and the High Court's divisions can share a number.
        match uri.split_once("caselaw.nationalarchives.gov.uk/id/") {
            Some((_, id)) => metadata.set_publisher_id(Key::new(format!("findcaselaw/{id}"))),
            None => {
                key.iter().filter(|key| key.reporter().is_none()).for_each(|key| metadata.set_publisher_id(key.clone()))
            }
        }
        key.into_iter().for_each(|key| metadata.add_key(key));
    } else {
        metadata.date = metadata.date.or_else(|| {
            uri.split('/').find_map(|segment| segment.parse().ok().filter(|date: &Date| date.year() < 2100))
        });
        add_act_key(metadata, key, main);
        let is_dated = |segment: &&str| segment.contains('@') || segment.len() == 10;
        let named = value(expression, "FRBRuri")
            .and_then(|uri| uri.split('/').rfind(is_dated)?.rsplit('@').next()?.parse::<Date>().ok());
        metadata.version = named.filter(|version| version.is_day());
    }
}

fn add_act_key(metadata: &mut Metadata, key: Option<Key>, main: Element<'_>) {
    let Some(key) = key.filter(|_| metadata.keys.is_empty()) else { return };
    let portion = main.child("portionBody").and_then(|body| body.children().next()?.attribute("eId"));
    portion.into_iter().for_each(|portion| metadata.add_key(Key::new(format!("{key}/{}", portion.replace('_', "/")))));
    metadata.add_key(key);
}

fn role(element: Element<'_>, kind: Kind) -> Role {
    let has = |name| element.child(name).is_some();
    let is_numbered = || element.child("num").is_some();
    match element.name() {
        "meta" | "del" | "img" | "documentRef" | "componentRef" => Role::Skip,
        _ if element.attribute("status").is_some_and(|status| status == "removed") => Role::Skip,
        "num" if element.parent().child("num").is_some_and(|first| !first.is(element)) => Role::Heading,
        "num" => Role::Number,
        "heading" => Role::Heading,
        "preface" | "coverPage" | "header" => Role::Part(PartKind::Header),
        "preamble" => Role::Part(PartKind::Preamble),
        "conclusions" => Role::Part(PartKind::Closing),
        "recital" => Role::Part(PartKind::Recital),
        "book" | "tome" => Role::Part(PartKind::Book),
        "part" => Role::Part(PartKind::Part),
        "title" => Role::Part(PartKind::Title),
        "chapter" => Role::Part(PartKind::Chapter),
        "subchapter" | "subtitle" | "subpart" => Role::Part(PartKind::Subchapter),
        "division" => Role::Part(PartKind::Division),
        "section" | "subsection"
            if has("article") || element.child("subsection").is_some_and(|inner| inner.child("article").is_some()) =>
        {
            Role::Part(PartKind::Subdivision)
        }
        "section" => Role::Part(PartKind::Section),
        "article" | "rule" => Role::Part(PartKind::Article),
        "paragraph" if kind == Kind::Decision => Role::Part(PartKind::Paragraph),
        "subsection" | "subrule" | "paragraph" => Role::Subunit,
        "subparagraph" | "point" | "item" | "indent" | "clause" | "subclause" | "level" if is_numbered() => {
            Role::Part(PartKind::Item)
        }
        "doc" if matches!(element.parent().name(), "attachment" | "component") && kind != Kind::Bill => {
            Role::Part(PartKind::Schedule)
        }
        "hcontainer" if element.attribute("name").is_some_and(|name| name == "schedule") => {
            Role::Part(PartKind::Schedule)
        }
        "hcontainer" | "level" | "tblock" | "subdivision" if has("heading") || is_numbered() => {
            Role::Part(PartKind::Division)
        }
        "quotedStructure" | "embeddedStructure" | "subFlow" | "toc" => Role::Quotation,
        "authorialNote" => Role::Note(if element.attribute("placement").is_some_and(|side| side == "side") {
            PartKind::Margin
        } else {
            PartKind::Footnote
        }),
        "ref" | "rref" => reference(element),
        "marker" | "eol" | "eop" => Role::Word,
        "docType" | "docNumber" | "docDate" | "docTitle" if !element.stands_in_text() => Role::Word,
        "ins" | "inline" | "date" | "term" | "def" | "mod" | "mref" | "quotedText" | "party" | "role" | "judge"
        | "person" | "courtType" | "neutralCitation" | "docketNumber" | "shortTitle" | "organization" => Role::Inline,
        "p" | "blockList" | "ol" | "ul" | "li" | "table" | "list" => Role::Block,
        _ => common_role(element),
    }
}

fn reference(element: Element<'_>) -> Role {
    let address = element.first_attribute(&["href", "from"]).unwrap_or_default();
    let by_citation = || jurigraph_citations::keys_of(&element.attribute("canonical")?, Some("uk")).pop();
    match address.strip_prefix(['#', '~']).filter(|anchor| !anchor.is_empty()) {
        Some(anchor) => addresses::link_inside(anchor),
        None => addresses::target(&address)
            .or_else(|| by_citation().map(Into::into))
            .map_or(Role::Inline, addresses::link_to),
    }
}
