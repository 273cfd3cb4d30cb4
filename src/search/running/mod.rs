//! What the searches for both players share: limits, jobs, verified results, and answers that need no search.

pub(super) mod jobs;
pub(super) mod limits;
pub(super) mod pairing;
pub(super) mod proof;
pub(super) mod trivial;
