//! The passage of a text that shows best why it was found.

use aho_corasick::AhoCorasick;
use jurigraph_document::Span;

use super::Question;
use super::words::{Terms, is_in_word, language_index, next_word, words};

/// Matches that are this close count as one passage.
const WINDOW: usize = 160;
/// A match this early is mostly in the title, which a result shows anyway.
const CAPTION: usize = 400;
const MOST_MATCHES: usize = 100;
const MOST_STEMMED: usize = 5000;

/// Finds a question's words in the texts of one language.
pub struct Highlighter {
    terms: Terms,
    phrases: Vec<Vec<String>>,
    /// What a phrase's first word and its stem share. Stemming every word of a text would take longer than the search.
    beginnings: Option<AhoCorasick>,
}

impl Question {
    pub fn highlighter(&self, language: &str) -> Highlighter {
        let mut terms = Terms::new(language_index(language));
        let phrases: Vec<Vec<_>> =
            self.phrases().map(|phrase| phrase.iter().map(|word| terms.of(word)).collect()).collect();
        let beginning = |(typed, stems): (&Vec<String>, &Vec<String>)| -> String {
            let lower = typed[0].to_lowercase();
            let shared = lower.chars().zip(stems[0].chars()).take_while(|(typed, stem)| typed == stem).count();
            // An English stem may end in i where the word has y.
            lower.chars().take(shared.saturating_sub(usize::from(shared > 4)).max(1)).collect()
        };
        let beginnings =
            AhoCorasick::builder().ascii_case_insensitive(true).build(self.phrases().zip(&phrases).map(beginning));
        Highlighter { terms, beginnings: beginnings.ok(), phrases }
    }
}

impl Highlighter {
    /// The matches, in text order, of the stretch that has the most different phrases.
    pub fn best_matches(&mut self, text: &str) -> Vec<Span> {
        let Some(beginnings) = self.beginnings.clone().filter(|_| !self.phrases.is_empty()) else { return Vec::new() };
        let starts = beginnings.find_iter(text).map(|found| found.start());
        self.best_from(text, starts.filter(|&start| !text[..start].ends_with(is_in_word)))
    }

    /// Slower, but it also finds the words where the text has accents that the question lacks.
    pub fn any_matches(&mut self, text: &str) -> Vec<Span> {
        match self.best_matches(text) {
            none if none.is_empty() && !text.is_ascii() => {
                self.best_from(text, words(text).map(|word| word.start).take(MOST_STEMMED))
            }
            best => best,
        }
    }

    fn best_from(&mut self, text: &str, starts: impl Iterator<Item = usize>) -> Vec<Span> {
        let (mut window, mut best, mut seen) = (Vec::<(usize, Span)>::new(), (0, Vec::new()), 0);
        for start in starts {
            let is_new = window.last().is_none_or(|(_, last)| last.end <= start);
            let Some(found) = self.phrase_at(text, start).filter(|_| is_new) else { continue };
            window.retain(|(_, earlier)| earlier.start + WINDOW > start);
            window.push(found);
            let different =
                (0..self.phrases.len()).filter(|phrase| window.iter().any(|(found, _)| found == phrase)).count();
            let merit = 2 * different + usize::from(start > CAPTION);
            if merit > best.0 {
                best = (merit, window.iter().map(|&(_, span)| span).collect());
            }
            seen += 1;
            if merit > 2 * self.phrases.len() || seen == MOST_MATCHES {
                break;
            }
        }
        best.1
    }

    fn phrase_at(&mut self, text: &str, start: usize) -> Option<(usize, Span)> {
        self.phrases.iter().enumerate().find_map(|(index, phrase)| {
            let past = |offset, term: &String| {
                next_word(text, offset).filter(|&word| self.terms.of(&text[word]) == *term).map(|word| word.end)
            };
            Some((index, Span::new(start, phrase.iter().try_fold(start, past)?)))
        })
    }
}
