//! Trains a generator by truncated backpropagation through time.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;

use candle_core::backprop::GradStore;
use candle_core::{D, Device, Result, Tensor, Var};
use candle_nn::rnn::LSTMState;
use candle_nn::{AdamW, Optimizer, ParamsAdamW};

use crate::network::{self, Network};
use crate::{Alphabet, BREAK, Generator, GeneratorError, Shape, baseline};

/// One treaty in this many is held out.
const VALIDATION_EVERY: usize = 8;
const VALIDATIONS: usize = 5;
const MOST_REPEATS: f64 = 6.0;
const LONGEST_GRADIENT: f64 = 1.0;
/// Candle walks and drops a sequence's graph by recursion.
const STACK_BYTES: usize = 1 << 28;

/// One treaty's clauses on the issue.
pub struct Example {
    pub year: i16,
    pub clauses: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub steps: usize,
    /// How many sequences a step reads, and how many characters of each.
    pub batch: usize,
    pub sequence: usize,
    pub dropout: f32,
    pub learning_rate: f64,
    pub seed: u64,
}

/// Losses on the held-out treaties, in nats a character.
#[derive(Clone, Copy, Debug)]
pub struct Scores {
    pub loss: f64,
    pub five_gram_loss: f64,
}

/// How often each example is read in a pass: the latest year's up to three times as often as the earliest's, and a
/// year with few treaties more often than one with many.
fn repeats(examples: &[&Example]) -> Vec<usize> {
    let mut counts = BTreeMap::<i16, f64>::new();
    examples.iter().for_each(|example| *counts.entry(example.year).or_default() += 1.0);
    let [first, last] = [counts.keys().min(), counts.keys().max()].map(|year| f64::from(year.copied().unwrap_or(0)));
    let fullest = counts.values().copied().fold(1.0, f64::max);
    let repeats = |example: &&Example| {
        let recency = 1.0 + 2.0 * (f64::from(example.year) - first) / (last - first).max(1.0);
        (recency * (fullest / counts[&example.year]).sqrt()).round().min(MOST_REPEATS) as usize
    };
    examples.iter().map(repeats).collect()
}

/// The network's mean loss on these clauses, each read from its start.
fn loss(generator: &Generator, clauses: &[Vec<u32>]) -> Result<f64> {
    let network = generator.network()?;
    let (mut state, mut last, mut sum) = (network.start(clauses.len())?, vec![BREAK; clauses.len()], 0.0);
    for position in 0..clauses.iter().map(Vec::len).max().unwrap_or(0) {
        let logits = network.logits(&network.step(&last, &mut state, &mut Ok)?)?;
        for (row, logarithms) in candle_nn::ops::log_softmax(&logits, D::Minus1)?.to_vec2::<f32>()?.iter().enumerate() {
            if let Some(&symbol) = clauses[row].get(position) {
                (last[row], sum) = (symbol, sum - f64::from(logarithms[symbol as usize]));
            }
        }
    }
    Ok(sum / clauses.iter().map(Vec::len).sum::<usize>() as f64)
}

fn clip(gradients: &mut GradStore, variables: &[Var]) -> Result<()> {
    let held: Vec<_> =
        variables.iter().filter_map(|variable| Some((variable, gradients.get(variable)?.clone()))).collect();
    let squares = held.iter().map(|(_, gradient)| gradient.sqr()?.sum_all()?.to_scalar::<f32>());
    let factor = LONGEST_GRADIENT / f64::from(squares.sum::<Result<f32>>()?).sqrt().max(LONGEST_GRADIENT);
    held.into_iter().try_for_each(|(variable, gradient)| {
        (gradient * factor).map(|clipped| drop(gradients.insert(variable, clipped)))
    })
}

