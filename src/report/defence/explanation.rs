//! Why a defence is rejected: a line of play down to the node that fails. It cannot make one pass.

use bitvec::bitvec;

use crate::certificate::{Defence, Format, Zones};
use crate::grid::{Bounds, Cell, Placement, Symmetry};
use crate::kernel::{Answer, Line, Player, Position, Question, Rejection};
use crate::report::board::{self, Mark};
use crate::report::text::{BAD, BREAKER, MAKER, NOTABLE, position_flags, target};
use crate::report::verdict::{GameEnd, LostGame};

/// A longer line of play is shown by its end.
const MAX_LISTED: usize = 64;

pub(crate) struct Explanation<'a> {
    certificate: &'a Defence,
    asked: &'a Position,
    rejection: &'a Rejection,
    /// `None` if the position does not even lie in the defence's box, or lacks what its threats rely on.
    escape: Option<Escape>,
}

/// A copy that the defence does not stop, in the user's coordinates.
struct Escape {
    copy: Vec<Cell>,
    /// With Breaker's first stone in place.
    start: Position,
    view: Bounds,
    rounds: Vec<(Cell, Option<Cell>)>,
    node: u32,
    cause: Cause,
}

#[derive(Clone, Copy)]
enum Cause {
    /// The node needs this cell, and Maker has had it from the start.
    Needed(Cell),
    Unanswered(Cell),
    /// The node has no answers, and neither its pairs nor its bound stop the copy.
    Leaf,
    /// The node has a threat, and fewer than two cells of the copy in its zone.
    SlowThreat,
    /// The copy escapes after an answer that no free cell leads to.
    IdleAnswer(u32),
}

impl<'a> Explanation<'a> {
    /// `None` if the rejection is about the question's bounds, and not about the defence.
    pub fn new(certificate: &'a Defence, question: &'a Question, rejection: &'a Rejection) -> Option<Self> {
        let escape = match rejection {
            Rejection::ShapeEscapes(copy) => Some(Escape::trace(certificate, &question.position, copy)?),
            Rejection::BeyondDefence(_) | Rejection::BreakerLacks(_) | Rejection::ThreatsSpoilt(_) => None,
            _ => return None,
        };
        Some(Self { certificate, asked: &question.position, rejection, escape })
    }

    /// One sentence, without its capital and its full stop.
    pub fn message(&self) -> String {
        let Some(Escape { copy, rounds, node, cause, .. }) = &self.escape else {
            let header = &self.certificate.syntax().header;
            return match header.plane {
                _ if self.unmet_needs().is_some() => self.rejection.to_string(),
                Some(corner) => format!(
                    "Maker has the moves for a copy outside the defence's {} box at {corner}",
                    header.size
                ),
                None => {
                    format!("the defence is for the {} board, which does not hold this position", header.size)
                }
            };
        };
        // Morris's nodes are renumbered, so their numbers would mislead.
        let node = if self.certificate.format() == Format::Defence {
            format!("node {node}")
        } else {
            "the tree".to_owned()
        };
        let after = match rounds.last() {
            Some((claim, _)) => format!("after Maker's claim {claim}, "),
            None => String::new(),
        };
        let copy = format!("the copy of {} at {}", target(self.certificate.game()), Cell::list(copy));
        match cause {
            Cause::Needed(cell) => format!("{node} needs {cell} to be free, and Maker owns it in {copy}"),
            Cause::Unanswered(claim) => {
                format!("{after}{node} has no answer to the claim {claim}, in {copy}")
            }
            Cause::Leaf => format!("{after}nothing in {node} stops {copy}"),
            Cause::SlowThreat => format!(
                "{after}{node} has a threat, but its zone lacks a second cell of {copy}, so Maker might finish first"
            ),
            Cause::IdleAnswer(child) => format!(
                "{after}{node} has an answer that no claim leads to, by node {child}, which does not stop {copy}"
            ),
        }
    }

    /// The line of play, the position, and what the file was made for if that is something else.
    pub fn text(&self) -> String {
        let escape =
            self.escape.iter().flat_map(|escape| [escape.line_of_play(), Some(escape.picture())]).flatten();
        escape.chain(self.unmet_needs()).chain(self.advice()).collect::<Vec<_>>().join("\n")
    }

