//! Arithmetic on dense vectors.

#[inline]
pub fn add_scaled(sum: &mut [f32], values: &[f32], factor: f32) {
    sum.iter_mut().zip(values).for_each(|(total, value)| *total += factor * value);
}

/// Scales it to length 1. A vector of next to no length has no direction, and becomes zero.
#[inline]
pub fn normalize(values: &mut [f32]) {
    let length = values.iter().map(|value| value * value).sum::<f32>().sqrt();
    values.iter_mut().for_each(|value| *value = if length > 1e-5 { *value / length } else { 0.0 });
}

#[inline]
pub fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - highest).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|share| *share /= total);
}
