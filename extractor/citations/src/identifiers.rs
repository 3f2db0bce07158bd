//! The keys of one written citation or identifier.

use jurigraph_ontology::Key;

/// The keys that a written citation, such as `304 U.S. 64` or `ECLI:NL:HR:2019:2006`, gives the work that it names.
pub fn keys_of(citation: &str, jurisdiction: Option<&str>) -> Vec<Key> {
    let citation = citation.trim();
    if let Some(key) = identifier(citation) {
        return vec![key];
    }
    let targets = crate::find_in(citation, jurisdiction).into_iter().flat_map(|mention| mention.targets);
    // A document that is one section of a code must not answer for the whole code.
    targets
        .filter_map(|target| if target.path.is_empty() { Some(target.key) } else { target.key.of_unit(&target.path) })
        .collect()
}

/// An ECLI, a BWB or CELEX number, or a key written out.
fn identifier(written: &str) -> Option<Key> {
    let upper = written.to_uppercase();
    if written.contains(char::is_whitespace) {
        None
    } else if let Some(ecli) = upper.strip_prefix("ECLI/").or(Some(&upper)).filter(|ecli| ecli.starts_with("ECLI:")) {
        (ecli.split(':').count() == 5).then(|| Key::ecli(ecli))
    } else if upper.starts_with("BWB") && upper.len() == 11 {
        Some(Key::new(format!("nl/bwb/{upper}")))
    } else if is_celex(upper.trim_start_matches("CELEX:")) {
        Some(Key::new(format!("eu/celex/{}", upper.trim_start_matches("CELEX:"))))
    } else {
        let (prefix, _) = written.split_once('/')?;
        let is_key = prefix.len() >= 2 && prefix != "local" && prefix.bytes().all(|byte| byte.is_ascii_lowercase());
        is_key.then(|| Key::new(written))
    }
}

/// A sector, a year, one or two letters for the type, and four digits.
fn is_celex(number: &str) -> bool {
    let digits = |digits: &[u8]| digits.iter().all(u8::is_ascii_digit);
    let bytes = number.as_bytes();
    matches!(bytes, [b'1'..=b'6', b'1' | b'2', _, _, _, b'A'..=b'Z', ..])
        && matches!(bytes.len(), 10 | 11)
        && digits(&bytes[..5])
        && digits(&bytes[bytes.len() - 4..])
}
