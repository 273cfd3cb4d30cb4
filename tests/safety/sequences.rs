//! Random sequences of commands in one folder lose no proof, and a checkpoint only grows.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, from_value, json};
use snaky::commands::{self, MinimizeOptions, Proved, Source, TableOptions};
use snaky::{Game, Question, Verdict};

use crate::*;

/// The flags of a small question. Each is decided within a few hundred nodes.
fn question(shapes: &'static [&'static str]) -> impl Strategy<Value = Value> {
    let stones = prop::sample::select(vec![("", ""), ("", ""), ("1,1", ""), ("", "1,1"), ("1,1 1,2", "0,0")]);
    let boards = prop::sample::select(vec!["3", "4", "4", "plane"]);
    (prop::sample::select(shapes), boards, stones, prop::option::of(2..6), 0..3).prop_map(
        |(shape, board, (maker, breaker), moves, seed)| {
            json!({"shape": shape, "board": board, "maker_stones": maker, "breaker_stones": breaker,
                "max_moves": moves, "seed": seed, "nodes": 300, "threads": 1})
        },
    )
}

fn with(flags: &Value, more: Value) -> Value {
    let entries = [flags.clone(), more].into_iter().flat_map(|flags| flags.as_object().unwrap().clone());
    Value::Object(entries.collect())
}

/// Runs one of the searches, and returns the certificates that it has found.
fn search(kind: u8, flags: Value) -> Vec<Proved> {
    if kind < 2 {
        let flags = with(&flags, json!({"for_": if kind == 0 { "maker" } else { "breaker" }}));
        return Vec::from_iter(commands::prove(&from_value(flags).unwrap(), &()));
    }
    let solved = commands::solve(&from_value(with(&flags, json!({"output": null}))).unwrap(), &());
    solved.into_iter().flat_map(|solved| [solved.maker_proof, solved.breaker_proof]).flatten().collect()
}

fn proves(file: &Path, verdict: &Verdict) -> bool {
    let mut question = Question::new(verdict.position().clone());
    (question.winner, question.max_moves, question.min_moves) =
        (verdict.winner(), verdict.at_most(), verdict.at_least());
    let read = Source::File(file.to_owned()).load(verdict.position().game(), None);
    read.is_ok_and(|input| input.strategy().verdict(&question).is_ok())
}

/// Whether Breaker's checkpoint, cut off after one of the nodes that it marks as finished, proves it.
fn has_finished(checkpoint: &Path, verdict: &Verdict) -> bool {
    let (text, cut) = (fs::read_to_string(checkpoint).unwrap_or_default(), checkpoint.with_extension("cut"));
    let header = text.lines().take_while(|line| !line.starts_with("0 ")).count();
    let marks = text.lines().filter_map(|line| line.strip_prefix("# finished:"));
    marks.flat_map(str::split_whitespace).any(|node| {
        let lines = text.split_inclusive('\n').take(header + node.parse::<usize>().unwrap() + 1);
        fs::write(&cut, lines.collect::<String>()).unwrap();
        proves(&cut, verdict)
    })
}

/// The cards or nodes of a file.
fn size(file: &Path, game: &Game) -> usize {
    let Ok(input) = Source::File(file.to_owned()).load(game, None) else { return 0 };
    input
        .strategy()
        .cards()
        .map_or_else(|| input.strategy().defence().unwrap().nodes(), |cards| cards.derived().len())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(16), failure_persistence: None, max_shrink_iters: 50, ..Config::with_cases(12) })]

    #[test]
    fn whatever_was_saved_is_still_proved_by_some_file(
        steps in prop::collection::vec((0..5_u8, question(&["I3", "V3", "T4"]), any::<bool>()), 10),
    ) {
        let (desk, mut saved) = (Desk::new(), Vec::<Verdict>::new());
        for (kind, flags, first) in steps {
            let [one, other] = if first { ["a", "b"] } else { ["b", "a"] }.map(|name| desk.path(name));
            let flags = with(&flags, json!({"output": one, "maker_proof": one, "breaker_proof": other}));
            let found = match kind {
                3 => {
                    let mut options: MinimizeOptions = from_value(with(&flags, json!({"max_moves": null}))).unwrap();
                    options.input.file = Some(one.as_str().into());
                    Vec::from_iter(commands::minimize(&options, &()))
                }
                4 => {
                    let mut options: TableOptions = from_value(json!({"output": one})).unwrap();
                    options.input.file = Some("@I3".into());
                    commands::table(&options, &()).map(|_| Vec::new()).unwrap()
                }
                _ => search(kind, flags),
            };
            saved.extend(found.iter().map(|proved| proved.verification.proved().unwrap().clone()));
            let files: Vec<_> = fs::read_dir(&desk.0).unwrap().map(|entry| entry.unwrap().path()).collect();
            for verdict in &saved {
                prop_assert!(files.iter().any(|file| proves(file, verdict)), "{verdict:?} is lost");
            }
        }
    }

    #[test]
    fn a_checkpoint_keeps_its_nodes_and_what_it_has_proved(
        steps in prop::collection::vec((0..3_u8, question(&["T4"])), 10),
    ) {
        let (desk, game) = (Desk::new(), Game::weak(&"T4".parse().unwrap()));
        let [cards, nodes] = ["saved", "saved.defence"].map(|name| desk.0.path().join(name));
        let (mut sizes, mut wins, mut defences, mut finished) = ([0, 0], Vec::new(), Vec::new(), Vec::new());
        for (kind, flags) in steps {
            // Breaker's nodes are for one board.
            let flags = with(&flags, json!({"board": "4", "checkpoint": if kind == 1 { &nodes } else { &cards }}));
            for proved in search(kind, flags.clone()) {
                let verdict = proved.verification.proved().unwrap().clone();
                if has_finished(&nodes, &verdict) {
                    defences.push(verdict);
                } else if proves(&cards, &verdict) && verdict.position().maker_stones().is_empty() {
                    wins.push(verdict);
                }
                finished.extend((kind < 2 && !flags["max_moves"].is_null()).then(|| (kind, flags.clone())));
            }
            let now = [&cards, &nodes].map(|file| size(file, &game));
            prop_assert!(now[0] >= sizes[0] && now[1] >= sizes[1], "{sizes:?} to {now:?}");
            sizes = now;
            prop_assert!(wins.iter().all(|verdict| proves(&cards, verdict)));
            prop_assert!(defences.iter().all(|verdict| has_finished(&nodes, verdict)));
        }
        prop_assert!(!defences.is_empty());
        for (kind, flags) in finished {
            prop_assert_eq!(search(kind, with(&flags, json!({"nodes": 1}))).len(), 1, "{}", flags);
        }
    }
}
