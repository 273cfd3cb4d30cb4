//! The game for a program: a move in, and a line of JSON out.

use super::requests::{Request, Requests};
use crate::cli::terminal::Terminal;
use crate::commands::Fault;
use crate::play::{Match, MatchState};

#[derive(serde::Serialize)]
struct Answer {
    #[serde(flatten)]
    state: MatchState,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Fault>,
}

/// Prints the state at the start and after each request, until the game or the input ends.
pub(super) fn answer_each(game: &mut Match, terminal: &Terminal) -> Result<(), Fault> {
    let mut requests = Requests::new();
    terminal.print_json(&Answer { state: game.state(), hint: None, error: None })?;
    while !game.is_over()
        && let Some(request) = requests.read()?
    {
        let answer = |refusal: Option<Fault>, hint, game: &Match| {
            let error = refusal.map(|fault| Fault { line: Some(requests.line), ..fault });
            terminal.print_json(&Answer { state: game.state(), hint, error })
        };
        match request {
            Ok(Request::Play(cells)) => {
                for cell in cells {
                    answer(game.play(cell).err().map(Fault::from), None, game)?;
                }
            }
            Ok(Request::Undo) => answer(game.undo().err().map(Fault::from), None, game)?,
            Ok(Request::Restart) => {
                game.restart();
                answer(None, None, game)?;
            }
            Ok(Request::Board | Request::Help) => answer(None, None, game)?,
            Ok(Request::Hint) => answer(None, Some(game.hint()), game)?,
            Ok(Request::Quit) => break,
            Err(message) => answer(Some(Fault::usage(message)), None, game)?,
        }
    }
    Ok(())
}
