//! Small pictures, as inline SVG. The content security policy allows no inline style, so shapes have only classes.

use std::collections::BTreeMap;

use askama::Template;

use crate::json::documents::WorkSummary;
use crate::json::excerpt::opening;

const WIDTH: f64 = 300.0;
const BAR_HEIGHT: f64 = 60.0;

/// A bar for each year.
#[derive(Template)]
#[template(path = "charts/years.html")]
pub struct Years {
    title: String,
    first: i16,
    last: i16,
    highest: String,
    width: f64,
    /// Each with its x, its height and its description.
    bars: Vec<(f64, f64, String)>,
}

impl Years {
    pub fn new(title: &str, values: &BTreeMap<i16, f64>, describe: impl Fn(f64) -> String) -> Option<Self> {
        let (first, last) = (*values.first_key_value()?.0, *values.last_key_value()?.0);
        let (step, highest) =
            (WIDTH / f64::from(last - first + 1), values.values().copied().fold(f64::MIN_POSITIVE, f64::max));
        let width = (0.8 * step).min(24.0);
        let bar = |(&year, &value): (&i16, &f64)| {
            (
                step * f64::from(year - first) + (step - width) / 2.0,
                (BAR_HEIGHT * value / highest).max(0.5),
                format!("{year}: {}", describe(value)),
            )
        };
        Some(Self {
            title: title.into(),
            first,
            last,
            highest: describe(highest),
            width,
            bars: values.iter().map(bar).collect(),
        })
    }

    pub fn of_works(title: &str, counts: impl IntoIterator<Item = (Option<i16>, u32)>) -> Option<Self> {
        let dated = counts.into_iter().filter_map(|(year, count)| Some((year?, f64::from(count))));
        Self::new(title, &dated.collect(), |count| super::counted(count, "work"))
    }
}

const MOST_NEIGHBOURS: usize = 6;
const ROW: usize = 24;

/// A work between the most cited of its authorities, above it, and of those that cite it, below.
#[derive(Template)]
#[template(path = "charts/neighbourhood.html")]
pub struct Neighbourhood<'a> {
    root: &'a str,
    nodes: Vec<Node<'a>>,
    centre: usize,
    height: usize,
}

struct Node<'a> {
    work: &'a WorkSummary,
    y: usize,
    radius: f64,
    label: String,
}

impl<'a> Neighbourhood<'a> {
    pub fn new(root: &'a str, cited: Vec<&'a WorkSummary>, citing: Vec<&'a WorkSummary>) -> Option<Self> {
        let [cited, citing] = [cited, citing].map(|mut works| {
            works.sort_by_key(|work| std::cmp::Reverse(work.cited_by));
            works.truncate(MOST_NEIGHBOURS);
            works.sort_by_key(|work| &work.date);
            works
        });
        let (centre, height) = (ROW * cited.len() + ROW / 2, ROW * (cited.len() + citing.len() + 1));
        let rows = cited.into_iter().map(Some).chain([None]).chain(citing.into_iter().map(Some)).enumerate();
        let node = |(row, work): (usize, Option<&'a WorkSummary>)| {
            let (work, y) = (work?, ROW * row + ROW / 2);
            let year = work.date.as_deref().and_then(|date| date.get(..4)).unwrap_or_default();
            Some(Node {
                work,
                y,
                radius: (3.0 + f64::from(work.cited_by).ln_1p()).min(9.0),
                label: format!("{year} {}", opening(work.label(), 28)),
            })
        };
        (height > ROW).then(|| Self { root, nodes: rows.filter_map(node).collect(), centre, height })
    }
}
