//! Files on the disk: reading certificates, and saving so that nothing is ever lost.

mod destination;
mod input;
mod lock;
mod paths;
mod replace;
mod saver;

pub use destination::Destination;
pub use input::{Input, Source};
pub(crate) use input::{cited_by, read_bytes};
pub(crate) use lock::Lock;
pub(crate) use paths::{is_open_as, is_same_file};
#[cfg(feature = "cli")]
pub(crate) use replace::Writer;
pub(crate) use replace::prepare;
pub(crate) use saver::{Saver, stored_form};
