//! Comparisons and drafts, which are worked out when they are asked for.

use std::collections::BTreeSet;

use jurigraph_document::Date;
use jurigraph_treaties::align::align;
use jurigraph_treaties::difference::{Run, difference};
use jurigraph_treaties::draft::{Brief, Draft, Generated, HALF_LIFE, Issues, MOST_OTHERS, draft};
use jurigraph_treaties::issues::{self, Field, Issue};
use jurigraph_treaties::similarity::{GramSet, Vocabulary, table, union};
use jurigraph_treaties::{Clause, MEASURE, Party, Treaty};
use serde::Serialize;

use super::held::{HeldTreaty, Selection, TreatyName, refusal};
use super::{Profile, rounded};
use crate::error::Result;
use crate::library::Snapshot;

#[derive(Debug, Serialize)]
pub struct Comparison {
    pub left: TreatyName,
    pub right: TreatyName,
    pub language: String,
    pub similarity: f64,
    pub clauses: Vec<AlignedClauses>,
}

/// A clause with its counterpart, if the other treaty has one.
#[derive(Debug, Serialize)]
pub struct AlignedClauses {
    pub left: Option<Side>,
    pub right: Option<Side>,
    pub similarity: Option<f64>,
    /// From the left text to the right one.
    pub difference: Vec<Run>,
}

#[derive(Debug, Serialize)]
pub struct Side {
    pub clause: String,
    pub number: Option<String>,
    pub heading: Option<String>,
    pub issue: Option<&'static Issue>,
    pub text: String,
}

/// Treaties in date order, and the similarity of each to each.
#[derive(Debug, Serialize)]
pub struct Matrix {
    pub language: String,
    pub treaties: Vec<TreatyName>,
    pub similarities: Vec<Vec<f32>>,
}

#[derive(Clone, Debug, Default)]
pub struct DraftRequest {
    /// Codes or names, with their bargaining weights. Once any has a weight, those without one weigh 1.
    pub parties: Vec<(String, Option<f64>)>,
    /// Ids or names of issues or areas. With neither these nor `like`, the issues that the parties mostly include.
    pub issues: Vec<String>,
    /// A treaty whose issues the draft takes.
    pub like: Option<String>,
    /// Only treaties before this date count.
    pub before: Option<Date>,
    pub half_life: Option<f64>,
    /// Without a chapter, investment: unless an issue is one of trade, or the parties have no investment clauses.
    pub selection: Selection,
}

fn side(clause: &Clause) -> Side {
    let Clause { path, number, heading, text, .. } = clause.clone();
    Side { clause: path, number, heading, issue: clause.issue(), text }
}

fn gram_sets(treaties: &[Treaty]) -> Vec<GramSet> {
    let mut vocabulary = Vocabulary::new(MEASURE);
    treaties.iter().map(|treaty| union(&vocabulary.sets(treaty.clauses.iter().map(|clause| &*clause.text)))).collect()
}

fn narrowed(row: Vec<f64>) -> Vec<f32> {
    row.into_iter().map(|similarity| similarity as f32).collect()
}

fn languages<'a>(treaties: impl IntoIterator<Item = &'a HeldTreaty>) -> BTreeSet<&'a str> {
    treaties.into_iter().map(|treaty| &*treaty.language).collect()
}

