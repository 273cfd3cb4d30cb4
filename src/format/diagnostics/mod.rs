//! Errors, their likely causes, and the limits on a file.

pub(super) mod causes;
pub(super) mod code;
pub(super) mod error;
pub(super) mod excerpt;
pub(super) mod limits;
