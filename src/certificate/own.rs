//! What a file proves when nobody asks anything in particular, and whether another proves as much.

use super::{Defence, Strategy};
use crate::kernel::{Player, Position, Question, Verdict};

impl Strategy {
    /// The verdict on the position that the file was made for: a defence's header, the stones that the
    /// last card requires, or else the empty plane.
    pub(crate) fn own_verdict(&self) -> Option<Verdict> {
        let mut position = Position::empty(self.game());
        // On the plane, the position after Maker's first claim stands for the empty one.
        let is_for_position =
            |defence: &&Defence| defence.board().is_some() || defence.syntax().header.first_claim().is_none();
        if let Some(defence) = self.defence().filter(is_for_position) {
            let header = &defence.syntax().header;
            position = position.with_turn(header.to_move).with_board(defence.board()).ok()?;
            position = position.with_stones(&header.maker_stones, &header.breaker_stones).ok()?;
        } else if let Some(cards) = self.cards() {
            position = position.with_stones(&cards.placed_root().requirement, &[]).ok()?;
        }
        // Strong cards that the plane is too roomy for may hold on the box of their envelope.
        let in_box = || position.clone().with_board(Some(self.cards()?.figures().board)).ok();
        self.verdict(&Question::new(position.clone()))
            .ok()
            .or_else(|| self.verdict(&Question::new(in_box()?)).ok())
    }

    /// Whether it proves all that a verdict says, and is no worse in its bound or its board.
    pub(crate) fn proves(&self, verdict: &Verdict) -> bool {
        self.verdict(&verdict.restated()).is_ok()
    }
}

impl Verdict {
    /// The question that asks for exactly this.
    pub(crate) fn restated(&self) -> Question {
        Question {
            position: self.position().clone(),
            winner: self.winner().filter(|&winner| winner == Player::Breaker),
            max_moves: self.at_most().or(self.against().map(|(_, moves)| moves)),
            min_moves: self.at_least(),
            extra_breaker_stones: self.extra_breaker_stones(),
            first_replies: self.against().map(|(replies, _)| replies.clone()),
        }
    }
}
