//! A character-level LSTM that writes treaty clauses, as Alschner and Skougarevskiy's does. It runs on candle.

mod baseline;
mod network;
mod training;

use jurigraph_learn::model_file;
use serde::{Deserialize, Serialize};

use crate::network::Network;
pub use crate::training::{Example, Schedule, Scores, train};

const MAGIC: &[u8] = b"jurigraph clause generator 1\n";
/// The symbol between two clauses, and the one for a character that training never saw.
const BREAK: u32 = 0;
const UNKNOWN: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum GeneratorError {
    #[error("it needs clauses from at least two treaties: one to learn from and one to validate on")]
    TooFewTreaties,
    #[error("this is not a model from `treaties train`, or it is damaged")]
    NotAModel,
    #[error("the network failed: {0}")]
    Network(#[from] candle_core::Error),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shape {
    pub layers: usize,
    pub hidden: usize,
}

/// The characters that a generator knows, in order. Their symbols follow the two special ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Alphabet(Vec<char>);

impl Alphabet {
    fn symbols(&self) -> usize {
        self.0.len() + 2
    }

    /// A clause, and the break after it.
    fn encode(&self, text: &str) -> Vec<u32> {
        let symbol = |character| self.0.binary_search(&character).map_or(UNKNOWN, |index| index as u32 + 2);
        text.chars().map(symbol).chain([BREAK]).collect()
    }
}

/// Writes clauses on one issue.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Generator {
    shape: Shape,
    alphabet: Alphabet,
    /// In the order of [`network::layout`].
    weights: Vec<Vec<f32>>,
    /// The length of the longest clause that it learnt from. No sample is longer.
    longest: usize,
}

/// A generator for each issue, by the id.
#[derive(Debug, Serialize, Deserialize)]
pub struct Model {
    pub language: String,
    /// The ISO date of the latest treaty that it saw.
    pub latest: String,
    pub generators: Vec<(String, Generator)>,
}

impl Model {
    pub fn to_bytes(&self) -> Vec<u8> {
        model_file::write(MAGIC, self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GeneratorError> {
        let is_sound = |model: &Self| model.generators.iter().all(|(_, generator)| generator.is_sound());
        model_file::read(MAGIC, bytes, is_sound).ok_or(GeneratorError::NotAModel)
    }
}

impl Generator {
    fn is_sound(&self) -> bool {
        let Self { shape, alphabet, weights, .. } = self;
        let sizes =
            || network::layout(*shape, alphabet.symbols()).into_iter().map(|(_, size)| size.iter().product::<usize>());
        (1..weights.len()).contains(&shape.layers) && shape.hidden < 1 << 16 && sizes().eq(weights.iter().map(Vec::len))
    }

    fn network(&self) -> candle_core::Result<Network> {
        Network::new(
            self.shape,
            self.alphabet.symbols(),
            &network::tensors(self.shape, self.alphabet.symbols(), &self.weights)?,
        )
    }

    /// Writes up to `count` clauses. The lower the temperature, the closer they keep to the likeliest characters.
    pub fn sample(&self, count: usize, temperature: f32, seed: u64) -> Result<Vec<String>, GeneratorError> {
        let (network, mut random) = (self.network()?, fastrand::Rng::with_seed(seed));
        let (mut state, mut last) = (network.start(count)?, vec![BREAK; count]);
        let (mut texts, mut is_done) = (vec![String::new(); count], vec![false; count]);
        for _ in 0..self.longest {
            let logits = network.logits(&network.step(&last, &mut state, &mut Ok)?)?.to_vec2::<f32>()?;
            for (row, mut logits) in logits.into_iter().enumerate() {
                logits[UNKNOWN as usize] = f32::NEG_INFINITY;
                last[row] = draw(&logits, temperature, &mut random);
                is_done[row] |= last[row] == BREAK;
                texts[row].extend((!is_done[row]).then(|| self.alphabet.0[last[row] as usize - 2]));
            }
            if !is_done.contains(&false) {
                break;
            }
        }
        Ok(texts.iter().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()).collect())
    }
}

fn draw(logits: &[f32], temperature: f32, random: &mut fastrand::Rng) -> u32 {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<_> = logits.iter().map(|logit| ((logit - highest) / temperature).exp()).collect();
    let mut left = random.f32() * odds.iter().sum::<f32>();
    let is_drawn = |odds: &f32| {
        left -= odds;
        left < 0.0
    };
    odds.iter().position(is_drawn).map_or(BREAK, |symbol| symbol as u32)
}
