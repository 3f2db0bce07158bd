//! Where documents and findings become RDF, with `flint.rs` for the frames.
//!
//! Each subject has one owner. A work owns itself and its provisions; an expression owns itself, its passages and
//! its findings. An owner's subjects all lead to it through [`OWNERSHIP`].

pub(crate) mod flint;
mod writing;

use jurigraph_document::{
    CodePoints, Date, Frame, Kind, Mention, MentionKind, Metadata, Origin, Part, Relation, innermost_part,
};
use jurigraph_intake::Extraction;
use jurigraph_ontology::terms::{self, cito, dcterms, eli, jg};
use jurigraph_ontology::{BaseIri, Key, Name};
use oxigraph::model::vocab::{rdf, rdfs, xsd};
use oxigraph::model::{GraphName, Literal, NamedNode, NamedNodeRef, Quad, Term};
use rustc_hash::FxHashSet;

pub use self::writing::{dump, dump_ours, serializer, write};
use crate::analyses::ANALYSES;
use crate::error::Result;
use crate::library::{Held, Owner, Snapshot, Work};
use crate::linker::Link;

/// Raise it when the same library gives other triples or checkpoints, so that every graph is rebuilt.
pub(crate) const MAPPING_VERSION: u32 = 3;

/// The properties that lead from a subject towards its owner.
pub(crate) const OWNERSHIP: [NamedNodeRef<'_>; 3] = [eli::IS_PART_OF, dcterms::IS_PART_OF, jg::FOUND_IN];

pub(crate) fn quads_of(library: &Snapshot<'_>, base: &BaseIri, owner: &Owner) -> Result<Vec<Quad>> {
    match owner {
        Owner::Ours(name) => owned_by(library, base, name),
        Owner::Graph(graph) => library.user_graph(graph),
    }
}

/// The triples that a work or an expression owns; none if the library doesn't hold it.
pub fn owned_by(library: &Snapshot<'_>, base: &BaseIri, owner: &Name) -> Result<Vec<Quad>> {
    let mut mapping = Mapping { base, quads: Vec::new() };
    let Some(work) = library.work(&owner.work)? else {
        if owner.expression.is_none() && library.has_court(&owner.work)? {
            mapping.court(&owner.work);
        } else if owner.expression.is_none() {
            ANALYSES.iter().try_for_each(|analysis| analysis.describe_resource(library, &owner.work, &mut mapping))?;
        }
        return Ok(mapping.quads);
    };
    if owner.expression.is_some() {
        if let Some(document) = library.document_for(work.id, owner)? {
            mapping.expression(&library.held(&work, document)?, &library.frames(document)?);
        }
        return Ok(mapping.quads);
    }
    let mut seen = FxHashSet::default();
    for (position, (document, _)) in library.expressions(work.id)?.into_iter().enumerate() {
        let metadata = library.metadata(document)?;
        if position == 0 {
            mapping.work(
                &work.identity,
                &Metadata { title: work.title.clone(), date: work.date, ..metadata.clone() },
                &library.keys(work.id)?,
            );
            mapping.citations(&work, &library.authorities(work.id)?, &library.reviewed(work.id)?);
        }
        if metadata.kind.has_provisions() {
            mapping.provisions(&work.identity, &library.parts(document)?, &mut seen);
        }
    }
    ANALYSES.iter().try_for_each(|analysis| analysis.describe_work(library, &work, &mut mapping))?;
    Ok(mapping.quads)
}

/// The triples of a document that is in no store, so none of its mentions is linked.
pub fn of_extraction(base: &BaseIri, Extraction { identity, document, mentions, frames }: Extraction) -> Vec<Quad> {
    let mut mapping = Mapping { base, quads: Vec::new() };
    let mut metadata = document.metadata;
    metadata.add_key(identity.clone());
    mapping.work(&identity, &metadata, &metadata.keys);
    if metadata.kind.has_provisions() {
        mapping.provisions(&identity, &document.parts, &mut FxHashSet::default());
    }
    let (name, links) = (Name::expression(identity, metadata.expression()), vec![Link::Unresolved; mentions.len()]);
    mapping.expression(&Held { name, metadata, text: document.text, parts: document.parts, mentions, links }, &frames);
    mapping.quads
}

pub(crate) struct Mapping<'a> {
    pub base: &'a BaseIri,
    quads: Vec<Quad>,
}

pub fn origin_iri(origin: &Origin) -> NamedNode {
    match origin {
        Origin::Publisher => jg::PUBLISHER.into(),
        Origin::Editor => jg::EDITOR.into(),
        Origin::Extractor(extractor) => terms::extractor(extractor),
    }
}

pub(crate) fn integer(value: usize) -> Literal {
    Literal::from(value as i64)
}

pub(crate) fn decimal(value: impl ToString) -> Literal {
    let spelling = value.to_string();
    // A float has a negative zero, and a decimal none.
    Literal::new_typed_literal(if spelling == "-0" { "0".into() } else { spelling }, xsd::DECIMAL)
}

