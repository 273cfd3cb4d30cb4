//! Who wins each polyomino, by checking a built-in certificate for that very shape.

mod picture;
mod values;

use serde_json::{Value, json};

pub(crate) use picture::{figure, text};
use values::Values;

use crate::catalog::{self, BuiltIn};
use crate::certificate::{Certificate, Strategy};
use crate::grid::Shape;
use crate::kernel::{Game, Position, Question};

/// Maker wins no shape of this size, and every larger shape contains one of this size.
pub(crate) const DECIDING_SIZE: usize = 7;

/// A shape, and the checked answer for it.
pub(crate) struct Decision {
    shape: Shape,
    /// The certificate's bound on Maker's moves. `None` if Breaker wins.
    moves: Option<u32>,
    /// `None` if a base is the whole proof.
    certificate: Option<&'static str>,
    /// `None` if Breaker wins.
    values: Option<Values>,
}

/// Decides each shape. The error is the first that no certificate settles.
pub(crate) fn decide(shapes: Vec<Shape>) -> Result<Vec<Decision>, Shape> {
    // Each of these is about the plane. A winner's other certificates give its values.
    let needed = |entry: &&BuiltIn| entry.name() == "best" || entry.name().parse::<Shape>().is_ok();
    let strategies: Vec<(&str, Strategy)> = catalog::all()
        .iter()
        .filter(needed)
        .filter_map(|entry| Some((entry.name(), entry.read().ok()?)))
        .collect();
    let decide_one = |shape: Shape| {
        let named = shape.orientations().find(|turned| turned.name().is_some());
        let shape = named.unwrap_or(shape);
        let bases = Strategy::Maker(Certificate::bases(&Game::weak(&shape)));
        let named = strategies.iter().map(|(name, strategy)| (Some(*name), strategy));
        let its_own = named.clone().filter(|(name, _)| *name == shape.name());
        let mut candidates = [(None, &bases)].into_iter().chain(its_own).chain(named);
        match candidates.find_map(|(name, strategy)| Some((outcome(strategy, &shape)?, name))) {
            Some((moves, certificate)) => {
                Ok(Decision { values: moves.and_then(|_| Values::of(&shape)), shape, moves, certificate })
            }
            None => Err(shape),
        }
    };
    shapes.into_iter().map(decide_one).collect()
}

/// A [`Decision`]'s `moves`, if the strategy settles the shape.
fn outcome(strategy: &Strategy, shape: &Shape) -> Option<Option<u32>> {
    // Cards are for one orientation of their shape, and a pairing serves against any.
    let shape = if strategy.game().shape().is_congruent(shape) { strategy.game().shape() } else { shape };
    strategy.verdict(&Question::new(Position::new(shape))).ok().map(|verdict| verdict.at_most())
}

pub(crate) fn json(decisions: &[Decision]) -> Value {
    let shapes = decisions.iter().map(|decision| {
        json!({
            "picture": decision.shape.picture(),
            "cells": decision.shape.cells(),
            "winner": if decision.moves.is_some() { "maker" } else { "breaker" },
            "moves": decision.moves,
            "name": decision.shape.name(),
            "certificate": decision.certificate,
            "least_board": decision.values.as_ref().map(|values| values.least_board),
            "on_least_board": decision.values.as_ref().map(|values| values.on_least_board),
            "on_plane": decision.values.as_ref().map(|values| values.on_plane),
        })
    });
    json!({"shapes": shapes.collect::<Value>()})
}
