/// Rows of a matrix, each a list of columns with their values.
#[derive(Default)]
pub struct Sparse {
    entries: Vec<(u32, f32)>,
    ends: Vec<usize>,
}

impl Sparse {
    pub fn push(&mut self, row: impl IntoIterator<Item = (u32, f32)>) {
        self.entries.extend(row);
        self.ends.push(self.entries.len());
    }

    pub fn rows(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[(u32, f32)] {
        &self.entries[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }
}

/// Works on `N` weight vectors at once, which lie side by side so that one vector instruction serves them all.
#[inline(always)]
pub(crate) fn dot<const N: usize>(row: &[(u32, f32)], weights: &[[f32; N]]) -> [f32; N] {
    // Two sums, so that an addition needn't wait for the one before.
    let (mut even, mut odd) = ([0.0; N], [0.0; N]);
    let (pairs, last) = row.as_chunks();
    for &[(first, one), (second, other)] in pairs {
        add(&mut even, &weights[first as usize], one);
        add(&mut odd, &weights[second as usize], other);
    }
    last.iter().for_each(|&(column, value)| add(&mut even, &weights[column as usize], value));
    add(&mut even, &odd, 1.0);
    even
}

#[inline(always)]
pub(crate) fn add_row<const N: usize>(weights: &mut [[f32; N]], row: &[(u32, f32)], steps: [f32; N]) {
    for &(column, value) in row {
        add(&mut weights[column as usize], &steps, value);
    }
}

#[inline(always)]
pub(crate) fn add<const N: usize>(sum: &mut [f32; N], values: &[f32; N], factor: f32) {
    // On copies, which the compiler knows not to overlap.
    let (mut total, values) = (*sum, *values);
    for lane in 0..N {
        total[lane] += values[lane] * factor;
    }
    *sum = total;
}
