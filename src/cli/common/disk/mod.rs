//! Files on the disk: which one a name means, locking it, and replacing it safely.

mod identity;
pub(crate) mod lock;
mod save;

pub(super) use identity::Identity;
pub(crate) use identity::{Destination, folder_of};
pub(crate) use save::cannot_write;
pub(super) use save::prepare;
