//! Ctrl-C and SIGTERM.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use super::outcome::Exit;

/// Whether the user has asked to stop. From the first call on, one Ctrl-C or SIGTERM only asks,
/// and a second ends the process.
pub(in crate::cli) fn interrupted() -> bool {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without the handler a signal ends the process at once, which loses no saved work.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(Exit::Limit as i32);
            }
        });
    });
    INTERRUPTED.load(Ordering::Relaxed)
}
