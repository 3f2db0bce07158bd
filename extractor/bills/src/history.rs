//! A bill's place among the bills that were introduced up to its own day. Their outcomes and events are not kept.

use jurigraph_document::Date;
use jurigraph_learn::join;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::Bill;
use crate::bill::numbers_in;
use crate::terms::{each_word, plain_hash, term};

const BINS: usize = 24;
const BINS_A_BAND: usize = 3;
const LEAST_WORDS: usize = 30;
/// A sponsor's bills count as recent for this long.
const RECENT_DAYS: i64 = 60;
/// With fewer other bills of its period up to its day, a bill was picked out alone, and its sponsor's others can't be
/// counted.
pub const LEAST_PEERS: usize = 8;
/// A bill with more twins than this follows a pattern, and is no companion of theirs.
const MOST_COMPANIONS: usize = 2;

/// The least hash of three successive words in each of some bins. Near-identical texts agree in most.
pub struct Sketcher {
    least: [u32; BINS],
    latest: [u64; 2],
    words: usize,
}

impl Sketcher {
    pub fn new() -> Self {
        Self { least: [u32::MAX; BINS], latest: [0; 2], words: 0 }
    }

    #[inline]
    pub fn add(&mut self, word: u64) {
        let shingle = join(self.latest[0].rotate_left(21) ^ self.latest[1], word.rotate_left(7));
        let least = &mut self.least[(((shingle >> 32) * BINS as u64) >> 32) as usize];
        *least = (*least).min(shingle as u32);
        (self.latest, self.words) = ([self.latest[1], word], self.words + 1);
    }
}

/// What other bills' forecasts need of a bill. It holds hashes and no words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub(crate) identity: u64,
    pub date: Option<Date>,
    /// The numbers in the session's name, which put sessions in order.
    pub(crate) session: Vec<u32>,
    series: u32,
    sponsor: Option<u32>,
    title: Option<u32>,
    sketch: Option<[u16; BINS]>,
}

impl Trace {
    pub fn of(bill: &Bill) -> Self {
        let mut sketcher = Sketcher::new();
        each_word(&bill.text, |word, _| sketcher.add(word));
        Self::new(bill, &sketcher)
    }

    pub(crate) fn new(bill: &Bill, text: &Sketcher) -> Self {
        let year = || Vec::from_iter(bill.introduced.map(|date| date.year() as u32));
        let session = bill.fact("session").map_or_else(year, |session| numbers_in(session).collect());
        let (series, number) = bill.series_and_number().unwrap_or_default();
        let series = term(plain_hash(bill.fact("chamber").filter(|_| series.is_empty()).unwrap_or(&series)));
        let title = Some(&bill.title).filter(|title| !title.is_empty()).map(|title| term(plain_hash(title)));
        let content = || {
            let date = bill.introduced.map(String::from).unwrap_or_default();
            text.least.iter().chain(&title).fold(plain_hash(&date), |hash, &part| join(hash, part.into()))
        };
        let own = if number > 0 { number.into() } else { content() };
        Self {
            identity: session.iter().fold(join(series.into(), own), |hash, &part| join(hash, part.into())),
            date: bill.introduced,
            session,
            series,
            sponsor: bill.fact("sponsor").or(bill.fact("sponsor_id")).map(|name| term(plain_hash(name))),
            title,
            sketch: (text.words >= LEAST_WORDS).then(|| text.least.map(|least| least as u16)),
        }
    }

    fn in_session(&self, key: u64) -> u64 {
        self.session.iter().fold(key, |hash, &part| join(hash, part.into()))
    }

    /// Stands for its session and half year. The earliest bills of a period bear on whether the others have peers.
    pub fn period(&self) -> i64 {
        let half_year = self.date.map_or(0, |date| 2 * date.year() as u64 + u64::from(date.month() > Some(6)));
        self.in_session(half_year).cast_signed()
    }

    /// Apart from that, a bill can bear on another's forecast only if they share one of these.
    pub fn keys(&self) -> impl Iterator<Item = i64> {
        let sponsor = self.sponsor.map(|name| self.in_session(name.into()));
        let bands = self.sketch.iter().flat_map(|sketch| sketch.chunks(BINS_A_BAND)).zip(2..);
        let bands = bands.map(|(band, number)| band.iter().fold(number, |hash, &bin| join(hash, bin.into())));
        sponsor.into_iter().chain(self.title.map(|title| join(1, title.into()))).chain(bands).map(u64::cast_signed)
    }

    /// A bill without a date is one that was carried over to the start of its session.
    fn is_no_later_than(&self, other: &Self) -> bool {
        match (self.date, other.date) {
            (Some(own), Some(later)) => own <= later,
            _ => (&self.session, self.date) <= (&other.session, other.date),
        }
    }

