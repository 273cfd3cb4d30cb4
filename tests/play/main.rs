//! The policy, the referee, the Breakers, and the commands `play` and `stress`.

#[path = "../common/mod.rs"]
mod common;
#[path = "../plain/mod.rs"]
mod plain;

mod breakers;
mod defences;
mod matches;
mod model;
mod pairings;
mod policy;
mod terminal;

use snaky::play::Breaker;
use snaky::{Cell, Certificate, Shape};

const BREAKERS: [Breaker; 3] = [Breaker::Exhaustive, Breaker::Random, Breaker::Adversarial];

/// Maker claims (1,1), and then (2,1) or (1,2).
const DOMINO: &str = "2 11 1:011 1:111\n";

fn domino(text: &str) -> Certificate {
    Certificate::read(text.as_bytes(), &"domino".parse().unwrap()).unwrap()
}

fn built_in(name: &str) -> Certificate {
    let entry = snaky::catalog::find(name).unwrap();
    Certificate::read(entry.text().as_bytes(), &entry.game().shapes()[0]).unwrap()
}

fn published_21() -> Certificate {
    Certificate::read(&common::published("snaky-21.txt"), &Shape::snaky()).unwrap()
}

fn cells(pairs: &[(i32, i32)]) -> Vec<Cell> {
    pairs.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

fn square(side: u32) -> snaky::play::Board {
    snaky::play::Board::Rectangle(snaky::Size { width: side, height: side })
}

/// Every cell of the default board.
fn default_board(certificate: &Certificate) -> Vec<Cell> {
    let envelope = &certificate.conclusion().envelope;
    let left = envelope.iter().map(|cell| cell.x).min().unwrap();
    let bottom = envelope.iter().map(|cell| cell.y).min().unwrap();
    let size = certificate.figures().board;
    let side = size.width.max(size.height) as i32;
    (0..side).flat_map(|x| (0..side).map(move |y| Cell::new(left + x, bottom + y))).collect()
}
