//! A game so far, as `snaky play --json` prints it.

use serde::Serialize;

use super::{Board, Match, Reason, Response, Stage, Step};
use crate::grid::Cell;
use crate::kernel::{Player, Rules};

/// A game so far. It serialises to the object that `snaky play --json` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MatchState {
    /// The strategy's name.
    pub file: String,
    /// Whether both players build.
    pub game: Rules,
    /// Where the game is played.
    pub board: Board,
    /// Maker's moves, in order.
    pub maker: Vec<Cell>,
    /// Breaker's moves, in order.
    pub breaker: Vec<Cell>,
    /// Maker's stones at the start.
    pub maker_stones: Vec<Cell>,
    /// Breaker's stones at the start.
    pub breaker_stones: Vec<Cell>,
    /// The player who started.
    pub to_move: Player,
    /// Your side.
    pub player: Player,
    /// The strategy's move since your last one.
    pub answer: Option<Cell>,
    /// Whether the game has ended.
    pub over: bool,
    /// Whether Maker owns a copy of the shape.
    pub won: bool,
    /// The player who owns one, and so has ended the game. In the weak game, only Maker can.
    pub builder: Option<Player>,
    /// That player's copy.
    pub copy: Option<Vec<Cell>>,
    /// Why the strategy made each of its moves.
    pub steps: Vec<StrategyStep>,
}

/// Why a strategy made a move. A `replacement` is the first free cell, as its own was not free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum StrategyStep {
    /// A claim by Maker's cards.
    Card(Step),
    /// An answer by a pairing, to a claim that may have a `partner`.
    Pairing { partner: Option<Cell>, replacement: bool },
    /// An answer by a defence. The `rule` is `opening`, `pair` of a `node`, `answer` of a `node` that
    /// goes on with a `child`, `threat` of a `node`, or `none`.
    Defence { rule: &'static str, node: Option<u32>, child: Option<u32>, replacement: bool },
}

impl Match {
    /// The game so far.
    pub fn state(&self) -> MatchState {
        let ([maker, breaker], copy, start) = (self.moves(), self.winning_copy(), &self.start.position);
        MatchState {
            file: self.name.to_string(),
            game: start.game().rules(),
            board: self.start.board,
            maker,
            breaker,
            maker_stones: start.maker_stones().to_vec(),
            breaker_stones: start.breaker_stones().to_vec(),
            to_move: start.to_move(),
            player: self.player(),
            answer: self.answer(),
            over: self.is_over(),
            won: self.builder() == Some(Player::Maker),
            builder: self.builder(),
            copy,
            steps: match &self.stage {
                Stage::FirstStone => Vec::new(),
                Stage::Cards(game) => game.steps().map(StrategyStep::Card).collect(),
                Stage::Defender(defender) => defender.rounds().map(breaker_step).collect(),
            },
        }
    }
}

/// As its [`state`](Match::state).
impl Serialize for Match {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state().serialize(serializer)
    }
}

fn breaker_step(([_, played], Response { reply, reason }): ([Cell; 2], Response)) -> StrategyStep {
    let replacement = reply != Some(played);
    let (rule, node, child) = match reason {
        Reason::Partner => return StrategyStep::Pairing { partner: reply, replacement },
        Reason::Opening => ("opening", None, None),
        Reason::Pair { node } => ("pair", Some(node), None),
        Reason::Answer { node, child } => ("answer", Some(node), Some(child)),
        Reason::Threat { node } => ("threat", Some(node), None),
        Reason::Harmless => ("none", None, None),
    };
    StrategyStep::Defence { rule, node, child, replacement }
}
