//! What a format's reader gives, and the steps that all formats share to make it a document.

use jurigraph_document::{Document, Kind, Mention, Metadata, Part, Span};
use jurigraph_ontology::{Key, country_of};

use crate::{Context, ReadError, caption, guess, outline, paths};

/// Publishers mistype years. A reader has no clock, so it can tell only those that are far off.
const LAST_YEAR: i16 = 2099;

#[derive(Default)]
pub struct Draft {
    /// Its `kind` is set last, from the field below.
    pub metadata: Metadata,
    pub kind: Option<Kind>,
    /// The document's own citations as written.
    pub citations: Vec<String>,
    /// Other names that it goes by.
    pub aliases: Vec<String>,
    pub text: String,
    /// Their ids are the source's anchors, if any. If there are only notes, the rest is recovered from the numbering.
    pub parts: Vec<Part>,
    /// A link into this document has an anchor for its path.
    pub links: Vec<Mention>,
    /// The source marks its articles, but not the paragraphs and lists inside them.
    pub lists_are_unmarked: bool,
    /// What the source marks as headings, with their levels.
    pub headings: Vec<(Span, u8)>,
    /// Whether to look for the title, date and citations in the first lines of the text.
    pub has_caption: bool,
    /// Lines that are not part of the text but may give its citation: a page's title, or running heads.
    pub mastheads: Vec<String>,
    /// The court is only a line of the caption that looks like a court's name.
    pub court_is_guessed: bool,
    /// A title for when nothing better is found.
    pub fallback_title: Option<String>,
    /// It is a publisher's record of a document, worth holding without a text.
    pub may_lack_text: bool,
    pub warnings: Vec<String>,
}

impl Draft {
    /// Sets what a publisher's format always is.
    #[must_use]
    pub fn of(mut self, kind: Kind, jurisdiction: &str) -> Self {
        (self.kind, self.metadata.jurisdiction) = (Some(kind), Some(jurisdiction.into()));
        self
    }

    pub fn finish(mut self, context: &Context<'_>) -> Result<Document, ReadError> {
        let row = context.catalogue.row_for_source(context.file_name, self.metadata.record_id.as_deref());
        row.iter().for_each(|row| row.apply(&mut self));
        if self.has_caption && self.metadata.public_identity().is_none() {
            match context.key_in_file_name() {
                Some(key) if key.docket_of_celex().is_some() => self.metadata.set_publisher_id(key),
                other => other.into_iter().for_each(|key| self.metadata.add_key(key)),
            }
        }
        let kind = self.kind.or(context.defaults.kind).unwrap_or_else(|| guess::kind(&self));
        if self.text.trim_start().is_empty() && kind != Kind::Bill && !self.may_lack_text {
            return Err(ReadError::NoText);
        }
        self.metadata.kind = kind;
        self.take_stated_jurisdiction(context);
        self.take_citations();
        if !self.metadata.language.is_known() {
            self.metadata.language = guess::language(&self.text, self.metadata.jurisdiction.as_deref());
            self.metadata.language_is_guessed = true;
        }
        let caption_end = if self.has_caption { caption::read(&mut self) } else { 0 };
        if let Some(row) = context.catalogue.row_for_keys(&self.metadata.keys).filter(|_| row.is_none()) {
            row.apply(&mut self);
            self.take_citations();
        }
        if self.metadata.jurisdiction.is_none() {
            self.metadata.jurisdiction = guess::jurisdiction(&self);
        }
        self.metadata.title = self.metadata.title.take().or(self.fallback_title.take());
        self.add_name_keys();
        self.add_court_key();
        if let Some(date) = self.metadata.date.take_if(|date| date.year() > LAST_YEAR) {
            self.warnings.push(format!("the date {date} is too far ahead to be right, so it is left out"));
        }

        let mut parts = outline::complete(&mut self, caption_end);
        paths::assign(&mut parts, &mut self.links);
        Ok(Document { metadata: self.metadata, text: self.text, parts, links: self.links, warnings: self.warnings })
    }

