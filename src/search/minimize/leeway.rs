//! In the strong game, what a card must allow Breaker: the fewest cells that each copy lacks wherever it is used.

use rustc_hash::FxHashMap;

use crate::grid::{Bounds, Cell, Placement};
use crate::kernel::{Child, Position, Race, Site};
use crate::search::board::{Plane, Pursuit, Spot, gain_of, is_tight};
use crate::search::plumbing::sort_by_number;

#[derive(Clone, Default)]
pub(super) struct Leeway {
    /// The copies that Breaker may finish, until it is settled.
    lacking: FxHashMap<Site, u32>,
    /// From then on, those of them that meet `open`, fewest first.
    sorted: Vec<(Site, u32)>,
    /// The fewest for any other copy, if there is one.
    elsewhere: Option<u32>,
    /// The cells that Breaker owns in no use. A reply anywhere else counts as a far one.
    open: Plane,
}

/// The leeway after Maker's claim, if any.
pub(super) struct After<'a>(pub &'a Leeway, pub Option<Spot>);

fn cells_in(race: &Race, site: Site, set: &Plane) -> u32 {
    race.cells(site).filter_map(Spot::try_at).filter(|&spot| set.contains(spot)).count() as u32
}

impl Leeway {
    /// Adds the use as the root, in a box of a position whose cells `across` carries to the frame.
    pub fn add_root(&mut self, race: &Race, position: &Position, room: Bounds, across: Placement) {
        // If any copy on the board misses the box, then one so near to it does.
        let reach = position.game().longest_side() as i32;
        let around_stones = position.breaker_stones().iter().map(|&stone| Bounds::at(stone).widened(reach));
        let forms = position.game().forms().len() as u8;
        for corner in around_stones.chain([room.widened(2 * reach)]).flat_map(Bounds::cells) {
            for site in (0..forms).map(|form| Site { form, corner }) {
                if race.cells(site).all(|cell| position.is_on_board(cell) && !position.maker_owns(cell)) {
                    let lacking = race.cells(site).filter(|&cell| !position.breaker_owns(cell)).count();
                    self.lower(race.placed(site, across), lacking as u32);
                }
            }
        }
    }

    /// Adds a use as the child that answers some replies.
    pub fn add_child(
        &mut self,
        race: &Race,
        After(parent, claim): &After,
        replies: Plane,
        across: Placement,
    ) {
        let (is_far, open) = (replies.contains(Spot::OUT_OF_REACH), parent.open & !replies);
        for &(site, lacking) in parent.sorted.iter().filter(|&&(site, _)| !is_blocked(race, site, *claim)) {
            let may_grow = is_far || cells_in(race, site, &replies) > 0;
            self.lower(
                race.placed(site, across),
                (lacking - u32::from(may_grow)).max(cells_in(race, site, &open)),
            );
        }
        let elsewhere = parent.elsewhere.map(|lacking| lacking - u32::from(is_far));
        self.elsewhere = self.elsewhere.into_iter().chain(elsewhere).min();
    }

    fn lower(&mut self, site: Site, lacking: u32) {
        self.lacking.entry(site).and_modify(|known| *known = lacking.min(*known)).or_insert(lacking);
    }

    /// Ends the adding of uses.
    pub fn settle(&mut self, race: &Race, open: Plane) {
        let outside = self.lacking.extract_if(|&site, _| cells_in(race, site, &open) == 0);
        self.elsewhere = outside.map(|(_, lacking)| lacking).chain(self.elsewhere).min();
        self.sorted = std::mem::take(&mut self.lacking).into_iter().collect();
        sort_by_number(&mut self.sorted, |&(_, lacking)| lacking);
        self.open = open;
    }
}

fn is_blocked(race: &Race, site: Site, claim: Option<Spot>) -> bool {
    claim.is_some_and(|claim| race.cells(site).any(|cell: Cell| cell == claim.cell()))
}

impl Pursuit for After<'_> {
    fn outruns(&self, order: u32, _: &Plane) -> bool {
        self.0.elsewhere.is_some_and(|lacking| lacking <= order)
    }

    fn spoilers(&self, race: &Race, card: Child, most: u32, envelope: Plane) -> Option<Plane> {
        let (Self(leeway, claim), order, mut spoilers) = (self, race.order(card.node), envelope);
        let mut is_far_spoiler = leeway.elsewhere.map_or(Some(false), |lacking| is_tight(lacking, order))?;
        for &(site, lacking) in leeway.sorted.iter().take_while(|&&(_, lacking)| lacking <= most + 1) {
            let gain = gain_of(race, card, site, cells_in(race, site, &envelope) > 0);
            if lacking <= gain + 1 && !is_blocked(race, site, *claim) && is_tight(lacking, gain)? {
                is_far_spoiler |= lacking > cells_in(race, site, &leeway.open);
                let cells = race.cells(site).filter_map(Spot::try_at);
                cells.filter(|&spot| leeway.open.contains(spot)).for_each(|spot| spoilers.insert(spot));
            }
        }
        Some(if is_far_spoiler { spoilers.with(Spot::OUT_OF_REACH) } else { spoilers })
    }
}
