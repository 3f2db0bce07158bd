//! Names each arc of a finished tree, from left to right.

use jurigraph_learn::{Feature, Linear, Perceptron, Weights, join};

use crate::arcs::Token;

const EPOCHS: usize = 6;
const TABLE: usize = 1 << 21;

/// Calls `choose` with each word's index and features, and gives what that chose.
fn label_each(
    tokens: &[Token],
    heads: &[Option<usize>],
    mut choose: impl FnMut(usize, &[Feature]) -> usize,
) -> Vec<usize> {
    let mut children = vec![Vec::new(); tokens.len()];
    heads
        .iter()
        .enumerate()
        .filter_map(|(word, head)| Some((word, (*head)?)))
        .for_each(|(word, head)| children[head].push(word));
    let token = |word: Option<usize>| word.and_then(|word| tokens.get(word)).copied().unwrap_or_default();
    let classes: Vec<u64> =
        children.iter().map(|children| children.iter().fold(0, |set, &child| set | 1 << tokens[child].class)).collect();
    let of_class = |word: usize, class: u64| {
        token(children[word].iter().copied().rfind(|&child| tokens[child].class == class)).word
    };
    let auxiliaries: Vec<_> = (0..tokens.len()).map(|word| of_class(word, crate::model::AUX)).collect();
    let (mut labels, mut last_label, mut given) = (Vec::new(), vec![0; tokens.len()], vec![0_u64; tokens.len()]);
    for (word, here) in tokens.iter().enumerate() {
        let above = heads[word].unwrap_or(word);
        let (head, side, j) = (token(heads[word]), u64::from(above < word), join);
        let (pair, inner) = (j(j(here.class, head.class), side), &children[word]);
        let (first, second, last) =
            (token(inner.first().copied()), token(inner.get(1).copied()), token(inner.last().copied()));
        let next_sibling = token(children[above].get(children[above].partition_point(|&child| child <= word)).copied());
        let (before, after, case) =
            (token(word.checked_sub(1)), token(Some(word + 1)), of_class(word, crate::model::ADP));
        let features = [
            pair,
            j(here.word, side),
            j(pair, here.word),
            j(pair, head.word),
            j(here.word, head.word),
            j(j(here.tag, head.tag), side),
            j(pair, above.abs_diff(word).min(5) as u64),
            j(pair, first.word),
            j(pair, second.word),
            j(pair, last.word),
            j(j(pair, first.tag), second.class),
            j(pair, classes[word]),
            j(pair, classes[above]),
            j(pair, last_label[above]),
            j(pair, given[above]),
            j(pair, given[word]),
            j(j(pair, head.tag), auxiliaries[above]),
            j(j(here.word, head.tag), side),
            j(j(pair, case), auxiliaries[above]),
            j(case, head.word),
            j(case, here.word),
            j(pair, next_sibling.tag),
            j(pair, before.word),
            j(pair, after.word),
            j(j(pair, before.class), after.class),
            j(pair, here.ending),
            j(pair, head.ending),
            j(pair, token(heads[above]).class),
            j(j(head.word, here.tag), first.class),
            j(j(pair, here.tag), auxiliaries[word]),
            j(j(here.word, head.tag), auxiliaries[above]),
            j(j(pair, head.tag), last_label[above]),
            j(pair, token(children[above].first().copied()).word),
        ];
        let label = choose(word, &features);
        (last_label[above], given[above]) = (label as u64 + 1, given[above] | 1 << (label % 64));
        labels.push(label);
    }
    labels
}

pub fn predict(weights: &Linear, classes: usize, tokens: &[Token], heads: &[Option<usize>]) -> Vec<usize> {
    label_each(tokens, heads, |_, features| weights.best(features, classes))
}

pub fn train(
    examples: &[(Vec<Token>, Vec<Option<usize>>)],
    truths: &[Vec<usize>],
    classes: usize,
    seed: u64,
) -> Linear {
    let (mut perceptron, mut examples) =
        (Perceptron::new(classes, TABLE), examples.iter().zip(truths).collect::<Vec<_>>());
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..EPOCHS {
        random.shuffle(&mut examples);
        for ((tokens, heads), truth) in &examples {
            label_each(tokens, heads, |word, features| perceptron.learn(features, truth[word]));
        }
    }
    perceptron.finish()
}
