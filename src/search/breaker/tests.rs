use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::SeedableRng;

use super::*;
use crate::certificate::{Defence, DefenceSyntax};
use crate::common::threads::with_threads;
use crate::kernel::{self, Header, Player, Question, ones};
use crate::search::plumbing::{lock, random_below};

const MEMORY: usize = 1 << 28;

/// An empty square board.
pub(super) fn task(shape: &str, side: u32, moves: Option<u32>) -> Task {
    let (game, board) = (Game::weak(&shape.parse().unwrap()), Size { width: side, height: side });
    Task {
        game,
        board,
        maker: Vec::new(),
        breaker: Vec::new(),
        breaker_to_move: false,
        breaker_builds: false,
        moves,
    }
}

fn verify(task: &Task, defence: &UncheckedDefence) {
    let to_move = if task.breaker_to_move { Player::Breaker } else { Player::Maker };
    let (maker_stones, breaker_stones) = (task.maker.clone(), task.breaker.clone());
    let header =
        Header { maker_stones, breaker_stones, to_move, reply: defence.reply, ..Header::new(task.board) };
    let certificate =
        Defence::from_syntax(DefenceSyntax { header, nodes: defence.nodes.clone() }, &task.game).unwrap();
    let position = kernel::Position::empty(&task.game).with_board(Some(task.board)).unwrap();
    let position = position.with_stones(&task.maker, &task.breaker).unwrap().with_turn(to_move);
    let (winner, min_moves) =
        (task.moves.is_none().then_some(Player::Breaker), task.moves.map(|moves| moves + 1));
    let verdict = certificate.verdict(&Question { winner, min_moves, ..Question::new(position) });
    assert!(verdict.is_ok(), "{verdict:?} for {task:?}");
}

/// Searches to the end. The kernel checks the defence, and its minimized form.
fn defend(task: &Task) -> Option<UncheckedDefence> {
    let mut defender = Defender::new(task, MEMORY, 0);
    let progress = defender.advance(&|_| false);
    let defence = defender.proof(&|| false);
    assert_eq!(progress, if defence.is_some() { Standing::Safe } else { Standing::Lost });
    for defence in defence.iter() {
        verify(task, defence);
        verify(task, &minimize(task, defence, &|| false));
    }
    defence
}

/// Plain minimax over the cells that each copy lacks.
fn maker_wins(
    mut sets: Vec<u32>,
    moves: u32,
    breaker_moves: bool,
    known: &mut HashMap<(Vec<u32>, u32, bool), bool>,
) -> bool {
    sets.retain(|set| set.count_ones() <= moves);
    if sets.is_empty() || sets.contains(&0) {
        return !sets.is_empty();
    }
    let key = (sets.clone(), moves, breaker_moves);
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let mut cells = (0..32).map(|cell| 1 << cell).filter(|cell| sets.iter().any(|set| set & cell != 0));
    let wins = if breaker_moves {
        cells.all(|cell| {
            maker_wins(sets.iter().copied().filter(|set| set & cell == 0).collect(), moves, false, known)
        })
    } else {
        cells.any(|cell| maker_wins(sets.iter().map(|set| set & !cell).collect(), moves - 1, true, known))
    };
    known.insert(key, wins);
    wins
}

#[test]
fn random_positions_agree_with_minimax() {
    let shapes = ["monomino", "domino", "I3", "L4", "T4", "S4", "O4", "N5"];
    let (mut random, mut safe) = (rand_xoshiro::SplitMix64::seed_from_u64(1), 0);
    let mut below = |limit| random_below(&mut random, limit);
    for _ in 0..300 {
        let mut task = task(shapes[below(shapes.len())], 4, (below(2) == 0).then(|| below(6) as u32));
        task.board.height = 2 + below(3) as u32;
        task.breaker_to_move = below(2) == 0;
        for number in 0..4 * task.board.height as i32 {
            match below(10) {
                0 => task.maker.push(Cell::new(number % 4, number / 4)),
                1 => task.breaker.push(Cell::new(number % 4, number / 4)),
                _ => {}
            }
        }
        let (board, position) = task.numbered();
        let lacking = |copy: usize| board.masks[copy].minus(&position.maker).0[0] as u32;
        let sets = position.open.iter().map(lacking).collect();
        let wins = maker_wins(sets, task.moves.unwrap_or(16), task.breaker_to_move, &mut HashMap::new());
        assert_eq!(with_threads(1, || defend(&task)).is_none(), wins, "{task:?}");
        safe += usize::from(!wins);
    }
    assert!((75..250).contains(&safe), "{safe}");
}

