//! `snaky-cert-v1`: the tree as JSON, read as it is unpacked.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, BufReader, Cursor, Read};

use indexmap::IndexSet;
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::tree::{Move, Node, Setting, Tree, TreeNodes};
use crate::format::defence::cited::Citation;
use crate::format::defence::limits::{self, Budget};
use crate::format::defence::stream::Stream;
use crate::format::diagnostics::excerpt::quoted;
use crate::format::{Code, Error};
use crate::grid::{Cell, Shape};

const FORMAT: &str = "snaky-cert-v1";
/// No value is held that spans more of the stream's blocks.
const MAX_BLOCKS_IN_NODE: usize = 4;

pub(super) fn parse(bytes: &[u8], budget: &Budget) -> Result<Tree, Error> {
    let shared = RefCell::new(Shared::default());
    let source = Source { stream: Stream::new(bytes, budget), block: Cursor::default(), shared: &shared };
    let mut deserializer = serde_json::Deserializer::from_reader(BufReader::new(source));
    let mut file = File::default();
    let read = deserializer.deserialize_map(Fields { file: &mut file, shared: &shared, budget });
    read.and_then(|()| deserializer.end()).map_err(|error| {
        let code = if error.is_eof() { Code::Truncated } else { Code::BadJson };
        shared
            .take()
            .error
            .unwrap_or_else(|| Error::malformed(code, format!("the JSON cannot be read: {error}")))
    })?;
    file.into_tree(bytes.len())
}

/// What a file cites, if it can be read. Most cite nothing, which is quicker to see than to parse.
pub(super) fn citations(bytes: &[u8], budget: &Budget) -> IndexSet<Citation> {
    let (mut stream, mut tail) = (Stream::new(bytes, budget), String::new());
    while let Ok((block, is_last)) = stream.block() {
        tail += &block;
        if tail.contains("cite") || tail.contains('\\') {
            return parse(bytes, budget).map(|tree| tree.citations).unwrap_or_default();
        } else if is_last {
            break;
        }
        tail.drain(..tail.floor_char_boundary(tail.len().saturating_sub("cite".len())));
    }
    IndexSet::new()
}

/// What the source and the parser tell each other past serde, whose errors are only text.
#[derive(Default)]
struct Shared {
    error: Option<Error>,
    blocks_in_node: usize,
}

struct Source<'a> {
    stream: Stream<'a>,
    block: Cursor<String>,
    shared: &'a RefCell<Shared>,
}

impl Source<'_> {
    /// Says whether the new block is the last.
    fn refill(&mut self) -> Result<bool, Error> {
        let shared = &mut *self.shared.borrow_mut();
        shared.blocks_in_node += 1;
        if shared.blocks_in_node > MAX_BLOCKS_IN_NODE + 2 {
            return Err(limits::past(
                Code::LineTooLong,
                format!("{MAX_BLOCKS_IN_NODE} MiB of JSON for one node"),
            ));
        }
        let (block, is_last) = self.stream.block()?;
        self.block = Cursor::new(block);
        Ok(is_last)
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let count @ 1.. = self.block.read(buffer)? {
                return Ok(count);
            }
            match self.refill() {
                Ok(true) => return self.block.read(buffer),
                Ok(false) => {}
                Err(error) => {
                    self.shared.borrow_mut().error.get_or_insert(error);
                    return Err(io::ErrorKind::InvalidData.into());
                }
            }
        }
    }
}

/// The keys of a file, which may come in any order.
#[derive(Default)]
struct File {
    format: Option<String>,
    claim: Option<String>,
    rows: Option<u64>,
    columns: Option<u64>,
    shape: Option<Vec<[i16; 2]>>,
    maker: Vec<u8>,
    breaker: Vec<u8>,
    root: Option<u32>,
    nodes: TreeNodes,
    citations: IndexSet<Citation>,
    /// The first node that is none of the three kinds, as all those of a tree for Maker are.
    unknown_node: Option<usize>,
}

