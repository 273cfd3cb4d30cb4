//! What the commands share.

pub(super) mod area;
pub(super) mod delivery;
pub(super) mod failure;
pub(super) mod files;
pub(super) mod options;
pub(super) mod outcome;
