//! What a format's reader gives, and the steps that all formats share to make it a document.

use jurigraph_document::{Document, Kind, Language, Mention, Metadata, Part, PartKind, Span};
use jurigraph_ontology::{Key, path};
use rustc_hash::FxHashMap;

use crate::{Defaults, ReadError, caption, outline};

#[derive(Default)]
pub struct Draft {
    /// Its `kind` is set last, from the field below.
    pub metadata: Metadata,
    pub kind: Option<Kind>,
    /// The document's own citations as written.
    pub citations: Vec<String>,
    pub text: String,
    /// Without ids. If there are none, they are recovered from the numbering in the text.
    pub parts: Vec<Part>,
    pub links: Vec<Mention>,
    /// What the source marks as headings, with their levels.
    pub headings: Vec<(Span, u8)>,
    /// Whether to look for the title, date and citations in the first lines of the text.
    pub has_caption: bool,
    /// A title for when nothing better is found.
    pub fallback_title: Option<String>,
}

impl Draft {
    pub fn finish(mut self, defaults: &Defaults) -> Result<Document, ReadError> {
        let kind = self.kind.or(defaults.kind).unwrap_or_else(|| caption::guess_kind(&self.text));
        // A bill is worth holding for its record alone.
        if self.text.trim_start().is_empty() && kind != Kind::Bill {
            return Err(ReadError::NoText);
        }
        let metadata = &mut self.metadata;
        metadata.kind = kind;
        metadata.jurisdiction = metadata.jurisdiction.take().or_else(|| defaults.jurisdiction.clone());

        let mut warnings = Vec::new();
        for citation in &self.citations {
            let mut keys = jurigraph_citations::keys_of(citation, metadata.jurisdiction.as_deref());
            match &metadata.jurisdiction {
                Some(jurisdiction) if keys.is_empty() && kind.has_provisions() => {
                    keys.push(name_key(jurisdiction, citation))
                }
                _ if keys.is_empty() => {
                    warnings.push(format!("the citation {citation:?} is in no known form, so nothing links by it"))
                }
                _ => {}
            }
            keys.into_iter().for_each(|key| metadata.add_key(key));
        }
        let caption_end = if self.has_caption { caption::read(&self.text, &self.headings, metadata) } else { 0 };
        metadata.title = metadata.title.take().or(self.fallback_title);
        if metadata.jurisdiction.is_none() {
            let by_key = metadata.keys.iter().find_map(Key::jurisdiction);
            metadata.jurisdiction =
                by_key.or_else(|| jurigraph_citations::guess_jurisdiction(&self.text).map(String::from));
        }
        if !metadata.language.is_known() {
            metadata.language = guess_language(&self.text, metadata.jurisdiction.as_deref());
            metadata.language_is_guessed = true;
        }
        if let (Kind::Statute, Some(jurisdiction), Some(title)) = (kind, &metadata.jurisdiction, &metadata.title) {
            metadata.add_key(name_key(jurisdiction, title));
        }

        let mut parts = if self.parts.is_empty() {
            outline::recover(&self.text, caption_end, &self.headings, kind)
        } else {
            with_header(self.parts, &self.text)
        };
        assign_ids(&mut parts);
        Ok(Document { metadata: self.metadata, text: self.text, parts, links: self.links, warnings })
    }
}

fn name_key(jurisdiction: &str, title: &str) -> Key {
    let country = jurisdiction.split('-').next().unwrap_or(jurisdiction);
    let has_article = title.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("the "));
    Key::name(country, if has_article { &title[4..] } else { title })
}

fn guess_language(text: &str, jurisdiction: Option<&str>) -> Language {
    let usual = match jurisdiction.and_then(|code| code.split('-').next()) {
        Some("us" | "uk") => return Language::ENGLISH,
        Some("in" | "ca") => "en",
        Some("cz") => "cs",
        Some(code @ ("nl" | "de")) => code,
        _ => "und",
    };
    // The start of a document is mostly names and numbers.
    let start = text.floor_char_boundary((text.len() / 3).min(text.len().saturating_sub(1000)));
    let detected =
        whatlang::detect(&text[start..text.floor_char_boundary(start + 1000)]).filter(whatlang::Info::is_reliable);
    detected.map_or(usual, |info| info.lang().code()).parse().unwrap_or_default()
}

/// Makes the text before the first part a header.
fn with_header(mut parts: Vec<Part>, text: &str) -> Vec<Part> {
    let end = text[..parts[0].span.start].trim_end().len();
    if end > 0 {
        parts.iter_mut().filter_map(|part| part.parent.as_mut()).for_each(|parent| *parent += 1);
        parts.insert(0, Part::new(PartKind::Header, None, Span::new(0, end)));
    }
    parts
}

/// Gives each part the path that a citation of it would have, or the nearest free one.
fn assign_ids(parts: &mut [Part]) {
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    let mut unnumbered: FxHashMap<(Option<usize>, PartKind), usize> = FxHashMap::default();
    for index in 0..parts.len() {
        let part = &parts[index];
        let mut ancestors = std::iter::successors(part.parent, |&ancestor| parts[ancestor].parent);
        let is_cited_alone = !part.kind.is_grouping() && part.kind != PartKind::Item && part.number.is_some();
        let base =
            if is_cited_alone { ancestors.find(|&ancestor| !parts[ancestor].kind.is_grouping()) } else { part.parent };
        let number = part.number.clone().unwrap_or_else(|| {
            let count = unnumbered.entry((part.parent, part.kind)).or_default();
            *count += 1;
            format!("n{count}")
        });
        let under = |base: Option<usize>| {
            let mut id = base.map(|base| parts[base].id.clone()).unwrap_or_default();
            path::push(&mut id, part.kind.step(), &number);
            id
        };
        let mut id = under(base);
        if uses.contains_key(&id) {
            id = under(part.parent);
        }
        let count = uses.entry(id.clone()).or_default();
        *count += 1;
        parts[index].id = if *count > 1 { format!("{id}_{count}") } else { id };
    }
}
