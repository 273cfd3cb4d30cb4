//! One game between the policy and a Breaker, under the referee.

use super::fault::TestedPolicy;
use super::policy::{State, Turn};
use super::referee::{IllegalMove, Referee};
use crate::certificate::CardName;
use crate::grid::Cell;
use crate::kernel::{Exhibit, PlacedCard, Player};

/// A game in progress. Maker answers each reply at once, so it is Breaker's turn until the game is over.
#[derive(Clone, Debug)]
pub struct PolicyMatch {
    pub(super) policy: TestedPolicy,
    pub(super) referee: Referee,
    turns: Vec<Turn>,
    loss: Option<Loss>,
}

/// One of Maker's claims, and the card that called for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The cell claimed.
    #[serde(skip)]
    pub cell: Cell,
    /// The number of the card.
    pub card: usize,
    /// The most claims that Maker needs, with this one.
    pub height: u32,
    /// Whether Maker already owned the pivot, and so claimed the first free cell.
    pub replacement: bool,
    /// Whether the claim comes from a combination written inside the card's line.
    pub inline: bool,
    /// The placed pivot.
    pub pivot: Cell,
    /// The number of the symmetry that turns the card,
    pub symmetry: usize,
    /// and the shift that then carries it to the board.
    pub shift: Cell,
}

/// How a strategy failed. None of these befalls the policy of a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Loss {
    /// The referee refused the strategy's move.
    #[error("the strategy's move is illegal: {0}")]
    Illegal(IllegalMove),
    /// The reply lies in the envelope or the guards of every child.
    #[error("the reply {0} leaves the policy without a child")]
    NoChild(Cell),
    /// The last claim of a line completed no copy of the shape.
    #[error("the policy is at its end, and Maker owns no copy of the shape")]
    NoShape,
    /// Maker has not won within the height.
    #[error("Maker has not won within the height")]
    TooSlow,
    /// A child needs this cell, which Breaker may own or Maker may lack.
    #[error("a child counts on {0}, which its parent does not secure")]
    Unsecured(Cell),
    /// Maker can own a copy of the shape in spite of a pairing or a defence.
    #[error("Breaker's strategy does not keep Maker from a copy of the shape")]
    Escaped,
    /// In the strong game, Breaker can own a copy of the shape before Maker does.
    #[error("Breaker builds a copy of the shape first")]
    BreakerBuildsFirst,
}

impl TestedPolicy {
    pub fn start(&self) -> PolicyMatch {
        let referee = self.setting.referee.clone();
        let mut game = PolicyMatch { policy: self.clone(), referee, turns: Vec::new(), loss: None };
        if !game.is_over() {
            game.loss = game.claim(self.root, 0).err();
        }
        game
    }
}

impl PolicyMatch {
    /// Breaker claims a cell, and Maker answers.
    #[inline]
    pub fn reply(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let (None, Some(&Turn { state, searched, .. })) = (self.loss, self.turns.last()) else {
            return Err(IllegalMove::GameOver);
        };
        self.referee.claim(cell)?;
        self.loss = match self.policy.choose(state, cell) {
            _ if self.referee.winner() == Some(Player::Breaker) => Some(Loss::BreakerBuildsFirst),
            Some(child) => self.claim(self.policy.descend(state, child), searched).err(),
            None => Some(Loss::NoChild(cell)),
        };
        Ok(())
    }

    #[inline]
    fn claim(&mut self, state: State, searched: usize) -> Result<(), Loss> {
        let turn = self.policy.claim(state, searched, self.referee.history()).ok_or(Loss::NoShape)?;
        self.referee.claim(turn.cell).map_err(Loss::Illegal)?;
        self.turns.push(turn);
        if self.referee.maker_has_won() {
            Ok(())
        } else if self.policy.children(state).is_empty() {
            Err(Loss::NoShape)
        } else if self.turns.len() >= self.policy.height {
            Err(Loss::TooSlow)
        } else {
            Ok(())
        }
    }

