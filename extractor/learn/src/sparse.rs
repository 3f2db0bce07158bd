/// Rows of different lengths in one allocation. By default they are a matrix's, each a list of columns with values.
#[derive(Clone, Debug, PartialEq)]
pub struct Sparse<E = (u32, f32)> {
    entries: Vec<E>,
    ends: Vec<usize>,
}

impl<E> Default for Sparse<E> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<E> Sparse<E> {
    pub fn with_capacity(entries: usize) -> Self {
        Self { entries: Vec::with_capacity(entries), ends: Vec::new() }
    }

    /// From the entries of all rows, and where each row ends among them.
    pub fn from_parts(entries: Vec<E>, ends: Vec<usize>) -> Self {
        Self { entries, ends }
    }

    /// Takes entries, or references to them.
    #[inline]
    pub fn push<I: IntoIterator>(&mut self, row: I)
    where
        Vec<E>: Extend<I::Item>,
    {
        self.entries.extend(row);
        self.ends.push(self.entries.len());
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.ends.clear();
    }

    pub fn shrink_to_fit(&mut self) {
        self.entries.shrink_to_fit();
        self.ends.shrink_to_fit();
    }

    /// How many rows it has.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    fn start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[E] {
        &self.entries[self.start(index)..self.ends[index]]
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [E] {
        let start = self.start(index);
        &mut self.entries[start..self.ends[index]]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[E]> {
        (0..self.len()).map(|index| self.row(index))
    }

    /// The entries of all rows.
    pub fn entries(&self) -> &[E] {
        &self.entries
    }
}

impl<'a, E: Copy> Extend<&'a [E]> for Sparse<E> {
    fn extend<T: IntoIterator<Item = &'a [E]>>(&mut self, rows: T) {
        rows.into_iter().for_each(|row| self.push(row));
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
