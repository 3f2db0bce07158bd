//! A document's own citation, as its caption or its running head gives it.

use jurigraph_document::{Kind, Mention, MentionKind, Metadata};
use jurigraph_ontology::Key;

use super::after_label;
use crate::builder::one_line;

const LABELS: &[&str] = &[
    "cite as:",
    "cite as",
    "citations:",
    "citation:",
    "ut neutral citation number:",
    "neutral citation number:",
    "neutral citation no:",
    "neutral citation no.",
    "neutral citation:",
    "ecli: ",
    "judikát",
    "aktenzeichen:",
    "az.:",
    "in case",
    "in joined cases",
    "věc",
    "ve věci",
];

pub struct Own {
    pub keys: Vec<Key>,
    pub name: Option<String>,
    pub docket: Option<String>,
    pub year: Option<i16>,
}

/// A line that holds citations and nothing else but a case name or a label, or a statute's title that starts with one.
pub fn own(line: &str, metadata: &Metadata) -> Option<Own> {
    let line = after_label(line, LABELS).unwrap_or(line).trim_end_matches(" - text");
    if line.len() > 400 || !line.contains(|character: char| character.is_ascii_digit()) {
        return None;
    }
    let is_decision = metadata.kind == Kind::Decision;
    let mut mentions = jurigraph_citations::find_in(line, metadata.jurisdiction.as_deref());
    // A decision's caption can mention an act, and a statute's a decision.
    let can_be_own = |mention: &Mention| {
        mention.targets.first().is_some_and(|target| !target.key.is_name())
            // A well-known title says too little to make this file that act.
&& !mention.parallel.iter().any(Key::is_name)
&& (mention.kind == MentionKind::Decision) == is_decision
    };
    mentions.retain(can_be_own);
    let has_words = |text: &str| text.split(|character: char| !character.is_alphabetic()).any(|word| word.len() > 2);
    let (first, last) = (mentions.first()?, mentions.last()?);
    let name = first.case_name.filter(|name| name.start == 0).map(|name| one_line(&line[name]));
    let starts_line = name.is_some() || !has_words(&line[..first.span.start]);
    let after = &line[last.span.end..];
    let is_bare = mentions.windows(2).all(|pair| !has_words(&line[pair[0].span.end..pair[1].span.start]))
        && (!has_words(after)
            || after.trim_end_matches('.').ends_with(')') && after.matches('(').count() == 1 && after.len() < 40);

    let key = |mention: &Mention| {
        let target = &mention.targets[0];
        if target.path.is_empty() { Some(target.key.clone()) } else { target.key.of_unit(&target.path) }
    };
    let is_title = metadata.kind == Kind::Statute && metadata.public_identity().is_none();
    let own = if is_bare { &mentions[..] } else { &mentions[..1] };
    let docket = first.targets[0].key.as_str().contains("/docket/").then(|| line[first.span].to_owned());
    let is_second_number =
        !is_decision && metadata.public_identity().is_some() && first.targets[0].key.is_official_number();
    (starts_line && (is_bare || is_title) && !is_second_number).then(|| Own {
        keys: own.iter().filter_map(key).collect(),
        name,
        docket,
        year: first.year,
    })
}

/// `opening` has the caption's lines and the mastheads.
pub fn add_from_mastheads(mastheads: &[String], opening: &[&str], metadata: &mut Metadata) {
    for masthead in mastheads {
        let written = jurigraph_citations::keys_of(masthead, None)
            .pop()
            .filter(|key| key.as_str().starts_with("eu/celex/6") && metadata.kind == Kind::Decision);
        if let Some(celex) = written {
            metadata.set_publisher_id(celex);
        } else if metadata.keys.is_empty() {
            let without_page = masthead.split(" Strana ").next().unwrap_or(masthead);
            own(without_page, metadata).into_iter().flat_map(|own| own.keys).for_each(|key| metadata.add_key(key));
        }
    }
    if metadata.kind != Kind::Decision && metadata.public_identity().is_none() {
        let words = opening.join(" ").to_lowercase();
        gazette_number(&words.split([' ', ',']).filter(|word| !word.is_empty()).collect::<Vec<_>>(), metadata.kind)
            .into_iter()
            .for_each(|key| metadata.add_key(key));
    }
}

/// The numbers that title pages print in a form in which nobody cites them.
fn gazette_number(words: &[&str], kind: Kind) -> Option<Key> {
    let number = |word: &str| word.trim_end_matches(char::is_alphabetic).parse::<u32>().ok();
    let is_year = |word: &str| word.len() == 4 && number(word).is_some();
    let congress = || words.windows(2).find(|pair| pair[1] == "congress").and_then(|pair| number(pair[0]));
    let has = |word: &str| words.contains(&word);
    (0..words.len()).find_map(|at| match (kind, &words[at..]) {
        (Kind::Bill, ["h.", "r.", bill, ..] | ["h.r.", bill, ..]) => {
            Key::bill("us", &congress()?.to_string(), &format!("hr{}", number(bill)?))
        }
        (Kind::Bill, ["s.", bill, ..]) => Key::bill("us", &congress()?.to_string(), &format!("s{}", number(bill)?)),
        (Kind::Statute, [year, "chapter", chapter, ..]) if is_year(year) => {
            Some(Key::new(format!("uk/ukpga/{year}/{}", number(chapter)?)))
        }
        (Kind::Statute, [year, "no.", count, ..]) if is_year(year) && has("instruments") && !has("scottish") => {
            Some(Key::new(format!("uk/uksi/{year}/{}", number(count)?)))
        }
        (Kind::Statute, ["jahrgang", year, "teil", "i", "nr.", issue, ..]) if number(year)? >= 2023 => {
            Some(Key::new(format!("de/akn/bgbl-1/{year}/{}", number(issue)?)))
        }
        _ => None,
    })
}
