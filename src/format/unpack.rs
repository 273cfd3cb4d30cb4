//! The bytes of a file that may be gzipped.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use super::{Code, Error, MAX_FILE_BYTES, text};

pub(super) enum Unpacker<'a> {
    Plain(&'a [u8]),
    Gzipped(Box<GzDecoder<&'a [u8]>>),
}

pub(crate) fn is_gzipped(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b")
}

/// The whole file, or if that passes the limit on a file, one byte more than the limit.
pub(super) fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    if is_gzipped(bytes) {
        Unpacker::new(bytes).next(MAX_FILE_BYTES + 1).map(Cow::Owned)
    } else {
        Ok(bytes.into())
    }
}

/// The start of a file's text. Damage is left for the reader to report.
pub(crate) fn opening(bytes: &[u8], length: usize) -> String {
    let mut start = Vec::new();
    let _ = Unpacker::new(bytes).take(length as u64).read_to_end(&mut start);
    text::decode(&start)
}

impl<'a> Unpacker<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        if is_gzipped(bytes) { Self::Gzipped(Box::new(GzDecoder::new(bytes))) } else { Self::Plain(bytes) }
    }

    /// The next `count` bytes, or all that are left.
    pub fn next(&mut self, count: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.take(count as u64).read_to_end(&mut bytes).map_err(|error| {
            Error::malformed(Code::BadGzip, format!("the gzipped data is cut short or damaged: {error}"))
        })?;
        Ok(bytes)
    }

    /// The stored bytes that are still to be read.
    pub fn unread(&self) -> &'a [u8] {
        match self {
            Self::Plain(bytes) => bytes,
            Self::Gzipped(member) => member.get_ref(),
        }
    }
}

impl Read for Unpacker<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(bytes) => bytes.read(buffer),
            // As for `gzip` itself, a file is one member after another, and then any number of zeros.
            Self::Gzipped(member) => loop {
                let (count, unread) = (member.read(buffer)?, *member.get_ref());
                if count > 0 || buffer.is_empty() || unread.iter().all(|&byte| byte == 0) {
                    return Ok(count);
                }
                member.reset(unread);
            },
        }
    }
}
