//! The weights of Breaker's guide, and their text: a header, and a line for each vector.

use std::sync::Arc;

use rand::{Rng, RngExt};

use super::network::layout::END;
use super::network::{Vector, WIDTH};
use crate::grid::Shape;
use crate::kernel::{Game, Rules};
use crate::search::breaker::tuning::FIRST_WEIGHTS;
use crate::search::guide::file::read_target;

/// Breaker's guide, which predicts the sizes of defences.
#[derive(Clone)]
pub(crate) struct SizeGuide {
    /// The game that it was trained on. It serves any other too.
    game: Game,
    pub(super) weights: Arc<[Vector]>,
}

impl SizeGuide {
    pub const HEADER: &str = "snaky-breaker-guide-v1";

    pub fn new(game: &Game, weights: &[Vector]) -> Self {
        Self { game: game.clone(), weights: weights.into() }
    }

    pub fn built_in() -> Self {
        let numbers =
            include_bytes!("sizes.guide").as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        Self::new(&Game::weak(&Shape::snaky()), Vec::from_iter(numbers).as_chunks().0)
    }

    pub fn random(game: &Game, random: &mut impl Rng) -> Self {
        let row = |_| std::array::from_fn(|_| random.random_range(-FIRST_WEIGHTS..FIRST_WEIGHTS));
        Self::new(game, &Vec::from_iter((0..END).map(row)))
    }

    /// Reads what follows the first word.
    pub fn read(text: &str) -> Result<Self, String> {
        let mut words = text.split_ascii_whitespace();
        let rules = [Rules::Weak, Rules::Strong]
            .into_iter()
            .zip([words.next(); 2])
            .find(|(rules, word)| *word == Some(&rules.to_string()));
        let (rules, _) = rules.ok_or(format!("`{}` is not followed by `weak` or `strong`", Self::HEADER))?;
        let game =
            read_target(words.next(), rules).map_err(|error| format!("after `{}`, {error}", Self::HEADER))?;
        let weight = |(index, word): (usize, &str)| {
            let weight = word.parse::<f32>().ok().filter(|weight| weight.abs() < 1e3);
            weight.ok_or_else(|| {
                format!("row {} of Breaker's weights has one that is no small number", 1 + index / WIDTH)
            })
        };
        let numbers: Vec<f32> = words.enumerate().map(weight).collect::<Result<_, _>>()?;
        if numbers.len() != END * WIDTH {
            return Err(format!(
                "it has {} weights for Breaker, and a guide has {}",
                numbers.len(),
                END * WIDTH
            ));
        }
        Ok(Self::new(&game, numbers.as_chunks().0))
    }

    pub fn text(&self) -> String {
        let line = |row: &Vector| row.iter().map(f32::to_string).collect::<Vec<_>>().join(" ") + "\n";
        let (rules, target) = (self.game.rules(), self.game.pictures().join("|"));
        format!("{} {rules} {target}\n{}", Self::HEADER, self.weights.iter().map(line).collect::<String>())
    }
}
