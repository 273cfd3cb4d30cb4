//! The game for a program: a move in, and a line of JSON out.

use std::io;

use serde_json::{Value, json};

use super::requests::{Request, Requests};
use super::table::Table;
use crate::cli::common::outcome::Failure;
use crate::cli::common::output;

/// Prints the `state` at the start and after each request, until the game or the input ends.
pub(super) fn answer_each(table: &mut dyn Table, state: impl Fn(&dyn Table) -> Value) -> Result<(), Failure> {
    output::print_json(&state(table))?;
    let (mut requests, mut line) = (Requests::new(io::stdin().lock()), 0_u64);
    while !table.is_over() {
        let Some(request) = requests.read()? else { break };
        line += 1;
        let answer = |table: &dyn Table, refusal: Option<(&str, String)>| {
            let mut object = state(table);
            if let Some((code, message)) = refusal {
                object["error"] = json!({"code": code, "message": message, "line": line, "column": null});
            }
            object
        };
        let object = match request {
            Ok(Request::Play(cells)) => {
                for cell in cells {
                    let refusal = table.play(cell).err().map(|error| ("illegal-move", error.to_string()));
                    output::print_json(&answer(table, refusal))?;
                }
                continue;
            }
            Ok(Request::Quit) => break,
            Ok(Request::Undo) if !table.undo() => {
                answer(table, Some(("illegal-move", "there is nothing to undo".to_owned())))
            }
            Ok(Request::Undo | Request::Board | Request::Help) => state(table),
            Ok(Request::Restart) => {
                while table.undo() {}
                state(table)
            }
            Ok(Request::Hint) => {
                let mut object = state(table);
                object["hint"] = table.hint().into();
                object
            }
            Err(message) => answer(table, Some(("usage", message))),
        };
        output::print_json(&object)?;
    }
    Ok(())
}
