//! The limits on a defence, over all of its files.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::certificate::Nodes;
use crate::format::{Code, Error};
use crate::grid::Size;
use crate::kernel::Game;
use crate::kernel::{MAX_SIDE, Needs, Safety};

const MAX_NODES: u64 = 50_000_000;
/// The walk over one of Morris's trees may take this many steps, of a few nanoseconds each, for each
/// byte of its file. Real ones take about ten.
pub(in crate::format) const STEPS_PER_BYTE: u64 = 1000;
/// The steps that all of a defence's files may take beyond that.
const SPARE_STEPS: u64 = 100_000_000;
const MAX_FILES: u64 = 1024;
const MAX_UNPACKED: u64 = 16 << 30;
/// For the lines, and again for their statements.
const MAX_MEMORY: u64 = 8 << 30;
/// A statement holds about this much of its sets without the heap.
const INLINE_BYTES: u64 = 56;
pub(in crate::format) const MAX_LINE_BYTES: usize = 1 << 20;
pub(in crate::format) const MAX_LINES: usize = 100_000_000;
/// No game on the largest board lasts longer.
pub(super) const MAX_BOUND: usize = (MAX_SIDE * MAX_SIDE) as usize;
/// Past its first bytes, a gzipped file may unpack to this many times its size. Real ones are near 10.
pub(super) const MAX_RATIO: usize = 100;
pub(super) const FREE_BYTES: usize = 16 << 20;

/// What the files of one defence have used so far.
#[derive(Debug, Default)]
pub(in crate::format) struct Budget {
    nodes: AtomicU64,
    spare_steps: AtomicU64,
    files: AtomicU64,
    unpacked: AtomicU64,
    memory: AtomicU64,
}

impl Budget {
    pub fn nodes(&self, count: usize) -> Result<(), Error> {
        spend(&self.nodes, count, MAX_NODES).ok_or_else(too_many_nodes)
    }

    pub fn spare_steps(&self, count: usize) -> Result<(), Error> {
        spend(&self.spare_steps, count, SPARE_STEPS)
            .ok_or_else(|| past(Code::TooManyPositions, "positions visited, for a file of its size".into()))
    }

    pub fn file(&self) -> Result<(), Error> {
        spend(&self.files, 1, MAX_FILES).ok_or_else(too_many_files)
    }

    pub fn unpacked(&self, bytes: usize) -> Result<(), Error> {
        spend(&self.unpacked, bytes, MAX_UNPACKED)
            .ok_or_else(|| past(Code::FileTooLarge, format!("{} GiB of text", MAX_UNPACKED >> 30)))
    }

    pub fn memory(&self, bytes: usize) -> Result<(), Error> {
        spend(&self.memory, bytes, MAX_MEMORY).ok_or_else(out_of_memory)
    }
}

fn spend(used: &AtomicU64, more: usize, limit: u64) -> Option<()> {
    (used.fetch_add(more as u64, Ordering::Relaxed) + more as u64 <= limit).then_some(())
}

pub(in crate::format) fn past(code: Code, limit: String) -> Error {
    Error::limit(code, format!("the defence passes the limit of {limit}"))
}

fn too_many_files() -> Error {
    past(Code::TooManyFiles, format!("{MAX_FILES} cited files"))
}

/// For citations that are listed, and not yet opened.
pub(in crate::format) fn check_citations(count: usize) -> Result<(), Error> {
    if count as u64 <= MAX_FILES { Ok(()) } else { Err(too_many_files()) }
}

fn too_many_nodes() -> Error {
    past(Code::TooManyNodes, format!("{} million nodes", MAX_NODES / 1_000_000))
}

fn out_of_memory() -> Error {
    past(Code::OutOfMemory, format!("{} GiB of memory", MAX_MEMORY >> 30))
}

pub(in crate::format) fn board_too_large() -> Error {
    past(Code::BoardTooLarge, format!("{MAX_SIDE} cells in width and height"))
}

/// Whether the statements of these nodes can all be held at once.
pub(super) fn check_statements(game: &Game, size: Size, nodes: &Nodes) -> Result<(), Error> {
    let shifts = |width: u32, height: u32| {
        u64::from((size.width + 1).saturating_sub(width) * (size.height + 1).saturating_sub(height))
    };
    let spans = game.shapes().iter().map(|shape| shape.bounds().size());
    let copies: u64 =
        spans.map(|span| 4 * (shifts(span.width, span.height) + shifts(span.height, span.width))).sum();
    let cells = u64::from(size.width * size.height);
    let needs = if nodes.has_threats() { size_of::<Needs>() as u64 + cells / 4 } else { 0 };
    let each = size_of::<Safety>() as u64 + ((copies + cells) / 8).saturating_sub(INLINE_BYTES) + needs;
    if nodes.len() as u64 > MAX_NODES {
        Err(too_many_nodes())
    } else if nodes.len() as u64 * each > MAX_MEMORY {
        Err(out_of_memory())
    } else {
        Ok(())
    }
}
