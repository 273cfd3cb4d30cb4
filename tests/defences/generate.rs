//! Valid defences of any size on 9×9, for a hexomino that holds a square and so is stopped by bricks.
//!
//! Each claim is answered by its partner, and a leaf lists the pairs that are left. A real search would
//! stop at the root, but a checker has as much to do here as in a real proof with as many nodes.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::Write as _;

use flate2::Compression;
use flate2::write::GzEncoder;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use sha2::{Digest, Sha256};

pub const SHAPE: &str = "##../####";
const HEAD: &str = r#"{"format": "snaky-cert-v1", "claim": "white", "rows": 9, "cols": 9, "shape": [[0, 0], [1, 0], [2, 0], [3, 0], [0, 1], [1, 1]]"#;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

enum Node {
    Paving(Vec<[u8; 2]>),
    Moves(Vec<(u8, Option<u8>, usize)>),
}

pub struct Tree {
    nodes: Vec<Node>,
    /// How often a node is reached.
    pub positions: usize,
    /// The chance that a leaf serves again when its pairs come up again.
    sharing: f64,
    shared: HashMap<u128, usize>,
    random: Xoshiro256PlusPlus,
}

fn partner(cell: u8) -> Option<u8> {
    let (x, y) = (cell % 9, cell / 9);
    if (x + y) % 2 == 0 { (x < 8).then(|| cell + 1) } else { (x > 0).then(|| cell - 1) }
}

impl Tree {
    /// `depth` claims follow the opening, if there is one. A fraction is the chance of one more.
    pub fn new(opening: Option<u8>, depth: f64, sharing: f64) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(opening.unwrap_or(0).into());
        let mut tree = Self { nodes: Vec::new(), positions: 0, sharing, shared: HashMap::new(), random };
        tree.grow(opening.into_iter().chain(opening.and_then(partner)).map(|cell| 1 << cell).sum(), depth);
        tree
    }

    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    fn grow(&mut self, taken: u128, depth: f64) -> usize {
        self.positions += 1;
        let free = (0..81).filter(|cell| taken >> cell & 1 == 0);
        let node = if self.random.random::<f64>() < depth {
            let answer = |claim: u8| {
                (
                    claim,
                    partner(claim),
                    self.grow(taken | 1 << claim | 1 << partner(claim).unwrap_or(claim), depth - 1.0),
                )
            };
            Node::Moves(free.map(answer).collect())
        } else {
            if let Some(&node) = self.shared.get(&taken).filter(|_| self.random.random_bool(self.sharing)) {
                return node;
            }
            let mut pairs: Vec<_> =
                free.filter(|&cell| partner(cell) == Some(cell + 1)).map(|cell| [cell, cell + 1]).collect();
            // In order, they would compress far better than real ones do.
            pairs.shuffle(&mut self.random);
            self.shared.insert(taken, self.nodes.len());
            Node::Paving(pairs)
        };
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// The lines of the nodes in the `defence` format.
    pub fn lines(&self) -> String {
        let (mut text, word) = (String::new(), |cell: u8| format!("{}{}", cell % 9, cell / 9));
        for (number, node) in self.nodes.iter().enumerate() {
            let words: Vec<String> = match node {
                Node::Paving(pairs) => {
                    pairs.iter().map(|&[first, second]| word(first) + &word(second)).collect()
                }
                Node::Moves(moves) => moves
                    .iter()
                    .map(|(_, reply, child)| format!("{}>{child}", reply.map(word).unwrap_or_default()))
                    .collect(),
            };
            writeln!(text, "{number} {}", words.join(" ")).unwrap();
        }
        text
    }

    fn json(&self, opening: u8) -> String {
        let (reply, root) = (Vec::from_iter(partner(opening)), self.nodes() - 1);
        let nodes = self.nodes.iter().map(|node| match node {
            Node::Paving(pairs) => format!(r#"{{"pave": {pairs:?}}}"#),
            Node::Moves(moves) => format!(r#"{{"moves": {}}}"#, serde_json::json!(moves)),
        });
        format!(
            r#"{HEAD}, "black": [{opening}], "white": {reply:?}, "root": {root}, "nodes": [{}]}}"#,
            Vec::from_iter(nodes).join(", ")
        )
    }
}

/// Saves a gzipped file in Morris's JSON for each of the 15 openings. Returns the root that cites them,
/// and the nodes and the positions in all.
pub fn save_morris(folder: &std::path::Path, depth: f64, sharing: f64) -> (String, usize, usize) {
    let (mut moves, mut cites, mut nodes, mut positions) = (Vec::new(), String::new(), 16, 16);
    for opening in (0..5).flat_map(|y| (y..5).map(move |x| 9 * y + x)) {
        let tree = Tree::new(Some(opening), depth, sharing);
        let (name, bytes) = (format!("{opening}.json.gz"), gzip(tree.json(opening).as_bytes()));
        std::fs::write(folder.join(&name), &bytes).unwrap();
        write!(cites, r#", {{"cite": "{name}", "sha256": "{}"}}"#, sha256(&bytes)).unwrap();
        moves.push((opening, partner(opening), moves.len() + 1));
        (nodes, positions) = (nodes + tree.nodes(), positions + tree.positions);
    }
    (
        format!(r#"{HEAD}, "root": 0, "nodes": [{{"moves": {}}}{cites}]}}"#, serde_json::json!(moves)),
        nodes,
        positions,
    )
}
