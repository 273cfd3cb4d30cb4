//! Who wins each polyomino, by checking a built-in certificate for that very shape.

mod picture;
mod values;

use rayon::prelude::*;
use serde::Serialize;

pub(crate) use picture::{figure, text};
pub use values::Bounded;

use crate::catalog;
use crate::certificate::{Certificate, Strategy};
use crate::grid::{Cell, Shape};
use crate::kernel::{Game, Player, Position, Question, Rules};

/// Maker wins no shape of this size, and every larger shape contains one of this size.
pub(crate) const DECIDING_SIZE: usize = 7;

/// A certificate, with its name if it is built in.
type File = (Option<&'static str>, Strategy);

/// A shape, and what the kernel says of it. A loser has no figures.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// The shape, turned as its name has it.
    #[serde(skip)]
    pub shape: Shape,
    picture: String,
    cells: Vec<Cell>,
    /// Who wins on the plane. `None` while that is open.
    pub winner: Option<Player>,
    /// The certificate's bound on Maker's moves.
    pub moves: Option<u32>,
    name: Option<&'static str>,
    /// The built-in certificate that shows the winner. `None` if a base is the whole proof, or there is none.
    pub certificate: Option<&'static str>,
    /// The side of the least square on which Maker wins.
    pub least_board: Option<Bounded>,
    /// The moves on the least square that is known to do.
    pub on_least_board: Option<Bounded>,
    /// The moves on the plane.
    pub on_plane: Option<Bounded>,
}

/// Decides each shape, as far as the built-in certificates do.
pub(crate) fn decide(shapes: Vec<Shape>, rules: Rules) -> Vec<Decision> {
    let pairings = catalog::all().iter().filter(|entry| entry.is_pairing());
    let pairings: Vec<_> =
        pairings.filter_map(|entry| Some((Some(entry.name()), entry.read().ok()?))).collect();
    let decide_one = |shape: Shape| {
        let named = shape.orientations().find(|turned| turned.name().is_some());
        let shape = named.unwrap_or(shape);
        let (game, name) = (Game::weak(&shape).with_rules(rules), shape.name());
        let question = Question::new(Position::empty(&game));
        let judge = |(certificate, strategy): &File| {
            let verdict = strategy.verdict(&question).ok()?;
            Some((*certificate, verdict.winner()?, verdict.at_most()))
        };
        // Cards are for their own game, which has the named orientation, and a pairing serves against any.
        // The lower bound of a large defence is read from the manifest.
        let (large, own): (Vec<_>, Vec<_>) =
            catalog::for_game(&game).filter(|_| name.is_some()).partition(|entry| entry.is_large_defence());
        let mut files = vec![(None, Strategy::Maker(Certificate::bases(&game)))];
        files.par_extend(
            own.par_iter().filter_map(|entry| Some((Some(entry.name()), entry.read_for(&game).ok()?))),
        );
        let settled = files.iter().chain(&pairings).find_map(judge);
        let (certificate, winner, moves) =
            settled.map_or((None, None, None), |(name, winner, moves)| (name, Some(winner), moves));
        let values = moves.and_then(|_| values::of(&game, &files, &large));
        let [least_board, on_least_board, on_plane] = values.map_or([None; 3], |values| values.map(Some));
        let (picture, cells) = (shape.picture(), shape.cells().to_vec());
        Decision {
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
        }
    };
    shapes.into_iter().map(decide_one).collect()
}
