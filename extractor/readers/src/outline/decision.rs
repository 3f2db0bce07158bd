//! Headings and paragraphs, numbered or not.

use jurigraph_document::{PartKind, Span};

use super::markers::{self, Counting};
use super::{Line, Outline};
use crate::builder::one_line;

pub fn recover(text: &str, lines: &[Line<'_>], outline: &mut Outline) {
    let numbers = paragraph_numbers(lines);
    let mut unseen_numbers = numbers.iter().flatten().count();
    let has_blank_lines = lines.iter().skip(1).any(|line| line.follows_blank);
    let (mut levels, mut in_numbered, mut heading_end) = (Vec::new(), false, 0);
    for (line, number) in lines.iter().zip(numbers) {
        if line.span.start < heading_end {
            outline.extend(line.span);
        } else if let Some((level, end)) = line.heading {
            levels.retain(|&outer| outer < level);
            outline.close_to(levels.len());
            levels.push(level);
            let division = outline.open(PartKind::Division, None, line.span);
            (division.heading, division.body_start) = (Some(one_line(&text[Span::new(line.span.start, end)])), end);
            (in_numbered, heading_end) = (false, end);
        } else {
            // A numbered paragraph takes in the quotations and lists up to the next number.
            let starts_block = line.follows_blank || !has_blank_lines && line.may_start;
            if number.is_some()
                || starts_block && !(in_numbered && unseen_numbers > 0)
                || outline.depth() == levels.len()
            {
                outline.close_to(levels.len());
                in_numbered = number.is_some();
                outline.open(PartKind::Paragraph, number.map(String::from), line.span);
            }
            outline.extend(line.span);
        }
        unseen_numbers -= usize::from(number.is_some());
    }
}

/// For each line, its number if it is in the longest chain of numbers that follow one another.
fn paragraph_numbers<'a>(lines: &[Line<'a>]) -> Vec<Option<&'a str>> {
    /// Quoted lists between two paragraphs are shorter than this.
    const REACH: usize = 60;
    let labelled = lines.iter().enumerate().filter(|(_, line)| line.may_start).filter_map(|(index, line)| {
        let label = markers::label(line.text)
            .filter(|label| !label.is_bare() || !label.rest.starts_with(char::is_lowercase))?;
        let (style, _) = label.readings().find(|(style, _)| style.counting == Counting::Arabic)?;
        Some((index, label.number, markers::rank(label.number), style))
    });
    let candidates: Vec<_> = labelled.collect();

    // The length of the best chain that ends at each candidate, and the candidate before it.
    let mut chains: Vec<(usize, Option<usize>)> = Vec::with_capacity(candidates.len());
    for (position, (_, _, rank, style)) in candidates.iter().enumerate() {
        let earlier = (position.saturating_sub(REACH)..position).filter(|&before| {
            let (_, _, previous, previous_style) = &candidates[before];
            chains[before].0 > 0
                && follows(previous, rank)
                && (previous_style == style || previous.len() + rank.len() > 2)
        });
        let best = earlier
            .map(|before| (chains[before].0 + 1, Some(before)))
            .max_by_key(|&(length, before)| (length, std::cmp::Reverse(before)));
        chains.push(best.unwrap_or((usize::from(rank[0] <= 2), None)));
    }
    let mut numbers = vec![None; lines.len()];
    let last =
        (0..chains.len()).rev().max_by_key(|&position| chains[position].0).filter(|&position| chains[position].0 >= 3);
    for position in std::iter::successors(last, |&position| chains[position].1) {
        numbers[candidates[position].0] = Some(candidates[position].1);
    }
    numbers
}

/// Whether `next` can come straight after `previous`: 4 after 3, and 3.1, 3.2.1 or 4.1 after 3 or 3.2.
fn follows(previous: &[u32], next: &[u32]) -> bool {
    let common = previous.iter().zip(next).take_while(|(one, other)| one == other).count();
    next.get(common).is_some_and(|&step| {
        step == previous.get(common).map_or(1, |before| before + 1)
            && next[common + 1..].iter().all(|&deeper| deeper == 1)
    })
}
