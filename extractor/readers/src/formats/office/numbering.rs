//! Word's automatic numbering, which a file only describes (ECMA-376, part 1, section 17.9).

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::markup::Element;
use crate::outline::spell_count;

const LEVELS: usize = 9;

/// The `w:val` of a child.
pub fn setting<'a>(parent: Element<'a>, name: &str) -> Option<Cow<'a, str>> {
    parent.child(name)?.attribute("val")
}

fn number(parent: Element<'_>, name: &str) -> Option<usize> {
    setting(parent, name)?.parse().ok()
}

type ById<'a> = FxHashMap<Cow<'a, str>, Element<'a>>;

pub struct Numbering<'a> {
    styles: ById<'a>,
    default_style: Option<Element<'a>>,
    lists: ById<'a>,
    definitions: ById<'a>,
    /// The lists that share a definition count on from one another.
    counts: FxHashMap<Cow<'a, str>, [Option<usize>; LEVELS]>,
    /// The levels of lists whose own start has been used.
    restarted: Vec<(Cow<'a, str>, usize)>,
}

impl<'a> Numbering<'a> {
    pub fn new(styles: Element<'a>, numbering: Element<'a>) -> Self {
        let by_id = |top: Element<'a>, name: &str, id: &str| {
            let elements = top.children().flat_map(Element::children).filter(|element| element.name() == name);
            elements.filter_map(|element| Some((element.attribute(id)?, element))).collect()
        };
        Self {
            styles: by_id(styles, "style", "styleId"),
            default_style: styles.descendants().find(|style| {
                style.attribute("default").is_some() && style.attribute("type").is_some_and(|kind| kind == "paragraph")
            }),
            lists: by_id(numbering, "num", "numId"),
            definitions: by_id(numbering, "abstractNum", "abstractNumId"),
            counts: FxHashMap::default(),
            restarted: Vec::new(),
        }
    }

    /// The paragraph's own properties, then those of its style and of the styles that that is based on.
    fn properties(&self, paragraph: Element<'a>) -> impl Iterator<Item = Element<'a>> {
        let own = paragraph.child("pPr");
        let style = own.and_then(|own| self.styles.get(&setting(own, "pStyle")?)).or(self.default_style.as_ref());
        let styles = std::iter::successors(style, |style| self.styles.get(&setting(**style, "basedOn")?)).take(16);
        own.into_iter().chain(styles.filter_map(|style| style.child("pPr")))
    }

    pub fn heading_level(&self, paragraph: Element<'a>) -> Option<u8> {
        let level = self.properties(paragraph).find_map(|properties| number(properties, "outlineLvl"))?;
        // Long numbered paragraphs often borrow a heading's style.
        (level < LEVELS && paragraph.text()?.len() < 120).then_some(level as u8 + 1)
    }

    /// Counts the paragraph, and gives its label if it has one.
    pub fn next_label(&mut self, paragraph: Element<'a>) -> Option<String> {
        let numbered = || self.properties(paragraph).filter_map(|properties| properties.child("numPr"));
        let list_id = numbered().find_map(|numbered| setting(numbered, "numId"))?;
        let level = numbered().find_map(|numbered| number(numbered, "ilvl")).unwrap_or(0).min(LEVELS - 1);
        let list = *self.lists.get(&list_id)?;
        let (definition_id, definition) = self.definition(list)?;
        let at_level = |parent: Element<'a>, name: &str, level: usize| {
            parent.children().find(|child| {
                child.name() == name && child.attribute("ilvl").is_some_and(|own| own.parse() == Ok(level))
            })
        };
        let format = |level| {
            at_level(list, "lvlOverride", level)
                .and_then(|own| own.child("lvl"))
                .or_else(|| at_level(definition, "lvl", level))
        };
        let start = |level| format(level).and_then(|format| number(format, "start")).unwrap_or(1);

        let own_start = at_level(list, "lvlOverride", level).and_then(|own| number(own, "startOverride"));
        let restart = own_start.filter(|_| !self.restarted.contains(&(list_id.clone(), level)));
        self.restarted.extend(restart.map(|_| (list_id, level)));
        let counts = self.counts.entry(definition_id).or_default();
        counts[level] =
            Some(restart.or(counts[level].map(|count| count.saturating_add(1))).unwrap_or_else(|| start(level)));
        counts[level + 1..].fill(None);

        let style = |level| match format(level).and_then(|format| setting(format, "numFmt")).as_deref() {
            Some("lowerLetter") => 'a',
            Some("upperLetter") => 'A',
            Some("lowerRoman") => 'i',
            Some("upperRoman") => 'I',
            Some("bullet") => '•',
            _ => '1',
        };
        if style(level) == '•' {
            return Some("•".into());
        }
        let pattern: String = setting(format(level)?, "lvlText")?.chars().take(100).collect();
        let fill_in = |label: String, outer: usize| {
            label.replace(
                &format!("%{}", outer + 1),
                &spell_count(*counts[outer].get_or_insert_with(|| start(outer)), style(outer)),
            )
        };
        Some((0..=level).fold(pattern, fill_in))
    }

    /// A definition may only point to a style whose list has the real one.
    fn definition(&self, list: Element<'a>) -> Option<(Cow<'a, str>, Element<'a>)> {
        let of = |list: Element<'a>| {
            setting(list, "abstractNumId").and_then(|id| Some((id.clone(), *self.definitions.get(&id)?)))
        };
        let (id, definition) = of(list)?;
        let linked = || {
            of(*self
                .lists
                .get(&setting(self.styles.get(&setting(definition, "numStyleLink")?)?.find("numPr")?, "numId")?)?)
        };
        linked().or(Some((id, definition)))
    }
}
