//! Numbers, lists and colours, as every text report writes them.

use anstyle::{AnsiColor, Style};

pub(crate) use crate::common::words::{counted, grouped, typed_cells};
use crate::format::harmless;
use crate::grid::{Cell, MAX_EXTENT, Shape, picture};
use crate::kernel::{Game, Player, Position};

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const MAKER: Style = AnsiColor::Blue.on_default().bold();
pub(crate) const BREAKER: Style = AnsiColor::Red.on_default().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();

/// `(4,5) (5,5)`, or `none`.
pub(crate) fn cell_list(cells: impl IntoIterator<Item = Cell>) -> String {
    Cell::list(&Vec::from_iter(cells))
}

/// Lines of columns, two spaces apart. `numeric` says which columns are set to the right.
pub(crate) fn columns<const N: usize>(rows: &[[String; N]], numeric: [bool; N]) -> String {
    let widths = column_widths(rows);
    rows.iter().map(|row| aligned(row, widths, numeric)).collect()
}

pub(crate) fn column_widths<const N: usize>(rows: impl IntoIterator<Item: AsRef<[String]>>) -> [usize; N] {
    rows.into_iter().fold([0; N], |widths, row| {
        std::array::from_fn(|column| widths[column].max(row.as_ref()[column].chars().count()))
    })
}

/// One line of [`columns`].
pub(crate) fn aligned<const N: usize>(row: &[String; N], widths: [usize; N], numeric: [bool; N]) -> String {
    let entries = row.iter().zip(widths).zip(numeric).map(|((entry, width), numeric)| {
        if numeric { format!("{entry:>width$}") } else { format!("{entry:<width$}") }
    });
    format!("{}\n", entries.collect::<Vec<_>>().join("  ").trim_end())
}

/// The text with two spaces before each line.
pub(crate) fn indented(text: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") }).collect()
}

/// A shape's name inside a sentence.
pub(crate) fn title(shape: &Shape) -> String {
    match shape.name() {
        Some("snaky") => "Snaky".to_owned(),
        Some(name @ ("monomino" | "domino")) => format!("the {name}"),
        _ => shape.to_string(),
    }
}

/// The flags that give a position, each after a space. The shape is not among them.
pub(crate) fn position_flags(position: &Position) -> String {
    let board = board_flag(position).map(|board| format!(" --board {}", quoted(board)));
    let stones = [("maker", position.maker_stones()), ("breaker", position.breaker_stones())]
        .into_iter()
        .filter(|(_, stones)| !stones.is_empty());
    let stones = stones
        .map(|(player, stones)| format!(" --{player}-stones \"{}\"", typed_cells(stones.iter().copied())));
    let turn = (position.to_move() == Player::Breaker).then(|| " --to-move breaker".to_owned());
    board.into_iter().chain(stones).chain(turn).collect()
}

/// The argument of `--board`, unless that is the plane. Cells that no picture holds are an envelope.
pub(crate) fn board_flag(position: &Position) -> Option<String> {
    let is_drawn = |cell: &Cell| cell.x.min(cell.y) >= 0 && cell.is_within(MAX_EXTENT as i32 - 1);
    let listed =
        |cells: &[Cell]| if cells.iter().all(is_drawn) { picture(cells) } else { "envelope".to_owned() };
    position
        .board()
        .map(|size| format!("{}x{}", size.width, size.height))
        .or(position.board_cells().map(listed))
}

/// `the plane`, `the 9×9 board`, or `the given board of just 251 cells`.
pub(crate) fn board_name(position: &Position) -> String {
    match (position.board(), position.board_cells()) {
        (Some(size), _) => format!("the {size} board"),
        (None, Some(cells)) => format!("the given board of just {}", counted(cells.len(), "cell")),
        (None, None) => "the plane".to_owned(),
    }
}

/// What Maker builds, inside a sentence.
pub(crate) fn target(game: &Game) -> String {
    let listed = || game.shapes().iter().map(title).collect::<Vec<_>>().join(" or ");
    game.row_length().map_or_else(listed, |length| format!("{length} in a row"))
}

/// Words to follow the board, unless the game is the weak one.
pub(crate) fn in_strong_game(game: &Game) -> &'static str {
    if game.both_build() { " in the strong game" } else { "" }
}

/// A command that a user can paste into a shell.
pub(crate) fn command(words: impl IntoIterator<Item = String>) -> String {
    words.into_iter().fold("snaky".to_owned(), |line, word| format!("{line} {}", quoted(word)))
}

fn quoted(word: String) -> String {
    match word.chars().all(|mark| mark.is_alphanumeric() || "@/._-+,".contains(mark)) {
        true if !word.is_empty() => word,
        _ => shlex::try_quote(&word).map_or_else(|_| String::new(), String::from),
    }
}

/// A file's name as a word of a command, where it must not pass for a flag.
pub(crate) fn file_word(name: &str) -> String {
    if name.starts_with('-') && name != "-" { format!("./{}", harmless(name)) } else { harmless(name) }
}
