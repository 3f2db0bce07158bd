//! A model's entities in running text, as mentions.

use jurigraph_document::{Document, Mention, MentionKind, Origin, Span};
use jurigraph_learn::words;
use jurigraph_ontology::{Key, country_of};

use crate::corpus::Sentence;
use crate::features;
use crate::model::Model;

/// What the classes of the public corpora, and the obvious names, stand for.
pub fn usual_kind(class: &str) -> Option<MentionKind> {
    Some(match &*class.to_lowercase() {
        "act" | "law" | "statute" | "provision" | "legislation" | "legislacao" | "zakon" | "gs" | "vo" | "eun" => {
            MentionKind::Act
        }
        "decision" | "judgment" | "case" | "precedent" | "jurisprudencia" | "rozhodnuti_soudu" | "rs" => {
            MentionKind::Decision
        }
        "institution" | "court" | "instituce" | "grt" => MentionKind::Institution,
        "effectiveness" | "ucinnost" => MentionKind::Effectiveness,
        _ => return None,
    })
}

impl Model {
    /// In text order. A reference gets `name/` keys, by which the linker finds the titles and aliases held.
    pub fn mentions(&self, document: &Document) -> Vec<Mention> {
        let (text, country) = (&document.text, document.metadata.jurisdiction.as_deref().map(country_of));
        let all = words::split(text, |word| self.rows.contains_key(&features::of_word(word)));
        let origin = Origin::Extractor(format!("tagger/{}", self.method).into());
        let mut mentions = Vec::new();
        for words in
            all.chunk_by(|word, next| !words::ends_sentence(text, word, next)).flat_map(|words| words.chunks(2000))
        {
            let sentence =
                Sentence { words: words.iter().map(|word| text[word.clone()].into()).collect(), ..Sentence::default() };
            for entity in self.tag(&sentence) {
                let Some(kind) =
                    self.classes.iter().find(|(class, _)| *class == entity.class).and_then(|(_, kind)| *kind)
                else {
                    continue;
                };
                let words = &words[entity.words];
                let span = Span::new(words[0].start, words[words.len() - 1].end);
                // The work's name is at the end: `art. 5º da Lei 8.666/93`. One ordinary word is no name.
                let tails = words.iter().take(24).map(|word| &text[word.start..span.end]).skip(1);
                let is_name = |tail: &&str| {
                    tail.starts_with(char::is_uppercase)
                        && tail.chars().skip(1).any(|character| !character.is_lowercase())
                };
                let names = std::iter::once(&text[span])
                    .chain(tails.filter(is_name))
                    .filter(|name| name.contains(char::is_alphanumeric));
                let mut keys = country
                    .filter(|_| kind.is_reference())
                    .into_iter()
                    .flat_map(|country| names.clone().map(move |name| Key::name(country, name)));
                let targets = keys.next().into_iter().map(Into::into).collect();
                mentions
                    .push(Mention { parallel: keys.collect(), ..Mention::new(kind, span, origin.clone(), targets) });
            }
        }
        mentions
    }
}
