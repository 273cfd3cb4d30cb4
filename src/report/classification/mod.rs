//! Who wins each polyomino, by checking a built-in certificate for that very shape.

mod picture;
mod values;

use serde::Serialize;

pub(crate) use picture::{figure, text};
pub use values::Bounded;

use crate::catalog::{self, BuiltIn};
use crate::certificate::{Certificate, Strategy};
use crate::grid::{Cell, Shape};
use crate::kernel::{Game, Player, Position, Question};

/// Maker wins no shape of this size, and every larger shape contains one of this size.
pub(crate) const DECIDING_SIZE: usize = 7;

/// A shape, and what the kernel says of it. A loser has no figures.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// The shape, turned as its name has it.
    #[serde(skip)]
    pub shape: Shape,
    picture: String,
    cells: Vec<Cell>,
    /// Who wins on the plane.
    pub winner: Player,
    /// The certificate's bound on Maker's moves.
    pub moves: Option<u32>,
    name: Option<&'static str>,
    /// The built-in certificate that shows the winner. `None` if a base is the whole proof.
    pub certificate: Option<&'static str>,
    /// The side of the least square on which Maker wins.
    pub least_board: Option<Bounded>,
    /// The moves on the least square that is known to do.
    pub on_least_board: Option<Bounded>,
    /// The moves on the plane.
    pub on_plane: Option<Bounded>,
}

/// Decides each shape. The error is the first that no certificate settles.
pub(crate) fn decide(shapes: Vec<Shape>) -> Result<Vec<Decision>, Shape> {
    // Each of these is about the plane. A winner's other certificates give its values.
    let is_deciding = |entry: &&BuiltIn| entry.name() == "best" || entry.name().parse::<Shape>().is_ok();
    let read = |entry: &'static BuiltIn| Some((Some(entry.name()), entry.read().ok()?));
    let deciding: Vec<(Option<&str>, Strategy)> =
        catalog::all().iter().filter(is_deciding).filter_map(read).collect();
    let decide_one = |shape: Shape| {
        let named = shape.orientations().find(|turned| turned.name().is_some());
        let shape = named.unwrap_or(shape);
        let (game, name) = (Game::weak(&shape), shape.name());
        let bases = (None, Strategy::Maker(Certificate::bases(&game)));
        // Cards are for their own game, which has the named orientation, and a pairing serves against any.
        let question = Question::new(Position::empty(&game));
        let its_own = deciding.iter().filter(|(certificate, _)| *certificate == name);
        let settled =
            [&bases].into_iter().chain(its_own).chain(&deciding).find_map(|(certificate, strategy)| {
                let verdict = strategy.verdict(&question).ok()?;
                Some((*certificate, strategy, verdict.winner()?, verdict.at_most()))
            });
        let Some((certificate, strategy, winner, moves)) = settled else { return Err(shape) };
        let values = moves.and_then(|_| values::of(strategy, certificate));
        let [least_board, on_least_board, on_plane] = values.map_or([None; 3], |values| values.map(Some));
        let (picture, cells) = (shape.picture(), shape.cells().to_vec());
        Ok(Decision {
            shape,
            picture,
            cells,
            winner,
            moves,
            name,
            certificate,
            least_board,
            on_least_board,
            on_plane,
        })
    };
    shapes.into_iter().map(decide_one).collect()
}
