//! Parsing and evaluation, against the plain evaluator in the same run.

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "../tests/plain/mod.rs"]
mod plain;

use criterion::Criterion;
use snaky::{Certificate, Claim, Shape, Syntax};

/// The published 21-move file, or else the built-in record.
fn subject() -> String {
    std::fs::read_to_string(common::published_path("snaky-21.txt")).unwrap_or_else(|_| {
        eprintln!("The published snaky-21.txt is missing, so these benchmarks use @best.");
        snaky::catalog::find("best").expect("@best is built in").text().to_owned()
    })
}

fn verification(criterion: &mut Criterion, text: &str) {
    let shape = Shape::snaky();
    let lines = plain::parse(text, plain::SNAKY.len()).unwrap();
    let expected = plain::evaluate(&lines, &plain::SNAKY);
    let check = |certificate: Certificate| {
        let (found, expected) = (certificate.conclusion(), expected.last());
        assert_eq!((found.height, found.envelope.len()), (expected.height, expected.envelope.len()));
        assert_eq!(certificate.verify(&Claim::default()), Ok(()));
    };
    let syntax = Syntax::parse(text, &shape).unwrap();

    let mut group = criterion.benchmark_group("verify");
    group.bench_function("parse", |bencher| bencher.iter(|| Syntax::parse(text, &shape).unwrap()));
    group.bench_function("evaluate", |bencher| bencher.iter(|| check(syntax.evaluate().unwrap())));
    group.bench_function("parse and evaluate", |bencher| {
        bencher.iter(|| check(Certificate::read(text.as_bytes(), &shape).unwrap()))
    });
    group.sample_size(20).bench_function("plain evaluator", |bencher| {
        bencher.iter(|| assert!(plain::evaluate(&lines, &plain::SNAKY).last().requirement.is_empty()))
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    verification(&mut criterion, &subject());
    criterion.final_summary();
}
