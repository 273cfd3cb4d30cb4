//! Reading and verifying defences.
//!
//! With `SNAKY_GENERATE=FOLDER`, this saves large valid files there instead, to time `snaky verify` on.

#[path = "../tests/defences/generate.rs"]
mod generate;

use std::fs;
use std::path::Path;

use criterion::{Criterion, Throughput};
use generate::{SHAPE, Tree};
use snaky::{BreakerCertificate, Player, Position, Question, Shape};

fn main() {
    if let Some(folder) = std::env::var_os("SNAKY_GENERATE") {
        return save_large_files(Path::new(&folder));
    }
    let folder = tempfile::tempdir().unwrap();
    let (morris, ..) = generate::save_morris(folder.path(), 2.0, 1.0);
    let plain = format!("defence 9 9\n{}", Tree::new(None, 2.2, 0.0).lines()).into_bytes();
    let cases = [
        ("snaky 8x8", include_bytes!("../tests/defences/samples/snaky-8x8.txt").to_vec(), "snaky"),
        ("generated, gzipped", generate::gzip(&plain), SHAPE),
        ("generated", plain, SHAPE),
        ("generated, Morris's JSON", morris.into_bytes(), SHAPE),
    ];
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("defence");
    group.sample_size(10);
    for (name, bytes, shape) in cases {
        let shape: Shape = shape.parse().unwrap();
        let check = || {
            let defence = BreakerCertificate::read(&bytes, &shape, Some(folder.path())).unwrap();
            let verdict = defence.verdict(&Question::new(Position::new(&shape))).unwrap();
            assert_eq!(verdict.winner(), Some(Player::Breaker));
            defence.nodes()
        };
        group.throughput(Throughput::Elements(check() as u64));
        group.bench_function(name, |bencher| bencher.iter(check));
    }
    group.finish();
    criterion.final_summary();
}

fn save_large_files(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    // These two numbers give the nodes and the positions of Morris's proof for 9×9.
    let (root, nodes, positions) = generate::save_morris(folder, 3.003, 0.644);
    fs::write(folder.join("morris.json"), root).unwrap();
    println!("morris.json: {nodes} nodes, {positions} positions");
    let tree = Tree::new(None, 3.015, 0.0);
    fs::write(
        folder.join("defence.txt.gz"),
        generate::gzip(format!("defence 9 9\n{}", tree.lines()).as_bytes()),
    )
    .unwrap();
    println!("defence.txt.gz: {} nodes, for the shape {SHAPE}", tree.nodes());
}