    fn has_title_of(&self, other: &Self) -> bool {
        self.title.is_some() && self.title == other.title
    }

    fn has_text_of(&self, other: &Self) -> bool {
        let agreeing = |(one, other): ([u16; BINS], [u16; BINS])| {
            one.into_iter().zip(other).filter(|&(one, other)| one == other && one != u16::MAX).count()
        };
        self.sketch.zip(other.sketch).map_or(0, agreeing) * 2 >= BINS
    }
}

pub struct History<'a> {
    traces: Vec<&'a Trace>,
    /// Each key with a trace that has it, sorted.
    index: Vec<(i64, u32)>,
    /// Each trace's period, date and identity, sorted.
    calendar: Vec<(i64, Option<Date>, u64)>,
}

impl<'a> History<'a> {
    /// Of a bill that is in both, the `remembered` trace counts.
    pub(crate) fn new(remembered: &'a [Trace], others: impl IntoIterator<Item = &'a Trace>) -> Self {
        let known: FxHashSet<_> = remembered.iter().map(|trace| trace.identity).collect();
        let traces: Vec<_> =
            remembered.iter().chain(others.into_iter().filter(|trace| !known.contains(&trace.identity))).collect();
        let mut calendar: Vec<_> = traces.iter().map(|trace| (trace.period(), trace.date, trace.identity)).collect();
        calendar.sort_unstable();
        let mut index: Vec<_> =
            traces.iter().zip(0..).flat_map(|(trace, place)| trace.keys().map(move |key| (key, place))).collect();
        index.sort_unstable();
        Self { traces, index, calendar }
    }

    fn knows_period_of(&self, own: &Trace) -> bool {
        let period = own.period();
        let from_its_start = &self.calendar[self.calendar.partition_point(|&(other, ..)| other < period)..];
        let peers = from_its_start.iter().take_while(|&&(other, date, _)| other == period && date <= own.date);
        peers.filter(|&&(.., identity)| identity != own.identity).nth(LEAST_PEERS - 1).is_some()
    }

    /// The other bills that share a key with this one and are no later, with their places in the history.
    fn relatives(&self, own: &Trace) -> Vec<(usize, &Trace)> {
        let holders = |key: i64| {
            let start = self.index.partition_point(|&(other, _)| other < key);
            self.index[start..].iter().take_while(move |&&(other, _)| other == key).map(|&(_, place)| place as usize)
        };
        let mut places: Vec<_> = own.keys().flat_map(holders).collect();
        places.sort();
        places.dedup();
        let all = places.into_iter().map(|place| (place, self.traces[place]));
        all.filter(|(_, other)| other.identity != own.identity && other.is_no_later_than(own)).collect()
    }

    /// The first place of a bill of its session that has its title or text.
    pub(crate) fn first_twin(&self, own: &Trace) -> Option<usize> {
        let is_twin =
            |other: &Trace| other.session == own.session && (own.has_title_of(other) || own.has_text_of(other));
        let twins: Vec<_> = self.relatives(own).into_iter().filter(|(_, other)| is_twin(other)).collect();
        twins.first().filter(|_| twins.len() <= MOST_COMPANIONS).map(|&(place, _)| place)
    }

    /// Counts of related bills, each under its name. A count that can't be made is left out, not zero.
    pub(crate) fn counts(&self, own: &Trace) -> Vec<(&'static str, usize)> {
        let relatives = self.relatives(own);
        let count =
            |is_counted: &dyn Fn(&Trace) -> bool| relatives.iter().filter(|(_, other)| is_counted(other)).count();
        let mut counts = Vec::new();
        if own.sponsor.is_some() && self.knows_period_of(own) {
            let is_recent =
                |other: &Trace| own.date.zip(other.date).is_none_or(|(own, other)| own.days_since(other) < RECENT_DAYS);
            let recent =
                count(&|other| other.sponsor == own.sponsor && other.session == own.session && is_recent(other));
            counts.push(("the sponsor's other recent bills", recent));
        }
        let mut add_twins = |names: [&'static str; 3], is_twin: fn(&Trace, &Trace) -> bool| {
            let place =
                |other: &Trace| if other.session == own.session { usize::from(other.series == own.series) } else { 2 };
            let twins = |wanted| count(&|other| place(other) == wanted && is_twin(own, other));
            counts.extend(names.into_iter().zip((0..).map(twins)));
        };
        if own.title.is_some() {
            let names = [
                "companion bills with this title",
                "bills of this chamber with this title",
                "bills of earlier sessions with this title",
            ];
            add_twins(names, Trace::has_title_of);
        }
        if own.sketch.is_some() {
            let names = [
                "companion bills with this text",
                "bills of this chamber with this text",
                "bills of earlier sessions with this text",
            ];
            add_twins(names, Trace::has_text_of);
        }
        counts
    }
}
