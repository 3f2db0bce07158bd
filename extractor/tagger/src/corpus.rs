//! Labelled sentences, from CoNLL columns or brat's stand-off files.

use std::ops::Range;

use jurigraph_learn::words;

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
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (line, number) in lines.zip(1..) {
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

/// Of two entities that overlap, the one that starts first, or else the longer, is kept.
pub fn read_brat(text: &str, annotations: &str) -> Result<Vec<Sentence>, CorpusError> {
    let offsets = |text: &str| text.char_indices().map(|(offset, _)| offset).chain([text.len()]).collect::<Vec<_>>();
    // An editor may have changed the line ends since the offsets were counted.
    let unix = text.replace("\r\n", "\n");
    let spans = brat_spans(text, &offsets(text), annotations).map(|spans| (text, spans));
    let (text, mut spans) = spans.or_else(|error| {
        brat_spans(&unix, &offsets(&unix), annotations).map(|spans| (&*unix, spans)).map_err(|_| error)
    })?;
    spans.sort_by_key(|(span, _)| (span.start, usize::MAX - span.end));
    spans.dedup_by(|(next, _), (kept, _)| next.start < kept.end);

    let around = |offset: usize| spans[spans.partition_point(|(span, _)| span.end <= offset)..].first();
    let all = words::split(text, |_| false);
    let is_inside = |word: &Range<usize>| around(word.start).is_some_and(|(span, _)| span.start < word.start);
    let sentence = |words: &[Range<usize>]| {
        let mut sentence = Sentence::default();
        for word in words {
            sentence.words.push(text[word.clone()].into());
            if let Some((_, class)) = around(word.start).filter(|(span, _)| span.start < word.end) {
                sentence.label_last(if is_inside(word) { b'I' } else { b'B' }, class);
            }
        }
        sentence
    };
    Ok(all.chunk_by(|word, next| is_inside(next) || !words::ends_sentence(text, word, next)).map(sentence).collect())
}

fn brat_spans<'a>(
    text: &str,
    offsets: &[usize],
    annotations: &'a str,
) -> Result<Vec<(Range<usize>, &'a str)>, CorpusError> {
    let entities = annotations.lines().zip(1..).filter(|(line, _)| line.starts_with('T'));
    let span = |(line, number): (&'a str, usize)| {
        let error = |cause: &str| CorpusError { line: number, cause: cause.into() };
        let mut columns = line.splitn(3, '\t').skip(1);
        let fields: Vec<_> = columns.next().unwrap_or_default().split([' ', ';']).collect();
        let [class, start, .., end] = fields[..] else {
            return Err(error("an entity has an id, a tab, its class, start and end"));
        };
        let offset = |field: &str| offsets.get(field.parse::<usize>().ok()?).copied();
        let span = offset(start).zip(offset(end)).filter(|(start, end)| start < end).map(|(start, end)| start..end);
        let first_word = columns.next().and_then(|quote| quote.split_whitespace().next()).unwrap_or_default();
        let span = span.filter(|span| text[span.clone()].trim_start().starts_with(first_word));
        Ok((span.ok_or_else(|| error("its offsets don't fit the text file"))?, class))
    };
    entities.map(span).collect()
}
