//! One game, and the three Breakers.

#[path = "../tests/common/mod.rs"]
mod common;

use criterion::{Criterion, Throughput};
use snaky::play::{Board, Breaker, Coverage, Policy, Stress};
use snaky::{Certificate, Shape};

fn main() {
    let published = std::fs::read(common::published_path("snaky-21.txt")).ok();
    let bytes = published.as_deref().unwrap_or_else(|| {
        eprintln!("The published snaky-21.txt is missing, so these benchmarks use @best.");
        snaky::catalog::find("best").expect("@best is built in").text().as_bytes()
    });
    let certificate = Certificate::read(bytes, &Shape::snaky()).unwrap();
    let policy = Policy::new(&certificate, Board::around(&certificate)).unwrap();
    let stress = Stress::default();
    let longest = stress.run(&policy, Breaker::Adversarial).longest_game;
    if published.is_some() {
        let run = stress.run(&policy, Breaker::Exhaustive);
        assert_eq!((run.coverage, run.states, run.lines), (Coverage::Lines, 53_823, 384_224));
        assert_eq!(longest.len().div_ceil(2), 21);
    }

    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("play");
    group.bench_function("longest game", |bencher| {
        bencher.iter(|| {
            let mut game = policy.start();
            longest.iter().skip(1).step_by(2).for_each(|&reply| game.reply(reply).unwrap());
            assert!(game.history() == longest && game.winning_copy().is_some());
        })
    });
    group.sample_size(10);
    for (name, breaker) in [
        ("adversarial", Breaker::Adversarial),
        ("exhaustive", Breaker::Exhaustive),
        ("random", Breaker::Random),
    ] {
        if breaker == Breaker::Random {
            group.throughput(Throughput::Elements(stress.games));
        }
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let run = stress.run(&policy, breaker);
                assert!(
                    run.losses == 0
                        && run.games > 0
                        && run.longest() <= certificate.conclusion().height as usize
                );
            })
        });
    }
    group.finish();
    criterion.final_summary();
}
