//! Transformer models in ONNX form: an encoder gives a text's vector, and a classifier its labels' probabilities.
//!
//! This is a crate of its own because it reads files and the network, which extractors don't. A command opens the
//! model and hands its numbers to an extractor. ONNX Runtime is loaded only then.

mod hub;
mod runtime;
mod windows;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::Path;

use jurigraph_learn::dense::{add_scaled, normalize, softmax};
use ort::session::Session;
use ort::value::Tensor;
use serde::Deserialize;
use tokenizers::{Encoding, Tokenizer};

pub use crate::windows::View;

/// BERT's limit, for a model whose configuration states none or a higher one.
const MOST_TOKENS: usize = 512;

#[derive(Debug, thiserror::Error)]
pub enum TransformerError {
    #[error(
        "this needs ONNX Runtime 1.22 or later, which could not be loaded ({0}). Run `python3 -m pip install \
         onnxruntime`, or set ORT_DYLIB_PATH to the library's file"
    )]
    Runtime(String),
    #[error(
        "{name} is no folder, and {url} could not be downloaded ({cause}). Without a network, put the model's \
         config.json, tokenizer.json and model.onnx in a folder, and name that"
    )]
    Download { name: String, url: String, cause: String },
    #[error("{0} is neither a folder nor a hub name such as Xenova/all-MiniLM-L6-v2")]
    Name(String),
    #[error("{0}; `optimum-cli export onnx` writes a model's config.json, tokenizer.json and model.onnx")]
    Files(String),
    #[error("the model failed: {0}")]
    Inference(String),
    #[error("the model is not {0}")]
    OtherKind(&'static str),
}

type Result<T> = std::result::Result<T, TransformerError>;

fn failed(cause: impl ToString) -> TransformerError {
    TransformerError::Inference(cause.to_string())
}

fn in_file<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> TransformerError {
    move |cause| TransformerError::Files(format!("{}: {cause}", path.display()))
}

#[derive(Deserialize)]
struct Config {
    max_position_embeddings: Option<usize>,
    #[serde(default)]
    id2label: BTreeMap<usize, String>,
}

pub struct Transformer {
    session: Session,
    tokenizer: Tokenizer,
    window: usize,
    labels: Vec<String>,
}

impl Transformer {
    /// Opens a folder, or a model of the Hugging Face hub, which is downloaded once.
    pub fn open(name: &str, threads: NonZero<usize>) -> Result<Self> {
        let environment = runtime::environment()?;
        let folder = hub::folder_of(name)?;
        let (config, vocabulary) = (folder.join(hub::CONFIG), folder.join(hub::TOKENIZER));
        let config: Config =
            serde_json::from_slice(&std::fs::read(&config).map_err(in_file(&config))?).map_err(in_file(&config))?;
        let mut tokenizer = Tokenizer::from_file(&vocabulary).map_err(in_file(&vocabulary))?;
        tokenizer.with_padding(None).with_truncation(None).map_err(in_file(&vocabulary))?;
        let weights = hub::weights_in(&folder);
        let builder = Session::builder(environment).map_err(failed)?.with_intra_threads(threads.get());
        let mut builder = builder.map_err(failed)?.with_intra_op_spinning(false).map_err(failed)?;
        Ok(Self {
            session: builder.commit_from_file(&weights).map_err(in_file(&weights))?,
            tokenizer,
            window: config.max_position_embeddings.unwrap_or(MOST_TOKENS).min(MOST_TOKENS),
            labels: config.id2label.into_values().collect(),
        })
    }

    /// Reads at most this many tokens at a time. Shorter windows are faster.
    #[must_use]
    pub fn with_window(self, tokens: usize) -> Self {
        Self { window: self.window.min(tokens), ..self }
    }

    /// A classifier's labels, in the order of its probabilities.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The mean of an encoder's token vectors, at unit length.
    pub fn embed(&mut self, text: &str, view: View) -> Result<Vec<f32>> {
        let mut vector = self.mean_over_windows(text, view, |shape, values| {
            let &[1, _, width @ 1..=i64::MAX] = shape else { return Err(TransformerError::OtherKind("an encoder")) };
            let mut sum = vec![0.0; width as usize];
            values.chunks(width as usize).for_each(|token| add_scaled(&mut sum, token, 1.0));
            Ok(sum.iter().map(|total| total * width as f32 / values.len() as f32).collect())
        })?;
        normalize(&mut vector);
        Ok(vector)
    }

    /// A sequence classifier's probability for each of its labels.
    pub fn classify(&mut self, text: &str, view: View) -> Result<Vec<f32>> {
        self.mean_over_windows(text, view, |shape, logits| {
            let &[1, 2..=i64::MAX] = shape else {
                return Err(TransformerError::OtherKind("a classifier of whole texts"));
            };
            let mut probabilities = logits.to_vec();
            softmax(&mut probabilities);
            Ok(probabilities)
        })
    }

    /// A window counts by its length, so that a short last one doesn't weigh as much as the others.
    fn mean_over_windows(
        &mut self,
        text: &str,
        view: View,
        read: impl Fn(&[i64], &[f32]) -> Result<Vec<f32>>,
    ) -> Result<Vec<f32>> {
        let windows = view.windows(&self.tokenizer, text, self.window).map_err(failed)?;
        let (mut mean, tokens) = (Vec::new(), windows.iter().map(Encoding::len).sum::<usize>());
        for window in &windows {
            let mut inputs = Vec::new();
            for input in self.session.inputs() {
                let values = match input.name() {
                    "attention_mask" => window.get_attention_mask(),
                    "token_type_ids" => window.get_type_ids(),
                    _ => window.get_ids(),
                };
                let values: Vec<i64> = values.iter().copied().map(i64::from).collect();
                inputs
                    .push((input.name().to_owned(), Tensor::from_array(([1, values.len()], values)).map_err(failed)?));
            }
            let outputs = self.session.run(inputs).map_err(failed)?;
            let (shape, values) = outputs[0].try_extract_tensor::<f32>().map_err(failed)?;
            let numbers = read(shape, values)?;
            mean.resize(numbers.len(), 0.0);
            add_scaled(&mut mean, &numbers, window.len() as f32 / tokens as f32);
        }
        Ok(mean)
    }
}
