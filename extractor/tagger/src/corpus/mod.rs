//! Labelled sentences, from CoNLL columns or brat's stand-off files.

mod brat;
mod conll;

use std::ops::Range;

pub use self::brat::read_brat;
pub use self::conll::read_conll;

#[derive(Clone, Debug, Default)]
pub struct Sentence {
    pub words: Vec<String>,
    /// For each word, the columns between it and its label, such as lemma and part of speech. Empty if none has any.
    pub notes: Vec<Vec<String>>,
    pub entities: Vec<Entity>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entity {
    pub class: String,
    pub words: Range<usize>,
}

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct CorpusError {
    line: usize,
    cause: String,
}

impl Sentence {
    /// One IOB2 label for each word.
    pub fn labels(&self) -> Vec<String> {
        let mut labels = vec!["O".to_owned(); self.words.len()];
        for Entity { class, words } in &self.entities {
            words
                .clone()
                .for_each(|word| labels[word] = format!("{}-{class}", if word == words.start { 'B' } else { 'I' }));
        }
        labels
    }

    /// Takes the label of the last word, in IOB1, IOB2, BIOES or BILOU.
    fn label_last(&mut self, prefix: u8, class: &str) {
        let word = self.words.len() - 1;
        match self.entities.last_mut() {
            Some(open) if matches!(prefix, b'I' | b'E' | b'L') && open.words.end == word && open.class == class => {
                open.words.end += 1
            }
            _ => self.entities.push(Entity { class: class.into(), words: word..word + 1 }),
        }
    }
}
