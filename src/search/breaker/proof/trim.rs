//! Shrinks a defence by choosing each node's answers again, among all the nodes that it comes with.
//!
//! Nodes are taken from the top down. When a node's turn comes, all its parents have chosen, so its
//! duty is known, and it may state as little as that.

use super::library::{Library, Query};
use super::line::{Answer, Line};
use crate::search::breaker::game::{Bits, Board, FOR_EVER, Pair, Position};

/// Another pass is made while the last one removed this part of the lines.
const WORTHWHILE: f32 = 0.01;

/// What a node must state.
#[derive(Clone)]
pub struct Duty {
    /// The copies to stop.
    pub copies: Bits,
    /// The cells to keep out of its zone.
    pub maker: Bits,
    pub moves: u32,
}

impl Duty {
    pub fn of(position: &Position) -> Self {
        Self { copies: position.open.clone(), maker: position.maker.clone(), moves: position.moves }
    }
}

/// Few of these lines, changed, whose last does the `duty` that the last of these does.
pub fn trim(board: &Board, lines: &[Line], duty: &Duty, should_stop: &dyn Fn() -> bool) -> Vec<Line> {
    let mut best = Pass::new(board, lines).run(duty, false, should_stop);
    while !should_stop() {
        let before = best.len() as f32;
        best = Pass::new(board, &best).run(duty, false, should_stop);
        if best.len() as f32 >= before * (1.0 - WORTHWHILE) {
            // Only now, since a pair that one parent can spare may let the node serve another.
            return Pass::new(board, &best).run(duty, true, should_stop);
        }
    }
    best
}

struct Pass<'a> {
    board: &'a Board,
    /// The statements are those of the lines as they came.
    library: Library,
    root: u32,
    /// For each node, the answers in use that lead to it.
    uses: Vec<u32>,
    duties: Vec<Option<Box<Duty>>>,
}

/// An answer, and the claims that it meets.
type Choice = (Answer, Bits);

impl<'a> Pass<'a> {
    /// Puts the lines in order of height, so that a node may use any that is lower.
    fn new(board: &'a Board, lines: &[Line]) -> Self {
        let mut heights: Vec<u32> = Vec::with_capacity(lines.len());
        for line in lines {
            heights.push(
                line.answers.iter().map(|answer| heights[answer.child as usize] + 1).max().unwrap_or(0),
            );
        }
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by_key(|&node| heights[node]);
        let (mut library, mut numbers) = (Library::new(board), vec![0; lines.len()]);
        for node in order {
            numbers[node] = library.add(board, lines[node].renumbered(|child| numbers[child as usize]));
        }
        Self {
            board,
            library,
            root: numbers[lines.len() - 1],
            uses: vec![0; lines.len()],
            duties: vec![None; lines.len()],
        }
    }

    fn run(mut self, duty: &Duty, drop_pairs: bool, should_stop: &dyn Fn() -> bool) -> Vec<Line> {
        self.take(self.root);
        self.duties[self.root as usize] = Some(Box::new(duty.clone()));
        for node in (0..=self.root).rev() {
            // The nodes below are left as they are, and still state what was counted on.
            if should_stop() {
                break;
            }
            if let Some(duty) = self.duties[node as usize].take() {
                self.rewrite(node, *duty, drop_pairs);
            }
        }
        self.library.extract([self.root]).0
    }

    /// Counts one more use of a node, and gives the number of nodes that come into use.
    fn take(&mut self, node: u32) -> usize {
        self.count_use(node, 1)
    }

    fn release(&mut self, node: u32) -> usize {
        self.count_use(node, -1)
    }

    fn count_use(&mut self, node: u32, change: i32) -> usize {
        let (mut stack, mut changed) = (smallvec::SmallVec::<[u32; 64]>::from_slice(&[node]), 0);
        while let Some(node) = stack.pop() {
            let before = self.uses[node as usize];
            self.uses[node as usize] = before.wrapping_add_signed(change);
            if before == 0 || self.uses[node as usize] == 0 {
                changed += 1;
                stack.extend(self.library.lines[node as usize].answers.iter().map(|answer| answer.child));
            }
        }
        changed
    }

