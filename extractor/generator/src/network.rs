//! Characters in, stacked LSTM layers, and a score for each next character out.

use candle_core::{DType, Device, Module, Result, Tensor};
use candle_nn::rnn::LSTMState;
use candle_nn::{Embedding, LSTM, LSTMConfig, Linear, RNN, VarBuilder};

use crate::{BREAK, Shape};

const EMBEDDING: usize = 32;

fn inputs(shape: Shape, layer: usize) -> usize {
    if layer == 0 { EMBEDDING } else { shape.hidden }
}

/// The names and sizes of the weights. Those of a layer are the ones that candle's LSTM asks for.
pub fn layout(shape: Shape, symbols: usize) -> Vec<(String, Vec<usize>)> {
    let gates = 4 * shape.hidden;
    let layer = |layer| {
        [
            (format!("weight_ih_l{layer}"), vec![gates, inputs(shape, layer)]),
            (format!("weight_hh_l{layer}"), vec![gates, shape.hidden]),
        ]
    };
    let ends = [
        ("embedding".into(), vec![symbols, EMBEDDING]),
        ("output".into(), vec![symbols, shape.hidden]),
        ("output_bias".into(), vec![symbols]),
    ];
    let biases = (0..shape.layers).map(|layer| (format!("bias_ih_l{layer}"), vec![gates]));
    ends.into_iter().chain((0..shape.layers).flat_map(layer)).chain(biases).collect()
}

/// Candle's own random numbers can't be seeded on a CPU.
pub fn initial_weights(shape: Shape, symbols: usize, random: &mut fastrand::Rng) -> Vec<Vec<f32>> {
    let weights = |(name, size): (String, Vec<usize>)| {
        let bound = if name == "embedding" { 2.0 } else { (size[size.len() - 1] as f32).sqrt().recip() };
        (0..size.iter().product()).map(|_: usize| bound * (2.0 * random.f32() - 1.0)).collect()
    };
    layout(shape, symbols).into_iter().map(weights).collect()
}

pub fn tensors(shape: Shape, symbols: usize, weights: &[Vec<f32>]) -> Result<Vec<Tensor>> {
    let sizes = layout(shape, symbols).into_iter().map(|(_, size)| size);
    sizes.zip(weights).map(|(size, values)| Tensor::from_slice(values, size, &Device::Cpu)).collect()
}

pub struct Network {
    embedding: Embedding,
    layers: Vec<LSTM>,
    output: Linear,
}

impl Network {
    pub fn new(shape: Shape, symbols: usize, tensors: &[Tensor]) -> Result<Self> {
        let named = layout(shape, symbols).into_iter().map(|(name, _)| name).zip(tensors.iter().cloned());
        let weights = VarBuilder::from_tensors(named.collect(), DType::F32, &Device::Cpu);
        let layer = |layer_idx| {
            let config = LSTMConfig { layer_idx, b_hh_init: None, ..LSTMConfig::default() };
            LSTM::new(inputs(shape, layer_idx), shape.hidden, config, weights.clone())
        };
        Ok(Self {
            embedding: Embedding::new(tensors[0].clone(), EMBEDDING),
            layers: (0..shape.layers).map(layer).collect::<Result<_>>()?,
            output: Linear::new(tensors[1].clone(), Some(tensors[2].clone())),
        })
    }

    pub fn start(&self, rows: usize) -> Result<Vec<LSTMState>> {
        self.layers.iter().map(|layer| layer.zero_state(rows)).collect()
    }

    /// Reads one symbol in each row. A row starts afresh at a break. Each layer's output passes through `dropout`.
    pub fn step(
        &self,
        symbols: &[u32],
        states: &mut [LSTMState],
        dropout: &mut impl FnMut(Tensor) -> Result<Tensor>,
    ) -> Result<Tensor> {
        if symbols.contains(&BREAK) {
            let kept: Vec<_> = symbols.iter().map(|&symbol| f32::from(symbol != BREAK)).collect();
            let kept = Tensor::from_vec(kept, (symbols.len(), 1), &Device::Cpu)?;
            for state in states.iter_mut() {
                *state = LSTMState::new(state.h.broadcast_mul(&kept)?, state.c.broadcast_mul(&kept)?);
            }
        }
        let mut signal = self.embedding.forward(&Tensor::new(symbols, &Device::Cpu)?)?;
        for (layer, state) in self.layers.iter().zip(states) {
            *state = layer.step(&signal, state)?;
            signal = dropout(state.h.clone())?;
        }
        Ok(signal)
    }

    pub fn logits(&self, signal: &Tensor) -> Result<Tensor> {
        self.output.forward(signal)
    }
}
