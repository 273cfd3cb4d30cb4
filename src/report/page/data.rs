//! What the page's script is told. `script/proof/data.js` is the other side.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use super::{Offer, pack, target_flags, target_title};
use crate::certificate::Certificate;
use crate::grid::{Bounds, Cell, MAX_EXTENT, Shape, Size};
use crate::kernel::{PlacedCard, Player, Position, Verdict};
use crate::play::{Board, Coverage, Openings, Policy, Run, longest_game, widened};
use crate::report::board::with_stones;
use crate::report::text::position_flags;

/// Whether the cards lie in the user's coordinates, and not just anywhere on an empty board.
pub(super) fn is_pinned(position: &Position) -> bool {
    position.has_stones() || position.to_move() == Player::Breaker
}

/// JSON that is safe inside a `script` element.
pub(super) fn embedded(certificate: &Certificate, verdict: &Verdict, offer: &Offer) -> String {
    let (game, position, figures) = (certificate.game(), verdict.position(), certificate.figures());
    let openings = Openings::new(certificate, verdict);
    let square = finite_board(&openings);
    let longest = longest(&openings, square);
    let root = |card: &PlacedCard| {
        let (node, placement) = (card.source.node, card.source.placement);
        json!({"node": node, "symmetry": placement.symmetry.number(), "shift": placement.shift, "envelope": card.envelope})
    };
    let flags = if is_pinned(position) {
        position_flags(position)
    } else {
        format!(" --board {}", square.size().width)
    };
    let data = json!({
        "target": {
            "title": target_title(game),
            "flags": target_flags(game),
            "shapes": game.shapes().iter().map(Shape::cells).collect::<Vec<_>>(),
        },
        "position": {
            "maker": position.maker_stones(),
            "breaker": position.breaker_stones(),
            "toMove": position.to_move(),
            "board": if position.board().is_some() { "square" } else { "plane" },
            "pinned": is_pinned(position),
            "flags": flags,
        },
        "square": {"left": square.min.x, "bottom": square.min.y, "width": square.size().width, "height": square.size().height},
        "height": verdict.at_most(),
        "figures": {"cards": figures.cards, "combinations": figures.combinations},
        "roots": openings.cards.iter().map(root).collect::<Value>(),
        "longest": longest.first_stone.iter().chain(longest.longest_game.iter().skip(1).step_by(2)).collect::<Vec<&Cell>>(),
        "longestIsKnown": longest.coverage == Coverage::Longest,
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
    if !is_pinned(position) {
        let side = home.size().longer_side();
        return Bounds::of_board(Size { width: side, height: side })
            .placed(home.to_corner(Default::default()).inverse());
    }
    let can_be_drawn = board.size().longer_side() <= MAX_EXTENT;
    if can_be_drawn { board } else { widened(with_stones(home, position), 1, board) }
}

/// The longest game that is found on the page's finite board.
fn longest(openings: &Openings, board: Bounds) -> Run {
    let (certificate, position) = (&openings.certificate, &openings.position);
    let on_board = |card: &PlacedCard, position: Position| {
        Policy::seated(certificate, card.clone(), position, Board::Rectangle(board.size()), board)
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
