//! LDA by batch mean-field variational inference (Blei, Ng and Jordan 2003).
//!
//! Each pass starts from the last one's mixtures, so every step is coordinate ascent and the bound can't fall.

use crate::bags::{Bags, length, transposed};
use crate::collapsed::warm_up;
use crate::fit::Run;
use crate::inference::{Effort, Mixtures, Topics};
use crate::kernels::log_likelihood;
use crate::model::Model;
use crate::special::ln_rising;
use crate::table::Table;

pub const PASSES: usize = 10;
const EFFORT: Effort = Effort { steps: 4, tolerance: 1e-3 };
/// It stops at a gain below this share of the bound, which is well above the rounding of its sums.
const CONVERGED: f64 = 1e-5;

/// Gives the evidence lower bound after each pass.
pub fn fit(model: &mut Model, bags: &Bags, passes: usize, run: &mut Run<'_>) -> Vec<f64> {
    let by_word = transposed(bags, model.words());
    warm_up(model, bags, &by_word, &mut run.rng);
    let mut topics = model.ready_topics();
    let mut mixtures = model.weigher().0.infer(bags, Effort { steps: 10, ..EFFORT });
    let mut bounds: Vec<f64> = Vec::new();
    for done in 1..=passes {
        topics.refine(bags, &mut mixtures, EFFORT);
        topics.tally(&by_word, &mixtures, &mut model.counts, |_, row, found| row.copy_from_slice(found));
        topics.renew(&model.counts, model.eta, |_| true);
        let bound = bound(model, bags, &topics, &mixtures);
        run.report(done, passes, model);
        bounds.push(bound);
        if let [.., before, _] = bounds[..]
            && bound - before < CONVERGED * bound.abs()
        {
            break;
        }
    }
    bounds
}

fn bound(model: &Model, bags: &Bags, topics: &Topics, mixtures: &Mixtures) -> f64 {
    // The divergence of a table's Dirichlets from their priors, but for the terms of their totals.
    let divergence = |counts: &Table, weights: &Table, prior: &[f32]| {
        counts.total(|index, row| {
            let cells = row.iter().zip(weights.row(index)).zip(prior).filter(|&((&count, _), _)| count > 1e-7);
            cells
                .map(|((&count, weight), &prior)| {
                    f64::from(count * weight.ln()) - ln_rising(prior.into(), count.into())
                })
                .sum()
        })
    };
    let all_alpha: f64 = model.alpha.iter().copied().map(f64::from).sum();
    let all_eta = f64::from(model.eta) * model.words() as f64;
    let tokens = mixtures.weights.total(|index, weights| {
        let bag = bags.row(index);
        log_likelihood(weights, &topics.words, bag) - ln_rising(all_alpha, length(bag).into())
    });
    tokens
        - divergence(&mixtures.counts, &mixtures.weights, &model.alpha)
        - divergence(&model.counts, &topics.words, &vec![model.eta; model.topics()])
        - model.counts.column_sums().iter().map(|&size| ln_rising(all_eta, size)).sum::<f64>()
}
