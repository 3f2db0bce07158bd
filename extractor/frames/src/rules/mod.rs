//! The default method: the main clause's roles, with conditions and subordinate clauses kept out.

mod around;
mod phrases;
mod roles;

use jurigraph_document::Modality;

use crate::clause::Clause;
use crate::sentence::Parsed;
use crate::{conditions, order};

/// More verbs than this in one sentence share no subject worth repeating.
const MOST_VERBS: usize = 24;

struct Rules<'a> {
    parsed: &'a Parsed<'a>,
    in_condition: Vec<bool>,
    subordinate: Vec<bool>,
    bare_phrases: Vec<usize>,
    main: Option<usize>,
}

/// What a verb has around it. A later verb of the sentence takes over what it lacks.
#[derive(Clone, Default)]
struct Around {
    auxiliaries: Vec<usize>,
    subject: Vec<usize>,
    subject_is_agent: bool,
    object: Vec<usize>,
    agent: Vec<usize>,
    indirect: Vec<usize>,
    is_passive: bool,
    is_negated: bool,
}

pub fn clauses(parsed: &Parsed<'_>) -> Vec<Clause> {
    let (precondition, in_condition) = conditions::in_sentence(parsed);
    let subordinate = order::subordinate(parsed, &in_condition);
    let rules = Rules {
        parsed,
        bare_phrases: order::bare_phrases(parsed, &subordinate),
        subordinate,
        in_condition,
        main: None,
    };
    let mut clauses = Rules { main: rules.main_predicate(), ..rules }.clauses();
    clauses.iter_mut().for_each(|clause| clause.precondition.clone_from(&precondition));
    clauses
}

pub fn modality_of(parsed: &Parsed<'_>) -> Option<Modality> {
    clauses(parsed).first()?.modality
}

