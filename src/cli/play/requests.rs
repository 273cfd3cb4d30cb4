//! What the user types, a line at a time.

use std::io::{self, BufRead};

use crate::cli::common::outcome::{Exit, Failure};
use crate::grid::{Cell, read_cells};

/// A longer line is refused without being kept, so that no input can fill the memory.
const MAX_LINE_BYTES: usize = 4096;

pub(super) enum Request {
    Play(Vec<Cell>),
    Undo,
    Hint,
    Board,
    Restart,
    Help,
    Quit,
}

/// Lines that end in LF, CRLF or CR, read no further ahead than a person has typed.
pub(super) struct Requests<Input> {
    bytes: io::Bytes<Input>,
    after_return: bool,
}

impl<Input: BufRead> Requests<Input> {
    pub fn new(input: Input) -> Self {
        Self { bytes: input.bytes(), after_return: false }
    }

    /// The next line, or why it cannot be used. `None` at the end of the input.
    pub fn read(&mut self) -> Result<Option<Result<Request, String>>, Failure> {
        let unreadable =
            |error| Failure::new(Exit::Usage, "cannot-read", format!("cannot read standard input: {error}"));
        let mut line = Vec::new();
        loop {
            let byte = match self.bytes.next().transpose().map_err(unreadable)? {
                None if line.is_empty() => return Ok(None),
                None => break,
                // Without these, plain text in UTF-16 reads as it does in UTF-8.
                Some(0 | 0xfe | 0xff) => continue,
                Some(byte) => byte,
            };
            match (std::mem::replace(&mut self.after_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => break,
                _ if line.len() > MAX_LINE_BYTES => {}
                _ => line.push(byte),
            }
        }
        if line.len() > MAX_LINE_BYTES {
            return Ok(Some(Err("the line is too long".to_owned())));
        }
        Ok(Some(parse(&String::from_utf8_lossy(&line).replace('\u{feff}', ""))))
    }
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
