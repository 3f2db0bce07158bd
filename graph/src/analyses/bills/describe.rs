//! Bills, their forecasts and the models as RDF.

use jurigraph_bills::EXTRACTOR;
use jurigraph_ontology::terms::{self, bills, eli_dl, jg};
use jurigraph_ontology::{Key, Name};
use oxigraph::model::vocab::{rdf, rdfs};
use oxigraph::model::{Literal, NamedNode, NamedNodeRef};

use super::forecasts::rounded;
use super::{BillForecast, BillView, ForecastModel};
use crate::rdf::{Mapping, day, integer};

fn rounded_decimal(value: f32) -> Literal {
    crate::rdf::decimal(rounded(value))
}

fn strings<'a>(values: impl IntoIterator<Item = &'a String>) -> impl Iterator<Item = Literal> {
    values.into_iter().map(|value| Literal::from(value.as_str()))
}

fn finding(mapping: &mut Mapping<'_>, work: &NamedNode, name: &str, class: NamedNodeRef<'_>) -> NamedNode {
    let subject = Name::mint_under(work, name);
    let origin = if class == eli_dl::ACTIVITY { jg::PUBLISHER.into() } else { terms::extractor(EXTRACTOR) };
    mapping.add(&subject, rdf::TYPE, class);
    mapping.add(&subject, jg::IN_DOCUMENT, work.clone());
    mapping.add(&subject, jg::FOUND_IN, work.clone());
    mapping.add(&subject, jg::ORIGIN, origin);
    subject
}

pub fn bill(mapping: &mut Mapping<'_>, identity: &Key, bill: &BillView) {
    let work = mapping.work_iri(identity);
    mapping.add_each(&work, bills::LEGISLATURE, strings(&bill.legislature));
    mapping.add_each(&work, bills::STATUS, strings(&bill.status));
    mapping.add_each(&work, bills::SPONSOR, strings(bill.facts.get("sponsor").and_then(|names| names.first())));
    mapping.add(&work, bills::IS_PENDING, Literal::from(bill.is_pending));
    if let Some(act) = &bill.became {
        mapping.add(&work, bills::BECAME_KEY, Literal::from(act.key.as_str()));
        mapping.add_each(&work, bills::BECAME, act.identity.as_ref().map(|identity| mapping.work_iri(identity)));
    }
    for (event, number) in bill.events.iter().zip(1..) {
        let subject = finding(mapping, &work, &format!("event_{number}"), eli_dl::ACTIVITY);
        mapping.add(&subject, rdfs::LABEL, Literal::from(event.action.as_str()));
        mapping.add_each(&subject, eli_dl::ACTIVITY_DATE, day(Some(event.date)));
    }
    for (act, number) in bill.amends.iter().zip(1..) {
        let subject = finding(mapping, &work, &format!("amendment_{number}"), bills::AMENDMENT);
        let held = act.identity.as_ref().map(|identity| mapping.work_iri(identity));
        mapping.add(&subject, bills::AMENDED_KEY, Literal::from(act.key.as_str()));
        mapping.add_each(&subject, bills::AMENDING_MENTION, act.mention.as_ref().map(|name| named(mapping, name)));
        mapping.add_each(&subject, bills::AMENDED_ACT, held.clone());
        mapping.add_each(&work, bills::AMENDS, held);
    }
    bill.forecast.iter().for_each(|own| forecast(mapping, &work, own));
}

fn named(mapping: &Mapping<'_>, name: &str) -> NamedNode {
    mapping.base.join(format_args!("id/{name}"))
}

fn forecast(mapping: &mut Mapping<'_>, work: &NamedNode, forecast: &BillForecast) {
    let whole = finding(mapping, work, "forecast", bills::FORECAST);
    mapping.add(&whole, bills::PROBABILITY_OF_PASSING, rounded_decimal(forecast.p_positive));
    mapping.add_each(&whole, bills::FORECAST_DATE, day(forecast.date));
    mapping.add(&whole, bills::BY_MODEL, mapping.work_iri(&forecast.model));
    mapping.add_each(&whole, bills::LACKING_FEATURE, strings(&forecast.explanation.lacking));
    mapping.add_each(&whole, bills::WAS_TRAINED_ON, forecast.was_trained_on.then(|| Literal::from(true)));
    let piece = |mapping: &mut Mapping<'_>, name: String, class| {
        let subject = finding(mapping, work, &format!("forecast/{name}"), class);
        mapping.add(&subject, bills::OF_FORECAST, whole.clone());
        subject
    };
    for ((outcome, &probability), number) in forecast.probabilities.iter().zip(1..) {
        let subject = piece(mapping, format!("outcome_{number}"), bills::OUTCOME_PROBABILITY);
        mapping.add(&subject, bills::OUTCOME, Literal::from(outcome.as_str()));
        mapping.add(&subject, bills::PROBABILITY, rounded_decimal(probability));
    }
    for (reason, number) in forecast.explanation.reasons.iter().zip(1..) {
        let subject = piece(mapping, format!("reason_{number}"), bills::FORECAST_REASON);
        mapping.add(&subject, bills::FEATURE, Literal::from(reason.feature.as_str()));
        mapping.add(&subject, bills::FEATURE_VALUE, Literal::from(reason.value.as_str()));
        mapping.add(&subject, bills::EFFECT, rounded_decimal(reason.effect));
    }
    for (passage, number) in forecast.explanation.passages.iter().zip(1..) {
        let subject = piece(mapping, format!("passage_{number}"), bills::FORECAST_PASSAGE);
        mapping.add_each(&subject, bills::IN_TEXT, forecast.expression.as_ref().map(|name| named(mapping, name)));
        mapping.add(&subject, jg::START, integer(passage.start));
        mapping.add(&subject, jg::TEXT, Literal::from(passage.text.as_str()));
        mapping.add(&subject, bills::EFFECT, rounded_decimal(passage.effect));
    }
}

pub fn model(mapping: &mut Mapping<'_>, ForecastModel { key, label, card, .. }: &ForecastModel) {
    let model = mapping.work_iri(key);
    mapping.add(&model, rdf::TYPE, bills::FORECAST_MODEL);
    mapping.add(&model, rdfs::LABEL, Literal::from(label.as_str()));
    mapping.add_each(&model, bills::LEGISLATURE, strings(&card.legislature));
    mapping.add_each(&model, bills::PASSING_OUTCOME, card.outcomes.positive().map(Literal::from));
    mapping.add(&model, bills::TRAINING_BILLS, integer(card.bills));
    mapping.add(&model, bills::BASE_RATE, rounded_decimal(card.outcomes.chance(&card.shares)));
    if let Some(test) = &card.backtest {
        mapping.add(&model, bills::TESTED_BILLS, integer(test.tested_on));
        let scores = [
            (bills::BRIER_SCORE, test.model.brier),
            (bills::BASE_RATE_BRIER_SCORE, test.base_rate.brier),
            (bills::AUC, test.model.auc),
            (bills::MACRO_F1, test.model.binary_f1),
        ];
        scores
            .into_iter()
            .for_each(|(property, score)| mapping.add(&model, property, rounded_decimal(score.value as f32)));
    }
}
