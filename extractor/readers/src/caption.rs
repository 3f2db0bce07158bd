//! What the first lines of a text say about it: kind, title, citations, date, court and docket.

use jurigraph_document::{Date, Kind, Metadata, Span};
use jurigraph_ontology::Key;

use crate::builder::one_line;
use crate::outline::lines;

const MOST_LINES: usize = 40;

pub fn guess_kind(text: &str) -> Kind {
    let start = text[..text.floor_char_boundary(3000)].to_lowercase();
    let is_line =
        |starts: &[&str]| start.lines().any(|line| starts.iter().any(|start| line.trim_start().starts_with(start)));
    if is_line(&["a bill"]) {
        Kind::Bill
    } else if is_line(&["an act", "be it enacted", "public law "]) {
        Kind::Statute
    } else {
        Kind::Decision
    }
}

/// Fills in what `metadata` lacks, and gives the offset where the caption ends.
pub fn read(text: &str, headings: &[(Span, u8)], metadata: &mut Metadata) -> usize {
    let mut lines: Vec<Span> = lines(text).take(MOST_LINES).collect();
    let is_party = |index: usize| lines[index.saturating_sub(1)..].iter().take(3).any(|&near| is_versus(&text[near]));
    lines.truncate((0..lines.len()).take_while(|&index| !is_prose(&text[lines[index]]) || is_party(index)).count());
    let (mut end, mut first_other, mut parties, mut lone_date) = (0, None, None, None);
    for (index, &span) in lines.iter().enumerate() {
        let line = &text[span];
        let is_followed = !text[span.end..].trim_start().is_empty();
        let own = own_citations(line, metadata)
            .filter(|own| own.name.is_none() || index == 0 && is_followed && !line.ends_with('.'));
        if let Some(own) = own {
            own.keys.into_iter().for_each(|key| metadata.add_key(key));
            parties = parties.or(own.name);
            lone_date = lone_date.or(own.year.and_then(|year| Date::new(year, None, None)));
        } else if parties.is_none()
            && let Some(name) = case_name(text, &lines, index)
        {
            parties = Some(one_line(&text[name]));
            end = name.end;
        } else if let Some(date) = decision_date(line) {
            metadata.date.get_or_insert(date);
        } else if let Ok(date) = line.trim_end_matches('.').parse::<Date>()
            && date.is_day()
        {
            lone_date = lone_date.filter(|earlier| earlier.is_day()).or(Some(date));
        } else if let Some(docket) =
            ["No. ", "Nos. ", "Docket No. ", "Case No. "].iter().find_map(|label| line.strip_prefix(label))
        {
            metadata.docket.get_or_insert_with(|| docket.trim_end_matches('.').into());
        } else if is_court(line) && metadata.kind == Kind::Decision {
            metadata.court.get_or_insert_with(|| line.trim_end_matches('.').into());
        } else {
            first_other = first_other.or(Some(span).filter(|_| is_followed && index < 4));
            continue;
        }
        end = end.max(span.end);
    }
    metadata.date = metadata.date.or(lone_date);

    let heading =
        headings.first().map(|&(span, _)| span).filter(|span| lines.iter().any(|line| line.start == span.start));
    let named = heading.or(first_other).filter(|&span| !crate::outline::starts_with_marker(&text[span]));
    if metadata.title.is_none() {
        let from_line = || named.inspect(|span| end = end.max(span.end)).map(|span| one_line(&text[span]));
        metadata.title = parties.or_else(from_line).map(|title| tidy_title(&title));
    }
    end
}

/// A long line that is mostly lower-case words. The caption ends before it.
fn is_prose(line: &str) -> bool {
    let words = line.split_whitespace().take(60);
    let (all, lower) = words.fold((0, 0), |(all, lower), word| {
        (all + 1, lower + usize::from(word.starts_with(char::is_lowercase) && word.len() > 3))
    });
    line.len() > 600 || all >= 9 && lower * 5 >= all * 2
}

struct OwnCitations {
    keys: Vec<Key>,
    name: Option<String>,
    year: Option<i16>,
}

