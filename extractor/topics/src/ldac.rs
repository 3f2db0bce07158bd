//! Blei's LDA-C format: a line a document, with its number of distinct words and then `word:count` for each.

use std::io::{self, BufRead, Read};

use rayon::prelude::*;

use crate::bags::{Entry, tidy};
use crate::error::{Result, TopicError};

/// About this much is parsed at once, in parallel.
const CHUNK_BYTES: u64 = 1 << 20;
const MOST_LINE_MEGABYTES: u64 = 64;
/// gensim writes weights as well as whole counts. Outside this range, 32-bit sums would lose them.
const COUNTS: std::ops::RangeInclusive<f32> = 1e-6..=1e7;

/// Hands over each document in turn. Words are numbered from 0 and below `words`, and blank lines are skipped.
pub fn read_bags(
    mut input: impl BufRead,
    words: usize,
    mut take: impl FnMut(&[Entry]) -> io::Result<()>,
) -> Result<()> {
    let (mut bytes, mut lines_before) = (Vec::new(), 0);
    loop {
        bytes.clear();
        if input.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes)? == 0 {
            return Ok(());
        }
        let is_cut = input.by_ref().take(MOST_LINE_MEGABYTES << 20).read_until(b'\n', &mut bytes)? as u64
            == MOST_LINE_MEGABYTES << 20;
        let text = str::from_utf8(&bytes).map_or_else(|_| String::from_utf8_lossy(&bytes), Into::into);
        let lines: Vec<_> = text.lines().collect();
        if is_cut {
            let cause = format!("it is past the limit of {MOST_LINE_MEGABYTES} MB");
            return Err(TopicError::Malformed { line: lines_before + lines.len(), cause });
        }
        // A lone carriage return ends a document too.
        let documents = lines.par_iter().enumerate().flat_map_iter(|(index, line)| {
            line.split('\r').filter(|text| !text.trim().is_empty()).map(move |text| (index, parse(text, words)))
        });
        for (index, bag) in documents.collect::<Vec<_>>() {
            take(&bag.map_err(|cause| TopicError::Malformed { line: lines_before + index + 1, cause })?)?;
        }
        lines_before += lines.len();
    }
}

fn parse(text: &str, words: usize) -> Result<Vec<Entry>, String> {
    let quoted = |field: &str| format!("{:?}", field.chars().take(30).collect::<String>());
    let mut fields = text.split_ascii_whitespace();
    let first = fields.next().unwrap_or_default();
    let Ok(announced) = first.parse::<usize>() else {
        return Err(format!("it starts with {}, not with a number of words, as `2 0:5 17:1` does", quoted(first)));
    };
    let mut bag = Vec::with_capacity(announced.min(text.len()));
    for field in fields {
        let entry = field.bytes().position(|byte| byte == b':').and_then(|colon| {
            Some(Entry { id: field[..colon].parse().ok()?, count: field[colon + 1..].parse().ok()? })
        });
        let entry =
            entry.ok_or_else(|| format!("{} is not a word's number and its count, as 17:1 is", quoted(field)))?;
        if entry.id as usize >= words {
            return Err(format!("it has word {}, and the vocabulary's words are 0 to {}", entry.id, words.max(1) - 1));
        } else if entry.count != 0.0 && !COUNTS.contains(&entry.count) {
            return Err(format!(
                "the count in {} is not between {} and {}",
                quoted(field),
                COUNTS.start(),
                COUNTS.end()
            ));
        }
        bag.push(entry);
    }
    if bag.len() != announced {
        return Err(format!("it announces {announced} words and has {}", bag.len()));
    }
    bag.retain(|entry| entry.count > 0.0);
    tidy(&mut bag);
    Ok(bag)
}

/// The words of a vocabulary file, which has one a line.
pub fn read_vocabulary(text: &str) -> Result<Vec<String>> {
    let text = text.trim_end().replace("\r\n", "\n");
    let word = |(word, line): (&str, usize)| match word.trim() {
        "" => Err(TopicError::Malformed { line, cause: "it is blank, and a vocabulary has one word a line".into() }),
        word => Ok(word.replace(char::is_control, " ")),
    };
    text.split(['\n', '\r']).zip(1..).map(word).collect()
}