/// Plain minimax in the strong game, from just after a stone of the player who is not to move.
fn maker_is_first(
    copies: &[u32],
    (maker, breaker, moves, breaker_moves): (u32, u32, u32, bool),
    known: &mut HashMap<(u32, u32, u32, bool), bool>,
) -> bool {
    let has_copy = |stones: u32| copies.iter().any(|copy| copy & !stones == 0);
    let is_live = |copy: &u32| copy & breaker == 0 && (copy & !maker).count_ones() <= moves;
    if has_copy(maker) || has_copy(breaker) || !copies.iter().any(is_live) {
        return has_copy(maker);
    } else if let Some(&wins) = known.get(&(maker, breaker, moves, breaker_moves)) {
        return wins;
    }
    let free = ones(u64::from(copies.iter().fold(0, |all, copy| all | copy) & !maker & !breaker));
    let mut free = Vec::from_iter(free.map(|cell| 1 << cell));
    free.sort_by_key(|cell| !has_copy(maker | cell) && !has_copy(breaker | cell));
    let wins = if breaker_moves {
        free.iter().all(|cell| maker_is_first(copies, (maker, breaker | cell, moves, false), known))
    } else {
        free.iter().any(|cell| maker_is_first(copies, (maker | cell, breaker, moves - 1, true), known))
    };
    known.insert((maker, breaker, moves, breaker_moves), wins);
    wins
}

fn strong(shape: &str, side: u32, moves: Option<u32>) -> Task {
    Task { game: Game::strong(&shape.parse().unwrap()), breaker_builds: true, ..task(shape, side, moves) }
}

fn compare_strong_positions(seed: u64, count: usize) {
    let shapes = ["domino", "I3", "V3", "L4", "T4", "S4", "N5"];
    let (mut random, mut by_threats, mut lost) = (rand_xoshiro::SplitMix64::seed_from_u64(seed), 0, 0);
    let mut below = |limit| random_below(&mut random, limit);
    for _ in 0..count {
        let mut task = strong(shapes[below(shapes.len())], 4, (below(2) == 0).then(|| below(7) as u32));
        (task.board.height, task.breaker_to_move) = (3 + below(2) as u32, below(3) == 0);
        for number in 0..4 * task.board.height as i32 {
            match below(6) {
                0 => task.maker.push(Cell::new(number % 4, number / 4)),
                1 => task.breaker.push(Cell::new(number % 4, number / 4)),
                _ => {}
            }
        }
        let (board, position) = task.numbered();
        let copies = Vec::from_iter(board.masks.iter().map(|mask| mask.0[0] as u32));
        let (maker, breaker) = (position.maker.0[0] as u32, position.breaker.unwrap().0[0] as u32);
        if copies.iter().any(|copy| copy & !breaker == 0) {
            continue;
        }
        let start = (maker, breaker, task.moves.unwrap_or(16), task.breaker_to_move);
        let (wins, defence) =
            (maker_is_first(&copies, start, &mut HashMap::new()), with_threads(1, || defend(&task)));
        assert_eq!(defence.is_none(), wins, "{task:?}");
        by_threats += usize::from(defence.is_some_and(|defence| defence.nodes.has_threats()));
        lost += usize::from(wins);
    }
    assert!(by_threats > count / 50 && lost > count / 5, "{by_threats} {lost}");
}

#[test]
fn random_strong_positions_agree_with_minimax() {
    compare_strong_positions(1, 400);
}

#[test]
#[ignore = "slow"]
fn more_random_strong_positions_agree_with_minimax() {
    compare_strong_positions(2, 5000);
}

#[test]
#[ignore = "slow"]
fn threats_stop_a_win_of_the_weak_game_through_threads_checkpoints_and_a_small_memory() {
    let task = strong("I4", 7, Some(6));
    let mut first = Defender::new(&task, 4_000_000, 0);
    assert_eq!(with_threads(2, || first.advance(&|spent| spent.nodes > 600)), Standing::Open);
    let mut second = Defender::new(&task, MEMORY, 0);
    second.import(&first.checkpoint());
    assert_eq!(with_threads(2, || second.advance(&|_| false)), Standing::Safe);
    let defence = second.proof(&|| false).unwrap();
    assert!(defence.nodes.has_threats());
    verify(&task, &defence);
    let untrimmed = second.proof(&|| true).unwrap();
    let smaller = minimize(&task, &untrimmed, &|| false);
    assert!(smaller.nodes.len() < untrimmed.nodes.len());
    verify(&task, &smaller);
    for allowed in (0..3).map(|part| second.known_nodes() + 100 * part) {
        let polls = std::cell::Cell::new(0);
        verify(&task, &second.proof(&|| polls.replace(polls.get() + 1) >= allowed).unwrap());
    }
}

