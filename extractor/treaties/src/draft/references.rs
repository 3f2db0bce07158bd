//! Points a clause's cross-references at the draft's articles. What leads nowhere is put in square brackets.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Placed;
use crate::{Treaty, issues};

/// `9.12.6`, `G-03`, `1102` or `XVII`, then any pinpoints and a gloss such as `(National Treatment)`.
const TARGET: &str = r"((?:[A-Z]{1,2}[-.])?[0-9]+(?:[-.][0-9]+)*(?: ?bis)?|[IVXL]+(?-u:\b))((?: ?\([0-9a-z]{1,4}\))*)( ?\([A-Z][^()\n]{2,120}\))?";
const JOINER: &str = "(?:,? (?:and|or|to|through|en|et|y) |, )";

static TARGETS: LazyLock<Regex> = LazyLock::new(|| Regex::new(TARGET).expect("the pattern is valid"));
static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    let articles = format!(
        "(?:[Aa]rticles|[Aa]rtikelen) {TARGET}(?:{JOINER}{TARGET})*|(?:[Aa]rticle|[Aa]rtikel|[Aa]rtículo) {TARGET}"
    );
    let others = r"(?:Annex|Annexes|Chapter|Section|Appendix|Schedule) (?:[0-9A-Z]+(?:[-.][0-9A-Z]+)*|[A-Z][a-z]+(?:-[A-Z][a-z]+)?)(?-u:\b)";
    let pattern = format!("(?<articles>{articles})(?:{JOINER}{TARGET})*|{others}");
    Regex::new(&pattern).expect("the pattern is valid")
});
/// What follows a reference into another instrument: `of the ICSID Convention`, `thereof`.
static ELSEWHERE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?::[0-9]+)?(?:\([0-9a-z]+\))*,? (?:of|to|in|van) (?:the |that |Schedule C |het |de )?(?:[A-Z]{2}|[A-Z][a-z]+[- ][A-Z]|Convention|Treaty|Statute|Agreement on|General|Charter|Arbitration)")
        .expect("the pattern is valid")
});

/// The article that stands for the source's article of this number, and what is left of the number: its paragraph.
fn counterpart<'a>(
    written: &'a str,
    gloss: &str,
    source: Option<&Treaty>,
    all: &[Placed<'_>],
) -> Option<(usize, &'a str)> {
    let cuts = [written.len()].into_iter().chain(written.rmatch_indices('.').map(|(at, _)| at));
    let numbered = |cut: usize| {
        Some((source?.clauses.iter().find(|clause| clause.number.as_deref() == Some(&written[..cut]))?, cut))
    };
    let cited = cuts.into_iter().find_map(numbered);
    let paragraph = cited.map_or("", |(_, cut)| written[cut..].trim_start_matches('.'));
    let itself = cited.and_then(|(clause, _)| all.iter().find(|placed| std::ptr::eq(placed.clause, clause)));
    let issue = match source {
        Some(_) => cited.and_then(|(clause, _)| clause.issue()),
        None => issues::named_by(gloss, true),
    };
    let on_issue = || all.iter().filter(|placed| Some(placed.issue) == issue);
    let like_headed =
        || on_issue().find(|placed| cited.is_some_and(|(clause, _)| clause.heading == placed.clause.heading));
    let has_paragraph = |placed: &&Placed<'_>| {
        paragraph.is_empty() || placed.clause.text.lines().any(|line| line.starts_with(&format!("{paragraph}.")))
    };
    let found = itself.or_else(|| like_headed().or_else(|| on_issue().next()).filter(has_paragraph))?;
    Some((found.number?, paragraph))
}

pub fn mend(text: &str, source: Option<&Treaty>, all: &[Placed<'_>], mut note: impl FnMut(String)) -> String {
    let mended = REFERENCE.replace_all(text, |found: &Captures<'_>| {
        let (whole, span) = (&found[0], found.get_match().range());
        let follows_acronym =
            text[..span.start].trim_end().rsplit(' ').next().is_some_and(|word| word.starts_with("GAT"));
        if follows_acronym || ELSEWHERE.is_match(&text[span.end..]) {
            return whole.to_owned();
        } else if found.name("articles").is_none() {
            note(format!("{whole} is not in the draft"));
            return format!("[{whole}]");
        }
        let renumbered = TARGETS.replace_all(whole, |target: &Captures<'_>| {
            let (written, pinpoints, gloss) =
                (&target[1], &target[2], target.get(3).map_or("", |gloss| gloss.as_str()));
            match counterpart(written, gloss, source, all) {
                Some((number, "")) => format!("{number}{pinpoints}{gloss}"),
                Some((number, paragraph)) => format!("{number}({paragraph}){pinpoints}{gloss}"),
                None => {
                    note(format!("Article {} is not in the draft", &target[0]));
                    format!("[{written}]{pinpoints}{gloss}")
                }
            }
        });
        renumbered.into_owned()
    });
    mended.into_owned()
}
