//! Whole files from the empty board, as they are and slightly changed.

use rand::RngExt;
use snaky::Rejection;
use snaky::play::{Board, Breaker, Policy, Stress};

use crate::common::is_among_the_largest;
use crate::files::{File, assert_never_loses, sample};
use crate::plain::strong::{Checker, Placed, Position};
use crate::{Tally, common, seeded};

/// Whether a file passes on the plane and on the box of its envelope. The kernel, the plain checker and the
/// exhaustive Breaker must all say the same.
fn judge(file: &File) -> [bool; 2] {
    let (strategy, evaluation, context) = (file.read(""), file.evaluate(), file.text());
    let (mut checker, root) = (Checker::new(&evaluation, &file.shape), evaluation.nodes.len() - 1);
    let (width, height) = evaluation.last().board();
    [None, Some((width as i32, height as i32))].map(|board| {
        let position = Position { board, ..Position::default() };
        let places = if board.is_some() {
            checker.placements(root, &position)
        } else {
            vec![Placed::new(root, 0, (0, 0))]
        };
        let expected = places.iter().any(|card| checker.fits(card, &position).is_ok());
        let question = file.question(&position);
        let verdict = strategy.verdict(&question);
        assert_eq!(verdict.is_ok(), expected, "{board:?} {verdict:?}\n{context}");
        match verdict {
            Ok(_) => {
                assert_never_loses(&strategy, &question, &[Breaker::Exhaustive, Breaker::Random], &context)
            }
            Err(Rejection::BreakerBuildsFirst(_)) => {
                let board = question.position.board().map_or(Board::Plane, Board::Rectangle);
                let policy = Policy::new(strategy.cards().unwrap(), board).unwrap();
                assert!(Stress::default().run(&policy, Breaker::Exhaustive).losses > 0, "{board}\n{context}");
            }
            Err(rejection) => assert!(!evaluation.last().requirement.is_empty(), "{rejection}\n{context}"),
        }
        expected
    })
}

fn mutate(files: &[File], cases: usize, shares: &[(&str, usize)]) {
    let (mut random, mut tally) = (seeded(cases as u64), Tally::default());
    for original in files.iter().cycle().take(cases) {
        let mut file = original.clone();
        (0..random.random_range(1..=3)).for_each(|_| file.mutate(&mut random));
        tally.count(match judge(&file) {
            [true, _] => "passed on the plane",
            [false, true] => "passed on its box",
            _ if file.evaluate().last().requirement.is_empty() => "outrun",
            _ => "no weak proof",
        });
    }
    tally.assert_shares(cases, shares);
}

fn built_in_strong_cards() -> impl Iterator<Item = File> {
    let is_strong_cards = |entry: &&snaky::catalog::BuiltIn| {
        entry.game().both_build()
            && !is_among_the_largest(entry.name())
            && entry.read().unwrap().cards().is_some()
    };
    snaky::catalog::all().iter().filter(is_strong_cards).map(|entry| File::built_in(entry.name()))
}

#[test]
fn changed_files_of_small_shapes() {
    let files = ["I3", "V3", "L4", "T4", "S4", "I4"].map(File::built_in);
    mutate(&files, 150, &[("passed on the plane", 15), ("outrun", 5), ("no weak proof", 5)]);
}

#[test]
#[ignore = "slow"]
fn changed_files_of_larger_shapes() {
    let mut files = Vec::from(["L4", "T4", "I4", "L5", "Y5", "N5"].map(File::built_in));
    files.extend(built_in_strong_cards().filter(|file| file.lines.len() < 200));
    mutate(&files, 600, &[("passed on the plane", 5), ("outrun", 10), ("no weak proof", 5)]);
}

#[test]
#[ignore = "slow"]
fn the_built_in_cards_pass_only_if_they_are_strong() {
    assert_eq!(judge(&File::built_in("shortest")), [false; 2]);
    for file in built_in_strong_cards() {
        assert_ne!(judge(&file), [false; 2], "{}", file.game);
    }
}

fn samples() -> Vec<(File, [bool; 2])> {
    let table = [("Y5-6x6.txt", [true; 2]), ("L5-7x7.txt", [false, true]), ("I4-weak-only.txt", [false; 2])];
    let read =
        |(name, passes): (&str, _)| Some((File::new(&name[..2].parse().unwrap(), &sample(name)?), passes));
    table.into_iter().filter_map(read).collect()
}

#[test]
#[ignore = "needs the samples"]
fn the_samples_pass_where_they_are_said_to() {
    for (file, passes) in samples() {
        assert_eq!(judge(&file), passes, "{}", file.game);
        let weak = File { game: file.game.with_rules(snaky::Rules::Weak), ..file };
        assert!(weak.read("").verdict(&weak.question(&Position::default())).is_ok());
    }
}

#[test]
#[ignore = "needs the samples"]
fn changed_samples() {
    let files: Vec<File> =
        samples().into_iter().filter(|(_, passes)| passes[1]).map(|(file, _)| file).collect();
    if !files.is_empty() {
        mutate(&files, 300, &[("passed on the plane", 5), ("passed on its box", 5), ("outrun", 10)]);
    }
}

#[test]
#[ignore = "needs the samples"]
fn a_win_on_one_board_is_not_passed_for_a_larger_one() {
    let Some(text) = sample("L5-7x7.txt") else { return };
    let (desk, file) = (common::Desk::new(), File::new(&"L5".parse().unwrap(), &text));
    let evaluation = file.evaluate();
    let (mut checker, root) = (Checker::new(&evaluation, &file.shape), evaluation.nodes.len() - 1);
    let position = Position { board: Some((11, 11)), maker: [(0, 0)].into(), ..Position::default() };
    assert!(checker.fits(&Placed::new(root, 0, (2, 2)), &position).is_err());
    desk.write(
        "centre",
        &format!("{text}# placement: card {}, symmetry 0, shift 2,2\n", evaluation.numbered.len() - 1),
    );
    let flags = "%centre --shape L5 --game strong --board 11";
    // A claim about first replies keeps the card where the comment puts it.
    let rejected =
        desk.fail(&format!("verify {flags} --except-first-replies 0,0"), 1, "breaker-builds-first");
    assert!(rejected["refutation"]["breaker"].as_array().unwrap().len() >= 5);

    let passed = desk.succeed(&format!("verify {flags}"));
    let (symmetry, shift) = (&passed["placement"]["symmetry"], &passed["placement"]["shift"]);
    let card = Placed::new(
        root,
        symmetry.as_u64().unwrap() as usize,
        serde_json::from_value(shift.clone()).unwrap(),
    );
    assert_eq!(checker.fits(&card, &Position { maker: [].into(), ..position }), Ok(()));
    assert!(card.set(&evaluation.last().envelope).iter().any(|&(x, y)| x % 10 == 0 || y % 10 == 0));
    assert_eq!(desk.succeed(&format!("play {flags} --replies ;"))["maker"][0], passed["move"]);
    desk.succeed(&format!("stress {flags} --games 2000"));
}
