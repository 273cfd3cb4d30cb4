//! Breaker's certificates: the rules against a second checker and brute force, and the readers.

mod brute;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod compare;
mod files;
mod generate;
mod malformed;
mod morris;
mod plain;
mod plane;
mod prover;
mod soundness;
mod sums;
mod threats;

use std::path::Path;

use snaky::{BreakerCertificate, Error, Position, Question, Rejection, Shape};

/// Defences that the search made: the text, the shape, and the moves that it stops.
const SAMPLES: [(&str, &str, Option<u32>); 3] = [
    (include_str!("samples/I4-5x5.txt"), "I4", None),
    (include_str!("samples/I4-6x6-5.txt"), "I4", Some(5)),
    (include_str!("samples/snaky-8x8.txt"), "snaky", None),
];

fn shape(name: &str) -> Shape {
    name.parse().unwrap()
}

fn read(bytes: impl AsRef<[u8]>, name: &str, folder: Option<&Path>) -> Result<BreakerCertificate, Error> {
    BreakerCertificate::read(bytes.as_ref(), &shape(name), folder)
}

/// The moves that a defence stops on its own empty board. `None` is for ever.
fn survives(defence: &BreakerCertificate) -> Result<Option<u32>, Rejection> {
    compare::survives(defence, &Question::new(Position::empty(defence.game())))
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    generate::gzip(bytes.as_ref())
}
