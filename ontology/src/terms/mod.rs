//! The RDF terms that Jurigraph emits, one module a vocabulary.

use oxrdf::NamedNode;

macro_rules! vocabulary {
    ($module:ident, $namespace:literal, { $($constant:ident = $term:literal),* $(,)? }) => {
        pub mod $module {
            use oxrdf::NamedNodeRef;

            pub const NAMESPACE: &str = $namespace;
            $(pub const $constant: NamedNodeRef<'_> = NamedNodeRef::new_unchecked(concat!($namespace, $term));)*
        }
    };
}

mod bill_terms;
mod topic_terms;
mod treaty_terms;

pub use self::bill_terms::*;
pub use self::topic_terms::*;
pub use self::treaty_terms::*;

vocabulary!(jg, "https://w3id.org/jurigraph/ontology#", {
    BILL = "Bill",
    COURT = "Court",
    EFFECTIVENESS_MENTION = "EffectivenessMention",
    INSTITUTION_MENTION = "InstitutionMention",
    DECISION = "Decision",
    MENTION = "Mention",
    PASSAGE = "Passage",
    PROVISION = "Provision",
    STATUTE = "Statute",
    TREATY = "Treaty",
    ACTION = "action",
    APPLIES_TO = "appliesTo",
    CITED_BY_COUNT = "citedByCount",
    CITED_KEY = "citedKey",
    CITED_PROVISION = "citedProvision",
    CITES_COUNT = "citesCount",
    CLAIMANT = "claimant",
    CONDITION = "condition",
    EDITOR = "editor",
    END = "end",
    EXPERT = "expert",
    FOUND_IN = "foundIn",
    HOLDER = "holder",
    INFERRED_ROLE = "inferredRole",
    IN_DOCUMENT = "inDocument",
    IS_UNDER_APPEAL = "isUnderAppeal",
    JURISDICTION = "jurisdiction",
    MATCHES = "matches",
    MISSED_BY_COUNT = "missedByCount",
    MISSING_KEY = "missingKey",
    MISSING_WORK = "MissingWork",
    MODALITY = "modality",
    MOST_CITED = "mostCited",
    OBJECT = "object",
    OCR_PAGE = "ocrPage",
    OF_COURT = "court",
    ORIGIN = "origin",
    PUBLISHER_OF = "publisherOf",
    PUBLISHER = "publisher",
    REFERS_TO = "refersTo",
    REFERS_TO_VERSION = "refersToVersion",
    REVIEWS = "reviews",
    SCORE = "score",
    STANDS_FOR = "standsFor",
    START = "start",
    TEXT = "text",
    UNKNOWN = "unknown",
    UNKNOWN_POSTCONDITION = "unknownPostcondition",
    YEAR = "year",
});

vocabulary!(cito, "http://purl.org/spar/cito/", { CITES = "cites" });

vocabulary!(dcterms, "http://purl.org/dc/terms/", {
    DATE = "date",
    IDENTIFIER = "identifier",
    IS_PART_OF = "isPartOf",
    LICENSE = "license",
    SOURCE = "source",
    TITLE = "title",
});

vocabulary!(eli, "http://data.europa.eu/eli/ontology#", {
    EXPRESSION = "Expression",
    LEGAL_EXPRESSION = "LegalExpression",
    LEGAL_RESOURCE = "LegalResource",
    CITES = "cites",
    IS_PART_OF = "is_part_of",
    LANGUAGE = "language",
    REALIZES = "realizes",
    VERSION_DATE = "version_date",
});

vocabulary!(flint, "http://ontology.tno.nl/normengineering/flint#", {
    ACT = "Act",
    ACTION = "Action",
    AGENT = "Agent",
    COMPLEX_FACT = "ComplexFact",
    DUTY = "Duty",
    FACT = "Fact",
    OBJECT = "Object",
    POSTCONDITION = "Postcondition",
    SIMPLE_FACT = "SimpleFact",
    CREATES = "creates",
    HAS_ACTION = "hasAction",
    HAS_ACTOR = "hasActor",
    HAS_FUNCTION = "hasFunction",
    HAS_OBJECT = "hasObject",
    HAS_OPERANDS = "hasOperands",
    HAS_POSTCONDITION = "hasPostcondition",
    HAS_POSTCONDITION_FRAME = "hasPostconditionFrame",
    HAS_POSTCONDITION_VALUE = "hasPostconditionValue",
    HAS_PRECONDITION = "hasPrecondition",
    HAS_RECIPIENT = "hasRecipient",
    HAS_TEXT_FRAGMENT = "hasTextFragment",
    TERMINATES = "terminates",
});

vocabulary!(skos, "http://www.w3.org/2004/02/skos/core#", {
    CONCEPT = "Concept",
    CONCEPT_SCHEME = "ConceptScheme",
    ALT_LABEL = "altLabel",
    BROADER = "broader",
    DEFINITION = "definition",
    IN_SCHEME = "inScheme",
    NOTATION = "notation",
    PREF_LABEL = "prefLabel",
    TOP_CONCEPT_OF = "topConceptOf",
});

vocabulary!(src, "http://ontology.tno.nl/normengineering/source#", {
    TEXT_FRAGMENT = "TextFragment",
    ENDS_AT_INDEX = "endsAtIndex",
    HAS_CHARACTER_RANGE = "hasCharacterRange",
    HAS_CONTENT = "hasContent",
    STARTS_AT_INDEX = "startsAtIndex",
});

/// The prefixes that every query may use without declaring them, and that dumps declare.
pub const PREFIXES: &[(&str, &str)] = &[
    ("cito", cito::NAMESPACE),
    ("dcterms", dcterms::NAMESPACE),
    ("eli", eli::NAMESPACE),
    ("eli-dl", eli_dl::NAMESPACE),
    ("flint", flint::NAMESPACE),
    ("jg", jg::NAMESPACE),
    ("owl", "http://www.w3.org/2002/07/owl#"),
    ("prov", "http://www.w3.org/ns/prov#"),
    ("rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"),
    ("rdfs", "http://www.w3.org/2000/01/rdf-schema#"),
    ("skos", skos::NAMESPACE),
    ("src", src::NAMESPACE),
    ("xsd", "http://www.w3.org/2001/XMLSchema#"),
];

/// A language in the EU's authority table, by its ISO 639-3 code.
pub fn language(code: &str) -> NamedNode {
    NamedNode::new_unchecked(format!(
        "http://publications.europa.eu/resource/authority/language/{}",
        code.to_uppercase()
    ))
}

/// One version of one of our extractors, such as `citations/1`. It is the same in every store.
pub fn extractor(name_and_version: &str) -> NamedNode {
    NamedNode::new_unchecked(format!("https://w3id.org/jurigraph/extractor/{name_and_version}"))
}
