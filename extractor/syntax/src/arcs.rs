//! Unlabelled trees by arc-standard transitions, with a beam and a perceptron that is trained on the worst violation.

use jurigraph_learn::{Feature, Linear, Perceptron, Weights, join};

const BEAM: usize = 12;
const TABLE: usize = 1 << 23;

/// A small treebank gets more epochs, up to this many words in all.
const WORDS_TO_SEE: usize = 5_000_000;

const SHIFT: usize = 0;
const LEFT: usize = 1;
const RIGHT: usize = 2;
pub const ACTIONS: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Token {
    pub word: Feature,
    /// With its inflection.
    pub tag: Feature,
    /// The universal part of speech, below 32.
    pub class: u64,
    pub ending: Feature,
}

/// A subtree on the stack. Words count from 1, and 0 is none.
#[derive(Clone, Copy, Default)]
struct Node {
    head: u16,
    /// The outermost and next outermost child on each side.
    left: [u16; 2],
    right: [u16; 2],
    /// The sets of the children's classes.
    left_classes: u32,
    right_classes: u32,
    first_word: u16,
    below: u32,
}

#[derive(Clone, Copy, Default)]
struct State {
    score: i32,
    top: u32,
    next: u16,
    before: u32,
    action: u8,
}

/// Every state that was reached for one sentence. Index 0 is the start, and the empty stack.
struct Search {
    tokens: Vec<Token>,
    nodes: Vec<Node>,
    states: Vec<State>,
}

impl Search {
    fn new(sentence: &[Token]) -> Self {
        let tokens = [&[Token::default()], sentence, &[Token::default(); 3]].concat();
        Self { tokens, nodes: vec![Node::default()], states: vec![State { next: 1, ..State::default() }] }
    }

    fn length(&self) -> usize {
        self.tokens.len() - 4
    }

    fn top_two(&self, state: usize) -> (Node, Node) {
        let top = self.nodes[self.states[state].top as usize];
        (top, self.nodes[top.below as usize])
    }

    fn allows(&self, state: usize, action: usize) -> bool {
        if action == SHIFT {
            usize::from(self.states[state].next) <= self.length()
        } else {
            self.top_two(state).1.head != 0
        }
    }

    fn apply(&mut self, state: usize, action: usize, score: i32) -> usize {
        let ((top, second), State { next, top: below, .. }) = (self.top_two(state), self.states[state]);
        let class = |node: Node| 1 << self.tokens[usize::from(node.head)].class;
        self.nodes.push(match action {
            SHIFT => Node { head: next, first_word: next, below, ..Node::default() },
            LEFT => Node {
                left: [second.head, top.left[0]],
                left_classes: top.left_classes | class(second),
                first_word: second.first_word,
                below: second.below,
                ..top
            },
            _ => {
                Node { right: [top.head, second.right[0]], right_classes: second.right_classes | class(top), ..second }
            }
        });
        let (top, next) = (self.nodes.len() as u32 - 1, next + u16::from(action == SHIFT));
        self.states.push(State { score, top, next, before: state as u32, action: action as u8 });
        self.states.len() - 1
    }

