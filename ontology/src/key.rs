use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::path;

/// Names a work, whether or not a store holds it.
///
/// A key is a list of segments joined by `/`: a jurisdiction or a publisher, usually a series, then the work's
/// numbers. `410 U. S. 113` is `us/case/410/us/113`, and the Sherman Act is `us/name/sherman-act`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Key(String);

/// The series whose numbers each name exactly one statute, bill or treaty.
const OFFICIAL_SERIES: &[&str] = &["us/pl/", "us/bill/", "nl/bwb/", "eu/celex/"];

impl Key {
    /// Takes a key that is already in its standard form.
    pub fn new(key: impl Into<String>) -> Self {
        Self(key.into())
    }

    pub fn case(jurisdiction: &str, volume: impl fmt::Display, reporter: &str, page: impl fmt::Display) -> Self {
        Self(format!("{jurisdiction}/case/{volume}/{reporter}/{page}"))
    }

    pub fn name(jurisdiction: &str, title: &str) -> Self {
        Self(format!("{jurisdiction}/name/{}", slug(title)))
    }

    pub fn ecli(ecli: &str) -> Self {
        Self(format!("ecli/{}", ecli.to_uppercase()))
    }

    pub fn local(collection: &str, name: &str) -> Self {
        Self(format!("local/{collection}/{name}"))
    }

    /// The key of one section or article of this work, for a document that holds only that:
    /// `us/usc/42/sec/1983`.
    pub fn of_unit(&self, provision: &str) -> Option<Self> {
        let (step, number) = path::steps(provision).next().filter(|(step, _)| path::is_unit(step))?;
        Some(Self(format!("{self}/{step}/{number}")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_local(&self) -> bool {
        self.0.starts_with("local/")
    }

    pub fn is_ecli(&self) -> bool {
        self.0.starts_with("ecli/")
    }

    pub fn is_name(&self) -> bool {
        self.0.split('/').nth(1) == Some("name") && !self.is_local()
    }

    /// Whether this is a statute's, bill's or treaty's official number, which can be its identity.
    pub fn is_official_number(&self) -> bool {
        OFFICIAL_SERIES.iter().any(|series| self.0.starts_with(series))
    }

    /// The jurisdiction that the key itself shows.
    pub fn jurisdiction(&self) -> Option<String> {
        let code = if self.is_ecli() { self.0.split(':').nth(1)? } else { self.0.split('/').next()? };
        (code.len() == 2).then(|| code.to_lowercase())
    }

    /// The reporter of a reporter citation.
    pub fn reporter(&self) -> Option<&str> {
        let mut segments = self.0.split('/');
        (segments.nth(1) == Some("case") && !self.is_local()).then(|| segments.nth(1))?
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Lower case without accents, with `-` for each run of other characters.
pub fn slug(text: &str) -> String {
    let mut slug = String::with_capacity(text.len());
    for character in text.nfd().filter(|&character| !is_combining_mark(character)) {
        if character.is_alphanumeric() {
            slug.extend(character.to_lowercase());
        } else if !slug.is_empty() && !slug.ends_with('-') {
            slug.push('-');
        }
    }
    slug.truncate(slug.trim_end_matches('-').len());
    slug
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slugs_drop_case_accents_and_punctuation() {
        assert_eq!(slug(" III. ÚS 2429/14."), "iii-us-2429-14");
    }

    #[test]
    fn only_reporter_citations_have_a_reporter() {
        assert_eq!(Key::case("us", 93, "sct", 705).reporter(), Some("sct"));
        assert_eq!(Key::new("us/usc/42").reporter(), None);
        assert_eq!(Key::local("case", "a/b/c").reporter(), None);
    }
}
