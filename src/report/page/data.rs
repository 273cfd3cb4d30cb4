//! What the page's script is told. `script/proof/data.js` is the other side.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use super::{Offer, Subject, pack, target_flags, target_title};
use crate::certificate::{Certificate, RootChoice};
use crate::common::fault::Fault;
use crate::format::sha256;
use crate::grid::{Bounds, Cell, MAX_EXTENT, Placement, Shape};
use crate::kernel::{Child, PlacedCard, Player, Position, Question, Verdict};
use crate::play::{Board, Coverage, Openings, Policy, Run, longest_game, widened};
use crate::report::board::with_stones;
use crate::report::text::position_flags;

/// How far the picture of the plane reaches past the finite board.
const PLANE_MARGIN: i32 = 2;

/// Whether a verdict is about just this position, and not about any empty board that holds the cards.
pub(super) fn is_exact(position: &Position) -> bool {
    Question::new(position.clone()).holds_cards_in_place() || position.game().both_build()
}

/// JSON that is safe inside a `script` element.
pub(super) fn embedded(subject: &Subject, offer: &Offer) -> String {
    let Subject { certificate, asked, verification } = *subject;
    let (game, verdict, figures) = (certificate.game(), verification.proved(), certificate.figures());
    let lying = || vec![certificate.on_board(certificate.exhibit(), asked).placed(certificate.deck())];
    let cards = verdict.map_or_else(lying, |verdict| Openings::new(certificate, verdict).cards);
    let openings = Openings { certificate: certificate.clone(), position: asked.position.clone(), cards };
    let (position, square) = (verdict.map_or(&asked.position, Verdict::position), finite_board(&openings));
    let longest = verdict.map(|_| longest(&openings, square));
    let lost = verification.refutation.iter().flat_map(|game| game.breaker.iter().flatten());
    let replies = longest
        .iter()
        .flat_map(|run| run.first_stone.iter().chain(run.longest_game.iter().skip(1).step_by(2)));
    let root = |(card, guards): (&PlacedCard, Vec<Cell>)| {
        let Child { node, placement: Placement { symmetry, shift } } = card.source;
        json!({"node": node, "symmetry": symmetry.number(), "shift": shift, "envelope": card.envelope, "guards": guards})
    };
    let named = (certificate.root_choice() == RootChoice::Named)
        .then(|| format!(" --card {}", certificate.root_name()));
    let flags = named.clone().unwrap_or_default()
        + &match position.board() {
            Some(size) if !is_exact(position) && size.width == size.height => {
                format!(" --board {}", size.width)
            }
            _ => position_flags(position),
        };
    // A link must be for the same start, too.
    let id = match is_exact(position) || named.is_some() {
        true => sha256(format!("{}{}{flags}", offer.sha256, game.rules()).as_bytes()),
        false => offer.sha256.clone(),
    };
    let holes = position
        .board_cells()
        .map(|_| Vec::from_iter(square.cells().filter(|&cell| !position.is_on_board(cell))));
    let is_finite = position.board().is_some() || holes.is_some() || verdict.is_none() && !is_exact(position);
    let fault = |fault: &Fault| json!({"message": fault.message, "required": verification.cards.as_ref().map(|cards| &cards.required)});
    let data = json!({
        "target": {
            "title": target_title(game),
            "flags": target_flags(game),
            "shapes": game.shapes().iter().map(Shape::cells).collect::<Vec<_>>(),
        },
        "id": id[..8],
        "strong": game.both_build(),
        "fault": verification.error.as_ref().map(fault),
        "position": {
            "maker": position.maker_stones(),
            "breaker": position.breaker_stones(),
            "toMove": position.to_move(),
            "board": if is_finite { "square" } else { "plane" },
            "holes": holes,
            "pinned": position.has_stones() || position.to_move() == Player::Breaker,
            "exact": is_exact(position) || named.is_some(),
            "flags": flags,
        },
        "square": {"left": square.min.x, "bottom": square.min.y, "width": square.size().width, "height": square.size().height},
        "planeMargin": PLANE_MARGIN,
        "height": verdict.map_or(Some(openings.cards[0].height), Verdict::at_most),
        "figures": {"cards": figures.cards, "combinations": figures.combinations},
        "roots": openings.cards.iter().zip(opening_guards(&openings, square.widened(PLANE_MARGIN))).map(root).collect::<Value>(),
        "longest": replies.chain(lost).collect::<Vec<&Cell>>(),
        "longestIsKnown": longest.as_ref().is_some_and(|run| run.coverage == Coverage::Longest),
        "file": {
            "name": offer.name,
            "about": offer.about,
            "format": certificate.format(),
            "sha256": offer.sha256,
            "commentsLeftOut": offer.comments_left_out,
            "base64": BASE64_STANDARD.encode(&offer.bytes),
        },
        "sources": sources_not_in(&offer.bytes, certificate),
        "deck": pack::deck(certificate),
    });
    // Without a `<`, no text can close the element or open a comment in it.
    data.to_string().replace('<', "\\u003c")
}

