//! What changed from one clause to another, word by word.

use imara_diff::{Algorithm, Diff, InternedInput};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Kept,
    Removed,
    Added,
}

/// Words that shared one fate. They have the white space that follows them in their text.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Run {
    pub change: Change,
    pub text: String,
}

/// Kept words show this many at each side of a change in the short form.
const CONTEXT: usize = 2;

/// The kept and added runs together are the later text. The kept and removed ones have the earlier one's words.
pub fn difference(earlier: &str, later: &str) -> Vec<Run> {
    let [old, new] = [earlier, later].map(|text| text.split_inclusive([' ', '\n']).collect::<Vec<_>>());
    let mut input = InternedInput::default();
    input.reserve(old.len() as u32, new.len() as u32);
    input.update_before(old.iter().map(|word| word.trim_ascii_end()));
    input.update_after(new.iter().map(|word| word.trim_ascii_end()));

    let (mut runs, mut done) = (Vec::new(), 0);
    let mut add =
        |change, words: &[&str]| runs.extend((!words.is_empty()).then(|| Run { change, text: words.concat() }));
    for hunk in Diff::compute(Algorithm::Histogram, &input).hunks() {
        add(Change::Kept, &new[done..hunk.after.start as usize]);
        add(Change::Removed, &old[hunk.before.start as usize..hunk.before.end as usize]);
        done = hunk.after.end as usize;
        add(Change::Added, &new[hunk.after.start as usize..done]);
    }
    add(Change::Kept, &new[done..]);
    runs
}

/// The changes on one line, as `wdiff` marks them: `… within [-30-] {+60+} days of …`. Empty if there are none.
pub fn changes(runs: &[Run]) -> String {
    let mut pieces = Vec::new();
    for (index, run) in runs.iter().enumerate().filter(|_| runs.iter().any(|run| run.change != Change::Kept)) {
        let mut words: Vec<_> = run.text.split_ascii_whitespace().collect();
        let [after, before] = [index > 0, index + 1 < runs.len()].map(|has_change| CONTEXT * usize::from(has_change));
        if run.change == Change::Kept && words.len() > after + before + 1 {
            words.splice(after..words.len() - before, ["…"]);
        }
        pieces.push(match run.change {
            Change::Kept => words.join(" "),
            Change::Removed => format!("[-{}-]", words.join(" ")),
            Change::Added => format!("{{+{}+}}", words.join(" ")),
        });
    }
    pieces.join(" ")
}
