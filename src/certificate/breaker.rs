//! Breaker's two kinds of certificate, as one.

use super::{Defence, Format, Pairing};
use crate::grid::{Cell, Size};
use crate::kernel::{Game, Player, Position, Question, Rejection, Verdict};

/// A well-formed file of Breaker's. [`verdict`](Self::verdict) says what it proves.
///
/// ```
/// use snaky::{BreakerCertificate, Player, Position, Question};
///
/// // Every 2×2 square on a 3×3 board holds one of three pairs.
/// let square = "O4".parse()?;
/// let defence = BreakerCertificate::read(b"defence 3 3\n0 0111 1020 1222\n", &square, None)?;
/// let verdict = defence.verdict(&Question::new(Position::new(&square)))?;
/// assert_eq!(verdict.winner(), Some(Player::Breaker));
/// assert_eq!(verdict.position().board(), defence.board());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// ```
/// use snaky::{Cell, Strategy};
///
/// let bricks = b"pairing 2 2\n0,0 1,0\n1,1 2,1\n";
/// let Strategy::Breaker(pairing) = Strategy::read(bricks, &"O4".parse()?, None)? else { panic!() };
/// assert_eq!(pairing.verify(), Ok(()));
/// assert_eq!(pairing.partner(Cell::new(4, 3)), Some(Cell::new(3, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum BreakerCertificate {
    /// Pairs of cells that repeat over the whole plane.
    Pairing(Pairing),
    /// Nodes that stop Maker on one board, or for some moves.
    Defence(Defence),
}

impl BreakerCertificate {
    /// The kernel's answer to a question. If that names no board, the certificate's own
    /// [`board`](Self::board) is taken, and the verdict's position says so.
    pub fn verdict(&self, question: &Question) -> Result<Verdict, Rejection> {
        match self {
            Self::Pairing(pairing) => pairing.verdict(question),
            Self::Defence(defence) => defence.verdict(&defence.on_own_board(question)?),
        }
    }

    /// Whether Breaker wins by it from the empty [`board`](Self::board).
    pub fn verify(&self) -> Result<(), Rejection> {
        let question = Question::new(Position::empty(self.game()));
        self.verdict(&Question { winner: Some(Player::Breaker), ..question }).map(drop)
    }

    /// The other cell of a pair that Breaker keeps from the start, which is the reply to this one.
    pub fn partner(&self, cell: Cell) -> Option<Cell> {
        match self {
            Self::Pairing(pairing) => pairing.partner(cell),
            Self::Defence(defence) => defence.partner(cell),
        }
    }

    /// The board that it was made for. `None` is the plane.
    pub fn board(&self) -> Option<Size> {
        match self {
            Self::Pairing(_) => None,
            Self::Defence(defence) => defence.board(),
        }
    }

    /// The number of nodes in the file and in those that it cites. A pairing has none.
    pub fn nodes(&self) -> usize {
        if let Self::Defence(defence) = self { defence.nodes() } else { 0 }
    }

    /// The game that it was read for.
    pub fn game(&self) -> &Game {
        match self {
            Self::Pairing(pairing) => pairing.game(),
            Self::Defence(defence) => defence.game(),
        }
    }

    /// The format that it was read from.
    pub fn format(&self) -> Format {
        match self {
            Self::Pairing(_) => Format::Pairing,
            Self::Defence(defence) => defence.format(),
        }
    }
}
