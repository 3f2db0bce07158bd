//! Parties as countries, and their names in running text.

use std::ops::Range;
use std::sync::LazyLock;

use jurigraph_document::text::is_among;
use jurigraph_document::{Metadata, Span};
use jurigraph_ontology::slug;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// A country by its three-letter code, or any other party by the slug of its name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Party {
    pub code: String,
    pub name: String,
}

struct Country {
    code: &'static str,
    short_code: &'static str,
    /// The English short name first.
    names: Vec<&'static str>,
}

static COUNTRIES: LazyLock<Vec<Country>> = LazyLock::new(|| {
    let country = |line: &'static str| {
        let mut fields = line.split('\t');
        Some(Country { code: fields.next()?, short_code: fields.next()?, names: fields.collect() })
    };
    include_str!("../tables/countries.tsv").lines().filter_map(country).collect()
});

/// By the slug of each name.
static NAMES: LazyLock<FxHashMap<String, &Country>> = LazyLock::new(|| {
    COUNTRIES.iter().flat_map(|country| country.names.iter().map(move |name| (slug(name), country))).collect()
});

const MOST_WORDS: usize = 10;
/// The words of a state's style that lead up to its name, as in "the Federal Republic of".
const STYLES: [&str; 8] =
    ["republic", "kingdom", "state", "sultanate", "commonwealth", "principality", "duchy", "confederation"];
const EPITHETS: &str = "arab bolivarian democratic federal federative grand hashemite islamic oriental people s \
                        plurinational socialist united";

impl From<&Country> for Party {
    fn from(country: &Country) -> Self {
        Self { code: country.code.into(), name: country.names[0].into() }
    }
}

impl Party {
    /// Takes a code of two or three letters, or a name, in any letter case.
    pub fn named(written: &str) -> Self {
        let (written, slug) = (written.trim(), slug(written));
        let is_coded = |country: &&Country| {
            !slug.is_empty() && [country.code, country.short_code].iter().any(|code| code.eq_ignore_ascii_case(&slug))
        };
        let country = COUNTRIES.iter().find(is_coded).or(NAMES.get(&slug).copied()).map(Self::from);
        let styled = || {
            let capitals = written.to_uppercase();
            let (span, party) = names_in(&capitals, &[]).pop()?;
            let lead = jurigraph_ontology::slug(&capitals[..span.start]);
            (span.end == capitals.len() && matches!(&*lead, "" | "government-of" | "the-government-of"))
                .then_some(party)
        };
        country.or_else(styled).unwrap_or_else(|| Self { code: slug, name: written.into() })
    }

    pub fn is_country(&self) -> bool {
        COUNTRIES.iter().any(|country| country.code == self.code)
    }

    /// Its name as a sentence has it: `Peru`, `the Netherlands`.
    pub fn in_sentence(&self) -> String {
        let name = &self.name;
        let takes_article = name.starts_with("United ")
            || ["Republic", "Islands", "Union", "Netherlands", "Philippines", "Bahamas", "Gambia", "Holy See"]
                .iter()
                .any(|end| name.ends_with(end));
        if takes_article { format!("the {name}") } else { name.clone() }
    }
}

/// Where a text names a country or one of `others`, each with its article and style.
pub fn names_in(text: &str, others: &[Party]) -> Vec<(Range<usize>, Party)> {
    let words = text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> = words.map(|word| Span::of_slice(text, word)).collect();
    let is_word = |index: usize, wanted: &str| text[words[index]].eq_ignore_ascii_case(wanted);
    let slugs: Vec<_> =
        others.iter().filter(|party| !party.is_country()).map(|party| (slug(&party.name), party)).collect();
    let (mut found, mut index, mut free) = (Vec::new(), 0, 0);
    while index < words.len() {
        let mut longest = None;
        if text[words[index].start..].starts_with(char::is_uppercase) {
            let mut name = String::new();
            for (last, word) in words.iter().enumerate().skip(index).take(MOST_WORDS) {
                name += &slug(&text[*word]);
                let other = || slugs.iter().find(|(slug, _)| *slug == name).map(|&(_, party)| party.clone());
                longest = NAMES
                    .get(&name)
                    .map(|&country| country.into())
                    .or_else(other)
                    .map(|party| (last, party))
                    .or(longest);
                name.push('-');
            }
        }
        if let Some((last, party)) = longest {
            let with_article = |first: usize| first - usize::from(first > free && is_word(first - 1, "the"));
            let mut first = with_article(index);
            if first >= free + 2 && is_word(first - 1, "of") && STYLES.iter().any(|style| is_word(first - 2, style)) {
                first -= 2;
                while first > free && is_among(&text[words[first - 1]], EPITHETS) {
                    first -= 1;
                }
                first = with_article(first);
            }
            found.push((words[first].start..words[last].end, party));
            (index, free) = (last, last + 1);
        }
        index += 1;
    }
    found
}

/// The parties that the sources state, or else the countries in a title that names two or more. In order of code.
pub fn parties_of(expressions: &[Metadata]) -> Vec<Party> {
    let distinct = |mut parties: Vec<Party>| {
        parties.retain(|party| !party.code.is_empty());
        parties.sort();
        parties.dedup_by(|one, other| one.code == other.code);
        parties
    };
    let stated = expressions.iter().find(|metadata| !metadata.parties.is_empty());
    let titles = expressions.iter().filter_map(|metadata| metadata.title.as_deref());
    let mut in_titles =
        titles.map(|title| distinct(names_in(title, &[]).into_iter().map(|(_, party)| party).collect()));
    match stated {
        Some(metadata) => distinct(metadata.parties.iter().map(|name| Party::named(name)).collect()),
        None => in_titles.find(|parties| parties.len() > 1).unwrap_or_default(),
    }
}
