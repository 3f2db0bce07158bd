//! Search, and lists of works by their facets.

use std::collections::HashMap;

use axum::Json;
use axum::extract::{Query, State};
use jurigraph_graph::Work;
use jurigraph_graph::search::{Facet, FacetCount, Highlighter, Order, Question, Selection};

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::documents::WorkSummary;
use super::excerpt::{Piece, excerpt};
use super::paging::{Page, Paging};
use crate::app::Shared;
use crate::problem::Result;
use crate::reader::Reader;

/// On a page, unless the client asks for another number. Each costs a snippet.
const RESULTS: u32 = 10;
/// Of a long text so much is unpacked first, which mostly has the words.
const START_BYTES: usize = 128 << 10;

#[derive(Clone, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Filters {
    /// decision, statute, bill or treaty.
    pub kind: Option<String>,
    /// A code such as us or nl.
    pub jurisdiction: Option<String>,
    /// A court's id.
    pub court: Option<String>,
    pub year: Option<String>,
    /// A topic's id.
    pub topic: Option<String>,
    /// relevance, cited or newest. Without words, relevance is the same as cited.
    #[param(value_type = Option<String>, pattern = "^(relevance|cited|newest)$")]
    pub order: Option<Order>,
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Words {
    /// Words that must all be there, "a phrase", one OR another, -unwanted; or a citation.
    #[serde(default)]
    pub q: String,
}

#[derive(Serialize, ToSchema)]
pub struct Hit {
    #[serde(flatten)]
    pub work: WorkSummary,
    /// The id of the work or provision, if the search is a citation of it.
    pub cited_as: Option<String>,
    pub snippet: Vec<Piece>,
}

#[derive(Serialize, ToSchema)]
pub struct FacetValue {
    /// The name of the filter that takes `value`.
    pub facet: &'static str,
    pub value: String,
    pub label: String,
    pub works: usize,
}

#[derive(Serialize, ToSchema)]
pub struct Results {
    #[serde(flatten)]
    #[schema(inline)]
    pub page: Page<Hit>,
    /// Over all results; within a facet the most frequent first.
    pub facets: Vec<FacetValue>,
}

impl Filters {
    pub fn chosen(&self) -> Vec<(Facet, String)> {
        let values = Facet::ALL.iter().zip([&self.kind, &self.jurisdiction, &self.court, &self.year, &self.topic]);
        let spelling =
            |value: &str| percent_encoding::percent_decode_str(value.trim()).decode_utf8_lossy().to_lowercase();
        values
            .filter_map(|(&facet, value)| Some((facet, spelling(value.as_ref().filter(|value| !value.is_empty())?))))
            .collect()
    }
}

impl Reader<'_> {
    pub fn search(&self, words: &str, filters: &Filters, paging: &Paging) -> Result<Results> {
        let selection = Selection {
            question: Question::parse(words, self.library)?,
            filters: filters.chosen(),
            order: filters.order.unwrap_or_default(),
            after: paging.cursor()?,
            limit: if words.is_empty() { paging.limit()? } else { paging.limit_or(RESULTS)? },
        };
        let (found, question) = (self.app.indexes().search.find(&selection)?, &selection.question);
        let (mut items, mut highlighters) = (Vec::new(), HashMap::new());
        for hit in &found.hits {
            // The index may be a moment behind a removal.
            let Some(work) = self.library.work(&hit.identity)? else { continue };
            let cited_as = question.cited.iter().find(|(cited, _)| *cited == work.id).map(|(_, name)| name.to_string());
            let snippet =
                if question.is_empty() { Vec::new() } else { self.snippet(&work, question, &mut highlighters)? };
            items.push(Hit { work: self.summary(&work), cited_as, snippet });
        }
        let next = found.hits.last().filter(|_| found.has_more).map(ToString::to_string);
        let facets = found.facets.into_iter().map(|FacetCount { facet, value, label, works }| FacetValue {
            facet: facet.into(),
            value,
            label,
            works,
        });
        Ok(Results { page: Page { total: found.total, items, next }, facets: facets.collect() })
    }

    /// From the latest text, in the first language that has the words.
    fn snippet(
        &self,
        work: &Work,
        question: &Question,
        highlighters: &mut HashMap<String, Highlighter>,
    ) -> Result<Vec<Piece>> {
        let (mut seen, mut opening) = (Vec::new(), None);
        for (document, expression) in self.library.expressions(work.id)? {
            if !seen.contains(&expression.language) {
                seen.push(expression.language.clone());
                let highlighter = highlighters
                    .entry(expression.language)
                    .or_insert_with_key(|language| question.highlighter(language));
                let mut text = self.library.text_start(document, START_BYTES)?;
                let mut matches = highlighter.best_matches(&text);
                if matches.is_empty() {
                    text = self.library.text(document)?;
                    matches = highlighter.any_matches(&text);
                }
                if !matches.is_empty() {
                    return Ok(excerpt(&text, &matches, (90, 140)));
                }
                opening.get_or_insert_with(|| excerpt(&text, &[], (0, 240)));
            }
        }
        Ok(opening.unwrap_or_default())
    }

    pub fn works(&self, filters: &Filters, paging: &Paging) -> Result<Page<WorkSummary>> {
        let Page { total, items, next } = self.search("", filters, paging)?.page;
        Ok(Page { total, items: items.into_iter().map(|hit| hit.work).collect(), next })
    }
}

/// The works that are held
#[utoipa::path(get, path = "/api/documents", operation_id = "documents", params(Filters, Paging), responses((status = 200, body = Page<WorkSummary>)))]
pub async fn list(
    State(app): Shared,
    Query(filters): Query<Filters>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<WorkSummary>>> {
    app.read(move |reader| reader.works(&filters, &paging).map(Json)).await
}

/// Full-text search, ranked by the words and by how often a work is cited
#[utoipa::path(get, path = "/api/search", params(Words, Filters, Paging), responses((status = 200, body = Results)))]
pub async fn search(
    State(app): Shared,
    Query(words): Query<Words>,
    Query(filters): Query<Filters>,
    Query(paging): Query<Paging>,
) -> Result<Json<Results>> {
    app.read(move |reader| reader.search(&words.q, &filters, &paging).map(Json)).await
}
