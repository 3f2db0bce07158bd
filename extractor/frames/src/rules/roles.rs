//! From a verb and what is around it to a frame's roles.

use jurigraph_document::{FrameKind, Modality};

use super::{Around, Rules};
use crate::clause::{ACTION, ACTOR, Clause, OBJECT, RECIPIENT};

impl Rules<'_> {
    pub(super) fn clause(&self, verb: usize, around: &Around, modality: Option<Modality>) -> Clause {
        let (parsed, lexicon) = (self.parsed, self.parsed.lexicon);
        let (particle, mut lemma) = (self.particle(verb), parsed.words[verb].lemma.to_lowercase());
        if lexicon.is_dutch && self.is_infinitive(verb) {
            lemma.clone_from(&parsed.lower[verb]);
        }
        let noun = parsed.children[verb]
            .iter()
            .copied()
            .chain(verb.checked_sub(2))
            .find(|&word| self.is_light_noun(verb, word));
        let idiom = noun.map_or_else(Vec::new, |noun| {
            parsed.subtree(noun, |word| word < noun && matches!(parsed.relation(word), "case" | "det" | "fixed"))
        });
        let idiom = match noun {
            Some(noun @ 1..) if idiom.len() == 1 && parsed.is(noun - 1, &["ADP"]) => vec![noun - 1, noun],
            _ => idiom,
        };
        let name = match particle.map(|word| &*parsed.lower[word]) {
            Some(particle) if !lexicon.is_dutch => format!("{lemma} {particle}"),
            Some(particle) if !lemma.starts_with(particle) => format!("{particle}{lemma}"),
            _ => lemma.clone(),
        };
        let mut words: Vec<_> = idiom.iter().map(|&word| &*parsed.lower[word]).collect();
        words.insert(if lexicon.is_dutch { words.len() } else { 0 }, &name);

        let mut roles: [Vec<usize>; 4] = Default::default();
        roles[ACTION] = idiom.iter().copied().chain([verb]).chain(particle).collect();
        if lexicon.is_dutch {
            roles[ACTION].extend(
                around.auxiliaries.iter().copied().chain(self.negations(verb)).chain(self.under(verb, &["expl"])),
            );
            roles[ACTION].extend(self.is_infinitive(verb).then(|| verb - 1));
            roles[ACTION].extend(
                parsed
                    .under(verb, &["case"])
                    .chain(self.under(verb, &["xcomp"]).filter(|&word| parsed.children[word].len() < 2)),
            );
        } else {
            roles[ACTION].extend(around.auxiliaries.iter().filter(|&&word| lexicon.passive.has(&parsed.lower[word])));
        }
        let is_state = !parsed.is(verb, &["VERB"]) || words.len() == 1 && lexicon.states.has(&name) || name == "treden";
        let action = roles[ACTION].clone();
        let complement = || {
            let clause = self.under(verb, &["ccomp", "csubj", "xcomp"]).find(|word| !action.contains(word));
            let after_noun = noun.and_then(|noun| {
                self.under(noun, &["nmod", "acl"]).chain(self.under(verb, &["obl"]).filter(|&word| word > noun)).next()
            });
            clause.or(after_noun).map_or_else(Vec::new, |word| self.phrase(word))
        };
        let object = if around.object.is_empty() { complement() } else { around.object.clone() };
        let is_main = self.main == Some(verb);
        let topic = self
            .prepositional(lexicon.about)
            .filter(|_| is_main)
            .last()
            .map_or_else(Vec::new, |phrase| self.phrase_from(phrase));
        let acts = around.subject_is_agent || lexicon.is_dutch && !is_state && !object.is_empty();
        (roles[ACTOR], roles[OBJECT]) = match () {
            _ if around.is_passive => {
                (around.agent.clone(), if around.subject.is_empty() { object } else { around.subject.clone() })
            }
            _ if acts => (around.subject.clone(), object),
            _ if !is_state && !object.is_empty() => (Vec::new(), object),
            _ => (Vec::new(), around.subject.clone()),
        };
        if lexicon.informs.has(noun.map_or(&name, |noun| &parsed.lower[noun])) {
            roles[RECIPIENT] =
                if around.is_passive { std::mem::take(&mut roles[OBJECT]) } else { around.object.clone() };
            roles[OBJECT] = complement();
        }
        // What an object is about often comes after the verb.
        let after_verb = self
            .continuation(verb.max(particle.unwrap_or(0)) + 1)
            .filter(|_| lexicon.is_dutch && is_main && (around.is_passive || particle.is_some()));
        roles[OBJECT].extend(topic.into_iter().chain(after_verb.into_iter().flatten()));
        if roles[RECIPIENT].is_empty() {
            roles[RECIPIENT].clone_from(&around.indirect);
        }
        self.add_recipient(verb, &mut roles);
        roles.iter_mut().for_each(|words| {
            words.sort_unstable();
            words.dedup();
        });
        let action = roles[ACTION].clone();
        roles[1..].iter_mut().for_each(|words| words.retain(|word| action.binary_search(word).is_err()));

        let is_said = around.auxiliaries.iter().any(|&word| self.governing(word).is_some())
            || self.is_infinitive(verb)
            || self.governing(verb).is_some();
        let (kind, modality) = match modality {
            _ if is_state && !is_said => (FrameKind::Fact, None),
            Some(Modality::Must | Modality::MustNot | Modality::NeedNot) => (FrameKind::Duty, modality),
            _ => (FrameKind::Act, modality),
        };
        let denial =
            (kind == FrameKind::Fact && around.is_negated).then_some(if lexicon.is_dutch { "niet" } else { "not" });
        let is_verb = parsed.is(verb, &["VERB"]);
        let label = if is_verb {
            words.join(" ")
        } else {
            parsed
                .role(
                    &action.into_iter().filter(|&word| !lexicon.negation.has(&parsed.lower[word])).collect::<Vec<_>>(),
                )
                .label
                .unwrap_or(name.clone())
        };
        Clause {
            kind,
            modality,
            roles,
            verb: Some(denial.map_or(label.clone(), |not| format!("{not} {label}"))),
            precondition: None,
        }
    }

    fn add_recipient(&self, verb: usize, roles: &mut [Vec<usize>; 4]) {
        let (parsed, lexicon) = (self.parsed, self.parsed.lexicon);
        let is_of_verb = |head: usize| {
            let governor = parsed.ancestors(head).take(9).find(|&above| parsed.is(above, &["VERB"]));
            governor == Some(verb)
                || self.main == Some(verb)
                    && !roles[ACTOR].contains(&head)
                    && governor.is_none_or(|other| {
                        parsed.relation(other) != "amod" && other + 1 < head || parsed.relation(other) == "root"
                    })
        };
        let is_addressed = |&(_, head): &(usize, usize)| {
            (self.is_agent(head) || parsed.relation(head) == "iobj" && parsed.has_feature(head, "Number=Plur"))
                && is_of_verb(head)
        };
        let mut words: Vec<_> = self
            .prepositional(lexicon.towards)
            .filter(is_addressed)
            .take(4)
            .flat_map(|phrase| self.phrase_from(phrase))
            .collect();
        if words.is_empty() && roles[RECIPIENT].is_empty() {
            words.extend(
                self.under(verb, &["iobj"])
                    .filter(|&word| parsed.case(word).is_none() && self.is_agent(word))
                    .flat_map(|word| self.phrase(word)),
            );
        }
        words.append(&mut roles[RECIPIENT]);
        words.sort_unstable();
        words.dedup();
        roles[OBJECT].retain(|word| words.binary_search(word).is_err());
        roles[RECIPIENT] = words;
    }
}
