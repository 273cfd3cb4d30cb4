//! The positions that are still open, and which of them to look at next.
//!
//! The tree holds only guesses. A position that is won leaves it, and lives on as a card.

use rustc_hash::FxHashMap;

use super::ordering::Choices;
use super::plane::{Plane, Spot};
use super::position::{Player, Position};
use super::tuning::{FIRST_WIDTH, REVIEW_GROWTH, tune};

/// Whether to seek the best move, or any move that wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Play,
    Prove,
}

/// Positions by their keys, so that transposed lines meet.
#[derive(Default)]
pub(super) struct Tree {
    nodes: FxHashMap<u64, Node>,
    edges: usize,
}

#[derive(Default)]
pub(super) struct Node {
    pub edges: Box<[Edge]>,
    pub visits: u32,
    /// The chance that Maker wins.
    pub value: f32,
    estimate: f32,
    odds: f32,
    /// After this many visits it is looked at again, for new cards and for more moves.
    review_at: u32,
    /// Whether every move that is worth trying has an edge.
    complete: bool,
    lost: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub spot: Spot,
    pub prior: f32,
    pub visits: u32,
    pub value: f32,
    /// Threads that are below it now.
    busy: u8,
    hinted: bool,
    lost: bool,
}

/// What a position tells the one before it.
#[derive(Clone, Copy)]
pub(super) enum Report {
    Chance(f32),
    Lost,
}

impl Tree {
    pub fn node(&self, position: &Position) -> Option<&Node> {
        self.nodes.get(&position.key())
    }

    /// Plays down to the position that most needs a look, and returns how many moves to list there.
    pub fn descend(&mut self, position: &mut Position, line: &mut Vec<Spot>, aim: Aim) -> usize {
        loop {
            let Some(node) = self.nodes.get_mut(&position.key()) else { return FIRST_WIDTH };
            let edge = if node.visits < node.review_at && !node.lost {
                node.choose(position.to_move, aim)
            } else {
                None
            };
            let Some(edge) = edge else { return node.width() };
            edge.busy = edge.busy.saturating_add(1);
            line.push(edge.spot);
            position.play(edge.spot);
        }
    }

    /// Enters a position's moves, and keeps what is known of those that it had.
    pub fn open(&mut self, position: &Position, choices: &Choices) -> Report {
        let node = self.nodes.entry(position.key()).or_default();
        let old = |spot: Spot| node.edges.iter().find(|edge| edge.spot == spot).copied();
        let new = |spot: Spot| Edge { spot, prior: 0.0, visits: 0, value: 0.0, busy: 0, hinted: false, lost: false };
        let listed =
            choices.moves.iter().map(|&(spot, prior)| Edge { prior, hinted: choices.hinted.contains(&spot), ..old(spot).unwrap_or(new(spot)) });
        let edges: Box<[Edge]> = listed.collect();
        self.edges = self.edges + edges.len() - node.edges.len();
        node.complete = edges.len() == choices.region.len() as usize;
        node.edges = edges;
        node.odds = if position.to_move == Player::Breaker { (choices.region.len().min(60) as f32).powf(-tune().kappa) } else { 1.0 };
        node.estimate = choices.estimate.unwrap_or(f32::NAN);
        node.review_at = (node.visits + 2).saturating_mul(REVIEW_GROWTH);
        node.update(position.to_move)
    }

    /// Takes note of what became of the move at `spot`.
    pub fn record(&mut self, position: &Position, spot: Spot, report: Report) -> Report {
        // Another thread may have won the position meanwhile.
        let Some(node) = self.nodes.get_mut(&position.key()) else { return Report::Chance(1.0) };
        if let Some(edge) = node.edges.iter_mut().find(|edge| edge.spot == spot) {
            (edge.value, edge.lost) = match report {
                Report::Chance(value) => (value, edge.lost),
                Report::Lost => (0.0, true),
            };
            (edge.visits, edge.busy) = (edge.visits.saturating_add(1), edge.busy.saturating_sub(1));
        }
        node.visits = node.visits.saturating_add(1).min(u32::MAX - 3);
        node.update(position.to_move)
    }

    /// Drops the replies that miss a winning card's envelope. If none is left, the position needs
    /// another look, with this many moves.
    pub fn close_replies(&mut self, position: &Position, envelope: &Plane) -> Result<Report, usize> {
        let node = self.nodes.get_mut(&position.key()).ok_or(FIRST_WIDTH)?;
        let mut edges: Box<[Edge]> =
            node.edges.iter().filter(|edge| envelope.contains(edge.spot)).copied().collect();
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        edges.iter_mut().for_each(|edge| edge.prior /= total);
        self.edges -= node.edges.len() - edges.len();
        node.edges = edges;
        node.visits = node.visits.saturating_add(1).min(u32::MAX - 3);
        if node.edges.is_empty() { Err(node.width()) } else { Ok(node.update(Player::Breaker)) }
    }

    pub fn remove(&mut self, position: &Position) {
        self.edges -= self.nodes.remove(&position.key()).map_or(0, |node| node.edges.len());
    }

    /// Forgets the less visited positions: at least half of them.
    pub fn shrink(&mut self) {
        let mut visits: Vec<u32> = self.nodes.values().map(|node| node.visits).collect();
        if !visits.is_empty() {
            let middle = visits.len() / 2;
            let threshold = *visits.select_nth_unstable(middle).1;
            // A new table, because removals would leave the old one full of tombstones.
            self.nodes = std::mem::take(&mut self.nodes)
                .into_iter()
                .filter(|(_, node)| node.visits > threshold)
                .collect();
            self.edges = self.nodes.values().map(|node| node.edges.len()).sum();
        }
    }

