//! The exhaustive Maker: every claim in every position that a defence leads to.
//!
//! The kernel works up from the leaves, on sets that no position is needed for. This works down from the
//! start, with stones on a board and a plain list of the copies that are still a threat. A copy leaves
//! the list when a reply blocks it, when it holds a promised pair, or when it lacks more cells than Maker
//! has claims. Below a node, the cells of its pairs count as Maker's, which covers every order in which
//! Maker might claim them. Breaker gets no spare stones, so none can stop a copy by luck.
//! If the defence has threats of Breaker's, the cells whose claim it ignores count as Maker's too. So they do
//! in a sum, where one game may ignore a claim on a copy that another stops.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashSet;

use super::mask::Frame;
use super::{Breaker, Coverage, Run, ShouldStop, Stress, makers};
use crate::grid::{Bounds, Cell};
use crate::kernel::Player;
use crate::play::defender::Plan;
use crate::play::referee::Shifted;
use crate::play::{Defender, Loss, Reason};

/// A position takes about as long as this many of the placed states that `max_states` counts.
const STATES_PER_POSITION: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Nobody,
    /// Or promised in a pair further up.
    Maker,
    Breaker,
    /// In this pair of the nodes just entered.
    Pair(u16),
}

struct Walk<'a> {
    defender: &'a Defender,
    should_stop: ShouldStop<'a>,
    plan: Plan,
    frame: Frame,
    /// By the frame's numbers.
    copies: &'a [Vec<usize>],
    /// For each node, whether it has a threat of Breaker's or leads to one.
    builds: Vec<bool>,
    /// Hashes of the positions that are done.
    done: FxHashSet<u64>,
    max_positions: usize,
    reached: Vec<bool>,
    expanded: Vec<bool>,
    longest: Vec<Cell>,
    run: Run,
}

/// The defender is at the start of its game.
pub(super) fn run(defender: &Defender, stress: &Stress, should_stop: ShouldStop) -> Run {
    let plan = defender.plan().expect("it plays a defence").clone();
    // The empty plane stands for every position without a stone of Maker's.
    let (opening, position) = (plan.opening(), &defender.setting.position);
    let arena = if opening.is_some() { plan.frame() } else { defender.setting.home };
    let frame = Frame::new(arena);
    let numbered = |copy: Shifted| copy.cells().map(|cell| frame.number(cell)).collect();
    let copies: Vec<Vec<usize>> = defender.referee.copies().within(arena).map(numbered).collect();
    let nodes = vec![false; plan.defence.last_node() as usize + 1];
    let (lines, mut builds) = (&plan.defence.syntax().nodes, nodes.clone());
    for node in (0..lines.len() as u32).filter(|_| plan.defence.game().both_build()) {
        builds[node as usize] =
            !lines.line(node).threats.is_empty() || lines.children(node).any(|child| builds[child as usize]);
    }
    let mut walk = Walk {
        defender,
        builds,
        should_stop,
        plan,
        frame,
        copies: &copies,
        done: FxHashSet::default(),
        max_positions: stress.max_states / STATES_PER_POSITION,
        reached: nodes.clone(),
        expanded: nodes,
        longest: Vec::new(),
        run: Run::new(Breaker::Exhaustive, Coverage::States),
    };
    let owner = |cell| match opening {
        None if position.maker_owns(cell) => Owner::Maker,
        None if position.breaker_owns(cell) => Owner::Breaker,
        _ => Owner::Nobody,
    };
    let mut owners: Vec<Owner> = arena.cells().map(owner).collect();
    let all: Vec<usize> = (0..copies.len()).collect();
    match opening.map(|opening| frame.index(opening)) {
        _ if defender.referee.winner() == Some(Player::Breaker) => {}
        _ if threatens_outside(defender, arena) => walk.lose(),
        None => walk.visit(&owners, &all),
        Some(Some(opening)) => walk.try_claim(opening, &mut owners, &all),
        Some(None) => walk.lose(),
    }
    let Walk { longest, reached, mut run, .. } = walk;
    let mut claims = longest.into_iter();
    makers::play(&mut defender.clone(), &mut run, &mut |_| claims.next());
    run.lines = reached.iter().filter(|&&reached| reached).count() as u64;
    run
}

