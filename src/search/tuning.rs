//! The constants that steer Maker's search, `minimize` and training. None can make a result wrong,
//! only slow or large. The network's sizes and scales stand beside it, as a guide's file depends on them.

/// Choosing a new card's children.
pub(super) mod cover {
    /// At most this many cards are weighed, besides those that a cover cannot do without.
    pub const CANDIDATES: usize = 64;
    /// What a cell more in the new envelope costs, where a child costs 1.
    pub const ENVELOPE_CELL_COST: f32 = 0.3;
    /// What a stone more in the new requirement costs.
    pub const REQUIRED_STONE_COST: f32 = 2.0;
}

/// Ordering a position's moves. Scores are log-odds.
pub(super) mod ordering {
    /// With fewer copies than this that hold two stones, the guide also links those that hold one.
    pub const FEW_STRONG_COPIES: usize = 16;
    /// It links a copy of Breaker's that holds two stones, or lacks at most this many.
    pub const URGENT_LACKING: u32 = 2;
    /// The guide's scores are multiplied by this, as it is too sure of itself.
    pub const TRUST: f32 = 0.85;
    /// The most that the seed changes a score.
    pub const NOISE: f32 = 0.05;
    /// How far the cells that the guide does not see rank below those that it does.
    pub const UNSEEN_GAP: f32 = 1.0;
    /// Symmetric moves are sought only while Maker has at most this many stones.
    pub const SYMMETRIC_STONES: u32 = 4;
}

/// Using cards that nearly fit. Bonuses are log-odds.
pub(super) mod hints {
    /// A card may be this many claims too slow,
    pub const SLACK: u32 = 3;
    /// or reach this far past the board's edge.
    pub const WALL_DEPTH: i32 = 2;
    /// For a slow card's pivot.
    pub const CLAIM_BONUS: f32 = 1.0;
    /// For a reply that no slow card answers.
    pub const REPLY_BONUS: f32 = 2.0;
    /// For a position that slow cards win,
    pub const VALUE_BONUS: f32 = 1.0;
    /// and the share of that which is left after each claim too many.
    pub const VALUE_DECAY: f32 = 0.7;
}

/// Choosing where in the tree to look next.
pub(super) mod tree {
    /// The moves listed at a position's first visit,
    pub const FIRST_WIDTH: usize = 5;
    /// and how many more for each unit of the cube root of its visits.
    pub const WIDENING: f32 = 1.5;
    /// A position is matched against the library again when its visits have grown by this factor.
    pub const REVIEW_GROWTH: u32 = 3;
    /// A thread stays one more step below a move for each so many visits of its position.
    pub const VISITS_FOR_A_STAY: u32 = 64;
    /// Boldness is the weight of exploration in the PUCT rule: the higher, the sooner a move that is
    /// likely but little tried gets a visit. These are for Maker and for Breaker. A proof wants one
    /// reply finished before the next.
    pub const PROVING_BOLDNESS: [f32; 2] = [0.7, 0.3];
    pub const RACING_BOLDNESS: [f32; 2] = [1.0, 0.3];
    pub const PLAYING_BOLDNESS: [f32; 2] = [0.8, 0.5];
    /// Keeps some exploration where the result seems certain.
    pub const LEAST_DOUBT: f32 = 0.05;
    /// When proving, Maker's exploration fades as the chance of failing falls below this.
    pub const CONTENT_BELOW: f32 = 0.8;
    /// How much worse than its position an untried move is assumed to be.
    pub const UNTRIED_PENALTY: f32 = 0.15;
    /// The odds of a claim are divided by the number of its replies to this power,
    pub const QUIET_PENALTY: f32 = 0.12;
    /// counting at most this many.
    pub const MOST_REPLIES: u32 = 60;
    /// Where Maker fails, this share of the visits follows slow cards,
    pub const HINT_SHARE: f32 = 0.4;
    /// as long as they keep this share of the position's chance.
    pub const HINT_FLOOR: f32 = 0.3;
    /// In a race, up to this share of the visits is spread over Maker's claims,
    pub const BROAD_SHARE: f32 = 0.25;
    /// as Maker's chance falls below this,
    pub const BROAD_BELOW: f32 = 0.7;
    /// and half of that after so many visits.
    pub const BROAD_AFTER: f32 = 2000.0;
}

