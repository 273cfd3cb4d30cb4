//! Numbers and cells, as every message writes them.

use crate::grid::Cell;

/// `37,042`.
pub(crate) fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 move`, or `21 moves`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    let ending = match (number, noun.ends_with(['s', 'o'])) {
        (1, _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

/// `4,5 5,5`, as a flag takes them.
pub(crate) fn typed_cells(cells: impl IntoIterator<Item = Cell>) -> String {
    cells.into_iter().map(|cell| format!("{},{}", cell.x, cell.y)).collect::<Vec<_>>().join(" ")
}
