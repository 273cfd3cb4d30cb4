//! Every tuned constant of the search. None can make a result wrong, only slow.

/// A cover weighs at most this many cards, besides those that it cannot do without.
pub(super) const COVER_CANDIDATES: usize = 64;
/// What a cell more in a new card's envelope costs, where a child costs 1.
pub(super) const ENVELOPE_CELL_COST: f32 = 0.3;
/// What a stone more in its requirement costs.
pub(super) const REQUIRED_STONE_COST: f32 = 2.0;
/// With fewer copies than this that hold two stones, the guide also looks at those that hold one.
pub(super) const FEW_STRONG_COPIES: usize = 16;
pub(super) const SCORE_NOISE: f32 = 0.05;
pub(super) const SYMMETRIC_STONES: u32 = 4;
pub(super) const UNSEEN_SCORE_GAP: f32 = 1.0;
pub(super) const FIRST_WIDTH: usize = 5;
pub(super) const REVIEW_GROWTH: u32 = 3;
pub(super) const VALUE_LOSS_WEIGHT: f32 = 1.5;
pub(super) const WEIGHT_DECAY: f32 = 0.01;

pub(super) struct Tune {
    pub cm: f32,
    pub cb: f32,
    pub floor: f32,
    pub content: f32,
    pub fpu: f32,
    pub growth: f32, pub hshare: f32, pub share: f32, pub pa: f32, pub pb: f32, pub from: f32, pub kappa: f32,
    pub growthb: f32,
    pub behind: f32,
    pub sharp: f32,
    pub slack: f32,
    pub hint: f32,
    pub hintv: f32,
    pub hintd: f32,
    pub look: f32,
}
pub(super) fn env(name: &str, default: f32) -> f32 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}
pub(super) fn tune() -> &'static Tune {
    static T: std::sync::LazyLock<Tune> = std::sync::LazyLock::new(|| Tune {
        cm: env("CM", 1.0),
        cb: env("CB", 0.3),
        floor: env("FLOOR", 0.05),
        content: env("CONTENT", 0.8),
        fpu: env("FPU", 0.15),
        growth: env("GROWTH", 0.0), hshare: env("HSHARE", 0.4), share: env("SHARE", 0.5), pa: env("PA", 0.3), pb: env("PB", 0.5), from: env("FROM", 20000.0), kappa: env("KAPPA", 0.08),
        growthb: env("GROWTHB", 0.0),
        behind: env("BEHIND", 1.0),
        sharp: env("SHARP", 0.85),
        slack: env("SLACK", 3.0),
        hint: env("HINT", 2.0),
        hintv: env("HINTV", 0.5),
        hintd: env("HINTD", 0.7),
        look: env("LOOK", 0.0),
    });
    &T
}
pub(super) const CHECKPOINT_CARDS: usize = 500_000;
pub(super) const MAX_CARDS: usize = 2_000_000;
pub(super) const SLICE_STEPS: u64 = 512;
pub(super) const SOLO_STEPS: u64 = 64;
pub(super) const CLAIMS_FOR_EACH_CELL: u32 = 4;
pub(super) const GOAL_NODES: u64 = 200_000;
pub(super) const PATIENCE: u64 = 50;
pub(super) mod training {
    pub const STEPS: u64 = 100;
    pub const ROUND_SAMPLES: usize = 500;
    pub const WINDOW: usize = 30_000;
    pub const BATCH: usize = 128;
    pub const REUSE: usize = 6;
    pub const LEARNING_RATES: [f32; 2] = [1.2e-3, 1e-4];
}
pub(super) const WALL_DEPTH: i32 = 2;
