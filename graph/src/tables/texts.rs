//! The tables of documents and of what is found in their texts.

use jurigraph_document::{CodePoints, Frame, Mention, Span, innermost_part, own_span};
use jurigraph_ontology::Name;

use super::formats::Type::{Integer, Text};
use super::{Layout, Rows, row};
use crate::error::Result;
use crate::library::{DocumentId, Held, Snapshot, Work};
use crate::linker::Link;

fn by_document(
    library: &Snapshot<'_>,
    work: &Work,
    rows: impl Fn(DocumentId, &Held, &CodePoints<'_>) -> Result<Rows>,
) -> Result<Rows> {
    let mut all = Vec::new();
    for (document, _) in library.expressions(work.id)? {
        let held = library.held(work, document)?;
        all.extend(rows(document, &held, &CodePoints::new(&held.text))?);
    }
    Ok(all)
}

fn provision_at(held: &Held, span: Span) -> Option<String> {
    let part = innermost_part(&held.parts, span.start).filter(|_| held.metadata.kind.has_provisions())?;
    Some(Name::work(held.name.work.clone()).at(&part.id).to_string())
}

#[rustfmt::skip]
pub const DOCUMENTS: Layout = Layout(&[
    ("document", Text), ("work", Text), ("kind", Text), ("title", Text), ("date", Text), ("year", Integer),
    ("jurisdiction", Text), ("court", Text), ("language", Text), ("version", Text), ("keys", Text), ("cited_by", Integer),
], documents);

fn documents(library: &Snapshot<'_>, work: &Work) -> Result<Rows> {
    let keys = library.keys(work.id)?.iter().map(|key| key.as_str()).collect::<Vec<_>>().join(" ");
    let row = |(document, expression)| {
        let metadata = library.metadata(document)?;
        Ok(row![
            &Name::expression(work.identity.clone(), expression),
            &work.name(),
            <&str>::from(work.kind),
            work.title.as_ref(),
            work.date,
            work.date.map(|date| date.year()),
            metadata.jurisdiction,
            work.court.as_ref().map(|court| court.as_str()),
            metadata.language.code(),
            metadata.version,
            &keys,
            work.cited_by,
        ])
    };
    library.expressions(work.id)?.into_iter().map(row).collect()
}

#[rustfmt::skip]
pub const PROVISIONS: Layout = Layout(&[
    ("provision", Text), ("document", Text), ("work", Text), ("parent", Text), ("kind", Text), ("label", Text),
    ("heading", Text), ("start", Integer), ("end", Integer), ("text", Text),
], provisions);

/// A row's text ends where the provision's first child starts.
fn provisions(library: &Snapshot<'_>, work: &Work) -> Result<Rows> {
    if !work.kind.has_provisions() {
        return Ok(Vec::new());
    }
    by_document(library, work, |_, held, offsets| {
        let rows = held.parts.iter().enumerate().map(|(index, part)| {
            let (parent, span) =
                (part.parent.map(|parent| work.name().at(&held.parts[parent].id)), offsets.of(part.span));
            row![
                &work.name().at(&part.id),
                &held.name,
                &work.name(),
                parent.as_ref(),
                <&str>::from(part.kind),
                part.label(),
                part.heading.as_ref(),
                span.start,
                span.end,
                held.text[own_span(&held.parts, index)].trim(),
            ]
        });
        Ok(rows.collect())
    })
}

#[rustfmt::skip]
pub const MENTIONS: Layout = Layout(&[
    ("mention", Text), ("document", Text), ("work", Text), ("provision", Text), ("kind", Text), ("start", Integer),
    ("end", Integer), ("text", Text), ("origin", Text), ("status", Text), ("cited_key", Text), ("cited_path", Text),
    ("cited_work", Text), ("cited_provision", Text),
], mentions);

fn mentions(library: &Snapshot<'_>, work: &Work) -> Result<Rows> {
    by_document(library, work, |_, held, offsets| {
        let rows = held.mentions.iter().zip(&held.links).map(|(mention, link): (&Mention, &Link)| {
            let (span, target) = (offsets.of(mention.span), mention.targets.first());
            let linked = link.destination().map(|name| Name { expression: None, ..name });
            row![
                &held.name.at(&Mention::fragment(&span)),
                &held.name,
                &work.name(),
                provision_at(held, mention.span),
                mention.kind.to_string(),
                span.start,
                span.end,
                &held.text[mention.span],
                mention.origin.name(),
                mention.kind.is_reference().then(|| link.status()),
                target.map(|target| target.key.as_str()),
                target.map(|target| &target.path).filter(|path| !path.is_empty()),
                linked.as_ref().map(|name| Name::work(name.work.clone()).to_string()),
                linked.as_ref().filter(|name| name.fragment.is_some()),
            ]
        });
        Ok(rows.collect())
    })
}

pub const CITATIONS: Layout =
    Layout(&[("work", Text), ("cited_work", Text), ("date", Text), ("cited_date", Text)], citations);

fn citations(library: &Snapshot<'_>, work: &Work) -> Result<Rows> {
    Ok(library
        .authorities(work.id)?
        .iter()
        .map(|cited| row![&work.name(), &cited.name(), work.date, cited.date])
        .collect())
}

#[rustfmt::skip]
pub const FRAMES: Layout = Layout(&[
    ("frame", Text), ("document", Text), ("work", Text), ("provision", Text), ("type", Text), ("modality", Text),
    ("action", Text), ("actor", Text), ("object", Text), ("recipient", Text), ("precondition", Text), ("start", Integer),
    ("end", Integer), ("origin", Text), ("text", Text),
], frames);

fn frames(library: &Snapshot<'_>, work: &Work) -> Result<Rows> {
    if !work.kind.has_provisions() {
        return Ok(Vec::new());
    }
    by_document(library, work, |document, held, offsets| {
        let rows = library.frames(document)?.into_iter().enumerate().map(|(index, frame)| {
            let span = offsets.of(frame.span);
            row![
                &held.name.at(&Frame::fragment(index)),
                &held.name,
                &work.name(),
                provision_at(held, frame.span),
                <&str>::from(frame.kind),
                frame.modality.map(<&str>::from),
                frame.action.label,
                frame.actor.label,
                frame.object.label,
                frame.recipient.label,
                frame.precondition.map(|condition| condition.to_string()),
                span.start,
                span.end,
                frame.origin,
                &held.text[frame.span],
            ]
        });
        Ok(rows.collect())
    })
}
