//! Finds a clause's issues: by its heading if that names one, and else by phrases in its body.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::{Field, Issue, by_id, scheme};
use crate::Clause;

/// A body's main issue needs this score, and a further one the second.
const ENOUGH: f32 = 5.0;
const ENOUGH_BESIDES: f32 = 9.0;
/// A clause states its subject in its first letters, and far down it speaks of anything.
const OPENING: usize = 200;
const FAR_DOWN: usize = 1200;
const MOST_REPEATS: u8 = 5;

struct Phrase {
    issue: &'static Issue,
    weight: f32,
    /// `=` for the whole text, `^` for the opening alone, `*` for each time.
    mark: Option<char>,
}

struct Phrases {
    finder: AhoCorasick,
    phrases: Vec<Phrase>,
}

impl Phrases {
    /// Those of the rules to which `weight_of` gives a weight.
    fn new(weight_of: impl Fn(&Issue, &str) -> Option<f32>) -> Self {
        let (mut patterns, mut phrases) = (Vec::new(), Vec::new());
        for (issue, &(kind, list)) in
            scheme().iter().flat_map(|issue| issue.rules.iter().map(move |rule| (issue, rule)))
        {
            let Some(weight) = weight_of(issue, kind) else { continue };
            for written in list.split(", ") {
                patterns.push(letters(written));
                phrases.push(Phrase {
                    issue,
                    weight,
                    mark: written.chars().next().filter(|mark| "=^*".contains(*mark)),
                });
            }
        }
        let finder = AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(patterns);
        Self { finder: finder.expect("the table is small"), phrases }
    }
}

static HEADINGS: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(|_, kind| (kind == "heading").then_some(0.0)));
/// A chapter on one subject gives it to its articles. "Final provisions" says nothing of any one of them.
static CHAPTERS: LazyLock<Phrases> = LazyLock::new(|| {
    Phrases::new(|issue, kind| (kind == "chapter" || kind == "heading" && issue.field == Field::Trade).then_some(0.0))
});
static CUES: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(|_, kind| kind.parse().ok()));

/// The letters alone, since scans lose spaces and hyphens. `favourable` is `favorable`, and `-ise` is `-ize`.
fn letters(text: &str) -> Vec<u8> {
    let mut letters = Vec::with_capacity(text.len());
    for letter in text.bytes().filter(u8::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase()) {
        if letter == b'r' && letters.ends_with(b"ou") {
            letters.pop();
        }
        letters.push(if letter == b'z' { b's' } else { letter });
    }
    letters
}

fn applies(issue: &Issue, is_investment: bool) -> bool {
    issue.field != if is_investment { Field::Trade } else { Field::Investment }
}

/// The issue that an article's heading names.
pub fn named_by(heading: &str, is_investment: bool) -> Option<&'static Issue> {
    longest_in(heading, &HEADINGS, is_investment)
}

fn longest_in(heading: &str, names: &Phrases, is_investment: bool) -> Option<&'static Issue> {
    let letters = letters(heading);
    let found = names.finder.find_overlapping_iter(&letters).map(|found| (found, &names.phrases[found.pattern()]));
    found
        .filter(|(found, phrase)| phrase.mark.is_none() || found.len() == letters.len())
        .filter(|(_, phrase)| applies(phrase.issue, is_investment))
        .min_by_key(|(found, phrase)| (usize::MAX - found.len(), phrase.issue.rank))
        .map(|(_, phrase)| phrase.issue)
}

/// By rank. An issue also gets what its area's phrases score.
fn scores(body: &str) -> Vec<f32> {
    let (mut scores, mut times) = (vec![0.0; scheme().len()], vec![0_u8; CUES.phrases.len()]);
    for found in CUES.finder.find_overlapping_iter(&letters(body)) {
        let (phrase, times) = (&CUES.phrases[found.pattern()], &mut times[found.pattern()]);
        let factor = match (found.start(), phrase.mark) {
            _ if *times >= if phrase.mark == Some('*') { MOST_REPEATS } else { 1 } => continue,
            (..OPENING, _) => 1.5,
            (_, Some('^')) => continue,
            (FAR_DOWN.., None) => 0.5,
            _ => 1.0,
        };
        *times += 1;
        scores[phrase.issue.rank] += phrase.weight * factor;
    }
    for issue in scheme() {
        scores[issue.rank] += issue.area.and_then(by_id).map_or(0.0, |area| scores[area.rank]);
    }
    scores
}

/// The main issue, and then those of other subjects that the body plainly treats too. None if no rule fits.
pub fn classify(clause: &Clause) -> Vec<&'static Issue> {
    let scores = scores(&clause.text);
    let score = |issue: &Issue| scores[issue.rank];
    let mut ranked: Vec<_> = scheme()
        .iter()
        .filter(|issue| issue.area.is_some() && applies(issue, clause.is_investment) && score(issue) >= ENOUGH)
        .collect();
    ranked.sort_by(|one, other| score(other).total_cmp(&score(one)));

    let by_heading = clause.heading.as_deref().and_then(|heading| named_by(heading, clause.is_investment));
    let by_chapter = || longest_in(clause.chapter.as_deref().filter(|_| !clause.is_investment)?, &CHAPTERS, false);
    let Some(main) = by_heading.or_else(by_chapter).or(ranked.first().copied()) else { return Vec::new() };
    // An area with phrases of its own lifts all its issues at once, and definitions name every subject.
    let stands_alone = |issue: &Issue| issue.area.and_then(by_id).is_some_and(|area| area.rules.is_empty());
    let besides = |issue: &&Issue| {
        *issue != main
            && score(issue) >= ENOUGH_BESIDES
            && stands_alone(issue)
            && stands_alone(main)
            && main.id != "definitions"
    };
    [main].into_iter().chain(ranked.into_iter().filter(besides)).collect()
}
