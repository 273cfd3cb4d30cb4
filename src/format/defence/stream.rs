//! A file's text, unpacked and decoded a piece at a time.

use std::io::Read;

use flate2::bufread::MultiGzDecoder;

use super::limits::{self, Budget, FREE_BYTES, MAX_LINE_BYTES, MAX_LINES, MAX_RATIO};
use crate::format::{Code, Error, text};

const BLOCK_BYTES: usize = 1 << 20;
const GZIP: &[u8] = b"\x1f\x8b";

/// The start of a file's text. Damage is left for the reader to report.
pub(crate) fn opening(bytes: &[u8], length: usize) -> String {
    if !bytes.starts_with(GZIP) {
        return text::decode(&bytes[..length.min(bytes.len())]);
    }
    let mut unpacked = Vec::new();
    let _ = MultiGzDecoder::new(bytes).take(length as u64).read_to_end(&mut unpacked);
    text::decode(&unpacked)
}

pub(in crate::format) struct Stream<'a> {
    bytes: &'a [u8],
    gzip: Option<MultiGzDecoder<&'a [u8]>>,
    budget: &'a Budget,
    unpacked: usize,
    /// In UTF-16, the byte-order mark. It is put before each piece, which `text::decode` takes for a file.
    byte_order: Option<[u8; 2]>,
    /// The bytes after the last block, and the text after the last chunk.
    undecoded: Vec<u8>,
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
        let gzip = bytes.starts_with(GZIP).then(|| MultiGzDecoder::new(bytes));
        let (undecoded, partial_line) = Default::default();
        Self { bytes, gzip, budget, unpacked: 0, byte_order: None, undecoded, partial_line, lines: 0 }
    }

    /// Adds a block of bytes to `undecoded`, and says whether it was the last.
    fn unpack(&mut self) -> Result<bool, Error> {
        let count = match &mut self.gzip {
            Some(gzip) => {
                let count =
                    gzip.take(BLOCK_BYTES as u64).read_to_end(&mut self.undecoded).map_err(|error| {
                        Error::malformed(
                            Code::BadGzip,
                            format!("the gzipped data is cut short or damaged: {error}"),
                        )
                        .help("a download may have failed")
                    })?;
                if self.unpacked > FREE_BYTES + MAX_RATIO * (self.bytes.len() - gzip.get_ref().len()) {
                    return Err(limits::past(
                        Code::UnpacksTooFar,
                        format!("{MAX_RATIO} times its gzipped size"),
                    ));
                }
                count
            }
            None => {
                let block = &self.bytes[self.unpacked..self.bytes.len().min(self.unpacked + BLOCK_BYTES)];
                self.undecoded.extend(block);
                block.len()
            }
        };
        if self.unpacked == 0 {
            self.byte_order = match self.undecoded[..] {
                [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => Some([0xff, 0xfe]),
                [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => Some([0xfe, 0xff]),
                _ => None,
            };
        }
        self.unpacked += count;
        self.budget.unpacked(count).map(|()| count < BLOCK_BYTES)
    }

    /// The next piece of text, and whether it is the last.
    pub fn block(&mut self) -> Result<(String, bool), Error> {
        let is_last = self.unpack()?;
        // A cut after ASCII splits no character, and one that is not after CR splits no line end.
        let is_safe = |unit: u8| unit.is_ascii() && unit != b'\r';
        let units = self.undecoded.as_chunks::<2>().0;
        let cut = match self.byte_order {
            _ if is_last => None,
            None => self.undecoded.iter().rposition(|&byte| is_safe(byte)).map(|last| last + 1),
            Some([0xff, _]) => {
                units.iter().rposition(|&[low, high]| high == 0 && is_safe(low)).map(|last| 2 * last + 2)
            }
            Some(_) => {
                units.iter().rposition(|&[high, low]| high == 0 && is_safe(low)).map(|last| 2 * last + 2)
            }
        };
        let cut = cut.unwrap_or(self.undecoded.len());
        let text = match self.byte_order {
            None => text::decode(&self.undecoded[..cut]),
            Some(mark) => text::decode(&[&mark, &self.undecoded[..cut]].concat()),
        };
        self.undecoded.drain(..cut);
        Ok((text, is_last))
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
