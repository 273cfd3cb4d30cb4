//! A defence, evaluated by the kernel.

mod answers;
mod evaluate;
mod syntax;

pub(crate) use syntax::{DefenceSyntax, Nodes};

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::Format;
use crate::grid::{Shape, Size};
use crate::kernel::{LineFault, NumberedBoard, Position, Question, Rejection, Statements, Verdict};
use evaluate::{Keep, evaluate};

/// A well-formed defence: Breaker's certificate that Maker never builds a shape, or not within some
/// number of moves. [`verdict`](Self::verdict) says what it proves.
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
#[derive(Clone)]
pub struct BreakerCertificate(Arc<Evaluated>);

struct Evaluated {
    shape: Shape,
    format: Format,
    syntax: DefenceSyntax,
    /// The nodes in the file, which for Morris's formats are not those of `syntax`.
    written_nodes: usize,
    /// Holds the last node. Most of the others were freed as soon as they had served.
    last: Statements,
    all: OnceLock<Statements>,
}

impl BreakerCertificate {
    /// The caller has kept the syntax within the limits. The error is the first line that makes no node.
    pub(crate) fn new(
        syntax: DefenceSyntax,
        shape: &Shape,
        format: Format,
        written_nodes: usize,
    ) -> Result<Self, (u32, LineFault)> {
        let last = evaluate(NumberedBoard::new(shape, syntax.header.size), &syntax.nodes, Keep::Last)?;
        let (shape, all) = (shape.clone(), OnceLock::new());
        Ok(Self(Arc::new(Evaluated { shape, format, syntax, written_nodes, last, all })))
    }

    /// What the defence proves about a position. If the question has no board, the defence is judged on
    /// its own [`board`](Self::board), and the verdict's position says so.
    pub fn verdict(&self, question: &Question) -> Result<Verdict, Rejection> {
        question.by_defence(&self.0.syntax.header, &self.0.last, self.last_node())
    }

    /// The shape that Breaker stops.
    pub fn shape(&self) -> &Shape {
        &self.0.shape
    }

    /// The board that it was made for. `None` is the plane.
    pub fn board(&self) -> Option<Size> {
        let header = &self.0.syntax.header;
        header.plane.is_none().then_some(header.size)
    }

    /// The format that it was read from.
    pub fn format(&self) -> Format {
        self.0.format
    }

    /// The number of nodes in the file and in those that it cites.
    pub fn nodes(&self) -> usize {
        self.0.written_nodes
    }

    /// Whether it proves anything of the position that its header names.
    pub(crate) fn proves_its_header(&self) -> bool {
        let header = &self.0.syntax.header;
        let position = Position::new(self.shape())
            .with_turn(header.to_move)
            .with_stones(&header.maker_stones, &header.breaker_stones);
        position.is_ok_and(|position| self.verdict(&Question::new(position)).is_ok())
    }

    pub(crate) fn syntax(&self) -> &DefenceSyntax {
        &self.0.syntax
    }

    pub(crate) fn last_node(&self) -> u32 {
        self.0.syntax.nodes.len() as u32 - 1
    }

    /// Every node's statement. A large defence is evaluated again on first use.
    pub(crate) fn statements(&self) -> &Statements {
        let Evaluated { shape, syntax, last, all, .. } = &*self.0;
        if evaluate::keeps_all(&syntax.nodes) {
            return last;
        }
        // Threads that wait here may be rayon's, so the work is done outside the lock.
        if all.get().is_none() {
            let board = NumberedBoard::new(shape, syntax.header.size);
            let _ = all.set(evaluate(board, &syntax.nodes, Keep::All).expect("it was evaluated before"));
        }
        all.get().expect("it has just been set")
    }
}

impl fmt::Debug for BreakerCertificate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("BreakerCertificate");
        fields.field("header", &self.0.syntax.header).field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}
