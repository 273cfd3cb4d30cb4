//! A command that runs inside another program, such as Python.

use std::ffi::OsString;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::common::host::{Event, Host};
use crate::threads::STACK_BYTES;

/// A command on a thread of its own. It leaves the process's streams, signals and limits alone.
pub struct Job {
    events: Mutex<Receiver<Event>>,
    interrupted: Arc<AtomicBool>,
}

impl Job {
    /// Starts `snaky --json ARGUMENTS`. Each file that is named `-` is the next of `inputs`.
    pub fn start(arguments: Vec<OsString>, inputs: Vec<Vec<u8>>) -> io::Result<Self> {
        let ((sender, events), interrupted) = (channel(), Arc::<AtomicBool>::default());
        let inputs = Arc::new(Mutex::new(inputs.into_iter()));
        let host = Host { inputs, events: sender, interrupted: interrupted.clone() };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            host.adopt_thread();
            let words = ["snaky".into(), "--json".into()].into_iter().chain(arguments);
            host.tell(Event::Ended(super::run_with(words.collect())));
        })?;
        Ok(Self { events: Mutex::new(events), interrupted })
    }

    /// Waits for the next event. If the job is disconnected before it has ended, it has panicked.
    pub fn next(&self, timeout: Duration) -> Result<Event, RecvTimeoutError> {
        self.events.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(timeout)
    }

    /// Asks a search to stop, as Ctrl-C does. Other commands run to their end.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.interrupt();
    }
}