    #[rustfmt::skip]
    fn features(&self, state: usize) -> [Feature; 76] {
        let ((n0, n1), next) = (self.top_two(state), self.states[state].next);
        let n2 = self.nodes[n1.below as usize];
        // The stack from its top, the queue, and each subtree's children and edges.
        let token = |word: u16| &self.tokens[usize::from(word)];
        let [s0, s1, s2, q0, q1, q2] = [n0.head, n1.head, n2.head, next, next + 1, next + 2].map(token);
        let [l0, r0, l1, r1, l2] = [n0.left[0], n0.right[0], n1.left[0], n1.right[0], n2.left[0]].map(token);
        let [ll0, rr0, ll1, rr1] = [n0.left[1], n0.right[1], n1.left[1], n1.right[1]].map(token);
        let [first0, first1, last1, last0] = [n0.first_word, n1.first_word, n0.first_word.saturating_sub(1), next - 1].map(token);
        let distance = match n0.head - n1.head.min(n0.head) { near @ 0..=4 => u64::from(near), 5..=9 => 5, _ => 6 };
        let [lefts0, rights0, lefts1, rights1] = [n0.left_classes, n0.right_classes, n1.left_classes, n1.right_classes].map(u64::from);
        let (tags, classes, j) = (join(s0.tag, s1.tag), join(s0.class, s1.class), join);
        let j3 = |one, two, three| j(j(one, two), three);
        [
            s0.word, s0.tag, j(s0.word, s0.class), s1.word, s1.tag, j(s1.word, s1.class), q0.word, q0.tag, j(q0.word, q0.class), j(q1.word, q1.class),
            j(s0.word, s1.word), tags, classes, j(s0.word, s1.tag), j(s0.tag, s1.word), j(s0.word, s1.class), j(s0.class, s1.word),
            j(s0.tag, q0.tag), j(s0.word, q0.word), j(s0.tag, q0.word), j(s0.word, q0.tag), j(s0.ending, s1.class), j(s0.class, s1.ending),
            j(tags, q0.class), j(classes, q0.tag), j(classes, q0.word), j3(s0.word, s1.class, q0.class), j3(s0.tag, q0.class, q1.class),
            j3(s0.word, q0.class, q1.class), j3(q0.tag, q1.tag, q2.class), j3(s0.class, q0.word, q1.tag), j3(classes, q0.class, q1.class),
            j(tags, s2.class), j(classes, s2.tag), j3(classes, s2.class, q0.class), j(classes, s2.word), j3(classes, s2.class, l2.word),
            j(tags, l0.class), j(tags, r0.class), j(tags, l1.class), j(tags, r1.class), j(classes, l0.word), j(classes, r0.word), j(classes, l1.word),
            j(classes, r1.word), j3(s1.word, l0.word, s0.class), j3(s1.class, l0.word, s0.word), j3(classes, l0.word, l1.word), j3(s1.word, s0.class, l0.class),
            j3(s0.word, s1.class, l1.class), j3(classes, l0.class, ll0.class), j3(classes, r0.class, rr0.class), j3(classes, l1.class, ll1.class),
            j3(classes, r1.class, rr1.class), j3(classes, l0.class, ll0.word), j3(s0.class, l0.word, q0.word), j3(s0.tag, l0.tag, q0.tag),
            j(classes, lefts0), j(classes, rights0), j(classes, lefts1), j(classes, rights1), j3(s0.tag, lefts0, q0.class), j3(s1.word, rights1, s0.class),
            j3(s0.word, rights0, q0.class), j3(classes, lefts0, lefts1), j(tags, distance), j3(s0.word, s1.class, distance), j3(s1.word, s0.class, distance),
            j(classes, first0.word), j(classes, first1.word), j3(classes, last1.tag, first0.tag), j3(classes, last0.tag, q0.tag), j(classes, last1.word),
            j3(s0.word, s1.word, l0.word), j3(classes, u64::from(n2.head == 0), u64::from(q1.tag == 0)), j3(tags, l0.word, q0.class),
        ]
    }

    fn scores(&self, state: usize, weights: &impl Weights) -> [i32; ACTIONS] {
        let mut scores = [self.states[state].score; ACTIONS];
        weights.add(&self.features(state), &mut scores);
        scores
    }

    /// The best states one step on, best first.
    fn advance(&mut self, beam: &[usize], weights: &impl Weights) -> Vec<usize> {
        let mut moves = Vec::with_capacity(3 * BEAM);
        for &state in beam {
            let scores = self.scores(state, weights);
            moves.extend(
                (SHIFT..=RIGHT)
                    .filter(|&action| self.allows(state, action))
                    .map(|action| (-scores[action], state, action)),
            );
        }
        moves.sort_unstable();
        moves.into_iter().take(BEAM).map(|(cost, state, action)| self.apply(state, action, -cost)).collect()
    }

    /// Each state on the way to this one with the action that was taken there, last first.
    fn path(&self, end: usize) -> impl Iterator<Item = (usize, usize)> {
        let states = std::iter::successors(Some(end), |&state| Some(self.states[state].before as usize))
            .take_while(|&state| state != 0);
        states.map(|state| (self.states[state].before as usize, self.states[state].action.into()))
    }
}

