//! `@gomoku`, checked by the kernel and then by the tests' plain checker, which takes minutes and gigabytes.

#[path = "../tests/plain/mod.rs"]
mod plain;

use std::time::Instant;

use plain::strong::{Checker, Placed, Position};
use snaky::commands::{VerifyOptions, verify};

fn main() {
    let started = Instant::now();
    let verification = verify(&"@gomoku".into(), &VerifyOptions::default()).unwrap();
    let moves = verification.proved().and_then(snaky::Verdict::at_most).expect("the kernel passes it");
    println!("{:7.1} s  the kernel: {moves} moves", started.elapsed().as_secs_f64());

    let started = Instant::now();
    let shapes = [0, 1].map(|rise| Vec::from_iter((0..5).map(|x| (x, rise * x))));
    let file = plain::read_for_shapes(snaky::catalog::find("gomoku").unwrap().text(), &shapes).unwrap();
    let empty = Position { board: Some((15, 15)), ..Position::default() };
    let last = Placed::new(file.nodes.len() - 1, 0, (0, 0));
    assert_eq!(
        (Checker::for_shapes(&file, &shapes).fits(&last, &empty), file.last().height),
        (Ok(()), moves)
    );
    println!("{:7.1} s  the plain checker: the same", started.elapsed().as_secs_f64());
}
