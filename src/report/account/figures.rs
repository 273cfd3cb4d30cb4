//! The figures of an account.

use super::{Account, letter, reply_marks};
use crate::grid::{Bounds, Cell};
use crate::kernel::{Child, PlacedCard, Player};
use crate::report::board;
use crate::report::card::{cross, ring, stone};
use crate::report::figure::{self, Board, CELL, Font, Ink, Notation, Panel, Part, Point};
use crate::report::text::{counted, in_strong_game, target};

/// A longer game, or a longer table, shows this many of its first steps and then its last.
const MOST_STEPS: usize = 63;

/// A figure of an [`Account`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Figure {
    /// The card, and each placed child that some reply leads to
    Children,
    /// The cells that all envelopes share, after each row of the table
    Intersection,
    /// The card that answers each reply, and the moves left
    Replies,
    /// The main line, frame by frame
    Game,
}

type Panels<'a> = Box<dyn Iterator<Item = Panel> + 'a>;

impl Account {
    /// The figure that was asked for, or else all four.
    pub(crate) fn figures(&self, notation: Notation) -> Box<dyn Iterator<Item = String> + '_> {
        self.drawn(self.figure, notation)
    }

    pub(super) fn drawn(
        &self,
        only: Option<Figure>,
        notation: Notation,
    ) -> Box<dyn Iterator<Item = String> + '_> {
        let all = [Figure::Replies, Figure::Intersection, Figure::Children, Figure::Game];
        let figures = move || all.into_iter().filter(move |&figure| only.is_none_or(|only| only == figure));
        let panels = move |figure| match figure {
            Figure::Children => self.children(),
            Figure::Intersection => self.shrinking(),
            Figure::Replies => Box::new([self.map()].into_iter()),
            Figure::Game => Box::new(some_steps(0..self.main_line.len()).map(|round| self.frame(round))),
        };
        figure::sheet(self.title(), Vec::new(), &|_| Box::new(figures().flat_map(panels)), notation)
    }

    pub(super) fn last_frame(&self, notation: Notation) -> String {
        self.frame(self.main_line.len() - 1).write(&self.title(), notation)
    }

    fn title(&self) -> String {
        let game = self.position.game();
        format!("Card {} for {}{}", self.name, target(game), in_strong_game(game))
    }

    fn board(&self) -> Board {
        Board(board::with_stones(board::view(&self.card), &self.position))
    }

    /// A card's sets on the board, with marks between its envelope and its stones.
    fn card_panel(
        &self,
        [heading, caption]: [&str; 2],
        card: &PlacedCard,
        marks: Vec<Part>,
        keys: Vec<Panel>,
    ) -> Panel {
        let board = self.board();
        let required = card.requirement.iter().filter(|&&cell| board.0.contains(cell));
        let marks = (marks.into_iter().chain(board.squares(&self.position)))
            .chain(required.map(|&cell| stone(board.centre(cell))))
            .chain([ring(board.centre(card.pivot))]);
        let requirement = (!card.requirement.is_empty()).then(|| figure::key(stone, "requirement"));
        let keys = [figure::key(ring, "pivot")].into_iter().chain(requirement).chain(keys);
        Panel::headed(heading, caption, board.panel(card.envelope.iter().copied(), Ink::MAKER_TINT, marks))
            .with_legend(keys.chain(figure::square_keys(&self.position)))
    }

    fn filled(&self, cells: impl Iterator<Item = Cell>, fill: Ink) -> Part {
        let board = self.board();
        let corners = cells.map(|cell| board.centre(cell)).map(|(x, y)| (x - CELL / 2, y - CELL / 2));
        Part::Squares { corners: corners.collect(), side: CELL, fill, edge: Some(Ink::GRID) }
    }

    fn map(&self) -> Panel {
        let (board, mut marks, mut keys) = (self.board(), Vec::new(), Vec::new());
        for (index, replies) in self.replies_by_card().iter().enumerate() {
            let tint = Ink::TINTS[index % Ink::TINTS.len()];
            marks.push(self.filled(replies.iter().filter_map(|reply| reply.cell), tint));
            let label =
                |(cell, mark): (Cell, String)| Part::label(board.centre(cell), &mark, Font::SMALL, Ink::TEXT);
            marks.extend(reply_marks(index, replies).map(label));
            let outside = if index == 0 { ", also outside" } else { "" };
            keys.push(figure::swatch(tint, &format!("{}: card {}{outside}", letter(index), replies[0].name)));
        }
        let heading = format!("The replies to card {}", self.name);
        self.card_panel(
            [&heading, "The card that answers each, and the moves then left"],
            &self.card,
            marks,
            keys,
        )
    }

    fn shrinking(&self) -> Panels<'_> {
        Box::new(some_steps(self.table.rows().enumerate()).map(|(index, row)| {
            let heading = format!(
                "Row {}: {} of card {}",
                index + 1,
                counted(row.placements, "placement"),
                row.label()
            );
            let caption =
                format!("The envelopes so far share {} besides the pivot", counted(row.remaining, "cell"));
            let common = row.common.iter().map(|cell| self.card.source.placement.apply(cell));
            let keys = vec![
                figure::swatch(Ink::MAKER_TINT, "envelope"),
                figure::swatch(Ink::SHARED, "shared so far"),
            ];
            self.card_panel([&heading, &caption], &self.card, vec![self.filled(common, Ink::SHARED)], keys)
        }))
    }

    fn children(&self) -> Panels<'_> {
        let (deck, Child { node, placement }, board) =
            (self.table.certificate().deck(), self.card.source, self.board());
        let envelope = || figure::swatch(Ink::MAKER_TINT, "envelope");
        let heading = format!("Card {}, height {}", self.name, self.card.height);
        let parent = self.card_panel(
            [&heading, "Its children follow, as they are placed"],
            &self.card,
            Vec::new(),
            vec![envelope()],
        );
        let groups: Vec<Vec<_>> =
            self.replies_by_child().chunk_by(|one, other| one.child == other.child).map(Vec::from).collect();
        let children = groups.into_iter().map(move |replies| {
            let (index, cells) =
                (replies[0].child - 1, Vec::from_iter(replies.iter().filter_map(|reply| reply.cell)));
            let child = deck.children(node)[index];
            let child = self.placed(Child { placement: placement.after(child.placement), ..child });
            let guards = placement.images(deck.guards(node, index));
            let marks = cells
                .iter()
                .map(|&cell| dot(board.centre(cell)))
                .chain(guards.iter().map(|&cell| cross(board.centre(cell))));
            let guard = (!guards.is_empty()).then(|| figure::key(cross, "guard"));
            let keys = [envelope(), figure::key(dot, "reply that it answers")].into_iter().chain(guard);
            let heading = format!("Child {}: card {}, height {}", index + 1, replies[0].name, child.height);
            let outside = if index == 0 { ", and every cell outside the card's envelope" } else { "" };
            let caption = format!("It answers {}{outside}", counted(cells.len(), "cell"));
            self.card_panel([&heading, &caption], &child, marks.collect(), keys.collect())
        });
        Box::new([parent].into_iter().chain(children))
    }

    /// The board once Maker has made the claim of a round, counted from 0.
    fn frame(&self, index: usize) -> Panel {
        let (round, home, history) = (&self.main_line[index], self.board().0, self.history());
        let near = history.iter().copied().filter(|&cell| home.widened(2).contains(cell));
        let board = Board(near.map(Bounds::at).fold(home, Bounds::join));
        let played = history[..=2 * index].iter().enumerate().filter(|&(_, &cell)| board.0.contains(cell));
        let stones = played.map(|(turn, &cell)| {
            figure::stone(board.centre(cell), [Player::Maker, Player::Breaker][turn % 2], Some(turn / 2 + 1))
        });
        let (tinted, meaning) = match self.copy.as_ref().filter(|_| round.breaker.is_none()) {
            Some(copy) => (copy.clone(), "Maker's shape"),
            None => (self.placed(round.source).envelope, "the card's envelope"),
        };
        let reply = index.checked_sub(1).map(|before| format!("Breaker {}, ", history[2 * before + 1]));
        let heading = format!("Move {}: {}Maker {}", index + 1, reply.unwrap_or_default(), round.maker);
        let players = [Player::Maker, Player::Breaker]
            .map(|player| figure::key(|centre| figure::stone(centre, player, None), &format!("{player:?}")));
        let tinted = tinted.into_iter().filter(|&cell| board.0.contains(cell));
        let picture = board.panel(tinted, Ink::MAKER_TINT, board.squares(&self.position).chain(stones));
        let keys = players.into_iter().chain([figure::swatch(Ink::MAKER_TINT, meaning)]);
        Panel::headed(&heading, &format!("Card {}, height {}", round.name, round.height), picture)
            .with_legend(keys.chain(figure::square_keys(&self.position)))
    }
}

fn some_steps<Step>(mut steps: impl Iterator<Item = Step>) -> impl Iterator<Item = Step> {
    (0..=MOST_STEPS)
        .map_while(move |index| if index < MOST_STEPS { steps.next() } else { steps.by_ref().last() })
}

fn dot(centre: Point) -> Part {
    Part::disc(centre, 4.0, Ink::BREAKER)
}
