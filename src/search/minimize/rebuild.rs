//! One pass over a proof, from the bases up. Each card gives way to the cheapest means of meeting
//! the demand on it: a card that is there anyway, one combination of such cards, or a short new search.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::demands::{Demand, assign, replies};
use super::leeway::{After, Leeway};
use super::uses::Uses;
use super::{Allowance, Draft};
use crate::grid::Placement;
use crate::kernel::{Child, NodeId, RuleError};
use crate::search::Stop;
use crate::search::board::{Plane, Position, Pursuit, Spot};
use crate::search::guide::Guide;
use crate::search::maker::examiner::Examiner;
use crate::search::maker::library::Library;
use crate::search::maker::library::cover::{Candidate, Cover, must_play};
use crate::search::maker::library::decks::{copy_of, moved};
use crate::search::maker::solver::{Solver, Standing};
use crate::search::maker::tree::node::Aim;
use crate::search::plumbing::sort_by_number;
use crate::search::tuning::minimize::*;

struct Rebuilder<'a> {
    solver: Solver,
    examiner: Examiner<'a>,
    uses: Uses,
    random: Xoshiro256PlusPlus,
    check: &'a dyn Fn() -> Result<(), Stop>,
}

/// A way to meet a demand.
struct Plan {
    /// `None` if the one child does it alone.
    pivot: Option<Spot>,
    cover: Cover,
    /// The cards that it adds to the proof.
    cards: usize,
    /// Decides between plans that add as many.
    burden: f32,
}

/// The new draft, and the positions looked at.
pub(super) fn rebuild(
    draft: &Draft,
    allowance: &Allowance,
    guide: &Guide,
    mut random: Xoshiro256PlusPlus,
    check: &dyn Fn() -> Result<(), Stop>,
) -> Result<(Draft, u64), Stop> {
    let (old, game) = (&draft.deck, draft.deck.game());
    let demands = assign(draft, allowance, &mut random, check)?;
    let order = order(draft, &demands, &mut random);
    let (examiner, bases) = (Examiner::new(guide, game, random.random()), game.base_count());
    let solver = Solver::new(Library::keeping_all(game));
    let mut rebuilder = Rebuilder { solver, examiner, uses: Uses::new(bases), random, check };
    let base =
        |node| (node < bases).then_some(Child { node: node as NodeId, placement: Placement::IDENTITY });
    let mut copies: Vec<Option<Child>> = (0..demands.len()).map(base).collect();
    let mut stopped = false;
    for &node in &order {
        let demand = &demands[node as usize];
        let children: Vec<Child> =
            demand.children.iter().map(|&child| moved(copy_of(child, &copies), demand.inward)).collect();
        let pivot = demand.inward.apply(old.statement(node).pivot);
        // Once it is stopped, the rest is only copied, so that the gains so far are kept.
        stopped = stopped || check().is_err();
        if !stopped {
            // The bases' uses are not counted, so there are none to end.
            let counted = demand.children.iter().zip(&children).filter(|(old, _)| old.node as usize >= bases);
            let counted: Vec<Child> = counted.map(|(_, &new)| new).collect();
            rebuilder.uses.release(rebuilder.solver.library().deck(), &counted);
        }
        let cover = rebuilder.guarded(demand, Spot::try_at(pivot), children).ok_or(Stop::Unverified)?;
        let card = match demand.position.filter(|_| !stopped) {
            Some(position) => rebuilder.cheapest(&position, &demand.leeway, Spot::at(pivot), cover)?,
            None => rebuilder.solver.library_mut().add_waiting(pivot, &cover)?,
        };
        if !stopped {
            rebuilder.uses.take(rebuilder.solver.library().deck(), &vec![card; demand.uses as usize]);
        }
        copies[node as usize] = Some(moved(card, demand.inward.inverse()));
    }
    let roots: Vec<Child> = draft.roots.iter().map(|&root| copy_of(root, &copies)).collect();
    let nodes = order.len() as u64 + rebuilder.solver.nodes();
    Ok((Draft::new(rebuilder.solver.library().deck(), &roots)?, nodes))
}

/// The needed combinations, each after its children, in an order that differs from pass to pass:
/// a card can only be replaced by what comes before it.
fn order(draft: &Draft, demands: &[Demand], random: &mut Xoshiro256PlusPlus) -> Vec<NodeId> {
    let mut turns = vec![0.0_f32; demands.len()];
    let lateness = random.random_range(0.0..1.0_f32);
    let mut nodes: Vec<NodeId> =
        (0..demands.len() as NodeId).filter(|&node| !demands[node as usize].children.is_empty()).collect();
    for &node in &nodes {
        let (demand, height) = (&demands[node as usize], draft.deck.statement(node).height);
        let spare = demand.position.map_or(0, |position| position.claims_left - height) as f32;
        let wish = height as f32 + (lateness * spare + 2.0) * random.random_range(0.0..1.0_f32);
        turns[node as usize] =
            demand.children.iter().map(|child| turns[child.node as usize]).fold(wish, f32::max);
    }
    sort_by_number(&mut nodes, |&node| turns[node as usize]);
    nodes
}

