//! Joins rows into paragraphs, across columns and pages, and undoes hyphenation.

use rustc_hash::FxHashSet;

use super::columns::Column;
use super::words::Row;
use crate::builder::{Break, Builder};
use crate::outline;

pub struct Joiner {
    /// The hyphenated words that the document has inside a line, in lower case. They keep their hyphen at its end too.
    compounds: FxHashSet<String>,
}

fn last_word(text: &str) -> &str {
    text.rsplit(|character: char| !character.is_alphabetic()).next().unwrap_or_default()
}

fn first_word(text: &str) -> &str {
    text.split(|character: char| !character.is_alphabetic()).next().unwrap_or_default()
}

fn compound(before: &str, after: &str) -> String {
    format!("{}-{}", last_word(before), first_word(after)).to_lowercase()
}

/// Where a column's full lines end, and how far apart its lines usually are.
struct Measure {
    left: f32,
    right: f32,
    pitch: f32,
}

impl Measure {
    fn of(column: &Column) -> Self {
        let quantile = |mut values: Vec<f32>, tenths: usize| {
            values.sort_by(f32::total_cmp);
            values.get(values.len() * tenths / 10).copied().unwrap_or(0.0)
        };
        Self {
            left: quantile(column.iter().map(|row| row.left).collect(), 1),
            right: quantile(column.iter().map(|row| row.right).collect(), 9),
            pitch: quantile(column.windows(2).map(|pair| pair[1].baseline - pair[0].baseline).collect(), 3),
        }
    }
}

impl Joiner {
    pub fn new(columns: &[Column]) -> Self {
        let texts = columns.iter().flatten().map(|row| row.text.as_str());
        let compounds =
            texts.flat_map(|text| text.match_indices('-').map(|(at, _)| compound(&text[..at], &text[at + 1..])));
        Self { compounds: compounds.collect() }
    }

    pub fn write_body(&self, columns: &[Column], builder: &mut Builder) {
        let mut paragraph = String::new();
        let mut previous: Option<(&Row, f32, f32)> = None;
        for column in columns {
            let measure = Measure::of(column);
            for (index, row) in column.iter().enumerate() {
                let indent = row.left - measure.left;
                let is_spaced =
                    index > 0 && row.baseline - column[index - 1].baseline > (1.3 * measure.pitch).max(1.35 * row.size);
                if previous.is_some_and(|(above, room, above_indent)| {
                    starts_paragraph(above, row, room, indent - above_indent, is_spaced)
                }) {
                    builder.text(&std::mem::take(&mut paragraph));
                    builder.separate(Break::Block);
                }
                self.append(&mut paragraph, &row.text);
                previous = Some((row, measure.right - row.right, indent));
            }
        }
        builder.text(&paragraph);
    }

    pub fn join(&self, rows: &[Row]) -> String {
        let mut text = String::new();
        rows.iter().for_each(|row| self.append(&mut text, &row.text));
        text
    }

    fn append(&self, text: &mut String, next: &str) {
        let next_word = first_word(next);
        match text.strip_suffix(['-', '\u{AD}', '\u{2010}']).filter(|before| before.ends_with(char::is_alphanumeric)) {
            // "Land- und Forstwirtschaft" leaves the first word open.
            Some(_)
                if text.ends_with('-') && matches!(next_word, "und" | "oder" | "bzw" | "sowie" | "and" | "nebo") =>
            {
                text.push(' ')
            }
            Some(before) => {
                let is_shouted = |word: &str| word.len() > 1 && !word.contains(char::is_lowercase);
                let goes_on =
                    next_word.starts_with(char::is_lowercase) || is_shouted(next_word) && is_shouted(last_word(before));
                if text.ends_with('\u{AD}')
                    || goes_on && !last_word(before).is_empty() && !self.compounds.contains(&compound(before, next))
                {
                    text.truncate(before.len());
                }
            }
            None if text.is_empty() || text.ends_with(['–', '/']) && !text.ends_with(" –") => {}
            None => text.push(' '),
        }
        text.push_str(next);
    }
}

/// `room` is what the line above left free, and `indent` is how much further in this one starts.
fn starts_paragraph(above: &Row, row: &Row, room: f32, indent: f32, is_spaced: bool) -> bool {
    if above.text.ends_with(['-', '\u{AD}']) && row.text.starts_with(char::is_alphabetic) && !is_spaced {
        return false;
    }
    let end = above.text.trim_end_matches(|character: char| {
        matches!(character, '”' | '’' | '"' | '“' | ')' | ']' | '[')
            || character.is_ascii_digit() && above.text.ends_with(']')
    });
    let is_finished = end.ends_with(['.', ':', ';', '—', '?', '!']) || end.ends_with("; and") || end.ends_with("; or");
    let would_have_fitted = room > row.first_word_width + 1.5 * row.size;
    let is_numbered = outline::starts_with_marker(&row.text);
    let goes_on = !is_finished && !is_numbered && row.text.starts_with(char::is_lowercase);
    let changes_size = (row.size - above.size).abs() > 0.15 * row.size;
    let is_indented = indent > 0.7 * row.size && !outline::starts_with_marker(&above.text);
    !goes_on && (is_spaced || would_have_fitted || changes_size)
        || is_finished && is_indented
        || is_numbered && (is_finished || above.text.ends_with(',') && room > row.size)
}
