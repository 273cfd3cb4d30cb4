//! What one Breaker found.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Breaker;
use crate::grid::Cell;
use crate::play::{Loss, PolicyMatch};

/// The result of one Breaker against a strategy.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The opponent.
    pub breaker: Breaker,
    /// How much of the game the run speaks for.
    pub coverage: Coverage,
    /// Whole games that the referee watched.
    pub games: u64,
    /// Placed states in which every reply was tried. For a pairing, the cells of one period. For a
    /// defence, the positions in which every claim was tried.
    pub states: u64,
    /// Lines walked to a base. For a pairing, the copies of the shape that Maker tried to build. For a
    /// defence, the nodes reached.
    pub lines: u64,
    /// In the strong game, the copies that Breaker tried in every way to build first.
    pub copies: Option<u64>,
    /// The replacements that a game was steered to.
    pub replacements: u64,
    /// The other places where a line repeats a pivot: an earlier replacement got in the game's way, or
    /// there were too many to play.
    pub unreached_replacements: u64,
    /// Games, states and lines in which the strategy failed.
    pub losses: u64,
    /// The first of those.
    pub first_loss: Option<Counterexample>,
    /// Both players' cells in order, in the longest game that the referee watched.
    pub longest_game: Vec<Cell>,
    /// If Breaker starts, the stone that came before that game.
    pub first_stone: Option<Cell>,
}

/// How much of the game a run speaks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coverage {
    /// Only the games that were played.
    Sample,
    /// Every placed state, and every line.
    Lines,
    /// Every placed state. There were too many lines to walk.
    States,
    /// Every node in at least one placement. There were too many placed states to try.
    Nodes,
    /// No game is longer than the one found.
    Longest,
    /// The search ran out of work. A longer game may exist, but none with more Maker claims than this.
    AtMost(u32),
}

/// A failure of the strategy.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// What went wrong.
    #[serde(rename = "message")]
    pub loss: Loss,
    /// The card, or the node of a defence, that it went wrong in. A pairing has none.
    pub card: Option<usize>,
    /// Both players' cells in order. It is empty if a state or a line failed, and not one game.
    pub game: Vec<Cell>,
    /// If Breaker starts, the stone that came before those.
    pub first_stone: Option<Cell>,
}

impl Serialize for Loss {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Run {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (coverage, at_most) = match self.coverage {
            Coverage::Sample => ("sample", None),
            Coverage::Lines => ("lines", None),
            Coverage::States => ("states", None),
            Coverage::Nodes => ("nodes", None),
            Coverage::Longest => ("longest", Some(self.longest())),
            Coverage::AtMost(bound) => ("bounded", Some(bound as usize)),
        };
        let mut object = serializer.serialize_struct("Run", 13 + usize::from(self.copies.is_some()))?;
        object.serialize_field("breaker", &self.breaker)?;
        object.serialize_field("coverage", &coverage)?;
        object.serialize_field("games", &self.games)?;
        object.serialize_field("lines", &self.lines)?;
        object.serialize_field("states", &self.states)?;
        if let Some(copies) = self.copies {
            object.serialize_field("copies", &copies)?;
        }
        object.serialize_field("replacements", &self.replacements)?;
        object.serialize_field("unreached_replacements", &self.unreached_replacements)?;
        object.serialize_field("losses", &self.losses)?;
        object.serialize_field("first_loss", &self.first_loss)?;
        object.serialize_field("longest", &self.longest())?;
        object.serialize_field("at_most", &at_most)?;
        object.serialize_field("longest_game", &self.longest_game)?;
        object.serialize_field("first_stone", &self.first_stone)?;
        object.end()
    }
}

impl Run {
    pub(super) fn new(breaker: Breaker, coverage: Coverage) -> Self {
        Self {
            breaker,
            coverage,
            games: 0,
            states: 0,
            lines: 0,
            copies: None,
            replacements: 0,
            unreached_replacements: 0,
            losses: 0,
            first_loss: None,
            longest_game: Vec::new(),
            first_stone: None,
        }
    }

    /// Maker's claims in the longest game.
    pub fn longest(&self) -> usize {
        self.longest_game.len().div_ceil(2)
    }

    /// Counts a game that has been played as far as it goes.
    #[inline]
    pub(super) fn record(&mut self, game: &PolicyMatch) {
        self.count(game.history());
        // A game that stops without an end has filled the board.
        if let Some(loss) = game.loss().or((!game.is_over()).then_some(Loss::NoShape)) {
            self.lose(loss, Some(game.policy.card(game.state())), game.history());
        }
    }

    #[inline]
    pub(super) fn count(&mut self, history: &[Cell]) {
        self.games += 1;
        if history.len() > self.longest_game.len() {
            self.longest_game = history.to_vec();
        }
    }

    pub(super) fn lose(&mut self, loss: Loss, card: Option<usize>, game: &[Cell]) {
        self.losses += 1;
        self.first_loss.get_or_insert_with(|| Counterexample {
            loss,
            card,
            game: game.to_vec(),
            first_stone: None,
        });
    }

    pub(crate) fn after_first_stone(mut self, stone: Cell) -> Self {
        self.first_loss.iter_mut().for_each(|loss| loss.first_stone = Some(stone));
        Self { first_stone: Some(stone), ..self }
    }

    /// Adds a later part of the same run. Ties go to the earlier, so threads cannot change the result.
    pub(crate) fn then(mut self, later: Self) -> Self {
        self.games += later.games;
        self.states += later.states;
        self.lines += later.lines;
        self.copies = self.copies.into_iter().chain(later.copies).reduce(|one, other| one + other);
        self.replacements += later.replacements;
        self.unreached_replacements += later.unreached_replacements;
        self.losses += later.losses;
        self.first_loss = self.first_loss.or(later.first_loss);
        if later.longest_game.len() > self.longest_game.len() {
            (self.longest_game, self.first_stone) = (later.longest_game, later.first_stone);
        }
        let longest = self.longest() as u32;
        self.coverage = match (self.coverage, later.coverage) {
            (Coverage::Sample, _) | (_, Coverage::Sample) => Coverage::Sample,
            (Coverage::AtMost(one), Coverage::AtMost(other)) => Coverage::AtMost(one.max(other)),
            (Coverage::AtMost(bound), _) | (_, Coverage::AtMost(bound)) => {
                Coverage::AtMost(bound.max(longest))
            }
            (Coverage::Nodes, _) | (_, Coverage::Nodes) => Coverage::Nodes,
            (Coverage::States, _) | (_, Coverage::States) => Coverage::States,
            (coverage, _) => coverage,
        };
        self
    }
}
