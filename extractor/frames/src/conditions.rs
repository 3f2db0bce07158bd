//! Conditional clauses and lists of grounds, as preconditions.

use jurigraph_document::{Condition, Role, Span};
use jurigraph_syntax::Sentence;

use crate::lexicon::Lexicon;
use crate::sentence::{Parsed, label_of};

/// How many words the marker that starts here has, and whether it marks an exception.
fn marker(words: &[String], lexicon: &Lexicon) -> Option<(usize, bool)> {
    lexicon
        .exceptions
        .phrase_at(words)
        .map(|length| (length, true))
        .or_else(|| Some((lexicon.conditions.phrase_at(words)?, false)))
}

fn negated(condition: Condition, is_exception: bool) -> Condition {
    if is_exception { Condition::Not(condition.into()) } else { condition }
}

/// The sentence's precondition, and for each word whether it is in that.
pub fn in_sentence(parsed: &Parsed<'_>) -> (Option<Condition>, Vec<bool>) {
    let (mut conditions, mut is_inside) = (Vec::new(), vec![false; parsed.len()]);
    for start in 0..parsed.len() {
        let Some((length, is_exception)) = marker(&parsed.lower[start..], parsed.lexicon).filter(|_| !is_inside[start])
        else {
            continue;
        };
        let Some(end) = clause_end(parsed, start, length) else { continue };
        is_inside[start..end].fill(true);
        conditions.extend(coordinated(parsed, start + length, end).map(|condition| negated(condition, is_exception)));
    }
    (Condition::of(conditions, Condition::And), is_inside)
}

fn clause_end(parsed: &Parsed<'_>, start: usize, length: usize) -> Option<usize> {
    let is_finite = |word: usize| crate::order::is_finite(parsed, word);
    let head = parsed.ancestors(start).find(|&head| head >= start + length);
    // These words have other uses: `als bedoeld in`, `the place where`.
    if matches!(&*parsed.lower[start], "als" | "where" | "when" | "once") {
        let is_clause =
            |&head: &usize| parsed.relation(head) == "advcl" && parsed.under(head, &["nsubj"]).next().is_some();
        head.filter(is_clause)
            .filter(|_| parsed.lower.get(start + 1).is_none_or(|next| !next.starts_with("bedoeld")))
            .or((start == 0).then_some(0))?;
    }
    let has_main_clause_before = (0..start).any(is_finite);
    if parsed.lexicon.is_dutch && !has_main_clause_before {
        // The main clause opens with its finite verb, after a comma and the condition's own verb.
        let own_verb = (start..parsed.len()).find(|&word| is_finite(word)).unwrap_or(parsed.len());
        let opens_main =
            |&word: &usize| parsed.lower[word - 1] == "," && is_finite(word) && !parsed.is(word + 1, &["PUNCT"]);
        if let Some(main) = (own_verb + 1..parsed.len()).find(opens_main) {
            return Some(main);
        }
    }
    let by_tree =
        head.filter(|&head| parsed.words[head].head.is_some()).and_then(|head| parsed.subtree(head, |_| true).pop());
    let by_comma =
        || (start + length..parsed.len()).find(|&word| parsed.lower[word] == ",").filter(|_| !has_main_clause_before);
    Some(by_tree.or_else(by_comma).map_or(parsed.len(), |last| last + 1))
}

/// Splits a clause where a conjunction joins two verbs. `and` binds before `or`.
fn coordinated(parsed: &Parsed<'_>, start: usize, end: usize) -> Option<Condition> {
    let joins_clauses = |&word: &usize| {
        let is_clause = |head: usize| {
            parsed.relation(head) == "conj" && parsed.under(head, &["nsubj", "obj", "cop"]).next().is_some()
        };
        let is_top = |head: usize| parsed.ancestors(head).take_while(|above| (start..end).contains(above)).count() == 1;
        parsed.relation(word) == "cc" && parsed.words[word].head.is_some_and(|head| is_clause(head) && is_top(head))
    };
    let (mut alternatives, mut together, mut from) = (Vec::new(), Vec::new(), start);
    for cut in (start..end).filter(joins_clauses).chain([end]) {
        let fact = parsed.role(&(from..cut).collect::<Vec<_>>());
        together.extend(fact.label.is_some().then_some(Condition::Fact(fact)));
        if cut == end || parsed.lexicon.or.has(&parsed.lower[cut]) {
            alternatives.extend(Condition::of(std::mem::take(&mut together), Condition::And));
        }
        from = cut + 1 + usize::from(parsed.lower.get(cut + 1).is_some_and(|next| next == "wel"));
    }
    Condition::of(alternatives, Condition::Or)
}

/// If a lead-in opens a list of conditions, gives its words before that and the conditions.
pub fn listed<'a>(
    text: &str,
    lead_in: &'a [Span],
    items: &[Sentence],
    lexicon: &Lexicon,
) -> Option<(&'a [Span], Condition)> {
    let lower: Vec<_> = lead_in.iter().map(|&word| text[word].to_lowercase()).collect();
    // The marker may have a few words after it, which each item continues: `indien de vreemdeling:`.
    let is_open =
        |&start: &usize| start > 2 && (lower[start] != "als" && lower[start] != "where" || start + 1 == lower.len());
    let marked = (lower.len().saturating_sub(14)..lower.len())
        .filter(is_open)
        .find_map(|start| Some((start, marker(&lower[start..], lexicon)?)));
    let announces =
        || lower.windows(2).any(|pair| matches!(&*pair[0], "volgende" | "following") && lexicon.grounds.has(&pair[1]));
    let (end, (length, is_exception)) = marked.or_else(|| announces().then_some((lower.len(), (0, false))))?;
    // Grounds are alternatives, unless the list says otherwise or sets the terms of a benefit.
    let is_cumulative = lower.iter().any(|word| matches!(&**word, "voorwaarden" | "conditions" | "mits" | "all"))
        && !lower.iter().any(|word| matches!(&**word, "een" | "één" | "any" | "one"));
    Some((
        &lead_in[..end],
        negated(joined(text, &lead_in[end + length..], items, is_cumulative, lexicon)?, is_exception),
    ))
}

fn joined(
    text: &str,
    shared: &[Span],
    items: &[Sentence],
    is_cumulative: bool,
    lexicon: &Lexicon,
) -> Option<Condition> {
    let (mut operands, mut is_cumulative) = (Vec::new(), is_cumulative);
    for item in items {
        let is_tail = |word: &Span| {
            !text[*word].contains(char::is_alphanumeric) && &text[*word] != ")"
                || lexicon.and.has(&text[*word])
                || lexicon.or.has(&text[*word])
                || &text[*word] == "wel"
        };
        let (words, tail) =
            item.words.split_at(item.words.iter().rposition(|word| !is_tail(word)).map_or(0, |last| last + 1));
        let says = |list: crate::lexicon::List| tail.iter().any(|&word| list.has(&text[word]));
        is_cumulative = says(lexicon.and) || is_cumulative && !says(lexicon.or);
        if item.items.is_empty() {
            let whole = |words: &[Span]| Some(Span::new(words.first()?.start, words.last()?.end));
            let runs = shared.chunk_by(|word, next| text[word.end..next.start].trim().is_empty());
            let spans: Vec<_> = runs.chain([words]).filter_map(whole).collect();
            operands.push(Condition::Fact(Role { label: label_of(text, &spans), spans, is_inferred: false }));
        } else {
            operands.extend(joined(text, &[shared, words].concat(), &item.items, false, lexicon));
        }
    }
    Condition::of(operands, if is_cumulative { Condition::And } else { Condition::Or })
}
