//! Targets of several shapes, connected or not, in both games.

mod common;

use std::collections::HashMap;
use std::ops::ControlFlow::Continue;

use common::Desk;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use snaky::commands::Source;
use snaky::search::{Settings, solve};
use snaky::{Cell, Game, Player, Position, Question, Rules, Shape, Size};

/// A game on a small board, by trying every move. A set of cells is one bit for each.
struct Brute {
    copies: Vec<u32>,
    cells: u32,
    both_build: bool,
    known: HashMap<(u32, u32, bool), Option<u32>>,
}

impl Brute {
    fn new(shapes: &[Vec<(i32, i32)>], (width, height): (i32, i32), both_build: bool) -> Self {
        let mut copies = Vec::new();
        for (shape, turn) in shapes.iter().flat_map(|shape| (0..8).map(move |turn| (shape, turn))) {
            for (dx, dy) in (-4..9).flat_map(|dx| (-4..9).map(move |dy| (dx, dy))) {
                let bit = |&(x, y): &(i32, i32)| {
                    let (x, y) = if turn & 1 == 0 { (x, y) } else { (y, x) };
                    let (x, y) =
                        (dx + if turn & 2 == 0 { x } else { -x }, dy + if turn & 4 == 0 { y } else { -y });
                    ((0..width).contains(&x) && (0..height).contains(&y)).then(|| 1_u32 << (x * height + y))
                };
                copies.extend(shape.iter().map(bit).sum::<Option<u32>>());
            }
        }
        Self { copies, cells: (width * height) as u32, both_build, known: HashMap::new() }
    }

    /// The claims that Maker still needs, if Maker wins.
    fn value(&mut self, maker: u32, breaker: u32, makers_turn: bool) -> Option<u32> {
        let has_copy = |stones: u32| self.copies.iter().any(|copy| copy & !stones == 0);
        if has_copy(maker) {
            return Some(0);
        } else if self.both_build && has_copy(breaker) {
            return None;
        } else if let Some(&known) = self.known.get(&(maker, breaker, makers_turn)) {
            return known;
        }
        let mut free = (0..self.cells).map(|cell| 1 << cell).filter(|cell| (maker | breaker) & cell == 0);
        let value = if makers_turn {
            free.filter_map(|cell| Some(self.value(maker | cell, breaker, false)? + 1)).min()
        } else {
            free.try_fold(None, |most, cell| Some(most.max(Some(self.value(maker, breaker | cell, true)?))))
                .flatten()
        };
        self.known.insert((maker, breaker, makers_turn), value);
        value
    }
}

fn compare_with_brute_force(seed: u64, cases: usize) {
    let (mut random, mut won) = (Xoshiro256PlusPlus::seed_from_u64(seed), 0);
    let mut settings = Settings::default();
    settings.threads = 1;
    for case in 0..cases {
        let mut shapes = vec![Vec::new(); random.random_range(1..=3)];
        for shape in &mut shapes {
            shape.extend(
                (0..random.random_range(3..=5))
                    .map(|_| (random.random_range(0..3), random.random_range(0..3))),
            );
            shape.sort_unstable();
            shape.dedup();
        }
        let (board, rules) = ([(3, 3), (4, 3), (5, 2)][case % 3], [Rules::Weak, Rules::Strong][case % 2]);
        let cells = |cells: &[(i32, i32)]| cells.iter().map(|&(x, y)| Cell::new(x, y)).collect::<Vec<_>>();
        let target: Vec<Shape> = shapes.iter().map(|shape| Shape::new(cells(shape)).unwrap()).collect();
        let (mut stones, mut bits) = ([Vec::new(), Vec::new()], [0, 0]);
        for (x, y) in (0..board.0).flat_map(|x| (0..board.1).map(move |y| (x, y))) {
            if let player @ 0..2 = random.random_range(0..9_usize) {
                stones[player].push((x, y));
                bits[player] |= 1 << (x * board.1 + y);
            }
        }
        let to_move = if random.random_bool(0.3) { Player::Breaker } else { Player::Maker };
        let size = Size { width: board.0 as u32, height: board.1 as u32 };
        let empty = Position::empty(&Game::new(&target, rules).unwrap()).with_board(Some(size)).unwrap();
        let Ok(position) = empty.with_turn(to_move).with_stones(&cells(&stones[0]), &cells(&stones[1]))
        else {
            continue;
        };
        let value = Brute::new(&shapes, board, rules == Rules::Strong).value(
            bits[0],
            bits[1],
            to_move == Player::Maker,
        );
        let (solution, stop) = solve(&position, &settings, |_| Continue(()));
        assert_eq!((stop, solution.is_exact(), solution.at_most()), (None, true, value), "{position:?}");
        won += usize::from(value.is_some());
    }
    assert!((cases / 5..cases * 4 / 5).contains(&won), "{won} of {cases}");
}

