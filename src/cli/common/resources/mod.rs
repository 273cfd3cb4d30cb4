//! Threads and memory, within what the system and the user allow.

mod allocator;

use std::num::NonZeroUsize;

pub use allocator::Allocator;
pub(crate) use allocator::set_last_words;

use super::host::Host;
use crate::threads::{STACK_BYTES, with_threads};

/// More threads than this only use up the system's.
const MAX_THREADS: usize = 1024;
/// Under a cap on address space, there is a thread for each this much.
const ADDRESSES_FOR_A_THREAD: usize = 256 << 20;
/// What a thread reserves of that: its stack, and its part of the allocator.
const RESERVED_BY_A_THREAD: usize = STACK_BYTES + (64 << 20);
/// The program's code and built-in files, and the main thread's stack.
const PROGRAM_BYTES: usize = 16 << 20;

#[derive(clap::Args, Default)]
pub(crate) struct ThreadArgs {
    /// Use this many threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl ThreadArgs {
    pub fn count(&self) -> usize {
        let by_setting = || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok();
        let wanted = self.threads.or_else(by_setting).or_else(|| std::thread::available_parallelism().ok());
        let most = address_space()
            .map_or(MAX_THREADS, |bytes| (bytes / ADDRESSES_FOR_A_THREAD).clamp(1, MAX_THREADS));
        wanted.map_or(1, NonZeroUsize::get).min(most)
    }

    /// Runs `work` with rayon on these threads, unless it is on some already.
    pub fn run<Output: Send>(&self, work: impl FnOnce() -> Output + Send) -> Output {
        if rayon::current_thread_index().is_some() {
            return work();
        }
        let host = Host::current();
        with_threads(self.count(), || {
            host.iter().for_each(|host| drop(rayon::broadcast(|_| host.adopt_thread())));
            work()
        })
    }
}

/// Has the system hold the whole process to `bytes`, where it can. Returns what a search may then
/// plan to use, which leaves room for all that it does not count.
pub(crate) fn limit_memory(bytes: usize, threads: usize) -> usize {
    let addresses = address_space().map(|bytes| bytes.saturating_sub(threads * RESERVED_BY_A_THREAD));
    let data = bytes.saturating_sub(PROGRAM_BYTES / 2);
    if Host::current().is_none() {
        // The system counts whole stacks, which are hardly touched.
        limit_data(data + threads * STACK_BYTES);
    }
    bytes.min(addresses.unwrap_or(bytes)).saturating_sub(PROGRAM_BYTES) / 4 * 3
}

#[cfg(unix)]
fn address_space() -> Option<usize> {
    rustix::process::getrlimit(rustix::process::Resource::As).current.and_then(|bytes| bytes.try_into().ok())
}

#[cfg(unix)]
fn limit_data(bytes: usize) {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let old = getrlimit(Resource::Data);
    // Without the system's limit, the search still keeps to its own count.
    let _ = setrlimit(
        Resource::Data,
        Rlimit { current: Some(old.current.unwrap_or(u64::MAX).min(bytes as u64)), ..old },
    );
}

#[cfg(not(unix))]
fn address_space() -> Option<usize> {
    None
}

#[cfg(not(unix))]
fn limit_data(_: usize) {}
