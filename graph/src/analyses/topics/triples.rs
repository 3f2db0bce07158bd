//! Where models, topics and weights become RDF.

use jurigraph_ontology::terms::{self, dcterms, jg, skos, topics};
use jurigraph_ontology::{ExpressionName, Name};
use jurigraph_topics::EXTRACTOR;
use oxigraph::model::Literal;
use oxigraph::model::vocab::{rdf, rdfs};

use super::{Topic, TopicModel, TopicWeight, model_key, rounded};
use crate::rdf::{Mapping, decimal, integer};

pub fn model(mapping: &mut Mapping<'_>, TopicModel { key, language, report }: &TopicModel) {
    let model = mapping.work_iri(key);
    mapping.add_each(&model, rdf::TYPE, [topics::TOPIC_MODEL, skos::CONCEPT_SCHEME]);
    mapping.add(&model, rdfs::LABEL, Literal::from(format!("Topics ({language})")));
    mapping.add(&model, topics::INFERENCE_METHOD, Literal::from(report.method.to_string()));
    mapping.add(&model, topics::RANDOM_SEED, Literal::from(report.seed.to_string()));
    mapping.add_each(&model, topics::PERPLEXITY, report.perplexity.map(rounded::<1>).map(decimal));
    mapping.add_each(&model, topics::COHERENCE, report.npmi.map(rounded::<4>).map(decimal));
    mapping.add(&model, topics::DIVERSITY, decimal(rounded::<4>(report.diversity)));
}

pub fn topic(mapping: &mut Mapping<'_>, topic: &Topic) {
    let (subject, model) = (mapping.work_iri(&topic.key), mapping.work_iri(&model_key(&topic.language)));
    let tagged = |label: &str| Literal::new_language_tagged_literal_unchecked(label, &topic.language);
    mapping.add_each(&subject, rdf::TYPE, [topics::TOPIC_CLASS, skos::CONCEPT]);
    mapping.add(&subject, skos::IN_SCHEME, model.clone());
    mapping.add(&subject, skos::TOP_CONCEPT_OF, model);
    mapping.add(&subject, skos::PREF_LABEL, tagged(&topic.label));
    mapping.add_each(&subject, skos::ALT_LABEL, (topic.label != topic.model_label).then(|| tagged(&topic.model_label)));
    let origin = if topic.is_edited { jg::EDITOR.into() } else { terms::extractor(EXTRACTOR) };
    mapping.add(&subject, topics::LABEL_ORIGIN, origin);
    mapping.add(&subject, topics::CORPUS_SHARE, decimal(topic.share));
    let words: Vec<_> = topic.words.iter().map(|word| word.word.as_str()).collect();
    mapping.add(&subject, topics::TOP_WORDS, Literal::from(words.join(", ")));
    for (word, rank) in topic.words.iter().zip(1..) {
        let entry = Name::mint_under(&subject, &format!("word_{rank}"));
        mapping.add(&entry, rdf::TYPE, topics::TOPIC_WORD);
        mapping.add(&entry, dcterms::IS_PART_OF, subject.clone());
        mapping.add(&entry, rdfs::LABEL, Literal::from(word.word.as_str()));
        mapping.add(&entry, topics::WORD_RANK, integer(rank));
        mapping.add(&entry, topics::WORD_PROBABILITY, decimal(word.probability));
    }
}

pub fn weight(mapping: &mut Mapping<'_>, weight: &TopicWeight) {
    let (work, topic) = (mapping.work_iri(&weight.work), mapping.work_iri(&weight.topic));
    let finding = Name::mint_under(&work, &weight.topic.as_str().replace('/', "_"));
    let expression = ExpressionName { language: weight.language.clone(), version: weight.version.clone() };
    mapping.add_each(&work, topics::TOPIC, weight.is_main.then(|| topic.clone()));
    mapping.add(&finding, rdf::TYPE, topics::TOPIC_WEIGHT);
    mapping.add(&finding, jg::IN_DOCUMENT, work.clone());
    mapping.add(&finding, jg::FOUND_IN, work);
    mapping.add(&finding, jg::ORIGIN, terms::extractor(weight.origin));
    mapping.add(&finding, topics::OF_TOPIC, topic);
    mapping.add(&finding, topics::WEIGHT, decimal(weight.weight));
    if weight.is_main {
        mapping.add(
            &finding,
            topics::WEIGHED_TEXT,
            mapping.base.mint(&Name::expression(weight.work.clone(), expression)),
        );
        mapping.add(&finding, jg::START, Literal::from(weight.start));
    }
}
