//! Arguments, files and exit codes. Commands use these files, and never the reverse.

pub(super) mod checked;
pub(super) mod guide;
pub(super) mod input;
pub(super) mod interrupt;
pub(super) mod outcome;
pub(super) mod output;
pub(super) mod position;
pub(super) mod seat;
pub(super) mod values;
