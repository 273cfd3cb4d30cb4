//! The network run backwards: how each weight should change to lower the error on one position.

use super::graph::Graph;
use super::network::{Activations, POTENTIAL_SCALE, ROUNDS, SUM_SCALE, context_rows, link_activation, table};
use super::vector::{
    Vector, WIDTH, ZERO, add, add_outer_products, add_scaled, numbers, numbers_mut, product, transform,
    where_greater, zip,
};

/// The weights, and a copy in which every matrix is transposed.
pub(super) struct Transposed<'a> {
    weights: &'a [Vector],
    transposed: Vec<Vector>,
}

impl<'a> Transposed<'a> {
    pub fn new(weights: &'a [Vector]) -> Self {
        let rounds = (0..ROUNDS).map(|round| table::FIRST_ROUND + round * table::ROUND_SIZE);
        let in_rounds = rounds.flat_map(|start| [start + table::FROM_CELL, start + table::FROM_MESSAGES]);
        let mut transposed = weights.to_vec();
        for matrix in in_rounds.chain([table::FROM_SUM, table::FROM_MAX, table::FROM_CONTEXT]) {
            for (index, weight) in numbers_mut(&mut transposed[matrix..][..WIDTH]).iter_mut().enumerate() {
                *weight = numbers(&weights[matrix..])[index % WIDTH * WIDTH + index / WIDTH];
            }
        }
        Self { weights, transposed }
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
        let mut input_errors = vec![ZERO; inputs.len()];
        transform(&mut input_errors, errors, &self.transposed[matrix..]);
        input_errors
    }

    /// Adds to `gradient`, given the derivatives of the loss by the value and by each score.
    pub fn backward(
        &self,
        graph: &Graph,
        seen: &Activations,
        value_error: f32,
        score_errors: &[f32],
        gradient: &mut [Vector],
    ) {
        add_scaled(&mut gradient[table::VALUE], &seen.hidden, value_error);
        let mut hidden = ZERO;
        add_scaled(
            &mut hidden,
            &where_greater(&self.weights[table::VALUE], &seen.hidden, &ZERO),
            value_error,
        );
        let inputs =
            [(table::FROM_SUM, seen.sum), (table::FROM_MAX, seen.max), (table::FROM_CONTEXT, seen.context)];
        let [sum, mut max, mut context] =
            inputs.map(|(matrix, input)| self.through(matrix, &[input], &[hidden], gradient)[0]);

        let policy = table::POLICY + graph.survey.to_move as usize;
        let mut errors = Vec::with_capacity(score_errors.len());
        for (cell, &score_error) in seen.cells[ROUNDS].iter().zip(score_errors) {
            // Of cells that tie for the maximum, the first takes its error.
            let unclaimed = where_greater(&max, &seen.max, cell);
            let mut error = zip(&max, &unclaimed, |before, after| before - after);
            max = unclaimed;
            add_scaled(&mut error, &sum, SUM_SCALE);
            add_scaled(&mut error, &self.weights[policy], score_error);
            add_scaled(&mut gradient[policy], cell, score_error);
            errors.push(error);
        }
        for round in (0..ROUNDS).rev() {
            self.round(graph, seen, round, &mut errors, gradient);
        }
        for &(vertex, role) in &graph.roles {
            add(&mut gradient[table::ROLE + usize::from(role)], &errors[usize::from(vertex)]);
        }
        for ((error, &room), &potential) in errors.iter().zip(&graph.room).zip(&graph.potential) {
            add(&mut gradient[table::ROOM + usize::from(room)], error);
            add_scaled(&mut gradient[table::POTENTIAL], error, POTENTIAL_SCALE * potential);
            add(&mut context, error);
        }
        for row in context_rows(graph) {
            add(&mut gradient[row], &context);
        }
    }

    /// Turns the cells' errors after a round into those before it.
    fn round(
        &self,
        graph: &Graph,
        seen: &Activations,
        round: usize,
        errors: &mut [Vector],
        gradient: &mut [Vector],
    ) {
        let start = table::FIRST_ROUND + round * table::ROUND_SIZE;
        let (weights, cells) = (&self.weights[start..], &seen.cells[round]);
        let changes = errors.iter().zip(&seen.cells[round + 1]).zip(cells);
        let inner: Vec<Vector> =
            changes.map(|((error, after), before)| where_greater(error, after, before)).collect();
        inner.iter().for_each(|inner| add(&mut gradient[start + table::BIAS], inner));
        let cell_errors = self.through(start + table::FROM_CELL, cells, &inner, gradient);
        errors.iter_mut().zip(&cell_errors).for_each(|(error, term)| add(error, term));
        let message_errors =
            self.through(start + table::FROM_MESSAGES, &seen.messages[round], &inner, gradient);
        for (link, sum) in graph.links.iter().zip(&seen.link_sums[round]) {
            let (members, lacking, mut message) =
                (&graph.members[link.members.clone()], usize::from(link.lacking), ZERO);
            for &vertex in members {
                add(&mut message, &message_errors[usize::from(vertex)]);
            }
            let activation = link_activation(weights, link.pattern, link.lacking, sum);
            add(&mut gradient[start + table::SCATTER + lacking], &product(&message, &activation));
            let scattered = product(&message, &weights[table::SCATTER + lacking]);
            let inner = where_greater(&scattered, &activation, &ZERO);
            add(&mut gradient[start + table::PATTERN + usize::from(link.pattern)], &inner);
            add(&mut gradient[start + table::GATHER + lacking], &product(&inner, sum));
            let gathered = product(&inner, &weights[table::GATHER + lacking]);
            for &vertex in members {
                add(&mut errors[usize::from(vertex)], &gathered);
            }
        }
    }
}
