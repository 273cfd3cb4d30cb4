//! A guide as text: a header, the shapes, and then the weights as whole numbers. One for the weak game leaves
//! out the rows that only the strong game uses.

use super::graph::{MAX_MISSING, PATTERNS, SEATS};
use super::vector::{Vector, WIDTH, ZERO};
use super::{Guide, table};
use crate::grid::ShapeError;
use crate::kernel::{Game, Rules};
use crate::search::breaker::SizeGuide;

const HEADER: &str = "snaky-guide-v2";
const STRONG_HEADER: &str = "snaky-strong-guide-v1";
const V1_HEADER: &str = "snaky-guide-v1";
const V1_ROUNDS: usize = 4;
const V1_ROUND_SIZE: usize = PATTERNS + 2 * MAX_MISSING + 1 + 2 * WIDTH;
const WEIGHT_UNIT: f32 = 1.0 / 2048.0;

/// What one file holds: a guide for either player's search, or both.
#[derive(Clone, Default)]
pub(crate) struct Guides {
    pub maker: Option<Guide>,
    pub breaker: Option<SizeGuide>,
}

impl Guides {
    pub fn read(text: &str) -> Result<Self, String> {
        let Some((maker, breaker)) = text.split_once(SizeGuide::HEADER) else {
            return Ok(Self { maker: Some(Guide::read(text)?), breaker: None });
        };
        let maker = Some(maker).filter(|text| !text.trim_start_matches('\u{feff}').trim().is_empty());
        Ok(Self { maker: maker.map(Guide::read).transpose()?, breaker: Some(SizeGuide::read(breaker)?) })
    }

    pub fn text(&self) -> String {
        self.maker.iter().map(Guide::text).chain(self.breaker.iter().map(SizeGuide::text)).collect()
    }

    /// The file's guide for Maker, or else the built-in one.
    pub fn for_maker(&self, game: &Game) -> Guide {
        self.maker.clone().unwrap_or_else(|| Guide::built_in(game))
    }
}

/// The game of a header, whose pictures have `|` between them.
pub(in crate::search) fn read_target(word: Option<&str>, rules: Rules) -> Result<Game, ShapeError> {
    let shapes: Vec<_> = word.unwrap_or_default().split('|').map(str::parse).collect::<Result<_, _>>()?;
    Game::new(&shapes, rules)
}

impl Guide {
    pub fn read(text: &str) -> Result<Self, String> {
        let mut words = text.trim_start_matches('\u{feff}').split_ascii_whitespace();
        let header = words.next();
        let (rows, upgrade): (_, fn(&[Vector]) -> _) = match header {
            Some(STRONG_HEADER) => (table::END, <[Vector]>::to_vec),
            Some(HEADER) => (weak_rows().count(), from_weak),
            Some(V1_HEADER) => (table::REGION + V1_ROUNDS * V1_ROUND_SIZE, from_v1),
            _ => {
                return Err(format!("it does not start with `{HEADER}`, `{V1_HEADER}` or `{STRONG_HEADER}`"));
            }
        };
        let rules = if header == Some(STRONG_HEADER) { Rules::Strong } else { Rules::Weak };
        let game = read_target(words.next(), rules).map_err(|error| format!("in its first line, {error}"))?;
        let weight = |(index, word): (usize, &str)| {
            word.parse::<i16>()
                .map(|units| f32::from(units) * WEIGHT_UNIT)
                .map_err(|_| format!("line {} has a weight that is no small whole number", 2 + index / WIDTH))
        };
        let numbers: Vec<f32> = words.enumerate().map(weight).collect::<Result<_, _>>()?;
        if numbers.len() != rows * WIDTH {
            return Err(format!("it has {} weights, and a guide has {}", numbers.len(), rows * WIDTH));
        }
        Ok(Self::new(game, upgrade(numbers.as_chunks().0)))
    }

    /// The header's line, and a line for each vector.
    pub fn text(&self) -> String {
        let units = |weight: &f32| ((weight / WEIGHT_UNIT).round() as i16).to_string();
        let line = |row: &Vector| row.iter().map(units).collect::<Vec<_>>().join(" ") + "\n";
        let picture = self.game.pictures().join("|");
        let header = if self.game.both_build() { STRONG_HEADER } else { HEADER };
        let rows = (0..table::END).filter(|&row| self.game.both_build() || table::is_weak(row));
        format!("{header} {picture}\n{}", rows.map(|row| line(&self.weights[row])).collect::<String>())
    }
}

pub(super) fn weak_rows() -> impl Iterator<Item = usize> {
    (0..table::END).filter(|&row| table::is_weak(row))
}

fn from_weak(old: &[Vector]) -> Vec<Vector> {
    let mut weights = vec![ZERO; table::END];
    weak_rows().zip(old).for_each(|(row, &vector)| weights[row] = vector);
    weights
}

/// Version 1 is the special case in which a link treats its cells alike, and the region, the
/// neighbours, the peak and the last rounds have weights of zero.
fn from_v1(old: &[Vector]) -> Vec<Vector> {
    let mut weights = vec![ZERO; table::END];
    weights[..table::REGION].copy_from_slice(&old[..table::REGION]);
    let rounds = weights[table::FIRST_ROUND..].chunks_mut(table::ROUND_SIZE);
    for (round, old) in rounds.zip(old[table::REGION..].chunks(V1_ROUND_SIZE)) {
        let (patterns, rest) = old.split_at(PATTERNS);
        let (factors, rest) = rest.split_at(2 * MAX_MISSING);
        round[..PATTERNS].copy_from_slice(patterns);
        for (start, factors) in [table::GATHER, table::SCATTER].into_iter().zip(factors.chunks(MAX_MISSING)) {
            (0..SEATS).for_each(|seat| round[start + seat] = factors[seat / MAX_MISSING]);
        }
        round[table::BIAS..table::FROM_PEAK].copy_from_slice(rest);
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cell;
    use crate::search::board::{Plane, Position, Spot};
    use crate::search::guide::{Activations, Graph};

    #[test]
    fn a_guide_of_version_1_judges_as_it_did_and_survives_saving() {
        let stored = Guide::read(include_str!("../../../tests/released/stored/L4.guide")).unwrap();
        let guide = Guide::read(&stored.text()).unwrap();
        assert!(guide.weights == stored.weights);
        let spot = |x, y| Spot::at(Cell::new(x, y));
        let (mut graph, mut seen) = (Graph::new(&guide.game), Activations::default());
        let mut position = Position::new(Plane::EMPTY, !Plane::EMPTY, 5);
        // The value, and the score of (9,10), in the floating-point network of version 1.
        for (x, y, value, score) in
            [(9, 9, 14.61, 2.96), (8, 9, 10.13, 3.81), (10, 10, 20.30, 2.30), (10, 9, 13.27, 3.85)]
        {
            position.play(spot(x, y));
            graph.survey.take(&position);
            guide.judge(true, &mut graph, &mut seen);
            let now = (seen.value, seen.scores[graph.vertex(spot(9, 10)).unwrap()]);
            assert!((now.0 / value - 1.0).abs() < 0.03 && (now.1 - score).abs() < 0.1, "{now:?}");
        }
    }
}
