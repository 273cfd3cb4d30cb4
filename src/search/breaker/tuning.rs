//! Every tuned constant of Breaker's search. None can make a result wrong, only slow or large.
//! They were tuned on positions of Snaky on 9×9. A size is a number of lines of a defence.

// The walk. Lengths that are not whole numbers are steps for each live copy.

/// A copy's weight when a walk starts.
pub const FIRST_WEIGHT: i32 = 2;
/// A step adds weight to one in this many of the copies that escape.
pub const BLAME_EVERY: usize = 6;
/// What a pair scores for each open copy that holds it, in quarters of a weight.
pub const REACH_BONUS: i32 = 5;
/// The steps for which a broken pair is not made again.
pub const REST_STEPS: u32 = 3;
/// The steps after which weights are halved.
pub const DECAY_STEPS: u32 = 128;
/// The steps before escapes are counted.
pub const WARM_STEPS: f32 = 0.3;
/// The steps over which they are counted.
pub const TRIAL_STEPS: f32 = 0.7;
/// A walk on which at most this many copies escaped goes on for [`NEAR_STEPS`].
pub const NEAR: usize = 2;
pub const NEAR_STEPS: f32 = 2.0;
/// Any walk goes on for this many steps for each line at stake, up to [`MOST_STEPS`].
pub const STEPS_PER_LINE: f32 = 15.0;
pub const MOST_STEPS: f32 = 30.0;
/// More live copies than this earn no more steps.
pub const MOST_COPIES: usize = 600;
/// With more escapes than this, as on a wide board with a bound on moves, neither the walk nor the guide tells
/// replies apart. All get the largest size, so that they are tried in order of potential.
pub const FAR: usize = 70;
/// The logarithm of the largest size,
pub const MOST_LOG_SIZE: f32 = 40.0;
/// the largest size with as many moves as the shape has cells, and what each further move multiplies it by.
pub const BOUNDED_SIZE: f32 = 40.0;
pub const BOUNDED_GROWTH: f32 = 10.0;
/// A walk ends early if it shows its plan to be this many times as large as another.
pub const FORLORN: f32 = 100.0;

// Freeing cells from a pairing.

/// The steps to mend it after losing an unanswered claim's cell, and the failures that end this.
pub const HOLE_STEPS: f32 = 2.0;
pub const HOLE_FAILURES: u32 = 3;
/// The same for other cells, which only help in other positions.
pub const SPARE_STEPS: f32 = 0.5;
pub const SPARE_FAILURES: u32 = 1;
/// More live copies than this earn no more steps.
pub const HOLE_COPIES: usize = 300;

// Maker's short wins.

/// The most positions in which to solve a small game outright.
pub const EXACT_NODES: u32 = 250;
/// In a larger one, copies that lack more cells are left out.
pub const THREAT_LACK: usize = 4;
/// The most positions to try.
pub const THREAT_NODES: u32 = 100;
/// The most claims that force no reply.
pub const THREAT_QUIET: u32 = 3;
/// The most claims to try in one position.
pub const THREAT_WIDTH: u32 = 3;

// The strong game. These were tuned on I4 and L5, on 6×6 and 7×7.

/// The most positions to try for a win of Maker's that Breaker's threats do not stop, and the most claims in one.
pub const RACE_NODES: u32 = 1000;
pub const RACE_WIDTH: u32 = 4;
/// How sharp the guide is told that a position is, if only those threats may save it.
pub const RACING_SHARPNESS: f32 = 1.5;
/// The most stones of a run of threats by which Breaker builds a copy.
pub const RUN_LENGTH: u32 = 6;
/// In ordering claims and replies: the weight of a copy that Breaker may build, and what each of his stones
/// multiplies it by.
pub const BUILD_WEIGHT: f32 = 0.5;
pub const BUILD_GROWTH: f32 = 2.5;

// Gadgets.

/// None is sought if more copies than this escaped from every pairing.
pub const GADGET_GATE: usize = 5;
/// A near miss has at most this many escapes, and at most [`GADGET_SLACK`] more than the best one.
pub const GADGET_ESCAPES: usize = 6;
pub const GADGET_SLACK: usize = 3;
/// The near misses to try for each line that a gadget would save, and at most.
pub const GADGET_TRIES_PER_LINE: f32 = 10.0;
pub const GADGET_TRIES: f32 = 400.0;
/// The steps allowed for each near miss.
pub const GADGET_STEPS: u32 = 6;
/// A game whose potential is above this, less [`GADGET_PATIENCE`] for each pair given up, is abandoned.
pub const GADGET_POTENTIAL: f32 = 2.8;
pub const GADGET_PATIENCE: f32 = 0.15;
/// In weighing which pair to give up: the bonus of the copies that Maker's win uses, and what is added
/// to the potential of the copies that the pair alone stops.
pub const GADGET_LEANING: f32 = 4.0;
pub const GADGET_BIAS: f32 = 0.1;
/// The most positions in which a gadget must be solved.
pub const GADGET_EFFORT: u32 = 200;
/// A gadget of this effort ends the search for a better one.
pub const GADGET_GOOD: u32 = 2;
/// Any other allows this many more near misses for each unit of its effort.
pub const GADGET_AGAIN: f32 = 15.0;
/// The size expected for each unit of effort.
pub const GADGET_LINES: f32 = 0.4;

// Gadgets that the library has.

