//! Maker's win in a position, by the cards that a verdict has placed on it.

use super::table::{MAX_SIDE, Table};
use crate::certificate::{Certificate, needed_cards};
use crate::format::{Code, Error};
use crate::grid::{Cell, Placement, Shape, Size};
use crate::kernel::{Child, Player, Question, Verdict};
use crate::report::lean::source::{Pieces, cell};
use crate::report::lean::statement::{Setting, Theorem};
use crate::report::lean::{Half, TURNS};

const PLACED: &str = include_str!("Placed.lean");
const AHEAD: &str = include_str!("Ahead.lean");

pub(super) struct Placed<'a> {
    setting: Setting<'a>,
    table: Table<'a>,
    /// With Breaker to move, each first stone misses one of them. Otherwise there is one.
    cards: Vec<Child>,
    board: Option<Size>,
    bound: u32,
}

impl<'a> Placed<'a> {
    pub fn new(setting: Setting<'a>, certificate: &'a Certificate, verdict: &Verdict) -> Result<Self, Error> {
        // A win from no stones is stated for a board of the card's own size, so the card must lie on that.
        let verdict = certificate.verdict(&Question::new(verdict.position().clone())).expect("it was proved");
        let cards: Vec<Child> = needed_cards(&verdict).iter().map(|card| card.source).collect();
        let (board, bound) = (verdict.position().board(), verdict.at_most().expect("the verdict is Maker's"));
        let table = Table::new(certificate.deck(), &cards, 0);
        if table.side > MAX_SIDE {
            let message =
                format!("Lean's frame of {MAX_SIDE} cells a side does not hold a card with its margins");
            return Err(Error::limit(Code::TooLarge, message));
        }
        Ok(Self { setting, table, cards, board, bound })
    }
}

impl<'a> Half<'a> for Placed<'a> {
    fn theorems(&self) -> Vec<Theorem> {
        let win = |board: Option<Size>| {
            let large = match board {
                _ if self.setting.is_strong() => "root_ahead",
                Some(_) => "(inBox_grows wide tall)",
                None if self.setting.0.board_cells().is_some() => "fun _ => of_decide_eq_true",
                None => "fun _ _ => trivial",
            };
            let lemma = match self.setting.0.to_move() {
                Player::Maker => "maker_to_move",
                Player::Breaker => "breaker_to_move",
            };
            let mut proof = format!("below{}.{lemma} root_fits {large}", self.table.len());
            if self.setting.is_empty() {
                proof = format!("({proof}).resolve_left no_copy_at_the_start");
            }
            self.setting.win(board, self.bound, &proof)
        };
        // Only in the weak game does a win carry over to the plane.
        let plane = self.board.filter(|_| !self.setting.is_strong()).map(|_| None);
        plane.into_iter().chain([self.board]).map(win).collect()
    }

    fn source(self: Box<Self>) -> Pieces<'a> {
        let card = |&card| {
            let (digits, corner) = self.table.turned(card, Placement::IDENTITY);
            format!("⟨0x{digits}00000, {}⟩", cell(corner))
        };
        let cards: Vec<String> = self.cards.iter().map(card).collect();
        let check = match self.setting.0.to_move() {
            Player::Maker => format!("fits {}", cards[0]),
            Player::Breaker => format!("answers {} [{}]", cards[0], cards[1..].join(",\n    ")),
        };
        let (count, bound, [maker, breaker]) = (self.table.len(), self.bound, self.setting.stones());
        let is_listed = self.setting.0.board_cells().is_some();
        let (board, ahead) = if self.setting.is_strong() {
            let sizeless = if is_listed { "(.listed boardCells)" } else { ".plane" };
            let board =
                self.board.map_or(sizeless.into(), |size| format!("(.box {} {})", size.width, size.height));
            let check = format!("Placed.ahead {} Races.table {board} {maker} {breaker}", cards[0]);
            (
                format!("Board.has {board}"),
                format!("{AHEAD}\ntheorem root_ahead : {check} := by\n  decide +kernel\n\n"),
            )
        } else {
            let in_box = |size: Size| format!("inBox {} {}", size.width, size.height);
            (
                self.board.map_or(
                    if is_listed { "fun c => decide (c ∈ boardCells)" } else { "fun _ => true" }.into(),
                    in_box,
                ),
                String::new(),
            )
        };
        Box::new(self.table.source().chain([format!(
            "{PLACED}\n{ahead}theorem root_fits : Placed.{check}\n    \
             table {count} {bound} ({board}) {maker} {breaker} := by decide +kernel\n\n"
        )]))
    }
}

/// Maker owns a copy already, and needs no card.
pub(super) struct Finished<'a> {
    setting: Setting<'a>,
    /// The indices of the shape and its symmetry.
    indices: [usize; 2],
    copy: Placement,
}

impl<'a> Finished<'a> {
    pub fn new(setting: Setting<'a>) -> Option<Self> {
        let position = setting.0;
        for (index, shape) in position.game().shapes().iter().map(Shape::cells).enumerate() {
            let is_owned = |copy: &Placement| shape.iter().all(|&cell| position.maker_owns(copy.apply(cell)));
            for (turn, &symmetry) in TURNS.iter().enumerate() {
                let from = |&stone| Placement::carrying(symmetry, shape[0], stone);
                if let Some(copy) = position.maker_stones().iter().map(from).find(is_owned) {
                    return Some(Self { setting, indices: [index, turn], copy });
                }
            }
        }
        None
    }
}

impl<'a> Half<'a> for Finished<'a> {
    fn theorems(&self) -> Vec<Theorem> {
        let boards = [None].into_iter().chain(self.setting.0.board().map(Some));
        boards.map(|board| self.setting.win(board, 0, ".inl finished")).collect()
    }

    fn source(self: Box<Self>) -> Pieces<'a> {
        let ([shape, turn], Cell { x, y }) = (self.indices, self.copy.shift);
        Box::new(std::iter::once(format!(
            "theorem finished : HasCopy makerStones :=\n  \
             ⟨_, List.getElem_mem (n := {shape}) (by decide), _, List.getElem_mem (n := {turn}) (by decide),\n    \
             {x}, {y}, by decide +kernel⟩\n\n"
        )))
    }
}