    /// The memory in use, with room for the table to double.
    pub fn bytes(&self) -> usize {
        let table = self.nodes.capacity() * size_of::<(u64, Node)>() * 8 / 7;
        let growth = if self.nodes.len() * 4 > self.nodes.capacity() * 3 { 2 * table } else { 0 };
        table + growth + self.edges * size_of::<Edge>() + 16 * self.nodes.len()
    }
}

/// A chance that Maker wins, as the player to move sees it. It is its own inverse.
fn for_player(player: Player, value: f32) -> f32 {
    if player == Player::Maker { value } else { 1.0 - value }
}

impl Node {
    fn width(&self) -> usize {
        let lost = self.edges.iter().filter(|edge| edge.lost).count();
        (FIRST_WIDTH + (1.5 * (self.visits as f32).cbrt()) as usize + 2 * lost).max(self.edges.len())
    }

    /// The PUCT rule: a move's value, plus a bonus for being likely and little tried.
    fn choose(&mut self, player: Player, aim: Aim) -> Option<&mut Edge> {
        let t = tune();
        let own = for_player(player, self.value);
        let visits = self.visits as f32;
        let turn = self.visits.wrapping_mul(0x9e37_79b9) as f32 / u32::MAX as f32;
        if player == Player::Maker && turn < t.share * (1.0 - own) * (1.0 - own) * visits / (visits + t.from) {
            let claim = |edge: &Edge| {
                let value = if edge.visits == 0 { own } else { edge.value };
                edge.prior.powf(t.pa) * (value + 0.002).powf(t.pb) / (edge.visits + 1 + u32::from(edge.busy)) as f32
            };
            let (_, edge) = self.edges.iter_mut().filter(|edge| !edge.lost).map(|edge| (claim(edge), edge)).max_by(|a, b| a.0.total_cmp(&b.0))?;
            return Some(edge);
        }
        if player == Player::Maker && 1.0 - turn < t.hshare * (1.0 - own) && self.edges.iter().any(|edge| edge.hinted && !edge.lost) {
            let claim = |edge: &Edge| (edge.value + 0.01) / (edge.visits + 1 + u32::from(edge.busy)) as f32;
            return self.edges.iter_mut().filter(|edge| edge.hinted && !edge.lost).max_by(|a, b| claim(a).total_cmp(&claim(b)));
        }
        let doubt = 2.0 * (own * (1.0 - own)).max(0.0).sqrt() + t.floor;
        let mut boldness = doubt * if player == Player::Maker { t.cm } else { t.cb };
        if aim == Aim::Prove && player == Player::Maker {
            // One winning move is enough: spreading over several would finish none.
            boldness *= ((1.0 - own) / t.content).min(1.0);
        }
        let (mut visits, mut tried) = (1.0, 0.0);
        for edge in self.edges.iter().filter(|edge| edge.visits > 0 && !edge.lost) {
            (visits, tried) = (visits + edge.visits as f32, tried + edge.prior);
        }
        let untried = own - t.fpu * doubt * tried.sqrt();
        let bonus = boldness
            * visits.sqrt()
            * (1.0 + visits / 200.0).powf(if player == Player::Maker { t.growth } else { t.growthb });
        let score = |edge: &Edge| {
            let (visits, busy) = (edge.visits as f32, f32::from(edge.busy));
            let value = if edge.visits == 0 { untried } else { for_player(player, edge.value) };
            value - doubt * busy / (1.0 + visits + busy) + bonus * edge.prior / (1.0 + visits + busy)
        };
        let mut best: Option<(f32, &mut Edge)> = None;
        for edge in self.edges.iter_mut().filter(|edge| !edge.lost) {
            let score = score(edge);
            if best.as_ref().is_none_or(|&(highest, _)| score > highest) {
                best = Some((score, edge));
            }
        }
        best.map(|(_, edge)| edge)
    }

    /// Averages the moves by their visits, with less weight on those that have fallen behind.
    fn update(&mut self, player: Player) -> Report {
        self.lost = match player {
            Player::Maker => self.complete && self.edges.iter().all(|edge| edge.lost),
            Player::Breaker => self.edges.iter().any(|edge| edge.lost),
        };
        if self.lost {
            self.value = 0.0;
            return Report::Lost;
        }
        let tried = self.edges.iter().filter(|edge| edge.visits > 0);
        let (mut sum, mut total) =
            if self.estimate.is_nan() { (0.5e-6, 1e-6) } else { (for_player(player, self.estimate), 1.0) };
        let mean = tried.clone().fold((sum, total), |(sum, total), edge| {
            (sum + edge.visits as f32 * for_player(player, edge.value), total + edge.visits as f32)
        });
        let mean = mean.0 / mean.1;
        let scale = tune().behind / ((mean * (1.0 - mean)).max(0.0).sqrt() + 0.02);
        for edge in tried {
            let value = for_player(player, edge.value);
            let lag = (mean - value).max(0.0) * scale;
            let weight = edge.visits as f32 / (1.0 + lag * lag * (edge.visits as f32).sqrt());
            (sum, total) = (sum + weight * value, total + weight);
        }
        self.value = for_player(player, sum / total);
        Report::Chance(self.value * self.odds / (self.value * self.odds + 1.0 - self.value))
    }
}
