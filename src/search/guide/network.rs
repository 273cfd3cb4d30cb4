//! The guide's network. Each cell holds a vector. In each round, every copy of the shape sums its
//! free cells and passes a message back to them, so a cell learns what its threats lead to. It also
//! hears from its neighbours, and of the strongest messages anywhere.

use super::Guide;
use super::fixed::{CELL_UNITS, Lanes, MESSAGE_UNITS, mix_whole};
use super::graph::{Graph, lack_level};
use super::table::{self, MAX_CLAIMS, ROUNDS};
use super::vector::{Vector, WIDTH, ZERO, add, add_scaled, dot, maximum, transform};

/// The fixed part of a cell's score: the guide learns only how to depart from the potential.
const POTENTIAL_SCORE: f32 = 1.0;
pub(super) const POTENTIAL_SCALE: f32 = 0.25;
pub(super) const SUM_SCALE: f32 = 1.0 / 32.0;

/// Everything that one evaluation computes. Training needs the inner values too.
#[derive(Default)]
pub(in crate::search) struct Activations {
    /// The cells' vectors before each round, and after the last. A zero follows, for missing neighbours.
    pub(super) cells: [Vec<Lanes>; ROUNDS + 1],
    pub(super) links: [Vec<Lanes>; ROUNDS],
    pub(super) messages: [Vec<Lanes>; ROUNDS],
    pub(super) peaks: [Lanes; ROUNDS],
    pub(super) context: Vector,
    pub(super) sum: Vector,
    pub(super) max: Vector,
    pub(super) hidden: Vector,
    /// For each vertex, the log-odds that it is the best move, up to a constant.
    pub scores: Vec<f32>,
    /// The log-odds that Maker wins with the claims left.
    pub value: f32,
}

/// The rows that describe the position as a whole.
pub(super) fn context_rows(graph: &Graph) -> impl Iterator<Item = usize> {
    (table::CLAIMS..)
        .take(MAX_CLAIMS.min(graph.survey.claims_left as usize))
        .chain([table::PLAYER + graph.survey.to_move as usize])
        .chain(graph.survey.rival.iter().flat_map(|rival| {
            let leads = [
                (table::RIVAL_LEAD, rival.copies.first().map(|copy| copy.1)),
                (table::FAR_LEAD, rival.lacking_far()),
            ];
            leads.into_iter().filter_map(|(start, lacking)| Some(start + lack_level(lacking?)))
        }))
}

#[inline(always)]
pub(super) fn sum_of(cells: &[Lanes], vertices: &[u16; 4]) -> Lanes {
    let cell = |which: usize| &cells[usize::from(vertices[which])];
    cell(0).plus(cell(1)).plus(&cell(2).plus(cell(3)))
}

#[inline(always)]
pub(super) fn forward(Guide { weights, whole, .. }: &Guide, graph: &Graph, out: &mut Activations) {
    out.context = ZERO;
    for row in context_rows(graph) {
        add(&mut out.context, &weights[row]);
    }
    let (context, cells) = (Lanes::rounded(&out.context, CELL_UNITS), &mut out.cells[0]);
    cells.clear();
    for &potential in &graph.potential {
        let scale =
            Lanes([(POTENTIAL_SCALE * potential * CELL_UNITS * CELL_UNITS / MESSAGE_UNITS) as i16; WIDTH]);
        cells.push(context.plus(&scale.times(&whole[table::POTENTIAL])));
    }
    for &(vertex, row) in &graph.features {
        cells[usize::from(vertex)] = cells[usize::from(vertex)].plus(&whole[usize::from(row)]);
    }
    cells.push(Lanes::ZERO);
    for round in 0..ROUNDS {
        pass_messages(&whole[table::round(round)..][..table::ROUND_SIZE], graph, round, out);
    }

    let (mut sum, mut max) = (ZERO, ZERO);
    out.scores.clear();
    for (cell, potential) in out.cells[ROUNDS].iter().zip(&graph.potential) {
        let cell = cell.real(CELL_UNITS);
        add_scaled(&mut sum, &cell, SUM_SCALE);
        max = maximum(&max, &cell);
        out.scores.push(
            dot(&cell, &weights[table::POLICY + graph.survey.to_move as usize]) + POTENTIAL_SCORE * potential,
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
fn pass_messages(weights: &[Lanes], graph: &Graph, round: usize, out: &mut Activations) {
    let [cells, next] = out.cells.get_disjoint_mut([round, round + 1]).expect("the two differ");
    let (messages, links, count) = (&mut out.messages[round], &mut out.links[round], graph.spots.len());
    messages.resize(count, Lanes::ZERO);
    links.resize(graph.links.len(), Lanes::ZERO);
    next.resize(count + 1, Lanes::ZERO);
    let (cells, messages) = (&cells[..], &mut messages[..]);
    for (message, [sides, corners]) in messages.iter_mut().zip(&graph.neighbours) {
        let from_sides = sum_of(cells, sides).times(&weights[table::NEAR]);
        *message = from_sides.plus(&sum_of(cells, corners).times(&weights[table::NEAR + 1]));
    }
    for (link, activation) in graph.links.iter().zip(links) {
        let (members, mut sum) =
            (&graph.members[link.members.clone()], weights[table::PATTERN + usize::from(link.pattern)]);
        for &(vertex, seat) in members {
            sum = sum.plus(&cells[usize::from(vertex)].times(&weights[table::GATHER + usize::from(seat)]));
        }
        let active = sum.activated();
        for &(vertex, seat) in members {
            let message = &mut messages[usize::from(vertex)];
            *message = message.plus(&active.times(&weights[table::SCATTER + usize::from(seat)]));
        }
        *activation = active;
    }
    let (mut peak, mut bias) = (Lanes::ZERO, [Lanes::ZERO]);
    for message in &*messages {
        peak = peak.max(message);
    }
    out.peaks[round] = peak;
    mix_whole(&mut bias, &[&[peak]], &weights[table::FROM_PEAK..]);
    mix_whole(&mut next[..count], &[cells, messages], &weights[table::FROM_CELL..]);
    let bias = bias[0].plus(&weights[table::BIAS]);
    for (next, cell) in next.iter_mut().zip(cells) {
        *next = next.plus(&bias).max(&Lanes::ZERO).plus(cell);
    }
    next[count] = Lanes::ZERO;
}
