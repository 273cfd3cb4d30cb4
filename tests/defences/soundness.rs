//! The kernel agrees with the plain checker, and neither accepts what brute force refutes.

use std::collections::BTreeSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use snaky::{BreakerCertificate, Player, Position, Question, Rejection, Size, Strategy, catalog};

use crate::brute::Solver;
use crate::commands::survives_stress;
use crate::compare::{self, plain_cells, position};
use crate::plain::{self, Cell, Cells, Checker, Node, board_cells};
use crate::prover::{Prover, word};
use crate::{SAMPLES, read, shape, survives};

pub type Random = Xoshiro256PlusPlus;

const GAMES: [(&str, Cell); 9] = [
    ("monomino", (2, 1)),
    ("domino", (3, 2)),
    ("I3", (4, 3)),
    ("I3", (3, 3)),
    ("V3", (3, 3)),
    ("L4", (3, 4)),
    ("T4", (4, 4)),
    ("S4", (4, 3)),
    ("I4", (4, 4)),
];

pub fn some_cells(cells: &Cells, most: usize, random: &mut Random) -> Cells {
    let count = random.random_range(0..=most);
    cells.iter().copied().sample(random, count).into_iter().collect()
}

/// The moves that are stopped. The only rejection expected is a copy that escapes, and it must be one that does.
#[track_caller]
fn unless_a_copy_escapes(
    answer: Result<Option<u32>, Rejection>,
    escapes: impl Fn(&Cells) -> bool,
) -> Option<Option<u32>> {
    match answer {
        Ok(moves) => return Some(moves),
        Err(Rejection::ShapeEscapes(copy)) => {
            assert!(escapes(&copy.iter().map(|cell| (cell.x, cell.y)).collect()), "{copy:?} does not escape")
        }
        Err(other) => panic!("rejected because {other}"),
    }
    None
}

/// Perhaps adds earlier nodes whose zones the line has room for.
pub fn add_summands(checker: &Checker, words: &mut Vec<String>, random: &mut Random) {
    for _ in 0..if checker.nodes.is_empty() { 0 } else { random.random_range(0..6) } {
        let symmetry = random.random_range(0..8) & if checker.size.0 == checker.size.1 { 7 } else { 6 };
        words.push(format!("&{}:{symmetry}", random.random_range(0..checker.nodes.len())));
        if checker.node(&Vec::from_iter(words.iter().map(String::as_str))).is_none() {
            words.pop();
        }
    }
}

