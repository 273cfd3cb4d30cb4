//! One node of a defence, as text, SVG and JSON.

use anstyle::Style;
use serde_json::{Value, json};

use super::pair_label;
use crate::certificate::BreakerCertificate;
use crate::grid::{Bounds, Cell, Placement, Symmetry};
use crate::kernel::{Answer, Line, Position, Safety, Statements};
use crate::report::board::{self, Mark};
use crate::report::svg::{self, BREAKER_INK, BREAKER_TINT, Board, FAINT_INK, INK, MAKER_INK, MARGIN, Panel};
use crate::report::text::{BREAKER, FAINT, MAKER, cell_list, counted, grouped};

/// The panels of many nodes wrap at this many pixels.
const SHEET_WIDTH: i32 = 1400;

/// A node in the user's coordinates, which on the plane are not the line's.
pub(crate) struct ShownNode<'a> {
    number: u32,
    line: Line,
    safety: &'a Safety,
    statements: &'a Statements,
    from_box: Placement,
    /// The position, if this is the last node.
    start: Option<&'a Position>,
}

/// What a node makes of a claim.
enum Role {
    MakersStone,
    BreakersStone,
    Paired(usize),
    Answered(usize),
    /// Every answer needs the cell, so no copy through it is stopped by them.
    Unanswered,
    Unused,
}

impl<'a> ShownNode<'a> {
    pub fn new(certificate: &'a BreakerCertificate, number: u32, position: &'a Position) -> Option<Self> {
        let (syntax, statements) = (certificate.syntax(), certificate.statements());
        let from_box = Placement::shift_by(syntax.header.plane.unwrap_or_default());
        Some(Self {
            number,
            safety: statements.get(number)?,
            line: syntax.nodes.line(number),
            statements,
            from_box,
            start: (number == certificate.last_node()).then_some(position),
        })
    }

    fn view(&self) -> Bounds {
        Bounds::of_board(self.statements.board().size()).placed(self.from_box)
    }

    fn zone(&self) -> impl Iterator<Item = Cell> {
        self.safety.zone().iter().map(|cell| self.from_box.apply(self.statements.board().cell(cell)))
    }

    fn role(&self, cell: Cell) -> Role {
        match self.start {
            Some(start) if start.maker_owns(cell) => return Role::MakersStone,
            Some(start) if start.breaker_owns(cell) => return Role::BreakersStone,
            _ => {}
        }
        let cell = self.from_box.inverse().apply(cell);
        match self.line.pairs.iter().position(|pair| pair.contains(&cell)) {
            Some(pair) => Role::Paired(pair),
            None if self.line.answers.is_empty() => Role::Unused,
            None => self.statements.answer_to(&self.line, cell).map_or(Role::Unanswered, Role::Answered),
        }
    }

    /// `stops 96 of 224 copies for ever, with a zone of 58 cells`.
    fn statement(&self) -> String {
        let (stopped, all) =
            (grouped(self.safety.copies().iter().count()), grouped(self.statements.board().copies().len()));
        let time = self.safety.moves().map_or("ever".to_owned(), |moves| counted(moves as usize, "move"));
        format!(
            "stops {stopped} of {all} copies for {time}, with a zone of {}",
            counted(self.zone().count(), "cell")
        )
    }

    fn answers(&self) -> impl Iterator<Item = String> {
        self.line.answers.iter().enumerate().map(|(index, &Answer { reply, child, symmetry })| {
            let reply =
                reply.map_or("pass".to_owned(), |reply| format!("reply {}", self.from_box.apply(reply)));
            let turn = if symmetry == Symmetry::default() {
                String::new()
            } else {
                format!(" under symmetry {}", symmetry.number())
            };
            format!("{:>2}: {reply}, and go on with node {child}{turn}", index + 1)
        })
    }

    /// The entries of the legend that apply.
    fn meanings(&self) -> impl Iterator<Item = (Role, &'static str)> {
        let is_used = |role: &Role| {
            self.view()
                .cells()
                .any(|cell| std::mem::discriminant(&self.role(cell)) == std::mem::discriminant(role))
        };
        let all = [
            (Role::MakersStone, "Maker"),
            (Role::BreakersStone, "Breaker"),
            (Role::Paired(0), "a pair"),
            (Role::Answered(0), "the answer to a claim here"),
            (Role::Unanswered, "no answer"),
        ];
        all.into_iter().filter(move |(role, _)| is_used(role))
    }