/// Whether Maker has the claims to finish a copy that starts at a stone and leaves the arena.
fn threatens_outside(defender: &Defender, arena: Bounds) -> bool {
    let (position, board) = (&defender.setting.position, defender.setting.bounds);
    let is_threat = |copy: Shifted| {
        let lacking = copy.cells().filter(|&cell| !position.maker_owns(cell)).count() as u32;
        defender.survives.is_none_or(|moves| lacking <= moves)
            && copy.cells().all(|cell| board.contains(cell) && !position.breaker_owns(cell))
            && !copy.cells().all(|cell| arena.contains(cell))
    };
    let mut orientations = defender.referee.copies().orientations();
    orientations
        .any(|lying| position.maker_stones().iter().flat_map(|&stone| lying.through(stone)).any(is_threat))
}

impl Walk<'_> {
    /// Checks the position that the plan's last claim has led to.
    fn visit(&mut self, owners: &[Owner], threats: &[usize]) {
        let (nodes, claims) = (Vec::from_iter(self.plan.nodes()), self.plan.claims());
        let entered = Vec::from_iter(self.plan.entered(claims.len()).map(|node| node as usize));
        let builds = nodes.iter().any(|&(node, _)| self.builds[node as usize]);
        let left = self.defender.survives.map(|moves| (moves as usize).saturating_sub(claims.len()));
        if claims.len() > self.longest.len() {
            self.longest = claims.to_vec();
        }
        let mut owners = owners.to_vec();
        self.promise_pairs(&mut owners, entered.iter().any(|&node| !self.reached[node]));
        entered.iter().for_each(|&node| self.reached[node] = true);

        let threats: Vec<usize> =
            threats.iter().copied().filter(|&copy| is_threat(&self.copies[copy], &owners, left)).collect();
        if threats.is_empty() || (self.should_stop)() {
            return;
        }
        owners
            .iter_mut()
            .filter(|owner| matches!(owner, Owner::Pair(_)))
            .for_each(|owner| *owner = Owner::Maker);
        if nodes.len() > 1 && left.is_none() {
            for (cell, owner) in owners.iter_mut().enumerate() {
                if *owner == Owner::Nobody && self.is_ignored(cell) {
                    *owner = Owner::Maker;
                }
            }
        }
        let owned = |&copy: &usize| {
            self.copies[copy]
                .iter()
                .fold(0_u32, |bits, &cell| bits << 1 | u32::from(owners[cell] == Owner::Maker))
        };
        let owned: Vec<u32> = threats.iter().map(owned).collect();
        if threats
            .iter()
            .zip(&owned)
            .any(|(&copy, bits)| bits.count_ones() as usize == self.copies[copy].len())
        {
            return self.lose();
        }

        let stones = builds.then_some(&owners);
        let key =
            BuildHasherDefault::<DefaultHasher>::default().hash_one((&nodes, left, &threats, owned, stones));
        if self.done.contains(&key) {
            return;
        } else if self.done.len() < self.max_positions {
            self.done.insert(key);
        } else if entered.iter().all(|&node| self.expanded[node]) {
            self.run.coverage = Coverage::Nodes;
            return;
        }
        entered.iter().for_each(|&node| self.expanded[node] = true);
        self.run.states += 1;
        let mut claims = Vec::from_iter((0..owners.len()).filter(|&cell| owners[cell] == Owner::Nobody));
        if builds {
            for claim in claims.extract_if(.., |&mut claim| self.is_ignored(claim)).collect::<Vec<_>>() {
                self.try_claim(claim, &mut owners, &threats);
                owners[claim] = Owner::Maker;
            }
        }
        claims.into_iter().for_each(|claim| self.try_claim(claim, &mut owners, &threats));
    }

    fn is_ignored(&mut self, claim: usize) -> bool {
        let claims = self.plan.claims().len();
        let reason = self.plan.respond(self.frame.cell(claim)).reason;
        self.plan.rewind(claims);
        reason == Reason::Harmless
    }

    /// Marks the free cells of the new nodes' pairs, and with `test`, sees that the plan keeps the whole pairs.
    /// A cell whose partner is taken stops nothing, but the plan still lets Maker have it.
    fn promise_pairs(&mut self, owners: &mut [Owner], test: bool) {
        let mut promised = Vec::new();
        for (number, [first, second]) in (0..).zip(self.plan.pairs(self.plan.claims().len())) {
            let mut mark = |cell| {
                let index = self.frame.index(cell).filter(|&index| owners[index] == Owner::Nobody);
                index.inspect(|&index| owners[index] = Owner::Pair(number)).is_some()
            };
            if [mark(first), mark(second)] == [true; 2] && test {
                promised.extend([[first, second], [second, first]]);
            }
        }
        let claims = self.plan.claims().len();
        for [claim, partner] in promised {
            let response = self.plan.respond(claim);
            if response.reply != Some(partner)
                && !matches!(response.reason, Reason::Opening | Reason::Threat { .. })
            {
                self.lose();
            }
            self.plan.rewind(claims);
        }
    }

    fn try_claim(&mut self, claim: usize, owners: &mut [Owner], threats: &[usize]) {
        let claims = self.plan.claims().len();
        let response = self.plan.respond(self.frame.cell(claim));
        match response.reason {
            Reason::Harmless if self.plan.nodes().count() > 1 => {
                owners[claim] = Owner::Maker;
                self.visit(owners, threats);
                owners[claim] = Owner::Nobody;
            }
            // A far second claim on the plane starts this same game again, elsewhere.
            Reason::Opening if claims > 0 => {}
            Reason::Opening | Reason::Answer { .. } => {
                owners[claim] = Owner::Maker;
                let reply = response
                    .reply
                    .and_then(|reply| self.frame.index(reply))
                    .filter(|&reply| owners[reply] == Owner::Nobody);
                reply.into_iter().for_each(|reply| owners[reply] = Owner::Breaker);
                self.visit(owners, threats);
                reply.into_iter().chain([claim]).for_each(|cell| owners[cell] = Owner::Nobody);
            }
            Reason::Threat { .. } => {
                let reply = response.reply.and_then(|reply| self.frame.index(reply));
                let reply = reply.filter(|&reply| reply != claim && owners[reply] != Owner::Maker);
                let completes = |copy: &[usize], last: Option<usize>, owner| {
                    copy.iter().all(|&cell| Some(cell) == last || owners[cell] == owner)
                };
                if threats.iter().any(|&copy| completes(&self.copies[copy], Some(claim), Owner::Maker))
                    || !self.copies.iter().any(|copy| completes(copy, reply, Owner::Breaker))
                {
                    self.lose();
                }
            }
            Reason::Partner | Reason::Pair { .. } | Reason::Harmless => {
                if threats.iter().any(|&copy| self.copies[copy].contains(&claim)) {
                    self.lose();
                }
            }
        }
        self.plan.rewind(claims);
    }

    fn lose(&mut self) {
        let mut game = self.defender.clone();
        let is_played =
            self.run.losses == 0 && self.plan.claims().iter().all(|&claim| game.claim(claim).is_ok());
        let node = self.plan.entered(0).last().map(|node| node as usize);
        self.run.lose(Loss::Escaped, node, if is_played { game.history() } else { &[] });
    }
}

fn is_threat(copy: &[usize], owners: &[Owner], claims_left: Option<usize>) -> bool {
    let mut lacking = 0;
    for (index, &cell) in copy.iter().enumerate() {
        match owners[cell] {
            Owner::Maker => {}
            Owner::Breaker => return false,
            pair @ Owner::Pair(_) if copy[..index].iter().any(|&other| owners[other] == pair) => {
                return false;
            }
            _ => lacking += 1,
        }
    }
    claims_left.is_none_or(|left| lacking <= left)
}
