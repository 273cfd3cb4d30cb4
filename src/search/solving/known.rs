//! What `solve` starts from: files that may have been made for another board, target or game. The rules for
//! what carries over only choose which files are read. Each bound is the kernel's verdict on the position.

use std::sync::Arc;

use bitvec::bitvec;

use super::Solution;
use crate::catalog::{self, BuiltIn};
use crate::certificate::{Certificate, Defence, Format, Strategy};
use crate::format::{Layout, game_comments, stated_game, write_cards_in_place};
use crate::grid::{Cell, Placement, Shape, Symmetry};
use crate::kernel::{Child, Game, NodeId, Player, Position, Question};
use crate::search::Proof;
use crate::search::maker::library::decks::{bases, copy_nodes_onto, copy_of};
use crate::store::Input;

/// The built-in certificates that may bear on a position, those for its own game first.
pub(super) fn built_in(position: &Position, winner_only: bool) -> Vec<&'static BuiltIn> {
    let game = position.game();
    let may_help = |entry: &&BuiltIn| {
        let (own, Some(stated)) = (entry.game(), entry.figures()) else { return false };
        if stated.cards.is_some() {
            // Large cards are slow to check, and serve only the boards that they were made for.
            return if entry.is_large() {
                own.is_congruent(game) && entry.is_for(position.board())
            } else {
                own.is_congruent(game) || (!game.both_build() && is_no_harder(game, &own))
            };
        }
        let holds_board = stated.board.is_none_or(|own| {
            position.board().is_some_and(|board| own.holds(board) || own.holds(board.turned()))
        });
        let is_wanted =
            stated.winner.is_some() || !(winner_only || (entry.is_large() && position.has_stones()));
        holds_board
            && is_wanted
            && (own.is_congruent(game) || (!own.both_build() && is_no_harder(&own, game)))
    };
    let (own, others): (Vec<_>, Vec<_>) = catalog::all()
        .iter()
        .filter(may_help)
        .partition(|entry| entry.game().with_rules(game.rules()).is_congruent(game));
    [own, others].concat()
}

/// Reads a built-in certificate for a game, unless it was made for another and Maker is known to win.
pub(super) fn read_built_in(entry: &BuiltIn, game: &Game, known: &Solution) -> Option<Input> {
    let strategy = match entry.figures()?.cards {
        Some(_) if known.maker.is_some() && !entry.game().is_congruent(game) => return None,
        Some(_) => entry.read(),
        None => entry.read_for(game),
    };
    let (name, bytes) = (format!("@{}", entry.name()), Arc::new(entry.bytes().to_vec()));
    carried(Input { name, bytes, strategy: strategy.ok()?.into(), question: None }, game)
}

/// The games of the built-in pairings, for the smaller shapes that every shape of a target contains.
pub(crate) fn losers_within(game: &Game) -> Vec<Game> {
    let losers = catalog::all().iter().filter(|entry| entry.is_pairing()).map(BuiltIn::game);
    losers.filter(|loser| is_no_harder(loser, game) && !is_no_harder(game, loser)).collect()
}

/// Whether Maker owns a copy in the first game on owning one in the second.
fn is_no_harder(first: &Game, second: &Game) -> bool {
    second.shapes().iter().all(|shape| base_within(first, shape, shape.cells()[0]).is_some())
}

/// A base of the game whose copy lies in a shape, and which lacks the given cell if any does.
fn base_within(game: &Game, shape: &Shape, lacking: Cell) -> Option<Child> {
    let mut pivots = [lacking].into_iter().chain(shape.cells().iter().copied());
    pivots.find_map(|pivot| {
        Symmetry::ALL.into_iter().find_map(|symmetry| {
            (0..).zip(game.bases()).find_map(|(node, (own, missing))| {
                let placement = Placement::carrying(symmetry, missing, pivot);
                let is_inside =
                    own.cells().iter().all(|&cell| shape.cells().contains(&placement.apply(cell)));
                is_inside.then_some(Child { node, placement })
            })
        })
    })
}

/// The file as one for another game. `None` if it makes none.
pub(crate) fn carried(input: Input, game: &Game) -> Option<Input> {
    let is_same = input.game() == game;
    let read = |text: String| Input::parse(input.name.clone(), Arc::new(text.into()), None, game, None).ok();
    match (input.strategy.cards(), input.strategy.defence()) {
        (Some(cards), _) if !is_same || cards.format() != Format::Cards => read(on_other_bases(cards, game)?),
        _ if is_same => Some(input),
        (_, Some(defence)) => {
            let strategy = Strategy::from(Defence::from_syntax(defence.syntax().clone(), game).ok()?).into();
            Some(Input { strategy, ..input })
        }
        _ => read(input.text()),
    }
}

/// The same combinations, with each base replaced by one of the game's that asks no more.
fn on_other_bases(cards: &Certificate, game: &Game) -> Option<String> {
    let within = cards.game().bases().map(|(shape, lacking)| base_within(game, shape, lacking));
    let (within, mut deck) = (within.collect::<Option<Vec<_>>>()?, bases(game));
    let all = bitvec![1; cards.deck().nodes().len()];
    let copies = copy_nodes_onto(cards.deck(), &all, &mut deck, &|base| within[base]).ok()?;
    Some(write_cards_in_place(&deck, copy_of(cards.root(), &copies), Layout::Everything))
}

/// What a file for the position's game proves of it. Among stones, any of its cards may serve.
pub(super) fn bound(input: &Input, position: &Position) -> Option<Proof> {
    let question = Question::new(position.clone());
    let proof = match (input.strategy.cards(), input.strategy.defence()) {
        (_, Some(defence)) => Proof::of_defence(defence.clone(), position),
        (Some(cards), _) if position.has_stones() && position.to_move() == Player::Maker => {
            let verdict = cards.verdict_anywhere(&question, 0..cards.deck().nodes().len() as NodeId).ok()?;
            Proof::new(
                write_cards_in_place(cards.deck(), verdict.cards()[0].source, Layout::Compact),
                position,
            )
        }
        _ => {
            input.strategy.verdict(&question).ok()?;
            let (text, comments) = (input.text(), stated_game(&input.bytes).map(|game| game_comments(&game)));
            Proof::new(text.trim_start_matches(&comments.unwrap_or_default()).to_owned(), position)
        }
    };
    Some(proof.ok()?.taken_from(&input.name))
}
