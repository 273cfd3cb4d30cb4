//! A defence as text, in one file or in several.

use std::fmt::Write as _;
use std::io::Write as _;
use std::ops::Range;

use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::*;

use super::cited::sha256;
use super::header::FIRST_WORD;
use crate::certificate::DefenceSyntax;
use crate::format::MAX_FILE_BYTES;
use crate::grid::{Cell, Symmetry};
use crate::kernel::{Line, Player};

/// Nodes are written and gzipped in slabs, side by side. Gzipped pieces, joined, are a gzipped file.
const SLAB: usize = 1 << 12;

impl DefenceSyntax {
    /// The whole defence as one plain file.
    pub fn text(&self) -> String {
        self.header_text() + &self.lines_text(0..self.nodes.len())
    }

    /// The names and the bytes of the files to save in one folder. The last is `name`, and cites the
    /// others. They are gzipped if it ends in `.gz`.
    pub fn files(&self, name: &str) -> Vec<(String, Vec<u8>)> {
        // The comments at its head take some room too.
        self.files_within(name, MAX_FILE_BYTES - (1 << 20))
    }

    fn files_within(&self, name: &str, limit: usize) -> Vec<(String, Vec<u8>)> {
        let gzipped = name.to_ascii_lowercase().ends_with(".gz");
        let pack = |text: String| if gzipped { gzip(&text) } else { text.into_bytes() };
        let count = self.nodes.len();
        if count <= SLAB {
            return vec![(name.to_owned(), pack(self.text()))];
        }
        let starts = (0..count).into_par_iter().step_by(SLAB);
        let slabs: Vec<Vec<u8>> =
            starts.map(|start| pack(self.lines_text(start..count.min(start + SLAB)))).collect();
        let mut header = self.header_text();
        let mut whole = pack(header.clone());
        if whole.len() + slabs.iter().map(Vec::len).sum::<usize>() <= limit {
            whole.extend(slabs.into_iter().flatten());
            return vec![(name.to_owned(), whole)];
        }
        let mut parts: Vec<Vec<u8>> = Vec::new();
        for slab in slabs {
            match parts.last_mut() {
                Some(part) if part.len() + slab.len() <= limit => part.extend(slab),
                _ => parts.push(slab),
            }
        }
        let mut files = Vec::new();
        for (number, part) in (1..).zip(parts) {
            let hash = sha256(&part);
            let name = part_name(name, number, &hash);
            header += &format!("part {name} {hash}\n");
            files.push((name, part));
        }
        files.push((name.to_owned(), pack(header)));
        files
    }

    pub fn header_text(&self) -> String {
        let header = &self.header;
        let line = |word: &str, cells: &[Cell]| match cells {
            [] => String::new(),
            _ => {
                cells.iter().fold(word.to_owned(), |line, cell| format!("{line} {},{}", cell.x, cell.y))
                    + "\n"
            }
        };
        let mut text = format!("{FIRST_WORD} {} {}\n", header.size.width, header.size.height);
        text += &line("plane", header.plane.as_slice());
        text += &line("maker", &header.maker_stones);
        text += &line("breaker", &header.breaker_stones);
        if header.to_move == Player::Breaker {
            text += "to-move breaker\n";
            text += &line("reply", header.reply.as_slice());
        }
        text
    }

    pub fn lines_text(&self, nodes: Range<usize>) -> String {
        let (mut text, mut line) = (String::new(), Line::default());
        for node in nodes {
            self.nodes.read_into(node as u32, &mut line);
            write_line(&mut text, node, &line);
        }
        text
    }
}

