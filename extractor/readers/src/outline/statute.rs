//! Chapters, articles, sections and the lists inside them.

use jurigraph_document::{PartKind, Span};
use rustc_hash::FxHashMap;

use super::markers::{self, Counting, Heading, Label, Style};
use super::{Line, Outline};
use crate::builder::one_line;

/// Gives `false`, and adds nothing, if the text has no articles or sections.
pub fn recover(lines: &[Line<'_>], outline: &mut Outline) -> bool {
    let mut headings = candidates(lines);
    drop_table_of_contents(&mut headings);
    demote_grouping_sections(&mut headings);
    drop_out_of_sequence(&mut headings);
    if !headings.iter().any(|(_, heading)| is_unit(heading.kind)) {
        return false;
    }

    let mut nesting =
        Nesting { outline, order: vec![PartKind::Schedule], kinds: Vec::new(), lists: Vec::new(), has_lead_in: false };
    let mut headings = headings.into_iter().peekable();
    let mut index = 0;
    while let Some(line) = lines.get(index) {
        if let Some((_, heading)) = headings.next_if(|(at, _)| *at == index) {
            let next = lines.get(index + 1).filter(|_| headings.peek().is_none_or(|(at, _)| *at > index + 1));
            index += nesting.heading(heading, line, next);
        } else {
            nesting.body(line, line.text, line.may_start);
        }
        index += 1;
    }
    true
}

/// Adds the paragraphs and items of the one open article.
pub fn recover_lists(lines: &[Line<'_>], outline: &mut Outline) {
    let mut nesting =
        Nesting { outline, order: Vec::new(), kinds: vec![PartKind::Article], lists: Vec::new(), has_lead_in: false };
    lines.iter().for_each(|line| nesting.body(line, line.text, line.may_start));
}

fn is_unit(kind: PartKind) -> bool {
    matches!(kind, PartKind::Article | PartKind::Section)
}

type Headings<'a> = Vec<(usize, Heading<'a>)>;

fn candidates<'a>(lines: &[Line<'a>]) -> Headings<'a> {
    let numbered = lines.iter().enumerate();
    let named = numbered.clone().filter_map(|(index, line)| Some((index, markers::heading(line.text)?)));
    let mut headings: Headings<'_> =
        named.filter(|(index, heading)| lines[*index].may_start || heading.rest.is_empty()).collect();
    // Commonwealth acts give a section its number alone.
    if headings.iter().filter(|(_, heading)| is_unit(heading.kind)).count() < 2 {
        headings.retain(|(_, heading)| !is_unit(heading.kind) || heading.number.as_deref() == Some("1"));
        if !headings.iter().any(|(_, heading)| is_unit(heading.kind)) {
            headings.extend(numbered.filter(|(_, line)| line.may_start).filter_map(|(index, line)| {
                let label = markers::label(line.text).filter(|label| {
                    !label.is_bracketed() && label.rest.starts_with(|c: char| c.is_uppercase() || c == '(')
                })?;
                label.readings().find(|(style, _)| style.counting == Counting::Arabic)?;
                Some((index, Heading { kind: PartKind::Section, number: Some(label.number.into()), rest: label.rest }))
            }));
            headings.sort_by_key(|(index, _)| *index);
        }
    }
    headings
}

