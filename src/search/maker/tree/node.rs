//! One open position: what its moves seem to be worth, and which of them to try next.

use super::line::Move;
use crate::search::board::{Plane, Player, Position, Spot, scramble};
use crate::search::guide::times_odds;
use crate::search::maker::examiner::Choices;
use crate::search::maker::library::memo::Memo;
use crate::search::tuning::{haste, tree::*};

/// Whether to seek the best move, or any move that wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Play,
    Prove,
    /// To prove in the strong game, where a win may be a chain of threats too long for the guide to see.
    Race,
}

/// What a position tells the one before it.
#[derive(Clone, Copy)]
pub(crate) enum Report {
    Chance(f32),
    Lost,
}

#[derive(Clone, Default)]
pub(crate) struct Node {
    pub edges: Box<[Edge]>,
    pub visits: u32,
    /// The chance that Maker wins.
    pub value: f32,
    pub memo: Memo,
    /// The guide's guess and its weight, which is next to nothing if the guide was not asked.
    estimate: (f32, f32),
    /// The factor on Maker's odds for leaving Breaker so many replies.
    quiet_penalty: f32,
    /// After this many visits it is looked at again, for new cards and for more moves.
    review_at: u32,
    /// Whether every move that is worth trying has an edge.
    complete: bool,
    /// Whether a search elsewhere has found it lost.
    given_up: bool,
    lost: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    pub spot: Spot,
    pub visits: u32,
    /// The guide's chance that it is the best move.
    prior: f32,
    value: f32,
    /// Threads that are below it now.
    busy: u8,
    /// Whether it is the pivot of a card that nearly fits.
    hinted: bool,
    pub lost: bool,
    /// After a reply, the claims that Maker sets aside.
    pub haste: u8,
}

/// A chance that Maker wins, as the player to move sees it. It is its own inverse.
fn for_player(player: Player, value: f32) -> f32 {
    if player == Player::Maker { value } else { 1.0 - value }
}

/// The standard deviation of a win or loss with this chance.
fn spread(chance: f32) -> f32 {
    (chance * (1.0 - chance)).max(0.0).sqrt()
}

/// Maker's chance with the claims that were set aside, from that without them.
fn with_spare(chance: f32, haste: u8) -> f32 {
    times_odds(chance, libm::expf(haste::SPARE_CLAIM_BONUS * f32::from(haste)))
}

impl Edge {
    /// The position that it leads to.
    pub fn follow(&self, mut position: Position) -> Position {
        position.play(self.spot);
        position.sparing(position.spare_claims + u32::from(self.haste))
    }

    /// Takes the report on the position that it led to with this haste. If that goes badly, Maker gets a claim back.
    fn take(&mut self, haste: u8, report: Report) {
        let [first, last] = haste::TOO_HASTY;
        let too_hasty = first + (last - first) * self.load() / (self.load() + haste::PATIENCE);
        (self.value, self.haste) = match report {
            Report::Chance(chance) if haste == 0 => (chance, 0),
            Report::Chance(chance) if chance >= too_hasty => (with_spare(chance, haste), haste),
            Report::Lost if haste == 0 => {
                self.lost = true;
                (0.0, 0)
            }
            _ => (with_spare(too_hasty, haste), haste - 1),
        };
    }

    /// The visits that it will have had, with those under way and one more.
    fn load(&self) -> f32 {
        self.visits as f32 + f32::from(self.busy) + 1.0
    }
}

impl Node {
    /// Takes a new list of moves, and keeps what is known of those that it had.
    pub fn open(&mut self, player: Player, choices: &Choices, known: Option<(f32, f32)>) -> Report {
        let edge = |&(spot, prior): &(Spot, f32)| {
            let old = self.edges.iter().find(|edge| edge.spot == spot).copied().unwrap_or_default();
            Edge { spot, prior, hinted: choices.hinted.contains(&spot), ..old }
        };
        self.edges = choices.moves.iter().map(edge).collect();
        self.memo = choices.memo;
        let moves = choices.region.len();
        self.complete = self.edges.len() == moves as usize;
        self.quiet_penalty = if player == Player::Breaker {
            libm::powf(moves.min(MOST_REPLIES) as f32, -QUIET_PENALTY)
        } else {
            1.0
        };
        self.given_up = known.is_some_and(|(chance, _)| chance == 0.0);
        self.estimate = known.or(choices.estimate.map(|estimate| (estimate, 1.0))).unwrap_or((0.5, 1e-6));
        self.review_at = self.visits.saturating_add(2).saturating_mul(REVIEW_GROWTH);
        self.update(player)
    }

    pub fn record(&mut self, player: Player, made: &Move, visits: u32, report: Report) -> Report {
        if let Some(edge) = self.edges.iter_mut().find(|edge| edge.spot == made.spot) {
            edge.take(made.haste, report);
            (edge.visits, edge.busy) = (edge.visits.saturating_add(visits), edge.busy.saturating_sub(1));
        }
        self.count(visits);
        self.update(player)
    }

    /// Keeps only the replies inside a winning card's envelope.
    pub fn close_replies(&mut self, envelope: &Plane) -> Report {
        self.edges = self.edges.iter().filter(|edge| envelope.contains(edge.spot)).copied().collect();
        let total: f32 = self.edges.iter().map(|edge| edge.prior).sum();
        self.edges.iter_mut().for_each(|edge| edge.prior /= total);
        self.count(1);
        self.update(Player::Breaker)
    }