/// Gives the generator as it was when its validation loss was lowest, and that loss.
fn descend(
    mut generator: Generator,
    pool: &[Vec<u32>],
    validation: &[Vec<u32>],
    schedule: Schedule,
    progress: &(dyn Fn() + Sync),
) -> Result<(Generator, f64)> {
    let (shape, symbols, mut random) =
        (generator.shape, generator.alphabet.symbols(), fastrand::Rng::with_seed(schedule.seed));
    let initial = network::tensors(shape, symbols, &network::initial_weights(shape, symbols, &mut random))?;
    let variables = initial.iter().map(Var::from_tensor).collect::<Result<Vec<_>>>()?;
    let network = Network::new(
        shape,
        symbols,
        &variables.iter().map(|variable| variable.as_tensor().clone()).collect::<Vec<_>>(),
    )?;
    let mut optimizer = AdamW::new(variables.clone(), ParamsAdamW { beta2: 0.99, ..ParamsAdamW::default() })?;

    // Each row reads one random clause after another, and keeps its state from step to step.
    let (mut unread, mut last) = (vec![&[][..]; schedule.batch], vec![BREAK; schedule.batch]);
    let (mut state, mut best) = (network.start(schedule.batch)?, None::<(Generator, f64)>);
    for step in 1..=schedule.steps {
        let (mut signals, mut targets) = (Vec::new(), Vec::new());
        for _ in 0..schedule.sequence {
            let mut dropout = |signal: Tensor| {
                if schedule.dropout == 0.0 {
                    return Ok(signal);
                }
                let kept = (0..signal.elem_count())
                    .map(|_| f32::from(random.f32() >= schedule.dropout) / (1.0 - schedule.dropout));
                Tensor::from_iter(kept, &Device::Cpu)?.reshape(signal.shape())? * signal
            };
            signals.push(network.step(&last, &mut state, &mut dropout)?);
            for (unread, last) in unread.iter_mut().zip(&mut last) {
                let clause = if unread.is_empty() { &pool[random.usize(..pool.len())][..] } else { *unread };
                (*last, *unread) = (clause[0], &clause[1..]);
            }
            targets.extend_from_slice(&last);
        }
        let logits = network.logits(&Tensor::cat(&signals, 0)?)?;
        let mut gradients =
            candle_nn::loss::cross_entropy(&logits, &Tensor::new(targets, &Device::Cpu)?)?.backward()?;
        clip(&mut gradients, &variables)?;
        optimizer.set_learning_rate(
            schedule.learning_rate * (0.525 + 0.475 * (PI * step as f64 / schedule.steps as f64).cos()),
        );
        optimizer.step(&gradients)?;
        state = state.iter().map(|state| LSTMState::new(state.h.detach(), state.c.detach())).collect();

        if (schedule.steps - step).is_multiple_of(schedule.steps.div_ceil(VALIDATIONS)) {
            generator.weights =
                variables.iter().map(|variable| variable.flatten_all()?.to_vec1()).collect::<Result<_>>()?;
            let loss = loss(&generator, validation)?;
            best = best.filter(|(_, lowest)| *lowest <= loss).or_else(|| Some((generator.clone(), loss)));
        }
        progress();
    }
    best.ok_or_else(|| candle_core::Error::msg("training needs at least one step"))
}

/// `examples` are in date order. `progress` is called after each step.
pub fn train(
    examples: &[Example],
    shape: Shape,
    schedule: Schedule,
    progress: &(dyn Fn() + Sync),
) -> std::result::Result<(Generator, Scores), GeneratorError> {
    if examples.len() < 2 {
        return Err(GeneratorError::TooFewTreaties);
    }
    // The latest treaty matters most to a draft, so it is always learnt from.
    let share = |is_held_out: bool| -> Vec<_> {
        let chosen =
            examples.iter().rev().enumerate().filter(|(index, _)| (index % VALIDATION_EVERY == 1) == is_held_out);
        chosen.map(|(_, example)| example).collect()
    };
    let (training, validation) = (share(false), share(true));
    let characters: BTreeSet<_> =
        training.iter().flat_map(|example| &example.clauses).flat_map(|text| text.chars()).collect();
    let alphabet = Alphabet(characters.into_iter().collect());
    let encoded = |examples: &[&Example]| -> Vec<_> {
        examples.iter().flat_map(|example| &example.clauses).map(|text| alphabet.encode(text)).collect()
    };
    let repeated: Vec<_> =
        training.iter().zip(repeats(&training)).flat_map(|(&example, times)| vec![example; times]).collect();
    let (pool, validation) = (encoded(&repeated), encoded(&validation));
    let five_gram_loss = baseline::loss(&encoded(&training), &validation, alphabet.symbols());
    let longest = pool.iter().map(Vec::len).max().unwrap_or(0);

    let untrained = Generator { shape, alphabet, weights: Vec::new(), longest };
    let (generator, loss) = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let trainer = thread.spawn_scoped(scope, || descend(untrained, &pool, &validation, schedule, progress))?;
        trainer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    Ok((generator, Scores { loss, five_gram_loss }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recent_and_sparse_years_are_repeated() {
        let examples =
            [2000, 2000, 2000, 2000, 2005, 2010, 2010, 2010, 2010].map(|year| Example { year, clauses: Vec::new() });
        assert_eq!(repeats(&Vec::from_iter(&examples)), [1, 1, 1, 1, 4, 3, 3, 3, 3]);
    }

    #[test]
    fn it_learns_to_write_what_it_reads_and_does_so_again_from_its_file() {
        let examples = [2000, 2001, 2002].map(|year| Example { year, clauses: vec!["no duty".into()] });
        let schedule = Schedule { steps: 40, batch: 2, sequence: 8, dropout: 0.1, learning_rate: 0.05, seed: 1 };
        let (generator, scores) = train(&examples, Shape { layers: 2, hidden: 12 }, schedule, &|| ()).unwrap();
        assert!(scores.loss < 0.2, "{scores:?}");
        let model = crate::Model {
            language: "en".into(),
            latest: "2002".into(),
            generators: vec![("goods".into(), generator)],
        };
        let bytes = model.to_bytes();
        assert_eq!(
            crate::Model::from_bytes(&bytes).unwrap().generators[0].1.sample(2, 0.2, 1).unwrap(),
            ["no duty"; 2]
        );
        assert!(crate::Model::from_bytes(&bytes[..bytes.len() - 9]).is_err());
    }
}