#[test]
fn solve_agrees_with_brute_force_for_random_targets() {
    compare_with_brute_force(1, 24);
}

#[test]
#[ignore = "slow"]
fn solve_agrees_with_brute_force_for_many_more() {
    compare_with_brute_force(2, 300);
}

/// Whichever card is found to fit a position with holes, brute force wins there as fast.
#[test]
fn a_verdict_on_any_cells_agrees_with_brute_force() {
    let (mut random, mut verdicts) = (Xoshiro256PlusPlus::seed_from_u64(3), [0, 0]);
    for (case, name) in ["V3", "I3", "L4", "S4"].into_iter().cycle().take(400).enumerate() {
        let (shape, both_build): (Shape, _) = (name.parse().unwrap(), case / 4 % 2 == 1);
        let game =
            Game::new(std::slice::from_ref(&shape), if both_build { Rules::Strong } else { Rules::Weak })
                .unwrap();
        let input = Source::from(format!("@{name}").as_str()).load(&game, None).unwrap();
        let (mut cells, mut bits) = ([const { Vec::new() }; 4], [0; 4]);
        for (x, y) in (0..4).flat_map(|x| (0..3).map(move |y| (x, y))) {
            // Maker's, Breaker's, a hole, or free.
            let kind = random.random_range(0..8_usize).min(3);
            cells[kind].push(Cell::new(x, y));
            bits[kind] |= 1 << (x * 3 + y);
        }
        let to_move = if random.random_bool(0.2) { Player::Breaker } else { Player::Maker };
        let board = Position::empty(&game).with_board_cells([&cells[0][..], &cells[1], &cells[3]].concat());
        let Ok(position) = board.unwrap().with_turn(to_move).with_stones(&cells[0], &cells[1]) else {
            continue;
        };
        let question = Question::new(position);
        let Ok(verdict) = input.strategy().cards().unwrap().fitted(&question, true).verdict(&question) else {
            continue;
        };
        let mut brute =
            Brute::new(&[shape.cells().iter().map(|cell| (cell.x, cell.y)).collect()], (4, 3), both_build);
        brute.copies.retain(|copy| copy & bits[2] == 0);
        let value = brute.value(bits[0], bits[1] | bits[2], to_move == Player::Maker);
        assert!(value.is_some() && value <= verdict.at_most(), "{question:?}");
        verdicts[usize::from(both_build)] += 1;
    }
    assert!(verdicts.iter().all(|count| (30..170).contains(count)), "{verdicts:?}");
}

#[test]
fn three_in_a_row_has_its_known_values() {
    let desk = Desk::new();
    for (game, board, moves) in
        [("weak", "3", Some(4)), ("strong", "3", None), ("strong", "4x3", Some(4)), ("strong", "4", Some(3))]
    {
        let flags = format!("--shape row3 --game {game} --board {board}");
        let solved =
            desk.succeed(&format!("solve {flags} --maker-proof %upper{board} --breaker-proof %lower"));
        assert_eq!([&solved["at_most"], &solved["shape"]], [&json!(moves), &json!("row3")], "{flags}");
        assert_eq!(solved["shapes"], json!(["###", "..#/.#./#.."]));
        desk.succeed(&format!("stress %lower {flags} --games 100"));
        moves.inspect(|_| _ = desk.succeed(&format!("stress %upper{board} {flags} --games 100")));
    }
}

/// The weak game's child for this reply has no guard against the line that Breaker then builds.
#[test]
fn tic_tac_toe_is_not_won_against_a_reply_in_the_corner() {
    let (desk, flags) = (Desk::new(), "--shape row3 --board 3");
    desk.succeed(&format!("prove {flags} --max-moves 4 --threads 1 -o %weak"));
    let check = format!("verify %weak {flags} --first-replies 0,0");
    assert_eq!(desk.succeed(&check)["move"], json!([1, 1]));
    desk.fail(&format!("{check} --game strong"), 1, "breaker-builds-first");
}

