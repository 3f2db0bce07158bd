//! Footnotes: smaller type at the foot of a column, which starts with a mark or goes on from the page before.

use super::columns::Column;
use super::words::{Row, Rule};

pub struct Footnote {
    pub number: String,
    pub rows: Vec<Row>,
}

pub fn take_footnotes(columns: &mut [Column], rules: &[Rule], body_size: f32, footnotes: &mut Vec<Footnote>) {
    for column in columns {
        let is_small = |row: &Row| row.size < 0.94 * body_size;
        let first_small = column.len() - column.iter().rev().take_while(|row| is_small(row) || is_dashes(row)).count();
        let is_referred_to =
            |number: &str, before: &[Row]| before.iter().any(|row| row.text.contains(&format!("[{number}]")));
        let is_below_rule = |index: usize| {
            let (above, row) = (&column[index - 1], &column[index]);
            let is_short =
                |rule: &&Rule| (20.0..200.0).contains(&(rule.right - rule.left)) && (rule.left - row.left).abs() < 30.0;
            is_dashes(above)
                || rules
                    .iter()
                    .filter(is_short)
                    .any(|rule| above.baseline + 0.3 * above.size < rule.y && rule.y < row.baseline - 0.5 * row.size)
        };
        let starts_notes = |&index: &usize| match mark(&column[index]) {
            Some((number, is_raised)) => is_raised || is_below_rule(index) || is_referred_to(number, &column[..index]),
            None => !footnotes.is_empty() && !is_dashes(&column[index]) && is_below_rule(index),
        };
        let Some(start) = (first_small.max(1)..column.len()).find(starts_notes) else { continue };

        for mut row in column.split_off(start) {
            let is_next = |number: &str| {
                footnotes
                    .last()
                    .is_none_or(|last| last.number.parse::<u32>().map_or(true, |last| number.parse() == Ok(last + 1)))
            };
            let starts = mark(&row)
                .filter(|&(number, is_raised)| is_raised || is_next(number) || is_referred_to(number, column));
            if let Some(number) = starts.map(|(number, _)| number.to_owned()) {
                let after = row.text.find(&number).map_or(0, |at| at + number.len());
                row.text = row.text[after..].trim_start_matches([']', ')', '.', ' ']).into();
                footnotes.push(Footnote { number, rows: Vec::new() });
            }
            footnotes.last_mut().into_iter().zip([row]).for_each(|(note, row)| note.rows.push(row));
        }
        column.pop_if(|row| is_dashes(row));
    }
}

fn is_dashes(row: &Row) -> bool {
    row.text.len() > 5 && row.text.chars().all(|character| matches!(character, '—' | '_' | '-' | '–' | '─'))
}

/// The number or star that a row starts with, and whether it is raised.
fn mark(row: &Row) -> Option<(&str, bool)> {
    let text = row.text.trim_start_matches(['(', ' ']);
    let inside = text.strip_prefix('[').unwrap_or(text);
    let rest = inside.trim_start_matches(|character: char| character.is_ascii_digit() || character == '*');
    let number = &inside[..inside.len() - rest.len()];
    (1..=3).contains(&number.len()).then_some((number, inside.len() < text.len() && rest.starts_with([']', ')'])))
}
