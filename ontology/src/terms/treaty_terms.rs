//! Our terms for treaties.

use oxrdf::NamedNode;

vocabulary!(treaties, "https://w3id.org/jurigraph/ontology#", {
    PARTY_CLASS = "Party",
    ISSUE_CLASS = "Issue",
    ISSUE_ASSIGNMENT = "IssueAssignment",
    LINEAGE = "Lineage",
    TREATY_PROFILE = "TreatyProfile",
    TREATY_SIMILARITY = "TreatySimilarity",
    PRACTICE_SIMILARITY = "PracticeSimilarity",
    CLAUSE = "clause",
    CLOSER_TO = "closerTo",
    CLOSEST_EARLIER = "closestEarlier",
    CLOSEST_EARLIER_TREATY = "closestEarlierTreaty",
    CONSISTENCY = "consistency",
    COUNTRY = "country",
    DIFFERENCE = "difference",
    EARLIEST_IN_FAMILY = "earliestInFamily",
    FURTHER_ISSUE = "furtherIssue",
    IN_LANGUAGE = "inLanguage",
    IS_NEW = "isNew",
    ISSUE = "issue",
    NOVELTY = "novelty",
    PARTY = "party",
    PRACTICE_OF = "practiceOf",
    SIMILAR_TREATY = "similarTreaty",
    SIMILARITY = "similarity",
    TREATY_COUNT = "treatyCount",
});

/// A country in the EU's authority table, by its three-letter code.
pub fn country(code: &str) -> NamedNode {
    NamedNode::new_unchecked(format!("http://publications.europa.eu/resource/authority/country/{code}"))
}
