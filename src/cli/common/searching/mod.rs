//! What the commands that search share.

pub(crate) mod budget;
pub(crate) mod checkpoint;
pub(crate) mod delivery;
pub(crate) mod guide;
pub(crate) mod interrupt;
pub(crate) mod progress;
mod storing;
