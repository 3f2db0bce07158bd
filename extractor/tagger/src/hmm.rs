//! A hidden Markov model, by counting. A word that was seen less than twice counts as its shape.

use crate::model::Model;
use crate::training::Example;

const SMOOTHING: f32 = 0.001;

pub fn fit(model: &mut Model, examples: &[Example]) {
    let count = model.label_count();
    let mut totals = vec![SMOOTHING * model.rows.len() as f32; count];
    for example in examples {
        let mut previous = 0;
        for (rows, &label) in example.words.iter().zip(&example.labels) {
            let label = usize::from(label);
            if let Some(row) = rows.first() {
                model.weights[row.start as usize + label].1 += 1.0;
            }
            totals[label] += 1.0;
            model.transitions[previous * count + label] += 1.0;
            previous = label;
        }
    }
    for (label, weight) in &mut model.weights {
        *weight = ((*weight + SMOOTHING) / totals[usize::from(*label)]).ln();
    }
    for row in model.transitions.chunks_mut(count) {
        let total = row.iter().sum::<f32>() + SMOOTHING * count as f32;
        row.iter_mut().for_each(|weight| *weight = ((*weight + SMOOTHING) / total).ln());
    }
}
