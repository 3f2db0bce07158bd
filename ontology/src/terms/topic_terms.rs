//! Our terms for topics.

vocabulary!(topics, "https://w3id.org/jurigraph/ontology#", { ORIGIN = "origin" });
