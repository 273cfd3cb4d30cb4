//! What each card of a proof is needed for. That is often much less than what it says.

use rand::{Rng, RngExt};

use super::leeway::{After, Leeway};
use super::{Allowance, Draft};
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::{Child, Deck, NodeId, Race, Statement};
use crate::search::Stop;
use crate::search::board::{Plane, Position, Pursuit, SIDE, Spot};
use crate::search::plumbing::sort_by_number;

/// The position that a card must win for its parents' sake. Any cards that win these can stand in
/// for the proof's, all at the same time.
pub(super) struct Demand {
    /// `None` for a card that is too wide for the search's frame, and stays as it is.
    pub position: Option<Position>,
    /// From the node's cells to the position's.
    pub inward: Placement,
    /// The children that answer some reply.
    pub children: Vec<Child>,
    /// How often it is such a child.
    pub uses: u32,
    /// It is empty in the weak game.
    pub leeway: Leeway,
}

/// The demand on each node. One that has no uses is not needed.
pub(super) fn assign(
    draft: &Draft,
    allowance: &Allowance,
    random: &mut impl Rng,
    check: &dyn Fn() -> Result<(), Stop>,
) -> Result<Vec<Demand>, Stop> {
    let deck = &draft.deck;
    let (nodes, mut popularity) = (0..deck.nodes().len() as NodeId, vec![0.0; deck.nodes().len()]);
    for child in nodes.clone().flat_map(|node| deck.children(node)) {
        popularity[child.node as usize] += 1.0;
    }
    let mut demands: Vec<Demand> = nodes.clone().map(|node| Demand::new(deck.statement(node))).collect();

    for root in &draft.roots {
        let (statement, demand) = (deck.statement(root.node), &mut demands[root.node as usize]);
        let (across, position) = (demand.inward.after(root.placement.inverse()), &allowance.position);
        let spot = |cell: Cell| Spot::try_at(across.apply(cell));
        let open = match allowance.room {
            Some(room) => {
                room.cells().filter(|&cell| !position.breaker_owns(cell)).filter_map(spot).collect()
            }
            None => Plane::of(&statement.envelope, demand.inward),
        };
        let stones: Plane = position.maker_stones().iter().copied().filter_map(spot).collect();
        let open = open | Plane::of(&statement.requirement, demand.inward);
        demand.narrow(stones & open, open, allowance.moves.max(statement.height));
        if let Some((race, room)) = deck.race().zip(allowance.room) {
            demand.leeway.add_root(race, position, room, across);
        }
    }

    for node in nodes.rev().filter(|&node| !deck.children(node).is_empty()) {
        check()?;
        let Demand { position, inward, uses: 1.., .. } = demands[node as usize] else { continue };
        let Some(mut position) = position else {
            for child in deck.children(node) {
                let (statement, demand) = (deck.statement(child.node), &mut demands[child.node as usize]);
                let [maker, open] =
                    [&statement.requirement, &statement.envelope].map(|set| Plane::of(set, demand.inward));
                demand.narrow(maker, open, statement.height);
            }
            demands[node as usize].children = deck.children(node).to_vec();
            continue;
        };
        let (pivot, mut leeway) = (
            Spot::at(inward.apply(deck.statement(node).pivot)),
            std::mem::take(&mut demands[node as usize].leeway),
        );
        deck.race().inspect(|race| leeway.settle(race, position.open));
        let after = After(&leeway, Some(pivot));
        position.play(pivot);
        // A reply goes to the first child that avoids it. Popular cards come first, as they are the
        // least likely to change, and that leaves the others more freedom.
        let rank = |child: &Child| popularity[child.node as usize] * random.random_range(0.1..1.0_f32);
        let mut children: Vec<(f32, Child)> =
            deck.children(node).iter().map(rank).zip(deck.children(node).iter().copied()).collect();
        sort_by_number(&mut children, |(rank, _)| -rank);
        let mut unanswered = replies(deck, &position);
        for (index, (_, child)) in children.into_iter().enumerate() {
            let placement = inward.after(child.placement);
            let envelope = Plane::of(&deck.statement(child.node).envelope, placement);
            let spoilers = |race: &Race| {
                after.spoilers(race, Child { placement, ..child }, race.most(child.node), envelope)
            };
            let answered =
                unanswered & !deck.race().map_or(Some(envelope), spoilers).ok_or(Stop::Unverified)?;
            if index == 0 || !answered.is_empty() {
                unanswered = unanswered & !answered;
                let demand = &mut demands[child.node as usize];
                let across = demand.inward.after(placement.inverse());
                let [maker, open] = [position.maker, position.open & !answered].map(|set| set.placed(across));
                demand.narrow(maker, open, position.claims_left);
                deck.race().inspect(|race| demand.leeway.add_child(race, &after, answered, across));
                demands[node as usize].children.push(child);
            }
        }
        demands[node as usize].leeway = leeway;
    }
    Ok(demands)
}

/// Breaker's replies in a demand. In the strong game, one stands for all that are not open.
pub(super) fn replies(deck: &Deck, position: &Position) -> Plane {
    deck.race().map_or(position.free(), |_| position.free().with(Spot::OUT_OF_REACH))
}

impl Demand {
    /// No demand yet, with the card in the middle of the frame.
    fn new(statement: &Statement) -> Self {
        let (frame, side) = (statement.envelope.frame(), SIDE as i32);
        let (width, height) = (frame.size().width as i32, frame.size().height as i32);
        let corner = Cell::new((side - width) / 2, (side - height) / 2);
        let inward = Placement::carrying(Symmetry::default(), frame.min, corner);
        let position =
            (width.max(height) <= side).then(|| Position::new(!Plane::EMPTY, !Plane::EMPTY, u32::MAX));
        Self { position, inward, children: Vec::new(), uses: 0, leeway: Leeway::default() }
    }

    /// Adds a use: the card must also win this position.
    fn narrow(&mut self, maker: Plane, open: Plane, claims: u32) {
        self.position = self
            .position
            .map(|old| Position::new(old.maker & maker, old.open & open, old.claims_left.min(claims)));
        self.uses += 1;
    }
}
