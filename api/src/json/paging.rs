//! Cursor paging. A list is complete once `next` is null.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::problem::{Problem, Result};

const MOST: u32 = 1000;

#[derive(Clone, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The `next` of the page before.
    pub cursor: Option<String>,
    /// How many items a page may have: by default 20, and 10 in a search for words.
    #[param(minimum = 1, maximum = 1000)]
    pub limit: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct Page<T> {
    /// Over all pages.
    pub total: usize,
    pub items: Vec<T>,
    /// The cursor of the next page; null on the last.
    pub next: Option<String>,
}

impl Paging {
    pub fn first(limit: u32) -> Self {
        Self { cursor: None, limit: Some(limit) }
    }

    pub fn limit(&self) -> Result<usize> {
        self.limit_or(20)
    }

    pub fn limit_or(&self, default: u32) -> Result<usize> {
        match self.limit.unwrap_or(default) {
            limit @ 1..=MOST => Ok(limit as usize),
            _ => Err(Problem::invalid(format!("the limit is from 1 to {MOST}; follow `next` for more"))),
        }
    }

    pub fn cursor_as<T>(&self, parse: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>> {
        let cursor = self.cursor.as_deref().filter(|cursor| !cursor.is_empty());
        cursor
            .map(|cursor| parse(cursor).ok_or_else(|| Problem::invalid("the cursor is not one that this list gave")))
            .transpose()
    }

    pub fn cursor<T: FromStr>(&self) -> Result<Option<T>> {
        self.cursor_as(|cursor| cursor.parse().ok())
    }

    /// A page of a list that is all there, in the order of its keys.
    pub fn of<K: Ord + FromStr + ToString, S, T>(
        &self,
        all: impl IntoIterator<Item = (K, S)>,
        mut view: impl FnMut(&K, S) -> Result<T>,
    ) -> Result<Page<T>> {
        let (mut all, after, limit) = (Vec::from_iter(all), self.cursor::<K>()?, self.limit()?);
        let total = all.len();
        all.retain(|(key, _)| after.as_ref().is_none_or(|after| key > after));
        let next = all.get(limit).map(|_| all[limit - 1].0.to_string());
        Ok(Page {
            total,
            items: all.into_iter().take(limit).map(|(key, item)| view(&key, item)).collect::<Result<_>>()?,
            next,
        })
    }
}
