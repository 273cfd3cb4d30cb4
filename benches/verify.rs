//! Parsing and evaluation: against the plain evaluator in the same run, at 100 and 1,000 times the
//! size, in `cards-txt-v1`, and with the gains of the strong game.

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "../tests/plain/mod.rs"]
mod plain;

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use snaky::commands::Source;
use snaky::{Certificate, Claim, Game, Shape, Syntax};

/// Those of the published file: the unit of "100 times the size", whatever the subject.
const COMBINATIONS: usize = 1620;
/// The size of the largest public `cards-txt-v1` file.
const DECLARED_BYTES: usize = 3_300_000;

/// The system's allocator, with a count of the bytes in use and of their peak. Only one thread
/// allocates during a measurement, so plain loads and stores do, and they cost next to nothing.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;
static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

fn count(freed: usize, taken: usize) {
    let in_use = IN_USE.load(Relaxed).wrapping_sub(freed).wrapping_add(taken);
    IN_USE.store(in_use, Relaxed);
    PEAK.store(PEAK.load(Relaxed).max(in_use), Relaxed);
}

// SAFETY: every call goes on to the system's allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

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

/// The lines of `text` again and again, each copy with numbers of its own.
fn repeated(text: &str, copies: usize) -> String {
    let bases = plain::SNAKY.len();
    let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let mut repeated = String::new();
    for (copy, line) in (0..copies).flat_map(|copy| lines.iter().map(move |line| (copy, line))) {
        for (index, word) in line.split(' ').enumerate() {
            let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
            // The second word is the pivot, and an inline pivot starts with its parenthesis.
            match digits.parse::<usize>() {
                Ok(card) if index != 1 && card >= bases => {
                    repeated.extend([&(card + copy * lines.len()).to_string(), rest])
                }
                _ => repeated.push_str(word),
            }
            repeated.push(' ');
        }
        repeated.pop();
        repeated.push('\n');
    }
    repeated
}

fn verified(text: &str) -> Certificate {
    let certificate = Certificate::read(black_box(text.as_bytes()), &Shape::snaky()).unwrap();
    assert_eq!(certificate.verify(&Claim::default()), Ok(()));
    certificate
}

/// Any cards have gains, whether or not they win the race.
fn with_gains(text: &str) -> Certificate {
    let input =
        Source::Bytes(text.as_bytes().to_vec().into()).load(&Game::strong(&Shape::snaky()), None).unwrap();
    input.strategy().cards().unwrap().clone()
}

fn report_memory(name: &str, text: &str, read: fn(&str) -> Certificate) {
    let before = IN_USE.load(Relaxed);
    PEAK.store(before, Relaxed);
    let certificate = read(text);
    let combinations = certificate.figures().combinations;
    let [kept, peak] = [&IN_USE, &PEAK].map(|bytes| (bytes.load(Relaxed) - before) / combinations);
    eprintln!(
        "\n{name}: {} bytes of text, {combinations} combinations; bytes each: {kept} kept, {peak} at the peak",
        text.len()
    );
}

/// The throughput is in combinations: it stays level if the time is linear.
fn scaling(criterion: &mut Criterion, text: &str) {
    let combinations = verified(text).figures().combinations;
    let mut group = criterion.benchmark_group("generated");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).warm_up_time(Duration::from_millis(500));
    for times in [1, 100, 1000] {
        let (name, copies) = (format!("{times}x"), (times * COMBINATIONS / combinations).max(1));
        let generated = LazyLock::new(|| {
            let generated = repeated(text, copies);
            report_memory(&name, &generated, verified);
            generated
        });
        group.throughput(Throughput::Elements((copies * combinations) as u64)).bench_function(
            &name,
            |bencher| {
                let generated = &*generated;
                bencher.iter(|| {
                    assert_eq!(
                        verified(generated).derived().len(),
                        plain::SNAKY.len() + copies * combinations
                    )
                })
            },
        );
    }
}

fn declarations(criterion: &mut Criterion, text: &str) {
    let convert = |text: &str| verified(text).to_cards_txt_v1(None).unwrap();
    let declared = convert(&repeated(text, DECLARED_BYTES.div_ceil(convert(text).len())));
    let expected = verified(text);
    eprintln!("cards-txt-v1: {} bytes, {} cards", declared.len(), verified(&declared).figures().cards);
    let mut group = criterion.benchmark_group("cards-txt-v1");
    group.sample_size(20).throughput(Throughput::Bytes(declared.len() as u64)).bench_function(
        "3 MB",
        |bencher| {
            bencher.iter(|| assert_eq!(verified(&declared).conclusion().height, expected.conclusion().height))
        },
    );
}

/// The throughput is in combinations.
fn gains(criterion: &mut Criterion, text: &str) {
    let mut group = criterion.benchmark_group("strong");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for times in [1, 10] {
        let (name, generated) = (format!("{times}x"), repeated(text, times));
        let combinations = verified(&generated).figures().combinations;
        report_memory(&name, &generated, with_gains);
        group.throughput(Throughput::Elements(combinations as u64)).bench_function(&name, |bencher| {
            bencher.iter(|| {
                assert_eq!(with_gains(&generated).derived().len(), plain::SNAKY.len() + combinations)
            })
        });
    }
}

fn main() {
    let (mut criterion, text) = (Criterion::default().configure_from_args(), subject());
    verification(&mut criterion, &text);
    scaling(&mut criterion, &text);
    declarations(&mut criterion, &text);
    gains(&mut criterion, &text);
    criterion.final_summary();
}
