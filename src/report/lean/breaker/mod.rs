//! Breaker's half: a defence or a pairing, and what it proves of a position.

mod defence;
mod layout;
mod pairing;
mod table;

use crate::format::{Code, Error};
use crate::grid::{Cell, Size};
use crate::kernel::{Player, Verdict};
use crate::report::lean::source::cell;
use crate::report::lean::statement::Setting;
pub(super) use defence::DefenceExport;
pub(super) use pairing::PairingExport;

const RULES: &str = include_str!("Rules.lean");
const COPIES: &str = include_str!("Copies.lean");
const RACE: &str = include_str!("Race.lean");

/// What defences and pairings both rest on.
fn rules(setting: Setting) -> String {
    format!("{RULES}\n{COPIES}\n{}\n", if setting.is_strong() { RACE } else { "" })
}

/// Breaker's stones once Maker is to move. If Breaker may pass, any first stone will do.
fn breaker_stones(setting: Setting, verdict: &Verdict) -> String {
    let [_, stones] = setting.stones();
    match setting.0.to_move() {
        Player::Maker => stones.into(),
        Player::Breaker => format!("({} :: {stones})", cell(verdict.first_move().unwrap_or(Cell::new(0, 0)))),
    }
}

/// The board as a test of cells, and the proof that each of its cells passes.
fn board_test(board: Option<Size>) -> (String, &'static str) {
    match board {
        Some(Size { width, height }) => (format!("(inRectangle {width} {height})"), "inRectangle_complete"),
        None => ("(fun _ => true)".into(), "plane_complete"),
    }
}

/// Lean tries every copy on these cells in one theorem, and keeps all that it computes meanwhile.
fn check_area(size: Size, most: u32) -> Result<(), Error> {
    if size.width * size.height <= most {
        return Ok(());
    }
    let message = format!("Lean would have to try every copy on {size} cells, and the limit is {most} cells");
    Err(Error::limit(Code::TooLarge, message))
}
