//! What a defence answers to each claim. It knows nothing of who owns what.

use super::Defender;
use crate::grid::{Cell, Placement};
use crate::kernel::Line;

/// The cell that the defence wants, if any, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Response {
    pub reply: Option<Cell>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The claim starts a game on the plane, and the defence is shifted onto it.
    Opening,
    /// The claim is in a pair of this node.
    Pair { node: u32 },
    /// The first answer of the node whose zone lacks the claim.
    Answer { node: u32, child: u32 },
    /// The claim is on no copy that still needs watching.
    Harmless,
}

/// Where the claims so far have led.
#[derive(Clone, Debug)]
pub(in crate::play) struct Plan<'a> {
    defender: &'a Defender<'a>,
    claims: Vec<Cell>,
    /// The pairs of every node on the way still hold.
    visits: Vec<Visit>,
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
    line: Line,
}

impl<'a> Plan<'a> {
    pub fn new(defender: &'a Defender<'a>) -> Self {
        let mut plan = Self { defender, claims: Vec::new(), visits: Vec::new() };
        if defender.start.opening.is_none() {
            plan.enter(0, defender.certificate.last_node(), defender.start.to_box);
        }
        plan
    }

    pub fn respond(&mut self, claim: Cell) -> Response {
        self.claims.push(claim);
        let (start, round) = (&self.defender.start, self.claims.len() - 1);
        let is_split = self.is_split();
        if let Some(opening) = start.opening.filter(|_| round == 0 || (round == 1 && is_split)) {
            let shift = Placement::shift_by(Cell::new(opening.x - claim.x, opening.y - claim.y));
            self.enter(round, self.defender.certificate.last_node(), start.to_box.after(shift));
            return Response {
                reply: start.reply.map(|reply| shift.inverse().apply(reply)),
                reason: Reason::Opening,
            };
        }
        let front = if is_split {
            (0..2).find(|&front| distance(self.claims[front], claim) <= self.reach())
        } else {
            Some(0)
        };
        let response =
            front.and_then(|front| self.by_pair(front, claim).or_else(|| self.by_answer(front, claim)));
        response.unwrap_or(Response { reply: None, reason: Reason::Harmless })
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
        let statements = self.defender.statements;
        let &Visit { node, to_node, ref line, .. } =
            self.visits.iter().rfind(|visit| visit.front == front)?;
        let answer = line.answers[statements.answer_to(line, to_node.apply(claim))?];
        self.enter(
            front,
            answer.child,
            statements.board().placement(answer.symmetry).inverse().after(to_node),
        );
        let reply = answer.reply.map(|reply| to_node.inverse().apply(reply));
        Some(Response { reply, reason: Reason::Answer { node, child: answer.child } })
    }

    fn enter(&mut self, front: usize, node: u32, to_node: Placement) {
        let line = self.defender.certificate.syntax().nodes.line(node);
        self.visits.push(Visit { claims: self.claims.len(), front, node, to_node, line });
    }

    /// How far a copy reaches from one of its cells.
    fn reach(&self) -> u32 {
        let extent = self.defender.position.game().shape().bounds().size();
        extent.width.max(extent.height) - 1
    }

    /// Whether a copy through the second claim could be finished, and none meets one through the first.
    fn is_split(&self) -> bool {
        let cells = self.defender.position.game().shape().cells().len() as u32;
        self.defender.start.opening.is_some()
            && self.defender.survives.is_some_and(|moves| moves > cells)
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
