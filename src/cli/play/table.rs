//! What the terminal needs of a game, whichever side the user has, and what it makes of that.

use serde_json::{Value, json};

use crate::cli::common::seat::board_flag;
use crate::grid::{Bounds, Cell};
use crate::kernel::{Player, Position};
use crate::play::{Board, IllegalMove, Loss, widened};
use crate::report::board::{Mark, draw, legend};
use crate::report::diagram::Diagram;
use crate::report::text::{BAD, BREAKER, GOOD, MAKER};

/// A board that is larger than this is drawn only around the strategy.
const WIDEST_VIEW: u32 = 26;
/// The view grows to take in stones that are this near it. Farther ones are listed below it.
const REACH: i32 = 6;

/// A game between the user and a strategy.
pub(super) trait Table {
    /// The user claims a cell, and the strategy answers.
    fn play(&mut self, cell: Cell) -> Result<(), IllegalMove>;
    fn undo(&mut self) -> bool;
    /// The stones that are there before Maker's first claim. If Breaker starts, that stone is among them.
    fn position(&self) -> &Position;
    /// Both players' cells in order, from Maker's first claim on.
    fn history(&self) -> &[Cell];
    fn is_over(&self) -> bool;
    fn loss(&self) -> Option<Loss>;
    fn winning_copy(&self) -> Option<Vec<Cell>>;

    /// The board, its box, and the box where the strategy lies.
    fn layout(&self) -> (Board, Bounds, Bounds);
    fn user(&self) -> Player;
    fn introduction(&self, name: &str) -> String;
    /// A line for each of the strategy's moves, on why it was made.
    fn reasons(&self) -> Vec<String>;
    /// The state of the game, in a sentence.
    fn status(&self) -> String;
    fn hint(&self) -> String;
    /// What a cell without a stone shows.
    fn free_mark(&self, cell: Cell) -> Mark;
    fn free_legend(&self) -> Vec<(Mark, &'static str)>;
    /// The `steps` of the JSON object.
    fn steps(&self) -> Vec<Value>;
}

/// Every move of the strategy, and then the position.
pub(super) fn transcript(table: &dyn Table) -> String {
    let reasons: String = table.reasons().iter().map(|reason| format!("{reason}\n")).collect();
    format!("{reasons}\n{}{}\n", picture(table), status(table))
}

pub(super) fn status(table: &dyn Table) -> String {
    table
        .loss()
        .map_or_else(|| table.status(), |loss| format!("{BAD}The strategy has failed{BAD:#}: {loss}."))
}

pub(super) fn picture(table: &dyn Table) -> String {
    let (history, view, copy) = (table.history(), view(table), table.winning_copy().unwrap_or_default());
    let board = draw(view, |cell| {
        let turn = history.iter().position(|&stone| stone == cell);
        let given = [table.position().maker_owns(cell), table.position().breaker_owns(cell)]
            .iter()
            .position(|&owns| owns);
        let Some(side) = turn.or(given) else { return table.free_mark(cell) };
        let (letter, style) = match side % 2 {
            0 if copy.contains(&cell) => ('#', GOOD),
            0 => ('X', MAKER),
            _ => ('O', BREAKER),
        };
        Mark::new(
            letter,
            if turn.is_some_and(|turn| turn + 2 >= history.len()) { style.underline() } else { style },
        )
    });
    let mut entries = vec![(Mark::new('X', MAKER), "Maker"), (Mark::new('O', BREAKER), "Breaker")];
    if copy.is_empty() {
        entries.extend(table.free_legend());
    } else {
        entries.push((Mark::new('#', GOOD), "Maker's shape"));
    }
    let diagram = diagram(table, table.position());
    diagram.unseen().fold(board + &legend(entries), |picture, line| picture + &line + "\n")
}

fn view(table: &dyn Table) -> Bounds {
    let (_, board, home) = table.layout();
    if board.size().width.max(board.size().height) <= WIDEST_VIEW {
        return board;
    }
    let reach = widened(home, REACH, board);
    let given = table.position().maker_stones().iter().chain(table.position().breaker_stones());
    let near = given.chain(table.history()).filter(|&&cell| reach.contains(cell));
    near.fold(widened(home, 1, board), |view, &cell| view.join(Bounds::at(cell)))
}

/// The game since `start`, which lacks any first stone of Breaker's.
pub(super) fn diagram<'a>(table: &dyn Table, start: &'a Position) -> Diagram<'a> {
    let stones = |first: usize| table.history().iter().copied().skip(first).step_by(2);
    let first_stone =
        table.position().breaker_stones().iter().copied().find(|&stone| !start.breaker_owns(stone));
    Diagram {
        position: start,
        board: table.layout().0.to_string(),
        view: view(table),
        moves: [stones(0).collect(), first_stone.into_iter().chain(stones(1)).collect()],
        copy: table.winning_copy().unwrap_or_default(),
    }
}

pub(super) fn json(table: &dyn Table, file: &str, start: &Position) -> Value {
    let (copy, [maker, breaker]) = (table.winning_copy(), diagram(table, start).moves);
    let last =
        if table.history().len() % 2 == 1 { (Player::Maker, &maker) } else { (Player::Breaker, &breaker) };
    json!({
        "file": file,
        "board": board_flag(table.layout().0),
        "maker": maker,
        "breaker": breaker,
        "maker_stones": start.maker_stones(),
        "breaker_stones": start.breaker_stones(),
        "to_move": start.to_move(),
        "player": table.user(),
        "answer": last.1.last().filter(|_| last.0 != table.user()),
        "over": table.is_over(),
        "won": copy.is_some(),
        "copy": copy,
        "steps": table.steps(),
    })
}
