//! Treaties' findings, parties and the scheme of issues as RDF.

use jurigraph_document::Language;
use jurigraph_ontology::terms::{self, jg, skos, treaties};
use jurigraph_ontology::{Key, Name};
use jurigraph_treaties::difference::{changes, difference};
use jurigraph_treaties::{EXTRACTOR, Party, issues};
use oxigraph::model::vocab::{rdf, rdfs};
use oxigraph::model::{Literal, NamedNode, NamedNodeRef};

use super::held::HeldTreaty;
use super::{SCHEME, issue_key, party_key};
use crate::error::Result;
use crate::library::{Snapshot, Work};
use crate::rdf::{Mapping, decimal, integer};

fn english(text: &str) -> Literal {
    Literal::new_language_tagged_literal_unchecked(text, "en")
}

/// The findings of a treaty in one language.
struct Findings<'a, 'b> {
    mapping: &'a mut Mapping<'b>,
    work: &'a NamedNode,
    treaty: &'a HeldTreaty,
}

impl Findings<'_, '_> {
    fn clause(&self, treaty: &str, path: &str) -> NamedNode {
        let work = self.mapping.work_iri(&Key::new(treaty));
        if path.is_empty() { work } else { Name::mint_under(&work, path) }
    }

    /// Starts a finding, whose IRI ends in `~kind_language/subject`.
    fn finding(&mut self, class: NamedNodeRef<'_>, kind: &str, subject: &str, place: &NamedNode) -> NamedNode {
        let finding =
            Name::mint_under(self.work, format!("{kind}_{}/{subject}", self.treaty.language).trim_end_matches('/'));
        let language = self.treaty.language.parse::<Language>().ok().filter(|language| language.is_known());
        self.mapping.add(&finding, rdf::TYPE, class);
        self.mapping.add(&finding, jg::IN_DOCUMENT, self.work.clone());
        self.mapping.add(&finding, jg::FOUND_IN, place.clone());
        self.mapping.add(&finding, jg::ORIGIN, terms::extractor(EXTRACTOR));
        self.mapping.add_each(
            &finding,
            treaties::IN_LANGUAGE,
            language.map(|language| terms::language(language.three_letter_code())),
        );
        finding
    }

    fn clauses(&mut self, library: &Snapshot<'_>) -> Result<()> {
        for (row, earlier_text) in library.clauses_where("c.document = ?", [self.treaty.document], true)? {
            let clause = self.clause(&row.treaty, &row.clause);
            if let Some(issue) = &row.issue {
                let finding = self.finding(treaties::ISSUE_ASSIGNMENT, "issue", &row.clause, &clause);
                self.mapping.add(&finding, treaties::CLAUSE, clause.clone());
                self.mapping.add(&finding, treaties::ISSUE, self.mapping.work_iri(&issue_key(issue)));
                for further in row.further_issues.split_whitespace() {
                    self.mapping.add(&finding, treaties::FURTHER_ISSUE, self.mapping.work_iri(&issue_key(further)));
                }
            }
            let Some(is_new) = row.is_new else { continue };
            let finding = self.finding(treaties::LINEAGE, "lineage", &row.clause, &clause);
            self.mapping.add(&finding, treaties::CLAUSE, clause);
            self.mapping.add(&finding, treaties::IS_NEW, Literal::from(is_new));
            for (property, treaty, path) in [
                (treaties::CLOSEST_EARLIER, row.earlier_treaty, row.earlier_clause),
                (treaties::EARLIEST_IN_FAMILY, row.earliest_treaty, row.earliest_clause),
            ] {
                self.mapping.add_each(
                    &finding,
                    property,
                    treaty.zip(path).map(|(treaty, path)| self.clause(&treaty, &path)),
                );
            }
            self.mapping.add_each(&finding, treaties::SIMILARITY, row.similarity.map(decimal));
            let changes = earlier_text.map(|earlier| Literal::from(changes(&difference(&earlier, &row.text))));
            self.mapping.add_each(&finding, treaties::DIFFERENCE, changes);
        }
        Ok(())
    }

