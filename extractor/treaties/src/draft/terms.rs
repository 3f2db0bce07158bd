//! Finds the terms that a clause's source defined and the draft doesn't.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::{Note, NoteKind, Placed};
use crate::{Clause, MEASURE};

/// `(a) “covered investment” means` or `the term "nationals" shall comprise`.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?m)(?:^(?:\(?[0-9a-z]{1,3}[.)] ?)?(?:[Tt]he terms? )?[“„"`]*([A-Za-z][-A-Za-z ]{2,50}?)[”"]? (?:means|shall mean|includes)|term [“„"`]+([^”"\n]+)[”"])"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// In lower case and the singular.
fn defined<'a>(clauses: impl Iterator<Item = &'a Clause>) -> BTreeSet<String> {
    let definitions = clauses.filter(|clause| clause.issue().is_some_and(|issue| issue.id == "definitions"));
    let found = definitions.flat_map(|clause| DEFINITION.captures_iter(&clause.text));
    let terms = found.filter_map(|found| found.get(1).or(found.get(2))).map(|term| MEASURE.apply(term.as_str()));
    terms.map(|term| term.strip_suffix('s').filter(|stem| !stem.ends_with('s')).unwrap_or(&term).into()).collect()
}

/// One note for each term, at the first article that uses it.
pub fn undefined(articles: &[Placed<'_>]) -> Vec<Note> {
    let (mut known, mut notes) = (defined(articles.iter().map(|article| article.clause)), Vec::new());
    let mut sources: Vec<(_, BTreeSet<String>)> = Vec::new();
    for (article, treaty) in articles.iter().filter_map(|article| Some((article, article.treaty?))) {
        let index = sources.iter().position(|(key, _)| *key == &treaty.key).unwrap_or_else(|| {
            sources.push((&treaty.key, defined(treaty.clauses.iter())));
            sources.len() - 1
        });
        let words = format!(" {} ", MEASURE.apply(&article.clause.text));
        for term in &sources[index].1 {
            let is_used = || words.contains(&format!(" {term} ")) || words.contains(&format!(" {term}s "));
            if !known.contains(term) && is_used() {
                known.insert(term.clone());
                let message = format!("“{term}” is defined in {}, but not in the draft", treaty.key);
                notes.push(Note { kind: NoteKind::UndefinedTerm, article: article.number, message });
            }
        }
    }
    notes
}
