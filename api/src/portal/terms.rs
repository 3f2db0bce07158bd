//! RDF terms and the results of queries, as a page shows them.

use std::io;

use jurigraph_graph::sparql::Answer;
use jurigraph_ontology::BaseIri;
use oxigraph::io::{RdfFormat, RdfParser};
use oxigraph::model::{Literal, Quad, Term};
use oxigraph::sparql::results::{QueryResultsFormat, QueryResultsParser, ReaderQueryResultsParserOutput};

use crate::json::queries::prefixed;

const MOST_ROWS: usize = 500;

/// Each download's extension and name.
type Formats = [(&'static str, &'static str); 4];

const SOLUTION_FORMATS: Formats = [("csv", "CSV"), ("tsv", "TSV"), ("srj", "JSON"), ("srx", "XML")];
const GRAPH_FORMATS: Formats = [("ttl", "Turtle"), ("nt", "N-Triples"), ("jsonld", "JSON-LD"), ("rdf", "RDF/XML")];

#[derive(Default)]
pub struct Cell {
    pub text: String,
    pub href: Option<String>,
}

impl Cell {
    /// Only a web address becomes a link, and one of ours a relative link.
    pub fn new(term: &Term, base: &BaseIri, root: &str) -> Self {
        let iri = match term {
            Term::NamedNode(node) => node.as_str(),
            Term::Literal(literal) => return Self { text: literal.value().into(), href: None },
            other => return Self { text: other.to_string(), href: None },
        };
        if let Some(relative) = iri.strip_prefix(&base.to_string()) {
            return Self { text: relative.trim_start_matches("id/").into(), href: Some(format!("{root}{relative}")) };
        }
        let ours =
            iri.strip_prefix(jurigraph_ontology::terms::jg::NAMESPACE).map(|term| format!("{root}ontology#{term}"));
        let web = (iri.starts_with("http://") || iri.starts_with("https://")).then(|| iri.into());
        Self { text: prefixed(iri).unwrap_or_else(|| iri.into()), href: ours.or(web) }
    }
}

pub fn triple_cells(triple: Quad, base: &BaseIri, root: &str) -> [Cell; 3] {
    [triple.subject.into(), triple.predicate.into(), triple.object].map(|term| Cell::new(&term, base, root))
}

/// The first rows of a result.
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    pub has_more: bool,
    pub formats: Formats,
}

impl Table {
    /// Of an answer in N-Triples or TSV.
    pub fn read(Answer { media_type, body, .. }: Answer, base: &BaseIri, root: &str) -> io::Result<Self> {
        if media_type == RdfFormat::NTriples.media_type() {
            let triples = RdfParser::from_format(RdfFormat::NTriples).lenient().for_reader(body.into_reader());
            let rows = triples.map(|triple| Ok(triple_cells(triple?, base, root).into()));
            return Self::new(["subject", "predicate", "object"].map(String::from).into(), rows, GRAPH_FORMATS);
        }
        let cell = |term: &Option<Term>| term.as_ref().map(|term| Cell::new(term, base, root)).unwrap_or_default();
        match QueryResultsParser::from_format(QueryResultsFormat::Tsv).for_reader(body.into_reader())? {
            ReaderQueryResultsParserOutput::Boolean(answer) => {
                let row = vec![Cell::new(&Literal::from(answer).into(), base, root)];
                Self::new(vec!["answer".into()], [Ok(row)].into_iter(), SOLUTION_FORMATS)
            }
            ReaderQueryResultsParserOutput::Solutions(solutions) => {
                let columns = solutions.variables().iter().map(|variable| variable.as_str().into()).collect();
                let rows = solutions.map(|solution| Ok(solution?.values().iter().map(cell).collect()));
                Self::new(columns, rows, SOLUTION_FORMATS)
            }
        }
    }

    fn new(
        columns: Vec<String>,
        mut rows: impl Iterator<Item = io::Result<Vec<Cell>>>,
        formats: Formats,
    ) -> io::Result<Self> {
        let shown = rows.by_ref().take(MOST_ROWS).collect::<io::Result<Vec<_>>>()?;
        Ok(Self { columns, has_more: shown.len() == MOST_ROWS && rows.next().is_some(), rows: shown, formats })
    }
}
