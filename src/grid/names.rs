//! Shapes and targets as people write them: by name, or as a picture.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::typed::{picture, read_picture};
use super::{Cell, Shape, ShapeError, Symmetry, read_cells};
use crate::kernel::{Game, Rules};

const SNAKY: &str = "...##/####.";

/// A name fixes an orientation, because the numbers of the bases depend on it.
const NAMES: [(&str, &str); 22] = [
    ("snaky", SNAKY),
    ("monomino", "#"),
    ("domino", "##"),
    ("I3", "###"),
    ("V3", "#./##"),
    ("I4", "####"),
    ("L4", "#../###"),
    ("T4", ".#./###"),
    ("S4", ".##/##."),
    ("O4", "##/##"),
    ("L5", "#.../####"),
    ("Y5", ".#../####"),
    ("N5", "##../.###"),
    ("F5", ".##/##./.#."),
    ("I5", "#####"),
    ("P5", "##./###"),
    ("T5", "###/.#./.#."),
    ("U5", "#.#/###"),
    ("V5", "#../#../###"),
    ("W5", "#../##./.##"),
    ("X5", ".#./###/.#."),
    ("Z5", "##./.#./.##"),
];

/// Further names that are read and never printed: Harary's, other usual ones, and those of the hexominoes that have a built-in pairing.
const ALIASES: [(&str, &str); 13] = [
    ("Elam", "monomino"),
    ("Tic", "I3"),
    ("El", "V3"),
    ("Skinny", "I4"),
    ("Elly", "L4"),
    ("Knobby", "T4"),
    ("Tippy", "S4"),
    ("Fatty", "O4"),
    ("Z4", "##./.##"),
    ("L3", "V3"),
    ("C6", "####/#..#"),
    ("Z6", "#.../####/...#"),
    ("S6", "###../..###"),
];

/// The lengths k for which `rowk` names k in a row.
const ROW_LENGTHS: RangeInclusive<i32> = 3..=9;

/// Some shapes, typed as one shape, as `row5`, or as several of those with `or` between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shapes(pub Vec<Shape>);

impl Shapes {
    /// So many in a line: along a row or a column, and then along a diagonal.
    fn row(length: i32) -> Self {
        let line = |rise| Shape::new((0..length).map(|x| Cell::new(x, rise * x))).expect("a row is a shape");
        Self(vec![line(0), line(1)])
    }

    fn named_row(name: &str) -> Option<Self> {
        ROW_LENGTHS
            .into_iter()
            .find(|length| name.trim().eq_ignore_ascii_case(&format!("row{length}")))
            .map(Self::row)
    }
}

impl FromStr for Shapes {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let read =
            |part: &str| Self::named_row(part).map_or_else(|| Ok(vec![part.parse()?]), |row| Ok(row.0));
        Ok(Self(text.split(" or ").map(read).collect::<Result<Vec<_>, ShapeError>>()?.concat()))
    }
}

impl Game {
    /// The k, if the target is k in a row.
    pub(crate) fn row_length(&self) -> Option<i32> {
        let length = self.fewest_cells() as i32;
        (self.shapes().len() == 2 && ROW_LENGTHS.contains(&length) && self.shapes() == Shapes::row(length).0)
            .then_some(length)
    }

    pub(crate) fn pictures(&self) -> Vec<String> {
        self.shapes().iter().map(Shape::picture).collect()
    }
}

impl Shape {
    /// The hexomino Snaky.
    pub fn snaky() -> Self {
        Self::from_picture(SNAKY).expect("the picture of Snaky is a polyomino")
    }

    /// The rows from the top, with `/` between them: `...##/####.` for Snaky.
    pub fn picture(&self) -> String {
        picture(self.cells())
    }

    /// The usual name, if the shape has one and lies as the name has it.
    pub fn name(&self) -> Option<&'static str> {
        let picture = self.picture();
        NAMES.iter().find(|(_, named)| *named == picture).map(|&(name, _)| name)
    }

    /// The shape after a symmetry.
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        Self::new(self.cells().iter().map(|&cell| symmetry.apply(cell))).expect("a symmetry keeps a shape")
    }

    fn from_picture(picture: &str) -> Result<Self, ShapeError> {
        Self::new(read_picture(picture).map_err(ShapeError::Unreadable)?)
    }
}

/// Reads a name (`L5`), a picture (`#.../####`) or a list of cells (`0,0 1,0 1,1`).
impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let is_named = |(name, _): &&(&str, &str)| name.eq_ignore_ascii_case(text.trim());
        if let Some((_, meaning)) = ALIASES.iter().find(is_named) {
            meaning.parse()
        } else if let Some((_, picture)) = NAMES.iter().find(is_named) {
            Self::from_picture(picture)
        } else if let Some(Ok(length @ 1..)) = text.trim().strip_prefix(['I', 'i']).map(str::parse::<u8>) {
            Self::new((0..length.into()).map(|x| Cell::new(x, 0)))
        } else if text.contains(" or ") || Shapes::named_row(text).is_some() {
            Err(ShapeError::Unreadable(format!(
                "{text:?} is several shapes, and one is wanted here: `snaky solve` takes any target"
            )))
        } else if text.contains(',') {
            Self::new(read_cells(text).map_err(ShapeError::Unreadable)?)
        } else if text.trim().is_empty() || text.contains(['#', '.', '/']) {
            Self::from_picture(text)
        } else {
            // Joining an array of known length costs the optimiser minutes.
            let names = std::hint::black_box(&NAMES.map(|(name, _)| name)[..]).join(", ");
            Err(ShapeError::Unreadable(format!(
                "no shape is named {text:?}: give a picture such as {SNAKY} or one of {names}, a straight one such as I6, or for a target row3 to row9"
            )))
        }
    }
}

/// The name, or else the picture.
impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => formatter.pad(name),
            None => formatter.pad(&self.picture()),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The target, as [`Shapes`] reads it.
impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = || self.shapes().iter().map(Shape::to_string).collect::<Vec<_>>().join(" or ");
        formatter.pad(&self.row_length().map_or_else(listed, |length| format!("row{length}")))
    }
}
