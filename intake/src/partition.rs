//! Shares one input among several processes, which need not talk to each other.

use std::str::FromStr;

/// One of several shares, written `3/8`. Together they have each unit once.
#[derive(Clone, Copy, Debug)]
pub struct Partition {
    /// From 0.
    index: u64,
    count: u64,
}

/// Of one file's units, every `step`th from `first`.
pub struct Share {
    first: u64,
    step: u64,
}

impl Share {
    pub const ALL: Self = Self { first: 0, step: 1 };

    pub fn has(&self, unit: u64) -> bool {
        unit % self.step == self.first
    }
}

impl Partition {
    /// The files stand in a row that is `total` long, and each partition has an equal stretch of it. Those whose
    /// stretch a file reaches into take turns at its units, so one large archive is shared as well.
    pub(crate) fn share(self, start: u64, length: u64, total: u64) -> Option<Share> {
        let owner = |offset: u64| {
            ((u128::from(offset) * u128::from(self.count) / u128::from(total.max(1))) as u64).min(self.count - 1)
        };
        let (first, last) = (owner(start), owner(start + length - 1));
        (first..=last).contains(&self.index).then(|| Share { first: self.index - first, step: last - first + 1 })
    }
}

impl FromStr for Partition {
    type Err = &'static str;

    fn from_str(written: &str) -> Result<Self, Self::Err> {
        let parse = |(number, count): (&str, &str)| {
            Some(Self { index: number.trim().parse::<u64>().ok()?.checked_sub(1)?, count: count.trim().parse().ok()? })
        };
        let partition = written.split_once('/').and_then(parse).filter(|partition| partition.index < partition.count);
        partition.ok_or("write K/N, with K from 1 to N")
    }
}
