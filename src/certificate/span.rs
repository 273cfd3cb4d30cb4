//! Places in a file's text.

/// Where `part`, a slice of `text`, starts in it.
pub(crate) fn offset_in(text: &str, part: impl AsRef<[u8]>) -> usize {
    part.as_ref().as_ptr().addr() - text.as_ptr().addr()
}

/// A stretch of decoded text, which the limit on files keeps under 4 GiB.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The stretch, without spaces at its end.
    pub fn of(self, text: &str) -> &str {
        text[self.start as usize..self.end as usize].trim_ascii_end()
    }
}
