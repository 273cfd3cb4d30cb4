//! One node of a defence, as text, as a figure and as JSON.

use anstyle::Style;
use serde_json::{Value, json};

use super::pair_label;
use crate::certificate::Defence;
use crate::grid::{Bounds, Cell, Placement, Symmetry};
use crate::kernel::{Answer, Line, Position, Safety, Statements};
use crate::report::board::{self, Mark};
use crate::report::figure::{self, Board, Font, Ink, Notation, Panel, Part, Point};
use crate::report::text::{BREAKER, FAINT, MAKER, cell_list, counted, grouped};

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
    pub fn new(certificate: &'a Defence, number: u32, position: &'a Position) -> Option<Self> {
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
            let ends = vec![pair.map(|cell| board.centre(self.from_box.apply(cell)))];
            Part::Lines { ends, ink: Ink::BREAKER, width: 16, veil: true }
        });
        let roles = board.0.cells().map(|cell| (self.role(cell), board.centre(cell)));
        let labels =
            roles.filter(|(role, _)| !matches!(role, Role::Unused)).map(|(role, centre)| role.label(centre));
        let board = board.panel(self.zone(), Ink::BREAKER_TINT, ties.chain(labels));
        let keys = self.meanings().map(|(role, meaning)| figure::key(|centre| role.label(centre), meaning));
        let mut panel = Panel::headed(&format!("Node {}", self.number), &self.statement(), board)
            .with_legend([figure::swatch(Ink::BREAKER_TINT, "zone")].into_iter().chain(keys));
        self.answers().for_each(|answer| panel.write_line(&answer, Font::PLAIN));
        panel
    }

    pub fn sheet<Nodes: Iterator<Item = Self> + 'a>(
        title: String,
        nodes: &dyn Fn() -> Nodes,
        notation: Notation,
    ) -> Box<dyn Iterator<Item = String> + 'a> {
        figure::sheet(title, Vec::new(), |_| nodes().map(|node| node.panel()), notation)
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
    fn look(&self) -> (String, Style, Ink) {
        match *self {
            Self::MakersStone => ("X".to_owned(), MAKER, Ink::MAKER),
            Self::BreakersStone => ("O".to_owned(), BREAKER, Ink::BREAKER),
            Self::Paired(pair) => (pair_label(pair), BREAKER, Ink::BREAKER),
            Self::Answered(answer) => ((answer + 1).to_string(), Style::new(), Ink::TEXT),
            Self::Unanswered => ("!".to_owned(), FAINT, Ink::FAINT),
            Self::Unused => (".".to_owned(), FAINT, Ink::GRID),
        }
    }

    fn mark(&self) -> Mark {
        let (text, style, _) = self.look();
        Mark::new(text, style)
    }

    fn label(&self, centre: Point) -> Part {
        let (text, _, ink) = self.look();
        Part::label(centre, text, Font::PLAIN, ink)
    }
}
