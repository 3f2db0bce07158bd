//! What a tagger sees of each word.

use std::ops::Range;

use jurigraph_learn::{Feature, class_of, hash, join, plain_letters, shape};

use crate::corpus::Sentence;

/// The feature that a word has for being this word.
pub fn of_word(word: &str) -> Feature {
    join(1, hash(word.chars()))
}

#[derive(Clone, Copy, Default)]
struct Look {
    /// In lower case, with each digit as 0.
    plain: u64,
    /// `Xx` for `Gesetz`, `0/0` for `16/13`.
    shape: u64,
    ending: u64,
    /// What the citation grammar takes the word for.
    grammar: u64,
}

impl Look {
    fn of(word: &str, grammar: u64) -> Self {
        let plain = plain_letters(word);
        let ending = hash(plain.iter().rev().take(3).copied());
        Self { plain: hash(plain.into_iter()), shape: shape(word), ending, grammar }
    }
}

/// The two observations of a hidden Markov model: the word, and its look for when the word is unknown.
pub fn observations(sentence: &Sentence) -> Vec<Vec<Feature>> {
    sentence.words.iter().map(|word| vec![of_word(word), join(2, Look::of(word, 0).shape)]).collect()
}

/// The words that each mention of the jurisdiction's grammar covers, with a number for its kind.
pub fn grammar_spans(sentence: &Sentence, jurisdiction: &str) -> Vec<(Range<usize>, u64)> {
    let starts: Vec<_> =
        sentence.words.iter().scan(0, |end, word| Some(std::mem::replace(end, *end + word.len() + 1))).collect();
    let mentions = jurigraph_citations::find_entities(&sentence.words.join(" "), jurisdiction);
    let span = |mention: jurigraph_document::Mention| {
        let words = starts.partition_point(|&start| start <= mention.span.start) - 1
            ..starts.partition_point(|&start| start < mention.span.end);
        let series = mention.targets.first().map_or("", |target| {
            target.key.as_str().split('/').nth(1).filter(|series| series.len() < 7).unwrap_or("other")
        });
        (words, join(mention.kind as u64 + 1, hash(series.chars())))
    };
    mentions.into_iter().map(span).collect()
}

/// Words, n-grams and spelling in a window, the input's own columns, and what a grammar finds.
pub fn in_context(sentence: &Sentence, grammar: Option<&str>) -> Vec<Vec<Feature>> {
    let mut looks: Vec<_> = sentence.words.iter().map(|word| Look::of(word, 0)).collect();
    let spans = grammar.map_or_else(Vec::new, |jurisdiction| grammar_spans(sentence, jurisdiction));
    for (words, kind) in &spans {
        words.clone().for_each(|word| {
            looks[word].grammar = join(*kind, u64::from(word == words.start) + 2 * u64::from(word + 1 == words.end))
        });
    }
    let mut depth = 0_u64;
    let features_of = |(index, word): (usize, &String)| {
        let at = |offset: isize| {
            index.checked_add_signed(offset).and_then(|index| looks.get(index)).copied().unwrap_or_default()
        };
        let (letters, here) = (plain_letters(word), at(0));
        depth = (depth + u64::from(word == "(")).saturating_sub(u64::from(word == ")"));
        let mut values =
            vec![hash(word.chars()), 0, hash(word.chars().take(8).map(class_of)), join(depth.min(1), here.shape)];
        values.extend((-3..=3).map(|offset| at(offset).plain));
        values.extend((-2..=2).map(|offset| at(offset).shape));
        values.extend((-2..=1).map(|offset| join(at(offset).plain, at(offset + 1).plain)));
        values.extend((-2..=0).map(|offset| join(join(at(offset).shape, at(offset + 1).shape), at(offset + 2).shape)));
        values.extend([-1, 1].into_iter().flat_map(|offset| {
            [at(offset).ending, join(here.plain, at(offset).shape), join(here.shape, at(offset).plain)]
        }));
        values.extend([1, 2, 3, 4].map(|length| hash(letters.iter().take(length).copied())));
        values.extend([1, 2, 3, 4, 6, 9].map(|length| hash(letters.iter().rev().take(length).copied())));
        if grammar.is_some() {
            // A citation's court and date stand before what the grammar marks, and its pinpoint after.
            let next = spans[spans.partition_point(|(words, _)| words.start <= index)..]
                .first()
                .map_or(0, |(words, kind)| join(*kind, (words.start - index).min(14) as u64 / 2));
            let last = spans[..spans.partition_point(|(words, _)| words.start <= index)]
                .last()
                .map_or(0, |(words, kind)| join(*kind, (index + 1).saturating_sub(words.end).min(10) as u64));
            values.extend((-1..=1).map(|offset| at(offset).grammar));
            values.extend([
                join(here.grammar, here.plain),
                join(here.grammar, at(1).plain),
                join(next, here.shape),
                join(last, here.shape),
                join(next, here.plain),
                join(last, here.plain),
            ]);
        }
        let mut features: Vec<_> = values.into_iter().zip(1..).map(|(value, slot)| join(slot, value)).collect();
        for offset in [-1, 0, 1] {
            let notes =
                index.checked_add_signed(offset).and_then(|index| sentence.notes.get(index)).into_iter().flatten();
            features.extend(
                notes.zip(0..).map(|(note, column)| join(join(100 + column, offset as u64), hash(note.chars()))),
            );
        }
        features
    };
    sentence.words.iter().enumerate().map(features_of).collect()
}
