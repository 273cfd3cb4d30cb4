//! Shrinks a defence by choosing each node's answers again, among all the nodes that it comes with.
//!
//! Nodes are taken from the top down. When a node's turn comes, all its parents have chosen, so what
//! they demand of it is known, and it may state as little as that.

use super::library::{Library, Query, renumbered};
use super::statement::{Statement, widening};
use crate::certificate::Nodes;
use crate::grid::Cell;
use crate::kernel::{Answer, Line, Needs};
use crate::search::breaker::game::{Bits, Board, FOR_EVER};
use crate::search::plumbing::{count_uses, sort_by_number};

/// Another pass is made while the last one removed this part of the lines.
const WORTHWHILE: f32 = 0.01;

/// What a node must state.
#[derive(Clone)]
pub struct Demand {
    /// The copies to stop.
    pub copies: Bits,
    /// The cells to keep out of its zone.
    pub maker: Bits,
    pub moves: u32,
    /// The most that it may need.
    pub allowed: Option<Box<Needs>>,
}

/// Few of these nodes, changed, whose last meets the demand that `root` meets.
pub fn trim(
    board: &Board,
    nodes: &Nodes,
    root: u32,
    demand: &Demand,
    should_stop: &dyn Fn() -> bool,
) -> Nodes {
    let pass = |nodes: &Nodes, root: u32, drop_pairs| match Pass::new(board, nodes, root, should_stop) {
        Some(pass) => pass.run(demand, drop_pairs, should_stop),
        None => nodes.reachable_from(root),
    };
    let mut best = pass(nodes, root, false);
    while !should_stop() {
        let before = best.len() as u32;
        best = pass(&best, before - 1, false);
        if best.len() as f32 >= before as f32 * (1.0 - WORTHWHILE) {
            // Only now, since a pair that one parent can spare may let the node serve another.
            return pass(&best, best.len() as u32 - 1, true);
        }
    }
    best
}

struct Pass<'a> {
    board: &'a Board,
    /// The lines as they came, and their statements.
    library: Library,
    root: u32,
    /// For each node, the answers in use that lead to it.
    uses: Vec<u32>,
    demands: Vec<Option<Box<Demand>>>,
}

/// An answer, and the claims that it meets.
type Choice = (Answer, Bits);

impl<'a> Pass<'a> {
    /// Puts the lines up to `root` in order of height, so that a node may use any that is lower.
    fn new(board: &'a Board, nodes: &Nodes, root: u32, should_stop: &dyn Fn() -> bool) -> Option<Self> {
        let (mut order, mut heights) = (Vec::from_iter(0..=root), Vec::<u32>::new());
        for &node in &order {
            heights.push(nodes.children(node).map(|child| heights[child as usize] + 1).max().unwrap_or(0));
        }
        sort_by_number(&mut order, |&node| heights[node as usize]);
        let (count, mut library) = (order.len(), Library::new(board));
        let mut numbers = vec![0; count];
        for node in order {
            if should_stop() {
                return None;
            }
            numbers[node as usize] = library.add(board, &renumbered(nodes.line(node), &numbers));
        }
        Some(Self {
            board,
            library,
            root: numbers[root as usize],
            uses: vec![0; count],
            demands: vec![None; count],
        })
    }

    fn run(mut self, demand: &Demand, drop_pairs: bool, should_stop: &dyn Fn() -> bool) -> Nodes {
        self.take(self.root);
        self.demands[self.root as usize] = Some(Box::new(demand.clone()));
        let (mut top_down, mut old_numbers, mut stopped) = (Nodes::default(), Vec::new(), false);
        for node in (0..=self.root).rev() {
            if self.uses[node as usize] == 0 {
                continue;
            }
            let mut line = self.library.nodes.line(node);
            // Once it is stopped, the nodes below are left as they are, and still state what was counted on.
            stopped = stopped || should_stop();
            if !stopped && let Some(demand) = self.demands[node as usize].take() {
                self.rewrite(node, &mut line, *demand, drop_pairs);
            }
            old_numbers.push((top_down.push(&line), node));
        }
        let (mut nodes, mut numbers) = (Nodes::default(), vec![0; self.uses.len()]);
        for (place, node) in old_numbers.into_iter().rev() {
            numbers[node as usize] = nodes.push(&renumbered(top_down.line(place), &numbers));
        }
        nodes
    }

    /// Counts one more use of a node, and gives the number of nodes that come into use.
    fn take(&mut self, node: u32) -> usize {
        count_uses(&mut self.uses, [node], 1, |node| self.library.nodes.children(node))
    }