pub(crate) fn day(date: Option<Date>) -> Option<Literal> {
    date.filter(|date| date.is_day()).map(|date| Literal::new_typed_literal(date, xsd::DATE))
}

impl Mapping<'_> {
    pub(crate) fn add(&mut self, subject: &NamedNode, predicate: NamedNodeRef<'_>, object: impl Into<Term>) {
        self.quads.push(Quad::new(subject.clone(), predicate, object, GraphName::DefaultGraph));
    }

    pub(crate) fn add_each(
        &mut self,
        subject: &NamedNode,
        predicate: NamedNodeRef<'_>,
        objects: impl IntoIterator<Item: Into<Term>>,
    ) {
        objects.into_iter().for_each(|object| self.add(subject, predicate, object));
    }

    pub(crate) fn work_iri(&self, identity: &Key) -> NamedNode {
        self.base.mint(&Name::work(identity.clone()))
    }

    fn work(&mut self, identity: &Key, metadata: &Metadata, keys: &[Key]) {
        let work = self.work_iri(identity);
        let classes = match metadata.kind {
            Kind::Decision => &[jg::DECISION][..],
            Kind::Statute => &[jg::STATUTE, eli::LEGAL_RESOURCE],
            Kind::Bill => &[jg::BILL],
            Kind::Treaty => &[jg::TREATY],
        };
        self.add_each(&work, rdf::TYPE, classes.iter().copied());
        self.add_each(&work, dcterms::TITLE, metadata.title.as_deref().map(Literal::from));
        self.add_each(&work, dcterms::DATE, day(metadata.date));
        self.add_each(&work, jg::YEAR, metadata.date.map(|date| Literal::from(date.year())));
        self.add_each(&work, jg::JURISDICTION, metadata.jurisdiction.as_deref().map(Literal::from));
        self.add_each(&work, dcterms::IDENTIFIER, keys.iter().map(|key| Literal::from(key.as_str())));
        self.add_each(
            &work,
            rdfs::SEE_ALSO,
            keys.iter().filter_map(|key| key.official_iri("")).map(NamedNode::new_unchecked),
        );
        self.add_each(&work, jg::OF_COURT, metadata.court_key.as_ref().map(|court| self.work_iri(court)));
    }

    fn court(&mut self, key: &Key) {
        let court = self.work_iri(key);
        self.add(&court, rdf::TYPE, jg::COURT);
        self.add(&court, dcterms::IDENTIFIER, Literal::from(key.as_str()));
        self.add_each(&court, rdfs::LABEL, jurigraph_citations::court_name(key).map(Literal::from));
    }

    fn citations(&mut self, citing: &Work, authorities: &[Work], reviewed: &[Work]) {
        let work = self.work_iri(&citing.identity);
        reviewed.iter().for_each(|below| self.add(&work, jg::REVIEWS, self.work_iri(&below.identity)));
        let cited: Vec<_> = authorities.iter().map(|cited| self.work_iri(&cited.identity)).collect();
        self.add(&work, jg::CITED_BY_COUNT, Literal::from(citing.cited_by));
        self.add(&work, jg::CITES_COUNT, integer(cited.len()));
        // eli:cites would make any other subject enacted law.
        if citing.kind == Kind::Statute {
            self.add_each(&work, eli::CITES, cited.iter().cloned());
        }
        self.add_each(&work, cito::CITES, cited);
    }

    /// A provision is described by the first version that is given and has it.
    fn provisions(&mut self, identity: &Key, parts: &[Part], seen: &mut FxHashSet<String>) {
        let work = self.work_iri(identity);
        for part in parts.iter().filter(|part| seen.insert(part.id.clone())) {
            let provision = Name::mint_under(&work, &part.id);
            self.add(&provision, rdf::TYPE, jg::PROVISION);
            self.add(
                &provision,
                eli::IS_PART_OF,
                part.parent.map_or(work.clone(), |parent| Name::mint_under(&work, &parts[parent].id)),
            );
            self.add(&provision, rdfs::LABEL, Literal::from(part.label()));
            self.add_each(&provision, dcterms::TITLE, part.heading.as_deref().map(Literal::from));
        }
    }

    fn expression(&mut self, held: &Held, frames: &[Frame]) {
        let (work, expression, metadata) = (self.work_iri(&held.name.work), self.base.mint(&held.name), &held.metadata);
        self.add(&expression, rdf::TYPE, eli::EXPRESSION);
        self.add(&expression, eli::REALIZES, work.clone());
        self.add_each(
            &expression,
            eli::LANGUAGE,
            metadata.language.is_known().then(|| terms::language(metadata.language.three_letter_code())),
        );
        self.add_each(&expression, rdfs::SEE_ALSO, metadata.url.as_deref().and_then(|url| NamedNode::new(url).ok()));
        if let Some(provenance) = &metadata.provenance {
            self.add_each(&expression, dcterms::SOURCE, NamedNode::new(&provenance.address).ok());
            self.add_each(&expression, dcterms::LICENSE, provenance.licence.iter().flat_map(NamedNode::new));
        }
        self.add_each(&expression, jg::OCR_PAGE, metadata.ocr_pages.iter().map(|&page| Literal::from(page)));
        if metadata.kind == Kind::Statute {
            self.add(&expression, rdf::TYPE, eli::LEGAL_EXPRESSION);
            self.add_each(&expression, eli::VERSION_DATE, day(metadata.version));
        }

        let offsets = CodePoints::new(&held.text);
        let passages = if metadata.kind.has_provisions() { &held.parts[..] } else { &[] };
        let passage_iri =
            |part: Option<&Part>| part.map_or(expression.clone(), |part| Name::mint_under(&expression, &part.id));
        for part in passages {
            let (passage, span) = (passage_iri(Some(part)), offsets.of(part.span));
            self.add(&passage, rdf::TYPE, jg::PASSAGE);
            self.add(&passage, eli::REALIZES, Name::mint_under(&work, &part.id));
            self.add(&passage, dcterms::IS_PART_OF, passage_iri(part.parent.map(|parent| &passages[parent])));
            self.add(&passage, jg::START, integer(span.start));
            self.add(&passage, jg::END, integer(span.end));
        }
        let mut flint = flint::Frames::new(&mut self.quads, &expression, Some(&work), &held.text);
        for (index, frame) in frames.iter().enumerate() {
            flint.frame(frame, index, Some(passage_iri(innermost_part(passages, frame.span.start))));
        }
        self.quads.reserve(held.mentions.len() * 8);
        for (mention, link) in held.mentions.iter().zip(&held.links) {
            let span = offsets.of(mention.span);
            let subject = Name::mint_under(&expression, &Mention::fragment(&span));
            let class = match mention.kind {
                MentionKind::Act | MentionKind::Decision => jg::MENTION,
                MentionKind::Institution => jg::INSTITUTION_MENTION,
                MentionKind::Effectiveness => jg::EFFECTIVENESS_MENTION,
            };
            self.add(&subject, rdf::TYPE, class);
            self.add(&subject, jg::IN_DOCUMENT, work.clone());
            self.add(&subject, jg::FOUND_IN, passage_iri(innermost_part(passages, mention.span.start)));
            self.add(&subject, jg::START, integer(span.start));
            self.add(&subject, jg::TEXT, Literal::from(&held.text[mention.span]));
            self.add(&subject, jg::ORIGIN, origin_iri(&mention.origin));
            if let Some((relation, other)) = mention.related_in(&held.mentions) {
                let other = Name::mint_under(&expression, &Mention::fragment(&offsets.of(held.mentions[other].span)));
                match relation {
                    Relation::PublishedBy => self.add(&other, jg::PUBLISHER_OF, subject.clone()),
                    Relation::StandsFor => self.add(&subject, jg::STANDS_FOR, other),
                    Relation::AppliesTo => self.add(&subject, jg::APPLIES_TO, other),
                }
            }
            self.add_each(&subject, jg::IS_UNDER_APPEAL, mention.is_appealed.then(|| Literal::from(true)));
            self.target(&subject, mention, link);
        }
    }

    /// A mention has eight triples at most, so with another fact about it there is room for only one here. A range has more.
    fn target(&mut self, subject: &NamedNode, mention: &Mention, link: &Link) {
        let has_room = !mention.is_appealed && !matches!(mention.relation, Some((Relation::StandsFor, _)));
        if let Link::Linked { work: cited, paths, version } = link {
            let work = self.work_iri(&cited.identity);
            let targets =
                paths.iter().map(|path| if path.is_empty() { work.clone() } else { Name::mint_under(&work, path) });
            self.add_each(subject, jg::REFERS_TO, targets);
            let in_force = |version| {
                Name::expression(cited.identity.clone(), version)
                    .with_fragment(paths.first().filter(|path| !path.is_empty()).cloned())
            };
            self.add_each(
                subject,
                jg::REFERS_TO_VERSION,
                version.clone().filter(|_| has_room).map(|version| self.base.mint(&in_force(version))),
            );
        } else if let Some(court) = mention.targets.first().filter(|target| target.key.is_court()) {
            self.add(subject, jg::REFERS_TO, self.work_iri(&court.key));
        } else if let Some(first) = mention.targets.first() {
            self.add(subject, jg::CITED_KEY, Literal::from(first.key.as_str()));
            if first.path.is_empty() {
                self.add_each(
                    subject,
                    rdfs::SEE_ALSO,
                    first.key.official_iri("").filter(|_| has_room).map(NamedNode::new_unchecked),
                );
            } else {
                let ends: Vec<_> = mention.targets.iter().map(|target| target.path.as_str()).collect();
                self.add(subject, jg::CITED_PROVISION, Literal::from(ends.join("..")));
            }
        }
    }
}
