//! Bills in the library: the acts that they amend and became, and forecasts of those that are pending.

mod describe;
mod forecasts;
mod models;
mod views;

use std::collections::BTreeSet;

use jurigraph_bills::{Bill, LEAST_PEERS, Trace, amends};
use jurigraph_document::{CodePoints, Document, Kind, Mention};
use jurigraph_ontology::{Key, Name};
use rusqlite::{Row, params};

pub use self::forecasts::BillForecast;
pub use self::models::ForecastModel;
pub use self::views::{Act, BillEvent, BillView, ForecastRow};
use super::Analysis;
use crate::error::Result;
use crate::library::{Batch, DocumentId, Snapshot, Work, WorkId};
use crate::linker::Link;
use crate::rdf::Mapping;
pub use jurigraph_bills::{Backtest, Card, Estimate, Explanation, Passage, Reason, Scores};

pub(super) struct Bills;

/// A bill's legislature, which is empty if it states none, and its trace.
type PlacedTrace = (String, Trace);

impl Analysis for Bills {
    fn refresh(&self, batch: &Batch<'_>, changed: &[WorkId]) -> Result<()> {
        let (mut stale, mut traces) = (BTreeSet::new(), Vec::new());
        for &id in changed {
            let before = batch.view.trace(id)?;
            before.iter().try_for_each(|(_, trace)| batch.clear_bill(id, trace))?;
            let is_bill = batch.view.value::<bool>("SELECT 1 FROM works WHERE id = ? AND kind = 'bill'", [id])?;
            let after = is_bill.map(|_| batch.add_bill(&batch.view.work_by_id(id)?)).transpose()?;
            match after {
                Some(_) => drop(stale.insert(id)),
                None => batch.log_bills_that_became(id)?,
            }
            traces.extend(before.into_iter().chain(after));
        }
        if traces.is_empty() {
            return Ok(());
        }
        stale.extend(batch.view.bills_around(&traces)?);
        batch.renew_forecasts(stale)
    }

    /// The trace stays until the refresh, which needs it to find the forecasts that drew on this bill.
    fn forget(&self, batch: &Batch<'_>, work: WorkId, document: DocumentId) -> Result<()> {
        match batch.view.metadata(document)?.kind {
            Kind::Bill => batch.delete_findings(work),
            _ => batch.log_bills_that_became(work),
        }
    }

    fn describe_work(&self, library: &Snapshot<'_>, work: &Work, mapping: &mut Mapping<'_>) -> Result<()> {
        library.bill(work)?.iter().for_each(|bill| describe::bill(mapping, &work.identity, bill));
        Ok(())
    }

    fn resources(&self, library: &Snapshot<'_>) -> Result<Vec<Key>> {
        Ok(library.forecast_models()?.into_iter().map(|model| model.key).collect())
    }

    fn describe_resource(&self, library: &Snapshot<'_>, key: &Key, mapping: &mut Mapping<'_>) -> Result<()> {
        library.forecast_model(key)?.iter().for_each(|model| describe::model(mapping, model));
        Ok(())
    }
}

