//! What a defence answers to each claim. It knows nothing of who owns what.

use std::sync::Arc;

use rustc_hash::FxHashMap;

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
            plan.enter(0, defence.last_node(), plan.start.to_box);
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
            self.enter(round, self.defence.last_node(), self.start.to_box.after(shift));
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

    /// A defence with threats has only one front.
    fn by_threat(&self, claim: Cell) -> Option<Response> {
        let &Visit { node, to_node, ref line, .. } = self.visits.last()?;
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
        let &Visit { node, to_node, ref line, .. } =
            self.visits.iter().rfind(|visit| visit.front == front)?;
        let answer = line.answers[statements.answer_to(line, to_node.apply(claim))?];
        let to_child = statements.board().placement(answer.symmetry).inverse().after(to_node);
        self.enter(front, answer.child, to_child);
        let reply = answer.reply.map(|reply| to_node.inverse().apply(reply));
        Some(Response { reply, reason: Reason::Answer { node, child: answer.child } })
    }

    fn enter(&mut self, front: usize, node: u32, to_node: Placement) {
        let line = self.shortened.get(&node).cloned().unwrap_or_else(|| self.read_line(node));
        self.visits.push(Visit { claims: self.claims.len(), front, node, to_node, line });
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

    /// The node that was entered last, and how it lies.
    pub fn node(&self) -> Option<(u32, Placement)> {
        self.visits.last().map(|visit| (visit.node, visit.to_node))
    }

    /// The pairs of the last `nodes` nodes, in the user's coordinates.
    pub fn pairs(&self, nodes: usize) -> impl Iterator<Item = [Cell; 2]> {
        self.visits.iter().rev().take(nodes).rev().flat_map(|visit| {
            let from_node = visit.to_node.inverse();
            visit.line.pairs.iter().map(move |pair| pair.map(|cell| from_node.apply(cell)))
        })
    }
}

fn distance(one: Cell, other: Cell) -> u32 {
    one.x.abs_diff(other.x).max(one.y.abs_diff(other.y))
}
