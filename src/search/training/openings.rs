//! Where games of self-play start: in a given position, after Maker's first claim, or where a search for a proof is stuck.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::grid::{Bounds, Cell};
use crate::kernel::{self, Game};
use crate::search::board::frame::Frame;
use crate::search::board::{Plane, Position, Rival, SIDE, Spot};
use crate::search::maker::tree::Tree;
use crate::search::tuning::training::{PLANE_SHARE, STUCK_VISITS};

/// A user's position, with the first claim that a search would make there.
pub(super) fn given(position: &kernel::Position) -> Position {
    let frame = Frame::all(position).swap_remove(0);
    let mut start = frame.start.with_claims(1);
    frame.middle.into_iter().for_each(|middle| start.play(middle));
    start
}

/// Maker's first stone in the middle of a board of random size, with Breaker to reply.
pub(super) fn first_claim(game: &Game, random: &mut impl Rng) -> Position {
    const WHOLE_FRAME: i32 = SIDE as i32 - 1;
    let span = game.longest_side() as i32;
    // A sum of two dice favours the sides at which the game is close.
    let side = span + 2 + random.random_range(0..=span) + random.random_range(0..=span + 1);
    let [width, height] = if random.random_bool(PLANE_SHARE) {
        [WHOLE_FRAME; 2]
    } else {
        [side, side + random.random_range(0..=1)].map(|side| side.min(WHOLE_FRAME))
    };
    let board = Bounds { min: Cell::new(0, 0), max: Cell::new(width - 1, height - 1) };
    let mut position = Position::new(Plane::EMPTY, board.cells().map(Spot::at).collect(), 1);
    if game.both_build() && [width, height] == [WHOLE_FRAME; 2] {
        position =
            Position::new(Plane::EMPTY, Rival::inside_margin(game), 1).with_rival(Plane::EMPTY, Some(0));
    }
    position.play(Spot::at(Cell::new(width / 2, height / 2)));
    position
}

/// An open position of the tree, drawn by how much work has gone into it.
pub(super) fn stuck_position(tree: &Tree, mut position: Position, random: &mut impl Rng) -> Position {
    let few_visits = random.random_range(1..=STUCK_VISITS);
    while let Some(node) = tree.node(&position).filter(|node| node.visits > few_visits)
        && let Ok(edge) = node.edges.choose_weighted(random, |edge| if edge.lost { 0 } else { edge.visits })
    {
        position = edge.follow(position);
    }
    position
}
