//! Which cards carry a proof.

use serde::Serialize;

use crate::certificate::Certificate;
use crate::grid::CellSet;

/// Counts stop here, so that their sums stay finite.
const MOST_GAMES: f64 = 1e300;
/// Past this, a count is not exact.
const EXACT_GAMES: f64 = (1_u64 << 53) as f64;

/// A numbered card that games pass through.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lemma {
    /// Its number.
    pub card: usize,
    /// The share of the games that pass through it, from 0 to 1.
    pub share: f64,
    /// The children, of the cards on those games, that are a placement of it and answer some reply.
    pub uses: usize,
    /// Its requirement, before placing.
    pub requirement: CellSet,
    /// The size of its envelope.
    pub envelope_cells: usize,
    /// Its height.
    pub height: u32,
    /// Its line in the file.
    pub line: Option<u32>,
}

/// The number of games from the last card, and the lemmas on them. Games through the same children count as one.
pub(super) fn ranked(certificate: &Certificate) -> (Option<u64>, Vec<Lemma>) {
    let (deck, root) = (certificate.deck(), certificate.root().node as usize);
    let (mut uses, mut reached) = (vec![0; root + 1], vec![Vec::new(); root + 1]);
    for node in (0..=root).rev() {
        if node == root || uses[node] > 0 {
            let (children, answering) =
                (deck.children(node as u32), certificate.answering_children(node as u32));
            reached[node] = answering.into_iter().map(|(index, _)| children[index].node as usize).collect();
            reached[node].iter().for_each(|&child| uses[child] += 1);
        }
    }
    let below = |games: &[f64], node: usize| reached[node].iter().map(|&child| games[child]).sum::<f64>();
    let (mut games, mut shares) = (Vec::new(), vec![0.0; root + 1]);
    (0..=root).for_each(|node| games.push(below(&games, node).clamp(1.0, MOST_GAMES)));
    // Heights fall along a game, so none passes through a card twice.
    shares[root] = 1.0;
    for node in (0..=root).rev() {
        let for_each_game = shares[node] / below(&games, node);
        reached[node].iter().for_each(|&child| shares[child] += for_each_game * games[child]);
    }

    let lemmas = certificate.numbered().iter().enumerate().filter_map(|(card, numbered)| {
        let (node, statement) = (numbered.node as usize, certificate.card(card)?);
        (node < root && !reached[node].is_empty()).then(|| Lemma {
            card,
            share: shares[node].min(1.0),
            uses: uses[node],
            requirement: statement.requirement.clone(),
            envelope_cells: statement.envelope.len(),
            height: statement.height,
            line: numbered.line,
        })
    });
    let mut lemmas = Vec::from_iter(lemmas);
    lemmas.sort_by(|one, other| other.share.total_cmp(&one.share).then(other.height.cmp(&one.height)));
    ((games[root] <= EXACT_GAMES).then_some(games[root] as u64), lemmas)
}