impl File {
    fn into_tree(self, stored_bytes: usize) -> Result<Tree, Error> {
        let bad_header = |message: String| Error::malformed(Code::BadHeader, message);
        let missing = |key: &str| bad_header(format!("the key `{key}` is missing"));
        match self.format.ok_or_else(|| missing("format"))?.as_str() {
            FORMAT => {}
            other => return Err(bad_header(format!("the format is {}, and not `{FORMAT}`", quoted(other)))),
        }
        match self.claim.ok_or_else(|| missing("claim"))?.as_str() {
            "white" => {}
            "black" => {
                let error = Error::malformed(
                    Code::TreeForMaker,
                    "this is a tree for Maker, and only those for Breaker are read",
                );
                return Err(error.help("give Maker's proof as cards, in cards-txt-v1"));
            }
            other => return Err(bad_header(format!("the claim is {}, and not `white`", quoted(other)))),
        }
        if let Some(node) = self.unknown_node {
            let message =
                format!("node {node} must have exactly one of `pave`, `moves`, and `cite` with `sha256`");
            return Err(Error::malformed(Code::BadNode, message));
        }
        let cells = self
            .shape
            .ok_or_else(|| missing("shape"))?
            .into_iter()
            .map(|[x, y]| Cell::new(x.into(), y.into()));
        let shape = Shape::new(cells).map_err(|error| bad_header(error.to_string()))?;
        let (rows, columns) =
            (self.rows.ok_or_else(|| missing("rows"))?, self.columns.ok_or_else(|| missing("cols"))?);
        let setting = Setting::new(rows, columns, &self.maker, &self.breaker)?;
        Ok(Tree {
            shape,
            setting,
            root: self.root.ok_or_else(|| missing("root"))?,
            nodes: self.nodes,
            citations: self.citations,
            stored_bytes,
        })
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a node")]
struct JsonNode {
    pave: Option<Vec<[u8; 2]>>,
    moves: Option<Vec<(u8, Option<u8>, u32)>>,
    cite: Option<String>,
    sha256: Option<String>,
}

/// Visits the file's object, and then the list of nodes within it.
struct Fields<'a> {
    file: &'a mut File,
    shared: &'a RefCell<Shared>,
    budget: &'a Budget,
}

struct NodeList<'a, 'b>(&'b mut Fields<'a>);

impl Fields<'_> {
    fn add(&mut self, node: JsonNode) -> Result<(), Error> {
        let File { nodes, citations, unknown_node, .. } = self.file;
        match node {
            JsonNode { pave: Some(pairs), moves: None, cite: None, .. } => {
                nodes.push(Node::Paving(&pairs), self.budget)
            }
            JsonNode { pave: None, moves: Some(moves), cite: None, .. } => {
                let moves: Vec<Move> =
                    moves.into_iter().map(|(claim, reply, child)| Move { claim, reply, child }).collect();
                nodes.push(Node::Moves(&moves), self.budget)
            }
            JsonNode { pave: None, moves: None, cite: Some(name), sha256: Some(sha256) } => {
                let (index, _) = citations.insert_full(Citation { name, sha256 });
                limits::check_citations(citations.len())?;
                nodes.push(Node::Cite(index as u32), self.budget)
            }
            _ => {
                unknown_node.get_or_insert(nodes.len());
                self.budget.nodes(1)
            }
        }
    }
}

impl<'de> Visitor<'de> for Fields<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let mut seen = IndexSet::new();
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                _ if seen.contains(&key) => {
                    return Err(de::Error::custom(format!("the key {} is repeated", quoted(&key))));
                }
                "format" => self.file.format = map.next_value()?,
                "claim" => self.file.claim = map.next_value()?,
                "rows" => self.file.rows = map.next_value()?,
                "cols" => self.file.columns = map.next_value()?,
                "shape" => self.file.shape = map.next_value()?,
                "black" => self.file.maker = map.next_value()?,
                "white" => self.file.breaker = map.next_value()?,
                "root" => self.file.root = map.next_value()?,
                "nodes" => map.next_value_seed(NodeList(&mut self))?,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
            seen.insert(key);
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for NodeList<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for NodeList<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of nodes")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(node) = list.next_element()? {
            self.0.shared.borrow_mut().blocks_in_node = 0;
            if let Err(error) = self.0.add(node) {
                self.0.shared.borrow_mut().error = Some(error);
                return Err(de::Error::custom("a limit was passed"));
            }
        }
        Ok(())
    }
}
