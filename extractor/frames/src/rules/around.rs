//! A verb's subject, objects, auxiliaries and negation.

use super::{Around, Rules};

impl Rules<'_> {
    pub(super) fn negations(&self, verb: usize) -> impl Iterator<Item = usize> {
        let parsed = self.parsed;
        let is_negation = |&word: &usize| {
            parsed.lexicon.negation.has(&parsed.lower[word])
                && parsed
                    .lower
                    .get(word + 1)
                    .is_none_or(|next| !parsed.lexicon.bounds.has(next) || self.bounds_a_duty(word))
        };
        let near =
            parsed.children[verb].iter().copied().filter(|&child| !self.in_condition[child]).flat_map(move |child| {
                let is_clause =
                    matches!(parsed.relation(child), "conj" | "ccomp" | "advcl" | "parataxis" | "csubj" | "acl")
                        || self.is_infinitive(child);
                parsed.children[child].iter().copied().filter(move |&inner| !is_clause && inner < child).chain([child])
            });
        near.filter(is_negation).filter(move |&word| {
            word < verb
                || parsed.words[word].head == Some(verb)
                || matches!(&*parsed.lower[word], "geen" | "no" | "niet")
        })
    }

    /// A prohibition must not hang on the parser alone: `No person may`, `may not`, `mag … niet varen`.
    fn is_denied_in_order(&self, verb: usize, auxiliaries: &[usize]) -> bool {
        let (parsed, lexicon) = (self.parsed, self.parsed.lexicon);
        let is_verb = |word: usize| word == verb || auxiliaries.contains(&word);
        let is_plain = |word: usize| parsed.lower.get(word + 1).is_none_or(|next| !lexicon.bounds.has(next));
        let opens_subject =
            |word: usize| word == 0 || parsed.lower[word - 1] == "," && word < verb && parsed.lower[word] == "no";
        let mut negations = (0..parsed.len())
            .filter(|&word| lexicon.negation.has(&parsed.lower[word]) && !self.subordinate[word] && is_plain(word));
        negations.any(|word| {
            opens_subject(word)
                || is_verb(word - 1)
                || is_verb(word + 1)
                || matches!(&*parsed.lower[word], "niet" | "geen")
                    && parsed.lower.get(word + 1).is_none_or(|next| next == ".")
        })
    }

    /// `may not later than` is no prohibition, but `wordt niet meer` and `mag niet langer dan` are.
    fn bounds_a_duty(&self, negation: usize) -> bool {
        let parsed = self.parsed;
        let limits_a_power =
            (0..negation).any(|word| parsed.lexicon.may.has(&parsed.lower[word]) && !self.subordinate[word]);
        parsed.lexicon.is_dutch
            && !matches!(&*parsed.lower[negation + 1], "alleen" | "tijdig" | "of")
            && (limits_a_power || parsed.lower.get(negation + 2).is_none_or(|next| next != "dan"))
    }

    pub(super) fn around(&self, verb: usize, shared: &Around) -> Around {
        let (parsed, lexicon) = (self.parsed, self.parsed.lexicon);
        let phrase = |word: Option<usize>| word.map_or_else(Vec::new, |word| self.phrase(word));
        let is_main = self.main == Some(verb);
        let is_order = !lexicon.is_dutch && verb < 2 && (verb == 0 || parsed.is(0, &["CCONJ"]));
        let mut subject = self.under(verb, &["nsubj", "csubj"]).find(|&word| {
            !is_order
                && parsed.case(word).is_none()
                && !matches!(&*parsed.lower[word], "who" | "die" | "that" | "which")
        });
        let mut auxiliaries: Vec<_> = self.under(verb, &["aux", "cop"]).collect();
        let is_free = |word: &usize| *word != verb && !self.is_light_noun(verb, *word) && is_main;
        if is_main {
            let finite = (0..verb).find(|&word| parsed.is(word, &["AUX"]) && !self.subordinate[word]);
            let modal = (0..verb).rev().take(20).find(|&word| self.modal(word).is_some());
            auxiliaries
                .extend(if lexicon.is_dutch { finite } else { modal }.filter(|word| !auxiliaries.contains(word)));
            auxiliaries.sort_unstable();
            subject = subject.or_else(|| {
                self.bare_phrases.iter().copied().filter(|&word| lexicon.is_dutch || word < verb).find(is_free)
            });
        }
        let is_own_clause = subject.is_some() || parsed.has_feature(verb, "VerbForm=Fin") && lexicon.is_dutch;
        let inherits = !is_own_clause && auxiliaries.iter().all(|&word| self.modal(word).is_none());
        auxiliaries.extend(shared.auxiliaries.iter().filter(|_| inherits));
        let is_participle = parsed.has_feature(verb, "VerbForm=Part") && !parsed.has_feature(verb, "Tense=Pres");
        let is_passive = is_participle
            && auxiliaries
                .iter()
                .any(|&word| lexicon.passive.has(&parsed.lower[word]) || parsed.words[word].relation == "aux:pass");
        let is_near = |head: usize| is_main || parsed.words[head].head == Some(verb);
        let is_actor = |&(_, head): &(usize, usize)| {
            is_near(head) && (self.is_agent(head) || lexicon.is_dutch && parsed.words[head].relation == "obl:agent")
        };
        let in_participle = |&(_, head): &(usize, usize)| {
            parsed.words[head]
                .head
                .is_some_and(|above| above != verb && matches!(parsed.relation(above), "amod" | "acl"))
        };
        let agent = self.prepositional(lexicon.by).filter(|phrase| !in_participle(phrase)).find(is_actor);
        let subject_words = self.subject_words(subject, &auxiliaries, is_main);
        let mut objects: Vec<_> = self
            .under(verb, &["obj"])
            .filter(|&word| !self.is_light_noun(verb, word) && parsed.lower[word] != "zich")
            .collect();
        if lexicon.is_dutch && !is_passive {
            objects
                .extend(self.bare_phrases.iter().copied().filter(is_free).filter(|word| !subject_words.contains(word)));
        }
        objects.sort_unstable();
        objects.dedup();
        // Of two objects, a person before a thing is the one who gets it.
        let indirect = objects
            .first()
            .copied()
            .filter(|&first| objects.len() > 1 && self.is_agent(first) && !self.is_agent(objects[1]));
        let object = objects.get(usize::from(indirect.is_some())).copied();
        // With the verb before them, a parser often takes the subject and the object for each other.
        let is_swapped = |&(subject, object): &(usize, usize)| {
            lexicon.is_dutch
                && object < subject
                && object > auxiliaries.iter().copied().fold(verb, usize::min)
                && self.is_agent(object)
        };
        let (subject, object) = subject
            .zip(object)
            .filter(is_swapped)
            .map_or((subject, object), |(subject, object)| (Some(object), Some(subject)));
        let object_start = phrase(object.filter(|_| indirect.is_some())).first().copied();
        let is_adjacent = parsed.words[verb].head.is_some_and(|head| verb <= head + 3 && verb > head);
        Around {
            subject: if subject.is_some() || is_main {
                self.subject_words(subject, &auxiliaries, is_main)
            } else {
                shared.subject.clone()
            },
            indirect: phrase(indirect).into_iter().take_while(|&word| Some(word) < object_start).collect(),
            subject_is_agent: subject
                .filter(|_| lexicon.is_dutch)
                .or_else(|| {
                    subject_words
                        .iter()
                        .copied()
                        .take_while(|&word| !parsed.is(word, &["ADP"]) && !self.subordinate[word])
                        .find(|&word| {
                            parsed.is(word, &["NOUN", "PROPN", "PRON"])
                                && !(parsed.is(word + 1, &["NOUN"]) && parsed.relation(word) == "compound")
                                && self.is_agent(word)
                        })
                })
                .or(subject)
                .map_or(shared.subject_is_agent, |subject| self.is_agent(subject)),
            object: if object.is_none() && is_adjacent { shared.object.clone() } else { phrase(object) },
            agent: if agent.is_none() && inherits {
                shared.agent.clone()
            } else {
                agent.map_or_else(Vec::new, |agent| self.phrase_from(agent).split_off(usize::from(!lexicon.is_dutch)))
            },
            is_negated: self.negations(verb).next().is_some()
                || is_main && self.is_denied_in_order(verb, &auxiliaries)
                || inherits && shared.is_negated,
            auxiliaries,
            is_passive,
        }
    }

    /// In English it is all that stands before the modal verb, after any opening phrase.
    fn subject_words(&self, subject: Option<usize>, auxiliaries: &[usize], is_main: bool) -> Vec<usize> {
        let (parsed, words) = (self.parsed, subject.map_or_else(Vec::new, |word| self.phrase(word)));
        let Some(&modal) = auxiliaries.first().filter(|_| is_main && !parsed.lexicon.is_dutch) else { return words };
        let opens_with_phrase = parsed.is(0, &["ADP", "SCONJ", "VERB", "ADV", "PART"]) || self.in_condition[0];
        let after_opening = (1..modal).find(|&word| {
            parsed.lower[word - 1] == "," && !self.in_condition[word] && parsed.is(word, &["DET", "PRON", "PROPN"])
        });
        let start = if opens_with_phrase { after_opening.or(words.first().copied()) } else { Some(0) };
        (start.unwrap_or(modal)..modal).filter(|&word| !self.in_condition[word]).collect()
    }
}