/// Winning sooner than is needed. In the strong game most replies lose at once, and a search that is in no hurry
/// answers them with long proofs.
pub(super) mod haste {
    /// After a reply that leaves Maker this chance,
    pub const EASY: f32 = 0.95;
    /// claims are set aside for as long as this chance remains,
    pub const STILL_EASY: f32 = 0.88;
    /// but no more than these.
    pub const MOST_CLAIMS: u32 = 20;
    /// Below this chance, Maker gets one back: at a reply's first visit, and after very many. Without the rise, a
    /// reply that is hard only for lack of claims could hold up a search for good.
    pub const TOO_HASTY: [f32; 2] = [0.4, 0.9];
    /// Half of the rise comes within this many visits.
    pub const PATIENCE: f32 = 50_000.0;
    /// What a claim that is set aside is worth, in log-odds.
    pub const SPARE_CLAIM_BONUS: f32 = 1.2;
}

/// Running a search.
pub(super) mod running {
    /// Without a bound, the first attempt has this many claims for each cell of the shape.
    pub const CLAIMS_FOR_EACH_CELL: u32 = 4;
    /// The steps taken before the other threads are woken.
    pub const SOLO_STEPS: u64 = 64;
    /// The steps of each thread between looks at the clock and the memory.
    pub const SLICE_STEPS: u64 = 512;
    /// On several threads, a slice grows to this many times as long.
    pub const LONGEST_SLICE: u64 = 6;
    /// The most steps that a thread takes before it starts from the root again.
    pub const DIVE_STEPS: u64 = 32;
    /// The cards that are entered in the index between such looks.
    pub const SLICE_CARDS: usize = 8192;
    /// About what a card takes in the library, with its place in the index, in the weak game and the strong.
    pub const CARD_BYTES: [usize; 2] = [1500, 4000];
    /// Stones that lie far apart are tried in at most this many frames,
    pub const MOST_FRAMES: usize = 16;
    /// each around those that are this near its strongest stone.
    pub const GROUP_REACH: i32 = 7;
    /// A goal is left after this many nodes.
    pub const GOAL_NODES: u64 = 200_000;
    /// Keeps a checkpoint well within the limits on a file, in the weak game and the strong.
    pub const CHECKPOINT_CARDS: [usize; 2] = [500_000, 100_000];
    /// Keeps the count of all children within 32 bits. It takes hundreds of GiB to get here.
    pub const MAX_CARDS: usize = 1 << 27;
    /// A claim gets jobs if it has had this share of the visits of the most visited.
    pub const RIVAL_SHARE: f32 = 0.25;
}

/// Shrinking a proof.
pub(super) mod minimize {
    /// The pivots tried for each card, besides its own.
    pub const CLAIMS: usize = 8;
    /// What a card that a child adds to the proof costs, on the scale of [`super::maker::library::cover`].
    pub const CARD_COST: f32 = 100.0;
    /// Between plans that add as many cards: what a cell of the envelope costs,
    pub const CELL_BURDEN: f32 = 0.005;
    /// what a required stone costs,
    pub const STONE_BURDEN: f32 = 0.03;
    /// and the most that chance adds.
    pub const NOISE: f32 = 0.5;
    /// The chance, in each pass, that a card with children of its own gets a new search,
    pub const SEARCH_CHANCE: f64 = 0.15;
    /// its steps for each card that it might save,
    pub const SEARCH_STEPS: usize = 40;
    /// and the most steps.
    pub const MOST_SEARCH_STEPS: usize = 6000;
    /// One search in `n` gets `n` times those steps, up to this.
    pub const BOLDEST: f32 = 16.0;
    /// It gives up after this many rounds without gain, plus as many as the last gain took.
    pub const PATIENCE: u64 = 50;
}

