//! Sets two treaties side by side.

use crate::similarity::{self, Vocabulary};
use crate::{Clause, MEASURE};

/// Clauses on different issues are counterparts only from this similarity on.
const ALIKE: f64 = 0.3;
/// On the same issue, this much is enough, and it counts this much more.
const ALIKE_ON_ISSUE: f64 = 0.1;

/// A clause of either treaty, by its index, with its counterpart if it has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aligned {
    pub left: Option<usize>,
    pub right: Option<usize>,
    pub similarity: Option<f64>,
}

/// The treaties' similarity, and each clause once: in the left one's order, the most alike paired first.
pub fn align(left: &[Clause], right: &[Clause]) -> (f64, Vec<Aligned>) {
    let mut vocabulary = Vocabulary::new(MEASURE);
    let [lefts, rights] = [left, right].map(|clauses| vocabulary.sets(clauses.iter().map(|clause| &*clause.text)));
    let table = similarity::table(&lefts, &rights);
    let mut candidates = Vec::new();
    for (one, row) in table.iter().enumerate() {
        for (other, &similarity) in row.iter().enumerate() {
            let shares_issue = left[one].issue().is_some() && left[one].issue() == right[other].issue();
            if similarity >= if shares_issue { ALIKE_ON_ISSUE } else { ALIKE } {
                candidates.push((similarity + ALIKE_ON_ISSUE * f64::from(shares_issue), one, other));
            }
        }
    }
    candidates.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (mut counterparts, mut is_taken) = (vec![None; left.len()], vec![false; right.len()]);
    for (_, one, other) in candidates {
        if counterparts[one].is_none() && !is_taken[other] {
            (counterparts[one], is_taken[other]) = (Some(other), true);
        }
    }

    // A clause that only the right one has follows the clause that it follows there.
    let lone_from = |start: usize| {
        let lone = (start..right.len()).take_while(|&other| !is_taken[other]);
        lone.map(|other| Aligned { left: None, right: Some(other), similarity: None })
    };
    let mut rows: Vec<_> = lone_from(0).collect();
    for (one, counterpart) in counterparts.into_iter().enumerate() {
        rows.push(Aligned {
            left: Some(one),
            right: counterpart,
            similarity: counterpart.map(|other| table[one][other]),
        });
        rows.extend(counterpart.into_iter().flat_map(|other| lone_from(other + 1)));
    }
    (similarity::table(&[similarity::union(&lefts)], &[similarity::union(&rights)])[0][0], rows)
}
