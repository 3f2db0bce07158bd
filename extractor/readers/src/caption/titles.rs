//! Which of the first lines name the document.

use jurigraph_document::{Kind, Span};

use super::{after_label, dates};
use crate::builder::one_line;
use crate::guess;

/// `This Act may be cited as the Tolls Act, 2015.`
pub fn short_title(text: &str) -> Option<String> {
    let opening = &text[..text.floor_char_boundary(6000)];
    let (_, rest) =
        ["may be called the ", "may be cited as the "].iter().find_map(|words| opening.split_once(words))?;
    let title = rest.trim_start_matches(['"', '“']).split(['\n', '"', '”']).next()?.split(". ").next()?;
    (title.len() < 150 && title.contains(" Act")).then(|| one_line(title))
}

/// The line that says what the document is, with the lines that go on from it: `ZÁKON`, `ze dne …`, `o …`.
pub fn named_title(text: &str, lines: &[Span], kind: Kind) -> Option<Span> {
    let is_kind = |line: &Span| {
        guess::kind_of_line(&text[*line].to_lowercase()).is_some_and(|own| own == kind || own == Kind::Statute)
    };
    // A number or a formula says what the document is, but not what it is about.
    let is_name = |line: &Span| {
        let words = &text[*line];
        let is_formula = after_label(
            words,
            &["be it", "bill no", "act no", "h. r.", "house bill", "senate bill", "substitute", "zákon č."],
        )
        .is_some();
        is_kind(line)
            && !is_formula
            && !words.ends_with(':')
            && words.split(' ').count() > 2
            && !words.starts_with(char::is_lowercase)
    };
    let generic = || lines.iter().position(|line| is_kind(line) && !text[*line].contains(|c: char| c.is_ascii_digit()));
    let first = lines.iter().position(is_name).or_else(generic).or_else(|| lines.iter().position(is_kind))?;
    let goes_on = |pair: &&[Span]| {
        let (above, line) = (&text[pair[0]], &text[pair[1]]);
        line.starts_with(char::is_lowercase)
            || above.ends_with(" for")
            || above.split(' ').count() <= 2 && dates::alone(line).is_none() && !line.starts_with("Vom ")
    };
    let last = lines[first..].windows(2).take(4).take_while(goes_on).last().map_or(lines[first], |pair| pair[1]);
    Some(Span::new(lines[first].start, last.end))
}

pub fn is_versus(line: &str) -> bool {
    matches!(line.trim_matches(['-', '–', ' ']), "v." | "v" | "vs." | "vs" | "versus" | "against")
}

/// `Orr v. Pike` on one line or on three, or the parties under `Between:`.
pub fn case_name(text: &str, lines: &[Span], index: usize) -> Option<Span> {
    let line = &text[lines[index]];
    let follows_between =
        index > 0 && text[lines[index - 1]].replace(' ', "").to_lowercase().trim_end_matches(':').ends_with("between");
    let divides = |line: &Span| {
        is_versus(&text[*line])
            || follows_between
                && (text[*line].trim_matches(['-', '–', ' ']).eq_ignore_ascii_case("and")
                    || text[*line].ends_with(" and"))
    };
    if let Some(middle) = lines[index + 1..].iter().take(if follows_between { 6 } else { 1 }).position(divides) {
        return Some(Span::new(lines[index].start, lines.get(index + middle + 2)?.end));
    }
    let has_sides =
        [" v. ", " vs. "].iter().any(|versus| line.contains(versus)) || line.contains(" v ") && line.is_ascii();
    (has_sides || after_label(line, &["in re ", "ex parte "]).is_some()).then_some(lines[index])
}

/// Drops a footnote mark, the parties' roles, and the point that reporters put after a case name.
pub fn tidy_title(title: &str) -> String {
    let mut title = title.trim();
    if let Some((before, mark)) = title.strip_suffix(']').and_then(|title| title.rsplit_once('['))
        && mark.len() <= 2
    {
        title = before.trim_end();
    }
    let last_word = title.rsplit(' ').next().unwrap_or_default().trim_end_matches('.');
    let abbreviations = ["al", "co", "inc", "corp", "ltd", "etc", "ux", "jr", "sr", "bros", "ry", "dist", "sb"];
    let is_abbreviation =
        last_word.contains('.') || last_word.len() == 1 || abbreviations.contains(&last_word.to_lowercase().as_str());
    let title = if is_abbreviation { title } else { title.trim_end_matches('.') }
        .replace(", v. ", " v. ")
        .replace("- and -", "v")
        .replace("-and-", "v")
        .replace("- v -", "v")
        .replace("-v-", "v");
    let is_role = |word: &&str| {
        ["Appellant", "Respondent", "Claimant", "Defendant", "Applicant"]
            .iter()
            .any(|role| word.to_lowercase().starts_with(&role.to_lowercase()))
    };
    title.split(' ').filter(|word| !is_role(word) || title.contains(" v. ")).collect::<Vec<_>>().join(" ")
}
