//! The perceptron with uneven margins (Li, Zaragoza, Herbrich, Shawe-Taylor and Kandola 2002), one for each label.
//!
//! A label's own words are few, so they must clear a wider margin than the others.

use crate::model::Model;
use crate::training::Example;

const EPOCHS: usize = 8;
const POSITIVE_MARGIN: f32 = 50.0;
const NEGATIVE_MARGIN: f32 = 10.0;

pub fn fit(model: &mut Model, examples: &mut [Example], random: &mut fastrand::Rng, progress: &dyn Fn(f32)) {
    let mut scores = vec![0.0; model.label_count()];
    for epoch in 0..EPOCHS {
        progress(epoch as f32 / EPOCHS as f32);
        random.shuffle(examples);
        for (rows, &truth) in examples.iter().flat_map(|example| example.words.iter().zip(&example.labels)) {
            scores.fill(0.0);
            rows.iter().for_each(|row| model.add_scores(row, &mut scores));
            for (score, label) in scores.iter_mut().zip(0..) {
                *score = if label == truth {
                    f32::from(*score <= POSITIVE_MARGIN)
                } else {
                    -f32::from(*score >= -NEGATIVE_MARGIN)
                };
            }
            for row in rows.iter().filter(|_| scores.iter().any(|&step| step != 0.0)) {
                let weights = &mut model.weights[row.start as usize..row.end as usize];
                weights.iter_mut().for_each(|(label, weight)| *weight += scores[usize::from(*label)]);
            }
        }
    }
}