    fn profile(&mut self) -> Result<()> {
        let (profile, work) = (self.treaty.profile()?, self.work);
        let finding = self.finding(treaties::TREATY_PROFILE, "profile", "", work);
        let closest = profile.closest_earlier.map(|earlier| self.mapping.work_iri(&earlier.treaty));
        self.mapping.add_each(&finding, treaties::CLOSEST_EARLIER_TREATY, closest);
        self.mapping.add_each(
            &finding,
            treaties::CLOSER_TO,
            profile.closer_to.map(|code| self.mapping.work_iri(&party_key(&code))),
        );
        self.mapping.add_each(&finding, treaties::NOVELTY, profile.novelty.map(decimal));
        for (rank, neighbour) in (1..).zip(profile.nearest) {
            let finding = self.finding(treaties::TREATY_SIMILARITY, "similar", &format!("{rank}"), work);
            self.mapping.add(&finding, treaties::SIMILAR_TREATY, self.mapping.work_iri(&neighbour.treaty));
            self.mapping.add(&finding, treaties::SIMILARITY, decimal(neighbour.similarity));
        }
        for practice in profile.practice {
            let finding = self.finding(treaties::PRACTICE_SIMILARITY, "practice", &practice.party, work);
            self.mapping.add(&finding, treaties::PRACTICE_OF, self.mapping.work_iri(&party_key(&practice.party)));
            self.mapping.add(&finding, treaties::SIMILARITY, decimal(practice.similarity));
        }
        Ok(())
    }
}

pub(super) fn treaty(library: &Snapshot<'_>, work: &Work, mapping: &mut Mapping<'_>) -> Result<()> {
    let (versions, work) = (library.treaties_of(work.id)?, &mapping.work_iri(&work.identity));
    for party in versions.iter().take(1).flat_map(|treaty| &treaty.parties) {
        mapping.add(work, treaties::PARTY, mapping.work_iri(&party_key(&party.code)));
    }
    for treaty in &versions {
        let mut findings = Findings { mapping, work, treaty };
        findings.profile()?;
        findings.clauses(library)?;
    }
    Ok(())
}

pub(super) fn resource(library: &Snapshot<'_>, key: &Key, mapping: &mut Mapping<'_>) -> Result<()> {
    let (subject, scheme) = (mapping.work_iri(key), mapping.work_iri(&Key::new(SCHEME)));
    let (kind, name) = key.as_str().split_once('/').unwrap_or((key.as_str(), ""));
    if *key == party_key(name)
        && let Some(row) = library.parties_where("code = ?", [name])?.into_iter().next()
    {
        mapping.add(&subject, rdf::TYPE, treaties::PARTY_CLASS);
        mapping.add(&subject, rdfs::LABEL, Literal::from(&*row.name));
        mapping.add(&subject, treaties::TREATY_COUNT, integer(row.treaties as usize));
        mapping.add_each(&subject, treaties::CONSISTENCY, row.consistency.map(decimal));
        if (Party { code: row.code, name: row.name }).is_country() {
            mapping.add(&subject, treaties::COUNTRY, terms::country(name));
        }
    } else if key.as_str() == SCHEME && library.has_treaties()? {
        mapping.add(&subject, rdf::TYPE, skos::CONCEPT_SCHEME);
        mapping.add(&subject, skos::PREF_LABEL, english("Issues of treaties"));
    } else if let Some(issue) = issues::by_id(name).filter(|_| kind == SCHEME)
        && library.has_treaties()?
    {
        mapping.add_each(&subject, rdf::TYPE, [treaties::ISSUE_CLASS, skos::CONCEPT]);
        mapping.add(&subject, skos::PREF_LABEL, english(issue.label));
        mapping.add(&subject, skos::NOTATION, Literal::from(issue.id));
        mapping.add(&subject, skos::IN_SCHEME, scheme.clone());
        match issue.area {
            Some(area) => mapping.add(&subject, skos::BROADER, mapping.work_iri(&issue_key(area))),
            None => mapping.add(&subject, skos::TOP_CONCEPT_OF, scheme),
        }
    }
    Ok(())
}