    /// A picture of the cells that the threats rely on in vain.
    fn unmet_needs(&self) -> Option<String> {
        let (cells, meaning) = match self.rejection {
            Rejection::BreakerLacks(cells) => (cells, "required, and not Breaker's"),
            Rejection::ThreatsSpoilt(cells) => (cells, "relied on, and Maker's or off the board"),
            _ => return None,
        };
        let header = &self.certificate.syntax().header;
        let view = Bounds::of_board(header.size).placed(header.start(self.asked).to_box.inverse());
        let marks = [
            (Mark::new('!', BAD), meaning),
            (Mark::new('X', MAKER), "Maker"),
            (Mark::new('O', BREAKER), "Breaker"),
        ];
        let marked =
            |cell| [cells.contains(&cell), self.asked.maker_owns(cell), self.asked.breaker_owns(cell)];
        Some(board::draw_marked(view, &marks, marked))
    }

    /// The flags for the position that the file was made for, if another was asked about.
    fn advice(&self) -> Option<String> {
        let header = &self.certificate.syntax().header;
        let made = Position::empty(self.asked.game())
            .with_stones(&header.maker_stones, &header.breaker_stones)
            .ok()?
            .with_turn(header.to_move);
        (Ok(&made) != self.asked.clone().with_board(None).as_ref()).then(|| {
            match position_flags(&made).as_str() {
                "" => "The file was made for the empty board, with Maker to move.\n".to_owned(),
                flags => format!("The file was made for the position{flags}\n"),
            }
        })
    }

    /// The line of play, unless the position does not even lie in the defence's box.
    pub fn refutation(&self) -> Option<LostGame> {
        let Escape { rounds, node, cause, .. } = self.escape.as_ref()?;
        let (maker, breaker) = rounds.iter().copied().unzip();
        let node = (self.certificate.format() == Format::Defence).then_some(*node);
        let unanswered = if let Cause::Unanswered(claim) = *cause { Some(claim) } else { None };
        Some(LostGame { maker, breaker, end: GameEnd::Node { node, unanswered } })
    }
}

impl Escape {
    /// Follows the copy down from the last node, by answers that do not stop it, and into a summand that it meets.
    fn trace(certificate: &Defence, asked: &Position, copy: &[Cell]) -> Option<Self> {
        let (syntax, board) = (certificate.syntax(), certificate.numbered_board());
        let start =
            syntax.header.start(&certificate.on_own_board(&Question::new(asked.clone())).ok()?.position);
        let (mut to_node, node) = (start.to_box, certificate.last_node());

        // All the statements may not fit in memory. Of each, this keeps the zone, and which images of the copy it stops.
        let copy_under = |placement: Placement| board.copy_number(&placement.images(copy.iter().copied()));
        let images = Symmetry::ALL.map(|symmetry| copy_under(board.placement(symmetry).after(to_node)));
        let area = board.cells().count();
        let mut in_zone = bitvec![0; syntax.nodes.len() * area];
        let stops = certificate.map_nodes(0..=node, |node, statements| {
            let safety = statements.get(node).expect("the node is at hand");
            safety.zone().iter().for_each(|cell| in_zone.set(node as usize * area + cell, true));
            images.map(|image| image.is_some_and(|image| safety.copies().contains(image)))
        });
        let stops: Vec<[bool; 8]> = stops.collect();
        let zones = Zones { board, holds: &|node, cell| in_zone[node as usize * area + cell] };

        let view = Bounds::of_board(board.size()).placed(to_node.inverse());
        let mut escape = Self {
            copy: copy.to_vec(),
            start: start.position,
            view,
            rounds: Vec::new(),
            node,
            cause: Cause::Leaf,
        };

        let is_needed = |&&cell: &&Cell| {
            escape.start.maker_owns(cell)
                && board.cell_number(to_node.apply(cell)).is_some_and(|cell| (zones.holds)(node, cell))
        };
        if let Some(&cell) = copy.iter().find(is_needed) {
            return Some(Self { cause: Cause::Needed(cell), ..escape });
        }
        loop {
            let line = syntax.nodes.line(escape.node);
            let is_unanswered = |&&cell: &&Cell| {
                line.threat_after(to_node.apply(cell)).is_none()
                    && zones.answer_to(&line, to_node.apply(cell)).is_none()
            };
            let is_in_zone = |cell: &Cell| {
                line.widening.contains(cell)
                    || line.threats.iter().any(|threat| threat.reply == *cell)
                    || line.answers.iter().any(|answer| zones.is_in_zone(answer, *cell))
            };
            let to_child = |answer: &Answer| board.placement(answer.symmetry).inverse().after(to_node);
            let meets =
                |child: &Answer| copy.iter().any(|&cell| zones.is_in_zone(child, to_node.apply(cell)));
            if !line.answers.iter().any(meets)
                && let Some(summand) = line.summands.iter().map(|summand| summand.as_pass()).find(meets)
            {
                (escape.node, to_node) = (summand.child, to_child(&summand));
                continue;
            } else if !line.threats.is_empty()
                && copy.iter().map(|&cell| to_node.apply(cell)).filter(is_in_zone).count() < 2
            {
                return Some(Self { cause: Cause::SlowThreat, ..escape });
            } else if line.answers.is_empty() {
                return Some(escape);
            } else if let Some(&claim) = copy.iter().find(is_unanswered) {
                return Some(Self { cause: Cause::Unanswered(claim), ..escape });
            }
            let fails = |answer: &Answer| {
                let image = images.iter().position(|&image| image == copy_under(to_child(answer)));
                copy.iter().all(|&cell| answer.reply != Some(to_node.apply(cell)))
                    && !image.is_some_and(|image| stops[answer.child as usize][image])
            };
            let Some((claim, answer)) = escape.leading_claim(&zones, &line, to_node, fails) else {
                let child = line.answers.iter().find(|answer| fails(answer))?.child;
                return Some(Self { cause: Cause::IdleAnswer(child), ..escape });
            };
            escape.rounds.push((claim, answer.reply.map(|reply| to_node.inverse().apply(reply))));
            (escape.node, to_node) = (answer.child, to_child(&answer));
        }
    }

