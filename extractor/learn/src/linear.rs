//! Linear classifiers in one flat table: a feature's hash says where its run of weights, one a class, starts.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::Feature;

pub trait Weights {
    /// Adds the features' weights to each class's score.
    fn add(&self, features: &[Feature], scores: &mut [i32]);

    fn best(&self, features: &[Feature], classes: usize) -> usize {
        let mut scores = vec![0; classes];
        self.add(features, &mut scores);
        (0..classes).rev().max_by_key(|&class| scores[class]).unwrap_or_default()
    }
}

#[inline]
fn start(feature: Feature, slot: usize, length: usize, classes: usize) -> usize {
    let mixed = feature.wrapping_add(slot as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32;
    ((mixed * (length - classes) as u64) >> 32) as usize
}

/// A feature's place in the list is part of it.
#[inline]
fn add<W: Copy, S: AddAssign + From<W>>(weights: &[W], features: &[Feature], scores: &mut [S]) {
    for (slot, &feature) in features.iter().enumerate() {
        let run = &weights[start(feature, slot, weights.len(), scores.len())..][..scores.len()];
        scores.iter_mut().zip(run).for_each(|(score, &weight)| *score += weight.into());
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Linear(Vec<i8>);

impl Linear {
    /// Whether a stored table can score this many classes.
    pub fn fits(&self, classes: usize) -> bool {
        classes > 0 && self.0.len() > classes
    }
}

impl Weights for Linear {
    #[inline]
    fn add(&self, features: &[Feature], scores: &mut [i32]) {
        add(&self.0, features, scores);
    }
}

/// An averaged perceptron in training.
pub struct Perceptron {
    classes: usize,
    weights: Vec<i16>,
    /// Each change times the clock at which it was made, from which the mean over time follows.
    timed_changes: Vec<f32>,
    clock: u32,
}

impl Weights for Perceptron {
    #[inline]
    fn add(&self, features: &[Feature], scores: &mut [i32]) {
        add(&self.weights, features, scores);
    }
}

impl Perceptron {
    pub fn new(classes: usize, size: usize) -> Self {
        Self { classes, weights: vec![0; size + classes], timed_changes: vec![0.0; size + classes], clock: 1 }
    }

    pub fn tick(&mut self) {
        self.clock += 1;
    }

    pub fn change(&mut self, features: &[Feature], class: usize, step: i16) {
        for (slot, &feature) in features.iter().enumerate() {
            let index = start(feature, slot, self.weights.len(), self.classes) + class;
            self.weights[index] = self.weights[index].saturating_add(step);
            self.timed_changes[index] += f32::from(step) * self.clock as f32;
        }
    }

    /// Learns from one example unless the truth wins by a margin, and gives what it predicted.
    pub fn learn(&mut self, features: &[Feature], truth: usize) -> usize {
        let mut scores = vec![0; self.classes];
        self.add(features, &mut scores);
        let rival =
            (0..self.classes).filter(|&class| class != truth).max_by_key(|&class| scores[class]).unwrap_or(truth);
        if scores[truth] < scores[rival] + features.len() as i32 {
            self.change(features, truth, 1);
            self.change(features, rival, -1);
        }
        self.tick();
        if scores[truth] > scores[rival] { truth } else { rival }
    }

    /// The mean weights as bytes. The smallest become zero, which makes the model pack well.
    pub fn finish(self) -> Linear {
        let mean = |(&weight, &timed): (&i16, &f32)| f32::from(weight) - timed / self.clock as f32;
        let means = self.weights.iter().zip(&self.timed_changes).map(mean);
        Linear(means.map(|mean| if mean.abs() < 0.7 { 0 } else { (mean * 1.5).round() as i8 }).collect())
    }
}
