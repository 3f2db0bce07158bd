//! Cuts a document into sentences, without its headings and labels, and hangs a list's items under their lead-in.

use jurigraph_document::text::is_among;
use jurigraph_document::{Document, PartKind, Span};
use jurigraph_learn::words;

/// A word that ends in a point without ending a sentence. Initials and `e.g.` are told by their shape.
const ABBREVIATIONS: &str = "art. artt. nr. nrs. stb. stcrt. trb. jo. blz. resp. bijv. evt. ca. etc. enz. incl. excl. mr. dr. prof. \
    no. nos. sec. secs. ss. sch. para. paras. reg. regs. ch. pt. pub. stat. seq. inc. co. ltd. st. cf. vol. app. approx.";

const MOST_LEVELS: usize = 6;

#[derive(Clone, Debug, Default)]
pub struct Sentence {
    pub words: Vec<Span>,
    /// The list that it leads into.
    pub items: Vec<Sentence>,
}

impl Sentence {
    /// The words of each whole sentence that it makes with its items.
    pub fn readings(&self) -> Vec<Vec<Span>> {
        let lead_in = &self.words[..self.words.len() - usize::from(!self.items.is_empty())];
        let joined = self.items.iter().flat_map(Self::readings).map(|item| [lead_in, &item].concat());
        if self.items.is_empty() { vec![self.words.clone()] } else { joined.collect() }
    }
}

fn is_abbreviation(word: &str) -> bool {
    let is_initials =
        word.split_terminator('.').all(|letter| letter.len() == 1 && letter.starts_with(char::is_alphabetic));
    is_initials && (word.len() > 2 || word.starts_with(char::is_uppercase) || word == "s.")
        || is_among(word, ABBREVIATIONS)
}

/// The length of the label that starts the text, and a sign for its style.
fn label(text: &str) -> Option<(usize, (char, bool))> {
    let word = text.split(char::is_whitespace).next()?;
    let (opens, inner) = (word.starts_with('('), word.trim_start_matches('(').trim_end_matches(['.', ')', '°', 'º']));
    let is_closed = word.ends_with(['.', ')', '°', 'º']);
    let style = match inner.chars().next()? {
        '-' | '–' | '•' | '*' if word.chars().count() == 1 => '-',
        '0'..='9'
            if inner.len() <= 4
                && (is_closed
                    || text[word.len()..]
                        .trim_start()
                        .starts_with(|next: char| next.is_uppercase() || next == '(')) =>
        {
            if word.contains(['°', 'º']) { '°' } else { '0' }
        }
        _ if !is_closed => return None,
        'i' | 'v' | 'x'
            if opens && inner.bytes().all(|letter| b"ivx".contains(&letter)) && (inner.len() > 1 || inner == "i") =>
        {
            'i'
        }
        letter
            if inner.len() <= 2
                && letter.is_ascii_alphabetic()
                && inner.chars().all(|other| other == letter || opens) =>
        {
            if letter.is_lowercase() {
                'a'
            } else {
                'A'
            }
        }
        _ => return None,
    };
    Some((word.len(), (style, opens)))
}

/// The stretches that are prose: no headings, notes or title block.
fn blocks(document: &Document) -> Vec<Span> {
    let text = &document.text;
    let is_marked = document.parts.iter().any(|part| !part.kind.is_grouping() && part.number.is_some());
    let hidden = document.parts.iter().map(|part| {
        let is_aside = part.kind.is_note()
            || is_marked
                && matches!(part.kind, PartKind::Header | PartKind::Preamble | PartKind::Closing | PartKind::Recital);
        let start = &text[part.span.start..text.floor_char_boundary(part.span.start + 24)];
        let number = part
            .number
            .as_deref()
            .filter(|_| !part.kind.is_run_in())
            .and_then(|number| Some(start.find(number)? + number.len()));
        Span::new(
            part.span.start,
            if is_aside { part.span.end } else { part.body_start.max(part.span.start + number.unwrap_or(0)) },
        )
    });
    let (mut blocks, mut done) = (Vec::<Span>::new(), 0);
    for hidden in hidden.filter(|span| !span.is_empty()).chain([Span::new(text.len(), text.len())]) {
        let (mut start, mut goes_on) = (done, false);
        for line in text[done..hidden.start.max(done)].split_inclusive('\n') {
            let (span, words) = (Span::new(start, start + line.len()), line.trim());
            match blocks.last_mut() {
                Some(open) if goes_on && !words.is_empty() && label(words).is_none() => open.end = span.end,
                _ => blocks.push(span),
            }
            (start, goes_on) = (span.end, !words.is_empty() && !words.ends_with([':', ';']));
        }
        done = done.max(hidden.end);
    }
    blocks
}

