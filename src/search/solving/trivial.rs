//! Answers that need no search: Maker's win by a base, and a loser's pairing.

use super::pairing::find_pairing;
use crate::certificate::Certificate;
use crate::format::{Layout, write_cards_in_place};
use crate::grid::Size;
use crate::kernel::{NodeId, Position, Question};
use crate::search::Proof;

/// A pairing is returned whatever `max_moves` is.
pub(crate) fn answer_at_once(position: &Position, max_moves: Option<u32>) -> Option<Proof> {
    let question = Question { max_moves, ..Question::new(position.clone()) };
    Proof::new(win_by_a_base(&question).or_else(|| find_pairing(position))?, position).ok()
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
