//! Looking for a periodic pairing. A period has at most 64 cells, so a set of them is one word.

use std::collections::BTreeSet;
use std::iter::once;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::certificate::Pairing;
use crate::grid::{Bounds, Cell, Placement, Size, Symmetry};
use crate::kernel::{Player, Position};
use crate::search::plumbing::sort_by_number;
use crate::search::tuning::pairing::*;

/// Covers the errors of adding fractions.
const ROUNDING: f32 = 1e-3;

/// A period, and the pairs of one.
pub(crate) struct Periodic {
    period: Size,
    pairs: Vec<[Cell; 2]>,
}

impl Periodic {
    pub fn placed(pairing: &Pairing, placement: Placement) -> Self {
        let pairs = pairing.dominoes().iter().map(|pair| pair.map(|cell| placement.apply(cell))).collect();
        Self { period: Bounds::of_board(pairing.period()).placed(placement).size(), pairs }
    }

    pub fn text(&self) -> String {
        let line = |[one, other]: &[Cell; 2]| format!("{},{} {},{}\n", one.x, one.y, other.x, other.y);
        let Size { width, height } = self.period;
        format!("pairing {width} {height}\n{}", self.pairs.iter().map(line).collect::<String>())
    }
}

/// A pairing with a small period that stops the target in this position, whatever stones of Breaker's are there.
pub(crate) fn find_pairing(position: &Position) -> Option<Periodic> {
    let empty = Position::empty(position.game());
    let on_plane = smallest_pairing(&empty);
    // On a long and narrow board, the copies that do not fit need no pair.
    let is_strip = position.board().is_some_and(|size| {
        size.longer_side() > LONGEST_OPEN_SIDE && size.width.min(size.height) <= MAX_PERIOD
    });
    if !is_strip && (on_plane.is_none() || position.maker_stones().is_empty()) {
        return on_plane;
    }
    // A Breaker who starts can complete the pair that a stone of Maker's has spoilt.
    let partners = position.maker_stones().iter().flat_map(|stone| stone.neighbours()).take(MAX_REPLIES);
    let replied = partners
        .filter(|_| position.to_move() == Player::Breaker)
        .filter_map(|reply| position.clone().with_stones(&[], &[reply]).ok());
    once(position.clone()).chain(replied).find_map(|position| smallest_pairing(&position))
}

fn smallest_pairing(position: &Position) -> Option<Periodic> {
    // A line of k cells has k − 1 places for a pair.
    let usual = (position.game().longest_side() - 1).clamp(USUAL_PERIOD, MAX_PERIOD);
    let longest = |side: u32| if side <= MAX_PERIOD { MAX_PERIOD } else { usual };
    let most = position.board().map_or(usual, |size| longest(size.width.min(size.height)));
    let mut periods =
        Vec::from_iter((1..=most).flat_map(|width| (1..=most).map(move |height| Size { width, height })));
    periods.retain(|period| position.board().is_some() || period.height <= period.width);
    sort_by_number(&mut periods, |period| period.width * period.height);
    periods.into_iter().find_map(|period| {
        let cells = period.width * period.height;
        let mut search = Cover { pairs: IndexMap::default(), steps: STEPS * cells.pow(2) as usize };
        let demands = search.demands(position, period)?;
        let found = search.extend(cells / 2, demands)?;
        let mut pairs =
            Vec::from_iter(found.into_iter().flat_map(|pair| Some(*search.pairs.get_index(pair)?.0)));
        pairs.sort_unstable();
        Some(Periodic { period, pairs })
    })
}

/// The sorted numbers of the pairs that would stop one copy.
type Demand = Vec<usize>;

/// The search for one period.
struct Cover {
    /// Each pair that may be made, shifted to start in the period, with the places of its two cells there.
    pairs: IndexMap<[Cell; 2], u64, FxBuildHasher>,
    /// The work that it may still do.
    steps: usize,
}

impl Cover {
    /// `None` if the target has too many pairs.
    fn demands(&mut self, position: &Position, period: Size) -> Option<Vec<Demand>> {
        let (game, [width, height]) =
            (position.game(), [period.width, period.height].map(|side| side as i32));
        let in_period = |cell: Cell| Cell::new(cell.x.rem_euclid(width), cell.y.rem_euclid(height));
        let place = |cell: Cell| 1_u64 << (in_period(cell).x * height + in_period(cell).y);
        let (forms, mut copies) = (game.forms(), Vec::new());
        for shift in Bounds::of_board(period).cells().map(Placement::shift_by) {
            copies.extend(forms.iter().map(|form| (shift.images(form.iter().copied()), false)));
        }
        let through_stones = position.maker_stones().iter().flat_map(|&stone| game.copies_through(stone));
        let spoilt = through_stones.filter(|copy| !copy.iter().any(|&cell| position.breaker_owns(cell)));
        let copies = copies.into_iter().chain(spoilt.map(|copy| (copy, true)));
        let demand = |(mut copy, has_stones): (Vec<Cell>, bool)| {
            self.steps = self.steps.checked_sub(copy.len() * copy.len())?;
            copy.retain(|&cell| !(has_stones && position.maker_owns(cell)));
            let mut demand = BTreeSet::new();
            for (index, &one) in copy.iter().enumerate() {
                let shift = Placement::carrying(Symmetry::default(), one, in_period(one));
                for &other in copy[index + 1..].iter().filter(|&&other| place(other) != place(one)) {
                    let pair = [one, other].map(|cell| shift.apply(cell));
                    demand.insert(self.pairs.insert_full(pair, place(one) | place(other)).0);
                }
            }
            Some(Vec::from_iter(demand))
        };
        copies.filter(|(copy, _)| copy.iter().all(|&cell| position.is_on_board(cell))).map(demand).collect()
    }

    /// At most `room` pairs that meet the demands. It branches on the demand with the fewest choices.
    fn extend(&mut self, room: u32, mut open: Vec<Demand>) -> Option<Vec<usize>> {
        open.sort_unstable();
        open.dedup();
        self.steps = self.steps.checked_sub(open.iter().map(Vec::len).sum())?;
        let mut gains = vec![0; self.pairs.len()];
        open.iter().flatten().for_each(|&pair| gains[pair] += 1);
        // A demand takes at least this share of a pair, and the shares must fit in the room. A pair whose own
        // shares come to less than 1 wastes some of it.
        let (mut spare, mut worth) = (room as f32 + ROUNDING, vec![0.0; self.pairs.len()]);
        for demand in &open {
            let share = 1.0 / demand.iter().map(|&pair| gains[pair]).max()? as f32;
            spare -= share;
            demand.iter().for_each(|&pair| worth[pair] += share);
        }
        open.iter_mut().for_each(|demand| demand.retain(|&pair| 1.0 - worth[pair] <= spare));
        let Some(mut choices) = open.iter().min_by_key(|demand| demand.len()).cloned() else {
            return Some(Vec::new());
        };
        sort_by_number(&mut choices, |&pair| -gains[pair]);
        choices.into_iter().find_map(|pair| {
            let is_apart = |other: &usize| self.pairs[*other] & self.pairs[pair] == 0;
            let unmet = open.iter().filter(|demand| !demand.contains(&pair));
            let rest = unmet.map(|demand| demand.iter().copied().filter(is_apart).collect()).collect();
            let mut pairs = self.extend(room - 1, rest)?;
            pairs.push(pair);
            Some(pairs)
        })
    }
}
