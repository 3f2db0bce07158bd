//! The works and provisions behind publishers' URIs.

use jurigraph_document::{MentionKind, Target};
use jurigraph_ontology::{Key, path};

use crate::formats::juriconnect;
use crate::jurisdiction_code;
use crate::markup::Role;

/// A link to what the address names, or plain words if that is unknown.
pub fn link(address: Option<&str>) -> Role {
    address.and_then(target).map_or(Role::Inline, link_to)
}

pub fn link_to(target: Target) -> Role {
    Role::Link(target.kind(), target)
}

/// A link to the part of this document that has the anchor.
pub fn link_inside(anchor: &str) -> Role {
    Role::Link(MentionKind::Act, Target { key: Key::this_document(), path: anchor.into() })
}

pub fn target(address: &str) -> Option<Target> {
    let after = |marker: &str| address.split_once(marker).map(|(_, rest)| rest);
    if let Some(rest) = after("legislation.gov.uk/") {
        uk_legislation(rest)
    } else if let Some(rest) = after("caselaw.nationalarchives.gov.uk/") {
        uk_judgment(rest).map(Target::from)
    } else if let Some(rest) = after("CELEX:").or(after("CELEX%3A")).or(after("/celex/")) {
        let number = rest.split(|character: char| !character.is_ascii_alphanumeric()).next()?;
        (number.len() > 6).then(|| Key::new(format!("eu/celex/{}", number.to_uppercase())).into())
    } else if let Some(rest) = after("data.europa.eu/eli/") {
        eu_act(&rest.split('/').collect::<Vec<_>>()).map(Target::from)
    } else if let Some(start) = address.find("ECLI:") {
        jurigraph_citations::keys_of(address[start..].split(['&', '#', '/']).next()?, None).pop().map(Target::from)
    } else if address.contains(":BWB") {
        juriconnect(address)
    } else {
        address.strip_prefix("/us/").and_then(us_law).or_else(|| akoma_ntoso(address))
    }
}

fn with_subdivisions<'a>(path: &mut String, numbers: impl Iterator<Item = &'a str>) {
    for (depth, number) in numbers.enumerate() {
        path::push(path, if depth == 0 { "para" } else { "point" }, number);
    }
}

/// The segments of a legislation.gov.uk path that name a version or a view.
pub fn is_uk_view(segment: &str) -> bool {
    let is_date = segment.len() == 10 && segment.as_bytes()[4] == b'-';
    is_date
        || segment.starts_with("data.")
        || matches!(segment, "" | "made" | "enacted" | "adopted" | "created" | "prospective")
}

/// `id/ukpga/2010/15/section/13/1`
fn uk_legislation(address: &str) -> Option<Target> {
    let segments: Vec<_> = address
        .trim_start_matches("id/")
        .split(['#', '?'])
        .next()?
        .split('/')
        .filter(|segment| !is_uk_view(segment))
        .collect();
    let length = match segments[..] {
        ["eut", ..] => 2,
        [_, reign, ..] if reign.starts_with(char::is_alphabetic) => 4,
        _ => 3,
    };
    let key = Key::new(format!("uk/{}", segments.get(..length)?.join("/")));
    let (mut path, mut rest) = (String::new(), segments[length..].iter().copied());
    while let Some((name, number)) = rest.next().zip(rest.next()) {
        let step = match name {
            "section" => "sec",
            "article" | "regulation" | "rule" => "art",
            "schedule" | "annex" => "sched",
            "paragraph" => "para",
            "part" => "part",
            "chapter" => "chap",
            _ => break,
        };
        path::push(&mut path, step, number);
        if matches!(step, "sec" | "art") {
            with_subdivisions(&mut path, &mut rest);
        } else if step == "para" {
            rest.by_ref().for_each(|number| path::push(&mut path, "point", number));
        }
    }
    Some(Target { key, path })
}

/// `ewca/civ/2022/24`. As in a neutral citation, only the Court of Appeal's divisions number their cases apart.
fn uk_judgment(address: &str) -> Option<Key> {
    let (court, year, number) =
        match address.trim_start_matches("id/").trim_end_matches('/').split('/').collect::<Vec<_>>()[..] {
            ["ewca", division, year, number] => (format!("ewca{division}"), year, number),
            [court, year, number] | [court, _, year, number] => (court.into(), year, number),
            _ => return None,
        };
    Some(Key::case("uk", year.parse::<u16>().ok()?, &court, number.parse::<u32>().ok()?))
}

