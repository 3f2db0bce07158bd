//! Courts, by the names in the table and the places after them.

use jurigraph_document::text::capitalized;
use jurigraph_document::{Mention, MentionKind, Relation};
use jurigraph_ontology::{Key, slug};

use crate::cursor::{Cursor, Parsed};
use crate::names::{self, Named, Names};
use crate::national::is_listed;
use crate::phrases::Phrases;
use crate::wording::Wording;
use crate::{ORIGIN, aliases, lexer};

pub fn find(first: Cursor<'_>, country: &str, wording: &Wording) -> Vec<Mention> {
    let (table, mut short_names) = (Names::courts().phrases(wording), None::<Phrases<Key>>);
    let (mut mentions, mut at) = (Vec::new(), first);
    let mention = |start: Cursor<'_>, end, key: &Key| {
        Mention::new(MentionKind::Institution, start.span_to(end), ORIGIN, vec![key.clone().into()])
    };
    while !at.is_edge() {
        let may_start = at.is_capital() || at.is_word() && matches!(wording.language, "cs" | "nl");
        let named = may_start.then(|| court(at, table, country, wording)).flatten();
        let Some((key, end)) = named.or_else(|| short_names.as_ref()?.first(at).map(|(key, end)| (key.clone(), end)))
        else {
            at = at.next();
            continue;
        };
        let start = if country == "in"
            && key.as_str().contains("high-court-")
            && !end.back().back().is_any(&["of", "at"])
            && end.back().is_any(&["Court"])
        {
            at.back()
        } else {
            at
        };
        mentions.push(mention(start, end, &key));
        at = end;
        if let Some((alias, _)) =
            aliases::in_brackets(end, wording).filter(|&(_, is_announced)| is_announced || wording.language == "de")
        {
            let relation = Some((Relation::StandsFor, start.span_to(end)));
            mentions.push(Mention { relation, ..mention(alias.start, alias.end, &key) });
            *short_names
                .get_or_insert_with(|| Phrases::new(wording.stemmer))
                .meanings_mut(alias.start.text_to(alias.end)) = vec![key];
            at = alias.end;
        }
    }
    mentions
}

fn court<'a>(start: Cursor<'a>, table: &Phrases<Named>, country: &str, wording: &Wording) -> Parsed<'a, Key> {
    let (named, end) = names::look_up(table, start, country, None)?;
    if !named.is_incomplete {
        // The `Supreme Court of Canada` is not the one that a British or Indian judge calls the Supreme Court.
        let is_another =
            wording.language == "en" && end.is_any(&["of", "for"]) && end.next().skip_word(&["the"]).is_capital();
        return (!is_another && (start.is_capital() || wording.language == "cs")).then(|| (named.key.clone(), end));
    }
    let is_abbreviation = start.text().len() <= 2;
    if country == "in" && !end.is_any(&["of", "at", "for"]) {
        let state = Some(start.back()).filter(|at| {
            at.is_capital()
                && !at.is_any(&["The", "This", "That", "A", "Hon", "ble", "Learned", "Pradesh", "Haryana", "Kashmir"])
        })?;
        return Some((Key::new(format!("{}-{}", named.key, slug(state.text()))), end));
    }
    let (place, end) = place(end, wording).filter(|(_, end)| {
        !is_abbreviation || wording.language != "de" || !start.back().is_capital() && !end.is_mark('-')
    })?;
    Some((Key::new(format!("{}-{}", named.key, slug(place))), end))
}

/// `v Ústí nad Labem`, `pro Prahu 4`, `te 's-Gravenhage`, `Frankfurt am Main`, `of Gujarat`.
fn place<'a>(after_court: Cursor<'a>, wording: &Wording) -> Parsed<'a, &'a str> {
    let first = match wording.language {
        "cs" => after_court.word(&["v", "ve", "pro"]).or(Some(after_court).filter(|at| at.next().is_mark('-')))?,
        "en" => after_court.word(&["of", "at", "for"])?,
        _ => after_court.skip_word(&["te"]),
    };
    let name = first.mark('\'').and_then(|at| at.word(&["s"])).map_or(first, |at| at.skip('-'));
    if !name.is_capital()
        || name.starts_paragraph()
        || name.text().chars().skip(1).all(char::is_uppercase) && wording.language == "de"
        || name.is_any(&["Urteil", "Beschluss", "Urt", "Beschl"])
    {
        return None;
    }
    let mut end = name.next();
    for _ in 0..3 {
        let is_prefix = ["Bad", "Den", "New", "North", "South", "West", "Rhode"].contains(&end.back().text());
        end = match end.text() {
            "-" if end.is_glued() && end.next().is_word()
                || matches!(end.next().text(), "východ" | "západ" | "město" | "venkov" | "jih" | "sever") =>
            {
                end.next().next()
            }
            "nad" | "pod" | "am"
                if end.next().is_capital()
                    && end.next().text().len() > 3
                    && jurigraph_document::Date::month_named(end.next().text()).is_none() =>
            {
                end.next().next()
            }
            "Pradesh" => end.next(),
            _ if end.is_capital() && !end.starts_paragraph() && (is_prefix || wording.language == "cs") => end.next(),
            _ if name.text().starts_with("Prah") && end.number().is_some_and(|(district, _)| district <= 10) => {
                end.next()
            }
            _ => break,
        };
    }
    let start = if wording.language == "cs" { after_court } else { first };
    Some((start.text_to(end), end))
}

/// The key of the court that a publisher's metadata names.
pub fn court_key(name: &str, country: &str, wording: &Wording) -> Option<Key> {
    let tokens = lexer::tokenize(name);
    find(Cursor::first(&tokens), country, wording).into_iter().next()?.targets.pop().map(|target| target.key)
}

/// The court that a decision's own citation shows, as `410 U.S. 113` and `[2019] UKSC 41` do.
pub fn court_of_citation(key: &Key) -> Option<Key> {
    let (country, reporter) = key.jurisdiction().zip(key.reporter())?;
    // The first four volumes of the U.S. Reports have Pennsylvania's courts too.
    if (1..=4).any(|volume| key.as_str().starts_with(&format!("us/case/{volume}/us/"))) {
        return None;
    }
    let mut rows = include_str!("../../tables/court-series.tsv").lines().filter_map(|row| row.split_once('\t'));
    let (court, _) = rows.find(|(court, series)| court.starts_with(&country) && is_listed(reporter, series))?;
    Some(Key::new(court))
}

/// A name for a court's key. A place, and a court that is in no table, are as the key has them, so without accents.
pub fn court_name(key: &Key) -> Option<String> {
    let (name, place) = Names::courts().name_of(key).or_else(|| Some(("", key.as_str().split_once("/court/")?.1)))?;
    let words = place.split('-').filter(|word| !word.is_empty()).map(|word| match word {
        "v" | "ve" | "pro" | "nad" | "pod" | "am" | "s" | "of" | "the" | "for" | "and" | "van" | "voor" | "het" => {
            word.into()
        }
        _ => capitalized(word),
    });
    Some(std::iter::once(name.to_owned()).chain(words).collect::<Vec<String>>().join(" ").trim_start().into())
}
