//! The game as a dialogue: a line in, and a board out.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use super::table::{Table, picture, status};
use crate::cli::outcome::{Exit, Failure};
use crate::cli::output;
use crate::format::harmless;
use crate::grid::{Cell, read_cells};
use crate::report::text::BAD;

const HELP: &str = "Type a cell as x,y, or one of: undo, hint, board, restart, help, quit.";
/// A longer line is refused without being kept, so that no input can fill the memory.
const MAX_LINE_BYTES: u64 = 1 << 16;

enum Request {
    Play(Vec<Cell>),
    Undo,
    Hint,
    Board,
    Restart,
    Help,
    Quit,
}

struct Dialogue<'a> {
    table: &'a mut dyn Table,
    /// A person is typing. A pipe gets no prompts, and ends with its game.
    typed: bool,
    /// Standard output is kept for the JSON object.
    json: bool,
    /// Nobody reads the output any more.
    closed: bool,
}

/// Plays until the user quits or the input ends.
pub(super) fn hold(table: &mut dyn Table, name: &str, json: bool) -> Result<(), Failure> {
    let mut dialogue = Dialogue { table, typed: io::stdin().is_terminal(), json, closed: false };
    dialogue.say(&format!("{}\n{HELP}\n", dialogue.table.introduction(name)))?;
    dialogue.show(0)?;
    let mut input = io::stdin().lock();
    for number in 1_u64.. {
        if dialogue.typed {
            dialogue.say(&format!("{}> ", dialogue.table.user()))?;
        }
        if dialogue.closed || !dialogue.typed && dialogue.table.is_over() {
            break;
        }
        let line = read_line(&mut input).map_err(|error| {
            Failure::new(Exit::Usage, "cannot-read", format!("cannot read standard input: {error}"))
        })?;
        let refusal = match line.map(|line| line.and_then(|line| parse(&line))) {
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
                let before = self.table.history().len();
                let played = cells.into_iter().try_for_each(|cell| self.table.play(cell));
                if self.table.history().len() > before {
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
        let mut stream: Box<dyn Write> = match (self.json, self.typed) {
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

/// The next line, or why it cannot be used. `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, String>>> {
    let mut line = Vec::new();
    if input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err("the line is too long".to_owned())));
    }
    // Without its zero bytes and its byte-order mark, plain text in UTF-16 reads as it does in UTF-8.
    line.retain(|byte| !matches!(byte, 0 | 0xfe | 0xff));
    Ok(Some(Ok(String::from_utf8_lossy(&line).replace('\u{feff}', ""))))
}

fn parse(line: &str) -> Result<Request, String> {
    let line = line.split('#').next().unwrap_or_default().trim();
    Ok(match line.to_lowercase().as_str() {
        "u" | "undo" => Request::Undo,
        "h" | "hint" => Request::Hint,
        "b" | "board" => Request::Board,
        "r" | "restart" => Request::Restart,
        "?" | "help" => Request::Help,
        "q" | "quit" | "exit" => Request::Quit,
        _ => {
            // Two numbers with only a space between them are a cell too.
            let spaced = || {
                read_cells(&line.replacen(char::is_whitespace, ",", 1)).ok().filter(|cells| cells.len() == 1)
            };
            let cells = read_cells(line).or_else(|error| spaced().ok_or(error));
            Request::Play(cells.map_err(|error| format!("{error}. Type help for the commands"))?)
        }
    })
}
