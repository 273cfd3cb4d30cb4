use std::collections::HashMap;

use super::*;
use crate::certificate::{Defence, DefenceSyntax};
use crate::grid::Shape;
use crate::kernel::{self, Header, Player, Question};

const MEMORY: usize = 1 << 28;

/// An empty square board, for a shape written as `xy` digits.
fn task(cells: &str, side: u32, moves: Option<u32>) -> Task {
    let cell = |word: &str| Cell::new((word.as_bytes()[0] - b'0').into(), (word.as_bytes()[1] - b'0').into());
    let (shape, board) =
        (Shape::new(cells.split(' ').map(cell)).unwrap(), Size { width: side, height: side });
    Task {
        game: kernel::Game::weak(&shape),
        board,
        maker: Vec::new(),
        breaker: Vec::new(),
        breaker_to_move: false,
        moves,
    }
}

fn snaky(side: u32, moves: Option<u32>) -> Task {
    task("00 10 20 30 31 41", side, moves)
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn verify(task: &Task, defence: &Found) {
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
fn defend(task: &Task) -> Option<Found> {
    let mut defender = Defender::new(task, MEMORY, 0);
    let progress = defender.advance(&|_| false);
    let defence = defender.proof(&|| false);
    assert_eq!(progress, if defence.is_some() { Progress::Safe } else { Progress::Lost });
    for defence in defence.iter() {
        verify(task, defence);
        verify(task, &minimize(task, defence, &|| false));
    }
    defence
}

#[test]
fn the_smaller_winners_need_their_boards_and_their_moves() {
    let table = [
        ("00 10", 2, 2),
        ("00 10 20", 4, 3),
        ("00 10 01", 3, 3),
        ("00 10 20 30", 6, 6),
        ("00 10 20 01", 4, 4),
        ("00 10 20 11", 5, 4),
        ("00 10 11 21", 3, 5),
        ("00 10 20 30 01", 6, 7),
        ("00 10 20 30 11", 6, 6),
        ("10 20 30 01 11", 5, 6),
    ];
    for (cells, side, moves) in table {
        assert!(defend(&task(cells, side - 1, None)).is_some(), "{cells}");
        assert!(defend(&task(cells, side, Some(moves - 1))).is_some(), "{cells}");
        assert!(defend(&task(cells, side, Some(moves))).is_none(), "{cells}");
    }
    assert!(defend(&task("00", 1, Some(0))).is_some() && defend(&task("00", 1, None)).is_none());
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
    let shapes =
        ["00 10", "00 10 20", "00 10 20 01", "00 10 20 11", "00 10 11 21", "00 10 01 11", "10 20 30 01 11"];
    let (mut dice, mut safe) = (Dice(1), 0);
    for _ in 0..300 {
        let mut task =
            task(shapes[dice.below(shapes.len())], 4, (dice.below(2) == 0).then(|| dice.below(6) as u32));
        task.board.height = 2 + dice.below(3) as u32;
        task.breaker_to_move = dice.below(2) == 0;
        for number in 0..4 * task.board.height as i32 {
            match dice.below(10) {
                0 => task.maker.push(Cell::new(number % 4, number / 4)),
                1 => task.breaker.push(Cell::new(number % 4, number / 4)),
                _ => {}
            }
        }
        let (board, position) = task.numbered();
        let sets = position
            .open
            .iter()
            .map(|copy| board.masks[copy].minus(&position.maker).words()[0] as u32)
            .collect();
        let wins = maker_wins(sets, task.moves.unwrap_or(16), task.breaker_to_move, &mut HashMap::new());
        assert_eq!(on_threads(1, || defend(&task)).is_none(), wins, "{task:?}");
        safe += usize::from(!wins);
    }
    assert!((75..250).contains(&safe), "{safe}");
}

#[test]
fn snaky_is_stopped_on_8_by_8_by_several_threads() {
    assert!(on_threads(3, || defend(&snaky(8, None))).is_some());
}

#[test]
fn the_largest_board_and_shape_are_handled() {
    let row: Vec<Cell> = (0..32).map(|x| Cell::new(x, 0)).collect();
    assert!(
        defend(&Task { game: kernel::Game::weak(&Shape::new(row).unwrap()), ..snaky(32, None) }).is_some()
    );
    assert!(
        defend(&Task { maker: vec![Cell::new(9, 9)], breaker_to_move: true, ..snaky(32, Some(5)) }).is_some()
    );
}

#[test]
fn pauses_change_nothing_on_one_thread() {
    let lines = |pause: bool| {
        let mut defender = Defender::new(&snaky(8, Some(7)), MEMORY, 5);
        while on_threads(1, || defender.advance(&|nodes| pause && nodes % 7 == 0)) == Progress::Open {}
        defender.0.proof(&|| false).unwrap()
    };
    assert!(lines(true) == lines(false));
}

#[test]
fn a_checkpoint_saves_the_work() {
    let task = task("00 10 20 30 01", 6, Some(6));
    let mut first = Defender::new(&task, MEMORY, 0);
    assert!(!first.open_claims().is_empty());
    assert_eq!(first.advance(&|_| false), Progress::Safe);
    let mut second = Defender::new(&Task { moves: Some(5), ..task.clone() }, MEMORY, 0);
    second.import(&first.checkpoint());
    assert_eq!(
        (second.advance(&|_| false), second.nodes(), second.open_claims()),
        (Progress::Safe, 0, Vec::new())
    );
    verify(&Task { moves: Some(5), ..task }, &second.proof(&|| false).unwrap());
}

#[test]
fn a_proof_holds_wherever_its_trimming_stops() {
    let task = snaky(8, None);
    let mut defender = Defender::new(&task, MEMORY, 0);
    assert_eq!(on_threads(1, || defender.advance(&|_| false)), Progress::Safe);
    for allowed in [0, 10, 100] {
        let polls = std::cell::Cell::new(0);
        verify(&task, &defender.proof(&|| polls.replace(polls.get() + 1) >= allowed).unwrap());
        assert!(polls.get() <= allowed + 3);
    }
}

#[test]
fn a_small_memory_is_cleared_and_a_tiny_one_is_full() {
    let task = snaky(8, None);
    assert_eq!(Defender::new(&task, 10_000, 0).advance(&|_| false), Progress::Full);
    let mut defender = Defender::new(&task, 600_000, 0);
    assert_eq!(on_threads(1, || defender.advance(&|_| false)), Progress::Safe);
    verify(&task, &defender.proof(&|| false).unwrap());
}

#[test]
fn the_library_outlasts_a_tree_that_outgrows_the_memory() {
    let mut defender = Defender::new(&snaky(9, None), 12_000_000, 0);
    let mut lines = 0;
    for pause in (500..5000).step_by(500) {
        assert_eq!(on_threads(1, || defender.advance(&|nodes| nodes >= pause)), Progress::Open);
        assert!(defender.lines() >= std::mem::replace(&mut lines, defender.lines()));
    }
}

#[test]
fn minimize_drops_what_a_smaller_claim_does_not_need() {
    let whole = task("00 10 20 30", 5, None);
    let defence = defend(&whole).unwrap();
    let part = Task { breaker: (0..3).map(|x| Cell::new(x, x)).collect(), ..whole };
    let smaller = minimize(&part, &defence, &|| false);
    assert!(smaller.nodes.len() < defence.nodes.len());
    verify(&part, &smaller);
    verify(&part, &minimize(&part, &defence, &|| true));
}

/// Goes on training the guide on a whole proof for 9×9, if `SNAKY_SIZES_GUIDE` names a file for its weights.
#[test]
#[ignore = "takes minutes"]
fn train_the_guide() {
    let Some(path) = std::env::var_os("SNAKY_SIZES_GUIDE") else { return };
    let mut defender = Defender::new(&snaky(9, None), 4 << 30, 0);
    assert_eq!(on_threads(1, || defender.advance(&|_| false)), Progress::Safe);
    let weights = &tree::lock(&defender.0.common.learner).average;
    let bytes: Vec<u8> = weights.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect();
    std::fs::write(path, bytes).unwrap();
}
