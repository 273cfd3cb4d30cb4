//! Running work on a number of threads, or on one where the system gives no more.

use rayon::ThreadPoolBuilder;

/// As much as a main thread has.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// Runs `work` with rayon on `count` threads. With 0 that is one for each core.
pub(crate) fn with_threads<Output: Send>(count: usize, work: impl FnOnce() -> Output + Send) -> Output {
    match ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build() {
        Ok(pool) => pool.install(work),
        Err(_) => {
            // This thread becomes a pool for good. If that fails, it is part of one already.
            std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
            work()
        }
    }
}
