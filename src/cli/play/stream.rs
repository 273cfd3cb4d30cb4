//! The game for a program: a move in, and a line of JSON out.

use super::requests::{Request, Requests};
use crate::cli::common::outcome::Failure;
use crate::cli::common::output;
use crate::play::{IllegalMove, Match, MatchState};

#[derive(serde::Serialize)]
struct Answer {
    #[serde(flatten)]
    state: MatchState,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<serde_json::Value>,
}

/// Prints the state at the start and after each request, until the game or the input ends.
pub(super) fn answer_each(game: &mut Match) -> Result<(), Failure> {
    let answer = |game: &Match, hint, error| {
        output::print(&(output::to_json(&Answer { state: game.state(), hint, error }) + "\n"))
    };
    answer(game, None, None)?;
    let mut requests = Requests::new();
    while !game.is_over()
        && let Some(request) = requests.read()?
    {
        let refusal = |code, message: String| serde_json::json!({"code": code, "message": message, "line": requests.line, "column": null});
        let illegal = |error: IllegalMove| refusal("illegal-move", error.to_string());
        match request {
            Ok(Request::Play(cells)) => {
                for cell in cells {
                    let error = game.play(cell).err().map(illegal);
                    answer(game, None, error)?;
                }
            }
            Ok(Request::Undo) => {
                let error = game.undo().err().map(illegal);
                answer(game, None, error)?;
            }
            Ok(Request::Restart) => {
                game.restart();
                answer(game, None, None)?;
            }
            Ok(Request::Board | Request::Help) => answer(game, None, None)?,
            Ok(Request::Hint) => answer(game, Some(game.hint()), None)?,
            Ok(Request::Quit) => break,
            Err(message) => answer(game, None, Some(refusal("usage", message)))?,
        }
    }
    Ok(())
}
