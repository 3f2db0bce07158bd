//! Numbers with a row for each word or document, and a column for each topic.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const LANES: usize = 16;
/// Sums over rows are taken in blocks of a fixed size, so that the number of threads can't change their rounding.
const BLOCK_ROWS: usize = 256;

#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C, align(64))]
struct CacheLine([f32; LANES]);

/// Each row is padded with zeros to whole cache lines, which any vector instruction divides.
#[derive(Clone, Serialize, Deserialize)]
pub struct Table {
    lines: Vec<CacheLine>,
    topics: usize,
}

/// A value for each topic, padded like a row.
pub fn padded(values: impl IntoIterator<Item = f32>) -> Vec<f32> {
    let mut row: Vec<f32> = values.into_iter().collect();
    row.resize(row.len().next_multiple_of(LANES), 0.0);
    row
}

/// The sum of a padded row.
#[inline]
pub fn sum(row: &[f32]) -> f32 {
    let mut sums = [0.0; 4];
    for four in row.as_chunks::<4>().0 {
        combine(&mut sums, four, |sum, value| sum + value);
    }
    sums[0] + sums[1] + sums[2] + sums[3]
}

/// Changes each value of a row by the other row's value for the same topic.
#[inline]
pub fn combine<T: Copy>(row: &mut [T], other: &[f32], change: impl Fn(T, f32) -> T) {
    for index in 0..row.len().min(other.len()) {
        row[index] = change(row[index], other[index]);
    }
}

impl Table {
    pub fn zeros(rows: usize, topics: usize) -> Self {
        Self { lines: bytemuck::zeroed_vec(rows * topics.div_ceil(LANES)), topics }
    }

    pub fn from_fn(rows: usize, topics: usize, value: impl Fn(usize, usize) -> f32 + Sync) -> Self {
        let mut table = Self::zeros(rows, topics);
        table.par_rows_mut().enumerate().for_each(|(index, row)| {
            row[..topics].iter_mut().enumerate().for_each(|(topic, cell)| *cell = value(index, topic));
        });
        table
    }

    pub fn topics(&self) -> usize {
        self.topics
    }

    /// The length of a row with its padding.
    pub fn width(&self) -> usize {
        self.topics.next_multiple_of(LANES)
    }

    pub fn rows(&self) -> usize {
        self.values().len() / self.width()
    }

    #[inline]
    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.lines)
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[f32] {
        &self.values()[index * self.width()..][..self.width()]
    }

    pub fn column(&self, topic: usize) -> impl Iterator<Item = f32> {
        self.values().chunks_exact(self.width()).map(move |row| row[topic])
    }

    /// Rows differ much in cost, so a thread takes few at a time.
    pub fn par_rows_mut(&mut self) -> impl IndexedParallelIterator<Item = &mut [f32]> {
        let (width, most) = (self.width(), self.rows().div_ceil(128).max(1));
        bytemuck::cast_slice_mut(&mut self.lines).par_chunks_exact_mut(width).with_max_len(most)
    }

    /// Lets `add` add each row, given with its index, to `size` totals.
    pub fn totals(&self, size: usize, add: impl Fn(usize, &[f32], &mut [f64]) + Sync) -> Vec<f64> {
        let block_rows = BLOCK_ROWS.max(self.rows() / 64);
        let block = |first: usize| {
            let mut totals = vec![0.0; size];
            (first..self.rows().min(first + block_rows)).for_each(|index| add(index, self.row(index), &mut totals));
            totals
        };
        let blocks: Vec<_> = (0..self.rows()).into_par_iter().step_by(block_rows).map(block).collect();
        (0..size).map(|index| blocks.iter().map(|block| block[index]).sum()).collect()
    }

    pub fn column_sums(&self) -> Vec<f64> {
        self.totals(self.topics, |_, row, sums| combine(sums, row, |sum, cell| sum + f64::from(cell)))
    }

    /// The sum of a value for each row.
    pub fn total(&self, value: impl Fn(usize, &[f32]) -> f64 + Sync) -> f64 {
        self.totals(1, |index, row, total| total[0] += value(index, row))[0]
    }

    /// These columns, in this order.
    pub fn select(&self, topics: &[usize]) -> Self {
        Self::from_fn(self.rows(), topics.len(), |index, topic| self.row(index)[topics[topic]])
    }
}