    fn rewrite(&mut self, node: u32, mut duty: Duty, drop_pairs: bool) {
        let board = self.board;
        let mut line = self.library.lines[node as usize].clone();
        if let Some(bound) = &line.bound {
            let conceded = Bits::of(board.cells, bound.maker.iter().map(|&cell| cell.into()));
            let in_reach =
                |&copy: &usize| board.size - board.masks[copy].shared(&conceded) <= bound.moves as usize;
            duty.copies = Bits::of(board.copies, duty.copies.iter().filter(in_reach));
        }
        let branch = self.library.branch(board, &line.answers);
        let mut rest = duty.copies.clone();
        line.pairs.iter().for_each(|&pair| rest -= &board.holding(pair));
        if !rest.is_subset(&branch.stopped) {
            // The count of moves leans on the zone, so nothing below may change what it states.
            return line.answers.iter().for_each(|answer| self.freeze(answer.child));
        }
        if drop_pairs {
            line.pairs = needed_pairs(board, &line.pairs, &duty.copies.minus(&rest));
        }
        duty.copies = rest;
        line.pairs.as_flattened().iter().for_each(|&cell| duty.maker.insert(cell.into()));
        duty.moves = if duty.moves == FOR_EVER { FOR_EVER } else { duty.moves.saturating_sub(1) };
        let chosen = self.choose(node, &line.answers, &duty);
        let mut unassigned = board.span(&duty.copies);
        for (answer, met) in &chosen {
            self.assign(*answer, &duty, &met.and(&unassigned));
            unassigned -= met;
        }
        line.answers = chosen.into_iter().map(|(answer, _)| answer).collect();
        self.library.lines[node as usize] = line;
    }

    /// Makes it a node's duty to state all that it does.
    fn freeze(&mut self, node: u32) {
        let statement = self.library.statement(self.board, node);
        let maker = Bits::full(self.board.cells).minus(&statement.zone);
        self.duties[node as usize] =
            Some(Box::new(Duty { copies: statement.stopped, maker, moves: statement.moves }));
    }

    /// Adds to a child's duty what an answer needs of it, to meet `claims` in a branch with this duty.
    fn assign(&mut self, answer: Answer, branch: &Duty, claims: &Bits) {
        let board = self.board;
        let back = board.turns[usize::from(answer.turn)].inverse;
        let (mut copies, mut maker) = (branch.copies.clone(), branch.maker.clone());
        answer.reply.into_iter().for_each(|reply| copies -= &board.through[usize::from(reply)]);
        maker |= claims;
        let more = Duty {
            copies: board.turn_copies(back, &copies),
            maker: board.turn_cells(back, &maker),
            moves: branch.moves,
        };
        let duty = self.duties[answer.child as usize].get_or_insert_with(|| Box::new(more.clone()));
        duty.copies |= &more.copies;
        duty.maker |= &more.maker;
        duty.moves = duty.moves.max(more.moves);
    }

    /// The answers that bring the fewest nodes into use, as far as it can tell. They replace `old` in `uses`.
    fn choose(&mut self, node: u32, old: &[Answer], duty: &Duty) -> Vec<Choice> {
        let board = self.board;
        let claims = board.span(&duty.copies).minus(&duty.maker);
        let with_claims = |answer| (answer, claims.minus(&self.library.zone(board, answer)));
        let mut chosen: Vec<Choice> = old.iter().copied().map(with_claims).collect();
        let mut others = Vec::new();
        if !claims.is_empty() {
            let query = Query::new(board, &duty.maker, &duty.copies, duty.moves);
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
        chosen.sort_by_key(|(answer, _)| std::cmp::Reverse(self.uses[answer.child as usize]));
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
    let (mut once, mut twice) = (Bits::empty(board.cells), Bits::empty(board.cells));
    for (_, met) in chosen {
        twice |= &met.and(&once);
        once |= met;
    }
    twice
}

/// Some of the pairs that together still stop `copies`, with none to spare.
fn needed_pairs(board: &Board, pairs: &[Pair], copies: &Bits) -> Box<[Pair]> {
    let held: Vec<Bits> = pairs.iter().map(|&pair| board.holding(pair).and(copies)).collect();
    let mut counts = vec![0u8; board.copies];
    held.iter().flat_map(Bits::iter).for_each(|copy| counts[copy] += 1);
    let is_needed = |(_, held): &(&Pair, &Bits)| {
        let needed = held.iter().any(|copy| counts[copy] == 1);
        held.iter().filter(|_| !needed).for_each(|copy| counts[copy] -= 1);
        needed
    };
    pairs.iter().zip(&held).filter(is_needed).map(|(&pair, _)| pair).collect()
}