/// None is sought if more copies than this escaped from every pairing.
pub const KNOWN_GATE: usize = 2;
/// The largest zone of one.
pub const KNOWN_ZONE: usize = 20;
/// The latest that are weighed, the best that are tried, and the steps for each.
pub const KNOWN_SEEN: usize = 100;
pub const KNOWN_TRIES: usize = 4;
pub const KNOWN_STEPS: u32 = 200;
/// In weighing one: what is added to the blame of each copy that it stops, and to the size of its zone.
pub const KNOWN_BIAS: f32 = 0.01;
pub const KNOWN_CELLS: f32 = 4.0;

// Cuts. These were tuned on long boards, for I4 and Snaky.

/// A position is cut only if its free cells span this many times as far one way as the other,
pub const CUT_ASPECT: f32 = 1.4;
/// its proof would have this size,
pub const CUT_SIZE: f32 = 100.0;
/// and the cut seems to leave at most this share of that. The guide thinks too well of cuts.
pub const CUT_SHARE: f32 = 0.1;
/// The seams to try for each line at stake, and at most.
pub const CUT_TRIES_PER_LINE: f32 = 0.5;
pub const CUT_TRIES: f32 = 300.0;
/// The steps between two of them, and the most further steps to reach a near miss.
pub const CUT_STEPS: [u32; 2] = [10, 30];
/// One in this many is judged, and this many of the best are kept.
pub const CUT_JUDGED: usize = 10;
pub const CUTS_KEPT: usize = 3;

// Choosing claims and replies.

/// What each of Maker's cells multiplies a copy's weight by, when ordering claims and replies.
pub const CLAIM_GROWTH: f32 = 2.0;
pub const REPLY_GROWTH: f32 = 1.7;
/// The bonus of the reply that last led to a pairing.
pub const FAVOUR: f32 = 1.3;
/// What is left of a reply's weight if another cell lies on all its copies.
pub const DOMINATED: f32 = 0.01;
/// The replies tried on first looking at a claim.
pub const FIRST_WIDTH: usize = 3;
/// Later they are `WIDTH` plus `WIDENING` times the logarithm of the size at stake.
pub const WIDTH: f32 = 2.0;
pub const WIDENING: f32 = 1.5;
/// Work stays on one claim until another seems this many times as large.
pub const FOCUS: f32 = 4.0;
/// It stays on one reply until another seems this many times as small.
pub const LOYALTY: f32 = 2.0;
/// The most that one visit adds to a size, as a multiple of its cube root.
pub const RISE: f32 = 10.0;
/// The part of the lines made for a reply that is added to those it needs: long proofs overrun.
pub const OVERRUN: f32 = 0.25;
/// The power of the tried replies' surprise by which the others are scaled.
pub const CAUTION: f32 = 0.3;
/// A reply seems `DOUBT` times as small until it has had `PROBE_SHARE` visits for each line, less `PROBE_VISITS`.
pub const DOUBT: f32 = 3.0;
pub const PROBE_SHARE: f32 = 0.15;
pub const PROBE_VISITS: f32 = 5.0;
/// The part of a claim's size that counts before it is begun: another's answer may meet it too.
pub const UNSETTLED: f32 = 0.8;

// Learning.

/// The least size that is taught for a lost position, and for one with no gadget.
pub const LOST_SIZE: f32 = 1e5;
pub const UNPAIRED_SIZE: f32 = 20.0;
/// The lines still needed that are believed, for each line made.
pub const TRUSTED: f32 = 30.0;
/// The most samples kept.
pub const SAMPLES: usize = 20_000;
/// The samples before the first step, the new samples for each step, and the samples in a step.
pub const FIRST_SAMPLES: u64 = 3000;
pub const SAMPLES_PER_STEP: u64 = 12;
pub const BATCH: u32 = 32;
pub const RATE: f32 = 0.0015;
/// The share of the latest weights in their running mean.
pub const SMOOTHING: f32 = 0.01;
/// A larger error in a size's logarithm counts as this.
pub const SURPRISE: f32 = 1.5;

// Work, by which `solve` shares its time out. These are in nanoseconds, more or less.

/// A step of a walk; starting one, for each pair of each copy; judging, for each live copy; a visit to the tree.
pub const STEP_WORK: u64 = 400;
pub const START_WORK: u64 = 3;
pub const COPY_WORK: u64 = 600;
pub const VISIT_WORK: u64 = 20_000;
/// What is reported as one unit.
pub const WORK_UNIT: u64 = 1000;

// Training a guide.

/// The most positions judged for one task.
pub const TASK_NODES: u64 = 1200;
/// A task that Breaker wins in fewer makes the next board larger, and one that he does not win makes it smaller,
pub const EASY_NODES: u64 = 300;
/// by this much on each side.
pub const SIDE_STEP: f32 = 0.25;
/// The longest side of a task's board.
pub const LONGEST_SIDE: f32 = 16.0;
/// The share of tasks that have a bound on moves.
pub const BOUNDED_SHARE: f64 = 0.2;
/// Each player starts with fewer stones than this.
pub const TASK_STONES: usize = 4;
/// The new samples for each step of learning.
pub const TRAINING_SAMPLES_PER_STEP: usize = 4;
/// Random weights are at most this large.
pub const FIRST_WEIGHTS: f32 = 0.25;

// Memory.

/// The positions judged between two looks at the memory in use.
pub const ROUND_NODES: u64 = 20_000;
/// The part of the memory that must be free after clearing, for the search to go on.
pub const HEADROOM: f32 = 0.2;
