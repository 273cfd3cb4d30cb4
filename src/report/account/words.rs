//! An account in words.

use anstyle::Style;
use rustc_hash::FxHashMap;

use super::document::{Markup, centred};
use super::{Account, Figure, Reply, letter, reply_marks};
use crate::common::fault::label;
use crate::grid::Cell;
use crate::kernel::PlacedCard;
use crate::report::board::{self, Mark};
use crate::report::figure::Notation;
use crate::report::text::{BREAKER, MAKER, cell_list, counted, grouped, in_strong_game, indented, target};

/// The lemmas that the words list.
const LISTED_LEMMAS: usize = 12;

impl Account {
    pub(crate) fn words(&self, markup: Markup) -> String {
        let mut blocks = self.statement(markup);
        if !self.replies.is_empty() {
            blocks.extend(self.intersection(markup).into_iter().chain(self.map_of_replies(markup)));
        }
        blocks.extend(self.ranking(markup).into_iter().chain(self.resistance(markup)));
        blocks.join("\n")
    }

    fn statement(&self, markup: Markup) -> Vec<String> {
        let (game, PlacedCard { requirement, envelope, height, .. }) = (self.position.game(), &self.card);
        let title = format!(
            "{}: card {}, for {}{}",
            label(&self.file),
            self.name,
            target(game),
            in_strong_game(game)
        );
        let owns = if requirement.is_empty() {
            String::new()
        } else {
            format!(" and owns {}", Cell::list(requirement))
        };
        let race = if game.both_build() {
            " That is before Breaker, if each copy of Breaker's lacks more cells than the card's gain for it."
        } else {
            ""
        };
        let promise = format!(
            "The card says this. Suppose that Maker is to move{owns}, and that Breaker owns nothing in its envelope, \
             which has {} in {}. Then Maker builds {} within {}.{race}",
            counted(envelope.len(), "cell"),
            self.card.bounds().size(),
            target(game),
            counted(*height as usize, "move"),
        );
        let proves = self.proves.iter().map(|theorem| markup.paragraph(&format!("So {theorem}.")));
        [markup.heading(&title), markup.paragraph(&promise)].into_iter().chain(proves).collect()
    }

    fn intersection(&self, markup: Markup) -> Vec<String> {
        let introduction = format!(
            "Maker claims the pivot, {}. Each child of the card is an earlier card, turned and shifted, and is a plan \
             that wins from there unless Breaker's reply falls in its envelope. A reply that stops Maker would have to \
             lie in all those envelopes. Remaining counts the cells that the envelopes so far share.",
            self.card.pivot
        );
        let table = match markup {
            Markup::Text => indented(&self.table.columns_of_text().collect::<String>()),
            Markup::Markdown => self.table.markdown().collect(),
            Markup::Latex => centred(&self.table.latex().collect::<String>()),
        };
        vec![
            markup.heading("Why no reply stops Maker"),
            markup.paragraph(&introduction),
            table,
            markup.paragraph(&self.table.ending()),
        ]
    }

    fn map_of_replies(&self, markup: Markup) -> Vec<String> {
        let cards = self.replies_by_card();
        let marks: FxHashMap<_, _> =
            cards.iter().enumerate().flat_map(|(index, replies)| reply_marks(index, replies)).collect();
        let map =
            board::draw(board::with_stones(board::view(&self.card), &self.position), |cell| {
                match marks.get(&cell) {
                    Some(mark) => Mark::new(mark, Style::new()),
                    None if cell == self.card.pivot => Mark::new('*', MAKER),
                    None if self.position.maker_owns(cell) => Mark::new('X', MAKER),
                    None if self.position.breaker_owns(cell) => Mark::new('O', BREAKER),
                    None => Mark::empty(),
                }
            });
        let rows = cards.iter().enumerate().map(|(index, replies)| {
            let inside = replies.iter().filter(|reply| reply.cell.is_some()).count();
            let outside = if inside < replies.len() { ", and all outside" } else { "" };
            [
                letter(index),
                replies[0].name.to_string(),
                replies[0].moves_left.to_string(),
                format!("{inside}{outside}"),
            ]
        });
        let stones = if self.position.has_stones() { ", X is Maker's and O is Breaker's" } else { "" };
        let Reply { name, moves_left, .. } = cards[0][0];
        let introduction = format!(
            "Maker goes on with the first child that the reply misses. On the map, a letter names that child's card, and \
             the number is the most moves that Maker then needs. So A{moves_left} is card {name}, with {} left. \
             The pivot is *{stones}.",
            counted(*moves_left as usize, "move")
        );
        vec![
            markup.heading("Each reply, and its answer"),
            markup.paragraph(&introduction),
            markup.picture(&map, &|| self.drawn(Some(Figure::Replies), Notation::Tikz).collect()),
            markup.table(["Letter", "Card", "Moves left", "Replies"], rows),
        ]
    }

    fn ranking(&self, markup: Markup) -> Vec<String> {
        let games = self.games.map_or("over a million billion".to_owned(), |games| grouped(games as usize));
        let listed = if self.lemmas.len() > LISTED_LEMMAS {
            format!("These {LISTED_LEMMAS} carry the most.")
        } else {
            String::new()
        };
        let introduction = format!(
            "A game goes from child to child, down to a base. Counting those through the same children as one, there \
             are {games} games, and they pass through {}. {listed} Games is the share that pass through the card, \
             and Uses counts its placements as a child.",
            counted(self.lemmas.len(), "numbered lemma")
        );
        let rows = self.lemmas.iter().take(LISTED_LEMMAS).map(|lemma| {
            let figures = [lemma.uses, lemma.height as usize, lemma.requirement.len(), lemma.envelope_cells];
            let [uses, height, stones, envelope] = figures.map(grouped);
            [lemma.card.to_string(), format!("{:.1}%", 100.0 * lemma.share), uses, height, stones, envelope]
        });
        let table = markup.table(["Card", "Games", "Uses", "Height", "Stones required", "Envelope"], rows);
        let blocks = [markup.heading("The lemmas that carry it"), markup.paragraph(&introduction), table];
        blocks.into_iter().filter(|_| !self.lemmas.is_empty()).collect()
    }

    fn resistance(&self, markup: Markup) -> Vec<String> {
        let moves = counted(self.main_line.len(), "move");
        let length = match self.is_longest {
            true => format!("Against Breaker's longest resistance, Maker takes {moves}."),
            false => format!("In the longest game that was found, Maker takes {moves}."),
        };
        let ending = self
            .copy
            .as_ref()
            .map(|copy| format!(" The game ends with the copy at {}.", cell_list(copy.iter().copied())));
        let has_spare = self.main_line.iter().any(|round| round.replacement);
        let spare = if has_spare {
            " A move is spare if Maker owns the pivot already, and takes any free cell."
        } else {
            ""
        };
        let rows = (1..).zip(&self.main_line).map(|(number, round): (usize, _)| {
            let claim = format!("{}{}", if round.replacement { "spare " } else { "" }, round.maker);
            let reply = round.breaker.map(|reply| reply.to_string()).unwrap_or_default();
            [number.to_string(), round.name.to_string(), round.height.to_string(), claim, reply]
        });
        let table = markup.table(["Move", "Card", "Height", "Maker", "Breaker"], rows);
        let picture = board::draw_game(&self.history())
            .map(|board| markup.picture(&board, &|| self.last_frame(Notation::Tikz)));
        let introduction = markup.paragraph(&format!("{length}{}{spare}", ending.unwrap_or_default()));
        [markup.heading("The main line"), introduction, table].into_iter().chain(picture).collect()
    }
}