/// The words of a well-formed line.
fn random_line(checker: &Checker, random: &mut Random) -> Vec<String> {
    let board = board_cells(checker.size);
    let evaluate =
        |words: &[String]| checker.node(&words.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
    let mut words = Vec::new();
    for _ in 0..if checker.nodes.is_empty() { 0 } else { random.random_range(0..5) } {
        let with_answer = |_| {
            let reply = board.iter().copied().choose(random).filter(|_| random.random_bool(0.8));
            let symmetry = random.random_range(0..8) & if checker.size.0 == checker.size.1 { 7 } else { 6 };
            let child = random.random_range(0..checker.nodes.len());
            [&words[..], &[format!("{}>{child}:{symmetry}", reply.map(word).unwrap_or_default())]].concat()
        };
        // Answers at random would leave no copy stopped, and so test nothing.
        let merit = |node: Node| 4 * node.copies.len() as i64 - node.zone.len() as i64;
        words = (0..8).map(with_answer).max_by_key(|words| merit(evaluate(words))).unwrap();
    }
    add_summands(checker, &mut words, random);
    let mut unused = &board - &evaluate(&words).zone;
    for _ in 0..random.random_range(0..4) {
        let Some(copy) = checker.copies.iter().filter(|copy| (*copy & &unused).len() >= 2).choose(random)
        else {
            break;
        };
        let pair = (copy & &unused).into_iter().sample(random, 2);
        unused.retain(|cell| !pair.contains(cell));
        words.insert(0, pair.into_iter().map(word).collect());
    }
    if random.random_bool(0.25) {
        let owned: String = some_cells(&board, board.len(), random).into_iter().map(word).collect();
        words.insert(0, format!("{}/{owned}", random.random_range(0..5)));
    }
    words
}

/// Stones with which the node holds, or nearly does.
fn stones_for(node: &Node, copies: &BTreeSet<Cells>, board: &Cells, random: &mut Random) -> (Cells, Cells) {
    let mut maker = some_cells(&(board - &node.zone), 3, random);
    maker.extend(board.iter().choose(random).filter(|_| random.random_bool(0.15)));
    let mut breaker = Cells::new();
    for copy in copies {
        if !node.holds(&BTreeSet::from([copy.clone()]), &maker, &breaker) && random.random_bool(0.9) {
            breaker.extend(copy.difference(&maker).choose(random));
        }
    }
    (maker, breaker)
}

#[test]
fn random_defences_agree_with_the_plain_checker_and_with_brute_force() {
    check_random_defences(0..45);
}

#[test]
#[ignore = "slow"]
fn more_random_defences_agree() {
    check_random_defences(45..270);
}

fn check_random_defences(seeds: std::ops::Range<u64>) {
    let enough = 3 * seeds.clone().count();
    let (mut through_answers, mut bounded, mut rejected, mut summed) = (0_usize, 0, 0, 0);
    for seed in seeds {
        let random = &mut Random::seed_from_u64(seed);
        let (name, size) = GAMES[seed as usize % GAMES.len()];
        let (shape, mut lines) = (shape(name), String::new());
        let mut checker = Checker::new(&plain_cells(&shape), size);
        let mut solver = Solver::new(&board_cells(size));
        for number in 0..10 {
            let words = random_line(&checker, random);
            let node = checker.node(&words.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
            lines += &format!("{number} {}\n", words.join(" "));
            checker.nodes.push(node.clone());
            for _ in 0..4 {
                let mut shrunk =
                    |side: i32| if side > 1 && random.random_bool(0.15) { side - 1 } else { side };
                let board = (shrunk(size.0), shrunk(size.1));
                let copies = plain::copies(&plain_cells(&shape), board);
                let (maker, breaker) = stones_for(&node, &copies, &board_cells(board), random);
                let reply = breaker.iter().copied().choose(random).filter(|_| random.random_bool(0.4));
                let header =
                    reply.map_or(String::new(), |(x, y)| format!("to-move breaker\nreply {x},{y}\n"));
                let text = format!("defence {} {}\n{header}{lines}", size.0, size.1);

                // The reply counts only if Breaker is to move.
                let before: Cells = breaker.iter().copied().filter(|&cell| Some(cell) != reply).collect();
                let to_move = if random.random_bool(0.7) { Player::Breaker } else { Player::Maker };
                let breaker = if to_move == Player::Breaker { &breaker } else { &before };
                let question =
                    Question::new(position(&shape, Some(board), &maker, &before).with_turn(to_move));
                let answer = compare::survives(&read(&text, name, None).unwrap(), &question);
                let found = unless_a_copy_escapes(answer, |copy| {
                    copies.contains(copy) && !node.holds(&BTreeSet::from([copy.clone()]), &maker, breaker)
                });
                assert_eq!(
                    found,
                    node.holds(&copies, &maker, breaker).then_some(node.moves),
                    "{text}{question:?}"
                );
                if found.is_some() {
                    assert!(!solver.maker_wins(&copies, &maker, breaker, node.moves), "{text}{question:?}");
                }
                let is_open = found.is_some() && copies.iter().any(|copy| copy.is_disjoint(breaker));
                if is_open && words.iter().any(|word| word.contains('>')) {
                    through_answers += 1;
                    assert!(
                        !through_answers.is_multiple_of(8)
                            || survives_stress(&text, name, &question.position),
                        "{text}{question:?}"
                    );
                }
                summed += usize::from(is_open && words.iter().any(|word| word.contains('&')));
                bounded += usize::from(is_open && node.moves.is_some());
                rejected += usize::from(found.is_none());
            }
        }
    }
    let counts = [through_answers, bounded, rejected, summed];
    assert!(counts.iter().all(|&count| count > enough), "{counts:?}");
}

#[test]
#[ignore = "slow"]
fn whatever_breaker_survives_has_a_defence_and_it_proves_no_more() {
    let (mut proved, mut tight) = (0, 0);
    for seed in 0..450 {
        let random = &mut Random::seed_from_u64(seed);
        let (name, size) = GAMES[seed as usize % GAMES.len()];
        let (shape, board) = (shape(name), board_cells(size));
        let maker = some_cells(&board, 2, random);
        let breaker = &some_cells(&board, 4, random) - &maker;
        let all_copies = plain::copies(&plain_cells(&shape), size);
        let copies = all_copies.iter().filter(|copy| copy.is_disjoint(&breaker)).cloned().collect();
        let mut prover = Prover::new(&board);
        let bounds = [None, Some(5), Some(4), Some(3), Some(2), Some(1), Some(0)];
        let Some(moves) =
            bounds.into_iter().find(|&moves| !prover.solver.maker_wins(&copies, &maker, &breaker, moves))
        else {
            continue;
        };
        prover.prove(&copies, &maker, moves);
        let defence = read(format!("defence {} {}\n{}", size.0, size.1, prover.lines), name, None).unwrap();
        let ask = |maker: &Cells, breaker: &Cells| {
            compare::survives(&defence, &Question::new(position(&shape, None, maker, breaker)))
        };
        assert_eq!(ask(&maker, &breaker), Ok(moves), "seed {seed}");
        proved += 1;
        for cell in &board - &maker {
            let (more, fewer) = (&maker | &Cells::from([cell]), &breaker - &Cells::from([cell]));
            for (maker, breaker) in [(&more, &fewer), (&maker, &fewer)] {
                if prover.solver.maker_wins(&all_copies, maker, breaker, moves) {
                    let is_live = |copy: &Cells| all_copies.contains(copy) && copy.is_disjoint(breaker);
                    assert_eq!(
                        unless_a_copy_escapes(ask(maker, breaker), is_live),
                        None,
                        "seed {seed}, {cell:?}"
                    );
                    tight += 1;
                }
            }
        }
    }
    assert!(proved > 300 && tight > 1000, "{proved} {tight}");
}

/// All that [`mutant`] can do to the form of a file.
const MUTANTS_FAULTS: [&str; 9] = [
    "bad-digit",
    "bad-symmetry",
    "cell-in-use",
    "forward-reference",
    "misplaced-pair",
    "missing-space",
    "off-board",
    "self-reference",
    "bound-too-large",
];

/// The text with one character changed, or one word removed or repeated.
fn mutant(text: &str, random: &mut Random) -> String {
    let mut lines: Vec<Vec<String>> =
        text.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
    let line = random.random_range(1..lines.len());
    let words = &mut lines[line];
    let index = random.random_range(1..words.len());
    match random.random_range(0..6) {
        0 | 1 => drop(words.remove(index)),
        2 => words.insert(index, words[index].clone()),
        _ => {
            let at = random.random_range(0..words[index].len());
            words[index]
                .replace_range(at..=at, ["0", "1", "2", "3", "4", "5", "6", "7"].choose(random).unwrap());
        }
    }
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

#[test]
#[ignore = "slow"]
fn mutants_of_real_defences_get_the_plain_checkers_answer() {
    let mut outcomes = [0; 3];
    for (text, name, moves) in SAMPLES {
        assert_eq!(survives(&read(text, name, None).unwrap()), Ok(moves));
        let random = &mut Random::seed_from_u64(1);
        for _ in 0..if text.len() > 2000 { 12 } else { 400 } {
            let text = mutant(text, random);
            let (checker, defence) =
                (Checker::read(&text, &[plain_cells(&shape(name))]), read(&text, name, None));
            let expected = match (checker, defence) {
                (Some(checker), Ok(defence)) => {
                    let last = checker.nodes.last().unwrap();
                    let holds = |copies: &BTreeSet<Cells>| last.holds(copies, &Cells::new(), &Cells::new());
                    let found =
                        unless_a_copy_escapes(survives(&defence), |copy| !holds(&[copy.clone()].into()));
                    assert_eq!(found, holds(&checker.copies).then_some(last.moves), "{text}");
                    Some(found)
                }
                (None, Err(error)) => {
                    assert!(MUTANTS_FAULTS.contains(&error.code()), "{}", error.render("mutant"));
                    None
                }
                (checker, defence) => panic!("well formed: {}, but {defence:?}\n{text}", checker.is_some()),
            };
            outcomes[expected.map_or(0, |verdict| 1 + usize::from(verdict.is_some()))] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn the_plain_checker_agrees_on_the_built_in_defences_for_boards() {
    let mut checked = 0;
    for entry in catalog::all() {
        // The plain checker knows no plane, and would take minutes and gigabytes for Snaky's boards.
        if entry.name().contains("plane") || ["snaky", "row5"].contains(&&*entry.game().to_string()) {
            continue;
        }
        let Strategy::Breaker(defence @ BreakerCertificate::Defence(_)) = entry.read().unwrap() else {
            continue;
        };
        let checker =
            Checker::read(entry.text(), &Vec::from_iter(entry.game().shapes().iter().map(plain_cells)))
                .unwrap();
        let last = checker.nodes.last().unwrap();
        assert!(last.holds(&checker.copies, &Cells::new(), &Cells::new()), "{}", entry.name());
        assert_eq!(survives(&defence), Ok(last.moves));
        checked += 1;
    }
    assert!(checked >= 9);
}

fn on_board(defence: &BreakerCertificate, width: u32, height: u32) -> Question {
    Question::new(Position::empty(defence.game()).with_board(Some(Size { width, height })).unwrap())
}

#[test]
fn a_defence_holds_on_boards_inside_its_own_and_on_no_other() {
    let defence = read(SAMPLES[2].0, "snaky", None).unwrap();
    let own = Size { width: 8, height: 8 };
    let verdict = defence.verdict(&Question::new(Position::empty(defence.game()))).unwrap();
    assert_eq!((verdict.position().board(), verdict.winner()), (Some(own), Some(Player::Breaker)));
    assert!(defence.verdict(&on_board(&defence, 7, 8)).is_ok());
    for (width, height) in [(9, 8), (8, 9), (10_000, 10_000), (9, 2)] {
        assert_eq!(defence.verdict(&on_board(&defence, width, height)), Err(Rejection::BeyondDefence(own)));
    }
    let outside = position(&defence.game().shapes()[0], None, &Cells::from([(8, 0)]), &Cells::new());
    assert_eq!(defence.verdict(&Question::new(outside)), Err(Rejection::BeyondDefence(own)));
    assert_eq!(defence.verdict(&Question::new(Position::new(&shape("I4")))), Err(Rejection::OtherShape));
}

#[test]
fn a_board_is_turned_to_fit_only_without_stones() {
    let defence = read("defence 3 1\nto-move breaker\nreply 1,0\n0\n", "domino", None).unwrap();
    let mut upright = on_board(&defence, 1, 3);
    let domino = [0, 1].map(|y| snaky::Cell::new(0, y)).to_vec();
    assert_eq!(defence.verdict(&upright), Err(Rejection::ShapeEscapes(domino)));
    upright.position = upright.position.with_turn(Player::Breaker);
    assert_eq!(defence.verdict(&upright).unwrap().first_move(), Some(snaky::Cell::new(0, 1)));
    upright.position = upright.position.with_stones(&[snaky::Cell::new(0, 0)], &[]).unwrap();
    assert_eq!(defence.verdict(&upright), Err(Rejection::BeyondDefence(Size { width: 3, height: 1 })));
}

#[test]
fn a_reply_on_makers_stone_is_a_pass() {
    let defence = read("defence 3 1\nto-move breaker\nreply 1,0\n0\n", "domino", None).unwrap();
    let with_stone = |x| {
        Question::new(
            position(&defence.game().shapes()[0], None, &Cells::from([(x, 0)]), &Cells::new())
                .with_turn(Player::Breaker),
        )
    };
    assert!(defence.verdict(&with_stone(0)).is_ok());
    assert!(matches!(defence.verdict(&with_stone(1)), Err(Rejection::ShapeEscapes(_))));
}

#[test]
fn an_empty_node_proves_any_board_that_the_shape_does_not_fit() {
    let defence = read("defence 1 1\n0\n", "snaky", None).unwrap();
    for (width, height) in [(1000, 1), (1, 10_000), (4, 4)] {
        assert_eq!(compare::survives(&defence, &on_board(&defence, width, height)), Ok(None));
    }
    let own = Size { width: 1, height: 1 };
    assert_eq!(defence.verdict(&on_board(&defence, 1000, 2)), Err(Rejection::BeyondDefence(own)));
}

#[test]
fn a_bound_is_no_win() {
    let defence = read(SAMPLES[1].0, "I4", None).unwrap();
    let ask = |change: fn(&mut Question)| {
        let mut question = on_board(&defence, 6, 6);
        change(&mut question);
        defence.verdict(&question).map(|verdict| verdict.winner())
    };
    assert_eq!(ask(|question| question.min_moves = Some(6)), Ok(None));
    assert_eq!(ask(|question| question.min_moves = Some(7)), Err(Rejection::TooFewMoves(5)));
    assert_eq!(ask(|question| question.winner = Some(Player::Breaker)), Err(Rejection::TooFewMoves(5)));
    assert_eq!(ask(|question| question.max_moves = Some(9)), Err(Rejection::OtherPlayer(Player::Breaker)));
}
