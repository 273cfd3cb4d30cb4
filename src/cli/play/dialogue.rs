//! The game as a dialogue: a line in, and a board out.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::requests::{Request, Requests};
use crate::cli::terminal::Terminal;
use crate::commands::{Fault, Observer};
use crate::format::harmless;
use crate::play::{IllegalMove, Match};
use crate::report::text::BAD;

const HELP: &str = "Type a cell as x,y, or one of: undo, hint, board, restart, help, quit.";

struct Dialogue<'a> {
    game: &'a mut Match,
    /// A person is typing. A pipe gets no prompts, and ends with its game.
    typed: bool,
    /// Standard output is kept for the result.
    quiet: bool,
    /// Nobody reads the output any more.
    closed: bool,
}

/// Plays until the user quits or the input ends.
pub(super) fn hold(game: &mut Match, terminal: &Terminal, quiet: bool) -> Result<(), Fault> {
    let mut dialogue = Dialogue { game, typed: io::stdin().is_terminal(), quiet, closed: false };
    dialogue.say(&format!("{}\n{HELP}\n", dialogue.game.introduction()))?;
    dialogue.show(0)?;
    let mut requests = Requests::new();
    loop {
        if dialogue.typed {
            dialogue.say(&format!("{:?}> ", dialogue.game.player()))?;
        }
        if dialogue.closed || !dialogue.typed && dialogue.game.is_over() {
            break;
        }
        let refusal = match requests.read()? {
            None if dialogue.typed => return dialogue.say("\n"),
            None | Some(Ok(Request::Quit)) => break,
            Some(Ok(request)) => dialogue.answer(request)?.map(|refusal| refusal.to_string()),
            Some(Err(refusal)) => Some(refusal),
        };
        if let Some(refusal) = refusal {
            let place = if dialogue.typed { String::new() } else { format!("line {}: ", requests.line) };
            terminal.note(&format!("{BAD}Not played{BAD:#}: {place}{}.", harmless(&refusal)));
        }
    }
    Ok(())
}

impl Dialogue<'_> {
    /// Returns the reason, if the request or a part of it was refused.
    fn answer(&mut self, request: Request) -> Result<Option<IllegalMove>, Fault> {
        match request {
            Request::Play(cells) => {
                let (told, before) = (self.game.reasons().len(), self.game.moves());
                let refusal = cells.into_iter().find_map(|cell| self.game.play(cell).err());
                if self.game.moves() != before {
                    self.show(told)?;
                }
                return Ok(refusal);
            }
            Request::Undo if self.game.undo().is_err() => return Ok(Some(IllegalMove::NothingToUndo)),
            Request::Undo | Request::Board => self.show(self.game.reasons().len().saturating_sub(1))?,
            Request::Restart => {
                self.game.restart();
                self.show(0)?;
            }
            Request::Hint => self.say(&format!("{}\n", self.game.hint()))?,
            Request::Help => {
                self.say(&format!("{HELP}\nx is the number below the board, and y the one beside it.\n"))?
            }
            Request::Quit => {}
        }
        Ok(None)
    }

    /// Draws the board, with the reasons for all but the first `told` moves.
    fn show(&mut self, told: usize) -> Result<(), Fault> {
        let reasons = self.game.reasons()[told..].concat();
        let next = if self.typed && self.game.is_over() { "Type undo, restart or quit.\n" } else { "" };
        self.say(&format!("\n{}{reasons}{}\n{next}", self.game.picture(), self.game.standing()))
    }

    fn say(&mut self, text: &str) -> Result<(), Fault> {
        let mut stream: Box<dyn Write> = match (self.quiet, self.typed) {
            (false, _) => Box::new(anstream::stdout()),
            (true, true) => Box::new(anstream::stderr()),
            (true, false) => return Ok(()),
        };
        match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.closed = true,
            Err(error) => return Err(Fault::cannot_write(Path::new("the game"), &error)),
            Ok(()) => {}
        }
        Ok(())
    }
}
