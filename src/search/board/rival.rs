//! Breaker's own copies in the strong game, and the replies with which they outrun a card.
//!
//! Where the board goes on beyond the frame, stones and envelopes keep out of the frame's margin, so that every
//! copy through them lies in the frame. One reply stands for all cells in the margin or beyond: it counts as a
//! stone in every copy that reaches there.

use super::survey::LiveCopy;
use super::{Plane, Position, SIDE, Spot};
use crate::grid::{Bounds, Cell};
use crate::kernel::{Child, Game, Race, Site};
use crate::search::plumbing::sort_by_number;

/// Breaker's copies, as far as they bear on whether a card fits.
pub(crate) trait Pursuit {
    /// A placed card's envelope, with the replies that would bring a copy within its gain. `None` if one is there
    /// already. No gain of the card is above `most`.
    fn spoilers(&self, race: &Race, card: Child, most: u32, envelope: Plane) -> Option<Plane>;

    /// A quick test that reads no gains: whether some copy that misses a card's envelope is within its order.
    fn outruns(&self, order: u32, envelope: &Plane) -> bool;
}

pub(crate) struct Rival {
    /// As in the survey, each with the kernel's number for it.
    orientations: Vec<(Vec<Spot>, u8)>,
    fewest_cells: u32,
    margin: Plane,
    /// No copy reaches from here into the margin.
    core: Plane,
    /// The position last taken, and the cells that Breaker owns or may yet get in it.
    position: Position,
    room: Plane,
    /// The copies that hold a stone of Breaker's and can be finished in time, with the cells that each lacks,
    /// fewest first.
    pub copies: Vec<(LiveCopy, u32)>,
}

/// The frame, less its last row and column, and less so many times the reach of a copy on each side.
fn inset(game: &Game, times: i32) -> Plane {
    let whole = Bounds { min: Cell::new(0, 0), max: Cell::new(SIDE as i32 - 2, SIDE as i32 - 2) };
    whole.widened(-times * (game.longest_side() as i32 - 1)).cells().map(Spot::at).collect()
}

impl Rival {
    pub fn new(game: &Game, orientations: &[Vec<Spot>]) -> Self {
        let forms = game.forms();
        let numbered = |steps: &Vec<Spot>| {
            let is_same = |form: &Vec<Cell>| {
                form.len() == steps.len() && steps.iter().all(|step| form.contains(&step.cell()))
            };
            (steps.clone(), forms.iter().position(is_same).expect("an orientation is a form") as u8)
        };
        Self {
            orientations: orientations.iter().map(numbered).collect(),
            fewest_cells: game.fewest_cells() as u32,
            margin: !Self::inside_margin(game),
            core: inset(game, 2),
            position: Position::new(Plane::EMPTY, Plane::EMPTY, 0),
            room: Plane::EMPTY,
            copies: Vec::new(),
        }
    }

    /// Where the game is played, if the board goes on beyond the frame.
    pub fn inside_margin(game: &Game) -> Plane {
        inset(game, 1)
    }

    #[inline(always)]
    pub fn take(&mut self, position: &Position) {
        self.position = *position;
        self.room = position.free() | position.breaker | position.far.map_or(Plane::EMPTY, |_| self.margin);
        self.copies.clear();
        let (room, stones) = (self.room.sliding(), position.breaker.sliding());
        for (orientation, (steps, _)) in (0..).zip(&self.orientations) {
            let (mut live, mut touched) = (!Plane::EMPTY, Plane::EMPTY);
            for &step in steps {
                (live, touched) = (live & room.pulled(step), touched | stones.pulled(step));
            }
            for corner in (live & touched).iter() {
                let copy = LiveCopy::at(corner, orientation, steps, &position.breaker);
                let lacking = self.lacking(steps.iter().map(|&step| corner.plus(step)));
                if lacking <= position.claims_allowed().max(1) {
                    self.copies.push((copy, lacking));
                }
            }
        }
        sort_by_number(&mut self.copies, |&(_, lacking)| lacking);
    }

    #[inline(always)]
    fn lacking(&self, copy: impl Iterator<Item = Spot> + Clone) -> u32 {
        let far =
            self.position.far.filter(|&far| far > 0 && copy.clone().any(|spot| self.margin.contains(spot)));
        (copy.filter(|&spot| !self.position.breaker.contains(spot)).count() as u32)
            .saturating_sub(far.unwrap_or(0))
    }

    /// What a far copy lacks, if there is one.
    pub fn lacking_far(&self) -> Option<u32> {
        self.position.far.map(|far| self.fewest_cells.saturating_sub(far))
    }

