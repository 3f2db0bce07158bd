//! The gamma function's relatives.

use libm::lgamma as ln_gamma;

pub fn digamma(mut x: f64) -> f64 {
    let mut shift = 0.0;
    while x < 6.0 {
        shift += x.recip();
        x += 1.0;
    }
    let inverse_square = (x * x).recip();
    x.ln() - 0.5 / x - inverse_square * (1.0 / 12.0 - inverse_square * (1.0 / 120.0 - inverse_square / 252.0)) - shift
}

/// The log of the rising factorial: what `count` draws add to the evidence of a Dirichlet component.
pub fn ln_rising(prior: f64, count: f64) -> f64 {
    if count < 1e-7 { 0.0 } else { ln_gamma(prior + count) - ln_gamma(prior) }
}

/// `exp(digamma(x))` without branches or calls, so that it vectorises. It stays above 1e-12, far from underflow.
#[inline(always)]
pub fn exp_digamma(x: f32) -> f32 {
    let shifted = x + 2.5;
    let inverse = shifted.recip();
    let square = inverse * inverse;
    let series = shifted + inverse * (1.0 / 24.0 - square * (37.0 / 5760.0 - square * (10313.0 / 2_903_040.0)));
    let shift = x.recip() + (2.0 * x + 3.0) / ((x + 1.0) * (x + 2.0));
    // exp(-shift) is the 16th power of a short Taylor series.
    let small = shift.min(28.0) / -16.0;
    let mut root = 1.0;
    for step in 0..11 {
        root = 1.0 + small * (1.0 / (11 - step) as f32) * root;
    }
    series * root.powi(16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digamma_has_its_known_values_and_the_fast_form_agrees() {
        assert!((digamma(1.0) + 0.577_215_664_9).abs() < 1e-8);
        for x in [0.1, 0.3, 1.0, 2.7, 40.0, 1e4, 1e9] {
            let ratio = f64::from(exp_digamma(x)) / digamma(x.into()).exp();
            assert!((ratio - 1.0).abs() < 2e-5, "{x}: {ratio}");
        }
        assert!((1e-12..1e-11).contains(&exp_digamma(0.0)));
    }
}
