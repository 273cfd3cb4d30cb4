//! The search on a fixed set of positions whose heights are known: nodes and seconds on one thread.

#[path = "../tests/common/mod.rs"]
mod common;

use std::ops::ControlFlow;
use std::time::Duration;

use common::WINNERS;
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use snaky::search::{Settings, find};
use snaky::{Cell, Position, Question, Shape, Size};

/// A name, the moves so far from Maker's first at (0,0), and the claims that are known to suffice.
type Line = (&'static str, &'static [(i32, i32)], u32);

const SNAKY_LINES: [Line; 3] = [
    ("far reply", &[(0, 0), (9, 9)], 14),
    ("knight reply", &[(0, 0), (2, 1)], 15),
    ("diagonal reply", &[(0, 0), (1, 1)], 17),
];

/// Searches from the bases, checks the result, and returns the number of nodes.
fn nodes(position: Position, moves: u32) -> u64 {
    let (mut question, mut settings) = (Question::new(position), Settings::default());
    (question.max_moves, settings.threads) = (Some(moves), 1);
    let finish = find(&question, &[], &settings, |_| ControlFlow::Continue(()));
    assert!(finish.proof.expect("a proof exists").strategy.verdict(&question).is_ok());
    finish.nodes
}

fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.sampling_mode(SamplingMode::Flat).sample_size(10).warm_up_time(Duration::from_millis(1));
    let mut measure = |name: &str, run: &dyn Fn() -> u64| {
        let nodes = run();
        println!("search/{name}: {nodes} nodes");
        group
            .throughput(Throughput::Elements(nodes))
            .bench_function(name, |bencher| bencher.iter(|| assert_eq!(run(), nodes)));
    };
    measure("smaller winners", &|| {
        let winner = |(name, side, moves): (&str, u32, u32)| {
            let board = Some(Size { width: side, height: side });
            nodes(Position::new(&name.parse().unwrap()).with_board(board).unwrap(), moves)
        };
        WINNERS.map(winner).iter().sum()
    });
    for (name, line, moves) in SNAKY_LINES {
        // Far from the axes, so that the card can be written where it lies.
        let stones = |first: usize| {
            line.iter().skip(first).step_by(2).map(|&(x, y)| Cell::new(x + 20, y + 20)).collect::<Vec<_>>()
        };
        let position = Position::new(&Shape::snaky()).with_stones(&stones(0), &stones(1)).unwrap();
        measure(name, &|| nodes(position.clone(), moves));
    }
}

criterion_group!(benches, search);
criterion_main!(benches);
