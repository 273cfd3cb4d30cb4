//! A file's text, unpacked and decoded a piece at a time.

use encoding_rs::{Decoder, UTF_8};

use super::limits::{self, Budget, FREE_BYTES, MAX_LINE_BYTES, MAX_LINES, MAX_RATIO};
use crate::format::unpack::Unpacker;
use crate::format::{Code, Error, text};

const BLOCK_BYTES: usize = 1 << 20;

pub(in crate::format) struct Stream<'a> {
    stored_bytes: usize,
    unpacker: Unpacker<'a>,
    unpacked_bytes: usize,
    budget: &'a Budget,
    /// `None` after the last block.
    decoder: Option<Decoder>,
    /// Whether the last block ended in CR, which an LF may yet follow.
    after_return: bool,
    /// The text after the last chunk.
    partial_line: String,
    lines: usize,
}

/// Whole lines of decoded text.
pub(in crate::format) struct Chunk {
    pub text: String,
    lines_before: usize,
}

impl<'a> Stream<'a> {
    pub fn new(bytes: &'a [u8], budget: &'a Budget) -> Self {
        Self {
            stored_bytes: bytes.len(),
            unpacker: Unpacker::new(bytes),
            unpacked_bytes: 0,
            budget,
            decoder: Some(UTF_8.new_decoder()),
            after_return: false,
            partial_line: String::new(),
            lines: 0,
        }
    }

    /// The next piece of text, and whether it is the last.
    pub fn block(&mut self) -> Result<(String, bool), Error> {
        let Some(mut decoder) = self.decoder.take() else { return Ok((String::new(), true)) };
        let bytes = self.unpacker.next(BLOCK_BYTES)?;
        if self.unpacked_bytes > FREE_BYTES + MAX_RATIO * (self.stored_bytes - self.unpacker.unread().len()) {
            return Err(limits::past(Code::UnpacksTooFar, format!("{MAX_RATIO} times its gzipped size")));
        }
        self.unpacked_bytes += bytes.len();
        self.budget.unpacked(bytes.len())?;

        let room = decoder.max_utf8_buffer_length(bytes.len()).expect("a block is small");
        let (mut block, is_last) = (String::with_capacity(room), bytes.len() < BLOCK_BYTES);
        let _ = decoder.decode_to_string(&bytes, &mut block, is_last);
        self.decoder = (!is_last).then_some(decoder);
        if self.after_return && block.starts_with('\n') {
            block.remove(0);
        }
        self.after_return = block.ends_with('\r');
        Ok((text::tidy(block.into()), is_last))
    }

    /// The next lines, about a mebibyte of them.
    pub fn chunk(&mut self) -> Result<Option<Chunk>, Error> {
        let mut text = std::mem::take(&mut self.partial_line);
        loop {
            let (block, is_last) = self.block()?;
            if text.len() + block.find('\n').unwrap_or(block.len()) > MAX_LINE_BYTES {
                let line = self.lines + 1;
                return Err(limits::past(
                    Code::LineTooLong,
                    format!("{} MiB in a line, on line {line}", MAX_LINE_BYTES >> 20),
                ));
            }
            text += &block;
            match text.rfind('\n') {
                _ if is_last => break,
                Some(end) => {
                    self.partial_line = text.split_off(end + 1);
                    break;
                }
                None => {}
            }
        }
        let lines_before = self.lines;
        self.lines += line_ends(&text);
        if self.lines > MAX_LINES {
            return Err(limits::past(
                Code::TooManyLines,
                format!("{} million lines in a file", MAX_LINES / 1_000_000),
            ));
        }
        Ok((!text.is_empty()).then_some(Chunk { text, lines_before }))
    }
}

impl Chunk {
    /// Runs a parser on the text, so that its error has the line's number in the whole file.
    pub fn parse<T>(&self, parser: impl Fn(&str) -> Result<T, Error>) -> Result<T, Error> {
        parser(&self.text).or_else(|_| parser(&("\n".repeat(self.lines_before) + &self.text)))
    }

    /// The chunk without this many of its first lines that are neither blank nor comments.
    pub fn skip(self, lines: usize) -> Self {
        let first = text::lines(&self.text).nth(lines).map(|line| line.number as usize - 1);
        let skipped = first.unwrap_or(usize::MAX);
        let start = self.text.split_inclusive('\n').take(skipped).map(str::len).sum();
        Self {
            lines_before: self.lines_before + line_ends(&self.text[..start]),
            text: self.text[start..].to_owned(),
        }
    }
}

fn line_ends(text: &str) -> usize {
    // Sums in one byte let the compiler take many at a step.
    let count = |bytes: &[u8]| bytes.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    text.as_bytes().chunks(255).map(|bytes| usize::from(count(bytes))).sum()
}