impl Rules<'_> {
    fn is_predicate(&self, word: usize) -> bool {
        self.parsed.is(word, &["VERB", "AUX"]) || self.under(word, &["cop", "aux"]).next().is_some()
    }

    /// The first finite verb outside subordinate clauses leads to it.
    fn main_predicate(&self) -> Option<usize> {
        let parsed = self.parsed;
        let mut finite = (0..parsed.len()).filter(|&word| order::is_finite(parsed, word) && !self.in_condition[word]);
        let modal = finite.clone().find(|&word| {
            !parsed.lexicon.is_dutch
                && self.modal(word).is_some()
                && !(word.saturating_sub(2)..word)
                    .any(|before| matches!(&*parsed.lower[before], "which" | "that" | "who"))
        });
        // In English the verb is the first one after its modal, and an order starts with it.
        let is_bare_verb = |&word: &usize| {
            parsed.is(word, &["VERB"])
                && !self.in_condition[word]
                && (parsed.is(word - 1, &["AUX", "ADV", "PART"]) || parsed.has_feature(word, "VerbForm=Inf"))
                && parsed.lower[word - 1] != "to"
        };
        let is_copular = |modal: usize| {
            parsed.words[modal].head.is_some_and(|head| {
                head <= modal + 4 && !parsed.is(head, &["VERB"]) && self.under(head, &["cop"]).next().is_some()
            })
        };
        if let Some(verb) = modal
            .filter(|&modal| !is_copular(modal))
            .and_then(|modal| (modal + 1..parsed.len()).take(20).find(is_bare_verb))
        {
            return Some(verb);
        }
        let first = usize::from(parsed.is(0, &["CCONJ"]));
        if modal.is_none()
            && !parsed.lexicon.is_dutch
            && parsed.is(first, &["VERB"])
            && !parsed.has_feature(first, "VerbForm=Part")
        {
            return Some(first);
        }
        let Some(verb) = modal.or_else(|| finite.find(|&word| !self.subordinate[word])) else {
            let root = parsed.root().filter(|&root| self.is_predicate(root) && !self.in_condition[root]);
            return root.or_else(|| (0..parsed.len().min(3)).find(|&word| parsed.is(word, &["VERB"])));
        };
        let is_auxiliary = matches!(parsed.relation(verb), "aux" | "cop") || parsed.is(verb, &["AUX"]);
        let is_lexical = |&word: &usize| {
            parsed.is(word, &["VERB"])
                && !self.subordinate[word]
                && !order::is_finite(parsed, word)
                && !matches!(parsed.relation(word), "amod" | "acl")
        };
        let head = parsed.words[verb].head.filter(|&head| {
            is_auxiliary
                && (modal.is_some() || !self.subordinate[head])
                && (head > verb || parsed.relation(verb) == "cop")
        });
        Some(head.or_else(|| (verb..parsed.len()).find(is_lexical).filter(|_| is_auxiliary)).unwrap_or(verb))
    }

    fn modal(&self, word: usize) -> Option<Modality> {
        let (lexicon, word) =
            (self.parsed.lexicon, self.parsed.is(word, &["VERB", "AUX"]).then_some(&self.parsed.lower[word])?);
        [(lexicon.may, Modality::May), (lexicon.must, Modality::Must), (lexicon.need, Modality::NeedNot)]
            .into_iter()
            .find(|(list, _)| list.has(word))
            .map(|(_, modality)| modality)
    }

    /// The modality of a predicate that governs infinitives, as it is said and as it is denied.
    fn governing(&self, word: usize) -> Option<(Modality, Modality)> {
        let (lexicon, lower) = (self.parsed.lexicon, &self.parsed.lower[word]);
        match self.modal(word) {
            _ if lexicon.entitled.has(lower) => Some((Modality::May, Modality::MustNot)),
            _ if lexicon.obliged.has(lower) => Some((Modality::Must, Modality::NeedNot)),
            _ if lexicon.forbidden.has(lower) => Some((Modality::MustNot, Modality::May)),
            Some(Modality::NeedNot) => Some((Modality::Must, Modality::NeedNot)),
            modality => Some((modality?, Modality::MustNot)),
        }
    }

    fn clauses(&self) -> Vec<Clause> {
        let Some(main) = self.main else { return Vec::new() };
        let mut clauses = Vec::new();
        let conjuncts = self
            .under(main, &["conj", "parataxis"])
            .filter(|&word| self.is_predicate(word) && !self.is_infinitive(word));
        let predicates: Vec<_> = std::iter::once(main).chain(conjuncts).take(MOST_VERBS).collect();
        let mut shared = Around::default();
        for (index, &predicate) in predicates.iter().enumerate() {
            // `has power to`, `heeft het recht`
            let governor = std::iter::once(predicate)
                .chain(self.under(predicate, &["obj", "xcomp"]))
                .find(|&word| self.governing(word).is_some());
            let end = predicates.get(index + 1).map_or(self.parsed.len(), |&next| next.max(predicate));
            let infinitives = governor.map_or_else(Vec::new, |governor| self.infinitives(governor, end));
            let mut around = self.around(predicate, &shared);
            if around.object.is_empty() && !around.is_passive && !self.parsed.lexicon.is_dutch {
                // `may grant or refuse a licence`
                let next = predicates[index + 1..]
                    .iter()
                    .take_while(|&&next| next <= predicate + 2 * predicates.len())
                    .find_map(|&next| self.under(next, &["obj"]).next());
                around.object = next.map_or_else(Vec::new, |object| self.phrase(object));
            }
            shared = around.clone();
            match governor.and_then(|governor| Some((governor, self.governing(governor)?))) {
                Some((governor, (said, denied))) if !infinitives.is_empty() => {
                    let modality = if around.is_negated { denied } else { said };
                    clauses.extend(self.governed(predicate, governor, &infinitives, around, modality));
                }
                Some((_, (Modality::MustNot, _))) if !around.is_negated => {
                    clauses.push(self.clause(predicate, &around, Some(Modality::MustNot)))
                }
                _ => {
                    let said = around.auxiliaries.iter().chain([&predicate]).find_map(|&word| self.modal(word));
                    let is_denied = around.is_negated && said != Some(Modality::NeedNot);
                    clauses.push(self.clause(
                        predicate,
                        &around,
                        if is_denied { Some(Modality::MustNot) } else { said },
                    ));
                }
            }
        }
        clauses
    }

    /// The infinitives up to `end` that a word such as `bevoegd` governs. Parsers seldom attach them all rightly.
    fn infinitives(&self, governor: usize, end: usize) -> Vec<usize> {
        let parsed = self.parsed;
        let is_governed = |&word: &usize| {
            let is_relative =
                parsed.ancestors(word).take_while(|&above| above != governor).chain([word]).any(|above| {
                    parsed.words[above].relation == "acl:relcl"
                        || parsed.relation(above) == "ccomp"
                            && !self.is_infinitive(above)
                            && parsed.under(above, &["mark"]).any(|mark| matches!(&*parsed.lower[mark], "dat" | "that"))
                });
            let is_adjective = parsed.lexicon.is_dutch && parsed.is(word + 1, &["NOUN", "ADJ"]);
            self.is_infinitive(word) && !self.in_condition[word] && !is_relative && !is_adjective
        };
        let lifted = |word: usize| {
            if matches!(parsed.relation(word), "aux" | "cop") { parsed.words[word].head.unwrap_or(word) } else { word }
        };
        let mut all = (governor + 1..end).filter(is_governed).map(lifted);
        let Some(first) = all.next() else { return Vec::new() };
        let is_joined = |&word: &usize| {
            parsed.relation(word) == "conj"
                || parsed.lexicon.is_dutch
                    && (word.saturating_sub(6)..word).any(|before| {
                        parsed.lower[before] == "," || parsed.is(before, &["CCONJ"]) || parsed.lower[before] == "wel"
                    })
        };
        let mut verbs: Vec<_> = std::iter::once(first)
            .chain(all.filter(is_joined))
            .chain(self.under(first, &["conj"]).filter(|&word| parsed.is(word, &["VERB"])))
            .collect();
        verbs.sort_unstable();
        verbs.dedup();
        verbs.truncate(MOST_VERBS);
        verbs
    }

    fn governed(
        &self,
        predicate: usize,
        governor: usize,
        verbs: &[usize],
        outer: Around,
        modality: Modality,
    ) -> Vec<Clause> {
        let parsed = self.parsed;
        let mut shared = Around { is_negated: false, is_passive: false, object: Vec::new(), ..outer };
        shared.auxiliaries.extend([predicate, governor].into_iter().filter(|_| parsed.lexicon.is_dutch));
        // `Het is een ieder verboden`
        if let [expletive] = shared.subject[..]
            && matches!(&*parsed.lower[expletive], "het" | "it")
        {
            let addressee = self.under(governor, &["iobj", "obl", "obj"]).find(|&word| self.is_agent(word));
            (shared.subject, shared.subject_is_agent) =
                (addressee.map_or_else(Vec::new, |word| self.phrase(word)), true);
        }
        let particle = self.particle(verbs[0]);
        let first_object = || {
            (governor + 1..verbs[0]).find(|&word| {
                parsed.is(word, &["NOUN"])
                    && parsed.case(word).is_none()
                    && !shared.subject.contains(&word)
                    && !self.in_condition[word]
            })
        };
        shared.object = first_object().map_or_else(Vec::new, |object| {
            self.phrase(object)
                .into_iter()
                .filter(|&word| word > governor && word + 1 < verbs[0] && Some(word) != particle)
                .collect()
        });
        let clause = |&verb: &usize| {
            let mut around = self.around(verb, &Around::default());
            around.auxiliaries.extend(&shared.auxiliaries);
            if let Some(other) = around.object.iter().position(|word| verbs.contains(word)) {
                around.object.truncate(other.saturating_sub(1));
            }
            (around.subject, around.subject_is_agent) =
                (shared.subject.clone(), shared.subject_is_agent || !around.is_passive);
            around.object.retain(|&word| Some(word) != particle);
            if around.object.is_empty() {
                around.object.clone_from(&shared.object)
            } else {
                shared.object.clone_from(&around.object)
            }
            // To be entitled not to do something is no prohibition, but to be bound not to is.
            let is_barred = around.is_negated && modality == Modality::Must;
            let mut clause = self.clause(verb, &around, Some(if is_barred { Modality::MustNot } else { modality }));
            if around.is_negated && !is_barred {
                clause.verb =
                    clause.verb.map(|verb| format!("{} {verb}", if parsed.lexicon.is_dutch { "niet" } else { "not" }));
            }
            clause
        };
        verbs.iter().map(clause).collect()
    }
}
