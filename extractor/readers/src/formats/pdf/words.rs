//! Words and rows on a page. Lengths are in points, and `y` grows downward.

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
}

/// A thin horizontal line.
#[derive(Clone, Copy)]
pub struct Rule {
    pub left: f32,
    pub right: f32,
    pub y: f32,
}

#[derive(Default)]
pub struct Page {
    pub words: Vec<Word>,
    pub rules: Vec<Rule>,
    pub is_ocr: bool,
    pub has_unread_image: bool,
}

/// The words on one line of a column.
pub struct Row {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    pub first_word_width: f32,
}

/// The size that most letters have.
pub fn usual_size<'a>(words: impl IntoIterator<Item = &'a Word>) -> f32 {
    let mut letters = [0_usize; 256];
    words.into_iter().for_each(|word| letters[((word.size * 4.0).round() as usize).min(255)] += word.text.len());
    (1..256).max_by_key(|&size| letters[size]).unwrap_or(40) as f32 / 4.0
}

/// Sorts the words from top to bottom and each line from left to right, and gives the lines.
pub fn lines(words: &mut [Word]) -> Vec<&mut [Word]> {
    words.sort_by(|one, other| one.baseline.total_cmp(&other.baseline));
    let (mut lines, mut rest) = (Vec::new(), words);
    while let Some(first) = rest.first() {
        // A raised note mark comes first, and the line's own baseline is that of its largest word.
        let (mut baseline, mut size) = (first.baseline, first.size);
        let is_on_line = |word: &&Word| {
            let fits = word.baseline - baseline <= 0.5 * size.max(word.size).min(2.0 * size.min(word.size));
            if fits && word.size > size * 1.15 {
                (baseline, size) = (word.baseline, word.size);
            }
            fits
        };
        let length = rest.iter().take_while(is_on_line).count().max(1);
        let (line, after) = std::mem::take(&mut rest).split_at_mut(length);
        line.sort_by(|one, other| one.left.total_cmp(&other.left));
        lines.push(line);
        rest = after;
    }
    lines
}

impl Row {
    /// `line` is not empty, and goes from left to right.
    pub fn new(line: &[Word]) -> Self {
        let longest = line.iter().max_by_key(|word| word.text.len()).unwrap_or(&line[0]);
        let mut text = String::with_capacity(line.iter().map(|word| word.text.len() + 1).sum());
        let mut previous: Option<&Word> = None;
        for word in line {
            // Some programs make bold type by printing twice.
            if previous
                .is_some_and(|previous| previous.text == word.text && word.left - previous.left < 0.1 * word.size)
            {
                continue;
            }
            if previous.is_some_and(|previous| {
                word.left - previous.right > 0.11 * word.size.max(previous.size) || previous.text.ends_with(' ')
            }) {
                text.push(' ');
            }
            let words = word.text.trim_end();
            let is_raised = word.size < 0.85 * longest.size && longest.baseline - word.baseline > 0.15 * longest.size;
            if is_raised
                && words.len() <= 3
                && !words.contains(char::is_alphabetic)
                && words.contains(|c: char| c.is_ascii_digit() || c == '*')
            {
                text.extend(["[", words, "]"]);
            } else {
                text.push_str(words);
            }
            previous = Some(word);
        }
        let right = line.iter().map(|word| word.right).fold(f32::MIN, f32::max);
        Self {
            text,
            left: line[0].left,
            right,
            baseline: longest.baseline,
            size: longest.size,
            first_word_width: line[0].right - line[0].left,
        }
    }
}

pub fn rows(words: &mut [Word]) -> Vec<Row> {
    lines(words).into_iter().map(|line| Row::new(line)).collect()
}
