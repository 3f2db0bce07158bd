//! A document's page.

use std::collections::HashSet;

use askama::Template;
use jurigraph_document::{Kind, Part, PartKind, Span};
use jurigraph_graph::Held;

use super::body::Body;
use super::charts::{Neighbourhood, Years};
use super::{Page, counted, grouped, percent, render};
use crate::json::bills::Bill;
use crate::json::citations::{Authority, Citing};
use crate::json::documents::{Document, Similar, WorkSummary};
use crate::json::excerpt::opening;
use crate::json::paging::{self, Paging};
use crate::json::topics::Weight;
use crate::json::treaties::Treaty;
use crate::reader::{Located, Reader};

const CITING_SHOWN: u32 = 10;
const SIMILAR_SHOWN: u32 = 5;
const BILLS_SHOWN: usize = 20;
/// A longer table of contents leaves out its lowest level.
const MOST_CONTENTS: usize = 300;
const CAPTION_BYTES: usize = 1000;

#[derive(Template)]
#[template(path = "document.html")]
struct DocumentPage<'a> {
    root: &'a str,
    document: Document,
    held: &'a Held,
    citations: Vec<String>,
    body: Body<'a>,
    contents: Vec<Heading>,
    cited_by: &'a paging::Page<Citing>,
    by_year: Option<Years>,
    authorities: &'a [Authority],
    neighbourhood: Option<Neighbourhood<'a>>,
    treaty: Option<Treaty>,
    bill: Option<Bill>,
    /// The bills that made or would amend a statute.
    bills: Vec<WorkSummary>,
    topics: Vec<Weight>,
    similar: Vec<Similar>,
    is_editable: bool,
}

struct Heading {
    anchor: String,
    label: String,
    depth: usize,
}

/// How others cite a decision: its ECLI, and its places in reporters as its caption spells them, or else as keys.
fn citations(Held { metadata, text, .. }: &Held) -> Vec<String> {
    let keys = metadata.keys.iter().filter(|_| metadata.kind == Kind::Decision);
    let eclis = keys.clone().filter_map(|key| key.as_str().strip_prefix("ecli/")).map(String::from);
    let reported: Vec<_> = keys.filter(|key| key.reporter().is_some()).collect();
    let caption = if reported.is_empty() { "" } else { &text[..text.floor_char_boundary(CAPTION_BYTES)] };
    let mut own = jurigraph_citations::find_in(caption, metadata.jurisdiction.as_deref());
    let mut seen = HashSet::new();
    own.retain(|mention| {
        mention.targets.first().is_some_and(|target| reported.contains(&&target.key) && seen.insert(target.key.clone()))
    });
    let spellings = own.iter().map(|mention| opening(&caption[mention.span], 100));
    eclis.chain(spellings).chain(reported.iter().filter(|_| own.is_empty()).map(ToString::to_string)).collect()
}

fn contents(held: &Held) -> Vec<Heading> {
    let depth = |part: &Part| std::iter::successors(part.parent, |&outer| held.parts[outer].parent).count();
    let is_listed =
        |part: &&Part| part.kind != PartKind::Header && !part.kind.is_run_in() && part.body_start > part.span.start;
    let mut listed: Vec<_> = held.parts.iter().filter(is_listed).collect();
    if listed.len() > MOST_CONTENTS && listed.iter().any(|part| part.kind.is_grouping()) {
        listed.retain(|part| part.kind.is_grouping() || part.kind == PartKind::Schedule);
    }
    if listed.is_empty() {
        listed.extend(
            held.parts.iter().filter(|part| part.number.is_some() && part.parent.is_none() && !part.kind.is_note()),
        );
    }
    let heading = |part: &Part| {
        let label = match &part.number {
            Some(number) if part.body_start == part.span.start => format!(
                "{number}. {}",
                opening(held.text[part.span].trim_start_matches(number.as_str()).trim_start_matches('.'), 45)
            ),
            _ => opening(&held.text[Span::new(part.span.start, part.body_start)], 70),
        };
        Heading { anchor: held.name.at(&part.id).anchor(), label, depth: depth(part).min(3) }
    };
    listed.into_iter().map(heading).collect()
}

pub fn page(reader: &Reader<'_>, root: &str, located: &Located) -> Page {
    let ((held, whole), work, library) = (reader.open(located)?, &located.work, reader.library);
    let cited_by = reader.cited_by(work, "", &Paging::first(CITING_SHOWN), true)?;
    let mut authorities: Vec<_> = reader.authorities(&held, whole).into_values().collect();
    authorities.sort_by_key(|authority| std::cmp::Reverse(authority.mentions));
    let frames = if work.kind == Kind::Statute { library.frames(located.document)? } else { Vec::new() };
    let citers = if work.kind.has_provisions() { library.citers_by_provision(work.id)? } else { Default::default() };
    // A treaty that has only just arrived has no clauses yet.
    let (treaty, clauses) = (work.kind == Kind::Treaty).then(|| reader.treaty(located).ok()).flatten().unzip();
    let (cited, citing) =
        (authorities.iter().map(|cited| &cited.work), cited_by.items.iter().map(|citing| &citing.work));
    render(&DocumentPage {
        root,
        document: reader.document(work, &held.metadata)?,
        citations: citations(&held),
        contents: contents(&held),
        body: Body {
            held: &held,
            root,
            frames,
            citers,
            clauses: clauses.into_iter().flatten().map(|clause| (clause.path.clone(), clause)).collect(),
        },
        treaty,
        bill: reader.bill(work)?,
        bills: [library.bills_that_became(work.id)?, library.bills_amending(work)?]
            .iter()
            .flatten()
            .take(BILLS_SHOWN)
            .map(|bill| reader.summary(bill))
            .collect(),
        topics: reader.weights(work)?.into_iter().filter(|weight| weight.is_main).collect(),
        similar: reader.similar(work, SIMILAR_SHOWN)?,
        by_year: Years::of_works("Citing works by year", library.citers_by_year(work.id, "")?),
        neighbourhood: Neighbourhood::new(root, cited.collect(), citing.collect()),
        is_editable: reader.app.settings.write_token.is_some(),
        held: &held,
        cited_by: &cited_by,
        authorities: &authorities,
    })
}
