//! The guide: a small network, trained by self-play, that orders moves and guesses who wins.
//! It only steers the search. No card depends on its being right.

mod gradient;
mod graph;
mod learner;
mod network;
mod vector;

pub(super) use graph::Graph;
pub(super) use learner::{Learner, Sample};
pub(super) use network::Activations;

use graph::MAX_MISSING;
use network::table;
use vector::{Vector, WIDTH, numbers};

use super::board::survey::Orientations;
use super::cpu::widest;
use crate::grid::Shape;

const HEADER: &str = "snaky-guide-v1";
const WEIGHT_UNIT: f32 = 1.0 / 2048.0;

#[derive(Clone)]
pub(crate) struct Guide {
    /// The shape that it was trained on. It serves any other too, less well.
    shape: Shape,
    weights: Vec<Vector>,
}

impl Guide {
    pub fn built_in() -> Self {
        Self::read(include_str!("snaky.guide")).expect("the built-in guide is well formed")
    }

    /// Reads the header, the shape, and then the weights as whole numbers of [`WEIGHT_UNIT`].
    pub fn read(text: &str) -> Result<Self, String> {
        let mut words = text.trim_start_matches('\u{feff}').split_ascii_whitespace();
        if words.next() != Some(HEADER) {
            return Err(format!("it does not start with `{HEADER}`"));
        }
        let shape = words
            .next()
            .unwrap_or_default()
            .parse()
            .map_err(|error| format!("in its first line, {error}"))?;
        let weight = |(index, word): (usize, &str)| {
            word.parse::<i16>()
                .map(|units| f32::from(units) * WEIGHT_UNIT)
                .map_err(|_| format!("line {} has a weight that is no small whole number", 2 + index / WIDTH))
        };
        let numbers: Vec<f32> = words.enumerate().map(weight).collect::<Result<_, _>>()?;
        if numbers.len() != table::END * WIDTH {
            return Err(format!("it has {} weights, and a guide has {}", numbers.len(), table::END * WIDTH));
        }
        Ok(Self {
            shape,
            weights: numbers.as_chunks::<WIDTH>().0.iter().map(|&row| bytemuck::cast(row)).collect(),
        })
    }

    /// The header's line, and a line for each vector.
    pub fn text(&self) -> String {
        let units = |weight: &f32| ((weight / WEIGHT_UNIT).round() as i16).to_string();
        let rows = numbers(&self.weights)
            .chunks(WIDTH)
            .map(|row| row.iter().map(units).collect::<Vec<_>>().join(" ") + "\n");
        format!("{} {}\n{}", HEADER, self.shape.picture(), rows.collect::<String>())
    }

    /// Whether it tells this shape's copies apart by their exact patterns.
    pub(super) fn knows(&self, shape: &Shape) -> bool {
        self.shape == *shape && shape.cells().len() <= MAX_MISSING
    }

    /// Judges the position that `graph` last surveyed.
    pub(super) fn judge(
        &self,
        orientations: &Orientations,
        exact: bool,
        graph: &mut Graph,
        out: &mut Activations,
    ) {
        widest(
            #[inline(always)]
            || {
                graph.connect(orientations, exact);
                network::forward(&self.weights, graph, out);
            },
        );
    }
}

pub(super) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

/// The chance whose odds are `factor` times those of `chance`.
pub(super) fn times_odds(chance: f32, factor: f32) -> f32 {
    chance * factor / (chance * factor + 1.0 - chance)
}
