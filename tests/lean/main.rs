//! The Lean export. The tests that run Lean are ignored unless asked for.

mod breaker;
#[path = "../common/mod.rs"]
mod common;
mod last_card;
mod position;
mod results;
mod strong;
mod support;
mod targets;
mod tutorial;
