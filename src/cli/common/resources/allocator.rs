//! Running out of memory, anywhere in any command, is exit 3 and not an abort.

#![allow(unsafe_code, reason = "only an allocator sees every failed allocation")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::cli::common::host::Host;
use crate::cli::common::outcome::Exit;

const MESSAGE: &str = "error: out of memory, so nothing more is decided\n";

/// What standard output gets if memory runs out. It is made ahead of time, as nothing can be made then.
static LAST_WORDS: Mutex<Vec<u8>> = Mutex::new(Vec::new());

pub(crate) fn set_last_words(words: Vec<u8>) {
    if Host::current().is_none() {
        *LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner) = words;
    }
}

/// The system's allocator, which ends the process cleanly where that fails.
pub struct Allocator;

// SAFETY: each call is passed to the system's allocator unchanged, and so is each result.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { give_up() } else { block }
}

#[cold]
fn give_up() -> ! {
    static ENDING: AtomicBool = AtomicBool::new(false);
    while ENDING.swap(true, Ordering::Relaxed) {
        // Another thread has the last word.
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
    write_both(MESSAGE.as_bytes(), &LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner));
    signal_hook::low_level::exit(Exit::Limit as i32)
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
