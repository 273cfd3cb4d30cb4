//! What files, searches and commands share: faults, observers, threads, and numbers in words.

pub(crate) mod fault;
pub(crate) mod observer;
pub(crate) mod threads;
pub(crate) mod words;
