//! What a defence answers to each claim. It knows nothing of who owns what.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::certificate::Defence;
use crate::grid::{Bounds, Cell, Placement};
use crate::kernel::{Line, Position, Start};
use crate::play::cards::MANY_CHILDREN;

/// The cell that Breaker's certificate wants, if any, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Response {
    pub reply: Option<Cell>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// A pairing answers with the partner.
    Partner,
    /// The claim starts a game on the plane, and the defence is shifted onto it.
    Opening,
    /// The claim is in a pair of this node.
    Pair { node: u32 },
    /// The first answer of the node whose zone lacks the claim.
    Answer { node: u32, child: u32 },
    /// The claim leaves a threat of this node standing, and the reply completes Breaker's copy.
    Threat { node: u32 },
    /// The claim is on no copy that still needs watching.
    Harmless,
}

/// Where the claims so far have led.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub defence: Defence,
    start: Start,
    /// Whether Maker is promised more claims than a copy has cells.
    outlasts_a_copy: bool,
    claims: Vec<Cell>,
    /// The pairs of every node on the way still hold.
    visits: Vec<Visit>,
    /// The lines with many answers that were met, without the answers that no claim leads to.
    shortened: FxHashMap<u32, Arc<Line>>,
}

#[derive(Clone, Debug)]
struct Visit {
    /// How many claims came before it.
    claims: usize,
    /// 1 for the separate game that a far second claim starts on the plane, and otherwise 0.
    front: usize,
    /// Each summand starts a game of its own. This is the place of the visit that started this one.
    game: usize,
    node: u32,
    /// From the user's coordinates to the line's.
    to_node: Placement,
    line: Arc<Line>,
}

impl Plan {
    pub fn new(defence: &Defence, position: &Position, survives: Option<u32>) -> Self {
        // A large defence is evaluated again on first use, and no move should wait for that.
        defence.statements();
        let mut plan = Self {
            defence: defence.clone(),
            start: defence.syntax().header.start(position),
            outlasts_a_copy: survives.is_some_and(|moves| moves as usize > position.game().fewest_cells()),
            claims: Vec::new(),
            visits: Vec::new(),
            shortened: FxHashMap::default(),
        };
        if plan.start.opening.is_none() {
            plan.enter(0, None, defence.last_node(), plan.start.to_box);
        }
        plan
    }

    /// The defence's box, in the user's coordinates.
    pub fn frame(&self) -> Bounds {
        Bounds::of_board(self.defence.syntax().header.size).placed(self.start.to_box.inverse())
    }

    /// On the empty plane, the cell of the defence that stands for Maker's first claim.
    pub fn opening(&self) -> Option<Cell> {
        self.start.opening
    }

    pub fn respond(&mut self, claim: Cell) -> Response {
        self.claims.push(claim);
        let (round, is_split) = (self.claims.len() - 1, self.is_split());
        if let Some(opening) = self.opening().filter(|_| round == 0 || (round == 1 && is_split)) {
            let shift = Placement::shift_by(Cell::new(opening.x - claim.x, opening.y - claim.y));
            self.enter(round, None, self.defence.last_node(), self.start.to_box.after(shift));
            return Response {
                reply: self.start.reply.map(|reply| shift.inverse().apply(reply)),
                reason: Reason::Opening,
            };
        }
        let front = if is_split {
            (0..2).find(|&front| distance(self.claims[front], claim) <= self.reach())
        } else {
            Some(0)
        };
        let response = front.and_then(|front| {
            self.by_threat(claim)
                .or_else(|| self.by_pair(front, claim))
                .or_else(|| self.by_answer(front, claim))
        });
        response.unwrap_or(Response { reply: None, reason: Reason::Harmless })
    }

    /// A defence with threats has only one front, and no summand has any.
    fn by_threat(&self, claim: Cell) -> Option<Response> {
        let &Visit { node, to_node, ref line, .. } = self.visits.iter().rfind(|visit| visit.game == 0)?;
        let reply = to_node.inverse().apply(line.threat_after(to_node.apply(claim))?.reply);
        Some(Response { reply: Some(reply), reason: Reason::Threat { node } })
    }

    fn by_pair(&self, front: usize, claim: Cell) -> Option<Response> {
        self.visits.iter().filter(|visit| visit.front == front).find_map(|visit| {
            let cells = visit.line.pairs.as_flattened();
            let own = visit.to_node.apply(claim);
            let partner = cells[cells.iter().position(|&cell| cell == own)? ^ 1];
            Some(Response {
                reply: Some(visit.to_node.inverse().apply(partner)),
                reason: Reason::Pair { node: visit.node },
            })
        })
    }