    /// The count stays below the last possible review, or that would never end.
    fn count(&mut self, visits: u32) {
        self.visits = self.visits.saturating_add(visits).min(u32::MAX - 1);
    }

    /// How many moves the next look should list.
    pub fn width(&self) -> usize {
        let lost = self.edges.iter().filter(|edge| edge.lost).count();
        (FIRST_WIDTH + (WIDENING * libm::cbrtf(self.visits as f32)) as usize + 2 * lost).max(self.edges.len())
    }

    /// The move to try next, or `None` if the position itself needs another look.
    pub fn choose(&mut self, player: Player, aim: Aim) -> Option<Edge> {
        if self.visits >= self.review_at || self.lost {
            return None;
        }
        let detour = match (player, aim) {
            (Player::Maker, Aim::Prove) => self.hinted_claim(),
            (Player::Maker, Aim::Race) => self.neglected_claim().or_else(|| self.hinted_claim()),
            _ => None,
        };
        let index = detour.or_else(|| self.most_promising(player, aim))?;
        let edge = &mut self.edges[index];
        edge.busy = edge.busy.saturating_add(1);
        Some(*edge)
    }

    fn best(&self, score: impl Fn(&Edge) -> Option<f32>) -> Option<usize> {
        let open = self.edges.iter().enumerate().filter(|(_, edge)| !edge.lost);
        let scores = open.filter_map(|(index, edge)| Some((index, score(edge)?)));
        scores.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
    }

    /// A number from 0 to 1, which is new at each visit.
    fn lot(&self) -> f32 {
        scramble(self.visits.into()) as u32 as f32 / u32::MAX as f32
    }

    /// The longer Maker has been failing, the more visits go to other claims than the best.
    fn neglected_claim(&self) -> Option<usize> {
        let patience = self.visits as f32 / (self.visits as f32 + BROAD_AFTER);
        if self.lot() >= BROAD_SHARE * (1.0 - self.value / BROAD_BELOW) * patience {
            return None;
        }
        self.best(|edge| {
            let value = if edge.visits == 0 { self.value } else { edge.value } + 0.005;
            Some(value * value * (edge.prior + 1e-4).sqrt().sqrt() / edge.load())
        })
    }

    /// While Maker is failing, some visits go to the pivots of cards that nearly fit.
    fn hinted_claim(&self) -> Option<usize> {
        if 1.0 - self.lot() >= HINT_SHARE * (1.0 - self.value) {
            return None;
        }
        let alive = |edge: &Edge| edge.visits == 0 || edge.value > HINT_FLOOR * self.value;
        self.best(|edge| (edge.hinted && alive(edge)).then(|| (edge.value + 0.01) / edge.load()))
    }

    /// The PUCT rule: a move's value, plus a bonus for being likely and little tried.
    fn most_promising(&self, player: Player, aim: Aim) -> Option<usize> {
        let own = for_player(player, self.value);
        let doubt = 2.0 * spread(own) + LEAST_DOUBT;
        let mut boldness = match aim {
            Aim::Play => PLAYING_BOLDNESS,
            Aim::Prove => PROVING_BOLDNESS,
            Aim::Race => RACING_BOLDNESS,
        }[player as usize];
        // One winning move is enough for a proof: spreading over several would finish none.
        if player == Player::Maker && aim != Aim::Play {
            boldness *= ((1.0 - own) / CONTENT_BELOW).min(1.0);
        }
        let (mut visits, mut tried) = (1.0, 0.0);
        for edge in self.edges.iter().filter(|edge| edge.visits > 0 && !edge.lost) {
            (visits, tried) = (visits + edge.visits as f32, tried + edge.prior);
        }
        let (untried, bonus) =
            (own - UNTRIED_PENALTY * doubt * tried.sqrt(), doubt * boldness * visits.sqrt());
        self.best(|edge| {
            let value = if edge.visits == 0 { untried } else { for_player(player, edge.value) };
            Some(value + (bonus * edge.prior - doubt * f32::from(edge.busy)) / edge.load())
        })
    }

    /// Works out the position's standing from its moves'. Maker has lost if every claim has, or if one
    /// reply wins for Breaker.
    fn update(&mut self, player: Player) -> Report {
        self.lost = match player {
            _ if self.given_up => true,
            Player::Maker => self.complete && self.edges.iter().all(|edge| edge.lost),
            Player::Breaker => self.edges.iter().any(|edge| edge.lost),
        };
        if self.lost {
            self.value = 0.0;
            return Report::Lost;
        }
        // The player will not choose a poor move, so a plain average by visits is too low. A second
        // average discounts each move by how far it lies behind the first, and by how sure that is.
        let mean = self.average(player, |_, visits| visits);
        let scale = 1.0 / (spread(mean) + 0.02);
        let weight = |value: f32, visits: f32| {
            let shortfall = (mean - value).max(0.0) * scale;
            visits / (1.0 + shortfall * shortfall * visits.sqrt())
        };
        self.value = for_player(player, self.average(player, weight));
        Report::Chance(times_odds(self.value, self.quiet_penalty))
    }

    /// The player's chance, averaged over the estimate and the moves, weighted by value and visits.
    fn average(&self, player: Player, weight: impl Fn(f32, f32) -> f32) -> f32 {
        let (estimate, mut total) = self.estimate;
        let mut sum = total * for_player(player, estimate);
        for edge in self.edges.iter().filter(|edge| edge.visits > 0) {
            let value = for_player(player, edge.value);
            let weight = weight(value, edge.visits as f32);
            (sum, total) = (sum + weight * value, total + weight);
        }
        sum / total
    }
}