#[test]
fn snaky_is_stopped_on_8_by_8_by_several_threads() {
    assert!(with_threads(3, || defend(&task("snaky", 8, None))).is_some());
}

#[test]
fn the_largest_board_and_shape_are_handled() {
    assert!(defend(&task(&"#".repeat(32), 32, None)).is_some());
    let opened = Task { maker: vec![Cell::new(9, 9)], breaker_to_move: true, ..task("snaky", 32, Some(5)) };
    assert!(defend(&opened).is_some());
}

#[test]
fn pauses_change_nothing_on_one_thread() {
    let lines = |pause: bool| {
        let mut defender = Defender::new(&task("snaky", 8, Some(7)), MEMORY, 5);
        while with_threads(1, || defender.advance(&|spent| pause && spent.nodes % 7 == 0)) == Standing::Open {
        }
        format!("{:?}", defender.proof(&|| false).unwrap())
    };
    assert!(lines(true) == lines(false));
}

#[test]
fn a_checkpoint_saves_the_work() {
    let task = task("L5", 6, Some(6));
    let mut first = Defender::new(&task, MEMORY, 0);
    assert!(!first.open_claims().is_empty());
    assert_eq!(first.advance(&|_| false), Standing::Safe);
    let mut second = Defender::new(&Task { moves: Some(5), ..task.clone() }, MEMORY, 0);
    second.import(&first.checkpoint());
    assert_eq!(second.advance(&|_| false), Standing::Safe);
    assert_eq!((second.nodes(), second.open_claims()), (0, Vec::new()));
    verify(&Task { moves: Some(5), ..task }, &second.proof(&|| false).unwrap());
}

#[test]
fn a_proof_holds_wherever_its_trimming_stops() {
    let task = task("snaky", 8, None);
    let mut defender = Defender::new(&task, MEMORY, 0);
    assert_eq!(with_threads(1, || defender.advance(&|_| false)), Standing::Safe);
    let lines = defender.known_nodes();
    for allowed in [0, 10, lines + 10, lines + 100] {
        let polls = std::cell::Cell::new(0);
        verify(&task, &defender.proof(&|| polls.replace(polls.get() + 1) >= allowed).unwrap());
        assert!(polls.get() <= allowed + 3);
    }
}

#[test]
fn a_small_memory_is_cleared_and_a_tiny_one_is_full() {
    let task = task("snaky", 8, None);
    assert_eq!(Defender::new(&task, 10_000, 0).advance(&|_| false), Standing::Full);
    let mut defender = Defender::new(&task, 600_000, 0);
    assert_eq!(with_threads(1, || defender.advance(&|_| false)), Standing::Safe);
    verify(&task, &defender.proof(&|| false).unwrap());
}

#[test]
#[ignore = "slow"]
fn the_library_outlasts_a_tree_that_outgrows_the_memory() {
    let mut defender = Defender::new(&task("snaky", 9, None), 12_000_000, 0);
    let mut lines = 0;
    for pause in (500..5000).step_by(500) {
        assert_eq!(with_threads(1, || defender.advance(&|spent| spent.nodes >= pause)), Standing::Open);
        assert!(defender.known_nodes() >= std::mem::replace(&mut lines, defender.known_nodes()));
    }
}

#[test]
fn minimize_drops_what_a_smaller_claim_does_not_need() {
    let whole = task("I4", 5, None);
    let defence = defend(&whole).unwrap();
    let part = Task { breaker: (0..3).map(|x| Cell::new(x, x)).collect(), ..whole };
    let smaller = minimize(&part, &defence, &|| false);
    assert!(smaller.nodes.len() < defence.nodes.len());
    verify(&part, &smaller);
    // It may be stopped as it reads the nodes, as it enters them, or as it chooses again.
    for allowed in (0..3 * defence.nodes.len()).step_by(3) {
        let polls = AtomicUsize::new(0);
        verify(&part, &minimize(&part, &defence, &|| polls.fetch_add(1, Relaxed) >= allowed));
    }
    assert_eq!(minimize(&part, &defence, &|| true).nodes.len(), defence.nodes.len());
}

#[test]
fn the_guide_learns_during_a_search() {
    let mut defender = Defender::new(&task("snaky", 8, None), 4 << 30, 0);
    // So small a proof would be over before the first step.
    lock(&defender.common.learner).given = tuning::FIRST_SAMPLES;
    let before = defender.common.weights().clone();
    assert_eq!(with_threads(1, || defender.advance(&|_| false)), Standing::Safe);
    let weights = &lock(&defender.common.learner).average;
    assert!(*weights != before && weights.as_flattened().iter().all(|weight| weight.is_finite()));
}
