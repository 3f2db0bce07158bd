//! Moves the forecast at introduction by the events up to a day. It learns from each bill as that stood on a few days.

use jurigraph_document::Date;
use jurigraph_learn::{Sparse, join};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Bill;
use crate::columns::{Columns, Scale};
use crate::terms::{Bag, Counter, each_word, term};
use crate::tuning::{Lesson, Tuned};

/// A bill is learnt from on one day between each two of these. A later day counts as the last.
const DAYS: [u32; 6] = [0, 7, 25, 60, 180, 720];
/// An action's first words say what was done; the rest are names and numbers.
const WORDS_OF_AN_ACTION: usize = 8;
const MEASURES: usize = 5;
/// The dense inputs are scaled up, so that the penalty that suits the rare terms hardly shrinks them.
const DENSE_SCALE: f32 = 4.0;

/// What was known of a bill's way on one day.
pub struct Standing<'a> {
    pub events: &'a [(Date, String)],
    days: u32,
    idle_days: u32,
}

impl<'a> Standing<'a> {
    /// Without a day of introduction, no event can be placed.
    pub fn of(bill: &'a Bill, days: u32) -> Option<Self> {
        let introduced = bill.introduced.filter(|date| date.is_day())?;
        let today = introduced.days_later(days);
        // An event that is dated by its month or year may have come at the end of it.
        let is_past = |date: Date| date <= today && (date.is_day() || date.contradicts(today));
        let events = &bill.events[..bill.events.iter().take_while(|(date, _)| is_past(*date)).count()];
        let idle_days = today.days_since(events.last().map_or(introduced, |&(date, _)| date.max(introduced))) as u32;
        let last = DAYS[DAYS.len() - 1];
        Some(Self { events, days: days.min(last), idle_days: idle_days.min(last) })
    }

    /// The words and pairs that start each action, and again those of the latest action.
    fn bag(&self) -> Bag {
        let mut counter = Counter::with_room(self.events.len().min(10) * 2 * WORDS_OF_AN_ACTION);
        for (number, (_, action)) in (1..).zip(self.events) {
            let (mut before, mut start, mut count) = (0, 1, 0);
            each_word(action, |word, _| {
                count += 1;
                if count <= WORDS_OF_AN_ACTION {
                    counter.add(term(join(join(before, 1), word)));
                    (before, start) = (word, join(start, word));
                    if number == self.events.len() && count <= 4 {
                        counter.add(term(start));
                    }
                }
            });
        }
        counter.bag.iter_mut().for_each(|(_, count)| *count = count.min(3.0).sqrt());
        counter.bag
    }

    fn dense(&self, logits: &[f32]) -> impl Iterator<Item = (u32, f32)> {
        let log = |value: u32| (value as f32).ln_1p();
        let (age, idle, count) =
            (log(self.days) / 2.0 - 1.5, log(self.idle_days) / 2.0 - 1.0, log(self.events.len() as u32) - 1.0);
        let measures: [f32; MEASURES] = [age, idle, count, idle * idle, age * count];
        // What was known at introduction matters less, the more has happened.
        let faded = logits.iter().flat_map(move |logit| [*logit, logit * count / 2.0]);
        (0..).zip(faded.chain(measures).map(|value| value * DENSE_SCALE))
    }
}

fn dense_columns(classes: usize) -> usize {
    2 * classes + MEASURES
}

fn joined(standing: &Standing<'_>, logits: &[f32], terms: &[(u32, f32)]) -> impl Iterator<Item = (u32, f32)> {
    let first = dense_columns(logits.len()) as u32;
    standing.dense(logits).chain(terms.iter().map(move |&(column, value)| (first + column, value)))
}

#[derive(Serialize, Deserialize)]
pub struct Progress {
    columns: Columns,
    pub tuned: Tuned,
}

impl Progress {
    /// `logits` are each bill's at introduction, without the biases. Gives `None` if too few bills have events.
    pub fn fit(bills: &[&Bill], logits: &[Vec<f32>], lesson: &Lesson<'_>) -> Option<Self> {
        let mut random = fastrand::Rng::with_seed(lesson.seed);
        let days = (0..bills.len()).flat_map(|bill| DAYS.windows(2).map(move |ends| (bill, ends[0]..ends[1])));
        let standings: Vec<_> =
            days.filter_map(|(bill, days)| Some((bill, Standing::of(bills[bill], random.u32(days))?))).collect();
        let bags: Vec<_> = standings.par_iter().map(|(_, standing)| standing.bag()).collect();
        let least = 2 * DAYS.len() as u32;
        let (columns, terms) =
            Columns::learn(Scale::Categories, &Vec::from_iter(bags.iter().map(Vec::as_slice)), least);
        if columns.len() == 0 {
            return None;
        }
        let mut rows = Sparse::default();
        for (row, (bill, standing)) in standings.iter().enumerate() {
            rows.push(joined(standing, &logits[*bill], terms.row(row)));
        }
        let lesson = Lesson { labels: standings.iter().map(|&(bill, _)| lesson.labels[bill]).collect(), ..*lesson };
        let tuned = Tuned::fit(&rows, dense_columns(lesson.outcomes.names.len()) + columns.len(), &lesson);
        Some(Self { columns, tuned })
    }

    pub fn logits(&self, standing: &Standing<'_>, at_introduction: &[f32]) -> Vec<f32> {
        let terms = self.columns.row(&standing.bag());
        self.tuned.logistic.logits(&Vec::from_iter(joined(standing, at_introduction, &terms)))
    }

    pub fn fits(&self, classes: usize) -> bool {
        self.columns.is_sound() && self.tuned.fits(classes, dense_columns(classes) + self.columns.len())
    }
}
