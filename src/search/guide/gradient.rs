//! The network run backwards: how each weight should change to lower the error on one position.
//! This works in floating point, as if the network had not rounded.

use super::fixed::{CELL_UNITS, Lanes, MESSAGE_UNITS};
use super::graph::Graph;
use super::network::{Activations, POTENTIAL_SCALE, SUM_SCALE, context_rows, sum_of};
use super::table::{self, ROUNDS};
use super::vector::*;

/// The weights, and a copy in which every matrix is transposed.
pub(super) struct Transposed<'a> {
    weights: &'a [Vector],
    transposed: Vec<Vector>,
}

#[inline(always)]
fn real(whole: &[Lanes], units: f32) -> Vec<Vector> {
    let mut vectors = Vec::with_capacity(whole.len());
    for lanes in whole {
        vectors.push(lanes.real(units));
    }
    vectors
}

/// Hands the error of a maximum to the first of the vectors that reach it.
#[inline(always)]
fn through_maximum(mut unclaimed: Vector, maximum: &Vector, vectors: &[Vector], errors: &mut [Vector]) {
    for (vector, error) in vectors.iter().zip(errors) {
        let rest = where_greater(&unclaimed, maximum, vector);
        add(error, &zip(&unclaimed, &rest, |before, after| before - after));
        unclaimed = rest;
    }
}

impl<'a> Transposed<'a> {
    pub fn new(weights: &'a [Vector]) -> Self {
        let mut turned = weights.to_vec();
        for matrix in table::matrices() {
            turned[matrix..][..WIDTH].copy_from_slice(&transposed(&weights[matrix..]));
        }
        Self { weights, transposed: turned }
    }

    /// Adds a matrix's gradient, and returns the errors of its inputs.
    fn through(
        &self,
        matrix: usize,
        inputs: &[Vector],
        errors: &[Vector],
        gradient: &mut [Vector],
    ) -> Vec<Vector> {
        add_outer_products(&mut gradient[matrix..], inputs, errors);
        let mut input_errors = vec![ZERO; errors.len()];
        transform(&mut input_errors, errors, &self.transposed[matrix..]);
        input_errors
    }

    /// Adds to `gradient`, given the derivatives of the loss by the value and by each score.
    #[inline(always)]
    pub fn backward(
        &self,
        graph: &Graph,
        seen: &Activations,
        value_error: f32,
        score_errors: &[f32],
        gradient: &mut [Vector],
    ) {
        add_scaled(&mut gradient[table::VALUE], &seen.hidden, value_error);
        let hidden =
            where_greater(&self.weights[table::VALUE], &seen.hidden, &ZERO).map(|slope| slope * value_error);
        let inputs =
            [(table::FROM_SUM, seen.sum), (table::FROM_MAX, seen.max), (table::FROM_CONTEXT, seen.context)];
        let [sum, max, mut context] =
            inputs.map(|(matrix, input)| self.through(matrix, &[input], &[hidden], gradient)[0]);

        let policy = table::POLICY + graph.survey.to_move as usize;
        let mut cells = real(&seen.cells[ROUNDS], CELL_UNITS);
        let mut errors = vec![ZERO; cells.len()];
        through_maximum(max, &seen.max, &cells, &mut errors);
        for ((cell, error), &score_error) in cells.iter().zip(&mut errors).zip(score_errors) {
            add_scaled(error, &sum, SUM_SCALE);
            add_scaled(error, &self.weights[policy], score_error);
            add_scaled(&mut gradient[policy], cell, score_error);
        }
        for round in (0..ROUNDS).rev() {
            self.round(graph, seen, round, &mut cells, &mut errors, gradient);
        }
        for &(vertex, row) in &graph.features {
            add(&mut gradient[usize::from(row)], &errors[usize::from(vertex)]);
        }
        for (error, &potential) in errors.iter().zip(&graph.potential) {
            add_scaled(&mut gradient[table::POTENTIAL], error, POTENTIAL_SCALE * potential);
            add(&mut context, error);
        }
        for row in context_rows(graph) {
            add(&mut gradient[row], &context);
        }
    }

    /// Turns the cells and their errors after a round into those before it.
    #[inline(always)]
    fn round(
        &self,
        graph: &Graph,
        seen: &Activations,
        round: usize,
        cells: &mut Vec<Vector>,
        errors: &mut [Vector],
        gradient: &mut [Vector],
    ) {
        let (start, count) = (table::round(round), graph.spots.len());
        let after = std::mem::replace(cells, real(&seen.cells[round], CELL_UNITS));
        let (mut inner, mut bias) = (errors[..count].to_vec(), ZERO);
        for ((inner, after), before) in inner.iter_mut().zip(&after).zip(&*cells) {
            *inner = where_greater(inner, after, before);
            add(&mut bias, inner);
        }
        add(&mut gradient[start + table::BIAS], &bias);
        add_outer_products(&mut gradient[start + table::FROM_CELL..], cells, &inner);
        transform(&mut errors[..count], &inner, &self.transposed[start + table::FROM_CELL..]);
        let (messages, peak) =
            (real(&seen.messages[round], MESSAGE_UNITS), seen.peaks[round].real(MESSAGE_UNITS));
        let mut message_errors = self.through(start + table::FROM_MESSAGES, &messages, &inner, gradient);
        let peak_error = self.through(start + table::FROM_PEAK, &[peak], &[bias], gradient)[0];
        through_maximum(peak_error, &peak, &messages, &mut message_errors);

        let (weights, gradient) = (&self.weights[start..], &mut gradient[start..]);
        for (message, neighbours) in message_errors.iter().zip(&graph.neighbours) {
            for (row, four) in (table::NEAR..).zip(neighbours) {
                let neighbours = sum_of(&seen.cells[round], four).real(CELL_UNITS);
                add(&mut gradient[row], &product(message, &neighbours));
                let error = product(message, &weights[row]);
                for &vertex in four {
                    add(&mut errors[usize::from(vertex)], &error);
                }
            }
        }
        for (link, activation) in graph.links.iter().zip(&seen.links[round]) {
            let (members, activation) = (&graph.members[link.members.clone()], activation.real(CELL_UNITS));
            let mut error = ZERO;
            for &(vertex, seat) in members {
                let (message, row) =
                    (&message_errors[usize::from(vertex)], table::SCATTER + usize::from(seat));
                add(&mut error, &product(message, &weights[row]));
                add(&mut gradient[row], &product(message, &activation));
            }
            let error = where_greater(&error, &activation, &ZERO);
            add(&mut gradient[table::PATTERN + usize::from(link.pattern)], &error);
            for &(vertex, seat) in members {
                let row = table::GATHER + usize::from(seat);
                add(&mut gradient[row], &product(&error, &cells[usize::from(vertex)]));
                add(&mut errors[usize::from(vertex)], &product(&error, &weights[row]));
            }
        }
    }
}
