//! Our terms for treaties.

vocabulary!(treaties, "https://w3id.org/jurigraph/ontology#", { ORIGIN = "origin" });