/// Drops each dense run of headings that all come again later.
fn drop_table_of_contents(headings: &mut Headings<'_>) {
    let identity = |heading: &Heading<'_>| (heading.kind, heading.number.clone());
    let last_seen: FxHashMap<_, _> = headings.iter().map(|(index, heading)| (identity(heading), *index)).collect();
    let mut keep = vec![true; headings.len()];
    let mut start = 0;
    while start < headings.len() {
        // The contents end where their first entry comes again.
        let is_entry = |at: usize| {
            let (index, heading) = &headings[at];
            let is_dense =
                at == start || index - headings[at - 1].0 <= 4 && identity(heading) != identity(&headings[start].1);
            is_dense && (last_seen[&identity(heading)] > *index || at > start && heading.kind == PartKind::Schedule)
        };
        let length = (start..headings.len()).take_while(|&at| is_entry(at)).count();
        let run = &headings[start..start + length];
        let units = run.iter().filter(|(_, heading)| is_unit(heading.kind));
        let is_listed = |pair: &[(usize, Heading<'_>)]| pair[1].0 - pair[0].0 <= 2;
        if units.count() >= 3
            && run.windows(2).filter(|pair| is_listed(pair)).count() * 4 >= (length - 1) * 3
            && headings[..start].iter().all(|(_, heading)| !is_unit(heading.kind) || start < 4)
        {
            keep[start..start + length].fill(false);
            break;
        }
        start += length.max(1);
        if start > 16 {
            break;
        }
    }
    let mut keep = keep.into_iter();
    headings.retain(|_| keep.next().unwrap_or(true));
}

/// In EU and Dutch law a section groups articles. In German and US law an article groups sections.
fn demote_grouping_sections(headings: &mut Headings<'_>) {
    let count = |kind| headings.iter().filter(|(_, heading)| heading.kind == kind).count();
    let leads_article = |pair: &[(usize, Heading<'_>)]| {
        pair[0].1.kind == PartKind::Section && pair[1].1.kind == PartKind::Article && pair[1].0 - pair[0].0 <= 2
    };
    if headings.windows(2).filter(|pair| leads_article(pair)).count() * 2 > count(PartKind::Section)
        && count(PartKind::Article) > 0
    {
        headings
            .iter_mut()
            .filter(|(_, heading)| heading.kind == PartKind::Section)
            .for_each(|(_, heading)| heading.kind = PartKind::Subdivision);
    }
}

/// Drops the articles and sections that are quoted or cited, which shows in their numbers.
fn drop_out_of_sequence(headings: &mut Headings<'_>) {
    let ranks: Vec<_> =
        headings.iter().map(|(_, heading)| markers::rank(heading.number.as_deref().unwrap_or_default())).collect();
    let mut last: FxHashMap<PartKind, &[u32]> = FxHashMap::default();
    let mut previous_kind = None;
    let mut keep = Vec::with_capacity(headings.len());
    for (position, (_, heading)) in headings.iter().enumerate() {
        let (kind, rank) = (heading.kind, &ranks[position][..]);
        let before = last.get(&kind).copied().unwrap_or_default();
        let upcoming = (position + 1..headings.len()).take(6).take_while(|&later| headings[later].1.kind == kind);
        let jumps_ahead = upcoming.map(|later| &ranks[later][..]).any(|later| {
            before < later
                && later < rank
                && later.first() <= before.first().map(|first| first + 1).or(Some(1)).as_ref()
        });
        let restarts = previous_kind != Some(kind) && rank.iter().all(|&field| field <= 1);
        let is_kept = !is_unit(kind) || restarts || rank > before && !jumps_ahead;
        if is_kept {
            if kind == PartKind::Schedule {
                last.clear();
            }
            last.insert(kind, rank);
            previous_kind = Some(kind);
        }
        keep.push(is_kept);
    }
    let mut keep = keep.into_iter();
    headings.retain(|_| keep.next().unwrap_or(true));
}

struct Nesting<'a> {
    outline: &'a mut Outline,
    /// The grouping kinds from outer to inner, as this text has them.
    order: Vec<PartKind>,
    /// The open parts that have headings.
    kinds: Vec<PartKind>,
    /// The open lists inside them, with the value of the current entry.
    lists: Vec<(Style, u32)>,
    /// Whether the current article has text before its first list.
    has_lead_in: bool,
}

impl Nesting<'_> {
    fn level(&mut self, kind: PartKind) -> usize {
        match kind {
            PartKind::Article => usize::MAX - 1,
            PartKind::Section => usize::MAX,
            _ => self.order.iter().position(|&known| known == kind).unwrap_or_else(|| {
                self.order.push(kind);
                self.order.len() - 1
            }),
        }
    }

    /// Opens a part, and gives how many further lines its heading took.
    fn heading(&mut self, heading: Heading<'_>, line: &Line<'_>, next: Option<&Line<'_>>) -> usize {
        let level = self.level(heading.kind);
        while self.kinds.last().copied().is_some_and(|open| self.level(open) >= level) {
            self.kinds.pop();
        }
        self.outline.close_to(self.kinds.len());
        self.kinds.push(heading.kind);
        self.lists.clear();
        self.has_lead_in = false;

        let is_title = |text: &str| {
            let is_shouted = !text.contains(char::is_lowercase);
            let is_sentence = text.ends_with([':', ';', ',', '—']) || text.ends_with('.') && !is_shouted;
            text.len() < 200 && markers::label(text).is_none() && (!is_sentence || heading.kind.is_grouping())
        };
        let title_line = next.filter(|next| {
            heading.rest.is_empty()
                && (next.heading.is_some() || is_title(next.text) && (next.text.len() < 70 || next.follows_blank))
        });
        let part = self.outline.open(heading.kind, heading.number, line.span);
        if let Some(title) = title_line {
            (part.heading, part.body_start) = (Some(one_line(title.text)), title.span.end);
            self.outline.extend(title.span);
        } else if heading.rest.is_empty() || is_title(heading.rest) {
            part.heading = Some(one_line(heading.rest.trim_end_matches('.'))).filter(|title| !title.is_empty());
            part.body_start = line.span.end;
        } else {
            self.body(line, heading.rest, true);
        }
        usize::from(title_line.is_some())
    }

    /// Takes `text`, which is the whole of `line` or its end.
    fn body(&mut self, line: &Line<'_>, mut text: &str, may_start: bool) {
        let mut may_continue = true;
        while let Some(label) = markers::label(text).filter(|_| !self.kinds.is_empty()) {
            let Some((depth, reading)) = self.place(&label, may_start, may_continue) else { break };
            self.lists.truncate(depth);
            self.lists.push(reading);
            self.outline.close_to(self.kinds.len() + depth);
            let is_paragraph =
                depth == 0 && (!self.has_lead_in || reading.0.counting == Counting::Arabic && label.is_bracketed());
            let kind = if is_paragraph { PartKind::Paragraph } else { PartKind::Item };
            self.outline.open(kind, Some(label.number.into()), Span::new(line.span.end - text.len(), line.span.end));
            (text, may_continue) = (label.rest, false);
        }
        self.has_lead_in |= self.lists.is_empty();
        if self.outline.depth() == 0 {
            self.outline.open(PartKind::Preamble, None, line.span);
        }
        self.outline.extend(line.span);
    }

    /// The depth of the list that the label goes on or starts.
    fn place(&self, label: &Label<'_>, may_start: bool, may_continue: bool) -> Option<(usize, (Style, u32))> {
        if label.is_bare() && !label.rest.starts_with(char::is_uppercase) {
            return None;
        }
        let is_inserted = label.number.starts_with(|c: char| c.is_ascii_digit())
            && !label.number.ends_with(|c: char| c.is_ascii_digit())
            || label.number.contains('.');
        let goes_on = |most_step: u32| {
            self.lists.iter().enumerate().rev().filter(|_| may_continue).find_map(|(depth, &(style, value))| {
                let fits = |&(other, next): &(Style, u32)| {
                    other == style && (value + u32::from(!is_inserted)..=value + most_step).contains(&next)
                };
                Some((depth, label.readings().find(fits)?))
            })
        };
        let is_new = |&(style, value): &(Style, u32)| value == 1 && self.lists.iter().all(|(open, _)| *open != style);
        let starts = || Some((self.lists.len(), label.readings().find(is_new)?));
        goes_on(1).or_else(|| starts().or_else(|| goes_on(3)).filter(|_| may_start))
    }
}
