//! The bills that a command works on, from files or from the store.

use std::collections::HashMap;
use std::convert::Infallible;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use jurigraph_bills::Bill;
use jurigraph_document::{Document, Rendition};
use jurigraph_intake::{Input, Outcome, jurisdiction_code};
use rayon::prelude::*;

use crate::diagnostics::Diagnostics;
use crate::options::Common;
use crate::progress;

#[derive(Args)]
pub struct Selection {
    /// Bill records, tables or XML; - is standard input [default: the store's bills]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Takes only this legislature's bills. In files, that includes those that state none
    #[arg(long, value_name = "CODE", value_parser = jurisdiction_code)]
    legislature: Option<String>,
}

impl Selection {
    /// Adds the files and records that could not be read to `failed`.
    pub fn read(&self, common: &Common, failed: &mut usize) -> Result<Vec<Bill>> {
        self.read_from(&self.files, common, failed)
    }

    pub fn read_from(&self, files: &[PathBuf], common: &Common, failed: &mut usize) -> Result<Vec<Bill>> {
        let mut bills = if files.is_empty() {
            common.open_store()?.library()?.snapshot()?.bills_to_learn_from()?
        } else {
            let mut bills = read_files(files, common, failed);
            bills.iter_mut().for_each(|bill| bill.legislature = bill.legislature.take().or(self.legislature.clone()));
            bills
        };
        ensure!(
            !bills.is_empty(),
            if files.is_empty() {
                "the store holds no bills; ingest some, or name their files"
            } else {
                "no bill could be read"
            }
        );
        if let Some(wanted) = &self.legislature {
            bills.retain(|bill| bill.legislature.as_ref() == Some(wanted));
            ensure!(!bills.is_empty(), "no bill is of the legislature {wanted}");
        }
        Ok(bills)
    }
}

/// A bill's XML files, its status and its texts, make one bill. Each record is a bill of its own.
fn read_files(files: &[PathBuf], common: &Common, failed: &mut usize) -> Vec<Bill> {
    let input = Input::new(files.to_vec(), common.threads());
    let (mut diagnostics, mut places) = (Diagnostics::above(progress::reading(&input)), HashMap::new());
    let mut bills: Vec<(String, Vec<Document>)> = Vec::new();
    let take = |outcome: Outcome<Vec<Document>>| {
        let (label, documents) = diagnostics.accept(outcome).unwrap_or_default();
        for document in documents {
            let (metadata, next) = (&document.metadata, bills.len());
            let shared = metadata.public_identity().filter(|_| metadata.rendition == Rendition::Xml);
            let place = shared.map_or(next, |identity| *places.entry(identity.clone()).or_insert(next));
            if place == next {
                let id = metadata.record_id.clone().or_else(|| Some(metadata.public_identity()?.to_string()));
                bills.push((id.unwrap_or_else(|| label.clone()), Vec::new()));
            }
            bills[place].1.push(document);
        }
        Ok::<_, Infallible>(())
    };
    let Ok(()) = jurigraph_intake::run(&input, |unit| Ok(unit.bills(&input)?), take);
    *failed += diagnostics.finish();
    bills.into_par_iter().map(|(id, documents)| Bill::of(id, documents)).collect()
}

/// Tells what is left out, so that nothing is dropped in silence.
pub fn with_outcomes(bills: &[Bill]) -> Vec<&Bill> {
    let settled: Vec<_> = bills.iter().filter(|bill| bill.outcome.is_some()).collect();
    let count = |is_counted: fn(&Bill) -> bool| settled.iter().filter(|bill| is_counted(bill)).count();
    let notes = [
        (bills.len() - settled.len(), "have no outcome, and are left out"),
        (
            count(|bill| bill.withheld().is_some()),
            "have only an enrolled, assented or other later text, which is not read",
        ),
        (count(|bill| bill.print.is_none()), "have no `text`"),
    ];
    for (count, note) in notes.into_iter().filter(|&(count, _)| count > 0 && !settled.is_empty()) {
        tracing::warn!("{count} of {} bills {note}", bills.len());
    }
    settled
}
