//! Looking at one position: is it won by known cards, is it lost, and if neither, which moves come first?

use super::cover::{lowest_cover, must_play};
use super::guide::{Activations, Graph, Guide, Orientations, logistic};
use super::hints::Hints;
use super::library::Library;
use super::matching::Fit;
use super::plane::{Plane, Spot};
use super::position::{Player, Position, scramble};
use super::tuning::hints::SLACK;
use super::tuning::ordering::{NOISE, SYMMETRIC_STONES, TRUST, UNSEEN_GAP};
use crate::grid::Shape;
use crate::kernel::Child;

pub(super) enum Finding {
    /// This card wins, with Maker to move.
    Card(Child),
    /// Every reply misses one of these cards.
    Cover(Vec<Child>),
    /// Maker cannot win in time.
    Lost,
    Open(Choices),
}

pub(super) struct Choices {
    /// The guide's chance that Maker wins. It is not asked when the reply is forced.
    pub estimate: Option<f32>,
    /// Every move that is worth trying.
    pub region: Plane,
    /// The most promising of them, best first, each with its chance of being the best.
    pub moves: Vec<(Spot, f32)>,
    /// The claims by which known cards nearly win.
    pub hinted: Vec<Spot>,
}

/// One thread's means of looking at positions.
pub(super) struct Examiner<'a> {
    guide: &'a Guide,
    orientations: Orientations,
    exact: bool,
    seed: u64,
    /// Cards that are too slow by up to this many claims still serve as hints.
    pub slack: u32,
    /// Cards that reach into this wall still serve as hints.
    pub wall: Plane,
    hints: Hints,
    graph: Graph,
    activations: Activations,
}

impl<'a> Examiner<'a> {
    pub fn new(guide: &'a Guide, shape: &Shape, seed: u64) -> Self {
        let (orientations, exact) = (Orientations::new(shape), guide.knows(shape));
        Self {
            guide,
            orientations,
            exact,
            seed: scramble(seed),
            slack: SLACK,
            wall: Plane::EMPTY,
            hints: Hints::default(),
            graph: Graph::new(),
            activations: Activations::default(),
        }
    }

    /// What the library alone says. An open position comes with its region, and no moves yet.
    pub fn consult(&mut self, library: &Library, position: &Position) -> Finding {
        self.graph.survey(&self.orientations, position);
        if self.graph.hopeless {
            return Finding::Lost;
        }
        let mut fits = library.fits(
            &self.graph.live_stones,
            &(position.open | self.wall),
            position.claims_left + self.slack,
        );
        if !self.wall.is_empty() {
            // The further a card reaches into the wall, the slower it counts.
            for fit in &mut fits {
                let outside = (library.index().envelope(fit) & self.wall).len();
                if outside > 0 {
                    fit.height = fit.height.max(position.claims_left) + 1 + outside.ilog2() / 2;
                }
            }
        }
        let slow: Vec<Fit> = fits.extract_if(.., |fit| fit.height > position.claims_left).collect();
        let mut region = position.free();
        if position.to_move == Player::Maker {
            if let Some(fit) =
                fits.iter().min_by_key(|fit| (fit.height, library.deck().statement(fit.node).envelope.len()))
            {
                return Finding::Card(library.place(fit));
            }
        } else if !fits.is_empty() {
            region = must_play(library, &fits, region);
            if region.is_empty() {
                return Finding::Cover(lowest_cover(library, fits, position.free()));
            }
        }
        self.hints = Hints::new(library, position, slow, region);
        if position.maker.len() <= SYMMETRIC_STONES {
            region = region & position.distinct_free();
        }
        if region.is_empty() || position.claims_left == 0 {
            return Finding::Lost;
        }
        Finding::Open(Choices { estimate: None, region, moves: Vec::new(), hinted: Vec::new() })
    }

