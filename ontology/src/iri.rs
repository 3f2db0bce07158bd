use std::fmt::{self, Write};
use std::str::FromStr;

use oxrdf::NamedNode;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::Key;

/// `~` and `@` are escaped too, because they start a fragment and mark an expression.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b':');

/// The address under which a store mints its IRIs. It ends in `/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BaseIri(String);

#[derive(Debug, thiserror::Error)]
#[error("a base IRI is an http or https address without `?` or `#`, such as https://law.example.org/")]
pub struct InvalidBaseIri;

impl BaseIri {
    /// The IRI of `name`.
    pub fn mint(&self, name: &Name) -> NamedNode {
        self.join(format_args!("id/{name}"))
    }

    /// The IRI at an already escaped relative address.
    pub fn join(&self, relative: impl fmt::Display) -> NamedNode {
        NamedNode::new_unchecked(format!("{}{relative}", self.0))
    }

    /// The host, with its port if it has one.
    pub fn authority(&self) -> &str {
        self.0.split('/').nth(2).unwrap_or_default()
    }
}

impl Default for BaseIri {
    fn default() -> Self {
        Self("http://localhost:7878/".into())
    }
}

impl FromStr for BaseIri {
    type Err = InvalidBaseIri;

    fn from_str(iri: &str) -> Result<Self, InvalidBaseIri> {
        let base = Self(format!("{}/", iri.trim_end_matches('/')));
        let is_web = base.0.starts_with("http://") || base.0.starts_with("https://");
        let is_valid = is_web && !base.authority().is_empty() && !iri.contains(['?', '#']);
        (is_valid && NamedNode::new(&base.0).is_ok()).then_some(base).ok_or(InvalidBaseIri)
    }
}

impl fmt::Display for BaseIri {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A language and, if the text has dated versions, one of them: `nl@2020-04-15` or `en@`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ExpressionName {
    pub language: String,
    /// An ISO date, or empty.
    pub version: String,
}

impl fmt::Display for ExpressionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.language, self.version)
    }
}

/// What follows `/id/` in an IRI: `work[/language@version][/~fragment]`.
///
/// In `nl/bwb/BWBR0005537/nl@2020-04-15/~art_8:69/para_1` the fragment is a provision's path; in
/// `courtlistener/102001/en@/~mention_120-133` it is a finding. It displays escaped for use in a URL.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub work: Key,
    pub expression: Option<ExpressionName>,
    pub fragment: Option<String>,
}

impl Name {
    pub fn work(work: Key) -> Self {
        Self { work, expression: None, fragment: None }
    }

    pub fn expression(work: Key, expression: ExpressionName) -> Self {
        Self { work, expression: Some(expression), fragment: None }
    }

    #[must_use]
    pub fn with_fragment(self, fragment: Option<String>) -> Self {
        Self { fragment, ..self }
    }

    /// The provision or finding with this fragment under it; with an empty one, itself.
    #[must_use]
    pub fn at(&self, fragment: &str) -> Self {
        self.clone().with_fragment(Some(fragment.into()).filter(|_| !fragment.is_empty()))
    }

    /// Reads the escaped form that `Display` writes.
    pub fn parse(escaped: &str) -> Option<Self> {
        let unescape = |text: &str| percent_decode_str(text).decode_utf8().ok().map(String::from);
        let (owner, fragment) = match escaped.split_once("/~") {
            Some((owner, fragment)) => (owner, Some(unescape(fragment)?)),
            None => (escaped, None),
        };
        let (work, expression) = match owner.rsplit_once('@') {
            Some((before, version)) => {
                let (work, language) = before.rsplit_once('/')?;
                (work, Some(ExpressionName { language: language.into(), version: version.into() }))
            }
            None => (owner, None),
        };
        Some(Self { work: Key::new(unescape(work)?), expression, fragment })
    }

    /// The IRI of `fragment` under the IRI of a work or an expression.
    pub fn mint_under(owner: &NamedNode, fragment: &str) -> NamedNode {
        let mut iri = String::with_capacity(owner.as_str().len() + 2 + fragment.len());
        write!(iri, "{}/~{}", owner.as_str(), Escaped(fragment)).expect("a string accepts any text");
        NamedNode::new_unchecked(iri)
    }

    /// The fragment as the anchor of a page, with its `#`; empty if there is none.
    pub fn anchor(&self) -> String {
        self.fragment.as_deref().map(|fragment| format!("#{}", Escaped(fragment))).unwrap_or_default()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(self.work.as_str()).fmt(f)?;
        if let Some(expression) = &self.expression {
            write!(f, "/{expression}")?;
        }
        self.fragment.as_deref().map_or(Ok(()), |fragment| write!(f, "/~{}", Escaped(fragment)))
    }
}

struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, segment) in self.0.split('/').enumerate() {
            if index > 0 {
                // Browsers and proxies would fold these segments away, even with their dots escaped.
                f.write_str(if matches!(segment, "" | "." | "..") { "%2F" } else { "/" })?;
            }
            utf8_percent_encode(segment, ESCAPED).fmt(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_base_iri_is_a_web_address_that_ends_in_a_slash() {
        assert_eq!("https://example.org/law".parse::<BaseIri>().unwrap().to_string(), "https://example.org/law/");
        for wrong in ["example.org", "javascript:x", "http://", "http://a/b#", "http://a b/"] {
            assert!(wrong.parse::<BaseIri>().is_err(), "{wrong}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_name_gives_a_valid_iri_that_leads_back_to_it(
            id in r"(/|\.|~|@|%|#|\?| |é|a|en@|<){1,8}",
            dated in any::<bool>(),
            fragment in proptest::option::of("art_[1:é]{1,3}(/para_1)?"),
        ) {
            let expression = dated.then(|| ExpressionName { language: "nl".into(), version: "2020-04-15".into() });
            let name = Name { work: Key::local("c", &id), expression, fragment };
            let escaped = name.to_string();
            prop_assert!(NamedNode::new(BaseIri::default().mint(&name).as_str()).is_ok());
            prop_assert!(escaped.split('/').all(|segment| !matches!(segment, "" | "." | "..")));
            prop_assert_eq!(Name::parse(&escaped), Some(name));
        }
    }
}
