//! Games of the search against itself, from the bases alone, which give the guide its samples.
//!
//! The number of claims allowed follows the game, so that it stays close: a position teaches most
//! where one claim more or less decides it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::openings::{first_claim, stuck_position};
use crate::kernel::Game;
use crate::search::board::{Player, Position, Spot};
use crate::search::guide::{Guide, Sample};
use crate::search::maker::examiner::{Examiner, Finding};
use crate::search::maker::library::Library;
use crate::search::maker::library::memo::Memo;
use crate::search::maker::solver::{Solver, Standing};
use crate::search::maker::tree::node::Aim;
use crate::search::plumbing::sort_by_number;
use crate::search::tuning::training::*;

const WITHIN_LIMITS: &str = "a library of this size is within every limit";

/// One thread's player. It keeps its cards from game to game.
pub(crate) struct SelfPlay {
    game: Game,
    /// Where every game starts or descends from, if not on a board of random size.
    root: Option<Position>,
    solver: Solver,
    /// Starts for later games.
    stuck: Vec<Position>,
    random: Xoshiro256PlusPlus,
}

/// The samples of one turn, for different numbers of claims left.
struct Turn {
    samples: Vec<Sample>,
    /// Whether the move played was one that the search favoured.
    sound: bool,
}

impl SelfPlay {
    pub fn new(game: &Game, root: Option<Position>, seed: u64) -> Self {
        Self {
            game: game.clone(),
            root,
            solver: Solver::new(Library::new(game)),
            stuck: Vec::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// The chance that a guide gives Maker at the root, in the longest game.
    pub fn chance(&self, guide: &Guide) -> Option<f32> {
        let root = self.root?;
        let root = root.with_claims(self.claims_left(&root, longest_game(&self.game)));
        Some(Examiner::new(guide, &self.game, 0).estimate(&root))
    }

    /// What Maker has left of a game's claims, but at least enough for a copy.
    fn claims_left(&self, position: &Position, in_all: u32) -> u32 {
        in_all.saturating_sub(position.maker.len()).max(self.game.fewest_cells() as u32)
    }

    /// Plays one game, or as much of it as comes before `is_over`.
    pub fn play(&mut self, guide: &Guide, steps: u64, is_over: &dyn Fn() -> bool) -> Vec<Sample> {
        self.solver.tree.clear();
        let mut library = self.solver.library_mut();
        if library.len() > LIBRARY_CARDS[usize::from(self.game.both_build())] {
            library.halve(&mut []).expect(WITHIN_LIMITS);
            library.enter(usize::MAX);
        }
        drop(library);
        let mut examiner = Examiner::new(guide, &self.game, self.random.random());
        // The guide must learn to do without hints.
        examiner.slack = 0;
        let mut samples = with_hindsight(self.turns(&mut examiner, steps, is_over));
        let implied: Vec<Sample> =
            samples.iter().step_by(2).filter_map(|sample| sample.implied(&mut self.random)).collect();
        samples.extend(implied);
        samples
    }

    fn turns(&mut self, examiner: &mut Examiner, steps: u64, is_over: &dyn Fn() -> bool) -> Vec<Turn> {
        let size = self.game.fewest_cells() as u32;
        let mut position = self.opening(examiner, steps);
        let most_claims =
            longest_game(&self.game) - (2 * size + 1) + self.random.random_range(0..=2 * size + 1);
        // The chance for Maker at which this game is kept.
        let balance = self.random.random_range(0.25..0.75);
        let (mut turns, mut errors, mut needs_balancing) = (Vec::new(), 0, true);
        loop {
            let limit = self.claims_left(&position, most_claims);
            if needs_balancing {
                position = balanced(examiner, position, balance, limit);
            }
            let mut samples = self.weigh(examiner, &mut position, limit, steps);
            sort_by_number(&mut samples, |sample| sample.position.claims_left);
            let with_most_claims = samples[samples.len() - 1].value;
            let wins_at_once = samples[0].value == 1.0 && examiner.has_threat(&position);
            let (hopeless, solved) = (with_most_claims < DECIDED[0] / 2.0, with_most_claims == 1.0);
            let wander = self.random.random_bool(WANDER[position.to_move as usize]);
            let favoured = self.favoured(&position, &samples).filter(|_| !wander);
            let spot = favoured.map(|(spot, _)| spot).or_else(|| self.wander(examiner, &position));
            let errs = hopeless
                && position.to_move == Player::Breaker
                && position.claims_left == limit
                && errors < MOST_ERRORS
                && self.random.random_bool(MERCY);
            errors += u32::from(errs);
            turns.push(Turn { samples, sound: !errs && favoured.is_some_and(|(_, sound)| sound) });

            let resigned = (solved || hopeless && !errs) && self.random.random_bool(RESIGN);
            // The survey takes no note of a copy that Maker has finished, so a race must end before that.
            let is_raced = self.game.both_build() && position.to_move == Player::Maker && wins_at_once;
            let ended = is_raced || position.claims_left <= 2 || resigned || is_over();
            let Some(spot) = spot.filter(|_| !ended) else { return turns };
            needs_balancing = wander || hopeless;
            if errs {
                position = self.after_error(examiner, position, balance);
            } else {
                position.play(spot);
            }
        }
    }

    /// The position after the poor reply, or the pass, that brings Maker's chance nearest to `balance`.
    /// Without such help an untrained guide would see no wins.
    fn after_error(&mut self, examiner: &mut Examiner, position: Position, balance: f32) -> Position {
        let mut replies = examiner.likely_claims(&position, 60).1;
        let replies = replies.partial_shuffle(&mut self.random, ERRORS_WEIGHED).0;
        let miss = |&spot: &Spot| {
            let mut next = position;
            next.play(spot);
            (next, (examiner.estimate(&next) - balance).abs())
        };
        let nearest =
            replies.iter().chain([&Spot::OUT_OF_REACH]).map(miss).min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map_or(position, |(next, _)| next)
    }

    /// A move drawn from those that the search liked, and whether it was among the best. The samples
    /// are in order of their claims.
    fn favoured(&mut self, position: &Position, samples: &[Sample]) -> Option<(Spot, bool)> {
        let (fewest, most) = (&samples[0], &samples[samples.len() - 1]);
        // A known win teaches less than the hunt for a faster one.
        let hunt = most.value == 1.0
            && !fewest.policy.is_empty()
            && fewest.value > 0.01
            && self.random.random_bool(HUNT);
        let policy = if position.to_move == Player::Maker && !hunt { &most.policy } else { &fewest.policy };
        // The first moves are drawn more evenly, so that games differ.
        let sharpness = if position.maker.len() <= 3 { 1.0 } else { 2.0 };
        let &(spot, weight) =
            policy.choose_weighted(&mut self.random, |&(_, weight)| libm::powf(weight, sharpness)).ok()?;
        Some((spot, weight > SOUND_SHARE * policy.iter().map(|&(_, weight)| weight).fold(0.0, f32::max)))
    }

    fn opening(&mut self, examiner: &mut Examiner, steps: u64) -> Position {
        let first = self.root.unwrap_or_else(|| first_claim(&self.game, &mut self.random));
        if !self.random.random_bool(STUCK_SHARE) {
            return first;
        }
        if self.stuck.is_empty() {
            let most_claims = longest_game(&self.game) - 2;
            let root = balanced(examiner, first, self.random.random_range(0.1..0.6), most_claims);
            self.solver.solve(examiner, &root, Aim::Prove, STUCK_MOVES * steps).expect(WITHIN_LIMITS);
            self.stuck
                .resize_with(STUCK_STARTS, || stuck_position(&self.solver.tree, root, &mut self.random));
            self.solver.tree.clear();
        }
        self.stuck.pop().unwrap_or(first)
    }

    /// Searches the position, and again with a claim more or less while it is one-sided.
    fn weigh(
        &mut self,
        examiner: &mut Examiner,
        position: &mut Position,
        limit: u32,
        steps: u64,
    ) -> Vec<Sample> {
        let mut samples: Vec<Sample> = Vec::new();
        loop {
            let (sample, height) = self.search(examiner, position, steps);
            let is_second_loss = samples.len() == 1 && samples[0].value < DECIDED[0];
            let next = match sample.value {
                value if value > DECIDED[1] => height.unwrap_or(position.claims_left) - 1,
                value if value < DECIDED[0] => {
                    limit.min(position.claims_left + if is_second_loss { 3 } else { 1 })
                }
                _ => position.claims_left,
            };
            samples.push(sample);
            let is_known = samples.iter().any(|sample| sample.position.claims_left == next);
            if next == 0 || samples.len() == 3 || is_known {
                return samples;
            }
            position.claims_left = next;
        }
    }

    /// What a short search concludes, and the height of the card if it finds one.
    fn search(&mut self, examiner: &mut Examiner, position: &Position, steps: u64) -> (Sample, Option<u32>) {
        let region = examiner.forced_region(&self.solver.library(), position);
        self.solver.tree.remove(position);
        examiner.shuffled = Some(position.key());
        let mut standing = self.solver.solve(examiner, position, Aim::Play, steps).expect(WITHIN_LIMITS);
        examiner.shuffled = None;
        // Cards for early positions give later games exact results. Few searches may run long.
        let extensions = (1.5 / self.random.random_range(0.02..1.0_f32)) as u32;
        for _ in 0..extensions {
            if !matches!(standing, Standing::Open)
                || self.solver.tree.node(position).is_none_or(|node| node.value < PROMISING)
            {
                break;
            }
            standing = self.solver.solve(examiner, position, Aim::Prove, steps / 2).expect(WITHIN_LIMITS);
        }
        let (library, tree) = (self.solver.library(), &self.solver.tree);
        let visits = |position: &Position| {
            let edges = tree.node(position).into_iter().flat_map(|node| node.edges);
            edges.map(|edge| (edge.spot, (edge.visits as f32 - 0.7).max(0.0))).collect()
        };
        let (value, policy, height) = match standing {
            Standing::Won(win) => {
                let pivot = library.pivot(win.child);
                let policy = if position.maker.contains(pivot) { Vec::new() } else { vec![(pivot, 1.0)] };
                (1.0, policy, Some(win.height))
            }
            Standing::Covered(cover) => (
                1.0,
                Vec::new(),
                cover.children.iter().map(|child| library.deck().statement(child.node).height).max(),
            ),
            Standing::Lost => (0.0, Vec::new(), None),
            Standing::Open => (tree.node(position).map_or(0.5, |node| node.value), visits(position), None),
        };
        (Sample { position: *position, region, value, policy }, height)
    }

    /// A plausible move that the search may not have favoured.
    fn wander(&mut self, examiner: &mut Examiner, position: &Position) -> Option<Spot> {
        let Finding::Open(mut choices) = examiner.consult(&self.solver.library(), position, Memo::default())
        else {
            return None;
        };
        examiner.order(position, &mut choices, 40);
        let chosen = choices.moves.choose_weighted(&mut self.random, |&(_, prior)| libm::powf(prior, 0.3));
        chosen.ok().map(|&(spot, _)| spot)
    }
}

/// The most claims that Maker gets in a game.
fn longest_game(game: &Game) -> u32 {
    4 * game.fewest_cells() as u32 + 2 + if game.both_build() { BLOCKING_CLAIMS } else { 0 }
}

/// The position with the fewest claims, up to `limit`, at which the guide gives Maker more than this chance.
fn balanced(examiner: &mut Examiner, position: Position, chance: f32, limit: u32) -> Position {
    let is_enough = |&claims: &u32| examiner.estimate(&position.with_claims(claims)) > chance;
    position.with_claims((1..limit).find(is_enough).unwrap_or(limit))
}

/// Blends each value with that of the next turn, for the same number of claims in all.
fn with_hindsight(mut turns: Vec<Turn>) -> Vec<Sample> {
    let total = |position: &Position| position.claims_left + position.maker.len();
    for index in (1..turns.len()).rev() {
        let [turn, next] = turns.get_disjoint_mut([index - 1, index]).expect("the two differ");
        let is_open = |sample: &&mut Sample| turn.sound && sample.value > 0.0 && sample.value < 1.0;
        for sample in turn.samples.iter_mut().filter(is_open) {
            let claims = total(&sample.position);
            if let Some(later) = next.samples.iter().find(|later| total(&later.position) == claims) {
                sample.value += HINDSIGHT * (later.value - sample.value);
            }
        }
    }
    turns.into_iter().flat_map(|turn| turn.samples).collect()
}
