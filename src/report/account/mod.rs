//! The account that an author would write of a proof: its lemmas, its replies and its main line.

mod document;
mod figures;
mod lemmas;
mod words;

use serde::Serialize;

pub(crate) use document::Markup;
pub use figures::Figure;
pub use lemmas::Lemma;

use super::table::Table;
use crate::certificate::{CardName, Certificate};
use crate::common::fault::Fault;
use crate::grid::Cell;
use crate::kernel::{Child, Exhibit, PlacedCard, Position, Rules, Verdict};
use crate::play::{Board, Coverage, Policy, longest_game};
use crate::store::Input;

/// Why a card is true, and how a game by it goes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Account {
    /// The argument that named the file.
    pub file: String,
    /// The target.
    pub shape: String,
    /// Whether both players build it.
    pub game: Rules,
    /// The name of the card that is explained.
    #[serde(flatten)]
    pub name: CardName,
    /// What it says, where it lies on the board.
    #[serde(flatten)]
    pub card: PlacedCard,
    /// The kernel's verdict on the position in words, if the card wins there.
    pub proves: Option<String>,
    /// The ways that replies can lead from the card down to a base, unless there are over 2⁵³.
    pub games: Option<u64>,
    /// The numbered cards on those ways, the most travelled first. Bases and the card itself are left out.
    pub lemmas: Vec<Lemma>,
    /// Each free cell of the envelope, and last all cells outside it.
    pub replies: Vec<Reply>,
    /// The longest game that was found.
    pub main_line: Vec<Round>,
    /// Whether no game is longer.
    pub is_longest: bool,
    /// Maker's copy at its end.
    pub copy: Option<Vec<Cell>>,
    #[serde(skip)]
    position: Position,
    #[serde(skip)]
    table: Table,
    /// The one that is drawn, if not all are.
    #[serde(skip)]
    figure: Option<Figure>,
}

/// A reply to the pivot, and the child that answers it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// `None` stands for every cell outside the envelope.
    pub cell: Option<Cell>,
    /// Which child that is, from 1.
    pub child: usize,
    /// The card that it is a placement of.
    #[serde(flatten)]
    pub name: CardName,
    /// Its pivot on the board.
    pub pivot: Cell,
    /// The most claims that Maker still needs.
    pub moves_left: u32,
}

/// A claim of Maker's, and the reply to it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Round {
    /// The claim.
    pub maker: Cell,
    /// The card that calls for it.
    #[serde(flatten)]
    pub name: CardName,
    /// The most claims that Maker needs, with this one.
    pub height: u32,
    /// Whether Maker owned the pivot already, and so took the first free cell.
    pub replacement: bool,
    /// The reply, unless the game is over.
    pub breaker: Option<Cell>,
    #[serde(skip)]
    source: Child,
}

impl Account {
    /// Of a file's last card. Without a verdict it lies where the file puts it, on the plane with the stones
    /// that it requires.
    pub(crate) fn new(
        input: Input,
        proved: Option<(Position, Verdict)>,
        figure: Option<Figure>,
    ) -> Result<Self, Fault> {
        let (certificate, game) = (input.cards()?, input.game());
        let proves = proved.as_ref().map(|(_, verdict)| super::verdict::theorem::sentence(verdict));
        let (position, card) = match proved {
            Some((position, verdict)) => (position, verdict.cards()[0].clone()),
            None => {
                let card = certificate.placed_root();
                let position = Position::empty(game).with_stones(&card.requirement, &[]);
                (position.map_err(|error| Fault::usage(error.to_string()))?, card)
            }
        };
        let (names, (games, lemmas)) = (certificate.names(), lemmas::ranked(certificate));
        let policy = Policy::in_position(certificate, &card, position.clone(), Board::of(&position));
        let longest = longest_game(&policy, 1);
        let (main_line, copy) = replay(&policy, &longest.longest_game, &names);
        Ok(Self {
            file: input.name.clone(),
            shape: game.to_string(),
            game: game.rules(),
            name: certificate.root_name(),
            replies: replies(certificate, card.source, &position, &names),
            card,
            proves,
            games,
            lemmas,
            main_line,
            is_longest: longest.coverage == Coverage::Longest,
            copy,
            position,
            table: Table::new(input, false)?,
            figure,
        })
    }

    fn placed(&self, card: Child) -> PlacedCard {
        Exhibit { card, declared: None }.placed(self.table.certificate().deck())
    }

    fn replies_by_child(&self) -> Vec<&Reply> {
        let mut replies = Vec::from_iter(&self.replies);
        replies.sort_by_key(|reply| reply.child);
        replies
    }

    /// The replies to each card among the children, in the order of its first placement.
    fn replies_by_card(&self) -> Vec<Vec<&Reply>> {
        let mut cards: indexmap::IndexMap<CardName, Vec<&Reply>> = indexmap::IndexMap::new();
        self.replies_by_child()
            .into_iter()
            .for_each(|reply| cards.entry(reply.name).or_default().push(reply));
        cards.into_values().collect()
    }

    /// Both players' cells of the main line, in order.
    fn history(&self) -> Vec<Cell> {
        self.main_line.iter().flat_map(|round| [round.maker].into_iter().chain(round.breaker)).collect()
    }
}

/// The marks on the map for the replies to one card, which has this index among the children's.
fn reply_marks(index: usize, replies: &[&Reply]) -> impl Iterator<Item = (Cell, String)> {
    replies
        .iter()
        .filter_map(move |reply| Some((reply.cell?, format!("{}{}", letter(index), reply.moves_left))))
}

fn replies(certificate: &Certificate, card: Child, position: &Position, names: &[CardName]) -> Vec<Reply> {
    let (deck, mut replies) = (certificate.deck(), Vec::new());
    for (index, cells) in certificate.answering_children(card.node) {
        let child = deck.children(card.node)[index];
        let (statement, name) = (deck.statement(child.node), names[child.node as usize]);
        let pivot = card.placement.after(child.placement).apply(statement.pivot);
        let free = card.placement.images(cells).into_iter().filter(|&cell| position.is_free(cell));
        let cells = free.map(Some).chain((index == 0).then_some(None));
        replies.extend(cells.map(|cell| Reply {
            cell,
            child: index + 1,
            name,
            pivot,
            moves_left: statement.height,
        }));
    }
    replies.sort_by_key(|reply| (reply.cell.is_none(), reply.cell));
    replies
}

/// The rounds of a game, and the copy that ends it.
fn replay(policy: &Policy, history: &[Cell], names: &[CardName]) -> (Vec<Round>, Option<Vec<Cell>>) {
    let (mut game, mut rounds) = (policy.start(), Vec::new());
    for cells in history.chunks(2) {
        let (Some(step), Some((_, card))) = (game.steps().next_back(), game.active_card()) else { break };
        let (name, breaker) = (names[card.source.node as usize], cells.get(1).copied());
        let (height, replacement) = (step.height, step.replacement);
        rounds.push(Round { maker: step.cell, name, height, replacement, breaker, source: card.source });
        breaker.into_iter().for_each(|reply| game.reply(reply).expect("the game has been played before"));
    }
    (rounds, game.winning_copy().filter(|_| game.loss().is_none()))
}

/// A letter for each card among the children: `A` to `Z`, and then `AA`.
fn letter(index: usize) -> String {
    let earlier = (index / 26).checked_sub(1).map(letter).unwrap_or_default();
    format!("{earlier}{}", char::from(b'A' + (index % 26) as u8))
}
