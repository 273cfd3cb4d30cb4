//! The kernel, compiled with nothing else of the crate, so that `src/kernel/` is all that a verdict rests on.
//! Its rules are tried against the game itself, and beside each thing accepted is a near miss that is not.

#[path = "../../src/kernel/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the rest of the crate uses more of it")]
mod kernel;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use kernel::cells::{Cell, OutOfRange, Placement, Shape, Size, Symmetry};
use kernel::*;

fn cells(pairs: &[(i32, i32)]) -> Vec<Cell> {
    pairs.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

fn shift(x: i32, y: i32) -> Placement {
    Placement::shift_by(Cell::new(x, y))
}

/// The library knows the names, and its types are others than those that are compiled here.
fn game(name: &str) -> Game {
    let shape: snaky::Shape = name.parse().unwrap();
    Game::weak(&Shape::new(shape.cells().iter().map(|cell| Cell::new(cell.x, cell.y))).unwrap())
}

fn base(name: &str, index: usize) -> Card {
    Card::base(&game(name), index).unwrap()
}

fn combine(pivot: (i32, i32), children: &[(&Card, Placement)]) -> Result<Card, RuleError> {
    Card::combine(Cell::new(pivot.0, pivot.1), children.iter().copied())
}

/// A domino to the left or to the right of the origin.
fn double_threat() -> Card {
    combine((0, 0), &[(&base("domino", 1), shift(0, 0)), (&base("domino", 0), shift(-1, 0))]).unwrap()
}

#[test]
fn a_base_lacks_exactly_its_cell() {
    let card = base("snaky", 4);
    let Statement { requirement, envelope, height, pivot } = card.statement();
    assert_eq!(requirement.iter().collect::<Vec<_>>(), cells(&[(0, 0), (1, 0), (2, 0), (3, 0), (4, 1)]));
    assert_eq!(envelope.iter().collect::<Vec<_>>(), game("snaky").shapes()[0].cells());
    assert_eq!((*height, *pivot), (1, Cell::new(3, 1)));
    assert_eq!(Card::base(&game("snaky"), 6).unwrap_err(), RuleError::NoSuchBase);
}

fn on(board: Option<Size>, breaker: &[(i32, i32)]) -> Question {
    let empty = Position::empty(&game("domino")).with_board(board).unwrap();
    Question::new(empty.with_stones(&[], &cells(breaker)).unwrap())
}

/// The kernel's answer, for a domino with two threats from (1,0).
fn check(threats: [(u32, Placement); 2], question: Question) -> Result<(), Rejection> {
    let mut deck = Deck::new(&game("domino"), 0, 0);
    (0..2).for_each(|index| assert!(deck.add_base(index, Placement::IDENTITY).is_ok()));
    let node = deck
        .add_combination(Cell::new(1, 0), &threats.map(|(node, placement)| Child { node, placement }))
        .unwrap();
    let exhibit = Exhibit { card: Child { node, placement: Placement::IDENTITY }, declared: None };
    question.by_cards(&deck, &[exhibit]).map(drop)
}

#[test]
fn two_threats_win_and_one_threat_twice_does_not() {
    let [left, right] = [(0, shift(0, 0)), (1, shift(1, 0))];
    assert_eq!(check([left, right], on(None, &[])), Ok(()));
    assert_eq!(check([right, right], on(None, &[])), Err(Rejection::MissingStones(cells(&[(2, 0)]))));
    assert_eq!(combine((0, 0), &[]).unwrap_err(), RuleError::NoChildren);
}

#[test]
fn each_bound_of_a_claim_holds_exactly() {
    let check = |question| check([(0, shift(0, 0)), (1, shift(1, 0))], question);
    let moves = |moves| Question { max_moves: Some(moves), ..on(None, &[]) };
    assert_eq!(check(moves(2)), Ok(()));
    assert_eq!(check(moves(1)), Err(Rejection::TooManyMoves(2)));

    let board = |width, height| Some(Size { width, height });
    assert_eq!(check(on(board(3, 1), &[])), Ok(()));
    // Whoever puts a card forward must turn it to lie on the board.
    for cramped in [board(2, 2), board(1, 3)] {
        assert_eq!(check(on(cramped, &[])), Err(Rejection::BoardTooSmall(Size { width: 3, height: 1 })));
    }
    assert_eq!(check(on(board(3, 2), &[(0, 1)])), Ok(()));
    assert_eq!(check(on(board(2, 3), &[(0, 1)])), Err(Rejection::OffBoard(cells(&[(2, 0)]))));
    assert_eq!(check(on(board(3, 1), &[(2, 0)])), Err(Rejection::BlockedEnvelope(cells(&[(2, 0)]))));
}

#[test]
fn limits_hold_exactly_and_nothing_overflows() {
    let domino = base("domino", 0);
    let child = [(&domino, shift(0, 0))];
    let [extent, coordinate] = [OutOfRange::Extent, OutOfRange::Coordinate].map(RuleError::OutOfRange);
    assert!(combine((63, -63), &child).is_ok());
    assert_eq!([(64, 0), (0, -64)].map(|pivot| combine(pivot, &child).unwrap_err()), [extent; 2]);
    assert!(domino.placed(shift(999, -1000)).is_ok());
    for (x, y) in [(1000, 0), (0, -1001), (i32::MAX, 0), (i32::MIN, i32::MAX)] {
        for symmetry in [Symmetry::ALL[0], Symmetry::ALL[4]] {
            assert_eq!(domino.placed(Placement::new(symmetry, Cell::new(x, y))).unwrap_err(), coordinate);
        }
        assert!(combine((x, y), &child).is_err());
    }
    let raise = |card: &Card| combine((0, 0), &[(card, shift(0, 0))]);
    let highest = (1..MAX_HEIGHT).fold(domino.clone(), |card, _| raise(&card).unwrap());
    assert_eq!(highest.statement().height, MAX_HEIGHT);
    assert_eq!(raise(&highest).unwrap_err(), RuleError::TooHigh);
}

#[test]
fn a_node_cannot_be_its_own_child() {
    let mut deck = Deck::new(&game("snaky"), 0, 0);
    deck.add_base(0, Placement::IDENTITY).unwrap();
    let mut add = |node| deck.add_combination(Cell::new(0, 0), &[Child { node, placement: shift(0, 0) }]);
    assert_eq!([add(1), add(0), add(1)], [Err(RuleError::NoSuchChild), Ok(1), Ok(2)]);
}

fn copies(shape: &Shape, shifts: impl Iterator<Item = Cell>) -> Vec<Vec<Cell>> {
    let placements = shifts.flat_map(|shift| Symmetry::ALL.map(|symmetry| Placement::new(symmetry, shift)));
    placements.map(|placement| shape.cells().iter().map(|&cell| placement.apply(cell)).collect()).collect()
}

/// Solves the game by trying everything. A set is a mask of the envelope's cells.
fn maker_wins(copies: &[u64], maker: u64, free: u64, moves: u32) -> bool {
    let each = |set: u64| (0..64).map(|bit| 1 << bit).filter(move |cell| set & cell != 0);
    let live = || {
        copies.iter().map(|copy| copy & !maker).filter(|rest| rest & !free == 0 && rest.count_ones() <= moves)
    };
    let useful = live().fold(0, |all, rest| all | rest);
    live().any(|rest| rest.count_ones() <= 1)
        || each(useful).any(|claim| {
            let mut replies = each(useful & !claim).chain([0]);
            replies.all(|reply| maker_wins(copies, maker | claim, free & !claim & !reply, moves - 1))
        })
}

fn is_true(shape: &Shape, statement: &Statement) -> bool {
    let envelope: Vec<Cell> = statement.envelope.iter().collect();
    let mask = |cells: &[Cell]| {
        cells.iter().try_fold(0, |mask, cell| Some(mask | 1 << envelope.binary_search(cell).ok()?))
    };
    // The shape has a cell at the origin, so a copy's shift is one of its cells.
    let copies: Vec<u64> =
        copies(shape, envelope.iter().copied()).iter().filter_map(|copy| mask(copy)).collect();
    let maker = mask(&statement.requirement.iter().collect::<Vec<_>>()).unwrap();
    maker_wins(&copies, maker, !maker, statement.height)
}

#[test]
fn the_game_solver_refutes_a_false_statement() {
    let (shape, mut statement) = (game("domino").shapes()[0].clone(), double_threat().statement().clone());
    assert!(is_true(&shape, &statement));
    assert!(!is_true(&shape, &Statement { height: 1, ..statement.clone() }));
    statement.envelope.set(Cell::new(1, 0), false);
    assert!(!is_true(&shape, &statement));
}

fn cell(range: std::ops::Range<i32>) -> impl Strategy<Value = Cell> {
    (range.clone(), range).prop_map(|(x, y)| Cell::new(x, y))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::with_cases(1000) })]

    #[test]
    fn every_card_is_true_in_the_game(
        shape in prop::sample::select(vec!["I3", "V3", "L4", "T4", "S4"]),
        lines in prop::collection::vec((cell(-1..2), prop::collection::vec((0..9_u32, 0..8_usize, 0..4_usize), 1..4)), 1..5),
    ) {
        let game = game(shape);
        let shape = game.shapes()[0].clone();
        let mut deck = Deck::new(&game, 0, 0);
        for index in 0..shape.cells().len() {
            deck.add_base(index, Placement::IDENTITY).unwrap();
        }
        for (pivot, children) in lines {
            // Children that require the pivot, as a real proof's do, give the strongest cards.
            let child = |&(node, symmetry, required): &(u32, usize, usize)| {
                let node = node % deck.nodes().len() as u32;
                let from = deck.statement(node).requirement.iter().nth(required).unwrap_or_default();
                Child { node, placement: Placement::carrying(Symmetry::ALL[symmetry], from, pivot) }
            };
            let children: Vec<Child> = children.iter().map(child).collect();
            let node = deck.add_combination(pivot, &children).unwrap();
            if deck.statement(node).envelope.iter().count() <= 24 {
                prop_assert!(is_true(&shape, deck.statement(node)));
            }
        }
    }

    #[test]
    fn a_pairing_is_judged_as_its_pairs_laid_out_would_be(
        shape in prop::sample::select(vec!["domino", "O4", "P5", "I5", "X5", "snaky"]),
        (width, height) in (1..4, 1..4),
        starts in prop::collection::vec((cell(-3..4), prop_oneof![Just(Cell::new(1, 0)), Just(Cell::new(0, 1)), cell(-2..3)]), 0..4),
    ) {
        let game = game(shape);
        let shape = game.shapes()[0].clone();
        let listed: Vec<[Cell; 2]> =
            starts.iter().map(|&(cell, step)| [cell, Placement::shift_by(step).apply(cell)]).collect();
        let repeats = (-12..=12).flat_map(|x| (-12..=12).map(move |y| shift(x * width, y * height)));
        let laid_out: Vec<[Cell; 2]> =
            repeats.flat_map(|repeat| listed.iter().map(move |domino| domino.map(|cell| repeat.apply(cell)))).collect();
        let disjoint = laid_out.iter().flatten().collect::<BTreeSet<_>>().len() == 2 * laid_out.len();
        let pairing = PeriodicPairs::new(Size { width: width as u32, height: height as u32 }, &listed);
        prop_assert_eq!(pairing.is_ok(), disjoint);
        if let Ok(pairing) = pairing {
            let escapes = |copy: &Vec<Cell>| !laid_out.iter().any(|domino| domino.iter().all(|cell| copy.contains(cell)));
            let near = copies(&shape, (-2..2).flat_map(|x| (-2..2).map(move |y| Cell::new(x, y))));
            match pairing.escape(&Position::new(&shape)) {
                Some(copy) => prop_assert!(escapes(&copy) && Game::weak(&Shape::new(copy).unwrap()).is_congruent(&game)),
                None => prop_assert!(!near.iter().any(escapes)),
            }
        }
    }
}