/// A line that holds citations, perhaps after a case name or a label, and nothing else.
fn own_citations(line: &str, metadata: &Metadata) -> Option<OwnCitations> {
    let line = ["Cite as:", "Cite as", "Citation:", "Citations:"]
        .iter()
        .find_map(|label| line.strip_prefix(label))
        .unwrap_or(line)
        .trim();
    let jurisdiction = metadata.jurisdiction.as_deref();
    if line.starts_with("ECLI:") {
        let keys = jurigraph_citations::keys_of(line, jurisdiction);
        return (!keys.is_empty()).then_some(OwnCitations { keys, name: None, year: None });
    }
    let mut mentions = jurigraph_citations::find_in(line, jurisdiction);
    // A decision's caption can mention an act, and a statute's a decision.
    mentions.retain(|mention| {
        mention.targets[0].key.reporter().is_some() == (metadata.kind == Kind::Decision)
            && !mention.targets[0].key.is_name()
    });
    let (first, last) = (mentions.first()?, mentions.last()?);
    let name = first.case_name.filter(|name| name.start == 0).map(|name| one_line(&line[name]));
    let has_words = |text: &str| text.contains(char::is_alphabetic);
    let after = &line[last.span.end..];
    let is_bare = (name.is_some() || !has_words(&line[..first.span.start]))
        && mentions.windows(2).all(|pair| !has_words(&line[pair[0].span.end..pair[1].span.start]))
        && (!has_words(after)
            || last.year.is_some() && after.trim_end_matches('.').ends_with(')') && after.matches('(').count() == 1);
    let keys = mentions.iter().flat_map(|mention| jurigraph_citations::keys_of(&line[mention.span], jurisdiction));
    is_bare.then(|| OwnCitations { keys: keys.collect(), name, year: first.year })
}

fn is_versus(line: &str) -> bool {
    matches!(line, "v." | "v" | "vs." | "vs" | "versus" | "-v-" | "against")
}

/// `Orr v. Pike` on one line, or on three.
fn case_name(text: &str, lines: &[Span], index: usize) -> Option<Span> {
    let line = &text[lines[index]];

    if lines.get(index + 1).is_some_and(|&next| is_versus(&text[next])) {
        return Some(Span::new(lines[index].start, lines.get(index + 2)?.end));
    }
    let has_sides = [" v. ", " v ", " vs. "].iter().any(|versus| line.contains(versus));
    let is_matter = ["In re ", "IN RE ", "Ex parte ", "EX PARTE "].iter().any(|start| line.starts_with(start));
    (has_sides || is_matter).then_some(lines[index])
}

fn decision_date(line: &str) -> Option<Date> {
    let lower = line.to_lowercase();
    let labelled = ["decided", "filed", "delivered", "date"]
        .iter()
        .find_map(|label| lower.find(label).filter(|&at| at == 0 || *label == "decided"))?;
    Date::find_in(&lower[labelled..])
}

fn is_court(line: &str) -> bool {
    let lower = line.to_lowercase();
    let is_about_a_court = ["certiorari", "appeal from", "error to", "on writ", "opinion", "justice "]
        .iter()
        .any(|word| lower.contains(word));
    line.len() < 90 && lower.contains("court") && !is_about_a_court
}

/// Drops a footnote mark, and the point that reporters put after a case name.
pub fn tidy_title(title: &str) -> String {
    let mut title = title.trim();
    if let Some((before, mark)) = title.strip_suffix(']').and_then(|title| title.rsplit_once('['))
        && mark.len() <= 2
    {
        title = before.trim_end();
    }
    let last_word = title.rsplit(' ').next().unwrap_or_default().trim_end_matches('.');
    let abbreviations = ["al", "co", "inc", "corp", "ltd", "etc", "ux", "jr", "sr", "bros", "ry", "dist"];
    let is_abbreviation =
        last_word.contains('.') || last_word.len() == 1 || abbreviations.contains(&last_word.to_lowercase().as_str());
    if is_abbreviation { title } else { title.trim_end_matches('.') }.replace(", v. ", " v. ")
}
