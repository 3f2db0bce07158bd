//! The vectorised loops that all methods share.
//!
//! A token's share in a topic is in proportion to the product of its document's and its word's weights for that
//! topic. That is symmetric, so one kernel sums a document's shares over its words, and a word's over its documents.
//! Each row is then written by one thread, and no shares are stored.

use pulp::{Arch, Simd, WithSimd};

use crate::bags::Entry;
use crate::special::exp_digamma;
use crate::table::Table;

/// Sets `counts` to the tokens of `bag` that fall to each topic. `others` has a row for each id in the bag.
pub fn assign(own: &[f32], others: &Table, bag: &[Entry], counts: &mut [f32]) {
    Arch::new().dispatch(Sum { kernel: Assign { own, others, bag }, counts });
}

/// What the collapsed update needs to know of the two tables.
pub struct Priors<'a> {
    pub own: &'a [f32],
    pub others: &'a [f32],
    /// One over each topic's size.
    pub scale: &'a [f32],
}

/// As [`assign`], for rows of counts plus priors, from which each token's own share is first taken out.
pub fn assign_collapsed(own: &[f32], others: &Table, bag: &[Entry], priors: &Priors<'_>, counts: &mut [f32]) {
    Arch::new().dispatch(Sum { kernel: (Assign { own, others, bag }, priors), counts });
}

/// For each entry of a bag, a token's weight in all topics.
pub fn token_weights(own: &[f32], others: &Table, bag: &[Entry]) -> Vec<f32> {
    Arch::new().dispatch(Assign { own, others, bag })
}

/// The sum of the logs of the tokens' weights.
pub fn log_likelihood(own: &[f32], others: &Table, bag: &[Entry]) -> f64 {
    token_weights(own, others, bag).iter().zip(bag).map(|(weight, entry)| f64::from(entry.count * weight.ln())).sum()
}

/// Sets `weights` to `exp(digamma(counts + prior))`.
pub fn mean_field_weights(counts: &[f32], prior: &[f32], weights: &mut [f32]) {
    Arch::new().dispatch(MeanField { counts, prior, weights });
}

struct MeanField<'a> {
    counts: &'a [f32],
    prior: &'a [f32],
    weights: &'a mut [f32],
}

impl WithSimd for MeanField<'_> {
    type Output = ();

    /// The compiler vectorises this loop, for the instructions that were found.
    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let (counts, prior) = (&self.counts[..self.weights.len()], &self.prior[..self.weights.len()]);
        for index in 0..counts.len() {
            self.weights[index] = exp_digamma(counts[index] + prior[index]);
        }
    }
}

struct Assign<'a> {
    own: &'a [f32],
    others: &'a Table,
    bag: &'a [Entry],
}

trait Kernel {
    /// Adds to `sums`. `scratch` is as long.
    fn add<S: Simd>(self, simd: S, sums: &mut [S::f32s], scratch: &mut [S::f32s]);
}

#[inline(always)]
fn vectors<S: Simd>(values: &[f32], start: usize, length: usize) -> &[S::f32s] {
    &S::as_simd_f32s(values).0[start..start + length]
}

#[inline(always)]
fn dot<S: Simd>(simd: S, one: &[S::f32s], other: &[S::f32s]) -> f32 {
    let mut sum = simd.mul_f32s(one[0], other[0]);
    for index in 1..one.len() {
        sum = simd.mul_add_e_f32s(one[index], other[index], sum);
    }
    simd.reduce_sum_f32s(sum)
}

#[inline(always)]
fn add_scaled<S: Simd>(simd: S, sums: &mut [S::f32s], row: &[S::f32s], factor: f32) {
    for index in 0..sums.len() {
        sums[index] = simd.mul_add_e_f32s(simd.splat_f32s(factor), row[index], sums[index]);
    }
}

impl Kernel for Assign<'_> {
    #[inline(always)]
    fn add<S: Simd>(self, simd: S, sums: &mut [S::f32s], _: &mut [S::f32s]) {
        let (size, others) = (sums.len(), self.others.values());
        let own = vectors::<S>(self.own, 0, size);
        for entry in self.bag {
            let other = vectors::<S>(others, entry.id as usize * size, size);
            add_scaled(simd, sums, other, entry.count / dot(simd, own, other));
        }
        for index in 0..size {
            sums[index] = simd.mul_f32s(sums[index], own[index]);
        }
    }
}

impl Kernel for (Assign<'_>, &Priors<'_>) {
    #[inline(always)]
    fn add<S: Simd>(self, simd: S, sums: &mut [S::f32s], weights: &mut [S::f32s]) {
        let (Assign { own, others, bag }, priors) = self;
        let (size, others) = (sums.len(), others.values());
        let (own, scale) = (vectors::<S>(own, 0, size), vectors::<S>(priors.scale, 0, size));
        let (own_prior, other_prior) = (vectors::<S>(priors.own, 0, size), vectors::<S>(priors.others, 0, size));
        for entry in bag {
            let other = vectors::<S>(others, entry.id as usize * size, size);
            for index in 0..size {
                weights[index] = simd.mul_f32s(own[index], scale[index]);
            }
            // The token's present share is not stored; the plain update comes close to it. Half of its repeats go with
            // it, since they say little about other documents.
            let minus = simd.splat_f32s(-(0.5 + 0.5 * entry.count) / dot(simd, weights, other));
            for index in 0..size {
                let plain = simd.mul_f32s(weights[index], other[index]);
                let own = simd.max_f32s(simd.mul_add_e_f32s(minus, plain, own[index]), own_prior[index]);
                let other = simd.max_f32s(simd.mul_add_e_f32s(minus, plain, other[index]), other_prior[index]);
                weights[index] = simd.mul_f32s(own, other);
            }
            add_scaled(simd, sums, weights, entry.count / dot(simd, weights, scale));
        }
        for index in 0..size {
            sums[index] = simd.mul_f32s(sums[index], scale[index]);
        }
    }
}

struct Sum<'a, K> {
    kernel: K,
    counts: &'a mut [f32],
}

impl<K: Kernel> WithSimd for Sum<'_, K> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (counts, zero) = (S::as_mut_simd_f32s(self.counts).0, simd.splat_f32s(0.0));
        // With a length that the compiler knows, the loops unroll and the sums stay in registers.
        macro_rules! unrolled {
            ($($size:literal)*) => {
                match counts.len() {
                    $($size => {
                        let mut sums = [zero; $size];
                        self.kernel.add(simd, &mut sums, &mut [zero; $size]);
                        // Copied as a slice, they would be kept in memory.
                        for index in 0..$size {
 counts[index] = sums[index];
 }
                    })*
                    size => {
                        counts.fill(zero);
                        self.kernel.add(simd, counts, &mut vec![zero; size]);
                    }
                }
            };
        }
        unrolled!(1 2 3 4 5 6 7 8);
    }
}

impl WithSimd for Assign<'_> {
    type Output = Vec<f32>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Vec<f32> {
        let (own, others, mut weights) = (S::as_simd_f32s(self.own).0, self.others.values(), vec![0.0; self.bag.len()]);
        for (weight, entry) in weights.iter_mut().zip(self.bag) {
            *weight = dot(simd, own, vectors::<S>(others, entry.id as usize * own.len(), own.len()));
        }
        weights
    }
}
