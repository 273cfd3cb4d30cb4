//! The process's memory: its cap, and how it ends when the system refuses more.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::commands::{Failure, Fault, Status};

const MESSAGE: &str = "error: out of memory, so nothing more is decided\n";

/// What standard output gets if memory runs out. It is made ahead of time, as nothing can be made then.
static LAST_WORDS: Mutex<String> = Mutex::new(String::new());

/// The last words are the JSON object if one is wanted, and any certificate that is saved nowhere.
pub(super) fn set_last_words(json: bool, certificate: Option<String>) {
    #[derive(serde::Serialize)]
    struct Object {
        #[serde(flatten)]
        failure: Failure,
        #[serde(skip_serializing_if = "Option::is_none")]
        certificate: Option<String>,
    }
    let words = if json {
        let failure = Fault::new(Status::Limit, "out-of-memory", "out of memory").into();
        serde_json::to_string(&Object { failure, certificate }).unwrap_or_default() + "\n"
    } else {
        certificate.unwrap_or_default()
    };
    *LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner) = words;
}

/// Ends the process with exit code 3, without allocating.
#[cold]
pub fn out_of_memory() -> ! {
    static ENDING: AtomicBool = AtomicBool::new(false);
    while ENDING.swap(true, Ordering::Relaxed) {
        // Another thread has the last word.
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
    write_both(MESSAGE.as_bytes(), LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner).as_bytes());
    signal_hook::low_level::exit(Status::Limit as i32)
}

/// Writes past the locks and buffers of the standard streams, which another thread may hold.
#[cfg(unix)]
fn write_both(message: &[u8], words: &[u8]) {
    for (stream, mut rest) in [(rustix::stdio::stderr(), message), (rustix::stdio::stdout(), words)] {
        while let Ok(written @ 1..) = rustix::io::write(stream, rest) {
            rest = &rest[written..];
        }
    }
}

#[cfg(not(unix))]
fn write_both(message: &[u8], words: &[u8]) {
    use std::io::Write;
    let _ = std::io::stderr().write_all(message).and_then(|()| std::io::stdout().write_all(words));
}

/// Has the system hold the whole process to `--memory`, where it can.
#[cfg_attr(not(unix), allow(unused_variables))]
pub(super) fn cap(budget: &crate::commands::Budget) {
    #[cfg(unix)]
    if let Ok(bytes) = budget.memory_bytes() {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

        use crate::common::threads::{PROGRAM_BYTES, STACK_BYTES};
        // The system counts whole stacks, which are hardly touched.
        let data = (bytes - PROGRAM_BYTES / 2 + budget.threads.count() * STACK_BYTES) as u64;
        let old = getrlimit(Resource::Data);
        // Without the system's limit, the search still keeps to its own count.
        let _ =
            setrlimit(Resource::Data, Rlimit { current: Some(old.current.unwrap_or(data).min(data)), ..old });
    }
}

/// For the command that Python installs, which has no allocator of its own: there, Rust reports memory that
/// is refused and aborts. This turns that into exit code 3.
pub fn exit_on_abort() {
    let always = std::sync::Arc::new(AtomicBool::new(true));
    let _ = signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGABRT,
        Status::Limit as i32,
        always,
    );
}