    /// The fewest cells that any copy lacks, or a bound below that.
    pub fn fewest_lacking(&self) -> u32 {
        let empty = self.lacking_far().unwrap_or(self.fewest_cells);
        self.copies.first().map_or(empty, |&(_, lacking)| lacking.min(empty))
    }

    fn spots(&self, copy: &LiveCopy) -> impl Iterator<Item = Spot> + Clone {
        self.orientations[usize::from(copy.orientation)].0.iter().map(|&step| copy.corner.plus(step))
    }

    /// The claims that can matter to Maker, given those that build: they may block, and must if Breaker threatens.
    pub fn claims(&self, building: Plane) -> Plane {
        let threats = self.copies.iter().take_while(|&&(_, lacking)| lacking <= 1);
        let blocking: Plane = self.copies.iter().flat_map(|(copy, _)| self.spots(copy)).collect();
        let allowed = if self.lacking_far() == Some(1) { Plane::EMPTY } else { building | blocking };
        threats.fold(allowed, |claims, (copy, _)| claims & self.spots(copy).collect())
    }
}

impl Pursuit for Rival {
    fn outruns(&self, order: u32, envelope: &Plane) -> bool {
        let mut urgent = self.copies.iter().take_while(|&&(_, lacking)| lacking <= order);
        self.lacking_far().is_some_and(|lacking| lacking <= order)
            || urgent.any(|(copy, _)| self.spots(copy).all(|spot| !envelope.contains(spot)))
    }

    fn spoilers(&self, race: &Race, card: Child, most: u32, envelope: Plane) -> Option<Plane> {
        if most + 1 < self.fewest_lacking() {
            return Some(envelope);
        }
        let (order, far, mut spoilers) =
            (race.order(card.node), self.position.far.unwrap_or(0), Plane::EMPTY);
        let mut is_far_spoiler =
            self.lacking_far().map_or(Some(false), |lacking| is_tight(lacking, order))?;
        for (copy, lacking) in self.copies.iter().take_while(|&&(_, lacking)| lacking <= most + 1) {
            let site =
                Site { form: self.orientations[usize::from(copy.orientation)].1, corner: copy.corner.cell() };
            let meets = self.spots(copy).any(|spot| envelope.contains(spot));
            if is_tight(*lacking, gain_of(race, card, site, meets))? {
                self.spots(copy).for_each(|spot| spoilers.insert(spot));
            }
        }
        // Copies without a stone matter only to the slowest cards: first those that meet the envelope,
        let head_start = if far > 0 && envelope & self.core != envelope { far } else { 0 };
        if most + 1 + head_start >= self.fewest_cells {
            for (site, gain) in race.table(card, self.fewest_cells.saturating_sub(1 + head_start) as u8) {
                let spots = race.cells(site).map(Spot::try_at);
                let is_live = spots.clone().all(|spot| spot.is_some_and(|spot| self.room.contains(spot)));
                if is_live && is_tight(self.lacking(spots.clone().flatten()), gain.into())? {
                    spots.flatten().for_each(|spot| spoilers.insert(spot));
                }
            }
        }
        // and then those that miss it.
        for (steps, _) in self.orientations.iter().filter(|(steps, _)| steps.len() as u32 <= order + 1) {
            let outside = (self.room & !envelope).sliding();
            let corners = steps.iter().fold(!Plane::EMPTY, |corners, &step| corners & outside.pulled(step));
            if !corners.is_empty() && is_tight(steps.len() as u32, order)? {
                let corners = corners.sliding();
                spoilers =
                    steps.iter().fold(spoilers, |spoilers, &step| spoilers | Plane(corners.pushed(step, 0)));
            }
        }
        is_far_spoiler |= self.position.far.is_some() && !(spoilers & self.margin).is_empty();
        let spoilers = envelope | (spoilers & self.position.free());
        Some(if is_far_spoiler { spoilers.with(Spot::OUT_OF_REACH) } else { spoilers })
    }
}

/// A copy's gain under a placed card, given whether it meets the card's envelope.
#[inline(always)]
pub(crate) fn gain_of(race: &Race, card: Child, site: Site, meets: bool) -> u32 {
    if meets {
        race.gain(card.node, race.placed(site, card.placement.inverse())).into()
    } else {
        race.order(card.node)
    }
}

/// Whether one more stone would bring a copy within its gain. `None` if it is there already.
#[inline(always)]
pub(crate) fn is_tight(lacking: u32, gain: u32) -> Option<bool> {
    (lacking > gain).then_some(lacking == gain + 1)
}