#[test]
fn a_file_names_its_shapes_and_the_suggested_command_passes() {
    let (desk, flags) = (Desk::new(), "--shape I4 --shape #.#");
    desk.succeed(&format!("prove {flags} --max-moves 2 --threads 1 -o %cards --checkpoint %known"));
    assert!(desk.read("cards").starts_with("# shape: ####\n# shape: #.#\n# game: weak\n6 "));
    let message = desk.run("verify %cards --shape I3").1["error"]["message"].to_string();
    assert!(message.contains("--shape 'I4 or #.#'"), "{message}");
    desk.succeed("verify %cards --shape I4;or;#.#");
    desk.fail("prove --shape #.# --shape I4 --checkpoint %known", 2, "other-checkpoint");
    for command in ["explore %cards -o %page", "convert %cards --to lean -o %lean"] {
        desk.succeed(&format!("{command} {flags}"));
    }
    desk.fail(&format!("solve{}", " --shape row3".repeat(5)), 2, "usage");
}

#[test]
#[ignore = "slow"]
fn four_and_five_in_a_row_have_their_known_values() {
    let desk = Desk::new();
    for (flags, winner) in [
        ("--shape row4 --board 5", "maker"),
        ("--shape row4 --board 8x4", "maker"),
        ("--shape row4 --board 6x4", "breaker"),
        ("--shape row4 --board 6x5 --game strong", "maker"),
        ("--shape row5 --board 7", "breaker"),
        ("--shape row5 --board 9", "maker"),
        ("--shape row5", "maker"),
    ] {
        let solved = desk.succeed(&format!(
            "solve {flags} --winner-only --no-built-ins --threads 1 --{winner}-proof %proof"
        ));
        assert_eq!(solved["winner"], winner, "{flags}");
        desk.succeed(&format!("stress %proof {flags} --games 100 --max-states 20000"));
    }
}

#[test]
fn far_stones_on_a_large_shape_are_no_threat_of_a_small_one() {
    let position = "--maker-stones 0,0 --breaker-stones 20,20;21,20";
    Desk::new().succeed(&format!("prove --shape I4 --shape #.#/.#. --game strong {position} --max-moves 2"));
}

#[test]
fn nine_in_a_row_has_a_pairing_that_eight_escapes() {
    let desk = Desk::new();
    let found = desk.succeed("prove --shape row9 --nodes 1 -o %pairing");
    assert_eq!([&found["winner"], &found["period"]], [&json!("breaker"), &json!([8, 8])]);
    desk.succeed("stress %pairing --shape row9 --games 20");
    desk.fail("verify %pairing --shape row8 --for breaker", 1, "shape-escapes");
}

#[test]
#[ignore = "slow"]
fn both_guides_are_trained_from_nothing_and_keep_their_target() {
    let (desk, game) = (Desk::new(), "--shape row3 --game strong");
    desk.succeed(&format!("train {game} --samples 1 --threads 1 -o %both"));
    assert!(desk.read("both").starts_with("snaky-strong-guide-v1 ###|..#/.#./#..\n"));
    assert!(desk.read("both").contains("\nsnaky-breaker-guide-v1 strong ###|..#/.#./#..\n"));
    desk.succeed(&format!("prove {game} --max-moves 3 --guide %both"));
    desk.succeed(&format!("solve {game} --board 3 --guide %both"));

    let search = "prove --for breaker --shape row4 --board 6x4 --threads 1";
    let [first, second] = ["a", "b"].map(|name| {
        desk.succeed(&format!("train --for breaker --shape row4 --samples 300 --threads 2 -o %{name}"));
        desk.read(name)
    });
    assert_eq!(first, second);
    let positions = |guide: &str| desk.succeed(&format!("{search}{guide}"))["positions"].clone();
    assert_ne!(positions(" --guide %a"), positions(""));
    desk.fail("prove --shape row4 --guide %a", 2, "usage");
    desk.write("a", &first.replacen("\n", "\nNaN", 2));
    desk.fail(&format!("{search} --guide %a"), 1, "bad-guide");
}
