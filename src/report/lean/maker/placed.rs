//! Maker's win in a position, by the cards that a verdict has placed on it.

use super::table::Table;
use crate::certificate::{Certificate, needed_cards};
use crate::grid::{Cell, Placement, Size};
use crate::kernel::{Child, Player, Question, Verdict};
use crate::report::lean::source::{Pieces, cell};
use crate::report::lean::statement::{Setting, Theorem};
use crate::report::lean::{Half, TURNS, only_shape};

const PLACED: &str = include_str!("Placed.lean");

pub(super) struct Placed<'a> {
    setting: Setting<'a>,
    table: Table<'a>,
    /// With Breaker to move, each first stone misses one of them. Otherwise there is one.
    cards: Vec<Child>,
    board: Option<Size>,
    bound: u32,
}

impl<'a> Placed<'a> {
    pub fn new(setting: Setting<'a>, certificate: &'a Certificate, verdict: &Verdict) -> Self {
        // A win from no stones is stated for a board of the card's own size, so the card must lie on that.
        let verdict = certificate.verdict(&Question::new(verdict.position().clone())).expect("it was proved");
        let cards: Vec<Child> = needed_cards(&verdict).iter().map(|card| card.source).collect();
        let (board, bound) = (verdict.position().board(), verdict.at_most().expect("the verdict is Maker's"));
        Self { setting, table: Table::new(certificate.deck(), &cards, 0), cards, board, bound }
    }
}

impl<'a> Half<'a> for Placed<'a> {
    fn theorems(&self) -> Vec<Theorem> {
        let win = |board: Option<Size>| {
            let large = if board.is_some() { "(inBox_grows wide tall)" } else { "fun _ _ => trivial" };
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
        [None].into_iter().chain(self.board.map(Some)).map(win).collect()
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
        let board =
            self.board.map_or("fun _ => true".into(), |size| format!("inBox {} {}", size.width, size.height));
        let (count, bound, [maker, breaker]) = (self.table.len(), self.bound, self.setting.stones());
        Box::new(self.table.source().chain([format!(
            "{PLACED}\ntheorem root_fits : Placed.{check}\n    \
             table {count} {bound} ({board}) {maker} {breaker} := by decide +kernel\n\n"
        )]))
    }
}

/// Maker owns a copy already, and needs no card.
pub(super) struct Finished<'a> {
    setting: Setting<'a>,
    turn: usize,
    copy: Placement,
}

impl<'a> Finished<'a> {
    pub fn new(setting: Setting<'a>) -> Option<Self> {
        let (position, shape) = (setting.0, only_shape(setting.0.game()).cells());
        position.maker_stones().iter().find_map(|&stone| {
            let copies = TURNS.iter().map(|&turn| Placement::carrying(turn, shape[0], stone));
            let is_owned = |copy: &Placement| shape.iter().all(|&cell| position.maker_owns(copy.apply(cell)));
            copies.enumerate().find(|(_, copy)| is_owned(copy)).map(|(turn, copy)| Self {
                setting,
                turn,
                copy,
            })
        })
    }
}

impl<'a> Half<'a> for Finished<'a> {
    fn theorems(&self) -> Vec<Theorem> {
        let boards = [None].into_iter().chain(self.setting.0.board().map(Some));
        boards.map(|board| self.setting.win(board, 0, ".inl finished")).collect()
    }

    fn source(self: Box<Self>) -> Pieces<'a> {
        let (turn, Cell { x, y }) = (self.turn, self.copy.shift);
        Box::new(std::iter::once(format!(
            "theorem finished : HasCopy makerStones :=\n  \
             ⟨_, List.getElem_mem (n := {turn}) (by decide), {x}, {y}, by decide +kernel⟩\n\n"
        )))
    }
}