fn words_of(text: &str, block: Span) -> Vec<Span> {
    let mut spans = Vec::new();
    for word in words::split(&text[block], is_abbreviation) {
        let (start, end) = (block.start + word.start, block.start + word.end);
        let form = &text[start..end];
        let clitic = ["'s", "’s"]
            .into_iter()
            .find(|clitic| form.ends_with(clitic) && is_possessive(form))
            .or((form == "cannot").then_some("not"));
        let cut = end - clitic.map_or(0, str::len);
        spans.extend([Span::new(start, cut), Span::new(cut, end)].into_iter().filter(|span| !span.is_empty()));
    }
    spans
}

/// A Dutch plural such as `risico's` has a vowel before its apostrophe.
fn is_possessive(form: &str) -> bool {
    !form.trim_end_matches(['s', '\'', '’']).ends_with(['a', 'i', 'o', 'u'])
}

pub fn sentences(document: &Document) -> Vec<Sentence> {
    let text = &document.text;
    // The lead-ins that are open, each with the style of its items' labels.
    let (mut done, mut open) = (Vec::new(), Vec::<(Sentence, Option<(char, bool)>)>::new());
    let mut close = |open: &mut Vec<(Sentence, _)>, level: usize| {
        while let Some((sentence, _)) = open.pop() {
            match open.last_mut() {
                Some((lead_in, _)) => lead_in.items.push(sentence),
                None => done.push(sentence),
            }
            if open.len() <= level {
                break;
            }
        }
    };
    let mut last_end = 0;
    for block in blocks(document) {
        let (mut rest, mut style) =
            (text[block].trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '.' | '—')), None);
        while let Some((length, own)) = label(rest) {
            (rest, style) = (rest[length..].trim_start(), style.or(Some(own)));
        }
        let words = words_of(text, Span::new(block.end - rest.len(), block.end));
        if words.is_empty() {
            continue;
        }
        let follows_heading = !text[std::mem::replace(&mut last_end, block.end)..block.start].trim().is_empty();
        let is_level = |own: &Option<(char, bool)>| {
            *own == style || matches!((own, style), (Some(('a', true)), Some(('i', true))))
        };
        let level = match open.last() {
            _ if follows_heading => 0,
            Some((last, _))
                if matches!(&text[last.words[last.words.len() - 1]], ":" | "—" | "-" | "–")
                    && open.len() < MOST_LEVELS
                    && (style.is_some() || !rest.starts_with(char::is_uppercase)) =>
            {
                open.len()
            }
            _ => open
                .iter()
                .skip(1)
                .rposition(|(_, own)| *own == style)
                .or_else(|| open.iter().skip(1).rposition(|(_, own)| is_level(own)))
                .map_or(0, |level| level + 1),
        };
        let ends = |word: &Span, next: &Span| {
            matches!(&text[*word], "." | "?" | "!") && text[*next].starts_with(char::is_uppercase)
        };
        for (index, words) in
            words.chunk_by(|word, next| !ends(word, next)).flat_map(|words| words.chunks(crate::MOST_WORDS)).enumerate()
        {
            let level = if index == 0 { level } else { 0 };
            if open.len() > level {
                close(&mut open, level);
            }
            open.push((Sentence { words: words.to_vec(), items: Vec::new() }, style));
        }
    }
    close(&mut open, 0);
    done
}
