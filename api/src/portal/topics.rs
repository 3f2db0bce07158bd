//! All topics, and one.

use std::collections::BTreeMap;

use askama::Template;
use axum::extract::State;
use jurigraph_graph::analyses::topics::Grouping;
use jurigraph_ontology::Key;

use super::charts::Years;
use super::{Html, Page, counted, percent, render};
use crate::address::Address;
use crate::app::Shared;
use crate::json::paging::Paging;
use crate::json::topics::{Topic, TopicDetail, Weighed};
use crate::problem::Result;
use crate::reader::Reader;

#[derive(Template)]
#[template(path = "topics/all.html")]
struct Topics<'a> {
    root: &'a str,
    topics: Vec<(Topic, Option<Years>)>,
}

fn over_time<'a>(shares: impl Iterator<Item = (&'a str, f64)>) -> Option<Years> {
    let shares: BTreeMap<_, _> = shares.filter_map(|(year, share)| Some((year.parse().ok()?, share))).collect();
    Years::new("Share by year", &shares, percent)
}

pub async fn all(State(app): Shared, address: Address) -> Page {
    app.read(move |reader| {
        let (mut topics, shares) = (reader.library.topics(None)?, reader.library.topic_shares(None, Grouping::Year)?);
        topics.sort_by_key(|topic| std::cmp::Reverse(topic.works));
        let with_chart = |topic: jurigraph_graph::analyses::topics::Topic| {
            let chart = over_time(
                shares.iter().filter(|row| row.topic == topic.key).map(|row| (row.group.as_str(), row.share)),
            );
            (topic.into(), chart)
        };
        render(&Topics { root: &address.root, topics: topics.into_iter().map(with_chart).collect() })
    })
    .await
}

#[derive(Template)]
#[template(path = "topics/one.html")]
struct TopicPage<'a> {
    root: &'a str,
    detail: TopicDetail,
    by_year: Option<Years>,
    works: Vec<Weighed>,
}

/// `None` if the key is no topic's.
pub fn one(reader: &Reader<'_>, root: &str, key: &Key) -> Result<Option<Html<String>>> {
    let Some(mut detail) = reader.topic(key)? else { return Ok(None) };
    detail.by_court.sort_by(|one, other| other.share.total_cmp(&one.share));
    let by_year = over_time(detail.by_year.iter().map(|year| (year.group.as_str(), year.share)));
    render(&TopicPage { root, by_year, works: reader.topic_works(key, &Paging::first(20))?.items, detail }).map(Some)
}