/// The sentence has fewer than 65,000 words. Time is linear in its length.
pub fn predict(weights: &Linear, sentence: &[Token]) -> Vec<Option<usize>> {
    let mut search = Search::new(sentence);
    let beam = (1..2 * sentence.len()).fold(vec![0], |beam, _| search.advance(&beam, weights));
    let mut heads = vec![None; sentence.len()];
    for (state, action) in search.path(beam[0]).filter(|&(_, action)| action != SHIFT) {
        let (top, second) = search.top_two(state);
        let (head, child) = if action == LEFT { (top, second) } else { (second, top) };
        heads[usize::from(child.head) - 1] = Some(usize::from(head.head) - 1);
    }
    heads
}

/// The actions that build the tree. An arc that crosses another is lifted to the head's head until none does.
fn oracle(heads: &[Option<usize>]) -> Option<Vec<usize>> {
    let mut heads = heads.to_vec();
    let is_under = |heads: &[Option<usize>], word: usize, top: usize| {
        std::iter::successors(Some(word), |&word| heads[word]).any(|above| above == top)
    };
    let crosses = |heads: &[Option<usize>], word: usize| {
        heads[word]
            .is_some_and(|head| (word.min(head) + 1..word.max(head)).any(|between| !is_under(heads, between, head)))
    };
    while let Some(word) = (0..heads.len())
        .filter(|&word| crosses(&heads, word))
        .min_by_key(|&word| heads[word].map(|head| head.abs_diff(word)))
    {
        heads[word] = Some(heads[heads[word]?]?);
    }
    let (mut actions, mut stack) = (Vec::new(), Vec::new());
    for next in 0..heads.len() {
        stack.push(next);
        actions.push(SHIFT);
        while let [.., second, top] = stack[..] {
            let is_left = heads[second] == Some(top);
            if !is_left && (heads[top] != Some(second) || heads[next + 1..].contains(&Some(top))) {
                break;
            }
            stack.remove(stack.len() - 1 - usize::from(is_left));
            actions.push(if is_left { LEFT } else { RIGHT });
        }
    }
    (stack.len() == 1).then_some(actions)
}

/// Each example is a sentence with its heads.
pub fn train(examples: &[(Vec<Token>, Vec<Option<usize>>)], seed: u64, progress: &(dyn Fn(f32) + Sync)) -> Linear {
    let mut examples: Vec<_> = examples.iter().filter_map(|(tokens, heads)| Some((tokens, oracle(heads)?))).collect();
    let epochs = (WORDS_TO_SEE / examples.iter().map(|(tokens, _)| tokens.len()).sum::<usize>().max(1)).clamp(6, 22);
    let (mut perceptron, mut random) = (Perceptron::new(ACTIONS, TABLE), fastrand::Rng::with_seed(seed));
    for epoch in 0..epochs {
        progress(epoch as f32 / epochs as f32);
        random.shuffle(&mut examples);
        for (tokens, actions) in &examples {
            // Some words are hidden, so that it learns what to do with unknown ones.
            let tokens: Vec<_> = tokens
                .iter()
                .map(|token| Token { word: if random.u8(..) < 25 { token.tag } else { token.word }, ..*token })
                .collect();
            let (mut search, mut beam, mut truth) = (Search::new(&tokens), vec![0], 0);
            let (mut right_in_beam, mut worst) = (Some(0), None::<(i32, usize, usize)>);
            for &action in actions {
                beam = search.advance(&beam, &perceptron);
                truth = search.apply(truth, action, search.scores(truth, &perceptron)[action]);
                let is_right = |state: &usize| {
                    Some(search.states[*state].before as usize) == right_in_beam
                        && usize::from(search.states[*state].action) == action
                };
                right_in_beam = beam.iter().copied().find(is_right);
                let violation = search.states[beam[0]].score - search.states[truth].score;
                if right_in_beam != Some(beam[0]) && worst.is_none_or(|(most, ..)| violation >= most) {
                    worst = Some((violation, truth, beam[0]));
                }
            }
            for (end, step) in worst
                .filter(|&(violation, ..)| violation >= 0)
                .into_iter()
                .flat_map(|(_, right, wrong)| [(right, 1), (wrong, -1)])
            {
                search.path(end).for_each(|(state, action)| perceptron.change(&search.features(state), action, step));
            }
            perceptron.tick();
        }
    }
    perceptron.finish()
}
