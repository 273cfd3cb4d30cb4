//! The `defence` format: a header, the parts that it cites, and then its own nodes.

use std::path::Path;

use rayon::prelude::*;

use super::header::{self, Preamble};
use super::limits::Budget;
use super::line::LineReader;
use super::stream::{Chunk, Stream};
use crate::certificate::{DefenceSyntax, Nodes};
use crate::format::diagnostics::causes;
use crate::format::{Error, text};
use crate::kernel::LineFault;

/// The header, and what is left of the chunk that holds it.
pub(super) fn preamble(stream: &mut Stream) -> Result<(Preamble, Chunk), Error> {
    let first = stream.chunk()?.ok_or_else(|| causes::empty_file(""))?;
    let preamble = first.parse(header::parse)?;
    let rest = first.skip(preamble.lines);
    Ok((preamble, rest))
}

/// With `blamed`, stops at a node, and points at the word that the fault is in.
pub(super) fn parse(
    bytes: &[u8],
    folder: Option<&Path>,
    blamed: Option<(u32, LineFault)>,
) -> Result<DefenceSyntax, Error> {
    let budget = Budget::default();
    let mut stream = Stream::new(bytes, &budget);
    let (Preamble { header, parts, .. }, rest) = preamble(&mut stream)?;
    let mut reader = NodeReader {
        lines: LineReader { size: header.size, blamed },
        budget: &budget,
        nodes: Nodes::default(),
    };
    for part in &parts {
        let bytes = part.open(folder, &budget)?;
        reader.read(None, &mut Stream::new(&bytes, &budget)).map_err(|error| part.blame(&error))?;
    }
    reader.read(Some(rest), &mut stream)?;
    if reader.nodes.len() == 0 {
        return Err(super::no_nodes());
    }
    Ok(DefenceSyntax { header, nodes: reader.nodes })
}

struct NodeReader<'a> {
    lines: LineReader,
    budget: &'a Budget,
    nodes: Nodes,
}

impl NodeReader<'_> {
    /// Adds the nodes of one file. Each batch of chunks is parsed while the next is unpacked.
    fn read(&mut self, first: Option<Chunk>, stream: &mut Stream) -> Result<(), Error> {
        let mut batch: Vec<Chunk> = first.into_iter().collect();
        batch.extend(stream.chunk()?);
        // Asking rayon anything would start its threads.
        if let [only] = &batch[..] {
            self.add(self.parse(only, self.nodes.len())?)?;
            batch = stream.chunk()?.into_iter().collect();
        }
        while !batch.is_empty() {
            let length = 2 * rayon::current_num_threads().min(8);
            let (next, added) = rayon::join(
                || std::iter::from_fn(|| stream.chunk().transpose()).take(length).collect::<Result<_, _>>(),
                || self.add_batch(&batch),
            );
            batch = added.and(next)?;
        }
        Ok(())
    }

    fn add_batch(&mut self, batch: &[Chunk]) -> Result<(), Error> {
        let firsts = batch.iter().scan(self.nodes.len(), |next, chunk| {
            Some(std::mem::replace(next, *next + text::lines(&chunk.text).count()))
        });
        let firsts: Vec<usize> = firsts.collect();
        let parsed: Vec<_> = batch
            .par_iter()
            .zip(&firsts)
            .map(|(chunk, &first)| self.lines.parse(&chunk.text, first as u32))
            .collect();
        // Only the first error is placed in the whole file, which is slow.
        parsed
            .into_iter()
            .zip(batch)
            .try_for_each(|(nodes, chunk)| self.add(nodes.or_else(|_| self.parse(chunk, self.nodes.len()))?))
    }

    fn parse(&self, chunk: &Chunk, first: usize) -> Result<Nodes, Error> {
        chunk.parse(|text| self.lines.parse(text, first as u32))
    }

    fn add(&mut self, nodes: Nodes) -> Result<(), Error> {
        self.budget.nodes(nodes.len())?;
        self.budget.memory(nodes.bytes())?;
        self.nodes.continue_with(&nodes);
        Ok(())
    }
}
