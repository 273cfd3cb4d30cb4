//! `snaky-white-cert-txt-v1`: a header, and then one node a line.

use super::tree::{Move, Node, Setting, Tree, TreeNodes};
use crate::format::defence::limits::Budget;
use crate::format::defence::stream::Stream;
use crate::format::diagnostics::causes;
use crate::format::diagnostics::excerpt::quoted;
use crate::format::{Code, Error, text};
use crate::grid::Shape;

const FIRST_WORD: &str = "snaky-white-cert-txt-v1";
/// The character of cell 0.
const FIRST_CELL: u32 = 40;

/// What a line holds.
enum Parsed {
    Paving(Vec<[u8; 2]>),
    Moves(Vec<Move>),
}

pub(super) fn parse(bytes: &[u8], budget: &Budget) -> Result<Tree, Error> {
    let mut stream = Stream::new(bytes, budget);
    let first = stream.chunk()?.ok_or_else(|| causes::empty_file(""))?;
    let (setting, root) = first.parse(header)?;
    let cells = setting.size.width * setting.size.height;
    let (mut nodes, mut next) = (TreeNodes::default(), Some(first.skip(1)));
    while let Some(chunk) = next {
        let lines: Vec<Parsed> =
            chunk.parse(|text| text::lines(text).map(|line| node(text, line.text, cells)).collect())?;
        for line in &lines {
            match line {
                Parsed::Paving(pairs) => nodes.push(Node::Paving(pairs), budget),
                Parsed::Moves(moves) => nodes.push(Node::Moves(moves), budget),
            }?;
        }
        next = stream.chunk()?;
    }
    Ok(Tree {
        shape: Shape::snaky(),
        setting,
        root,
        nodes,
        citations: Default::default(),
        stored_bytes: bytes.len(),
    })
}

fn header(text: &str) -> Result<(Setting, u32), Error> {
    let line = text::lines(text).next().map_or(&text[..0], |line| line.text);
    let fault = |message: &str, part| {
        Error::malformed(Code::BadHeader, message)
            .at(text, part)
            .help(format!("the header is `{FIRST_WORD} rows columns root black white`"))
    };
    let words: Vec<&str> = line.split_whitespace().collect();
    let [FIRST_WORD, rows, columns, root, maker, breaker] = words[..] else {
        return Err(fault("expected the format's name and five more words", line));
    };
    let number = |word: &str| {
        word.parse::<u32>().map_err(|_| {
            fault("expected a whole number", &line[crate::certificate::offset_in(line, word)..][..word.len()])
        })
    };
    let (rows, columns, root) = (number(rows)?, number(columns)?, number(root)?);
    // The format gives `-` two meanings, and "no stones" wins over cell 5.
    let stones = |word: &str| {
        if word == "-" { Ok(Vec::new()) } else { read_cells(text, word, rows.saturating_mul(columns)) }
    };
    let setting = Setting::new(rows.into(), columns.into(), &stones(maker)?, &stones(breaker)?);
    setting.map(|setting| (setting, root)).map_err(|error| error.at(text, line))
}

fn node(text: &str, line: &str, cells: u32) -> Result<Parsed, Error> {
    if let Some(pairs) = line.strip_prefix('p') {
        return match read_cells(text, pairs, cells)?.as_chunks() {
            (pairs, []) => Ok(Parsed::Paving(pairs.to_vec())),
            _ => Err(Error::malformed(Code::MissingCell, "the last pair has only one cell")
                .at(text, &line[line.len()..])),
        };
    }
    let Some(entries) = line.strip_prefix('m') else {
        let message = format!("expected a line that starts with `p` or `m`, found {}", quoted(line));
        return Err(Error::malformed(Code::StrayLine, message).at(text, line));
    };
    entries
        .split_whitespace()
        .map(|word| entry(text, word, cells))
        .collect::<Result<_, _>>()
        .map(Parsed::Moves)
}

fn entry(text: &str, word: &str, cells: u32) -> Result<Move, Error> {
    let bad_child = |part| {
        Error::malformed(Code::BadChild, "expected a claim, a reply or `!`, and a node in hexadecimal")
            .at(text, part)
    };
    let (stones, child) = word.split_at(word.char_indices().nth(2).ok_or_else(|| bad_child(word))?.0);
    let is_hexadecimal = child.bytes().all(|digit| digit.is_ascii_hexdigit());
    let child =
        u32::from_str_radix(child, 16).ok().filter(|_| is_hexadecimal).ok_or_else(|| bad_child(child))?;
    let stones = read_cells(text, stones.strip_suffix('!').unwrap_or(stones), cells)?;
    Ok(Move { claim: stones[0], reply: stones.get(1).copied(), child })
}

fn read_cells(text: &str, word: &str, cells: u32) -> Result<Vec<u8>, Error> {
    let cell = |(start, letter): (usize, char)| {
        let number = u32::from(letter).checked_sub(FIRST_CELL).filter(|&number| number < cells);
        number.and_then(|number| u8::try_from(number).ok()).ok_or_else(|| {
            let part = &word[start..][..letter.len_utf8()];
            Error::malformed(
                Code::BadCell,
                format!("expected one of the board's {cells} cells, found {}", quoted(part)),
            )
            .at(text, part)
        })
    };
    word.char_indices().map(cell).collect()
}