    /// Takes back Breaker's last reply and Maker's answer. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let replies = self.history().len() / 2;
        self.rewind(replies.saturating_sub(1));
        replies > 0
    }

    /// Takes back all but the first `replies` replies and their answers.
    #[inline]
    pub(super) fn rewind(&mut self, replies: usize) {
        if 2 * replies + 1 < self.history().len() {
            self.referee.rewind(2 * replies + 1);
            self.turns.truncate(replies + 1);
            self.loss = None;
        }
    }

    /// Both players' cells in order, Maker's first.
    #[inline]
    pub fn history(&self) -> &[Cell] {
        self.referee.history()
    }

    /// Those of the position, and then the replies.
    pub(super) fn breaker_stones(&self) -> impl Iterator<Item = Cell> + Clone {
        let replies = self.history().iter().skip(1).step_by(2);
        self.policy.setting.position.breaker_stones().iter().chain(replies).copied()
    }

    /// Maker's claims, in order.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = Step> + ExactSizeIterator + '_ {
        self.turns.iter().map(|&Turn { state, cell, replacement, .. }| {
            let card = self.policy.card(state);
            Step {
                cell,
                card,
                inline: self.policy.certificate().numbered()[card].node != state.node,
                symmetry: state.placement.symmetry.number(),
                shift: state.placement.shift,
                height: self.policy.statement(state).height,
                pivot: self.policy.pivot(state),
                replacement,
            }
        })
    }

    pub(crate) fn active_card(&self) -> Option<(String, PlacedCard)> {
        let (state, certificate) = (self.turns.last()?.state, self.policy.certificate());
        let card = self.policy.card(state);
        let is_inline = certificate.numbered()[card].node != state.node;
        let nodes = if is_inline { certificate.inline_nodes(card) } else { Vec::new() };
        let name = CardName {
            card,
            inline: nodes.iter().position(|&node| node == state.node).map(|index| index + 1),
        };
        Some((name.to_string(), Exhibit { card: state, declared: None }.placed(certificate.deck())))
    }

    /// The copy of the shape that ended the game. It is Maker's, unless there is a [`loss`](Self::loss).
    pub fn winning_copy(&self) -> Option<Vec<Cell>> {
        self.referee.winning_copy()
    }

    /// How the policy failed, if it has.
    #[inline]
    pub fn loss(&self) -> Option<Loss> {
        self.loss
    }

    /// Whether Maker has won, or the policy has failed.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.referee.maker_has_won() || self.loss.is_some()
    }

    /// Whether the cell is on the board, and neither player owns it.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.referee.is_free(cell)
    }

    /// The cells where a reply can matter: the placed envelope of the last claim's card.
    pub(crate) fn envelope(&self) -> impl Iterator<Item = Cell> {
        self.policy.envelope(self.state())
    }

    /// The most claims that Maker would still need after this reply.
    pub(crate) fn height_after(&self, reply: Cell) -> Option<u32> {
        let child = self.policy.choose(self.state(), reply)?;
        Some(self.policy.statement(self.policy.children(self.state())[child]).height)
    }

    /// The distance from Maker's last stone. Of equally good replies, the nearest looks most like a defence.
    pub(crate) fn remoteness(&self, reply: Cell) -> u32 {
        self.history().last().map_or(0, |last| reply.x.abs_diff(last.x) + reply.y.abs_diff(last.y))
    }

    /// The line that defines a card. An implicit base has none.
    pub(crate) fn line_of(&self, card: usize) -> Option<u32> {
        self.policy.certificate().numbered()[card].line
    }

    /// How many children the reply of a round missed, and how many there were.
    pub(crate) fn survivors(&self, round: usize) -> (usize, usize) {
        let (state, reply) = (self.turns[round].state, self.history()[2 * round + 1]);
        let children = self.policy.children(state).len();
        ((0..children).filter(|&child| self.policy.answers(state, child, reply)).count(), children)
    }

    pub(super) fn envelope_holds(&self, cell: Cell) -> bool {
        self.policy.envelope_holds(self.state(), cell)
    }

    /// The free cells of the envelope, and then the others. On the plane they never end.
    pub(super) fn replies(&self) -> impl Iterator<Item = Cell> + '_ {
        self.envelope().filter(|&cell| self.is_free(cell)).chain(self.replies_outside())
    }

    /// A reply of each class: the free cells of the envelope, and one outside it.
    pub(crate) fn reply_classes(&self) -> impl Iterator<Item = Cell> + '_ {
        self.envelope().filter(|&cell| self.is_free(cell)).chain(self.replies_outside().take(1))
    }

    fn replies_outside(&self) -> impl Iterator<Item = Cell> + '_ {
        let cells = (0..).map_while(|index| self.policy.setting.nth_cell(index));
        cells.filter(|&cell| self.is_free(cell) && !self.envelope_holds(cell))
    }

    /// The state of Maker's last claim.
    #[inline]
    pub(super) fn state(&self) -> State {
        self.turns.last().map_or(self.policy.root, |turn| turn.state)
    }
}
