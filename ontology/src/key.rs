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
const OFFICIAL_SERIES: &[&str] = &["akn", "bill", "bwb", "celex", "law", "pl", "sb", "usc", "sc", "rsc"];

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

    pub fn court(country: &str, name: &str) -> Self {
        Self(format!("{country}/court/{}", slug(name)))
    }

    pub fn ecli(ecli: &str) -> Self {
        Self(format!("ecli/{}", ecli.to_uppercase()))
    }

    /// From a docket number as its court writes it. A Czech file's sheet number is not part of it.
    pub fn docket(jurisdiction: &str, number: &str) -> Self {
        let year_end = number
            .rfind('/')
            .map(|slash| number[slash + 1..].trim_start().trim_start_matches(|c: char| c.is_ascii_digit()));
        let rest = year_end.filter(|_| jurisdiction == "cz").unwrap_or_default();
        Self(format!("{jurisdiction}/docket/{}", slug(&number[..number.len() - rest.len()])))
    }

    /// From a bill's number as its legislature writes it: `H. R. 100` in the 119th Congress is `us/bill/119/hr/100`.
    pub fn bill(legislature: &str, session: &str, number: &str) -> Option<Self> {
        let (series, number) = number.split_at(number.find(|character: char| character.is_ascii_digit())?);
        let (series, number) = (slug(series).replace('-', ""), slug(number.trim_start_matches('0')));
        (!series.is_empty()).then(|| Self(format!("{legislature}/bill/{}/{series}/{number}", slug(session))))
    }

    /// `sector` is 3 for legislation, and `kind` is R for a regulation, L for a directive or D for a decision.
    pub fn celex(sector: u8, year: u32, kind: &str, number: u32) -> Self {
        Self(format!("eu/celex/{sector}{year}{kind}{number:04}"))
    }

    /// The case that a European decision's CELEX number shows: `62018CJ0311` is in case C-311/18.
    pub fn docket_of_celex(&self) -> Option<Self> {
        let number = self.0.strip_prefix("eu/celex/6")?;
        let (year, court, serial) = (number.get(2..4)?, number.get(4..5)?, number.get(6..10)?.trim_start_matches('0'));
        Some(Self::docket("eu", &format!("{court}-{serial}/{year}")))
    }

    /// Stands for the document that it is in, until that has its identity.
    pub fn this_document() -> Self {
        Self("self".into())
    }

    /// Whether this names one portion of the work that `whole` names.
    pub fn is_portion_of(&self, whole: &Self) -> bool {
        self.0.strip_prefix(&whole.0).is_some_and(|rest| rest.starts_with('/'))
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

    fn is_of_series(&self, series: &str) -> bool {
        self.0.split('/').nth(1) == Some(series) && !self.is_local()
    }

    pub fn is_name(&self) -> bool {
        self.is_of_series("name")
    }

    pub fn is_docket(&self) -> bool {
        self.is_of_series("docket")
    }

    pub fn is_court(&self) -> bool {
        self.is_of_series("court")
    }

    /// The ELI, ECLI, CELEX or Juriconnect address under which the official publisher has the work or this provision.
    pub fn official_iri(&self, provision: &str) -> Option<String> {
        let is_plain = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/:._-".contains(&byte));
        let unit = path::steps(provision).next().filter(|&(step, number)| path::is_unit(step) && is_plain(number));
        let iri = match self.0.split('/').collect::<Vec<_>>()[..] {
            ["ecli", ecli] if ecli.starts_with("ECLI:NL:") => {
                format!("https://deeplink.rechtspraak.nl/uitspraak?id={ecli}")
            }
            ["ecli", ecli] if ecli.starts_with("ECLI:EU:") => {
                format!("http://publications.europa.eu/resource/ecli/{}", ecli.replace(':', "%3A"))
            }
            ["ecli", ecli] => format!("https://e-justice.europa.eu/ecli/{ecli}"),
            ["eu", "celex", treaty] if treaty.len() < 10 => {
                format!("https://eur-lex.europa.eu/legal-content/EN/TXT/?uri=CELEX:{treaty}/TXT")
            }
            ["eu", "celex", number] => format!("http://publications.europa.eu/resource/celex/{number}"),
            ["nl", "bwb", number] => format!(
                "https://wetten.overheid.nl/jci1.3:c:{number}{}",
                unit.map_or(String::new(), |(_, article)| format!("&artikel={article}"))
            ),
            ["cz", "sb", year, number] => format!("https://www.e-sbirka.cz/eli/cz/sb/{year}/{number}"),
            ["uk", series @ ("ukpga" | "uksi" | "asp"), year, number] => {
                let section = unit
                    .filter(|&(step, _)| step == "sec")
                    .map_or(String::new(), |(_, section)| format!("/section/{section}"));
                format!("http://www.legislation.gov.uk/id/{series}/{year}/{number}{section}")
            }
            _ => return None,
        };
        is_plain(&self.0).then_some(iri)
    }

    /// Whether this is a statute's, bill's or treaty's official number, which can be its identity.
    pub fn is_official_number(&self) -> bool {
        let series = self.0.split('/').nth(1).unwrap_or_default();
        let is_uk_series = self.0.starts_with("uk/") && !matches!(series, "case" | "name" | "court");
        is_uk_series || OFFICIAL_SERIES.contains(&series) && !self.is_local()
    }

    /// The jurisdiction that the key itself shows.
    pub fn jurisdiction(&self) -> Option<String> {
        let code = if self.is_ecli() { self.0.split(':').nth(1)? } else { self.0.split('/').next()? };
        (country_of(code).len() == 2).then(|| code.to_lowercase())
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

/// The country of a jurisdiction's code: `us` for `us-wa`.
pub fn country_of(jurisdiction: &str) -> &str {
    jurisdiction.split_once('-').map_or(jurisdiction, |(country, _)| country)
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
