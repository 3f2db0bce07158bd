//! What is printed on a page but is not its text: line numbers, running heads and page numbers.

use jurigraph_document::numerals::from_roman;
use rustc_hash::FxHashMap;

use super::words::{Page, Row, Word, lines};
use crate::outline;

/// How many lines at the top, and at the foot, can be furniture.
const EDGE_LINES: usize = 3;

pub fn remove_line_numbers(page: &mut Page) {
    let value = |word: &Word| word.text.trim_end().parse::<u8>().ok().filter(|number| (1..=70).contains(number));
    let mut numbers: Vec<usize> = (0..page.words.len()).filter(|&index| value(&page.words[index]).is_some()).collect();
    let middle = |index: &usize| f32::midpoint(page.words[*index].left, page.words[*index].right);
    numbers.sort_by(|one, other| middle(one).total_cmp(&middle(other)));

    // Line numbers stand under one another, with the text all on one side.
    let mut gone = Vec::new();
    for stack in numbers.chunk_by(|one, other| middle(other) - middle(one) < 4.5) {
        let is_outermost = |index: &&usize| {
            let number = &page.words[**index];
            let mut beside = page.words.iter().filter(|word| {
                (word.baseline - number.baseline).abs() < 0.5 * number.size && word.size >= 0.95 * number.size
            });
            beside.clone().all(|word| word.left >= number.left) || beside.all(|word| word.right <= number.right)
        };
        let mut stack: Vec<_> = stack
            .iter()
            .take(200)
            .filter(is_outermost)
            .map(|&index| (index, &page.words[index], value(&page.words[index]).unwrap_or(0)))
            .collect();
        stack.sort_by(|(_, one, _), (_, other, _)| one.baseline.total_cmp(&other.baseline));
        for step in [1, 5] {
            // A paragraph's number is further from the next than a line's is.
            let follows = |(_, above, one): &(_, &Word, u8), (_, below, other): &(_, &Word, u8)| {
                *other == one + step && below.baseline - above.baseline < 4.5 * above.size * f32::from(step)
            };
            for run in stack.chunk_by(follows).filter(|run| run[0].2 % step == 0 && run[0].2 <= 2 * step) {
                let (first, last) = (run[0].1, run[run.len() - 1].1);
                let pitch = (last.baseline - first.baseline) / (run.len() as f32 - 1.0);
                let crosses = |word: &&Word| word.left < last.right && word.right > last.left && value(word).is_none();
                let is_in_margin = page.words.iter().filter(crosses).count() <= 4 || step == 1 && run.len() >= 12;
                if is_in_margin && (step == 5 || run.len() >= 2 && run[0].2 == 1 && pitch < 2.6 * first.size) {
                    gone.extend(run.iter().map(|(index, ..)| *index));
                }
            }
        }
    }
    let mut index = 0..;
    page.words.retain(|_| index.next().is_none_or(|index| !gone.contains(&index)));
}

struct EdgeLine {
    row: Row,
    /// Its letters, without the numbers that change from page to page.
    letters: String,
    /// How many of the page's sorted words it has.
    length: usize,
}

/// Gives the first of the lines that it removed.
pub fn remove_running_heads(pages: &mut [Page]) -> Vec<String> {
    let edges: Vec<[Vec<EdgeLine>; 2]> = super::map_in_pool(pages.iter_mut().collect(), edge_lines);
    let mut places: FxHashMap<&str, Vec<(usize, f32)>> = FxHashMap::default();
    for (page, line) in
        edges.iter().enumerate().flat_map(|(page, edges)| edges.iter().flatten().map(move |line| (page, line)))
    {
        places.entry(&line.letters).or_default().push((page, line.row.baseline));
    }

    let mut removed = Vec::new();
    for (number, (page, [top, foot])) in pages.iter_mut().zip(&edges).enumerate() {
        let tolerance = if page.is_ocr { 25.0 } else { 3.0 };
        let is_furniture = |(depth, line): &(usize, &EdgeLine)| {
            let seen = &places[&*line.letters];
            let mut nearby = seen[seen.partition_point(|&(other, _)| other + 2 < number)..]
                .iter()
                .take_while(|&&(other, _)| other <= number + 2);
            let recurs =
                nearby.any(|&(other, baseline)| other != number && (baseline - line.row.baseline).abs() < tolerance);
            let is_body = outline::starts_with_marker(&line.row.text) || line.row.text.ends_with([';', ',', ':']);
            is_page_number(line) && (*depth == 0 || recurs) || recurs && line.letters.len() > 1 && !is_body
        };
        let mut take = |lines: &[EdgeLine]| -> usize {
            let furniture = lines.iter().enumerate().take_while(is_furniture).map(|(_, line)| line);
            furniture
                .inspect(|line| removed.extend((number < 3).then(|| line.row.text.clone())))
                .map(|line| line.length)
                .sum()
        };
        let (above, below) = (take(top), take(foot));
        page.words.truncate(page.words.len() - below);
        page.words.drain(..above.min(page.words.len()));
    }
    removed
}

/// The top lines downward and the bottom lines upward. It leaves the page's words sorted.
fn edge_lines(page: &mut Page) -> [Vec<EdgeLine>; 2] {
    let lines = lines(&mut page.words);
    let edge = |line: &&mut [Word]| {
        let row = Row::new(line);
        EdgeLine {
            letters: row.text.chars().filter(|character| character.is_alphabetic()).collect(),
            row,
            length: line.len(),
        }
    };
    [lines.iter().take(EDGE_LINES).map(edge).collect(), lines.iter().rev().take(EDGE_LINES).map(edge).collect()]
}

/// `12`, `- 12 -`, `iv` or `Seite 3 von 5`.
fn is_page_number(line: &EdgeLine) -> bool {
    let is_named = matches!(
        &*line.letters.to_lowercase(),
        "page" | "pageof" | "seite" | "seitevon" | "strana" | "pagina" | "paginavan"
    );
    let is_bare =
        line.letters.is_empty() && line.row.text.len() <= 10 && !line.row.text.ends_with(['.', ';', ',', ')']);
    let is_roman = line.letters == line.row.text
        && line.letters.starts_with(char::is_lowercase)
        && from_roman(&line.letters).is_some();
    is_roman || (is_named || is_bare) && line.row.text.contains(|character: char| character.is_ascii_digit())
}