    fn release(&mut self, node: u32) -> usize {
        count_uses(&mut self.uses, [node], -1, |node| self.library.nodes.children(node))
    }

    fn rewrite(&mut self, node: u32, line: &mut Line, mut demand: Demand, drop_pairs: bool) {
        let board = self.board;
        if let Some(bound) = &line.bound {
            demand.copies &= &board.in_reach(&board.set_of(&bound.cells), bound.moves.into());
        }
        let branch = self.library.widened(board, line);
        let mut rest = demand.copies.clone();
        line.pairs.iter().for_each(|&pair| rest -= &board.holding(pair));
        let summands =
            Vec::from_iter(line.summands.iter().map(|&summand| self.library.turned(board, summand)));
        let mut summed = board.copy_set([]);
        summands.iter().for_each(|summand| summed |= &summand.stopped);
        if !rest.minus(&summed).is_subset(&branch.stopped) {
            // The count of moves leans on the zone, so nothing below may change what it states.
            line.threats.iter().for_each(|_| line.widening = board.listed(&branch.zone));
            line.summands.iter().for_each(|summand| self.freeze(summand.child));
            return line.answers.iter().for_each(|answer| self.freeze(answer.child));
        }
        if drop_pairs {
            line.pairs = needed_pairs(board, &line.pairs, &demand.copies.minus(&rest));
        }
        for (summand, Statement { stopped, zone, .. }) in line.summands.iter().zip(summands) {
            let (copies, maker) = (rest.and(&stopped), board.all_cells.minus(&zone));
            self.assign(
                summand.as_pass(),
                &Demand { copies, maker, moves: demand.moves, allowed: None },
                &board.cell_set([]),
            );
            rest -= &stopped;
            demand.maker |= &zone;
        }
        demand.copies = rest;
        demand.maker |= &board.set_of(line.pairs.as_flattened());
        demand.moves = if demand.moves == FOR_EVER { FOR_EVER } else { demand.moves.saturating_sub(1) };
        let mut unassigned = board.span(&demand.copies);
        // A claim of a cell that the node reserves needs an answer too, so it reserves no new ones off its copies.
        if let Some(allowed) = &mut demand.allowed {
            branch.needs.iter().for_each(|needs| unassigned |= &needs.reserved);
            allowed.reserved &= &unassigned.minus(&demand.maker);
        }
        if !line.threats.is_empty() {
            unassigned = board.all_cells.clone();
            line.threats.iter().for_each(|threat| unassigned &= &board.set_of(&[threat.reply]));
        }
        let chosen = self.choose(node, &line.answers, &demand, &unassigned.minus(&demand.maker));
        for (answer, met) in &chosen {
            self.assign(*answer, &demand, &met.and(&unassigned));
            unassigned -= met;
        }
        line.answers = chosen.into_iter().map(|(answer, _)| answer).collect();
        line.widening.clear();
        if !line.threats.is_empty() {
            // The zones below may yet shrink, so it counts only on the replies.
            let replies = line.answers.iter().flat_map(|answer| answer.reply);
            let replies = Vec::from_iter(replies.chain(line.threats.iter().map(|threat| threat.reply)));
            let outside = board.all_cells.minus(&self.library.branch(board, line).zone);
            line.widening = widening(board, &board.set_of(&replies), &demand.copies, &demand.maker, &outside);
        }
    }

    /// Demands of a node all that it states.
    fn freeze(&mut self, node: u32) {
        let statement = self.library.statement(self.board, node);
        let maker = self.board.all_cells.minus(&statement.zone);
        let Statement { stopped: copies, moves, needs: allowed, .. } = statement;
        self.demands[node as usize] = Some(Box::new(Demand { copies, maker, moves, allowed }));
    }

    /// Demands of a child what an answer needs of it, to meet `claims` in a branch.
    fn assign(&mut self, answer: Answer, branch: &Demand, claims: &Bits) {
        let board = self.board;
        let back = answer.symmetry.inverse();
        let (mut copies, mut maker) = (branch.copies.clone(), branch.maker.clone());
        answer.reply.into_iter().for_each(|reply| copies -= &board.through[board.number(reply)]);
        maker |= claims;
        let allowed = branch.allowed.clone().map(|mut allowed| {
            if let Some(reply) = answer.reply.map(|reply| board.number(reply)) {
                allowed.stones.remove(reply);
                allowed.stones.extend(allowed.reserved.contains(reply).then_some(reply));
            }
            Box::new(board.turn_needs(back, &allowed))
        });
        let more = Demand {
            copies: board.turn_copies(back, &copies),
            maker: board.turn_cells(back, &maker),
            moves: branch.moves,
            allowed,
        };
        let demand = self.demands[answer.child as usize].get_or_insert_with(|| Box::new(more.clone()));
        demand.copies |= &more.copies;
        demand.maker |= &more.maker;
        demand.moves = demand.moves.max(more.moves);
        demand.allowed = demand.allowed.take().zip(more.allowed).map(|(mut allowed, more)| {
            allowed.stones &= &more.stones;
            allowed.reserved &= &more.reserved;
            allowed
        });
    }

