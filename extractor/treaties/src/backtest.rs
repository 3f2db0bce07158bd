//! Drafts each signed text again from the treaties before it, and sees how close that comes.

use std::collections::BTreeMap;

use jurigraph_document::Date;
use jurigraph_ontology::Key;
use rayon::prelude::*;
use serde::Serialize;

use crate::draft::{Brief, Generated, Issues, draft};
use crate::issues::{self, Issue};
use crate::similarity::{Normalization, between};
use crate::{Treaty, by_last_day, is_earlier, mean};

pub struct Rules<'a> {
    /// A text with fewer clauses is neither drafted nor drawn on.
    pub least_clauses: usize,
    /// A text is drafted if this many came before it, one of them by a party.
    pub least_earlier: usize,
    /// Only texts after this date are drafted.
    pub after: Option<Date>,
    /// Whether the drafter is told which issues the signed text has.
    pub knows_issues: bool,
    /// Otherwise a party weighs as much as its practice fits those issues.
    pub has_equal_weights: bool,
    pub half_life: f64,
    pub generated: Option<&'a Generated>,
}

/// One signed text and its draft. Similarities are on lower-cased text with its white space folded.
#[derive(Debug, Serialize)]
pub struct Trial {
    pub treaty: Key,
    pub title: Option<String>,
    pub date: Option<Date>,
    pub similarity: f64,
    /// The baseline: the similarity of the latest earlier text of any party.
    pub latest_similarity: f64,
    /// The draft's words.
    pub text: String,
    /// In bits, of the issues' shares of the text.
    pub entropy: f64,
    pub signed_entropy: f64,
    #[serde(skip)]
    shares: [Shares; 2],
}

#[derive(Debug, Serialize)]
pub struct IssueShare {
    pub issue: &'static Issue,
    pub share: f64,
    pub signed_share: f64,
}

/// Means over the trials, and the trials in date order.
#[derive(Debug, Serialize)]
pub struct Backtest {
    pub similarity: f64,
    pub latest_similarity: f64,
    pub entropy: f64,
    pub signed_entropy: f64,
    pub shares: Vec<IssueShare>,
    pub trials: Vec<Trial>,
}

/// Each issue's share of the characters that are on any issue, by its rank.
type Shares = BTreeMap<usize, f64>;

fn shares<'a>(texts: impl Iterator<Item = (&'static Issue, &'a str)>) -> Shares {
    let mut shares = Shares::new();
    texts.for_each(|(issue, text)| *shares.entry(issue.rank).or_default() += text.chars().count() as f64);
    let total: f64 = shares.values().sum();
    shares.values_mut().for_each(|share| *share /= total);
    shares
}

fn entropy(shares: &Shares) -> f64 {
    shares.values().map(|share| share * share.recip().log2()).sum()
}

fn trial(signed: &Treaty, treaties: &[Treaty], language: &str, rules: &Rules<'_>) -> Option<Trial> {
    let date = signed.date.filter(|&date| rules.after.is_none_or(|after| is_earlier(after, date)))?;
    let earlier =
        &treaties[..treaties.partition_point(|treaty| treaty.date.is_some_and(|other| is_earlier(other, date)))];
    let is_own = |treaty: &&Treaty| signed.parties.iter().any(|party| treaty.has_party(party));
    let latest = earlier.iter().rfind(is_own).filter(|_| earlier.len() >= rules.least_earlier)?;
    let on_issues = || signed.clauses.iter().filter_map(|clause| Some((clause.issue()?, &*clause.text)));
    let brief = Brief {
        parties: signed.parties.clone(),
        weights: rules.has_equal_weights.then(|| vec![1.0; signed.parties.len()]),
        issues: if rules.knows_issues {
            Issues::OfModel(on_issues().map(|(issue, _)| issue).collect())
        } else {
            Issues::Usual
        },
        before: None,
        half_life: rules.half_life,
        is_chapter: signed.clauses.iter().any(|clause| clause.chapter.is_some()),
    };
    // Where nothing can be drafted, the trial counts as an empty draft.
    let articles = draft(earlier, language, &brief, rules.generated).map(|draft| draft.articles).unwrap_or_default();
    let text = articles.iter().map(|article| &*article.text).collect::<Vec<_>>().join("\n");
    let shares = [shares(articles.iter().map(|article| (article.issue, &*article.text))), shares(on_issues())];
    let similarity = |text: &str| between(text, &signed.text(), Normalization::Whitespace);
    Some(Trial {
        treaty: signed.key.clone(),
        title: signed.title.clone(),
        date: signed.date,
        similarity: similarity(&text),
        latest_similarity: similarity(&latest.text()),
        entropy: entropy(&shares[0]),
        signed_entropy: entropy(&shares[1]),
        text,
        shares,
    })
}

/// `None` if no treaty meets the rules.
pub fn backtest(treaties: &[Treaty], language: &str, rules: &Rules<'_>) -> Option<Backtest> {
    let is_fit = |treaty: &&Treaty| treaty.date.is_some() && treaty.clauses.len() >= rules.least_clauses;
    let mut treaties: Vec<_> = treaties.iter().filter(is_fit).cloned().collect();
    treaties.sort_by_key(|treaty| (treaty.date.map(by_last_day), treaty.key.clone()));
    let trials: Vec<_> = treaties.par_iter().filter_map(|signed| trial(signed, &treaties, language, rules)).collect();
    let over_trials = |value: &dyn Fn(&Trial) -> f64| mean(trials.iter().map(value));
    let share = |issue: &'static Issue| {
        let [share, signed_share] =
            [0, 1].map(|side| over_trials(&|trial| trial.shares[side].get(&issue.rank).copied().unwrap_or(0.0)));
        Some(IssueShare { issue, share: share?, signed_share: signed_share? })
    };
    Some(Backtest {
        similarity: over_trials(&|trial| trial.similarity)?,
        latest_similarity: over_trials(&|trial| trial.latest_similarity)?,
        entropy: over_trials(&|trial| trial.entropy)?,
        signed_entropy: over_trials(&|trial| trial.signed_entropy)?,
        shares: issues::scheme().iter().filter_map(share).filter(|row| row.share + row.signed_share > 0.0).collect(),
        trials,
    })
}
