//! Full-text search inside a query: `?work jg:matches "words" ; jg:score ?score`.

use jurigraph_ontology::Name;
use jurigraph_ontology::terms::jg;
use oxigraph::model::{Literal, NamedNodeRef};
use spargebra::algebra::GraphPattern;
use spargebra::term::{GroundTerm, NamedNodePattern, TermPattern, TriplePattern};

use super::QueryError;
use super::evaluate::Dataset;
use crate::search::{Question, Selection};

/// Takes the searches out of a basic graph pattern, and joins their results with the rest of it.
pub fn answer_searches(pattern: &mut GraphPattern, dataset: &Dataset) -> Result<(), QueryError> {
    let GraphPattern::Bgp { patterns } = pattern else { return Ok(()) };
    let has = |triple: &TriplePattern, property: NamedNodeRef<'_>| matches!(&triple.predicate, NamedNodePattern::NamedNode(used) if *used == property);
    let mut results = Vec::new();
    while let Some(search) =
        patterns.iter().position(|triple| has(triple, jg::MATCHES)).map(|index| patterns.remove(index))
    {
        let score = patterns.iter().position(|triple| has(triple, jg::SCORE) && triple.subject == search.subject);
        results.push(results_of(search, score.map(|index| patterns.remove(index).object), dataset)?);
    }
    for found in results {
        *pattern = GraphPattern::Join { left: found.into(), right: std::mem::take(pattern).into() };
    }
    Ok(())
}

fn results_of(
    search: TriplePattern,
    score: Option<TermPattern>,
    dataset: &Dataset,
) -> Result<GraphPattern, QueryError> {
    let (variables, words) = match (search.subject, search.object, score) {
        (TermPattern::Variable(work), TermPattern::Literal(words), None) => (vec![work], words),
        (TermPattern::Variable(work), TermPattern::Literal(words), Some(TermPattern::Variable(score)))
            if score != work =>
        {
            (vec![work, score], words)
        }
        _ => return Err(QueryError::Invalid("write a search as ?work jg:matches \"words\" ; jg:score ?score".into())),
    };
    let mut library = dataset.store()?.library()?;
    let library = library.snapshot()?;
    let selection =
        Selection { question: Question::parse(words.value(), &library)?, limit: usize::MAX, ..Selection::default() };
    let (base, hits) = (library.base_iri()?, dataset.search(&library)?.find(&selection)?.hits);
    let rows = hits.into_iter().map(|hit| {
        let row: [GroundTerm; 2] = [base.mint(&Name::work(hit.identity)).into(), Literal::from(hit.rank).into()];
        row.into_iter().take(variables.len()).map(Some).collect()
    });
    Ok(GraphPattern::Values { bindings: rows.collect(), variables })
}