    pub fn into_bill(mut self, context: &Context<'_>) -> Result<Document, ReadError> {
        if let Some(kind) = self.kind.filter(|&kind| kind != Kind::Bill) {
            return Err(ReadError::Unsupported(format!("it is a {kind}, not a bill")));
        }
        self.metadata.kind = Kind::Bill;
        self.take_stated_jurisdiction(context);
        Ok(Document { metadata: self.metadata, text: self.text, ..Document::default() })
    }

    /// A bill's legislature is never guessed, since it decides which model forecasts the bill.
    fn take_stated_jurisdiction(&mut self, context: &Context<'_>) {
        let metadata = &mut self.metadata;
        metadata.jurisdiction = metadata.jurisdiction.take().or_else(|| context.defaults.jurisdiction.clone());
        if metadata.kind == Kind::Bill && metadata.bill.legislature.is_none() {
            metadata.bill.legislature.clone_from(&metadata.jurisdiction);
        }
    }

    fn take_citations(&mut self) {
        self.metadata.kind = self.kind.unwrap_or(self.metadata.kind);
        for citation in std::mem::take(&mut self.citations) {
            let keys = jurigraph_citations::keys_of(&citation, self.metadata.jurisdiction.as_deref());
            let has_grammar = |code: &str| jurigraph_citations::countries().any(|country| code.starts_with(country));
            if keys.is_empty()
                && (self.metadata.kind.has_provisions()
                    || !self.metadata.jurisdiction.as_deref().is_none_or(has_grammar))
            {
                self.aliases.push(citation);
            } else if keys.is_empty() {
                self.warnings.push(format!("the citation {citation:?} is in no known form, so nothing links by it"));
            }
            keys.into_iter().for_each(|key| self.metadata.add_key(key));
        }
    }

    /// A court that the source states comes before the one that the citation shows, and that before a guess.
    fn add_court_key(&mut self) {
        let metadata = &mut self.metadata;
        let (name, jurisdiction) = (metadata.court.as_deref(), metadata.jurisdiction.as_deref());
        let known = name.and_then(|name| jurigraph_citations::court_key(name, jurisdiction));
        let cited = metadata.keys.iter().find_map(jurigraph_citations::court_of_citation);
        if let Some(name) = name.filter(|_| !self.court_is_guessed) {
            let is_name = name.len() < 150 && name.contains(char::is_alphabetic);
            let unlisted = jurisdiction.filter(|_| is_name).map(|code| Key::court(country_of(code), name));
            metadata.court_key = known.or(cited).or(unlisted);
        } else if cited.is_some() && cited != known {
            (metadata.court, metadata.court_key) = (cited.as_ref().and_then(jurigraph_citations::court_name), cited);
        } else {
            metadata.court_key = known;
        }
    }

    fn add_name_keys(&mut self) {
        let metadata = &mut self.metadata;
        let Some(country) = metadata.jurisdiction.as_deref().map(country_of).map(String::from) else {
            return;
        };
        let title = metadata.title.clone().filter(|title| metadata.kind == Kind::Statute && title.len() < 200);
        for name in title.iter().chain(&self.aliases).filter(|name| name.contains(char::is_alphanumeric)) {
            let has_article = name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("the "));
            metadata.add_key(Key::name(&country, if has_article { &name[4..] } else { name }));
        }
        if metadata.kind != Kind::Decision {
            return;
        }
        for number in metadata.docket.clone().unwrap_or_default().split([',', ';']) {
            jurigraph_citations::docket_key(number, &country).into_iter().for_each(|key| metadata.add_key(key));
        }
        metadata.keys.iter().find_map(Key::docket_of_celex).into_iter().for_each(|key| metadata.add_key(key));
        // A Dutch ECLI from before 2013 ends in the decision's LJN.
        let ljn = metadata.keys.iter().find_map(|key| key.as_str().strip_prefix("ecli/ECLI:NL:")?.rsplit(':').next());
        if let Some(ljn) = ljn.filter(|ljn| ljn.len() == 6 && ljn.starts_with(char::is_alphabetic)) {
            metadata.add_key(Key::new(format!("nl/ljn/{ljn}")));
        }
    }
}
