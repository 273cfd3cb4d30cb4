//! The Breaker that covers every game: each reply in each placed state, and then each line.

mod lines;
mod states;

use rayon::prelude::*;

use super::line::{Pivots, finish};
use super::mask::Frame;
use super::{Breaker, Coverage, Run, ShouldStop, Stress};
use crate::kernel::NodeId;
use crate::play::fault::TestedPolicy;
use lines::{Exit, Junction};
use states::{Answers, States};

const STATES_PER_PART: usize = 1024;
/// The most memory that is spent on remembering where each reply leads.
const MAX_JUNCTION_BYTES: usize = 512 << 20;
/// Lines that share few of their steps count as several.
const STEPS_PER_LINE: u64 = 8;

pub(super) fn run(policy: &TestedPolicy, stress: &Stress, should_stop: ShouldStop) -> Run {
    let frame = Frame::new(policy.setting.home);
    let states = States::gather(policy, stress.max_states, should_stop);
    let (lines, steps) = tree_sizes(policy);
    let root = policy.root.node as usize;
    let coverage = if !states.complete {
        Coverage::Nodes
    } else if lines[root].max(steps[root] / STEPS_PER_LINE) > stress.max_lines
        || junction_bytes(policy, &states, frame) > MAX_JUNCTION_BYTES
    {
        Coverage::States
    } else {
        Coverage::Lines
    };

    let mut run = Run::new(Breaker::Exhaustive, coverage);
    let mut junctions = Vec::new();
    let parts: Vec<_> = (0..states.placed.len().div_ceil(STATES_PER_PART))
        .into_par_iter()
        .map(|part| try_states(policy, frame, &states, part, coverage, should_stop))
        .collect();
    for (part, found) in parts {
        run = run.then(part);
        junctions.extend(found);
    }
    if coverage == Coverage::Lines && !should_stop() {
        return run.then(lines::walk(policy, frame, &junctions, &steps, should_stop));
    }
    let mut game = policy.start();
    finish(&mut game);
    run.record(&game);
    run
}

fn try_states(
    policy: &TestedPolicy,
    frame: Frame,
    states: &States,
    part: usize,
    coverage: Coverage,
    should_stop: ShouldStop,
) -> (Run, Vec<Junction>) {
    let (mut run, mut junctions) = (Run::new(Breaker::Exhaustive, coverage), Vec::new());
    let (mut answers, mut stones) = (Answers::new(frame), Pivots::new(policy));
    for &state in
        states.placed[part * STATES_PER_PART..].iter().take(STATES_PER_PART).take_while(|_| !should_stop())
    {
        run.states += 1;
        let mut outcome = answers.try_state(policy, frame, state, &mut stones);
        if state == policy.root {
            // The induction starts in the first position.
            outcome = outcome.and(states::check_start(policy, &stones));
        }
        if let Err(loss) = outcome {
            run.lose(loss, Some(policy.card(state)), &[]);
        }
        if coverage == Coverage::Lines {
            junctions.push(Junction::new(policy, states, state, &answers));
        }
    }
    (run, junctions)
}

/// For each node, its paths to a base, and the steps in the tree of those paths.
fn tree_sizes(policy: &TestedPolicy) -> (Vec<u64>, Vec<u64>) {
    let (mut lines, mut steps) = (Vec::new(), Vec::new());
    for node in 0..policy.deck().nodes().len() as NodeId {
        let below = |sizes: &[u64]| {
            let children = policy.deck().children(node).iter();
            children.fold(0, |sum: u64, child| sum.saturating_add(sizes[child.node as usize]))
        };
        lines.push(below(&lines).max(1));
        steps.push(below(&steps).saturating_add(1));
    }
    (lines, steps)
}

fn junction_bytes(policy: &TestedPolicy, states: &States, frame: Frame) -> usize {
    let exits: usize = states.placed.iter().map(|&state| policy.children(state).len()).sum();
    let (junctions, mask) = (states.placed.len(), 8 * frame.words());
    junctions * (size_of::<Junction>() + mask) + exits * (size_of::<Exit>() + mask)
}
