//! Any bytes, in every format: no panic, harmless messages, and the plain evaluator's answer in both games.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/formats/compare.rs"]
mod compare;
#[path = "../../tests/plain/mod.rs"]
mod plain;

use std::sync::LazyLock;

use snaky::commands::Source;
use snaky::{Cell, Certificate, Error, Format, Game, Position, Question, Shape, Size, Strategy};

const FORMATS: [Format; 5] =
    [Format::Cards, Format::Prior35, Format::Route25, Format::CardsTxtV1, Format::Pairing];

/// The plain checker of the strong game is too slow for more.
const MAX_STRONG_NODES: usize = 40;

static SHAPES: LazyLock<[Shape; 2]> = LazyLock::new(|| [Shape::snaky(), "I3".parse().expect("a known name")]);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    // Spaces and blank lines change nothing else, so the fuzzer can choose both with the length.
    let (shape, format) = (&SHAPES[bytes.len() % 2], FORMATS[bytes.len() % 5]);
    // The plain evaluator knows no encodings, and no other blanks.
    let clean = str::from_utf8(bytes)
        .ok()
        .filter(|text| text.chars().all(|c| matches!(c, '\n' | ' '..='~' | 'À'..='ɏ')));
    let detected = Strategy::read(bytes, shape, None);
    if let Ok(Strategy::Maker(forced)) = Strategy::read(bytes, shape, Some(format)).inspect_err(check_message)
    {
        assert!(matches!(&detected, Ok(Strategy::Maker(found)) if found.format() == forced.format()));
    }
    match detected {
        Ok(Strategy::Maker(certificate)) => {
            clean.inspect(|text| check_accepted(&certificate, text));
            check_conversions(&certificate);
        }
        Ok(Strategy::Breaker(pairing)) => drop(pairing.verify()),
        Ok(_) => unreachable!("there are two players"),
        Err(error) => {
            check_message(&error);
            if let Some(text) = clean.filter(|_| !error.is_limit() && error.code() != "lower-cased") {
                assert!(read_plainly(text, shape, error.format().unwrap_or(format)).is_none(), "{error}");
            }
        }
    }
}

fn check_message(error: &Error) {
    let message = error.render("file");
    assert!(message.len() < 2000 && !message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

fn read_plainly(text: &str, shape: &Shape, format: Format) -> Option<(plain::Evaluation, plain::Card)> {
    let cells = compare::cells(shape);
    let evaluation = match format {
        Format::Cards => plain::read(text, &cells),
        Format::Prior35 => plain::older::read_prior35(text, &cells),
        Format::Route25 => plain::older::read_route25(text, &cells),
        Format::CardsTxtV1 if !has_long_number(text) => return plain::declared::read(text, &cells),
        _ => None,
    }?;
    let last = evaluation.last().clone();
    Some((evaluation, last))
}

/// The plain evaluator's sums would overflow.
fn has_long_number(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 9)
}

fn check_accepted(certificate: &Certificate, text: &str) {
    match read_plainly(text, &certificate.game().shapes()[0], certificate.format()) {
        Some((expected, root)) if certificate.format() == Format::CardsTxtV1 => {
            compare::assert_same_result(certificate, &expected, &root, text);
        }
        Some((expected, _)) => {
            compare::assert_same_nodes(certificate, &expected, text);
            if certificate.format() == Format::Cards && expected.nodes.len() <= MAX_STRONG_NODES {
                check_strong(&certificate.game().shapes()[0], &expected, text);
            }
        }
        None => assert!(certificate.format() == Format::CardsTxtV1 && has_long_number(text)),
    }
}

/// Maker has what the last card requires. The text's last bytes choose Breaker's stones, and the board.
fn check_strong(shape: &Shape, expected: &plain::Evaluation, text: &str) {
    let (game, card, cells) = (Game::strong(shape), expected.last(), compare::cells(shape));
    let input = Source::Bytes(text.as_bytes().to_vec().into()).load(&game, None).expect("it is a small file");
    check_conversions(input.strategy().cards().expect("it holds cards"));

    let ((min, max), mut choices) = (card.corners(), text.bytes().rev().map(i32::from));
    let margin = choices.next().unwrap_or(0) % 4;
    let board = (margin < 3 && min.0.min(min.1) >= 0).then_some((max.0 + 1 + margin, max.1 + 1 + margin));
    let mut position =
        plain::strong::Position { board, maker: card.requirement.clone(), ..Default::default() };
    for choice in choices.take(cells.len() - 1) {
        let stone = (card.pivot.0 + choice % 7 - 3, card.pivot.1 + choice / 7 % 7 - 3);
        position
            .breaker
            .extend((position.is_free(stone) && !card.envelope.contains(&stone)).then_some(stone));
    }
    // With no stones the card may lie anywhere on a board.
    if position.maker.is_empty() && position.breaker.is_empty() {
        position.board = None;
    }
    let root = plain::strong::Placed::new(expected.nodes.len() - 1, 0, (0, 0));
    let fits = plain::strong::Checker::new(expected, &cells).fits(&root, &position);

    let size = position.board.map(|(width, height)| Size { width: width as u32, height: height as u32 });
    let [maker, breaker] = [&position.maker, &position.breaker]
        .map(|stones| Vec::from_iter(stones.iter().map(|&(x, y)| Cell::new(x, y))));
    let asked = Position::empty(&game).with_board(size).and_then(|empty| empty.with_stones(&maker, &breaker));
    let verdict =
        input.strategy().verdict(&Question::new(asked.expect("Breaker has too few stones for a copy")));
    assert_eq!(verdict.is_ok(), fits.is_ok(), "{verdict:?} {position:?}");
}

fn check_conversions(certificate: &Certificate) {
    for error in
        [certificate.to_cards(), certificate.to_cards_txt_v1(None)].into_iter().filter_map(Result::err)
    {
        assert!(error.code() == "inexpressible" || error.is_limit(), "{error}");
    }
}
