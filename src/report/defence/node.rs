//! One node of a defence, as data, as text and as a figure.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use anstyle::Style;
use serde::Serialize;

use super::pair_label;
use crate::certificate::Defence;
use crate::grid::{Bounds, Cell, Symmetry};
use crate::kernel::{Answer, Bits, Bound, Position, Threat};
use crate::report::board::{self, Mark};
use crate::report::figure::{self, Board, Font, Ink, Panel, Part, Point};
use crate::report::text::{BREAKER, FAINT, MAKER, cell_list, counted, grouped};

/// A node of a defence: its line, and what it states. The cells are the position's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShownNode {
    /// Its number.
    pub node: u32,
    /// The moves that it stops. `None` is for ever.
    pub survives: Option<u32>,
    /// How many copies it stops.
    pub copies: usize,
    /// Where Maker must have no stone, in (x, y) order.
    pub zone: Vec<Cell>,
    /// The stones that Breaker must own for the threats of this node, and of those that it leads to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub required: Vec<Cell>,
    /// The cells of the zone that those threats rely on, so that no claim of one may be ignored.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reserved: Vec<Cell>,
    /// Breaker carries out the first of these that Maker's claim does not block.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub threats: Vec<ShownThreat>,
    /// The line's limit on Maker's moves.
    pub bound: Option<ShownBound>,
    /// Breaker answers either cell of a pair with the other.
    pub pairs: Vec<[Cell; 2]>,
    /// Breaker meets any other claim with the first of these whose zone lacks it.
    pub answers: Vec<ShownAnswer>,
    /// Nodes that are played as separate games, each on its own zone. They have no reply.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub summands: Vec<ShownAnswer>,
    #[serde(skip)]
    all_copies: usize,
    #[serde(skip)]
    view: Bounds,
    /// For each cell of the view, in (x, y) order.
    #[serde(skip)]
    roles: Vec<Role>,
}

/// A limit on Maker's moves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShownBound {
    /// The most moves.
    pub moves: u16,
    /// The only cells that Maker may own already.
    pub cells: Vec<Cell>,
}

/// A reply, and the node to go on with.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShownAnswer {
    /// `None` is a pass.
    pub reply: Option<Cell>,
    /// The number of an earlier node.
    pub node: u32,
    /// How that node is turned on the board.
    pub symmetry: Symmetry,
}

/// A reply that completes a copy for Breaker.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShownThreat {
    /// The cell that the copy lacks.
    pub reply: Cell,
    /// Its other cells.
    pub stones: Vec<Cell>,
}

/// What a node makes of a claim.
#[derive(Clone, Copy, Debug)]
enum Role {
    MakersStone,
    BreakersStone,
    Paired(usize),
    Answered(usize),
    Summed(usize),
    /// Breaker carries out a threat.
    Losing,
    /// Every answer needs the cell, so no copy through it is stopped by them.
    Unanswered,
    Unused,
}

/// Some nodes of a defence. Each is made as it is asked for, since all of them may not fit in memory.
#[derive(Clone, Debug)]
pub struct NodeList {
    pub(crate) defence: Defence,
    pub(crate) numbers: RangeInclusive<u32>,
    /// The last node of the defence shows its stones.
    pub(crate) position: Position,
}

impl Serialize for NodeList {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl NodeList {
    /// The nodes, in order.
    pub fn iter(&self) -> impl Iterator<Item = ShownNode> {
        let Self { defence, numbers, position } = self;
        let (board, to_box) = (defence.numbered_board(), defence.syntax().header.start(position).to_box);
        let from_box = to_box.inverse();
        let view = Bounds::of_board(board.size()).placed(from_box);
        defence.map_nodes(numbers.clone(), move |node, statements| {
            let (line, safety) =
                (defence.syntax().nodes.line(node), statements.get(node).expect("it is at hand"));
            let pairs: Vec<_> = line.pairs.iter().map(|pair| pair.map(|cell| from_box.apply(cell))).collect();
            let cells = |set: &Bits| from_box.images(set.iter().map(|cell| board.cell(cell)));
            let (required, reserved) = safety
                .needs()
                .map(|needs| (cells(&needs.stones), cells(&needs.reserved)))
                .unwrap_or_default();
            let summands = Vec::from_iter(line.summands.iter().map(|summand| summand.as_pass()));
            let summand_at =
                |cell| summands.iter().position(|summand| statements.is_in_zone(summand, to_box.apply(cell)));
            let role = |cell: Cell| match pairs.iter().position(|pair| pair.contains(&cell)) {
                _ if node == defence.last_node() && position.maker_owns(cell) => Role::MakersStone,
                _ if node == defence.last_node() && position.breaker_owns(cell) => Role::BreakersStone,
                _ if required.contains(&cell) => Role::BreakersStone,
                _ if line.threat_after(to_box.apply(cell)).is_some() => Role::Losing,
                Some(pair) => Role::Paired(pair),
                None if let Some(summand) = summand_at(cell) => Role::Summed(summand),
                None if line.answers.is_empty() => Role::Unused,
                None => {
                    statements.answer_to(&line, to_box.apply(cell)).map_or(Role::Unanswered, Role::Answered)
                }
            };
            let answer = |&Answer { reply, child, symmetry }: &Answer| ShownAnswer {
                reply: reply.map(|reply| from_box.apply(reply)),
                node: child,
                symmetry: from_box.symmetry.after(symmetry).after(to_box.symmetry),
            };
            let bound = |Bound { moves, cells }: &Bound| ShownBound {
                moves: *moves,
                cells: cells.iter().map(|&cell| from_box.apply(cell)).collect(),
            };
            let threat = |Threat { reply, stones }: &Threat| ShownThreat {
                reply: from_box.apply(*reply),
                stones: from_box.images(stones.iter().copied()),
            };
            ShownNode {
                node,
                survives: safety.moves(),
                copies: safety.copies().iter().count(),
                zone: cells(safety.zone()),
                threats: line.threats.iter().map(threat).collect(),
                bound: line.bound.as_ref().map(bound),
                answers: line.answers.iter().map(answer).collect(),
                summands: summands.iter().map(answer).collect(),
                all_copies: board.copies().len(),
                view,
                roles: view.cells().map(role).collect(),
                pairs,
                required,
                reserved,
            }
        })
    }

