//! Pieces of Lean source that every checker needs.

use std::fmt::Display;
use std::ops::Range;

use crate::grid::{Cell, Shape};

/// Entries in one leaf of a table's search tree: the arguments of `four`.
const LEAF: usize = 4;
/// Entries in one definition.
const PAGE: usize = 128;

/// Source that is made as it is read.
pub(super) type Pieces<'a> = Box<dyn Iterator<Item = String> + 'a>;

/// The source, with another value for a one-line definition.
pub(super) fn define(source: &str, definition: &str, value: impl Display) -> String {
    let (before, rest) = source.split_once(definition).expect("the source has the definition");
    let after: String = rest.lines().skip(1).flat_map(|line| [line, "\n"]).collect();
    format!("{before}{definition} := {value}\n{after}")
}

pub(super) fn cell(Cell { x, y }: Cell) -> String {
    format!("({x}, {y})")
}

pub(super) fn cell_list(cells: &[Cell]) -> String {
    // Lean gives up on one list of thousands of cells, and on many lists whose type it must infer.
    let lists: Vec<String> = cells
        .chunks(Shape::MAX_CELLS)
        .map(|part| part.iter().copied().map(cell).collect::<Vec<_>>().join(", "))
        .collect();
    match lists.len() {
        0 | 1 => format!("[{}]", lists.concat()),
        _ => format!("List.flatten (α := Cell) [\n  [{}]]", lists.join("],\n  [")),
    }
}

/// The hexadecimal digits of a set of numbers below `count`.
pub(super) fn digits(count: usize, contains: impl Fn(usize) -> bool) -> String {
    let digit = |start: usize| {
        let bits = (start..count.min(start + 4)).filter(|&bit| contains(bit));
        char::from(b"0123456789abcdef"[bits.map(|bit| 1 << (bit - start)).sum::<usize>()])
    };
    (0..count).step_by(4).rev().map(digit).collect()
}

/// The definition of `table`, a page at a time, from the hexadecimal digits of each entry.
pub(super) fn table(count: usize, entry: impl Fn(usize) -> String) -> impl Iterator<Item = String> {
    // `nat_lit` spares Lean a search for an instance at each number.
    let literal =
        move |number| if number < count { format!("(nat_lit 0x{})", entry(number)) } else { "0".into() };
    let leaf = move |start| {
        format!("(four\n  {})", (start..start + LEAF).map(&literal).collect::<Vec<_>>().join("\n  "))
    };
    let page = move |page: Range<usize>| {
        format!("noncomputable def page{} := {}\n\n", page.start, search_tree(page.clone(), LEAF, &leaf))
    };
    let pages = search_tree(0..count, PAGE, &|start| format!("page{start}"));
    parts(count, PAGE).map(page).chain([format!("noncomputable def table := {pages}\n\n")])
}

/// Theorems `belowN`, each of which takes the one before further by `run` entries. The kernel keeps
/// every value that it computes until a theorem ends. They are `opaque`, since Lean checks each
/// `theorem` on a thread of its own, whose memory the next does not reuse.
pub(super) fn runs(predicate: &str, first_proof: &str, count: usize, run: usize) -> String {
    let theorem = |Range { start, end }| {
        format!(
            "opaque below{end} : {predicate} {end} := below{start}.run {} (by decide +kernel)\n",
            end - start
        )
    };
    format!(
        "theorem below0 : {predicate} 0 := {first_proof}\n{}\n",
        parts(count, run).map(theorem).collect::<String>()
    )
}

fn parts(count: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(size).map(move |start| start..count.min(start + size))
}

/// A balanced tree of `fork`s, whose leaves each hold `size` of the numbers.
fn search_tree(numbers: Range<usize>, size: usize, leaf: &dyn Fn(usize) -> String) -> String {
    if numbers.len() <= size {
        return leaf(numbers.start);
    }
    let middle = numbers.start + numbers.len().div_ceil(size) / 2 * size;
    let [low, high] = [numbers.start..middle, middle..numbers.end].map(|half| search_tree(half, size, leaf));
    format!("(fork (nat_lit {middle}) {low} {high})")
}
