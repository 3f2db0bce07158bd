//! A linear-chain conditional random field, fitted by AdaGrad with features dropped at random.

use std::ops::Range;

use jurigraph_learn::Sparse;
use jurigraph_learn::dense::add_scaled;

use crate::model::{Model, may_follow};
use crate::training::Example;

const EPOCHS: usize = 20;

/// The model is the mean of the weights after each of the last epochs, which evens out their noise.
const AVERAGED_EPOCHS: usize = 14;
const RATE: f32 = 0.06;

/// Of 256. Leaving out features keeps the model from leaning on the few words that it has seen.
const DROPPED: u8 = 77;

/// A smaller gradient is not worth a write.
const NEGLIGIBLE: f32 = 2e-3;

pub fn fit(model: &mut Model, examples: &mut [Example], random: &mut fastrand::Rng, progress: &dyn Fn(f32)) {
    let count = model.label_count();
    let (mut squares, mut transition_squares) = (vec![0.01; model.weights.len()], vec![0.01; count * count]);
    let step = |weight: &mut f32, square: &mut f32, gradient: f32| {
        *square += gradient * gradient;
        *weight += RATE * gradient / square.sqrt();
    };
    let mut lattice = Lattice::new(count);
    let mut kept = Sparse::<Range<u32>>::default();
    let (mut sums, mut transition_sums) = (vec![0.0; squares.len()], vec![0.0; count * count]);
    for epoch in 0..EPOCHS {
        progress(epoch as f32 / EPOCHS as f32);
        random.shuffle(examples);
        for example in &*examples {
            kept.clear();
            lattice.emissions.clear();
            lattice.emissions.resize(example.labels.len() * count, 0.0);
            for (rows, scores) in example.words.iter().zip(lattice.emissions.chunks_mut(count)) {
                kept.push(rows.iter().filter(|_| random.u8(..) >= DROPPED).cloned());
                kept.row(kept.len() - 1).iter().for_each(|row| model.add_scores(row, scores));
            }
            lattice.find_gradients(&model.transitions, &example.labels);

            for (gradients, rows) in lattice.forward.chunks(count).zip(kept.iter()) {
                let is_felt = gradients.iter().any(|gradient| gradient.abs() > NEGLIGIBLE);
                for index in rows.iter().take_while(|_| is_felt).flat_map(|row| row.start as usize..row.end as usize) {
                    let (label, weight) = &mut model.weights[index];
                    step(weight, &mut squares[index], gradients[usize::from(*label)]);
                }
            }
            let transitions = model.transitions.iter_mut().zip(&mut transition_squares).zip(&lattice.pairs);
            transitions.for_each(|((weight, square), &gradient)| step(weight, square, gradient));
        }
        if epoch + AVERAGED_EPOCHS >= EPOCHS {
            sums.iter_mut().zip(&model.weights).for_each(|(sum, (_, weight))| *sum += weight / AVERAGED_EPOCHS as f32);
            add_scaled(&mut transition_sums, &model.transitions, 1.0 / AVERAGED_EPOCHS as f32);
        }
    }
    // All features count from now on.
    model
        .weights
        .iter_mut()
        .zip(sums)
        .for_each(|((_, weight), mean)| *weight = mean * (1.0 - f32::from(DROPPED) / 256.0));
    model.transitions = transition_sums;
}

/// The forward-backward sums of one sentence. Each table has a row for each word.
struct Lattice {
    count: usize,
    emissions: Vec<f32>,
    /// Ends up as the gradient of each word's scores.
    forward: Vec<f32>,
    /// The gradient of the transitions.
    pairs: Vec<f32>,
    factors: Vec<f32>,
}

fn scale_to_sum_of_one(values: &mut [f32]) {
    let scale = 1.0 / values.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    // Numbers too small to matter would slow the processor down.
    values.iter_mut().for_each(|value| *value = if *value * scale < 1e-15 { 0.0 } else { *value * scale });
}

impl Lattice {
    fn new(count: usize) -> Self {
        Self {
            count,
            emissions: Vec::new(),
            forward: Vec::new(),
            pairs: vec![0.0; count * count],
            factors: vec![0.0; count * count],
        }
    }

    fn find_gradients(&mut self, transitions: &[f32], truth: &[u16]) {
        let count = self.count;
        for (index, (factor, weight)) in self.factors.iter_mut().zip(transitions).enumerate() {
            *factor = if may_follow(index / count, index % count) { weight.exp() } else { 0.0 };
        }
        for scores in self.emissions.chunks_mut(count) {
            let most = scores.iter().copied().fold(f32::MIN, f32::max);
            scores.iter_mut().for_each(|score| *score = (*score - most).max(-25.0).exp());
        }
        // A sentence starts as if after a word outside any entity.
        let mut previous = vec![0.0; count];
        previous[0] = 1.0;
        let start = previous.clone();
        self.forward.clear();
        self.forward.resize(self.emissions.len(), 0.0);
        for (forward, emissions) in self.forward.chunks_mut(count).zip(self.emissions.chunks(count)) {
            let sources = self.factors.chunks(count).zip(&previous).filter(|&(_, &weight)| weight > 1e-9);
            sources.for_each(|(factors, &weight)| add_scaled(forward, factors, weight));
            forward.iter_mut().zip(emissions).for_each(|(forward, emission)| *forward *= emission);
            scale_to_sum_of_one(forward);
            previous.copy_from_slice(forward);
        }

        // Going back, a word's marginals follow from those of the next word and its own forward sums.
        self.pairs.fill(0.0);
        let (mut marginals, mut earlier) = (previous, vec![0.0; count]);
        for word in (0..truth.len()).rev() {
            let (before, here) = self.forward.split_at_mut(word * count);
            let before = if word == 0 { &start[..] } else { &before[(word - 1) * count..] };
            earlier.fill(0.0);
            for (label, &marginal) in marginals.iter().enumerate().filter(|&(_, &marginal)| marginal > 1e-6) {
                let way = |source: usize| before[source] * self.factors[source * count + label];
                let scale = marginal / (0..count).map(way).sum::<f32>().max(1e-30);
                for (source, earlier) in earlier.iter_mut().enumerate() {
                    *earlier += way(source) * scale;
                    self.pairs[source * count + label] -= way(source) * scale;
                }
            }
            here.iter_mut().zip(&marginals).for_each(|(gradient, marginal)| *gradient = -marginal);
            let (label, source) =
                (usize::from(truth[word]), word.checked_sub(1).map_or(0, |before| usize::from(truth[before])));
            here[label] += 1.0;
            self.pairs[source * count + label] += 1.0;
            std::mem::swap(&mut marginals, &mut earlier);
        }
    }
}
