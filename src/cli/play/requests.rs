//! What the user types, a line at a time.

use std::io::{self, Read, StdinLock};

use crate::commands::Fault;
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

/// The lines of standard input, which end in LF, CRLF or CR. It reads no further ahead than a person has typed.
pub(super) struct Requests {
    bytes: io::Bytes<StdinLock<'static>>,
    decoder: encoding_rs::Decoder,
    after_return: bool,
    /// The number of the last line read.
    pub line: usize,
}

impl Requests {
    pub fn new() -> Self {
        let (bytes, decoder) = (io::stdin().lock().bytes(), encoding_rs::UTF_8.new_decoder());
        Self { bytes, decoder, after_return: false, line: 0 }
    }

    /// The next line, or why it cannot be used. `None` at the end of the input.
    pub fn read(&mut self) -> Result<Option<Result<Request, String>>, Fault> {
        let unreadable = |error| Fault::cannot_read("standard input", &error);
        let mut line = String::new();
        while !line.ends_with(['\n', '\r']) {
            let byte = match self.bytes.next().transpose().map_err(unreadable)? {
                None if line.is_empty() => return Ok(None),
                None => break,
                Some(byte) => byte,
            };
            // One byte may end a bad sequence too, so it can give a few characters.
            let mut text = String::with_capacity(16);
            let _ = self.decoder.decode_to_string(&[byte], &mut text, false);
            for mark in text.chars() {
                let ends_crlf = std::mem::replace(&mut self.after_return, mark == '\r') && mark == '\n';
                if !ends_crlf && (line.len() <= MAX_LINE_BYTES || mark == '\n' || mark == '\r') {
                    line.push(mark);
                }
            }
        }
        self.line += 1;
        if line.len() > MAX_LINE_BYTES {
            return Ok(Some(Err("the line is too long".to_owned())));
        }
        Ok(Some(parse(&line)))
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
