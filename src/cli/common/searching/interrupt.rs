//! Ctrl-C, SIGTERM and a hang-up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::cli::common::host::Host;
use crate::cli::common::outcome::Exit;
use crate::search::Stop;

/// Whether the user has asked to stop. From the first call on, one signal only asks, and a second
/// ends the process.
pub(crate) fn check_interrupt() -> Result<(), Stop> {
    static ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let asked = Arc::new(AtomicBool::new(false));
        // Without a handler a signal ends the process at once, which loses no saved work.
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_shutdown(signal, Exit::Limit as i32, asked.clone());
            let _ = flag::register(signal, asked.clone());
        }
        // A closing terminal may send this one twice.
        let _ = hang_up().map(|signal| flag::register(signal, asked.clone()));
        asked
    });
    let hosted = Host::current().map(|host| host.interrupted);
    if hosted.as_ref().unwrap_or_else(|| &ASKED).load(Ordering::Relaxed) {
        Err(Stop::Interrupted)
    } else {
        Ok(())
    }
}

/// SIGHUP, if it is known not to be ignored. Under `nohup` it must stay so.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok())?;
    (ignored >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}
