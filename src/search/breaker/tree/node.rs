//! The open part of the proof: positions, their unanswered claims, and the replies tried for each.

use std::sync::{Arc, Mutex};

use super::options::{Options, Reply};
use crate::grid::Symmetry;
use crate::kernel::{Answer, Threat};
use crate::search::breaker::game::{Bits, Board, Position};
use crate::search::breaker::proof::{Library, Query};
use crate::search::breaker::tuning::*;
use crate::search::plumbing::{lock, sort_by_number};

/// A position with Maker to move. Its lock is never held while walking, nor while an ancestor's is taken.
pub type SharedNode = Arc<Mutex<Node>>;

pub enum Status {
    /// The number of the library's node that defends the position, and how many lines were made for it.
    Safe { number: u32, made: f32 },
    /// The cells that Maker's win relies on.
    Lost(Bits),
    /// The lines made and those still needed, and whether every claim has been looked at.
    Open { made: f32, needed: f32, surveyed: bool },
}

/// A root comes before Breaker's first stone. It has one claim, which takes no cell and has the number 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Inner,
    /// The root if Breaker is to move.
    Reply,
    /// The root if Maker is to move, so that Breaker must pass.
    Pass,
    /// The root of one of several separate games. Breaker passes there too.
    Summand,
}

impl Role {
    pub fn must_pass(self) -> bool {
        matches!(self, Self::Pass | Self::Summand)
    }
}

pub struct Node {
    pub role: Role,
    /// The claims without an answer, up to symmetry, the most dangerous first.
    pub claims: Vec<Claim>,
    /// The cells that no answer meets yet.
    unanswered: Bits,
    /// Breaker's threats, which meet every claim but one, or all.
    pub threats: Vec<Threat>,
    /// The answers found, each with the claims that it meets.
    pub answers: Vec<(Answer, Bits)>,
    /// The pairs that the next walk from here starts with.
    pub pairs: Vec<u32>,
    /// The reply that last led to a pairing.
    pub favourite: Option<u16>,
    /// The number of nodes made for the answers found.
    pub made: f32,
    /// If the position falls into separate games: each, before a pass, with its root. There are then no claims.
    pub games: Vec<(Position, SharedNode)>,
    /// The claim being worked on.
    focus: Option<u16>,
    /// The cells that need an answer.
    free: Bits,
    query: Query,
    /// The number of the library's nodes that have been looked through.
    scanned: usize,
}

pub struct Claim {
    pub cell: u16,
    /// The number of threads at work under it.
    pub busy: u32,
    /// What is known of its replies, once it has been looked at.
    pub options: Option<Box<Options>>,
}

impl Node {
    /// The position has been `cut` into some games, or may fall into some by itself.
    pub fn new(board: &Board, position: &Position, cut: &[Position], pairs: Vec<u32>) -> Self {
        let games = if cut.is_empty() { position.separate_games(board) } else { cut.to_vec() };
        let with_root = |game: Position| {
            let root = Self { pairs: pairs.clone(), ..Self::root(board, &game, Role::Summand) };
            (game.before_reply(), Arc::new(Mutex::new(root)))
        };
        let games: Vec<_> = games.into_iter().map(with_root).collect();
        let mut node = Self { games, ..Self::whole(board, position, pairs) };
        node.claims.retain(|_| node.games.is_empty());
        node
    }

    fn whole(board: &Board, position: &Position, pairs: Vec<u32>) -> Self {
        let (mut free, threats) = (position.free(board), position.threats(board));
        threats.iter().for_each(|threat| free &= &board.set_of(&[threat.reply]));
        let potentials = position.potentials(board, CLAIM_GROWTH);
        let mut cells: Vec<usize> = position.distinct(board, &free).iter().collect();
        sort_by_number(&mut cells, |&cell| -potentials[cell]);
        Self {
            role: Role::Inner,
            claims: cells.into_iter().map(Claim::new).collect(),
            unanswered: free.clone(),
            threats,
            answers: Vec::new(),
            pairs,
            favourite: None,
            made: 0.0,
            games: Vec::new(),
            focus: None,
            free,
            query: Query::new(
                board,
                &position.maker,
                &position.live,
                position.moves_after(),
                position.allowed(board).as_ref(),
            ),
            scanned: 0,
        }
    }

    pub fn root(board: &Board, goal: &Position, role: Role) -> Self {
        let any = board.cell_set([0]);
        Self {
            role,
            claims: vec![Claim::new(0)],
            unanswered: any.clone(),
            free: any,
            threats: Vec::new(),
            ..Self::whole(board, &goal.before_reply(), Vec::new())
        }
    }

    /// Takes in the answers that the library has gained since the last call.
    pub fn refresh(&mut self, board: &Board, library: &Library) {
        library.answers(board, &self.query, self.scanned..library.len(), |answer| {
            let met = match self.role {
                Role::Inner => self.free.minus(&library.zone(board, answer)),
                // The claim of a file is its last node as it stands.
                Role::Reply | Role::Pass if answer.symmetry != Symmetry::default() => return,
                role if role.must_pass() && answer.reply.is_some() => return,
                _ => self.free.clone(),
            };
            if !met.is_empty() && !self.answers.iter().any(|(_, other)| met.is_subset(other)) {
                self.unanswered -= &met;
                self.answers.retain(|(_, other)| !other.is_subset(&met));
                self.answers.push((answer, met));
            }
        });
        self.scanned = library.len();
        self.claims.retain(|claim| self.unanswered.contains(claim.cell.into()));
    }

