//! A position, and the numbered moves of a game from it.

use super::board::{self, Mark};
use super::figure::{self, Board, Font, Ink, Notation, Panel, Part};
use super::text::{BREAKER, MAKER, board_name, cell_list, in_strong_game, target};
use crate::grid::{Bounds, Cell, MAX_EXTENT};
use crate::kernel::{Player, Position};

/// The free cells that are drawn around stones on a large board.
const SURROUND: i32 = 2;
const PLAYERS: [Player; 2] = [Player::Maker, Player::Breaker];

pub(crate) struct Diagram<'a> {
    pub position: &'a Position,
    /// In words. A game's board need not be its position's.
    pub board: String,
    pub view: Bounds,
    /// Maker's moves, and Breaker's.
    pub moves: [Vec<Cell>; 2],
    /// The copy of the shape that a player has built, or no cells.
    pub copy: Vec<Cell>,
}

impl<'a> Diagram<'a> {
    /// The whole of a small board. Otherwise the stones and `more` cells, or if they lie far apart,
    /// those near the first.
    pub fn of(position: &'a Position, more: &[Cell]) -> Self {
        let is_small = |view: &Bounds| view.size().longer_side() <= MAX_EXTENT;
        let board = position.board().map(Bounds::of_board);
        let cells = || more.iter().chain(position.maker_stones()).chain(position.breaker_stones()).copied();
        let first = Bounds::at(cells().next().unwrap_or_default());
        let grown = |view: Bounds, cell| Some(view.join(Bounds::at(cell))).filter(is_small).unwrap_or(view);
        let near = cells().fold(first, grown);
        let view = board.filter(is_small).unwrap_or(match board {
            Some(board) => crate::play::widened(near, SURROUND, board),
            None => near.widened(SURROUND),
        });
        Self { position, board: board_name(position), view, moves: Default::default(), copy: Vec::new() }
    }

    /// A player's stones, each with its number if it was played.
    fn stones(&self, player: Player) -> impl Iterator<Item = (Cell, Option<usize>)> {
        let (given, played) = match player {
            Player::Maker => (self.position.maker_stones(), &self.moves[0]),
            Player::Breaker => (self.position.breaker_stones(), &self.moves[1]),
        };
        given.iter().map(|&cell| (cell, None)).chain(played.iter().copied().zip((1..).map(Some)))
    }

    /// A sentence for each player who has stones out of view.
    pub fn unseen(&self) -> impl Iterator<Item = String> {
        PLAYERS.into_iter().filter_map(|player| {
            let cells = self.stones(player).map(|(cell, _)| cell);
            let unseen: Vec<Cell> = cells.filter(|&cell| !self.view.contains(cell)).collect();
            (!unseen.is_empty()).then(|| format!("Out of view, {player:?} owns {}.", cell_list(unseen)))
        })
    }

    fn heading(&self) -> String {
        let game = self.position.game();
        format!("Building {} on {}{}", target(game), self.board, in_strong_game(game))
    }

    /// How a legend names the finished copy, and its tint.
    pub(super) fn copy_key(&self) -> Option<(&'static str, Ink)> {
        let first = self.copy.first()?;
        let is_makers = self.stones(Player::Maker).any(|(cell, _)| cell == *first);
        Some(if is_makers {
            ("Maker's shape", Ink::MAKER_TINT)
        } else {
            ("Breaker's shape", Ink::BREAKER_TINT)
        })
    }

    fn turn(&self) -> String {
        format!("{:?} to move", self.position.to_move())
    }

    pub fn text(&self) -> String {
        let marks = [(Mark::new('X', MAKER), "Maker"), (Mark::new('O', BREAKER), "Breaker")];
        let owners = |cell| [self.position.maker_owns(cell), self.position.breaker_owns(cell)];
        let unseen: String = self.unseen().map(|line| line + "\n").collect();
        format!(
            "{}, {}\n\n{}{unseen}",
            self.heading(),
            self.turn(),
            board::draw_marked(self.view, &marks, owners)
        )
    }

    /// Without a caption, it says who is to move.
    pub fn figure(&self, caption: Option<&str>, notation: Notation) -> String {
        let key = self.copy_key().map(|(meaning, tint)| figure::swatch(tint, meaning));
        let tint = self.copy_key().map_or(Ink::MAKER_TINT, |(_, tint)| tint);
        let caption = caption.map_or_else(|| self.turn(), str::to_owned);
        self.marked(&caption, (&self.copy, tint), Vec::new(), key, notation)
    }

    /// The figure with some tinted cells, and more marks and keys.
    pub(super) fn marked(
        &self,
        caption: &str,
        (tinted, tint): (&[Cell], Ink),
        mut marks: Vec<Part>,
        keys: impl IntoIterator<Item = Panel>,
        notation: Notation,
    ) -> String {
        let (board, heading) = (Board(self.view), self.heading());
        for player in PLAYERS {
            let seen = self.stones(player).filter(|&(cell, _)| self.view.contains(cell));
            marks.extend(seen.map(|(cell, number)| figure::stone(board.centre(cell), player, number)));
        }
        let present = PLAYERS.into_iter().filter(|&player| self.stones(player).next().is_some());
        let stones = present
            .map(|player| figure::key(|centre| figure::stone(centre, player, None), &format!("{player:?}")));
        let board = board.panel(tinted.iter().copied().filter(|&cell| self.view.contains(cell)), tint, marks);
        let mut panel = Panel::headed(&heading, caption, board).with_legend(stones.chain(keys));
        self.unseen().for_each(|line| panel.write_line(&line, Font::PLAIN));
        panel.write(&heading, notation)
    }
}