impl Snapshot<'_> {
    /// Also gives its documents, in the order that [`Bill::text_from`] counts.
    fn read_bill(&self, work: &Work) -> Result<(Bill, Vec<DocumentId>)> {
        let ids: Vec<_> = self.expressions(work.id)?.into_iter().map(|(document, _)| document).collect();
        let read = |&id| Ok(Document { metadata: self.metadata(id)?, text: self.text(id)?, ..Document::default() });
        Ok((Bill::of(work.identity.to_string(), ids.iter().map(read).collect::<Result<_>>()?), ids))
    }

    /// Every held bill, under its identity, to train or test on.
    pub fn bills_to_learn_from(&self) -> Result<Vec<Bill>> {
        let ids = self.column::<WorkId>("SELECT id FROM works WHERE kind = 'bill' ORDER BY identity", [])?;
        ids.into_iter().map(|id| Ok(self.read_bill(&self.work_by_id(id)?)?.0)).collect()
    }

    fn trace(&self, work: WorkId) -> Result<Option<PlacedTrace>> {
        let read = |row: &Row<'_>| Ok((row.get(0)?, serde_json::from_str(&row.get::<_, String>(1)?)?));
        Ok(self.rows("SELECT legislature, trace FROM bills WHERE work = ?", [work], read)?.pop())
    }

    /// The bills that can bear on the forecasts of these, or whose forecasts these can bear on.
    fn bills_around(&self, traces: &[PlacedTrace]) -> Result<BTreeSet<WorkId>> {
        let keys = traces.iter().flat_map(|(legislature, trace)| trace.keys().map(move |key| (key, legislature)));
        let mut works = BTreeSet::new();
        for (key, legislature) in BTreeSet::from_iter(keys) {
            let sql = "SELECT work FROM bill_keys CROSS JOIN bills USING (work) WHERE key = ? AND legislature = ?";
            works.extend(self.column::<WorkId>(sql, params![key, legislature])?);
        }
        for (period, legislature) in
            BTreeSet::from_iter(traces.iter().map(|(legislature, trace)| (trace.period(), legislature)))
        {
            let sql = "SELECT work FROM bills WHERE period = ? AND legislature = ? ORDER BY introduced LIMIT ?";
            works.extend(self.column::<WorkId>(sql, params![period, legislature, LEAST_PEERS as i64 + 2])?);
        }
        Ok(works)
    }
}

impl Batch<'_> {
    fn delete_findings(&self, work: WorkId) -> Result<()> {
        self.execute("DELETE FROM amendments WHERE bill = ?", [work])?;
        self.execute("DELETE FROM forecasts WHERE work = ?", [work]).map(drop)
    }

    fn clear_bill(&self, work: WorkId, trace: &Trace) -> Result<()> {
        for key in trace.keys() {
            self.execute("DELETE FROM bill_keys WHERE key = ? AND work = ?", [key, work])?;
        }
        self.execute("DELETE FROM bills WHERE work = ?", [work])?;
        self.delete_findings(work)
    }

    fn add_bill(&self, work: &Work) -> Result<PlacedTrace> {
        let (bill, documents) = self.view.read_bill(work)?;
        let trace = Trace::of(&bill);
        let (legislature, became) =
            (bill.legislature.as_deref().unwrap_or_default(), bill.became.as_ref().map(Key::as_str));
        let values = params![
            work.id,
            legislature,
            bill.is_pending(),
            became,
            serde_json::to_string(&trace)?,
            trace.period(),
            trace.date.map(String::from)
        ];
        self.execute("INSERT INTO bills VALUES (?, ?, ?, ?, ?, ?, ?)", values)?;
        for key in trace.keys() {
            self.execute("INSERT OR IGNORE INTO bill_keys VALUES (?, ?)", [key, work.id])?;
        }
        // The latest text tells best what the bill would change. A record of its status has no version, and comes last.
        documents.first().map(|&latest| self.add_amendments(work, latest)).transpose()?;
        self.log(&Name::work(work.identity.clone()))?;
        Ok((legislature.into(), trace))
    }

    fn add_amendments(&self, bill: &Work, document: DocumentId) -> Result<()> {
        let (text, mentions) = (self.view.text(document)?, self.view.mentions(document)?);
        let (links, offsets) = (self.view.links(document, mentions.len())?, CodePoints::new(&text));
        let expression = Name::expression(bill.identity.clone(), self.view.metadata(document)?.expression());
        for (mention, link) in mentions.iter().zip(&links).filter(|(mention, _)| amends(&text, mention)) {
            let act = if let Link::Linked { work, .. } = link { Some(&work.identity) } else { None };
            let key = act.or(mention.targets.first().map(|target| &target.key));
            let Some(key) = key.filter(|&key| *key != bill.identity) else { continue };
            let name = expression.clone().with_fragment(Some(Mention::fragment(&offsets.of(mention.span))));
            let values = params![bill.id, key.as_str(), act.map(Key::as_str), name.to_string(), &text[mention.span]];
            self.execute("INSERT OR IGNORE INTO amendments VALUES (?, ?, ?, ?, ?)", values)?;
        }
        Ok(())
    }

    fn log_bills_that_became(&self, act: WorkId) -> Result<()> {
        self.view.bills_that_became(act)?.into_iter().try_for_each(|bill| self.log(&Name::work(bill.identity)))
    }
}