/// Training a guide.
pub(super) mod training {
    /// Maker's share of the time, if both players' guides are trained.
    pub const MAKERS_SHARE: f64 = 0.75;
    /// The steps of search for each move of a game, at the start and at the end.
    pub const STEPS: [f32; 2] = [32.0, 88.0];
    /// Where a game stands, the guide's scores are multiplied by this,
    pub const SHUFFLED_TRUST: f32 = 0.7;
    /// chance adds this much to each on average,
    pub const SHUFFLE: f32 = 0.6;
    /// and this many more moves are listed. Or the guide would only ever confirm its own first choices.
    pub const SHUFFLED_WIDTH: usize = 6;
    /// Games are this much longer in the strong game, where Maker must block too.
    pub const BLOCKING_CLAIMS: u32 = 8;
    /// The share of games on the plane.
    pub const PLANE_SHARE: f64 = 0.45;
    /// The share of games that start where a proof is stuck.
    pub const STUCK_SHARE: f64 = 0.5;
    /// One search for a proof gives this many starts,
    pub const STUCK_STARTS: usize = 16;
    /// takes as many steps as this many moves of a game,
    pub const STUCK_MOVES: u64 = 80;
    /// and is followed until a position has had no more than a random number of visits up to this.
    pub const STUCK_VISITS: u32 = 200;
    /// Beyond these chances a position counts as decided, and the claims allowed change.
    pub const DECIDED: [f32; 2] = [0.12, 0.88];
    /// Above this chance a search goes on for a while, in the hope of a card.
    pub const PROMISING: f32 = 0.72;
    /// The chances that Maker and Breaker play a move that the search did not choose.
    pub const WANDER: [f64; 2] = [0.06, 0.12];
    /// The chance that Maker, with a win in hand, hunts for a faster one.
    pub const HUNT: f64 = 0.7;
    /// The chance that a game ends at each move once it is won or hopeless.
    pub const RESIGN: f64 = 0.15;
    /// The chance that Breaker errs on purpose where Maker has no hope,
    pub const MERCY: f64 = 0.5;
    /// the most such errors in a game,
    pub const MOST_ERRORS: u32 = 4;
    /// and the replies from which one is chosen.
    pub const ERRORS_WEIGHED: usize = 8;
    /// A move is sound if it had this share of the visits of the best.
    pub const SOUND_SHARE: f32 = 0.4;
    /// The share of a sample's value that comes from later in its game.
    pub const HINDSIGHT: f32 = 0.75;
    /// A player halves its library at this size, as matching would take most of its time: in the weak game and the strong.
    pub const LIBRARY_CARDS: [usize; 2] = [60_000, 20_000];
    /// The samples that each thread makes between lessons.
    pub const ROUND_SAMPLES: usize = 500;
    /// At least this many of the latest samples are kept.
    pub const WINDOW: usize = 30_000;
    pub const BATCH: usize = 256;
    /// How often a sample is learnt from, on average.
    pub const REUSE: usize = 6;
    /// At the start and at the end.
    pub const LEARNING_RATES: [f32; 2] = [8e-3, 2e-4];
    /// The size of a matrix's change, as a multiple of that rate.
    pub const MATRIX_RATE: f32 = 0.7;
    /// The share of the latest weights in their running mean.
    pub const SMOOTHING: f32 = 0.05;
    pub const VALUE_LOSS_WEIGHT: f32 = 2.0;
    pub const WEIGHT_DECAY: f32 = 0.03;
}

/// Taking turns between the two searches.
pub(super) mod solving {
    /// Work is counted, so that the clock never changes a search. A unit takes about a microsecond. This is
    /// the work of the first turn. Each turn is half as long again,
    pub const FIRST_WORK: i64 = 2_000;
    /// up to this.
    pub const MOST_WORK: i64 = 200_000;
    /// The work for one of Maker's nodes, and the copies through a cell that add one to it.
    pub const MAKER_NODE_WORK: i64 = 3;
    pub const COPIES_FOR_MORE_WORK: i64 = 3;
    /// While Breaker may yet win, the lower bound gets this many times less.
    pub const UNDECIDED_BOUND_SHARE: i64 = 6;
    /// The work for each smaller shape that Breaker's search tries first.
    pub const SMALLER_GAME_WORK: u64 = 100_000;
    /// The most moves of a position that are valued.
    pub const MOST_VALUED_CELLS: usize = 1024;
    /// The nodes that a failed search spends on seeing whether the other player wins.
    pub const SECOND_OPINION_NODES: u64 = 20_000;
}

/// Looking for a periodic pairing.
pub(super) mod pairing {
    /// This period is enough for every polyomino that Breaker can stop on the plane.
    pub const USUAL_PERIOD: u32 = 4;
    /// Longer shapes, and narrow boards, get one up to this.
    pub const MAX_PERIOD: u32 = 8;
    /// A board up to this long is left to the search for defences.
    pub const LONGEST_OPEN_SIDE: u32 = 32;
    /// One reply mends one pair, so it seldom helps against many stones.
    pub const MAX_REPLIES: usize = 16;
    /// The work for a period, over the square of its cells. A step is a look at one pair of one copy.
    pub const STEPS: usize = 200;
}
