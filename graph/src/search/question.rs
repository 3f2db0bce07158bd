//! What someone typed into the search box: words, "phrases", -words to leave out, OR, or a citation.

use jurigraph_citations::{find_in, keys_of};
use jurigraph_document::Metadata;
use jurigraph_ontology::{Key, Name};
use tantivy::Term;
use tantivy::query::{
    BooleanQuery, BoostQuery, ConstScoreQuery, DisjunctionMaxQuery, Occur, PhraseQuery, Query, TermQuery,
};
use tantivy::schema::{Field, IndexRecordOption};

use super::index::Fields;
use super::words::{Terms, words};
use crate::error::{Result, StoreError};
use crate::library::{Snapshot, WorkId};
use crate::linker::{Link, Linker};

const MOST_WORDS: usize = 100;
const MOST_BYTES: usize = 2000;
const TITLE_WEIGHT: f32 = 2.0;
/// For having the words as they were typed. It outweighs one rare word in a title.
const TOGETHER: f32 = 20.0;

/// Words that must stand together.
type Phrase = Vec<String>;

#[derive(Default)]
pub struct Question {
    /// Of each entry, one phrase must be there.
    wanted: Vec<Vec<Phrase>>,
    unwanted: Vec<Phrase>,
    /// The held works, or their provisions, of which the whole question is a citation.
    pub cited: Vec<(WorkId, Name)>,
}

impl Question {
    pub fn parse(typed: &str, library: &Snapshot<'_>) -> Result<Self> {
        if typed.len() > MOST_BYTES || words(typed).count() > MOST_WORDS {
            let message = format!("the search is past the limit of {MOST_WORDS} words or {MOST_BYTES} bytes");
            return Err(StoreError::Request(message));
        }
        let mut question = Self { cited: cited_works(typed.trim(), library)?, ..Self::default() };
        // The pieces of a citation are in every text, and mean something only together.
        if !question.cited.is_empty() && typed.contains(|character: char| character.is_ascii_digit()) {
            question.wanted.push(vec![words(typed).map(|word| typed[word].into()).collect()]);
            return Ok(question);
        }
        let (mut is_alternative, mut is_negated) = (false, false);
        for (index, stretch) in typed.split(['"', '“', '”', '„']).enumerate() {
            let is_quoted = index % 2 == 1;
            for piece in stretch.split(|character: char| !is_quoted && character.is_whitespace()) {
                let phrase: Phrase = words(piece).map(|word| piece[word].into()).collect();
                let negates = !is_quoted && piece.starts_with('-');
                match question.wanted.last_mut() {
                    _ if phrase.is_empty() => {}
                    Some(_) if !is_quoted && matches!(piece, "OR" | "AND") => is_alternative = piece == "OR",
                    _ if negates || is_quoted && is_negated => question.unwanted.push(phrase),
                    Some(last) if std::mem::take(&mut is_alternative) => last.push(phrase),
                    _ => question.wanted.push(vec![phrase]),
                }
                is_negated = negates && piece.len() == 1;
            }
        }
        Ok(question)
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty() && self.unwanted.is_empty() && self.cited.is_empty()
    }

    pub(super) fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.wanted.iter().flatten()
    }

    pub(super) fn to_query(&self, languages: &[Fields]) -> BooleanQuery {
        let anywhere = |phrase: &Phrase| -> Box<dyn Query> {
            let in_language = |fields: &Fields| -> Box<dyn Query> {
                let mut terms = Terms::new(fields.language);
                let terms: Vec<_> = phrase.iter().map(|word| terms.of(word)).collect();
                let title = Box::new(BoostQuery::new(in_field(fields.title, &terms), TITLE_WEIGHT));
                Box::new(BooleanQuery::union(vec![title, in_field(fields.text, &terms)]))
            };
            Box::new(DisjunctionMaxQuery::new(languages.iter().map(in_language).collect()))
        };
        let any_of = |phrases: &Vec<Phrase>| -> Box<dyn Query> {
            Box::new(BooleanQuery::union(phrases.iter().map(anywhere).collect()))
        };
        let mut clauses: Vec<_> = self.wanted.iter().map(|phrases| (Occur::Must, any_of(phrases))).collect();
        if clauses.is_empty() {
            clauses.push((Occur::Must, Box::new(tantivy::query::AllQuery)));
        }
        if self.wanted.len() > 1 && self.wanted.iter().all(|phrases| phrases.len() == 1) {
            let together = anywhere(&self.phrases().flatten().cloned().collect());
            clauses.push((Occur::Should, Box::new(ConstScoreQuery::new(together, TOGETHER))));
        }
        clauses.extend(self.unwanted.iter().map(|phrase| (Occur::MustNot, anywhere(phrase))));
        BooleanQuery::new(clauses)
    }
}

fn in_field(field: Field, terms: &[String]) -> Box<dyn Query> {
    let terms: Vec<_> = terms.iter().map(|term| Term::from_field_text(field, term)).collect();
    match <[Term; 1]>::try_from(terms) {
        Ok([term]) => Box::new(TermQuery::new(term, IndexRecordOption::WithFreqs)),
        Err(terms) => Box::new(PhraseQuery::new(terms)),
    }
}

fn cited_works(typed: &str, library: &Snapshot<'_>) -> Result<Vec<(WorkId, Name)>> {
    let (mut linker, mut cited) = (Linker::new(library), Vec::new());
    // People type citations in lower case too.
    for spelling in [typed.into(), typed.to_uppercase()] {
        let mentions = find_in(&spelling, None);
        let whole = mentions
            .iter()
            .filter(|mention| mention.case_name.is_some() || 2 * spelling[mention.span].len() > spelling.len());
        for mention in whole {
            match linker.resolve(mention, &spelling, &Metadata::default())? {
                Link::Linked { work, paths, .. } => {
                    let path = paths.into_iter().next().filter(|path| !path.is_empty());
                    cited.push((work.id, Name::work(work.identity.clone()).with_fragment(path)));
                }
                Link::Ambiguous(works) => {
                    cited.extend(works.iter().map(|work| (work.id, Name::work(work.identity.clone()))))
                }
                Link::Unresolved => {}
            }
        }
        if !cited.is_empty() || !typed.contains(|character: char| character.is_ascii_digit()) {
            break;
        }
    }
    if cited.is_empty() && !typed.contains(' ') {
        for key in keys_of(typed, None).into_iter().chain([Key::new(typed)]) {
            cited.extend(library.works_with_key(&key)?.into_iter().map(|work| (work.id, Name::work(work.identity))));
        }
    }
    cited.sort_by_key(|&(work, _)| work);
    cited.dedup_by_key(|&mut (work, _)| work);
    Ok(cited)
}