    pub fn is_answered(&self) -> bool {
        self.unanswered.is_empty()
    }

    /// The cells that a new answer had best leave free. Beside a threat it is the only one, and serves those `above`.
    pub fn wanted(&self, board: &Board, above: &Bits) -> Bits {
        match self.role {
            Role::Inner if self.threats.is_empty() => self.unanswered.clone(),
            Role::Inner => above.clone(),
            _ => board.cell_set([]),
        }
    }

    /// Few answers that meet every claim, once all are answered.
    pub fn cover(&self) -> Vec<Answer> {
        let (mut rest, mut chosen) = (self.free.clone(), Vec::new());
        while let Some(best) =
            self.answers.iter().rev().max_by_key(|(_, met)| met.shared(&rest)).filter(|_| !rest.is_empty())
        {
            rest -= &best.1;
            chosen.push(best);
        }
        for place in (0..chosen.len()).rev() {
            let mut own = chosen[place].1.clone();
            let others = chosen[..place].iter().chain(&chosen[place + 1..]);
            others.for_each(|(_, met)| own -= met);
            if own.is_empty() {
                chosen.remove(place);
            }
        }
        chosen.into_iter().map(|&(answer, _)| answer).collect()
    }

    pub fn claim(&mut self, cell: u16) -> Option<&mut Claim> {
        self.claims.iter_mut().find(|claim| claim.cell == cell)
    }

    pub fn options(&mut self, cell: u16) -> Option<&mut Options> {
        self.claim(cell)?.options.as_deref_mut()
    }

    /// The claim to work on: each is looked at once, and then the hardest comes first, so that a bad
    /// reply above shows early. Threads spread over the claims.
    pub fn choose(&mut self) -> Option<u16> {
        let urgency = |claim: &Claim| match claim.reply() {
            None => f32::MAX,
            Some(reply) if self.focus == Some(claim.cell) => reply.needed * FOCUS,
            Some(reply) => reply.needed,
        };
        let first = |a: &&Claim, b: &&Claim| a.busy.cmp(&b.busy).then(urgency(b).total_cmp(&urgency(a)));
        let claim = self.claims.iter().min_by(first)?;
        let cell = claim.cell;
        self.focus = claim.reply().map(|_| cell);
        Some(cell)
    }

    /// The number of lines that the proof seems still to need.
    pub fn needed(&self) -> f32 {
        let claims = self.claims.iter().flat_map(|claim| &claim.options).map(|options| options.needed());
        1.0 + claims.chain(self.games.iter().map(|(_, root)| lock(root).needed() - 1.0)).sum::<f32>()
    }

    /// The status while some claim is unanswered.
    pub fn status(&self) -> Status {
        Status::Open {
            made: self.made
                + self.claims.iter().filter_map(Claim::reply).map(|reply| reply.made).sum::<f32>(),
            needed: self.needed(),
            surveyed: self.claims.iter().all(|claim| claim.options.is_some()),
        }
    }

    /// The child being worked on under the first claim.
    pub fn first_child(&self) -> Option<SharedNode> {
        self.claims.first()?.reply()?.child.clone()
    }

    fn replies(&self) -> impl Iterator<Item = &Reply> {
        self.claims.iter().flat_map(|claim| &claim.options).flat_map(|options| &options.replies)
    }

    fn children(&self) -> impl Iterator<Item = &SharedNode> {
        self.replies().flat_map(|reply| &reply.child).chain(self.games.iter().map(|(_, root)| root))
    }

    /// About how much memory the subtree takes.
    pub fn bytes(&self) -> usize {
        let reply = |reply: &Reply| {
            2 * (size_of::<Reply>() + size_of_val(&reply.estimate.pairs[..])) + reply.estimate.sample.bytes()
        };
        let options = self.claims.iter().flat_map(|claim| &claim.options);
        let untried: usize =
            options.map(|options| size_of::<Options>() + 4 * options.untried.capacity()).sum();
        let lists = self.claims.capacity() * size_of::<Claim>()
            + self.answers.capacity() * size_of::<(Answer, Bits)>();
        let below = self.replies().map(reply).chain(self.children().map(|child| lock(child).bytes()));
        size_of::<Self>() + self.query.bytes() + lists + untried + below.sum::<usize>()
    }

    /// Drops the subtrees of the replies that are not being worked on, and keeps their estimates.
    pub fn prune(&mut self) {
        for options in self.claims.iter_mut().flat_map(|claim| &mut claim.options) {
            options.replies.iter_mut().skip(1).for_each(|reply| reply.child = None);
        }
        self.children().for_each(|child| lock(child).prune());
    }

    /// Visits every answer in the subtree, which then looks through the whole library again.
    pub fn each_answer(&mut self, visit: &mut dyn FnMut(&mut Answer)) {
        self.scanned = 0;
        self.answers.iter_mut().for_each(|(answer, _)| visit(answer));
        self.children().for_each(|child| lock(child).each_answer(visit));
    }
}

impl Claim {
    fn new(cell: usize) -> Self {
        Self { cell: cell as u16, busy: 0, options: None }
    }

    /// The reply being worked on.
    pub fn reply(&self) -> Option<&Reply> {
        self.options.as_ref()?.replies.first()
    }
}
