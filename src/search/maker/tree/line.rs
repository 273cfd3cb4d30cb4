//! One thread's way down the tree.
//!
//! One more visit hardly changes a position that has had many, so the thread takes several steps below
//! its move before it reports. The top of the tree, which all threads share, is then seldom touched.

use super::node::Edge;
use crate::search::board::{Player, Position, Spot};
use crate::search::maker::library::memo::Memo;
use crate::search::tuning::running::DIVE_STEPS;
use crate::search::tuning::tree::VISITS_FOR_A_STAY;

pub(crate) struct Line {
    /// Where the moves lead.
    pub position: Position,
    /// The latest that holds there.
    pub memo: Memo,
    moves: Vec<Move>,
    /// The steps taken so far,
    pub steps: u64,
    /// and the step by which every move is taken back.
    last_step: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub spot: Spot,
    /// The claims that Maker set aside after it.
    pub haste: u8,
    /// Whether it is a reply that has had no visit, and so no haste yet.
    is_new_reply: bool,
    /// The line's, before it.
    memo: Memo,
    /// The steps at which it was made and is due to be taken back.
    pub since: u64,
    pub until: u64,
}

impl Line {
    pub fn new(root: &Position, last_step: u64) -> Self {
        Self { position: *root, memo: Memo::default(), moves: Vec::with_capacity(64), steps: 0, last_step }
    }

    /// Makes a move in a position that has had so many visits. The stay is the same for all its moves, or
    /// those with the most visits would get ever more.
    pub fn play(&mut self, edge: &Edge, visits: u32) {
        let (spot, is_new_reply) = (edge.spot, self.position.to_move == Player::Breaker && edge.visits == 0);
        let latest = self.moves.last().map_or(self.last_step, |earlier| earlier.until);
        let until = latest.min(self.steps + DIVE_STEPS.min(1 + u64::from(visits / VISITS_FOR_A_STAY)));
        self.moves.push(Move {
            spot,
            haste: edge.haste,
            is_new_reply,
            memo: self.memo,
            since: self.steps,
            until,
        });
        if self.position.to_move == Player::Maker {
            self.memo = self.memo.after_claim(spot.cell());
        }
        self.position = edge.follow(self.position);
    }

    /// Sets aside some of Maker's claims, if the last move is a new reply. Returns whether it did.
    pub fn hurry(&mut self, haste: impl FnOnce(&Position) -> u8) -> bool {
        let Some(last) = self.moves.last_mut().filter(|last| last.is_new_reply) else { return false };
        (last.haste, last.is_new_reply) = (haste(&self.position), false);
        self.position = self.position.sparing(self.position.spare_claims + u32::from(last.haste));
        last.haste > 0
    }

    /// Takes back the last move, if there is one and it is `due`.
    pub fn undo_if(&mut self, due: impl FnOnce(&Move) -> bool) -> Option<Move> {
        let last = self.moves.pop_if(|last| due(last))?;
        self.position = self.position.sparing(self.position.spare_claims - u32::from(last.haste));
        self.position.undo(last.spot);
        self.memo = last.memo;
        Some(last)
    }
}
