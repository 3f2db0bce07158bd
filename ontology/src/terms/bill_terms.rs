//! Our terms for bills.

vocabulary!(bills, "https://w3id.org/jurigraph/ontology#", { ORIGIN = "origin" });
