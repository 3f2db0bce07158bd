//! What the network must beat: a character 5-gram model with interpolated Kneser-Ney smoothing.

use rustc_hash::FxHashMap;

use crate::BREAK;

const ORDER: usize = 5;
/// It gets whichever of these suits the validation clauses best.
const DISCOUNTS: [f64; 5] = [0.3, 0.5, 0.7, 0.8, 0.9];

fn padded(clause: &[u32]) -> Vec<u32> {
    [&[BREAK; ORDER - 1], clause].concat()
}

/// The mean loss on `validation`, in nats a symbol.
pub fn loss(training: &[Vec<u32>], validation: &[Vec<u32>], symbols: usize) -> f64 {
    let training: Vec<_> = training.iter().map(|clause| padded(clause)).collect();
    // A whole gram counts its occurrences, and a shorter one the different symbols that come before it.
    let (mut counts, mut contexts) = (FxHashMap::<&[u32], f64>::default(), FxHashMap::<&[u32], (f64, f64)>::default());
    for window in training.iter().flat_map(|clause| clause.windows(ORDER)) {
        for gram in (0..ORDER).map(|start| &window[start..]) {
            let (count, (total, kinds)) =
                (counts.entry(gram).or_default(), contexts.entry(&gram[..gram.len() - 1]).or_default());
            (*count, *total) = (*count + 1.0, *total + 1.0);
            if *count > 1.0 {
                break;
            }
            *kinds += 1.0;
        }
    }
    let probability = |window: &[u32], discount: f64| {
        (0..ORDER).rev().map(|start| &window[start..]).fold(1.0 / symbols as f64, |shorter, gram| {
            let own = counts.get(gram).map_or(0.0, |count| count - discount);
            contexts
                .get(&gram[..gram.len() - 1])
                .map_or(shorter, |(total, kinds)| (own + discount * kinds * shorter) / total)
        })
    };
    let validation: Vec<_> = validation.iter().map(|clause| padded(clause)).collect();
    let windows = || validation.iter().flat_map(|clause| clause.windows(ORDER));
    let loss =
        |discount| -windows().map(|window| probability(window, discount).ln()).sum::<f64>() / windows().count() as f64;
    DISCOUNTS.into_iter().map(loss).fold(f64::MAX, f64::min)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_a_repeated_text_and_cannot_predict_noise() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut noise = || (0..3000).map(|_| random.u32(2..10)).collect::<Vec<_>>();
        let text = noise()[..40].to_vec();
        assert!(loss(&vec![text.clone(); 20], &[text], 10) < 0.05);
        assert!(loss(&[noise()], &[noise()], 10) > 8.0_f64.ln());
    }
}
