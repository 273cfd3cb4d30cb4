//! The limits on a file, each checked before the memory for it is spent.

use crate::format::{Code, Error};
use crate::grid::{Cell, MAX_COORDINATE, MAX_EXTENT, OutOfRange, Placement};
use crate::kernel::Game;
use crate::kernel::{
    Child, Deck, Guard, MAX_GAINS_WORK, MAX_HEIGHT, MAX_MEMORY, Node, NodeId, RuleError, Statement,
};

/// The largest file that is read.
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;
pub(crate) const MAX_COMBINATIONS: usize = 2_000_000;
pub(crate) const MAX_REFERENCES: usize = 8_000_000;
pub(crate) const MAX_NESTING: usize = 256;

pub(crate) fn check_size(bytes: usize) -> Result<(), Error> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Error::limit(
        Code::FileTooLarge,
        format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20),
    ))
}

pub(crate) fn too_many_combinations() -> Error {
    let millions = MAX_COMBINATIONS / 1_000_000;
    Error::limit(
        Code::TooManyCombinations,
        format!("the file passes the limit of {millions} million combinations"),
    )
}

pub(crate) fn too_many_references(noun: &str) -> Error {
    let millions = MAX_REFERENCES / 1_000_000;
    Error::limit(Code::TooManyReferences, format!("the file passes the limit of {millions} million {noun}"))
}

pub(crate) fn too_deep() -> Error {
    Error::limit(Code::NestingTooDeep, format!("the parentheses pass the limit of {MAX_NESTING} levels"))
}

/// Why the card with this number could not be made.
pub(crate) fn rule_error(error: RuleError, card: usize) -> Error {
    let (code, limit) = match error {
        RuleError::OutOfRange(OutOfRange::Extent) => {
            (Code::EnvelopeTooLarge, format!("{MAX_EXTENT} cells in width and height"))
        }
        RuleError::OutOfRange(OutOfRange::Coordinate) => {
            (Code::CoordinateTooLarge, format!("±{MAX_COORDINATE} on coordinates"))
        }
        RuleError::TooHigh => (Code::HeightTooLarge, format!("{MAX_HEIGHT} on height")),
        RuleError::OutOfMemory => {
            (Code::OutOfMemory, format!("{} MiB of memory for evaluation", MAX_MEMORY >> 20))
        }
        RuleError::TooMuchWork => {
            let billions = MAX_GAINS_WORK / 1_000_000_000;
            (Code::TooManyCombinations, format!("{billions} billion steps for the gains of all cards"))
        }
        // The readers reject these first, with a better message.
        RuleError::NoSuchBase | RuleError::NoSuchChild | RuleError::NoChildren => {
            return Error::malformed(Code::NoSuchCard, format!("card {card} is not made of earlier cards"));
        }
    };
    Error::limit(code, format!("card {card} passes the limit of {limit}"))
}

/// The memory in use. A deck counts only its own, and the file's text and syntax take their share too.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memory(pub usize);

impl Memory {
    #[inline]
    pub fn spend(&mut self, bytes: usize) -> Result<(), RuleError> {
        self.0 += bytes;
        if self.0 > MAX_MEMORY { Err(RuleError::OutOfMemory) } else { Ok(()) }
    }

    #[inline]
    pub fn keep(&mut self, statement: &Statement) -> Result<(), RuleError> {
        self.spend(statement.requirement.heap_bytes() + statement.envelope.heap_bytes())
    }
}

/// A deck that is being filled within the limit on memory.
pub(crate) struct Evaluator {
    pub deck: Deck,
    memory: Memory,
}

impl Evaluator {
    /// Has room for exactly this many nodes and children.
    pub fn new(game: &Game, nodes: usize, children: usize, mut memory: Memory) -> Result<Self, Error> {
        memory.spend(nodes * size_of::<Node>() + children * size_of::<Child>()).map_err(|_| {
            let limit = MAX_MEMORY >> 20;
            Error::limit(
                Code::OutOfMemory,
                format!("the file passes the limit of {limit} MiB of memory for evaluation"),
            )
        })?;
        Ok(Self { deck: Deck::new(game, nodes, children), memory })
    }

    pub fn add_base(&mut self, index: usize, placement: Placement) -> Result<NodeId, RuleError> {
        let node = self.deck.add_base(index, placement)?;
        self.memory.keep(self.deck.statement(node)).map(|()| node)
    }

    #[inline]
    pub fn add_combination(
        &mut self,
        pivot: Cell,
        children: &[Child],
        guards: &[Guard],
    ) -> Result<NodeId, RuleError> {
        let node = self.deck.add_guarded(pivot, children, guards)?;
        self.memory.keep(self.deck.statement(node)).map(|()| node)
    }

    /// The deck, in the strong game with its gains. An error blames the card with the number `last`.
    pub fn finish(mut self, last: usize) -> Result<Deck, Error> {
        self.deck.max_bytes = self.deck.bytes() + (MAX_MEMORY - self.memory.0);
        self.deck.add_gains(MAX_GAINS_WORK).map_err(|error| rule_error(error, last))?;
        Ok(self.deck)
    }
}
