//! The only yes. A [`Verdict`] has private fields, and one function makes it.

use super::cells::Cell;
use super::{FirstReplies, PlacedCard, Player, Position, Question, Rejection};

/// A proved bound on the moves that Maker needs in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    position: Position,
    extra_breaker_stones: u32,
    first_replies: Option<FirstReplies>,
    proved: Proved,
}

/// What a player's rules have shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Proved {
    /// Wherever Breaker's unknown stones go, they miss one of the cards, and it wins within `moves`.
    Maker { moves: u32, cards: Vec<PlacedCard> },
    /// Maker completes no copy within `survives` claims, or ever. `reply` is Breaker's first stone.
    Breaker { survives: Option<u32>, reply: Option<Cell> },
}

impl Question {
    /// The verdict, if what was proved of `position` meets this question's bounds.
    pub(super) fn conclude(&self, position: Position, proved: Proved) -> Result<Verdict, Rejection> {
        match proved {
            Proved::Maker { .. } if self.winner == Some(Player::Breaker) || self.min_moves.is_some() => {
                Err(Rejection::OtherPlayer(Player::Maker))
            }
            Proved::Maker { moves, .. } if self.max_moves.is_some_and(|most| moves > most) => {
                Err(Rejection::TooManyMoves(moves))
            }
            Proved::Breaker { .. }
                if self.winner == Some(Player::Maker)
                    || self.max_moves.is_some()
                    || self.first_replies.is_some()
                    || self.position.board_cells().is_some() =>
            {
                Err(Rejection::OtherPlayer(Player::Breaker))
            }
            Proved::Breaker { survives: Some(moves), .. }
                if self.winner.is_some()
                    || self.min_moves.is_some_and(|least| moves < least.saturating_sub(1)) =>
            {
                Err(Rejection::TooFewMoves(moves))
            }
            _ => Ok(Verdict {
                position,
                extra_breaker_stones: self.extra_breaker_stones,
                first_replies: self.first_replies.clone(),
                proved,
            }),
        }
    }
}

impl Verdict {
    /// The position that it is about. In the weak game, a win for Maker holds on every board that
    /// includes this one, and a bound for Breaker on every board inside it.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// It holds wherever this many more stones of Breaker's are put first.
    pub fn extra_breaker_stones(&self) -> u32 {
        self.extra_breaker_stones
    }

    /// If it is about some first replies only: those, and the claims within which Maker wins against them.
    pub fn against(&self) -> Option<(&FirstReplies, u32)> {
        match self.proved {
            Proved::Maker { moves, .. } => Some((self.first_replies.as_ref()?, moves)),
            Proved::Breaker { .. } => None,
        }
    }

    /// Who wins. `None` if Breaker is only shown to hold out for some moves, or Maker to win against some
    /// replies. In the strong game, Breaker stands for "Maker cannot force a win".
    pub fn winner(&self) -> Option<Player> {
        match self.proved {
            Proved::Maker { .. } => self.first_replies.is_none().then_some(Player::Maker),
            Proved::Breaker { survives, .. } => survives.is_none().then_some(Player::Breaker),
        }
    }

    /// Maker wins within this many more claims, if that is what was proved.
    pub fn at_most(&self) -> Option<u32> {
        match self.proved {
            Proved::Maker { moves, .. } => self.first_replies.is_none().then_some(moves),
            Proved::Breaker { .. } => None,
        }
    }

    /// Maker needs at least this many more claims, if that is what was proved.
    pub fn at_least(&self) -> Option<u32> {
        match self.proved {
            Proved::Maker { .. } => None,
            Proved::Breaker { survives, .. } => Some(survives?.saturating_add(1)),
        }
    }

    /// The cards that Maker's win rests on, lowest first. There is one, unless Breaker adds stones first.
    pub fn cards(&self) -> &[PlacedCard] {
        match &self.proved {
            Proved::Maker { cards, .. } => cards,
            Proved::Breaker { .. } => &[],
        }
    }

    /// A move that keeps the bound, if the certificate is that of the player to move and names one.
    pub fn first_move(&self) -> Option<Cell> {
        match &self.proved {
            _ if self.extra_breaker_stones > 0 => None,
            Proved::Maker { cards, .. } if self.position.to_move() == Player::Maker => {
                // If Maker owns the pivot already, any free cell of the envelope will do.
                [&cards[0].pivot]
                    .into_iter()
                    .chain(&cards[0].envelope)
                    .copied()
                    .find(|&cell| !self.position.maker_owns(cell))
            }
            Proved::Maker { .. } => None,
            Proved::Breaker { reply, .. } => *reply,
        }
    }
}
