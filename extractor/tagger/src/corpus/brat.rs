//! brat's stand-off files: a text, and a file with its entities' offsets.

use std::ops::Range;

use jurigraph_learn::words;

use super::{CorpusError, Sentence};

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