    /// A claim after which known cards answer every reply, with those cards.
    pub fn winning_claim(
        &mut self,
        library: &Library,
        position: &Position,
        claims: impl IntoIterator<Item = Spot>,
    ) -> Option<(Spot, Vec<Child>)> {
        self.graph.survey(&self.orientations, position);
        claims.into_iter().find_map(|claim| {
            let (mut stones, mut free) = (self.graph.live_stones, position.free());
            stones.insert(claim);
            free.remove(claim);
            let fits = library.fits(&stones, &position.open, position.claims_left.checked_sub(1)?);
            (!fits.is_empty() && must_play(library, &fits, free).is_empty())
                .then(|| (claim, lowest_cover(library, fits, free)))
        })
    }

    /// Lists up to `width` moves of the position that was last consulted.
    pub fn order(&mut self, position: &Position, choices: &mut Choices, width: usize) {
        let count = choices.region.len() as usize;
        if count == 1 {
            choices.moves.extend(choices.region.iter().map(|spot| (spot, 1.0)));
            return;
        }
        let chance = self.judge();
        choices.estimate = Some(self.hints.estimate(chance));
        let (moves, key) = (&mut choices.moves, position.key() ^ self.seed);
        let noise = |spot: Spot| NOISE * (scramble(key ^ spot.index() as u64) as u16 as f32 / 65536.0);
        let seen = self
            .graph
            .spots
            .iter()
            .zip(&self.activations.scores)
            .filter(|(spot, _)| choices.region.contains(**spot));
        moves.extend(seen.map(|(&spot, score)| (spot, score * TRUST + noise(spot))));
        if moves.len() < width.min(count) {
            let floor = moves.iter().map(|&(_, score)| score).fold(0.0, f32::min) - UNSEEN_GAP;
            let unseen = choices.region.iter().filter(|&spot| self.graph.vertex(spot).is_none());
            let stones = if position.maker.is_empty() { &choices.region } else { &position.maker };
            moves.extend(unseen.map(|spot| (spot, floor - mean_distance(spot, stones))));
        }
        self.hints.reorder(moves, &choices.region);
        choices.hinted = std::mem::take(&mut self.hints.pivots);
        let best_first = |a: &(Spot, f32), b: &(Spot, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        let best = moves.iter().map(|&(_, score)| score).fold(f32::MIN, f32::max);
        moves.iter_mut().for_each(|(_, score)| *score = (*score - best).max(-20.0).exp());
        let total: f32 = moves.iter().map(|&(_, odds)| odds).sum();
        if moves.len() > width {
            moves.select_nth_unstable_by(width, best_first);
            moves.truncate(width);
        }
        moves.sort_unstable_by(best_first);
        moves.iter_mut().for_each(|(_, odds)| *odds /= total);
    }

    /// Maker's stones that still count, and the claims that the guide likes best.
    pub fn likely_claims(&mut self, position: &Position, count: usize) -> (Plane, Vec<Spot>) {
        self.graph.survey(&self.orientations, position);
        self.hints = Hints::default();
        let mut choices =
            Choices { estimate: None, region: position.free(), moves: Vec::new(), hinted: Vec::new() };
        self.order(position, &mut choices, count);
        (self.graph.live_stones, choices.moves.into_iter().map(|(spot, _)| spot).collect())
    }

    /// The guide's chance that Maker wins.
    pub fn estimate(&mut self, position: &Position) -> f32 {
        self.graph.survey(&self.orientations, position);
        if self.graph.hopeless { 0.0 } else { self.judge() }
    }

    fn judge(&mut self) -> f32 {
        self.guide.judge(&self.orientations, self.exact, &mut self.graph, &mut self.activations);
        // Weights from a user's file may overflow.
        if self.activations.value.is_nan() { 0.5 } else { logistic(self.activations.value) }
    }
}

fn mean_distance(spot: Spot, others: &Plane) -> f32 {
    let distance =
        |other: Spot| spot.cell().x.abs_diff(other.cell().x) + spot.cell().y.abs_diff(other.cell().y);
    others.iter().map(distance).sum::<u32>() as f32 / others.len() as f32
}
