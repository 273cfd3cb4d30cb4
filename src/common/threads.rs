//! Threads and memory, within what the system allows.

use std::num::NonZeroUsize;

use rayon::ThreadPoolBuilder;

/// As much as a main thread has.
pub(crate) const STACK_BYTES: usize = 8 << 20;
/// More threads than this only use up the system's.
const MAX_THREADS: usize = 1024;
/// Under a cap on address space, there is a thread for each this much,
const ADDRESSES_FOR_A_THREAD: usize = 256 << 20;
/// and under a cap on data, which counts whole stacks, for each this much.
const DATA_FOR_A_THREAD: usize = 4 * STACK_BYTES;
/// What a thread reserves of the address space: its stack, and its part of the allocator.
const RESERVED_BY_A_THREAD: usize = STACK_BYTES + (64 << 20);
/// The program's code and built-in files, and the main thread's stack.
pub(crate) const PROGRAM_BYTES: usize = 16 << 20;
/// Under the tightest caps a small search may still fit, so it gets this much to try with.
const LEAST_PLAN_BYTES: usize = 2 << 20;

/// The threads that work gets if it asks for `wanted`. With 0 that is `RAYON_NUM_THREADS`, or one for each core.
pub(crate) fn thread_count(wanted: usize) -> usize {
    let by_setting = || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok();
    let wanted =
        NonZeroUsize::new(wanted).or_else(by_setting).or_else(|| std::thread::available_parallelism().ok());
    let [addresses, data] = caps();
    let most = (addresses / ADDRESSES_FOR_A_THREAD).min(data / DATA_FOR_A_THREAD).clamp(1, MAX_THREADS);
    wanted.map_or(1, NonZeroUsize::get).min(most)
}

/// What work on some threads may plan to use, if the whole process is to keep within `bytes` and within
/// the system's caps. It leaves room for all that such a plan does not count.
pub(crate) fn plannable_memory(bytes: usize, threads: usize) -> usize {
    let [addresses, data] = caps();
    let addresses = addresses.saturating_sub(threads * RESERVED_BY_A_THREAD);
    let data = data.saturating_sub(threads * STACK_BYTES).saturating_add(PROGRAM_BYTES / 2);
    (bytes.min(addresses).min(data).saturating_sub(PROGRAM_BYTES) / 4 * 3).max(LEAST_PLAN_BYTES)
}

/// The system's caps on address space and on data.
#[cfg(unix)]
fn caps() -> [usize; 2] {
    use rustix::process::{Resource, getrlimit};
    let bytes = |cap| getrlimit(cap).current.and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX);
    [Resource::As, Resource::Data].map(bytes)
}

#[cfg(not(unix))]
fn caps() -> [usize; 2] {
    [usize::MAX; 2]
}

/// Runs `work` with rayon on [`thread_count`] threads. With 0, the threads that it is on already will do.
pub(crate) fn with_threads<Output: Send>(wanted: usize, work: impl FnOnce() -> Output + Send) -> Output {
    let (mut work, mut output) = (Some(work), None);
    run_in_pool(wanted, &mut || output = work.take().map(|work| work()));
    output.expect("the work has run")
}

/// It is not generic, so that rayon's pool is compiled only once.
fn run_in_pool(wanted: usize, work: &mut (dyn FnMut() + Send)) {
    if wanted == 0 && rayon::current_thread_index().is_some() {
        return work();
    }
    match ThreadPoolBuilder::new().num_threads(thread_count(wanted)).stack_size(STACK_BYTES).build() {
        Ok(pool) => pool.install(work),
        Err(_) => {
            // This thread becomes a pool for good. If that fails, it is part of one already.
            std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
            work();
        }
    }
}

/// Frees a search on a thread of its own, since that takes seconds, which nobody need wait for.
pub(crate) fn discard(search: impl Send + 'static) {
    let _ = std::thread::Builder::new().spawn(move || drop(search));
}