fn write_line(text: &mut String, node: usize, line: &Line) {
    let digit =
        |value: i32| char::from_digit(value as u32, 32).map_or('?', |digit| digit.to_ascii_uppercase());
    let write_cells = |text: &mut String, cells: &[Cell]| {
        text.extend(cells.iter().flat_map(|cell| [digit(cell.x), digit(cell.y)]))
    };
    let _ = write!(text, "{node}");
    if let Some(bound) = &line.bound {
        let _ = write!(text, " {}/", bound.moves);
        write_cells(text, &bound.cells);
    }
    for pair in &line.pairs {
        text.push(' ');
        write_cells(text, pair);
    }
    for threat in &line.threats {
        text.push(' ');
        write_cells(text, &[threat.reply]);
        text.push('!');
        write_cells(text, &threat.stones);
    }
    let summands = line.summands.iter().map(|summand| ('&', summand.as_pass()));
    for (sign, answer) in line.answers.iter().map(|&answer| ('>', answer)).chain(summands) {
        text.push(' ');
        write_cells(text, answer.reply.as_slice());
        let _ = write!(text, "{sign}{}", answer.child);
        if answer.symmetry != Symmetry::default() {
            let _ = write!(text, ":{}", answer.symmetry.number());
        }
    }
    if !line.widening.is_empty() {
        text.push_str(" +");
        write_cells(text, &line.widening);
    }
    text.push('\n');
}

pub(crate) fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

/// `board.txt.gz` has parts such as `board.part1-0a1b2c3d.txt.gz`, spelled so that a header can cite them.
/// With the hash in its name, a new part never replaces one that the old file still cites.
fn part_name(name: &str, number: usize, hash: &str) -> String {
    let [stem, extensions] = stem_and_extensions(name);
    format!("{stem}.part{number}-{hash:.8}{extensions}")
}

/// Whether a file is named as the parts of another are.
pub(crate) fn is_part_of(part: &str, name: &str) -> bool {
    let [stem, _] = stem_and_extensions(name);
    part.starts_with(&stem) && part.contains(".part")
}

/// Each is cut short, so that a part's name is never too long.
fn stem_and_extensions(name: &str) -> [String; 2] {
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && !"-.".contains(letter), "_");
    let (stem, extensions) = name.split_at(name.find('.').unwrap_or(name.len()));
    [stem, extensions].map(|text| text[..text.floor_char_boundary(100)].to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;
    use crate::kernel::{Answer, Bound, Header, Summand, Threat};

    #[test]
    fn what_is_written_is_read_back_whole_or_in_parts() {
        let mut header = Header::new(Size { width: 32, height: 32 });
        (header.plane, header.maker_stones) = (Some(Cell::new(-16, -16)), vec![Cell::new(0, -1)]);
        (header.to_move, header.reply) = (Player::Breaker, Some(Cell::new(-1, 0)));
        let mut syntax = DefenceSyntax::new(header);
        for node in 0..5 * SLAB as i32 {
            let cell = Cell::new(node % 32, node / 32 % 32);
            let answer = |child| Answer {
                reply: (node % 2 == 0).then_some(cell),
                child,
                symmetry: Symmetry::ALL[node as usize % 8],
            };
            syntax.nodes.push(&Line {
                bound: (node % 3 == 0).then(|| Bound { moves: 7, cells: vec![cell; node as usize % 2] }),
                pairs: vec![[cell, Cell::new(3, 4)]; node as usize % 4],
                answers: (node as u32).checked_sub(1).map(answer).into_iter().collect(),
                threats: vec![Threat { reply: cell, stones: vec![cell; 2] }; node as usize % 7 / 3],
                widening: vec![cell; node as usize % 5 / 2],
                summands: vec![Summand { child: 0, symmetry: Symmetry::ALL[5] }; node as usize % 11 / 4],
            });
        }
        for (name, limit, is_split) in
            [("a b.txt", 300_000, true), ("a.txt.gz", 60_000, true), ("b.gz", 1 << 20, false)]
        {
            let (folder, files) = (tempfile::tempdir().unwrap(), syntax.files_within(name, limit));
            assert_eq!(files.len() > 2, is_split);
            for (name, bytes) in &files {
                assert!(bytes.len() <= limit);
                std::fs::write(folder.path().join(name), bytes).unwrap();
            }
            let read =
                super::super::read::parse(&files.last().unwrap().1, Some(folder.path()), None).unwrap();
            assert_eq!(read.header, syntax.header);
            assert!(
                (0..syntax.nodes.len() as u32).all(|node| read.nodes.line(node) == syntax.nodes.line(node))
            );
        }
    }
}
