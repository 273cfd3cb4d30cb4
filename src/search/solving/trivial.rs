//! Answers that need no search: Maker's win by a base, a loser's pairing, and Breaker's last stone.

use super::pairing::find_pairing;
use crate::certificate::{Certificate, Defence, DefenceSyntax, Nodes};
use crate::format::{Layout, write_cards_in_place};
use crate::grid::{Cell, Size};
use crate::kernel::{Header, Line, NodeId, Player, Position, Question};
use crate::search::Proof;

/// A pairing is returned whatever `max_moves` is.
pub(crate) fn answer_at_once(position: &Position, max_moves: Option<u32>) -> Option<Proof> {
    let question = Question { max_moves, ..Question::new(position.clone()) };
    let by_text = || {
        Proof::new(win_by_a_base(&question).or_else(|| Some(find_pairing(position)?.text()))?, position).ok()
    };
    by_text().or_else(|| by_last_stone(position, last_stone(position)?))
}

/// A cell that completes a copy for Breaker, who is to move in the strong game.
fn last_stone(position: &Position) -> Option<Cell> {
    (position.game().both_build() && position.to_move() == Player::Breaker).then_some(())?;
    // A copy of one cell needs no stone.
    let anchors = position.breaker_stones().iter().copied().chain([Cell::default()]);
    anchors.flat_map(|anchor| position.game().copies_through(anchor)).find_map(|mut copy| {
        copy.retain(|&cell| !position.breaker_owns(cell));
        (copy.len() == 1 && position.is_free(copy[0])).then(|| copy[0])
    })
}

/// The defence that is nothing but a reply which completes a copy.
pub(super) fn by_last_stone(position: &Position, reply: Cell) -> Option<Proof> {
    let header = Header {
        plane: Some(Cell::default()),
        to_move: Player::Breaker,
        reply: Some(reply),
        ..Header::new(Size { width: 1, height: 1 })
    };
    let mut nodes = Nodes::default();
    nodes.push(&Line::default());
    Proof::of_defence(Defence::from_syntax(DefenceSyntax { header, nodes }, position.game()).ok()?, position)
        .ok()
}

/// Maker owns a copy already, or completes one with the next claim.
fn win_by_a_base(question: &Question) -> Option<String> {
    let bases = Certificate::bases(question.position.game());
    let verdict = bases.verdict_anywhere(question, 0..bases.numbered().len() as NodeId).ok()?;
    if question.pins_cards() {
        return Some(write_cards_in_place(bases.deck(), verdict.cards()[0].source, Layout::Compact));
    }
    // The monomino, in the one format that can end in a base. Its header needs two cells for each move.
    bases.to_cards_txt_v1(Some(Size { width: 2, height: 1 })).ok()
}
