//! The game as a dialogue: a line in, and a board out.

use std::io::{self, IsTerminal, Write};

use super::requests::{Request, Requests};
use super::table::{Table, picture, status};
use crate::cli::common::outcome::{Exit, Failure};
use crate::cli::common::output;
use crate::format::harmless;
use crate::report::text::BAD;

const HELP: &str = "Type a cell as x,y, or one of: undo, hint, board, restart, help, quit.";

struct Dialogue<'a> {
    table: &'a mut dyn Table,
    /// A person is typing. A pipe gets no prompts, and ends with its game.
    typed: bool,
    /// Standard output is kept for the result.
    quiet: bool,
    /// Nobody reads the output any more.
    closed: bool,
}

/// Plays until the user quits or the input ends.
pub(super) fn hold(table: &mut dyn Table, name: &str, quiet: bool) -> Result<(), Failure> {
    let mut dialogue = Dialogue { table, typed: io::stdin().is_terminal(), quiet, closed: false };
    dialogue.say(&format!("{}\n{HELP}\n", dialogue.table.introduction(name)))?;
    dialogue.show(0)?;
    let mut requests = Requests::new(io::stdin().lock());
    for number in 1_u64.. {
        if dialogue.typed {
            dialogue.say(&format!("{:?}> ", dialogue.table.user()))?;
        }
        if dialogue.closed || !dialogue.typed && dialogue.table.is_over() {
            break;
        }
        let refusal = match requests.read()? {
            None if dialogue.typed => return dialogue.say("\n"),
            None | Some(Ok(Request::Quit)) => break,
            Some(Ok(request)) => dialogue.answer(request)?,
            Some(Err(refusal)) => Some(refusal),
        };
        if let Some(refusal) = refusal {
            let place = if dialogue.typed { String::new() } else { format!("line {number}: ") };
            output::note(&format!("{BAD}Not played{BAD:#}: {place}{}.", harmless(&refusal)));
        }
    }
    Ok(())
}

impl Dialogue<'_> {
    /// Returns the reason, if the request or a part of it was refused.
    fn answer(&mut self, request: Request) -> Result<Option<String>, Failure> {
        let told = self.table.reasons().len();
        match request {
            Request::Play(cells) => {
                let stones =
                    |table: &dyn Table| table.history().len() + table.position().breaker_stones().len();
                let before = stones(self.table);
                let played = cells.into_iter().try_for_each(|cell| self.table.play(cell));
                if stones(self.table) > before {
                    self.show(told)?;
                }
                return Ok(played.err().map(|error| error.to_string()));
            }
            Request::Undo if !self.table.undo() => return Ok(Some("there is nothing to undo".to_owned())),
            Request::Undo | Request::Board => self.show(self.table.reasons().len().saturating_sub(1))?,
            Request::Restart => {
                while self.table.undo() {}
                self.show(0)?;
            }
            Request::Hint if self.table.is_over() => self.say("The game is over.\n")?,
            Request::Hint => self.say(&format!("{}\n", self.table.hint()))?,
            Request::Help => {
                self.say(&format!("{HELP}\nx is the number below the board, and y the one beside it.\n"))?
            }
            Request::Quit => {}
        }
        Ok(None)
    }

    /// Draws the board, with the reasons for all but the first `told` moves.
    fn show(&mut self, told: usize) -> Result<(), Failure> {
        let reasons: String =
            self.table.reasons().iter().skip(told).map(|reason| format!("{reason}\n")).collect();
        let next = if self.typed && self.table.is_over() { "Type undo, restart or quit.\n" } else { "" };
        self.say(&format!("\n{}{reasons}{}\n{next}", picture(self.table), status(self.table)))
    }

    fn say(&mut self, text: &str) -> Result<(), Failure> {
        let mut stream: Box<dyn Write> = match (self.quiet, self.typed) {
            (false, _) => Box::new(anstream::stdout()),
            (true, true) => Box::new(anstream::stderr()),
            (true, false) => return Ok(()),
        };
        match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.closed = true,
            Err(error) => {
                return Err(Failure::new(
                    Exit::Usage,
                    "cannot-write",
                    format!("cannot write the game: {error}"),
                ));
            }
            Ok(()) => {}
        }
        Ok(())
    }
}