/// The finite board of the page: the user's if it can be drawn, and else one around the cards.
fn finite_board(openings: &Openings) -> Bounds {
    let (position, (board, home)) = (&openings.position, openings.bounds());
    if board.size().longer_side() <= MAX_EXTENT {
        board
    } else if board.join(home) != board {
        // A file that is no proof may have no place on the board.
        widened(Bounds::at(board.min), MAX_EXTENT as i32 - 1, board)
    } else if is_exact(position) {
        widened(with_stones(home, position), 1, board)
    } else {
        home
    }
}

/// If Breaker starts in the strong game, a card may also be ruled out by a stone beside its envelope. The kernel
/// finds those cells, so that the script needs no rule for races.
fn opening_guards(openings: &Openings, view: Bounds) -> Vec<Vec<Cell>> {
    let (position, mut guards) = (&openings.position, vec![Vec::new(); openings.cards.len()]);
    let races = position.game().both_build() && position.to_move() == Player::Breaker;
    for stone in view.cells().filter(|&cell| races && position.is_free(cell)) {
        let passed = openings.cards.iter().zip(&mut guards).take(openings.choose(stone).unwrap_or(0));
        passed.filter(|(card, _)| !card.envelope.contains(&stone)).for_each(|(_, guards)| guards.push(stone));
    }
    guards
}

/// The longest game that is found on the page's finite board.
fn longest(openings: &Openings, board: Bounds) -> Run {
    let (certificate, position) = (&openings.certificate, &openings.position);
    let on_board = |card: &PlacedCard, position: Position| {
        let kind =
            if position.board_cells().is_some() { Board::Cells } else { Board::Rectangle(board.size()) };
        Policy::seated(certificate, card.clone(), position, kind, board)
    };
    if position.to_move() == Player::Maker {
        return longest_game(&on_board(&openings.cards[0], position.clone()), 1);
    }
    let stones = openings.first_stones();
    let runs = openings.cards.iter().enumerate().filter_map(|(index, card)| {
        let &stone =
            stones.iter().find(|&&stone| board.contains(stone) && openings.choose(stone) == Some(index))?;
        let policy = on_board(card, position.clone().with_stones(&[], &[stone]).ok()?);
        Some(longest_game(&policy, openings.cards.len()).after_first_stone(stone))
    });
    runs.reduce(Run::then).unwrap_or_else(|| longest_game(&on_board(&openings.cards[0], position.clone()), 1))
}

/// The script cuts source lines out of the file itself, so they take no room twice. These are the
/// ones that it would get wrong, as in a file saved as UTF-16.
fn sources_not_in(bytes: &[u8], certificate: &Certificate) -> Map<String, Value> {
    let text = String::from_utf8_lossy(bytes);
    let lines: Vec<&str> = text.split('\n').collect();
    let differing = certificate.numbered().iter().enumerate().filter_map(|(number, card)| {
        // A card of `cards-txt-v1` may run over several lines, with comments between them.
        let source = certificate.source_line(number)?.trim().split_inclusive('\n');
        let source: String = source.filter(|line| !line.trim_start().starts_with('#')).collect();
        let cut = lines.get(card.line? as usize - 1).map(|line| line.trim());
        (cut != Some(&source)).then(|| (number.to_string(), source.into()))
    });
    differing.collect()
}
