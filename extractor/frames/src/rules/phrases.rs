//! The words of a phrase, and whether it names someone who can act.

use super::Rules;
use crate::order;

impl Rules<'_> {
    pub(super) fn under(&self, head: usize, relations: &'static [&'static str]) -> impl Iterator<Item = usize> {
        self.parsed.under(head, relations).filter(|&child| !self.in_condition[child])
    }

    pub(super) fn phrase(&self, top: usize) -> Vec<usize> {
        let parsed = self.parsed;
        // The main clause's verb is in no phrase, wherever the parser has put it.
        let is_main_verb =
            |word: usize| order::is_finite(parsed, word) && !self.subordinate[word] && !self.subordinate[top];
        let is_stray = |word: usize| {
            is_main_verb(word)
                || parsed.under(word, &["aux", "cop"]).any(is_main_verb)
                || parsed.words[word].head == Some(top)
                    && word < top
                    && matches!(parsed.relation(word), "obl" | "nsubj")
        };
        let mut words =
            parsed.subtree(top, |word| !self.in_condition[word] && (parsed.is(top, &["VERB"]) || !is_stray(word)));
        for _ in 0..4 {
            let Some(more) = words.last().and_then(|&last| self.continuation(last + 1)) else { break };
            words.extend(more);
        }
        words
    }

    /// The phrase that starts here, if it goes on from the words before it but the parser hung it elsewhere.
    pub(super) fn continuation(&self, start: usize) -> Option<std::ops::RangeInclusive<usize>> {
        let parsed = self.parsed;
        let first = start + usize::from(parsed.lower.get(start)? == ",");
        parsed.lexicon.continues.phrase_at(&parsed.lower[first..]).filter(|_| !self.in_condition[first])?;
        let is_main = |word: &usize| {
            parsed.is(*word, &["VERB", "AUX"])
                && !self.subordinate[*word]
                && parsed.under(*word, &["aux", "nsubj"]).chain([*word]).any(|verb| order::is_finite(parsed, verb))
        };
        let top = std::iter::once(first)
            .chain(parsed.ancestors(first))
            .take_while(|word| *word >= first && !is_main(word))
            .last()?;
        let words = parsed.subtree(top, |word| !self.in_condition[word]);
        let last = words.iter().copied().filter(|&word| word >= first).take_while(|word| !is_main(word)).last()?;
        Some(start..=last)
    }

    /// The heads of the main clause's phrases that open with one of these prepositions, each with the preposition.
    pub(super) fn prepositional(&self, prepositions: crate::lexicon::List) -> impl Iterator<Item = (usize, usize)> {
        let parsed = self.parsed;
        let starts = (0..parsed.len())
            .filter(move |&word| !self.subordinate[word])
            .filter_map(move |word| Some((word, prepositions.phrase_at(&parsed.lower[word..])?)));
        starts.filter_map(move |(start, length)| {
            let by_tree =
                parsed.words[start].head.filter(|&head| head >= start + length && parsed.relation(start) == "case");
            Some((
                start,
                by_tree.or_else(|| {
                    (start + length..parsed.len())
                        .take(3)
                        .take_while(|&word| !parsed.is(word, &["ADP", "VERB", "PUNCT"]))
                        .find(|&word| parsed.is(word, &["NOUN", "PROPN", "PRON"]))
                })?,
            ))
        })
    }

    pub(super) fn phrase_from(&self, (start, head): (usize, usize)) -> Vec<usize> {
        (start..head).chain(self.phrase(head).into_iter().filter(|&word| word >= head)).collect()
    }

    pub(super) fn is_infinitive(&self, word: usize) -> bool {
        word > 0
            && self.parsed.lower[word - 1] == self.parsed.lexicon.infinitive_mark
            && self.parsed.is(word, &["VERB", "AUX"])
    }

    pub(super) fn is_agent(&self, word: usize) -> bool {
        let (parsed, lexicon) = (self.parsed, self.parsed.lexicon);
        let is_named =
            parsed.is(word, &["PROPN"]) || word > 0 && parsed.words[word].form.starts_with(char::is_uppercase);
        let is_person = lexicon.pronouns.has(&parsed.lower[word]) && !matches!(&*parsed.lower[word], "deze" | "it");
        let is_thing = [
            "ment",
            "ments",
            "order",
            "chapter",
            "number",
            "matter",
            "container",
            "containers",
            "ingredient",
            "ingredients",
            "fee",
            "fees",
            "water",
            "paper",
        ]
        .iter()
        .any(|ending| parsed.lower[word].ends_with(ending))
            && !parsed.lower[word].starts_with("govern")
            && !parsed.lower[word].starts_with("depart");
        let is_law = matches!(
            &*parsed.lower[word],
            "wet"
                | "besluit"
                | "verdrag"
                | "verordening"
                | "act"
                | "regulations"
                | "schedule"
                | "part"
                | "order"
                | "chapter"
        );
        is_named && !is_law
            || is_person
            || lexicon.agents.has_ending_of(&parsed.lower[word])
                && !is_thing
                && (parsed.lower[word] != "lid" || parsed.under(word, &["amod"]).next().is_none())
    }

    pub(super) fn is_light_noun(&self, verb: usize, noun: usize) -> bool {
        let (parsed, lexicon) = (self.parsed, self.parsed.lexicon);
        lexicon.light_nouns.has(&parsed.lower[noun])
            && lexicon.light_verbs.has(&parsed.words[verb].lemma)
            && (parsed.under(noun, &["det", "amod"]).next().is_none() || parsed.lower[noun] == "gelegenheid")
    }

    /// A Dutch separable verb's particle, which also stands before `te`: `in te trekken`.
    pub(super) fn particle(&self, verb: usize) -> Option<usize> {
        let parsed = self.parsed;
        let is_particle = |&word: &usize| {
            matches!(
                &*parsed.lower[word],
                "in" | "af"
                    | "op"
                    | "aan"
                    | "uit"
                    | "toe"
                    | "vast"
                    | "over"
                    | "terug"
                    | "bekend"
                    | "mee"
                    | "mede"
                    | "goed"
                    | "na"
                    | "door"
                    | "voor"
            )
        };
        let before_mark =
            verb.checked_sub(2).filter(|_| parsed.lexicon.is_dutch && self.is_infinitive(verb)).filter(is_particle);
        let attached = parsed.children[verb].iter().copied().find(|&word| {
            parsed.words[word].relation == "compound:prt"
                && !parsed.is(word, &["NOUN"])
                && parsed.children[word].is_empty()
        });
        let is_last = |&word: &usize| {
            parsed.lower.get(word + 1).is_none_or(|next| next == "." || next == ";") || self.in_condition[word + 1]
        };
        let closing =
            || (verb + 1..parsed.len()).filter(|&word| !self.subordinate[word]).filter(is_last).find(is_particle);
        before_mark.or(attached).or_else(|| {
            (parsed.lexicon.is_dutch && self.main == Some(verb) && order::is_finite(parsed, verb))
                .then(closing)
                .flatten()
        })
    }
}