    fn by_answer(&mut self, front: usize, claim: Cell) -> Option<Response> {
        let statements = self.defence.statements();
        let latest: SmallVec<[&Visit; 4]> = self.latest().filter(|visit| visit.front == front).collect();
        let (first, summands) = latest.split_first()?;
        let is_concerned = |visit: &&&Visit| {
            visit.line.answers.iter().any(|answer| statements.is_in_zone(answer, visit.to_node.apply(claim)))
        };
        let &&Visit { game, node, to_node, ref line, .. } =
            summands.iter().find(is_concerned).unwrap_or(first);
        let answer = line.answers[statements.answer_to(line, to_node.apply(claim))?];
        let to_child = statements.board().placement(answer.symmetry).inverse().after(to_node);
        drop(latest);
        self.enter(front, Some(game), answer.child, to_child);
        let reply = answer.reply.map(|reply| to_node.inverse().apply(reply));
        Some(Response { reply, reason: Reason::Answer { node, child: answer.child } })
    }

    /// Goes on to a node in a game, or starts one with it. Its summands start theirs, and so on.
    fn enter(&mut self, front: usize, game: Option<usize>, node: u32, to_node: Placement) {
        let mut pending: SmallVec<[_; 4]> = smallvec![(game, node, to_node)];
        while let Some((game, node, to_node)) = pending.pop() {
            let line = self.shortened.get(&node).cloned().unwrap_or_else(|| self.read_line(node));
            let (statements, game) = (self.defence.statements(), game.unwrap_or(self.visits.len()));
            // A file may sum any number of nodes with no zone, and no claim concerns those.
            let has_zone = |child| statements.get(child).is_some_and(|safety| !safety.zone().is_empty());
            for summand in line.summands.iter().filter(|summand| has_zone(summand.child)) {
                let to_child = statements.board().placement(summand.symmetry).inverse().after(to_node);
                pending.push((None, summand.child, to_child));
            }
            self.visits.push(Visit { claims: self.claims.len(), front, game, node, to_node, line });
        }
    }

    /// The last visit of each game, in the order in which the games began.
    fn latest(&self) -> impl Iterator<Item = &Visit> {
        let mut latest: SmallVec<[Option<&Visit>; 16]> = smallvec![None; self.visits.len()];
        self.visits.iter().for_each(|visit| latest[visit.game] = Some(visit));
        latest.into_iter().flatten()
    }

    fn read_line(&mut self, node: u32) -> Arc<Line> {
        let (mut line, statements) = (self.defence.syntax().nodes.line(node), self.defence.statements());
        if line.answers.len() <= MANY_CHILDREN {
            return line.into();
        }
        let mut unanswered: Vec<Cell> = statements.board().cells().collect();
        line.answers.retain(|answer| {
            let before = unanswered.len();
            unanswered.retain(|&claim| statements.is_in_zone(answer, claim));
            unanswered.len() < before
        });
        line.answers.shrink_to_fit();
        self.shortened.entry(node).or_insert(line.into()).clone()
    }

    /// How far a copy reaches from one of its cells.
    fn reach(&self) -> u32 {
        self.defence.game().longest_side() - 1
    }

    /// Whether a copy through the second claim could be finished, and none meets one through the first.
    fn is_split(&self) -> bool {
        self.opening().is_some()
            && self.outlasts_a_copy
            && matches!(self.claims[..], [first, second, ..] if distance(first, second) > 2 * self.reach())
    }

    /// Forgets all but this many claims.
    pub fn rewind(&mut self, claims: usize) {
        self.claims.truncate(claims);
        self.visits.truncate(self.visits.partition_point(|visit| visit.claims <= claims));
    }

    pub fn claims(&self) -> &[Cell] {
        &self.claims
    }

    /// The node that each game has reached, and how it lies.
    pub fn nodes(&self) -> impl Iterator<Item = (u32, Placement)> {
        self.latest().map(|visit| (visit.node, visit.to_node))
    }

    /// The nodes that have been entered since there were so many claims.
    pub fn entered(&self, claims: usize) -> impl Iterator<Item = u32> {
        self.visits_since(claims).iter().map(|visit| visit.node)
    }

    fn visits_since(&self, claims: usize) -> &[Visit] {
        &self.visits[self.visits.partition_point(|visit| visit.claims < claims)..]
    }

    /// Their pairs, in the user's coordinates.
    pub fn pairs(&self, claims: usize) -> impl Iterator<Item = [Cell; 2]> {
        self.visits_since(claims).iter().flat_map(|visit| {
            let from_node = visit.to_node.inverse();
            visit.line.pairs.iter().map(move |pair| pair.map(|cell| from_node.apply(cell)))
        })
    }
}

fn distance(one: Cell, other: Cell) -> u32 {
    one.x.abs_diff(other.x).max(one.y.abs_diff(other.y))
}
