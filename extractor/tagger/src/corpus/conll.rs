//! CoNLL columns.

use jurigraph_document::text::lines;

use super::{CorpusError, Sentence};

/// `None` if it is no label, and `Some(None)` for `O`.
fn parse_label(label: &str) -> Option<Option<(u8, &str)>> {
    match label.as_bytes() {
        b"O" | b"o" => Some(None),
        [prefix, b'-' | b'_', _, ..] if b"BIESLU".contains(&prefix.to_ascii_uppercase()) => {
            Some(Some((prefix.to_ascii_uppercase(), &label[2..])))
        }
        _ => None,
    }
}

/// A word a line, its label in the last column, and an empty line after each sentence.
pub fn read_conll(text: &str, needs_labels: bool) -> Result<Vec<Sentence>, CorpusError> {
    let mut sentences = vec![Sentence::default()];
    for (line, number) in lines(text).zip(1..) {
        let mut columns: Vec<_> = line
            .split(if line.contains('\t') { '\t' } else { ' ' })
            .map(|column| column.trim_matches(' '))
            .filter(|column| !column.is_empty())
            .collect();
        let sentence = sentences.last_mut().expect("there is always an open sentence");
        let is_comment = line.starts_with("# ") && sentence.words.is_empty() && line.contains(" = ");
        if columns.is_empty() || is_comment || needs_labels && columns[0] == "-DOCSTART-" {
            sentences.push(Sentence::default());
            continue;
        }
        let label = columns.last().filter(|_| columns.len() > 1).and_then(|label| parse_label(label));
        if label.is_none() && needs_labels {
            let cause = format!("{line:?} doesn't end in a label such as O, B-LAW or I-LAW");
            return Err(CorpusError { line: number, cause });
        }
        columns.truncate(columns.len() - usize::from(label.is_some()));
        sentence.words.push(columns[0].into());
        if columns.len() > 1 {
            sentence.notes.resize(sentence.words.len() - 1, Vec::new());
            sentence.notes.push(columns[1..].iter().map(|&note| note.into()).collect());
        }
        label
            .flatten()
            .filter(|_| needs_labels)
            .into_iter()
            .for_each(|(prefix, class)| sentence.label_last(prefix, class));
    }
    sentences.retain(|sentence| !sentence.words.is_empty());
    Ok(sentences)
}
