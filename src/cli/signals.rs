//! Signals. Each that a user or a cluster sends to a search only asks it to save and stop.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::*;
use signal_hook::flag;

#[cfg(unix)]
const STOPPING: [c_int; 5] = [SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU];
#[cfg(not(unix))]
const STOPPING: [c_int; 1] = [SIGTERM];

static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static OTHER: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Turns a limit on the size of files into an error in writing.
pub(super) fn survive_file_limit() {
    #[cfg(unix)]
    let _ = flag::register(SIGXFSZ, Arc::default());
}

/// From now on, only a second Ctrl-C ends the process at once. A signal that is ignored stays so.
pub(super) fn catch() {
    // Without a handler a signal ends the process at once, which loses no saved work.
    if !is_ignored(SIGINT) {
        let _ = flag::register_conditional_default(SIGINT, CTRL_C.clone());
        let _ = flag::register(SIGINT, CTRL_C.clone());
    }
    for signal in STOPPING.into_iter().filter(|&signal| !is_ignored(signal)) {
        let _ = flag::register(signal, OTHER.clone());
    }
}

pub(super) fn any_has_come() -> bool {
    CTRL_C.load(Ordering::Relaxed) || OTHER.load(Ordering::Relaxed)
}

/// After Ctrl-C the process ends by that signal, which tells a shell to stop its loop too.
pub(super) fn pass_on_ctrl_c() {
    if CTRL_C.load(Ordering::Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call reads how a signal is handled")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
