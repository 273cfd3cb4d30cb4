//! A real game that defeats the policy of a certificate which is not a proof.

use super::{Board, Loss, Policy, PolicyMatch};
use crate::certificate::Certificate;
use crate::grid::Cell;

/// The most children that the search looks at on one board, over all the replies that it tries.
const BUDGET: usize = 20_000_000;

/// A game from the empty board in which the policy fails.
#[derive(Clone, Debug)]
pub(crate) struct Refutation {
    /// Both players' cells in order, Maker's first.
    pub history: Vec<Cell>,
    /// The card that fails, or whose inline combination does.
    pub card: usize,
    /// The line that defines the card. An implicit base has none.
    pub line: Option<u32>,
    /// If so, Maker's last claim is that of a base, and completes no copy of the shape.
    /// If not, Breaker's last reply leaves the card without a child.
    pub at_base: bool,
}

/// Looks for a refutation, for a bounded time. There need be none: a child that no reply leads to
/// still adds to the requirement.
pub(crate) fn refutation(certificate: &Certificate) -> Option<Refutation> {
    // The square draws better. The plane has more replies, and other replacements.
    [Board::around(certificate), Board::Plane].into_iter().find_map(|board| {
        let policy = Policy::new(certificate, board).ok()?;
        let game = lost_game(&policy)?;
        let card = policy.card(game.state());
        Some(Refutation {
            history: game.history().to_vec(),
            card,
            line: certificate.numbered()[card].line,
            at_base: !matches!(game.loss(), Some(Loss::NoChild(_))),
        })
    })
}

fn lost_game<'a>(policy: &Policy) -> Option<PolicyMatch> {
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
        assert_eq!((found.card, found.line, found.at_base), (2, Some(2), false));
    }

    #[test]
    fn finds_the_base_that_completes_no_shape() {
        let found = refute_domino("2 00 1:022 1:055\n").unwrap();
        assert_eq!((found.history.len(), found.card, found.line, found.at_base), (3, 1, None, true));
    }

    #[test]
    fn finds_a_fault_below_the_last_card() {
        let found = refute_domino("2 11 1:011\n3 55 2 2:066\n").unwrap();
        assert_eq!((found.history.len(), found.card, found.at_base), (4, 2, false));
    }

    #[test]
    fn finds_nothing_when_no_reply_leads_to_the_faulty_child() {
        assert!(refute_domino("2 11 1:011 1:111 1:055\n").is_none());
    }
}