impl Snapshot<'_> {
    fn required(&self, held: &HeldTreaty, selection: &Selection) -> Result<Treaty> {
        let what = selection.chapter.as_ref().map_or("clauses".into(), |chapter| format!("chapter on {chapter}"));
        Some(self.selected(held, selection)?)
            .filter(|treaty| !treaty.clauses.is_empty())
            .ok_or_else(|| refusal(format!("{} has no {what}", held.name.treaty)))
    }

    /// Two treaties side by side, each named by a key, an IRI or its whole title.
    pub fn compare_treaties(&self, left: &str, right: &str, selection: &Selection) -> Result<Comparison> {
        let versions = [self.versions_named(left)?, self.versions_named(right)?];
        let [ours, theirs] = [languages(&versions[0]), languages(&versions[1])];
        if ours.is_disjoint(&theirs) {
            let [ours, theirs] = [ours, theirs].map(|languages| Vec::from_iter(languages).join(" and "));
            return Err(refusal(format!(
                "{left} is in {ours} and {right} in {theirs}; only texts in one language can be compared"
            )));
        }
        let language = selection.language_among(&(&ours & &theirs), &format!("{left} and {right}"))?;
        let chosen: Vec<_> = versions.iter().flatten().filter(|version| version.language == language).collect();
        let (ours, theirs) =
            (self.required(chosen[0], selection)?.clauses, self.required(chosen[1], selection)?.clauses);
        let (similarity, rows) = align(&ours, &theirs);
        let clauses = rows.into_iter().map(|row| {
            let (left, right) = (row.left.map(|index| side(&ours[index])), row.right.map(|index| side(&theirs[index])));
            let difference = left.as_ref().zip(right.as_ref()).map(|(left, right)| difference(&left.text, &right.text));
            AlignedClauses {
                left,
                right,
                similarity: row.similarity.map(rounded::<6>),
                difference: difference.unwrap_or_default(),
            }
        });
        let (left, right) = (chosen[0].name.clone(), chosen[1].name.clone());
        Ok(Comparison { left, right, language, similarity: rounded::<6>(similarity), clauses: clauses.collect() })
    }

    /// Those of the treaties that have the selected clauses, with those clauses' grams.
    fn measured<'a>(
        &self,
        held: &'a [HeldTreaty],
        selection: &Selection,
    ) -> Result<(Vec<&'a HeldTreaty>, Vec<GramSet>)> {
        let treaties = self.all_selected(held, selection, usize::MAX)?;
        let kept: BTreeSet<_> = treaties.iter().map(|treaty| &treaty.key).collect();
        Ok((held.iter().filter(|held| kept.contains(&held.name.treaty)).collect(), gram_sets(&treaties)))
    }

    /// The other treaties in its language, the most similar first, and how it stands to its parties' earlier practice.
    pub fn similar_treaties(&self, treaty: &str, selection: &Selection) -> Result<(Vec<(TreatyName, f64)>, Profile)> {
        let own = self.treaty_named(treaty, selection)?;
        self.required(&own, selection)?;
        let held = self.treaties_in(&own.language)?;
        let place_in =
            |treaties: &[&HeldTreaty]| treaties.iter().position(|other| other.document == own.document).unwrap_or(0);
        let (treaties, row, novelty) = if selection.chapter.is_some() {
            let (treaties, sets) = self.measured(&held, selection)?;
            let row = narrowed(table(&sets[place_in(&treaties)..][..1], &sets).swap_remove(0));
            (treaties, row, None)
        } else {
            let treaties: Vec<_> = held.iter().collect();
            let row = self.stored_similarities(&treaties)?.swap_remove(place_in(&treaties));
            (treaties, row, own.profile()?.novelty)
        };
        let others = treaties.iter().zip(&row).filter(|(other, _)| other.document != own.document);
        let mut ranked: Vec<_> =
            others.map(|(other, &similarity)| (other.name.clone(), rounded::<6>(similarity.into()))).collect();
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        Ok((ranked, Profile::new(&treaties, place_in(&treaties), &row, novelty)))
    }

    /// Of all treaties, or those of one party; if there are more than `most`, of the latest.
    pub fn similarity_matrix(&self, party: Option<&str>, selection: &Selection, most: usize) -> Result<Matrix> {
        let (language, mut held) = self.treaties_for(selection)?;
        if let Some(party) = party.map(|written| self.party_named(written)).transpose()? {
            held.retain(|treaty| treaty.has_party(&party.code));
        }
        let (treaties, similarities) = if selection.chapter.is_some() {
            let (mut treaties, sets) = self.measured(&held, selection)?;
            let first = sets.len().saturating_sub(most);
            (treaties.split_off(first), table(&sets[first..], &sets[first..]).into_iter().map(narrowed).collect())
        } else {
            let treaties: Vec<_> = held[held.len().saturating_sub(most)..].iter().collect();
            let similarities = self.stored_similarities(&treaties)?;
            (treaties, similarities)
        };
        Ok(Matrix { language, treaties: treaties.iter().map(|treaty| treaty.name.clone()).collect(), similarities })
    }

    /// The language in which all parties that have treaties have some.
    fn language_of(&self, parties: &[Party], selection: &Selection) -> Result<String> {
        let rows =
            parties.iter().map(|party| self.parties_where("code = ?", [&party.code])).collect::<Result<Vec<_>>>()?;
        let each: Vec<BTreeSet<_>> = rows.iter().map(|rows| rows.iter().map(|row| &*row.language).collect()).collect();
        let any: BTreeSet<_> = each.iter().flatten().copied().collect();
        let is_shared = |language: &&str| each.iter().all(|own| own.is_empty() || own.contains(language));
        let shared: BTreeSet<_> = any.iter().copied().filter(is_shared).collect();
        let names = parties.iter().map(|party| &*party.name).collect::<Vec<_>>().join(", ");
        if any.is_empty() {
            Err(refusal(format!("the store has no treaties of {names}, so there is no practice to draft from")))
        } else if selection.language.is_some() {
            selection.language_among(&any, &names)
        } else if shared.is_empty() {
            let mix = Vec::from_iter(any).join(", ");
            Err(refusal(format!(
                "{names}: their treaties are in a mix of languages ({mix}); choose one with --language"
            )))
        } else {
            selection.language_among(&shared, &names)
        }
    }

    /// Drafts from the real clauses, or from `generated` ones.
    pub fn draft_treaty(&self, request: &DraftRequest, generated: Option<&Generated>) -> Result<Draft> {
        let parties =
            request.parties.iter().map(|(written, _)| self.party_named(written)).collect::<Result<Vec<_>>>()?;
        let mut chosen = issues::meant_by(&request.issues).map_err(refusal)?;
        let weights = request.parties.iter().map(|&(_, weight)| weight);
        let mut brief = Brief {
            weights: weights
                .clone()
                .any(|weight| weight.is_some())
                .then(|| weights.map(|weight| weight.unwrap_or(1.0)).collect()),
            parties,
            issues: Issues::Usual,
            before: request.before,
            half_life: request.half_life.unwrap_or(HALF_LIFE),
            is_chapter: false,
        };
        brief.check().map_err(refusal)?;
        let language = self.language_of(&brief.parties, &request.selection)?;
        let is_own = |treaty: &HeldTreaty| brief.parties.iter().any(|party| treaty.has_party(&party.code));
        let (own, others): (Vec<_>, Vec<_>) = self.treaties_in(&language)?.into_iter().partition(is_own);

        let mut selection = request.selection.clone();
        let investment = Selection { chapter: Some("investment".into()), language: None };
        let may_be_investment = selection.chapter.is_none() && chosen.iter().all(|issue| issue.field != Field::Trade);
        if may_be_investment && !self.all_selected(&own, &investment, 1)?.is_empty() {
            selection = investment;
        }
        let others = others.iter().rev().filter(|treaty| brief.draws_on(treaty.name.date));
        let mut treaties = self.all_selected(others, &selection, MOST_OTHERS)?;
        treaties.extend(self.all_selected(&own, &selection, usize::MAX)?);
        if let Some(model) = &request.like {
            let model = self.required(&self.treaty_named(model, &Selection::default())?, &selection)?;
            chosen.extend(model.clauses.iter().filter_map(Clause::issue));
            brief.issues = Issues::OfModel(chosen);
        } else if !chosen.is_empty() {
            brief.issues = Issues::Chosen(chosen);
        }
        draft(&treaties, &language, &brief, generated).map_err(refusal)
    }
}