/// `usc/t42/s1988/b`, `pl/111/148` or `bill/119/hr/100`, as USLM has them after `/us/`.
fn us_law(address: &str) -> Option<Target> {
    let address = address.replace('–', "-");
    let segments: Vec<_> = address.split('/').collect();
    let (key, rest) = match &segments[..] {
        [code @ ("usc" | "cfr"), title, rest @ ..] => (format!("us/{code}/{}", title.trim_start_matches('t')), rest),
        [series @ ("pl" | "stat" | "fr"), volume, number, rest @ ..] => {
            (format!("us/{series}/{volume}/{number}"), rest)
        }
        ["bill", congress, series, number, rest @ ..] => (format!("us/bill/{congress}/{series}/{number}"), rest),
        _ => return None,
    };
    let numbered = |segment: &'_ str, prefix: &str| {
        Some(segment.strip_prefix(prefix).filter(|number| number.starts_with(|c: char| c.is_ascii_digit()))?.to_owned())
    };
    let mut path = String::new();
    if let Some((at, number)) = rest.iter().enumerate().find_map(|(at, segment)| Some((at, numbered(segment, "s")?))) {
        path::push(&mut path, "sec", &number);
        with_subdivisions(
            &mut path,
            rest[at + 1..]
                .iter()
                .copied()
                .take_while(|label| label.len() <= 4 && !matches!(*label, "" | "note" | "nt")),
        );
    } else if let Some(number) = rest.iter().find_map(|segment| numbered(segment, "ch")) {
        path::push(&mut path, "chap", &number);
    }
    Some(Target { key: Key::new(key), path })
}

/// `reg/2016/679/oj` or `directive/ep/2014/92`.
fn eu_act(segments: &[&str]) -> Option<Key> {
    let kind = [("reg", "R"), ("dir", "L"), ("dec", "D")]
        .iter()
        .find(|(start, _)| segments.first().is_some_and(|name| name.starts_with(start)))?
        .1;
    let mut numbers = segments.iter().filter_map(|segment| segment.split('-').next()?.parse::<u32>().ok());
    let (year, number) = numbers.next().zip(numbers.next())?;
    Some(Key::celex(3, if year < 100 { year + 1900 } else { year }, kind, number))
}

/// `/akn/it/act/legge/stato/1941-04-22/633/!main#art_5`, with or without `/akn`.
fn akoma_ntoso(address: &str) -> Option<Target> {
    let (work, fragment) = address.split_once(['#', '~']).unwrap_or((address, ""));
    let segments = work.strip_prefix('/')?.trim_start_matches("akn/").split('/').filter(|segment| !segment.is_empty());
    let segments: Vec<_> = segments.take_while(|segment| !segment.contains(['@', '!']) && *segment != "main").collect();
    let (place, rest) = segments.split_first().filter(|(_, rest)| rest.len() >= 2)?;
    let (country, locality) = place.split_once('-').unwrap_or((place, ""));
    let country = jurisdiction_code(country).ok().filter(|country| country.len() == 2)?;
    let key = match (&*country, rest) {
        ("eu", ["act", kind @ ..]) => eu_act(kind)?,
        ("us", ["usc", title, ..]) => Key::new(format!("us/usc/{}", title.trim_start_matches("title_"))),
        ("us", ["act", .., law])
            if let Some((congress, number)) = law.split_once('-').filter(|(congress, _)| congress.len() < 4) =>
        {
            Key::new(format!("us/pl/{congress}/{number}"))
        }
        ("us", ["act", congress, number]) if let Some(congress) = congress.strip_prefix("pl_") => {
            Key::new(format!("us/pl/{congress}/{number}"))
        }
        // Without a number of its own, the address would be that of every act of the year.
        (_, [.., last]) if rest.len() >= 3 || !last.bytes().all(|byte| byte.is_ascii_digit()) => Key::new(
            [&[&*country, "akn", locality], rest]
                .concat()
                .into_iter()
                .filter(|segment| !segment.is_empty())
                .collect::<Vec<_>>()
                .join("/"),
        ),
        _ => return None,
    };
    let mut path = String::new();
    for (step, number) in fragment.split("__").filter_map(|step| step.split_once('_')) {
        match step {
            "art" | "sec" | "para" | "point" => path::push(&mut path, step, number),
            "subsec" => path::push(&mut path, "para", number),
            _ => {}
        }
    }
    Some(Target { key, path })
}
