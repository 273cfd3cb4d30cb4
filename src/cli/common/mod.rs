//! Arguments, files and exit codes. Commands use these files, and never the reverse.

pub(super) mod disk;
pub(super) mod files;
pub(super) mod host;
pub(super) mod input;
pub(super) mod outcome;
pub(super) mod output;
pub(super) mod position;
pub(super) mod resources;
pub(super) mod values;
