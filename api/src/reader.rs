//! One request's view of the store, and what an address leads to in it.

use axum::http::StatusCode;
use jurigraph_document::{Date, Mention, Span};
use jurigraph_graph::{DocumentId, Held, Snapshot, Work};
use jurigraph_ontology::{BaseIri, Key, Name};
use percent_encoding::percent_decode_str;

use crate::app::App;
use crate::problem::{Problem, Result};

pub struct Reader<'a> {
    pub library: &'a Snapshot<'a>,
    pub base: BaseIri,
    pub app: &'a App,
}

/// A held document, and the name that was asked for with the work's identity and a held version in it.
pub struct Located {
    pub work: Work,
    pub document: DocumentId,
    pub name: Name,
}

impl Reader<'_> {
    pub fn iri(&self, name: &Name) -> String {
        self.base.mint(name).into_string()
    }

    /// Takes an id, any other key or a citation. A generated client escapes the whole of it once more.
    pub fn locate(&self, written: &str) -> Result<Located> {
        let (mut name, mut works) = self.library.works_named(written)?;
        if works.is_empty() {
            (name, works) = self.library.works_named(&percent_decode_str(written).decode_utf8_lossy())?;
        }
        match <[Work; 1]>::try_from(works) {
            Ok([work]) => self.locate_in(work, name),
            Err(works) if works.is_empty() => Err(self.absence(&name.work)),
            Err(works) => Err(Problem::new(StatusCode::CONFLICT, jurigraph_graph::not_one_work(written, &works))),
        }
    }

    /// A date that is no version's own stands for the version in force on it.
    pub fn locate_in(&self, work: Work, mut name: Name) -> Result<Located> {
        name.work = work.identity.clone();
        if let Some(asked) = name
            .expression
            .as_mut()
            .filter(|asked| asked.version.parse::<Date>().is_ok_and(|day| day.to_string() == asked.version))
        {
            let mut held = self.library.expressions(work.id)?.into_iter().map(|(_, expression)| expression);
            let begun = held.find(|held| {
                held.language == asked.language && !held.version.is_empty() && held.version <= asked.version
            });
            *asked = begun.ok_or_else(Problem::not_found)?;
        }
        let document = self.library.document_for(work.id, &name)?.ok_or_else(Problem::not_found)?;
        Ok(Located { work, document, name })
    }

    /// Why there is nothing under a key.
    pub fn absence(&self, key: &Key) -> Problem {
        match self.library.is_removed(key) {
            Ok(true) => Problem::new(StatusCode::GONE, "This document has been removed from the store."),
            Ok(false) => Problem::not_found(),
            Err(error) => error.into(),
        }
    }

    /// The document with its findings, and the stretch of its text that the name stands for.
    pub fn open(&self, located: &Located) -> Result<(Held, Span)> {
        let held = self.library.held(&located.work, located.document)?;
        let span = held.span_of(located.name.fragment.as_deref()).ok_or_else(Problem::not_found)?;
        Ok((held, span))
    }
}

/// The mentions that start in a stretch of the text, each with its index.
pub fn mentions_in(held: &Held, span: Span) -> impl Iterator<Item = (usize, &Mention)> {
    held.mentions.iter().enumerate().filter(move |(_, mention)| span.contains(mention.span.start))
}
