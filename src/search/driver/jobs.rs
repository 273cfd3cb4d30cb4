//! Cutting the open part of a search into positions that can be searched apart.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::grid::Cell;

/// A position with Maker to move, by the moves that lead to it from the search's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Job {
    pub claims: Vec<Cell>,
    pub replies: Vec<Cell>,
    /// The bound on Maker's further moves.
    pub moves: Option<u32>,
    /// A guess at the work, never negative, in a unit that is the same for all jobs of one cut.
    pub size: f32,
}

/// What a job that failed has come to. It only steers a search.
pub(crate) struct FailedJob {
    pub job: Job,
    /// Its last guess at its chance of success. With no moves left to try, that is 0.
    pub chance: f32,
    pub nodes: u64,
}

impl Job {
    pub fn after(&self, claim: Option<Cell>, reply: Option<Cell>, size: f32) -> Self {
        let more = |cells: &[Cell], cell| cells.iter().copied().chain(cell).collect();
        let moves = self.moves.map(|moves| moves.saturating_sub(claim.is_some().into()));
        Self { claims: more(&self.claims, claim), replies: more(&self.replies, reply), moves, size }
    }
}

/// At most `count` jobs, the largest first. `split` gives the jobs below one, each with its place in the
/// tree, or none if too little is known there. The largest is split until it is at most twice the last.
pub(crate) fn cut<Place>(
    root: Place,
    moves: Option<u32>,
    count: usize,
    split: impl Fn(&Job, &Place) -> Vec<(Job, Place)>,
) -> Vec<Job> {
    // The largest first. Those beyond `count` stay, as they may be larger than the parts of another.
    let (mut jobs, mut seen) = (BTreeMap::<_, (Job, Option<Place>)>::new(), FxHashSet::default());
    let mut parts = split(&Job { moves, ..Job::default() }, &root);
    loop {
        for (job, place) in parts {
            // Two orders of the same moves are one job.
            let mut stones = [job.claims.clone(), job.replies.clone()];
            stones.iter_mut().for_each(|cells| cells.sort_unstable());
            if seen.insert(stones) {
                jobs.insert((Reverse(job.size.to_bits()), seen.len()), (job, Some(place)));
            }
        }
        let fair = jobs.values().nth(count - 1).map_or(0.0, |(last, _)| 2.0 * last.size);
        let too_large =
            jobs.iter_mut().take(count).find(|(_, (job, place))| place.is_some() && job.size > fair);
        let Some((&rank, (job, place))) = too_large else { break };
        parts = place.take().map_or_else(Vec::new, |place| split(job, &place));
        if !parts.is_empty() {
            jobs.remove(&rank);
        }
    }
    jobs.into_values().take(count).map(|(job, _)| job).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lopsided_tree_is_cut_into_jobs_of_similar_size() {
        // Nine tenths of the work lie behind one claim, at every depth.
        let split = |job: &Job, &size: &f32| {
            let part = |(x, share): (i32, f32)| {
                (job.after(Some(Cell::new(x, job.claims.len() as i32)), None, size * share), size * share)
            };
            (0..).zip([0.9, 0.07, 0.03]).map(part).collect()
        };
        let jobs = cut(1.0, None, 20, split);
        assert_eq!(jobs.len(), 20);
        assert!(
            jobs[0].size <= 2.0 * jobs[19].size && jobs.iter().map(|job| job.size).sum::<f32>() > 0.5,
            "{jobs:?}"
        );
        let is_above = |job: &Job, other: &Job| job != other && other.claims.starts_with(&job.claims);
        assert!(!jobs.iter().any(|job| jobs.iter().any(|other| is_above(job, other))));
    }

    #[test]
    fn small_parts_do_not_push_out_larger_jobs() {
        // Below the first claims, only a hundredth of the work is found again a move later.
        let split = |job: &Job, (): &()| {
            let part =
                |x: i32, size: f32| (job.after(Some(Cell::new(x, job.claims.len() as i32)), None, size), ());
            match job.claims.len() {
                0 => (1..=100).map(|x| part(x, 1.0 / x as f32)).collect(),
                1..6 => vec![part(0, job.size / 100.0)],
                _ => Vec::new(),
            }
        };
        let sizes: Vec<f32> = cut((), None, 20, split).iter().map(|job| job.size).collect();
        assert_eq!(sizes, Vec::from_iter((19..39).map(|x| 1.0 / x as f32)));
    }
}