impl Rebuilder<'_> {
    /// The same children, in the strong game with the order and the guards that they now need.
    fn guarded(&self, demand: &Demand, pivot: Option<Spot>, children: Vec<Child>) -> Option<Cover> {
        let mut library = self.solver.library_mut();
        if library.deck().race().is_none() {
            return Some(Cover::unguarded(children));
        }
        library.enter(usize::MAX);
        let (mut position, after) = (demand.position?, After(&demand.leeway, pivot));
        position.play(pivot?);
        let candidate = |child| Candidate::of(&library, child, library.win(child).envelope, Some(&after));
        let candidates: Vec<Candidate> = children.into_iter().filter_map(candidate).collect();
        Cover::choose(&library, &candidates, replies(library.deck(), &position), position.free())
    }

    fn cheapest(
        &mut self,
        position: &Position,
        leeway: &Leeway,
        pivot: Spot,
        cover: Cover,
    ) -> Result<Child, RuleError> {
        let mut best = self.plan(Some(pivot), cover);
        let (stones, claims) = self.examiner.likely_claims(position, CLAIMS);
        let fits = self.solver.library().fits(&stones, &position.open, position.claims_left);
        for fit in fits {
            let card = Candidate::new(&self.solver.library(), &fit, Some(&After(leeway, None)));
            if let Some(card) = card {
                best = best.or(self.plan(None, Cover::unguarded(vec![card.child])));
            }
        }
        for claim in claims.into_iter().filter(|&claim| claim != pivot).chain([pivot]) {
            if best.cards > 0
                && let Some(cover) = self.cheap_cover(position, leeway, stones, claim)
            {
                best = best.or(self.plan(Some(claim), cover));
            }
        }
        // A search starts from stones, which cannot say what a leeway does.
        if best.cards > 2
            && self.solver.library().deck().race().is_none()
            && self.random.random_bool(SEARCH_CHANCE)
            && let Some(card) = self.search(position, best.cards)?
        {
            best = best.or(self.plan(None, Cover::unguarded(vec![card])));
        }
        match best.pivot {
            Some(pivot) => Ok(self.solver.combine(pivot, &best.cover)?.child),
            None => Ok(best.cover.children[0]),
        }
    }

    fn plan(&mut self, pivot: Option<Spot>, cover: Cover) -> Plan {
        let (library, children) = (self.solver.library(), &cover.children);
        let cards = usize::from(pivot.is_some()) + self.uses.cost(library.deck(), children);
        let wins: Vec<_> = children.iter().map(|&child| library.win(child)).collect();
        let envelope = wins.iter().fold(Plane::EMPTY, |all, win| all | win.envelope);
        let requirement = wins.iter().fold(Plane::EMPTY, |all, win| all | win.requirement);
        let rarity: f32 = children.iter().map(|child| self.uses.rarity(child.node)).sum();
        let burden = rarity
            + CELL_BURDEN * envelope.len() as f32
            + STONE_BURDEN * requirement.len() as f32
            + NOISE * self.random.random_range(0.0..1.0_f32);
        Plan { pivot, cover, cards, burden }
    }

    /// Children for a claim, as far as possible from cards that much else uses.
    fn cheap_cover(
        &mut self,
        position: &Position,
        leeway: &Leeway,
        stones: Plane,
        claim: Spot,
    ) -> Option<Cover> {
        let (library, mut next, after) = (self.solver.library(), *position, After(leeway, Some(claim)));
        next.play(claim);
        let (replies, rival) =
            (replies(library.deck(), &next), library.deck().race().map(|_| &after as &dyn Pursuit));
        let fits = library.fits(&stones.with(claim), &next.open, next.claims_left);
        // The envelopes alone rule out most claims, and sooner.
        if [None, rival].into_iter().any(|rival| !must_play(&library, &fits, replies, rival).is_empty()) {
            return None;
        }
        let mut candidates: Vec<Candidate> =
            fits.iter().filter_map(|fit| Candidate::new(&library, fit, rival)).collect();
        for candidate in &mut candidates {
            let cards = self.uses.cost(library.deck(), &[candidate.child]) as f32
                + self.uses.rarity(candidate.child.node);
            candidate.cost = 0.5 + CARD_COST * cards * self.random.random_range(0.7..1.4);
        }
        Cover::choose(&library, &candidates, replies, next.free())
    }

    /// Looks for another proof that rests on live cards only.
    fn search(&mut self, position: &Position, cards_to_beat: usize) -> Result<Option<Child>, RuleError> {
        let uses = &self.uses;
        self.solver.library_mut().hide(|node| uses.count(node) == 0);
        let effort = (1.0 / self.random.random_range(1.0 / BOLDEST..1.0_f32)) as usize;
        let steps = effort * MOST_SEARCH_STEPS.min(SEARCH_STEPS * cards_to_beat);
        let should_stop = || (self.check)().is_err();
        let standing =
            self.solver.solve_until(&mut self.examiner, position, Aim::Prove, steps as u64, &should_stop)?;
        self.solver.library_mut().hide(|_| false);
        self.solver.tree.clear();
        Ok(if let Standing::Won(win) = standing { Some(win.child) } else { None })
    }
}

impl Plan {
    fn or(self, other: Self) -> Self {
        if (other.cards, other.burden) < (self.cards, self.burden) { other } else { self }
    }
}
