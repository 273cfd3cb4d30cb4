//! A real game that defeats the policy of a certificate which is not a proof.

use super::stress::{QUICK_RACE, Race};
use super::{Board, Loss, Policy, PolicyMatch};
use crate::certificate::Certificate;
use crate::grid::Cell;
use crate::kernel::{FirstReplies, PlacedCard, Question};

/// The most children that the search looks at on one board, over all the replies that it tries.
const BUDGET: usize = 20_000_000;

/// A game in which the policy fails.
#[derive(Clone, Debug)]
pub(crate) struct Refutation {
    /// Both players' cells in order, Maker's first.
    pub history: Vec<Cell>,
    /// The card that fails, or whose inline combination does.
    pub card: usize,
    /// The line that defines the card. An implicit base has none.
    pub line: Option<u32>,
    pub loss: Loss,
    /// The copy of the shape that Breaker has built, if that is how it ends.
    pub copy: Option<Vec<Cell>>,
}

impl Refutation {
    fn of(game: &PolicyMatch) -> Option<Self> {
        let (history, card) = (game.history().to_vec(), game.policy.card(game.state()));
        Some(Self { history, card, line: game.line_of(card), loss: game.loss()?, copy: game.winning_copy() })
    }
}

/// Looks for a refutation from the empty board, for a bounded time. There need be none: a child that no reply leads to
/// still adds to the requirement.
pub(crate) fn refutation(certificate: &Certificate) -> Option<Refutation> {
    // The square draws better. The plane has more replies, and other replacements.
    let on_board = |board| Refutation::of(&lost_game(&Policy::new(certificate, board).ok()?)?);
    [Board::around(certificate), Board::Plane].into_iter().find_map(on_board)
}

/// Looks, for a bounded time, for a game in which Breaker outruns a card that suits the position otherwise.
/// It is a race to `copy`, unless another is found to end sooner.
pub(crate) fn lost_race(
    certificate: &Certificate,
    card: &PlacedCard,
    question: &Question,
    copy: &[Cell],
) -> Option<Refutation> {
    let position = &question.position;
    let start = Policy::in_position(certificate, card, position.clone(), Board::of(position)).start();
    let first_replies: Vec<Option<Cell>> = match &question.first_replies {
        None => vec![None],
        Some(FirstReplies::Only(cells)) => cells.iter().copied().map(Some).collect(),
        Some(FirstReplies::Except(cells)) => {
            let replies = copy.iter().copied().chain(start.reply_classes());
            replies.filter(|reply| !cells.contains(reply)).map(Some).collect()
        }
    };
    let mut race = Race::new(QUICK_RACE, &|| false);
    let found = [copy, &[]].map(|first| {
        first_replies.iter().find_map(|&reply| {
            let mut game = start.clone();
            reply.map_or(Ok(()), |reply| game.reply(reply)).ok()?;
            race.run(&mut game, first);
            Refutation::of(&game)
        })
    });
    found.into_iter().flatten().min_by_key(|found| found.history.len())
}

fn lost_game(policy: &Policy) -> Option<PolicyMatch> {
    let mut game = policy.start();
    let mut untried: Vec<Vec<Cell>> = Vec::new();
    let mut spent = 0;
    while game.loss().is_none() {
        let state = game.state();
        spent += policy.children(state).len() * policy.statement(state).envelope.len() + 1;
        if spent > BUDGET {
            return None;
        }
        untried.push(if game.is_over() { Vec::new() } else { promising_replies(&game) });
        let reply = loop {
            match untried.last_mut()?.pop() {
                Some(reply) => break reply,
                None => drop(untried.pop()),
            }
        };
        game.rewind(untried.len() - 1);
        game.reply(reply).ok()?;
    }
    Some(game)
}

/// A reply that leaves no child, or else one for each child that requires a stone Maker lacks.
/// The lowest child comes last, to be tried first: it gives a short game.
fn promising_replies(game: &PolicyMatch) -> Vec<Cell> {
    let (policy, state) = (&game.policy, game.state());
    let mut leading_to = vec![None; policy.children(state).len()];
    for reply in game.reply_classes() {
        match policy.choose(state, reply) {
            Some(child) => drop(leading_to[child].get_or_insert(reply)),
            None => return vec![reply],
        }
    }
    let mut replies = Vec::new();
    for (child, reply) in leading_to.into_iter().enumerate() {
        let child = policy.descend(state, child);
        if policy.requirement(child).any(|cell| !game.referee.maker_owns(cell)) {
            replies.extend(reply.map(|reply| (policy.statement(child).height, reply)));
        }
    }
    replies.sort_unstable_by(|one, other| other.cmp(one));
    replies.into_iter().map(|(_, reply)| reply).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refute_domino(text: &str) -> Option<Refutation> {
        refutation(&Certificate::read(text.as_bytes(), &"domino".parse().unwrap()).unwrap())
    }

    #[test]
    fn finds_the_reply_that_leaves_no_child() {
        let found = refute_domino("# one threat\n2 11 1:011\n").unwrap();
        assert_eq!(found.history, [Cell::new(1, 1), Cell::new(2, 1)]);
        assert_eq!((found.card, found.line, found.loss), (2, Some(2), Loss::NoChild(Cell::new(2, 1))));
    }

    #[test]
    fn finds_the_base_that_completes_no_shape() {
        let found = refute_domino("2 00 1:022 1:055\n").unwrap();
        assert_eq!((found.history.len(), found.card, found.line, found.loss), (3, 1, None, Loss::NoShape));
    }

    #[test]
    fn finds_a_fault_below_the_last_card() {
        let found = refute_domino("2 11 1:011\n3 55 2 2:066\n").unwrap();
        assert_eq!((found.history.len(), found.card), (4, 2));
        assert!(matches!(found.loss, Loss::NoChild(_)));
    }

    #[test]
    fn finds_nothing_when_no_reply_leads_to_the_faulty_child() {
        assert!(refute_domino("2 11 1:011 1:111 1:055\n").is_none());
    }
}
