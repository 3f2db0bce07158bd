//! Small pictures, as inline SVG. The content security policy allows no inline style, so shapes have only classes.

use std::collections::BTreeMap;

use askama::Template;
use jurigraph_graph::analyses::treaties::{Matrix, TreatyName, TreatyRow};
use jurigraph_ontology::Name;

use crate::address::query_string;
use crate::json::documents::WorkSummary;
use crate::json::excerpt::opening;
use crate::json::treaties::{Lineage, Member};

const WIDTH: f64 = 300.0;
const BAR_HEIGHT: f64 = 60.0;

/// A bar for each year, if there are two or more.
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
        (first < last).then(|| Self {
            title: title.into(),
            first,
            last,
            highest: describe(highest),
            width,
            bars: values.iter().map(bar).collect(),
        })
    }

    pub fn of_works(title: &str, counts: impl IntoIterator<Item = (Option<i16>, u32)>) -> Option<Self> {
        let mut dated = BTreeMap::new();
        for (year, count) in counts.into_iter().filter_map(|(year, count)| Some((year?, count))) {
            *dated.entry(year).or_default() += f64::from(count);
        }
        Self::new(title, &dated, |count| super::counted(count, "work"))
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

/// A clause's family by year. A line joins each member to its closest earlier text.
#[derive(Template)]
#[template(path = "charts/timeline.html")]
pub struct Timeline<'a> {
    lineage: &'a Lineage,
    /// Each member's x and y.
    points: Vec<(usize, usize)>,
    /// Each year on the axis, with its x.
    years: Vec<(usize, usize)>,
    height: usize,
}

impl<'a> Timeline<'a> {
    pub fn new(lineage: &'a Lineage) -> Option<Self> {
        let year = |member: &Member| member.clause.treaty.date.as_ref()?.get(..4)?.parse::<usize>().ok();
        let years: Vec<_> =
            lineage.family.iter().map(year).collect::<Option<_>>().filter(|years: &Vec<_>| years.len() > 1)?;
        let (first, last) = (*years.iter().min()?, *years.iter().max()?);
        let x = |year: usize| 30 + 640 * (year - first) / (last - first).max(1);
        let step = (240 / years.len()).clamp(2, 18);
        let points = years.iter().enumerate().map(|(row, &year)| (x(year), 14 + step * row)).collect();
        let marked = (first..=last).step_by((last - first) / 10 + 1).map(|year| (year, x(year)));
        Some(Self { lineage, points, years: marked.collect(), height: step * years.len() + 40 })
    }

    fn earlier(&self, member: &Member) -> Option<(usize, usize)> {
        Some(
            self.points
                [self.lineage.family.iter().position(|other| Some(&other.clause.id) == member.earlier.as_ref())?],
        )
    }
}

/// The similarity of each treaty to each.
#[derive(Template)]
#[template(path = "charts/heat_map.html")]
pub struct HeatMap<'a> {
    root: &'a str,
    /// The side of a square.
    side: usize,
    pub rows: Vec<HeatRow>,
}

pub struct HeatRow {
    id: Name,
    label: String,
    /// Each with its similarity and the query string of its comparison.
    squares: Vec<(f32, String)>,
}

/// Titles tend to start alike, so a treaty with few parties goes by their codes.
fn short_name(name: &TreatyName, rows: &[TreatyRow]) -> String {
    let row = rows.iter().find(|row| row.treaty == name.treaty.as_str());
    let parties: Vec<_> = row.iter().flat_map(|row| row.parties.split_whitespace()).collect();
    let title = name.title.as_deref().unwrap_or(name.treaty.as_str());
    match parties.len() {
        2 | 3 => parties.join("–").to_uppercase(),
        _ => title.split_once(" between ").map_or(title, |(_, parties)| parties).into(),
    }
}

impl<'a> HeatMap<'a> {
    pub fn new(
        root: &'a str,
        Matrix { language, treaties, similarities }: &Matrix,
        rows: &[TreatyRow],
        chapter: Option<&str>,
    ) -> Self {
        let row = |(row, (name, similarities)): (usize, (&TreatyName, &Vec<f32>))| {
            let square = |(column, &similarity): (usize, &f32)| {
                let [left, right] = [row.min(column), row.max(column)].map(|index| treaties[index].treaty.as_str());
                (
                    similarity,
                    query_string([
                        ("left", left),
                        ("right", right),
                        ("language", language),
                        ("chapter", chapter.unwrap_or_default()),
                    ]),
                )
            };
            let year = name.date.map(|date| date.year().to_string()).unwrap_or_default();
            HeatRow {
                id: Name::work(name.treaty.clone()),
                label: format!("{year} {}", opening(&short_name(name, rows), 30)),
                squares: similarities.iter().enumerate().map(square).collect(),
            }
        };
        Self {
            root,
            side: (640 / treaties.len().max(1)).min(40),
            rows: treaties.iter().zip(similarities).enumerate().map(row).collect(),
        }
    }
}