    /// The answers that bring the fewest nodes into use, as far as it can tell. They replace `old` in `uses`.
    fn choose(&mut self, node: u32, old: &[Answer], demand: &Demand, claims: &Bits) -> Vec<Choice> {
        let board = self.board;
        let with_claims = |answer| (answer, claims.minus(&self.library.zone(board, answer)));
        let mut chosen: Vec<Choice> = old.iter().copied().map(with_claims).collect();
        let mut others = Vec::new();
        if !claims.is_empty() {
            let query =
                Query::new(board, &demand.maker, &demand.copies, demand.moves, demand.allowed.as_deref());
            self.library.answers(board, &query, 0..node as usize, |answer| others.push(with_claims(answer)));
        }
        // Answers that are in use anyway cost nothing, and may make dear ones needless.
        let mut free: Vec<Choice> = Vec::new();
        for (answer, met) in others.extract_if(.., |(answer, _)| self.uses[answer.child as usize] > 0) {
            if !old.contains(&answer) && !free.iter().any(|(_, other)| met.is_subset(other)) {
                free.retain(|(_, other)| !other.is_subset(&met));
                free.push((answer, met));
            }
        }
        free.iter().for_each(|(answer, _)| _ = self.take(answer.child));
        chosen.extend(free);
        self.drop_needless(&mut chosen);
        for other in others {
            self.try_swap(&mut chosen, other);
        }
        // The answers that many nodes share come first, to take the claims that several meet.
        sort_by_number(&mut chosen, |(answer, _)| -f64::from(self.uses[answer.child as usize]));
        chosen
    }

    /// Drops answers whose claims others meet, the dearest first. Gives the number of nodes freed.
    fn drop_needless(&mut self, chosen: &mut Vec<Choice>) -> usize {
        let mut freed = 0;
        loop {
            let twice = met_twice(self.board, chosen);
            let needless = (0..chosen.len()).filter(|&place| chosen[place].1.is_subset(&twice));
            let saving = |&place: &usize| {
                let (answer, met) = &chosen[place];
                self.release(answer.child);
                (self.take(answer.child), std::cmp::Reverse((self.uses[answer.child as usize], met.len())))
            };
            let Some(place) = needless.max_by_key(saving) else { return freed };
            freed += self.release(chosen.swap_remove(place).0.child);
        }
    }

    /// Takes an answer that is not in use, if it frees more nodes than it brings.
    fn try_swap(&mut self, chosen: &mut Vec<Choice>, other: Choice) {
        let mut spare = met_twice(self.board, chosen);
        spare |= &other.1;
        if !chosen.iter().any(|(_, met)| met.is_subset(&spare)) {
            return;
        }
        let before = chosen.clone();
        let brought = self.take(other.0.child);
        chosen.push(other);
        if self.drop_needless(chosen) < brought {
            before.iter().for_each(|(answer, _)| _ = self.take(answer.child));
            chosen.iter().for_each(|(answer, _)| _ = self.release(answer.child));
            *chosen = before;
        }
    }
}

/// The claims that more than one of these answers meets.
fn met_twice(board: &Board, chosen: &[Choice]) -> Bits {
    let (mut once, mut twice) = (board.cell_set([]), board.cell_set([]));
    for (_, met) in chosen {
        twice |= &met.and(&once);
        once |= met;
    }
    twice
}

/// Some of the pairs that together still stop `copies`, with none to spare.
fn needed_pairs(board: &Board, pairs: &[[Cell; 2]], copies: &Bits) -> Vec<[Cell; 2]> {
    let held: Vec<Bits> = pairs.iter().map(|&pair| board.holding(pair).and(copies)).collect();
    let mut counts = vec![0u8; board.copy_count];
    held.iter().flat_map(Bits::iter).for_each(|copy| counts[copy] += 1);
    let is_needed = |(_, held): &(_, &Bits)| {
        let needed = held.iter().any(|copy| counts[copy] == 1);
        held.iter().filter(|_| !needed).for_each(|copy| counts[copy] -= 1);
        needed
    };
    pairs.iter().zip(&held).filter(is_needed).map(|(&pair, _)| pair).collect()
}
