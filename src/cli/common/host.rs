//! The program that runs a command as a [`Job`](crate::cli::Job), if there is one. It then stands in
//! for all that belongs to the process: the standard streams, signals, and limits.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};

/// What a job tells its host.
pub enum Event {
    /// A piece of standard output.
    Printed(Vec<u8>),
    /// A message for standard error.
    Note(String),
    /// How far a search has got.
    Progress(String),
    /// The exit code. Nothing follows.
    Ended(u8),
}

#[derive(Clone)]
pub(crate) struct Host {
    /// The files that are named `-`, in order.
    pub inputs: Arc<Mutex<std::vec::IntoIter<Vec<u8>>>>,
    pub events: Sender<Event>,
    pub interrupted: Arc<AtomicBool>,
}

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

impl Host {
    pub fn current() -> Option<Self> {
        HOST.with_borrow(Clone::clone)
    }

    /// The thread works for this host from now on.
    pub fn adopt_thread(&self) {
        HOST.set(Some(self.clone()));
    }

    pub fn tell(&self, event: Event) {
        // A host that has gone has asked the job to stop.
        let _ = self.events.send(event);
    }
}

impl Write for Host {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.events.send(Event::Printed(bytes.to_vec())).or(Err(io::ErrorKind::BrokenPipe))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn stdin() -> Box<dyn Read> {
    let Some(host) = Host::current() else { return Box::new(io::stdin().lock()) };
    let input = host.inputs.lock().unwrap_or_else(PoisonError::into_inner).next();
    Box::new(io::Cursor::new(input.unwrap_or_default()))
}

/// The host's stream, or else the process's.
pub(crate) fn stdout<Stream: Write + 'static>(own: impl FnOnce() -> Stream) -> Box<dyn Write> {
    match Host::current() {
        Some(host) => Box::new(host),
        None => Box::new(own()),
    }
}

/// Freeing millions of positions one by one takes seconds, which a process that is about to end can save.
pub(crate) fn discard<Search>(search: Search) {
    if Host::current().is_none() {
        std::mem::forget(search);
    }
}
