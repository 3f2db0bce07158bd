//! Puts a page's words in reading order: column by column, with marginal notes apart.

use super::words::{Row, Word, lines, rows, usual_size};
use crate::outline;

pub type Column = Vec<Row>;

#[derive(Default)]
pub struct Layout {
    pub columns: Vec<Column>,
    /// One entry a note.
    pub margins: Vec<Vec<Row>>,
}

const MOST_CUTS: usize = 4;

pub fn lay_out(words: Vec<Word>) -> Layout {
    let mut layout = Layout::default();
    layout.add(words, MOST_CUTS);
    layout
}

/// Words on one line with no wide gap between them.
struct Stretch {
    left: f32,
    right: f32,
    baseline: f32,
    words: usize,
    is_label: bool,
}

fn stretches(words: &mut [Word]) -> Vec<Stretch> {
    let lines = lines(words);
    let runs = lines
        .iter()
        .flat_map(|line| line.chunk_by(|one, other| other.left - one.right < 0.55 * one.size.min(other.size)));
    let stretch = |run: &[Word]| Stretch {
        left: run[0].left,
        right: run[run.len() - 1].right,
        baseline: run[0].baseline,
        words: run.len(),
        is_label: run.len() == 1 && outline::is_label(run[0].text.trim_matches([' ', '„', '“', '"', '‘'])),
    };
    runs.map(stretch).collect()
}

impl Layout {
    fn add(&mut self, mut words: Vec<Word>, cuts: usize) {
        let stretches = stretches(&mut words);
        let (left, right) = stretches
            .iter()
            .fold((f32::MAX, f32::MIN), |(left, right), stretch| (left.min(stretch.left), right.max(stretch.right)));
        for gutter in gutters(&stretches, left, right).into_iter().filter(|_| cuts > 0) {
            let is_left = |word: &Word| word.right <= gutter;
            let crossing: Vec<f32> = stretches
                .iter()
                .filter(|stretch| stretch.left < gutter && gutter < stretch.right)
                .map(|stretch| stretch.baseline)
                .collect();
            let spans =
                |word: &Word| crossing.iter().any(|baseline| (word.baseline - baseline).abs() < 0.5 * word.size);
            let [on_left, on_right] = [true, false].map(|side| {
                let found = stretches
                    .iter()
                    .filter(|stretch| if side { stretch.right <= gutter } else { stretch.left >= gutter });
                let found: Vec<_> = found.filter(|stretch| !stretch.is_label).collect();
                let lines = found.chunk_by(|one, other| (one.baseline - other.baseline).abs() < 2.0).count();
                (lines, found.iter().map(|stretch| stretch.words).sum::<usize>())
            });
            let narrow_share = (gutter - left).min(right - gutter) / (right - left);
            let is_prose = |(lines, words): (usize, usize)| lines >= 5 && words >= 3 * lines;
            if narrow_share > 0.27 && is_prose(on_left) && is_prose(on_right) {
                return self.add_bands(words, spans, is_left, cuts - 1);
            }
            let narrow_is_left = gutter - left < right - gutter;
            let is_marginal = |word: &Word| is_left(word) == narrow_is_left && !spans(word);
            let (narrow, wide) = if narrow_is_left { (on_left, on_right) } else { (on_right, on_left) };
            let is_smaller = || {
                usual_size(words.iter().filter(|word| is_marginal(word)))
                    < 0.93 * usual_size(words.iter().filter(|word| !is_marginal(word)))
            };
            if narrow_share < 0.22 && narrow.0 > 0 && is_prose(wide) && is_smaller() {
                let (mut margin, body): (Vec<_>, Vec<_>) = words.into_iter().partition(is_marginal);
                self.add_margin(rows(&mut margin));
                return self.add(body, cuts - 1);
            }
        }
        self.columns.extend(Some(rows(&mut words)).filter(|column| !column.is_empty()));
    }

    /// A line across the gutter, such as a title, ends the columns above it and starts new ones below.
    fn add_bands(
        &mut self,
        words: Vec<Word>,
        spans: impl Fn(&Word) -> bool,
        is_left: impl Fn(&Word) -> bool,
        cuts: usize,
    ) {
        let mut words = words.into_iter().peekable();
        while let Some(is_spanning) = words.peek().map(&spans) {
            let band = std::iter::from_fn(|| words.next_if(|word| spans(word) == is_spanning));
            let (left, right): (Vec<_>, Vec<_>) = band.partition(|word| is_spanning || is_left(word));
            [left, right].into_iter().for_each(|side| self.add(side, cuts));
        }
    }

    fn add_margin(&mut self, rows: Vec<Row>) {
        let mut previous = f32::MIN;
        for row in rows {
            let is_next_line = row.baseline - std::mem::replace(&mut previous, row.baseline) < 1.7 * row.size;
            match self.margins.last_mut().filter(|_| is_next_line) {
                Some(note) => note.push(row),
                None => self.margins.push(vec![row]),
            }
        }
    }
}

/// The middles of the upright strips that little text crosses, the clearest first.
fn gutters(stretches: &[Stretch], left: f32, right: f32) -> Vec<f32> {
    if stretches.len() < 6 || right - left > 5000.0 {
        return Vec::new();
    }
    let mut crossings = vec![0_usize; (right - left).max(0.0) as usize + 2];
    for stretch in stretches.iter().filter(|stretch| stretch.left <= stretch.right) {
        crossings[(stretch.left - left) as usize..=(stretch.right - left) as usize]
            .iter_mut()
            .for_each(|count| *count += 1);
    }
    let peak = |side: &[usize]| side.iter().copied().max().unwrap_or(0);
    let (mut found, mut start) = (Vec::new(), 0);
    for strip in crossings.chunk_by(|one, other| one == other) {
        let (count, end) = (strip[0], start + strip.len());
        let is_valley = start > 0 && end < crossings.len() && crossings[start - 1] > count && crossings[end] > count;
        if is_valley && strip.len() >= 2 && count * 2 < peak(&crossings[..start]).min(peak(&crossings[end..])) {
            found.push((count, std::cmp::Reverse(strip.len()), start));
        }
        start = end;
    }
    found.sort_unstable();
    found.into_iter().take(6).map(|(_, width, start)| left + start as f32 + width.0 as f32 / 2.0).collect()
}