    pub fn text(&self, label: &str) -> String {
        let picture = board::draw(self.view(), |cell| self.role(cell).mark());
        let legend = board::legend(self.meanings().map(|(role, meaning)| (role.mark(), meaning)));
        let zone: Vec<Cell> = self.zone().collect();
        let outside = cell_list(self.view().cells().filter(|cell| zone.binary_search(cell).is_err()));
        let answers: String = self.answers().map(|answer| answer + "\n").collect();
        format!(
            "{label}: node {} {}\n\n{picture}{legend}\n{answers}Outside the zone, where Maker may have stones: {outside}\n",
            self.number,
            self.statement()
        )
    }

    fn panel(&self) -> Panel {
        let board = Board(self.view());
        let ties = self.line.pairs.iter().map(|pair| {
            let [(x, y), (to_x, to_y)] = pair.map(|cell| board.centre(self.from_box.apply(cell)));
            format!("<path d=\"M{x} {y}L{to_x} {to_y}\" stroke=\"{BREAKER_INK}\" stroke-width=\"16\" stroke-opacity=\"0.15\" stroke-linecap=\"round\"/>\n")
        });
        let shapes: String =
            ties.chain(board.0.cells().map(|cell| self.role(cell).svg(board.centre(cell)))).collect();
        let mut panel = Panel::default();
        panel.write_line(&format!("Node {}", self.number), true);
        panel.write_line(&self.statement(), false);
        panel.put(0, panel.height + 6, &board.panel(self.zone(), BREAKER_TINT, &shapes));
        let zone = svg::key(|centre| svg::swatch(centre, BREAKER_TINT), "zone");
        let keys = self.meanings().map(|(role, meaning)| svg::key(|centre| role.svg(centre), meaning));
        panel.flow([zone].into_iter().chain(keys), panel.width, MARGIN / 2);
        self.answers().for_each(|answer| panel.write_line(&answer, false));
        panel
    }

    /// An SVG file of some nodes, in pieces. They are drawn twice, since its size comes first.
    pub fn sheet<Nodes: Iterator<Item = Self>>(
        heading: &str,
        nodes: &dyn Fn() -> Nodes,
    ) -> impl Iterator<Item = String> + use<'a, Nodes> {
        let flow = || {
            let (mut sheet, mut row) = (Panel::default(), (0, 0));
            move |node: Self| {
                let shapes = sheet.place_in_flow(&node.panel(), &mut row, SHEET_WIDTH, 2 * MARGIN);
                Panel { shapes, ..sheet }
            }
        };
        let head = nodes().map(flow()).last().unwrap_or_default().head(heading);
        [head].into_iter().chain(nodes().map(flow()).map(|panel| panel.shapes)).chain([svg::TAIL.to_owned()])
    }

    pub fn json(&self) -> Value {
        let placed = |cells: &[Cell]| cells.iter().map(|&cell| self.from_box.apply(cell)).collect::<Vec<_>>();
        let answer = |answer: &Answer| json!({"reply": answer.reply.map(|reply| self.from_box.apply(reply)), "node": answer.child, "symmetry": answer.symmetry.number()});
        json!({
            "node": self.number,
            "survives": self.safety.moves(),
            "copies": self.safety.copies().iter().count(),
            "zone": self.zone().collect::<Vec<_>>(),
            "bound": self.line.bound.as_ref().map(|bound| json!({"moves": bound.moves, "cells": placed(&bound.cells)})),
            "pairs": self.line.pairs.iter().map(|pair| placed(pair)).collect::<Vec<_>>(),
            "answers": self.line.answers.iter().map(answer).collect::<Vec<_>>(),
        })
    }
}

impl Role {
    fn look(&self) -> (String, Style, &'static str) {
        match *self {
            Self::MakersStone => ("X".to_owned(), MAKER, MAKER_INK),
            Self::BreakersStone => ("O".to_owned(), BREAKER, BREAKER_INK),
            Self::Paired(pair) => (pair_label(pair), BREAKER, BREAKER_INK),
            Self::Answered(answer) => ((answer + 1).to_string(), Style::new(), INK),
            Self::Unanswered => ("!".to_owned(), FAINT, FAINT_INK),
            Self::Unused => (".".to_owned(), FAINT, "none"),
        }
    }

    fn mark(&self) -> Mark {
        let (text, style, _) = self.look();
        Mark::new(text, style)
    }

    fn svg(&self, (x, y): (i32, i32)) -> String {
        let (text, _, ink) = self.look();
        format!("<text x=\"{x}\" y=\"{}\" text-anchor=\"middle\" fill=\"{ink}\">{text}</text>\n", y + 4)
    }
}
