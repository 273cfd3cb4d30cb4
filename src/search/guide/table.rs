//! Where each table starts in the guide's one list of weight vectors.

use super::graph::{MAX_MISSING, PATTERNS, REGION_SIZES, ROOM_LEVELS, SEATS};
use super::vector::WIDTH;

pub(super) const ROUNDS: usize = 6;
/// Positions with more claims left than this look alike.
pub(super) const MAX_CLAIMS: usize = 24;

pub(super) const ROLE: usize = 0;
pub(super) const ROOM: usize = ROLE + PATTERNS * MAX_MISSING;
pub(super) const POTENTIAL: usize = ROOM + ROOM_LEVELS;
pub(super) const PLAYER: usize = POTENTIAL + 1;
/// Summed up to the number of claims left, so that neighbouring numbers share what they learn.
pub(super) const CLAIMS: usize = PLAYER + 2;
pub(super) const POLICY: usize = CLAIMS + MAX_CLAIMS;
pub(super) const FROM_SUM: usize = POLICY + 2;
pub(super) const FROM_MAX: usize = FROM_SUM + WIDTH;
pub(super) const FROM_CONTEXT: usize = FROM_MAX + WIDTH;
pub(super) const VALUE: usize = FROM_CONTEXT + WIDTH;
/// For each size of the region in which Breaker must reply: a cell outside it, and one inside.
pub(super) const REGION: usize = VALUE + 1;
/// In the strong game, by the cells that it lacks: a cell of a copy of Breaker's,
pub(super) const RIVAL_ROLE: usize = REGION + 2 * REGION_SIZES;
/// the nearest to completion of all those,
pub(super) const RIVAL_LEAD: usize = RIVAL_ROLE + MAX_MISSING;
/// and the one that is far away.
pub(super) const FAR_LEAD: usize = RIVAL_LEAD + MAX_MISSING;
/// The vertex that stands for a reply there.
pub(super) const FAR_REPLY: usize = FAR_LEAD + MAX_MISSING;
pub(super) const FIRST_ROUND: usize = FAR_REPLY + 1;
pub(super) const END: usize = round(ROUNDS);

// From the start of a round. The first three end in rows for Breaker's copies, by the cells that they lack.
pub(super) const PATTERN: usize = 0;
pub(super) const GATHER: usize = PATTERN + PATTERNS + MAX_MISSING;
pub(super) const SCATTER: usize = GATHER + SEATS + MAX_MISSING;
/// For the four cells that share a side, and the four that share a corner.
pub(super) const NEAR: usize = SCATTER + SEATS + MAX_MISSING;
pub(super) const BIAS: usize = NEAR + 2;
pub(super) const FROM_CELL: usize = BIAS + 1;
pub(super) const FROM_MESSAGES: usize = FROM_CELL + WIDTH;
pub(super) const FROM_PEAK: usize = FROM_MESSAGES + WIDTH;
pub(super) const ROUND_SIZE: usize = FROM_PEAK + WIDTH;

pub(super) const fn round(number: usize) -> usize {
    FIRST_ROUND + number * ROUND_SIZE
}

/// Whether the weak game has a use for a row.
pub(super) fn is_weak(row: usize) -> bool {
    match row.checked_sub(FIRST_ROUND).map(|row| row % ROUND_SIZE) {
        None => row < RIVAL_ROLE,
        Some(row) => ![GATHER, SCATTER, NEAR].iter().any(|&end| (end - MAX_MISSING..end).contains(&row)),
    }
}

/// The tables that are square matrices.
pub(super) fn matrices() -> impl Iterator<Item = usize> {
    let in_round = |number| [FROM_CELL, FROM_MESSAGES, FROM_PEAK].map(|matrix| round(number) + matrix);
    (0..ROUNDS).flat_map(in_round).chain([FROM_SUM, FROM_MAX, FROM_CONTEXT])
}
