//! Who wins each polyomino, by checking a built-in certificate for that very shape.

mod picture;
mod values;

use serde::Serialize;

pub(crate) use picture::{figure, text};
pub use values::Bounded;

use crate::catalog;
use crate::certificate::{Certificate, Strategy};
use crate::grid::{Cell, Shape};
use crate::kernel::{Game, Player, Position, Question, Rules};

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
        let judge = |(certificate, strategy): &(Option<&'static str>, Strategy)| {
            let verdict = strategy.verdict(&question).ok()?;
            Some((*certificate, verdict.winner()?, verdict.at_most()))
        };
        // Cards are for their own game, which has the named orientation, and a pairing serves against any.
        let own = catalog::for_game(&game)
            .filter(|entry| entry.stated().is_some_and(|stated| stated.winner.is_some()));
        let own = own.filter(|entry| {
            name.is_some()
                && (entry.is_pairing() || entry.stated().is_some_and(|stated| stated.cards.is_some()))
        });
        let own = own.filter_map(|entry| Some((Some(entry.name()), entry.read_for(&game).ok()?)));
        let mut own = [(None, Strategy::Maker(Certificate::bases(&game)))].into_iter().chain(own);
        let settled = own.find_map(|file| judge(&file)).or_else(|| pairings.iter().find_map(judge));
        let (certificate, winner, moves) =
            settled.map_or((None, None, None), |(name, winner, moves)| (name, Some(winner), moves));
        let values = moves.and_then(|_| values::of(&game));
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