    /// About how many cells and other small values they hold: a zone each, and their share of the lines.
    pub(crate) fn value_count(&self) -> usize {
        let lines = &self.defence.syntax().nodes;
        self.numbers.clone().count()
            * (self.defence.numbered_board().cells().count() + lines.bytes() / lines.len())
    }
}

impl ShownNode {
    fn role(&self, cell: Cell) -> Role {
        let (column, row) = (cell.x - self.view.min.x, cell.y - self.view.min.y);
        self.roles[(column * self.view.size().height as i32 + row) as usize]
    }

    /// `stops 96 of 224 copies for ever, with a zone of 58 cells`.
    fn statement(&self) -> String {
        let (stopped, all, zone) =
            (grouped(self.copies), grouped(self.all_copies), counted(self.zone.len(), "cell"));
        let time = self.survives.map_or("ever".to_owned(), |moves| counted(moves as usize, "move"));
        format!("stops {stopped} of {all} copies for {time}, with a zone of {zone}")
    }

    fn answer_lines(&self) -> impl Iterator<Item = String> {
        let threats = self.threats.iter().map(|ShownThreat { reply, stones }| {
            format!(" *: reply {reply}, which completes a copy with {}", Cell::list(stones))
        });
        let reserved =
            self.reserved.first().map(|_| format!("The threats rely on {}", Cell::list(&self.reserved)));
        let child = |ShownAnswer { node, symmetry, .. }: &ShownAnswer| match symmetry.number() {
            0 => format!("node {node}"),
            symmetry => format!("node {node} under symmetry {symmetry}"),
        };
        let answers = (1..).zip(&self.answers).map(move |(number, answer)| {
            let reply = answer.reply.map_or("pass".to_owned(), |reply| format!("reply {reply}"));
            format!("{number:>2}: {reply}, and go on with {}", child(answer))
        });
        let summands = (1..)
            .zip(&self.summands)
            .map(move |(number, summand)| format!("&{number}: play {} as a separate game", child(summand)));
        threats.chain(answers).chain(summands).chain(reserved)
    }

    /// The entries of the legend that apply.
    fn meanings(&self) -> impl Iterator<Item = (Role, &'static str)> {
        let is_used = |role: &Role| self.roles.iter().any(|used| discriminant(used) == discriminant(role));
        let all = [
            (Role::MakersStone, "Maker"),
            (Role::BreakersStone, "Breaker"),
            (Role::Paired(0), "a pair"),
            (Role::Answered(0), "the answer to a claim here"),
            (Role::Summed(0), "the zone of a separate game"),
            (Role::Losing, "a claim here loses to a threat"),
            (Role::Unanswered, "no answer"),
        ];
        all.into_iter().filter(move |(role, _)| is_used(role))
    }

    pub(crate) fn text(&self, label: &str) -> String {
        let picture = board::draw(self.view, |cell| self.role(cell).mark());
        let legend = board::legend(self.meanings().map(|(role, meaning)| (role.mark(), meaning)));
        let outside = cell_list(self.view.cells().filter(|cell| self.zone.binary_search(cell).is_err()));
        let answers: String = self.answer_lines().map(|answer| answer + "\n").collect();
        format!(
            "{label}: node {} {}\n\n{picture}{legend}\n{answers}Outside the zone, where Maker may have stones: {outside}\n",
            self.node,
            self.statement()
        )
    }

    pub(crate) fn panel(&self) -> Panel {
        let board = Board(self.view);
        let ties = self.pairs.iter().map(|pair| {
            let ends = vec![pair.map(|cell| board.centre(cell))];
            Part::Lines { ends, ink: Ink::BREAKER, width: 16, veil: true }
        });
        let used = self.view.cells().zip(&self.roles).filter(|(_, role)| !matches!(role, Role::Unused));
        let labels = used.map(|(cell, role)| role.label(board.centre(cell)));
        let board = board.panel(self.zone.iter().copied(), Ink::BREAKER_TINT, ties.chain(labels));
        let keys = self.meanings().map(|(role, meaning)| figure::key(|centre| role.label(centre), meaning));
        let mut panel = Panel::headed(&format!("Node {}", self.node), &self.statement(), board)
            .with_legend([figure::swatch(Ink::BREAKER_TINT, "zone")].into_iter().chain(keys));
        self.answer_lines().for_each(|answer| panel.write_line(&answer, Font::PLAIN));
        panel
    }
}

impl Role {
    fn look(&self) -> (String, Style, Ink) {
        match *self {
            Self::MakersStone => ("X".to_owned(), MAKER, Ink::MAKER),
            Self::BreakersStone => ("O".to_owned(), BREAKER, Ink::BREAKER),
            Self::Paired(pair) => (pair_label(pair), BREAKER, Ink::BREAKER),
            Self::Answered(answer) => ((answer + 1).to_string(), Style::new(), Ink::TEXT),
            Self::Summed(summand) => (format!("&{}", summand + 1), Style::new(), Ink::TEXT),
            Self::Losing => ("*".to_owned(), FAINT, Ink::FAINT),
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
