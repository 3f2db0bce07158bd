//! Tells an act that a bill amends from one that it only cites, by the English words around the mention.

use jurigraph_document::{Mention, MentionKind};

/// How far the words that decide may be from the mention.
const REACH: usize = 300;
/// A title or a summary, which says what the bill amends, is within this many bytes of the start.
const OPENING: usize = 1000;

const ANNOUNCEMENTS: &[&str] =
    &["act to amend", "bill to amend", "act to repeal", "bill to repeal", "enactment amends", "enactment repeals"];
/// What follows these only says how the provision came about.
const ASIDES: &[&str] =
    &["as amended by", "as added by", "as enacted by", "as inserted by", "as redesignated by", "as defined in"];

pub fn amends(text: &str, mention: &Mention) -> bool {
    let before = &text[text.ceil_char_boundary(mention.span.start.saturating_sub(REACH))..mention.span.start];
    let before = before.rsplit('\n').next().unwrap_or_default().to_lowercase();
    let after = &text[mention.span.end..text.floor_char_boundary(mention.span.end + REACH)];
    let after = after.split('\n').next().unwrap_or_default();
    let lead = before.trim_end().trim_end_matches("the").trim_end();
    let is_announced =
        matches!(lead, "to amend" | "to repeal") || ANNOUNCEMENTS.iter().any(|words| lead.ends_with(words));
    let is_aside = ASIDES.iter().any(|words| before.rsplit_once(words).is_some_and(|(_, rest)| !rest.contains(". ")));
    // A bill names an act in full before it says "the Act", and which act that stands for is less sure.
    let is_named =
        !["the Act", "that Act", "this Act", "such Act"].iter().any(|words| text[mention.span].ends_with(words));
    mention.kind == MentionKind::Act
        && is_named
        && (is_announced && mention.span.start < OPENING || !is_aside && is_changed(after))
}

/// Whether `is amended` or the like follows, after any brackets and any aside between commas.
fn is_changed(after: &str) -> bool {
    let mut depth = 0;
    let outside_brackets: String = after
        .chars()
        .filter(|&character| {
            depth = (depth + i32::from(character == '(') - i32::from(character == ')')).max(0);
            depth == 0 && character != ')'
        })
        .collect();
    let rest = outside_brackets.trim_start();
    let has_aside = [", as ", ", chapter ", ", being "].iter().any(|start| rest.starts_with(start));
    let rest = rest.find(", is ").or(rest.find(", are ")).filter(|_| has_aside).map_or(rest, |end| &rest[end..]);
    let mut words =
        rest.trim_start_matches(',').split_whitespace().filter(|word| !matches!(*word, "each" | "hereby" | "further"));
    matches!(words.next(), Some("is" | "are"))
        && words
            .next()
            .is_some_and(|verb| ["amended", "repealed", "replaced"].iter().any(|known| verb.starts_with(known)))
}

#[cfg(test)]
mod tests {
    use jurigraph_document::{Origin, Span};

    use super::*;

    #[test]
    fn only_the_act_that_is_changed_counts() {
        for (marked, expected) in [
            ("An Act to amend the [Ferry Act] (fares)", true),
            ("[Section 2 of the Ferry Act] (77 U.S.C. 2(a)) is amended—", true),
            ("Section 2 of the Ferry Act ([77 U.S.C. 2(a)]) is further amended by", true),
            ("The [Ferry Act], chapter 2 of the Statutes of Canada, 2019, is repealed.", true),
            ("[Section 2 of the Ferry Act], as added by section 1 of the Toll Act, is amended", true),
            ("Section 2 of the Ferry Act, as added by [section 1 of the Toll Act], is amended", false),
            ("Nothing in this Act shall be construed to amend the [Ferry Act].", false),
            ("[Section 2 of the Act] is repealed.", false),
            ("A vessel under the [Ferry Act] is exempt.\nSection 3 is amended", false),
        ] {
            let span = Span::new(marked.find('[').unwrap(), marked.find(']').unwrap() - 1);
            let mention = Mention::new(MentionKind::Act, span, Origin::Publisher, Vec::new());
            assert_eq!(amends(&marked.replace(['[', ']'], ""), &mention), expected, "{marked}");
        }
    }
}
