//! The decided shapes, drawn by size as text and as a figure.

use std::fmt::Write;

use anstyle::Style;

use super::{DECIDING_SIZE, Decision};
use crate::kernel::{Player, Rules};
use crate::report::figure::{Font, Ink, MARGIN, Notation, Panel, Part};
use crate::report::text::{MAKER, counted, title};

const TEXT_WIDTH: usize = 78;
const FIGURE_WIDTH: i32 = 1100;
/// The side of a cell, in pixels.
const SQUARE: i32 = 11;

pub(crate) fn text(decisions: &[Decision], rules: Rules) -> String {
    let mut text = String::new();
    for group in by_size(decisions) {
        let _ = writeln!(text, "{}\n", heading(&group));
        let blocks: Vec<Vec<String>> = group.iter().map(|decision| text_block(decision)).collect();
        let width = blocks.iter().flatten().map(String::len).max().unwrap_or(0) + 3;
        let per_row = (TEXT_WIDTH / width).max(1);
        for (blocks, decisions) in blocks.chunks(per_row).zip(group.chunks(per_row)) {
            // Blocks stand on one line, so that their captions are level.
            for from_bottom in (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).rev() {
                let mut line = String::from("  ");
                for (block, decision) in blocks.iter().zip(decisions) {
                    let entry = block.iter().rev().nth(from_bottom).map_or("", String::as_str);
                    let style =
                        if decision.moves.is_some() && !entry.is_empty() { MAKER } else { Style::new() };
                    let _ = write!(line, "{style}{entry}{style:#}{}", " ".repeat(width - entry.len()));
                }
                let _ = writeln!(text, "{}", line.trim_end());
            }
            text.push('\n');
        }
    }
    conclusion(decisions, rules).iter().fold(text, |text, line| text + line + "\n")
}

fn text_block(decision: &Decision) -> Vec<String> {
    let picture = decision.shape.picture().replace('#', "[]").replace('.', "  ");
    picture.split('/').map(|row| row.trim_end().to_owned()).chain(caption(decision)).collect()
}

pub(crate) fn figure(decisions: &[Decision], rules: Rules, notation: Notation) -> String {
    let mut sheet = Panel::default();
    for group in by_size(decisions) {
        sheet.write_line(&heading(&group), Font::HEADING);
        sheet.height += MARGIN / 2;
        let rows = group.iter().map(|decision| decision.shape.bounds().max.y + 1).max().unwrap_or(0);
        let columns = group.iter().map(|decision| decision.shape.bounds().max.x + 1).max().unwrap_or(0);
        sheet.flow(group.iter().map(|decision| figure_block(decision, columns, rows)), FIGURE_WIDTH, MARGIN);
        sheet.height += MARGIN;
    }
    conclusion(decisions, rules).iter().for_each(|line| sheet.write_line(line, Font::PLAIN));
    sheet.write("Who wins each polyomino", notation)
}

fn figure_block(decision: &Decision, columns: i32, rows: i32) -> Panel {
    let (fill, ink) =
        if decision.moves.is_some() { (Ink::MAKER, Ink::TEXT) } else { (Ink::GRID, Ink::FAINT) };
    let corners = decision.shape.cells().iter().map(|cell| (cell.x * SQUARE, (rows - 1 - cell.y) * SQUARE));
    let mut parts =
        vec![Part::Squares { corners: corners.collect(), side: SQUARE, fill, edge: Some(Ink::PAPER) }];
    let mut height = rows * SQUARE;
    for line in caption(decision) {
        height += 13;
        parts.push(Part::text((0, height), &line, Font::SMALL, ink));
    }
    Panel { width: columns.max(DECIDING_SIZE as i32) * SQUARE, height, parts }
}

/// The shapes of each size, winners first.
fn by_size(decisions: &[Decision]) -> impl Iterator<Item = Vec<&Decision>> {
    decisions.chunk_by(|one, other| one.shape.cells().len() == other.shape.cells().len()).map(|group| {
        let mut group: Vec<&Decision> = group.iter().collect();
        group.sort_by_key(|decision| (decision.moves.is_none(), decision.shape.bounds().max.y));
        group
    })
}

fn heading(group: &[&Decision]) -> String {
    let winners = group.iter().filter(|decision| decision.moves.is_some()).count();
    let size = counted(group[0].shape.cells().len(), "cell");
    format!("{size}: {}, {}", counted(group.len(), "shape"), counted(winners, "winner"))
}

/// Who wins, and by which certificate.
fn caption(decision: &Decision) -> [String; 2] {
    let unsettled = if decision.name.is_some() { "Open" } else { "Try `snaky solve`" };
    let Some(winner) = decision.winner else { return [unsettled.to_owned(), String::new()] };
    [format!("{winner:?}"), decision.certificate.map_or("its base".to_owned(), |name| format!("@{name}"))]
}

fn conclusion(decisions: &[Decision], rules: Rules) -> Vec<String> {
    let winners = || decisions.iter().filter(|decision| decision.moves.is_some());
    let line = |decision: &Decision| {
        let (least_board, on_least_board, on_plane) =
            (decision.least_board?, decision.on_least_board?, decision.on_plane?);
        let (shape, side) = (title(&decision.shape), least_board.at_most);
        Some(format!(
            "For {shape}, the least square's side is {least_board}. Moves: {on_least_board} on {side}×{side}, and {on_plane} on the plane."
        ))
    };
    let mut lines: Vec<String> = decisions.iter().filter_map(line).collect();
    let losers = decisions.iter().filter(|decision| decision.winner == Some(Player::Breaker)).count();
    let stops = if rules == Rules::Strong { "stops" } else { "wins" };
    let (shapes, won) = (counted(decisions.len(), "shape"), winners().count());
    lines.push(format!("Checked {shapes}: Maker wins {won}, and Breaker {stops} {losers} by a pairing."));
    let open = decisions.iter().filter(|decision| decision.winner.is_none());
    lines.extend(open.map(|decision| format!("No built-in certificate settles {}.", title(&decision.shape))));
    let mut largest = decisions.iter().filter(|decision| decision.shape.cells().len() == DECIDING_SIZE);
    if decisions.len() > 1 && largest.all(|decision| decision.winner == Some(Player::Breaker)) {
        lines.push(format!(
            "Every larger polyomino contains one of {DECIDING_SIZE} cells, so Breaker {stops} all of those too."
        ));
    }
    lines
}