    /// A free cell that may be met by an answer that fails. One that Breaker does meet so is best, and
    /// then one on the copy.
    fn leading_claim(
        &self,
        zones: &Zones,
        line: &Line,
        to_node: Placement,
        fails: impl Fn(&Answer) -> bool,
    ) -> Option<(Cell, Answer)> {
        let failing: Vec<Answer> = line.answers.iter().copied().filter(fails).collect();
        let mut free = self
            .copy
            .iter()
            .copied()
            .chain(self.view.cells())
            .filter(|&cell| self.start.is_on_board(cell) && self.owner(cell).is_none())
            .filter(|&cell| line.threat_after(to_node.apply(cell)).is_none());
        let played = |claim| Some((claim, line.answers[zones.answer_to(line, to_node.apply(claim))?]));
        let possible = |claim| {
            Some((claim, *failing.iter().find(|answer| !zones.is_in_zone(answer, to_node.apply(claim)))?))
        };
        free.clone()
            .filter_map(played)
            .find(|(_, answer)| failing.contains(answer))
            .or_else(|| free.find_map(possible))
    }

    fn owner(&self, cell: Cell) -> Option<Player> {
        if self.start.maker_owns(cell) || self.rounds.iter().any(|round| round.0 == cell) {
            Some(Player::Maker)
        } else {
            (self.start.breaker_owns(cell) || self.rounds.iter().any(|round| round.1 == Some(cell)))
                .then_some(Player::Breaker)
        }
    }

    fn line_of_play(&self) -> Option<String> {
        let round = |(index, (claim, reply)): (usize, &(Cell, Option<Cell>))| {
            let reply = reply.map_or("passes".to_owned(), |reply| reply.to_string());
            format!("{:>2}. {MAKER}Maker {claim}{MAKER:#}, {BREAKER}Breaker {reply}{BREAKER:#}\n", index + 1)
        };
        let listed = self.rounds.iter().enumerate().skip(self.rounds.len().saturating_sub(MAX_LISTED));
        Some(listed.map(round).collect::<String>()).filter(|text| !text.is_empty())
    }

    fn picture(&self) -> String {
        let (culprit, meaning) = match self.cause {
            Cause::Needed(cell) => (Some(cell), "Maker's, and needed by the defence"),
            Cause::Unanswered(claim) => (Some(claim), "the claim that has no answer"),
            _ => (None, ""),
        };
        let marks = [
            (Mark::new('!', BAD), meaning),
            (Mark::new('#', MAKER), "Maker, on the copy"),
            (Mark::new('+', NOTABLE), "the copy lacks it"),
            (Mark::new('X', MAKER), "Maker"),
            (Mark::new('O', BREAKER), "Breaker"),
        ];
        board::draw_marked(self.view, &marks, |cell| {
            let (on_copy, owner) = (self.copy.contains(&cell), self.owner(cell));
            let is_makers = owner == Some(Player::Maker);
            [culprit == Some(cell), on_copy && is_makers, on_copy, is_makers, owner.is_some()]
        })
    }
}
