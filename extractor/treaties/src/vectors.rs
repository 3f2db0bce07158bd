//! A second distance, which sees through rewording: word vectors trained on the texts themselves.
//!
//! A word's vector is its row of positive pointwise mutual information with the words near it, projected on the
//! leading eigenvectors of that matrix (Levy and Goldberg). A text's vector is the sum of its words', rare ones counting
//! more, less the mean of all texts (Arora, Liang and Ma).

use std::array;

use jurigraph_learn::dense::{add_scaled, normalize};
use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::similarity::{MOST_PAIRS, Normalization, Pair};

const DIMENSIONS: usize = 64;
const WINDOW: usize = 4;
const ITERATIONS: usize = 4;
/// How many texts look for their pairs at a time.
const ROWS: usize = 512;
/// A word of this frequency counts half.
const COMMON: f32 = 1e-3;

/// Of length 1, or zero for a text without words.
pub type Vector = [f32; DIMENSIONS];

pub fn cosine(one: &Vector, other: &Vector) -> f64 {
    cosine_with(pulp::Scalar, one, other)
}

#[inline(always)]
fn cosine_with<S: Simd>(simd: S, one: &Vector, other: &Vector) -> f64 {
    let ((ones, _), (others, _), mut sums) = (S::as_simd_f32s(one), S::as_simd_f32s(other), simd.splat_f32s(0.0));
    for index in 0..ones.len() {
        sums = simd.mul_add_e_f32s(ones[index], others[index], sums);
    }
    simd.reduce_sum_f32s(sums).min(1.0).into()
}

/// For each word, its neighbours with their positive pointwise mutual information.
fn associations(texts: &[Vec<u32>], words: usize) -> Vec<Vec<(u32, f32)>> {
    let mut neighbours = vec![FxHashMap::<u32, f32>::default(); words];
    for text in texts {
        for (index, &word) in text.iter().enumerate() {
            let near = text[index.saturating_sub(WINDOW)..index].iter().chain(text[index + 1..].iter().take(WINDOW));
            near.for_each(|&other| *neighbours[word as usize].entry(other).or_default() += 1.0);
        }
    }
    let totals: Vec<f32> = neighbours.iter().map(|row| row.values().sum()).collect();
    let all: f32 = totals.iter().sum();
    let row = |(row, total): (&FxHashMap<u32, f32>, &f32)| {
        let information =
            row.iter().map(|(&other, count)| (other, (count * all / (total * totals[other as usize])).ln()));
        information.filter(|&(_, information)| information > 0.0).collect()
    };
    neighbours.iter().zip(&totals).map(row).collect()
}

/// Makes the columns orthonormal, by Gram and Schmidt's method.
fn orthonormalize(rows: &mut [Vector]) {
    let mut columns: [Vec<f32>; DIMENSIONS] = array::from_fn(|column| rows.iter().map(|row| row[column]).collect());
    for index in 0..DIMENSIONS {
        let (done, rest) = columns.split_at_mut(index + 1);
        normalize(&mut done[index]);
        for later in rest {
            let along: f32 = later.iter().zip(&done[index]).map(|(a, b)| a * b).sum();
            add_scaled(later, &done[index], -along);
        }
    }
    rows.iter_mut().enumerate().for_each(|(word, row)| *row = array::from_fn(|column| columns[column][word]));
}

fn word_vectors(texts: &[Vec<u32>], words: usize, seed: u64) -> Vec<Vector> {
    let (matrix, mut random) = (associations(texts, words), fastrand::Rng::with_seed(seed));
    let mut vectors: Vec<Vector> = (0..words).map(|_| array::from_fn(|_| random.f32() - 0.5)).collect();
    for _ in 0..ITERATIONS {
        orthonormalize(&mut vectors);
        let product = |row: &Vec<(u32, f32)>| {
            let mut sum = [0.0; DIMENSIONS];
            row.iter().for_each(|&(other, weight)| add_scaled(&mut sum, &vectors[other as usize], weight));
            sum
        };
        vectors = matrix.par_iter().map(product).collect();
    }
    vectors.iter_mut().for_each(|vector| normalize(vector));
    vectors
}

/// Trains word vectors on the texts, and gives each text's vector.
pub fn embed(texts: impl IntoIterator<Item: AsRef<str>>, seed: u64) -> Vec<Vector> {
    let (mut numbers, mut counts) = (FxHashMap::<String, u32>::default(), Vec::<f32>::new());
    let mut number = |word: &str| {
        let number = numbers.get(word).copied().unwrap_or_else(|| {
            numbers.insert(word.into(), counts.len() as u32);
            counts.push(0.0);
            counts.len() as u32 - 1
        });
        counts[number as usize] += 1.0;
        number
    };
    let letters = texts.into_iter().map(|text| Normalization::Letters.apply(text.as_ref()));
    let texts: Vec<Vec<u32>> = letters.map(|text| text.split_ascii_whitespace().map(&mut number).collect()).collect();
    let (words, total) = (word_vectors(&texts, counts.len(), seed), counts.iter().sum::<f32>());

    let (mut vectors, mut mean) = (vec![[0.0; DIMENSIONS]; texts.len()], [0.0; DIMENSIONS]);
    for (vector, text) in vectors.iter_mut().zip(&texts) {
        text.iter().for_each(|&word| {
            add_scaled(vector, &words[word as usize], COMMON / (COMMON + counts[word as usize] / total))
        });
        normalize(vector);
        // The mean of a few texts is mostly themselves, so it is shrunk.
        add_scaled(&mut mean, vector, 1.0 / (texts.len() + 2) as f32);
    }
    for vector in vectors.iter_mut().filter(|vector| vector.iter().any(|&value| value != 0.0)) {
        add_scaled(vector, &mean, -1.0);
        normalize(vector);
    }
    vectors
}

struct Neighbours<'a> {
    vectors: &'a [Vector],
    of: usize,
    least: f64,
}

impl WithSimd for Neighbours<'_> {
    type Output = Vec<Pair>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Vec<Pair> {
        let mut found = Vec::new();
        for (index, other) in self.vectors.iter().enumerate().skip(self.of + 1) {
            let similarity = cosine_with(simd, &self.vectors[self.of], other);
            if similarity >= self.least {
                found.push(Pair::new(self.of, index, similarity));
            }
        }
        found
    }
}

/// Every pair with a cosine of `least` or more, in order, unless there are too many.
pub fn pairs(vectors: &[Vector], least: f64) -> Option<Vec<Pair>> {
    // Rounding may leave the cosine of equal texts just under 1.
    let (least, instructions, mut found) = (least - 1e-6, Arch::new(), Vec::new());
    for start in (0..vectors.len()).step_by(ROWS) {
        let rows = (start..vectors.len().min(start + ROWS)).into_par_iter();
        found.par_extend(rows.flat_map_iter(|of| instructions.dispatch(Neighbours { vectors, of, least })));
        if found.len() > MOST_PAIRS {
            return None;
        }
    }
    Some(found)
}
