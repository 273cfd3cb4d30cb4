//! The guide's network. Each cell holds a vector. In each round, every copy of the shape sums its
//! free cells and passes a message back to them, so a cell learns what its threats lead to.

use super::graph::{Graph, MAX_MISSING, PATTERNS, ROOM_LEVELS};
use super::vector::{Vector, WIDTH, ZERO, add, add_scaled, dot, maximum, product, transform, zip};

pub(super) const ROUNDS: usize = 4;
/// Positions with more claims left than this look alike.
const MAX_CLAIMS: usize = 24;
/// The fixed part of a cell's score: the guide learns only how to depart from the potential.
const POTENTIAL_SCORE: f32 = 1.0;
pub(super) const POTENTIAL_SCALE: f32 = 0.25;
pub(super) const SUM_SCALE: f32 = 1.0 / 32.0;

/// Where each table starts in the one list of weight vectors.
pub(super) mod table {
    use super::{MAX_CLAIMS, MAX_MISSING, PATTERNS, ROOM_LEVELS, ROUNDS, WIDTH};

    pub const ROLE: usize = 0;
    pub const ROOM: usize = ROLE + PATTERNS * MAX_MISSING;
    pub const POTENTIAL: usize = ROOM + ROOM_LEVELS;
    pub const PLAYER: usize = POTENTIAL + 1;
    /// Summed up to the number of claims left, so that neighbouring numbers share what they learn.
    pub const CLAIMS: usize = PLAYER + 2;
    pub const POLICY: usize = CLAIMS + MAX_CLAIMS;
    pub const FROM_SUM: usize = POLICY + 2;
    pub const FROM_MAX: usize = FROM_SUM + WIDTH;
    pub const FROM_CONTEXT: usize = FROM_MAX + WIDTH;
    pub const VALUE: usize = FROM_CONTEXT + WIDTH;
    pub const FIRST_ROUND: usize = VALUE + 1;
    pub const END: usize = FIRST_ROUND + ROUNDS * ROUND_SIZE;

    // From the start of a round.
    pub const PATTERN: usize = 0;
    pub const GATHER: usize = PATTERN + PATTERNS;
    pub const SCATTER: usize = GATHER + MAX_MISSING;
    pub const BIAS: usize = SCATTER + MAX_MISSING;
    pub const FROM_CELL: usize = BIAS + 1;
    pub const FROM_MESSAGES: usize = FROM_CELL + WIDTH;
    pub const ROUND_SIZE: usize = FROM_MESSAGES + WIDTH;
}

/// Everything that one evaluation computes. Training needs the inner values too.
#[derive(Default)]
pub(in crate::search) struct Activations {
    /// The cells' vectors before each round, and after the last.
    pub(super) cells: [Vec<Vector>; ROUNDS + 1],
    pub(super) link_sums: [Vec<Vector>; ROUNDS],
    pub(super) messages: [Vec<Vector>; ROUNDS],
    pub(super) context: Vector,
    pub(super) sum: Vector,
    pub(super) max: Vector,
    pub(super) hidden: Vector,
    /// For each vertex, the log-odds that it is the best move, up to a constant.
    pub scores: Vec<f32>,
    /// The log-odds that Maker wins with the claims left.
    pub value: f32,
}

#[inline(always)]
pub(super) fn link_activation(round: &[Vector], pattern: u16, lacking: u16, sum: &Vector) -> Vector {
    let gathered = product(sum, &round[table::GATHER + usize::from(lacking)]);
    maximum(&zip(&gathered, &round[table::PATTERN + usize::from(pattern)], |a, b| a + b), &ZERO)
}

/// The rows that describe the position as a whole.
pub(super) fn context_rows(graph: &Graph) -> impl Iterator<Item = usize> {
    (table::CLAIMS..)
        .take(MAX_CLAIMS.min(graph.survey.claims_left as usize))
        .chain([table::PLAYER + graph.survey.to_move as usize])
}

#[inline(always)]
pub(super) fn forward(weights: &[Vector], graph: &Graph, out: &mut Activations) {
    out.context = ZERO;
    for row in context_rows(graph) {
        add(&mut out.context, &weights[row]);
    }
    out.cells[0].clear();
    for (&room, &potential) in graph.room.iter().zip(&graph.potential) {
        let mut cell = zip(&out.context, &weights[table::ROOM + usize::from(room)], |a, b| a + b);
        add_scaled(&mut cell, &weights[table::POTENTIAL], POTENTIAL_SCALE * potential);
        out.cells[0].push(cell);
    }
    for &(vertex, role) in &graph.roles {
        add(&mut out.cells[0][usize::from(vertex)], &weights[table::ROLE + usize::from(role)]);
    }
    for round in 0..ROUNDS {
        pass_messages(&weights[table::FIRST_ROUND + round * table::ROUND_SIZE..], graph, round, out);
    }

    let (mut sum, mut max) = (ZERO, ZERO);
    out.scores.clear();
    for (cell, potential) in out.cells[ROUNDS].iter().zip(&graph.potential) {
        add_scaled(&mut sum, cell, SUM_SCALE);
        max = maximum(&max, cell);
        out.scores.push(
            dot(cell, &weights[table::POLICY + graph.survey.to_move as usize]) + POTENTIAL_SCORE * potential,
        );
    }
    let mut hidden = [ZERO];
    for (input, matrix) in
        [(&sum, table::FROM_SUM), (&max, table::FROM_MAX), (&out.context, table::FROM_CONTEXT)]
    {
        transform(&mut hidden, &[*input], &weights[matrix..]);
    }
    (out.sum, out.max, out.hidden) = (sum, max, maximum(&hidden[0], &ZERO));
    out.value = dot(&out.hidden, &weights[table::VALUE]);
}

#[inline(always)]
fn pass_messages(weights: &[Vector], graph: &Graph, round: usize, out: &mut Activations) {
    let [cells, next] = out.cells.get_disjoint_mut([round, round + 1]).expect("the two differ");
    let (messages, link_sums) = (&mut out.messages[round], &mut out.link_sums[round]);
    messages.clear();
    messages.resize(cells.len(), ZERO);
    link_sums.clear();
    for link in &graph.links {
        let (members, mut sum) = (&graph.members[link.members.clone()], ZERO);
        for &vertex in members {
            add(&mut sum, &cells[usize::from(vertex)]);
        }
        let activation = link_activation(weights, link.pattern, link.lacking, &sum);
        let message = product(&activation, &weights[table::SCATTER + usize::from(link.lacking)]);
        for &vertex in members {
            add(&mut messages[usize::from(vertex)], &message);
        }
        link_sums.push(sum);
    }
    next.clear();
    next.resize(cells.len(), weights[table::BIAS]);
    transform(next, cells, &weights[table::FROM_CELL..]);
    transform(next, messages, &weights[table::FROM_MESSAGES..]);
    for (next, cell) in next.iter_mut().zip(cells) {
        *next = zip(cell, &maximum(next, &ZERO), |cell, change| cell + change);
    }
}
