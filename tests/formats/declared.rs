//! `cards-txt-v1`: all that the format allows is accepted, and the declared figures are reported.

use snaky::{Cell, Certificate, Claim, Position, Question, Rejection, Size};

use crate::compare::{assert_same_result, card};
use crate::plain::declared;
use crate::read_for;

/// Maker owns (1,0) and claims (0,0).
const BASE: &str = "1 0 0  1 1 0  2 0 0 1 0  -1 0";

/// The domino from the empty board: claim (1,0), and then whichever neighbour in the row is left.
fn opening(base: usize) -> String {
    format!("2 1 0  0  3 0 0 1 0 2 0  {base} 0 0 0  2  0 0 {base} 1 2 0  2 0 {base} 0 0 0")
}

fn accepted(header: &str, cards: &[&str]) -> Certificate {
    let text = format!("snaky-cards-txt-v1 {header}\n{}\n", cards.join("\n"));
    let certificate = read_for("domino", &text).unwrap_or_else(|error| panic!("{}", error.render("file")));
    let (expected, root) = declared::read(&text, &[(0, 0), (1, 0)]).unwrap();
    assert_same_result(&certificate, &expected, &root, &text);
    for (number, expected) in expected.nodes.iter().enumerate() {
        assert_eq!(&card(certificate.card(number).unwrap()), expected);
    }
    certificate
}

fn within(moves: u32) -> Claim {
    let mut claim = Claim::default();
    claim.max_moves = Some(moves);
    claim
}

#[test]
fn hints_may_point_forward_and_the_root_may_be_any_card_anywhere() {
    let certificate = accepted("5 2 0 2 1 2", &[&opening(1), BASE]);
    assert_eq!(certificate.verify(&within(2)), Ok(()));
    assert_eq!(
        (certificate.conclusion().pivot, certificate.figures().board),
        (Cell::new(1, 3), Size { width: 1, height: 3 })
    );
}

#[test]
fn slack_is_accepted_and_the_declaration_is_what_counts() {
    let slack = "7 1 0  0  4 0 0 1 0 2 0 3 3  0 0 0 0  3  0 0 0 1 2 0  2 0 0 0 0 0  3 3 0 0 0 0";
    let certificate = accepted("4 4 1 0 0 0", &[BASE, slack]);
    assert_eq!(
        (certificate.verify(&within(7)), certificate.verify(&within(6))),
        (Ok(()), Err(Rejection::TooManyMoves(7)))
    );
    let cramped = Position::empty(certificate.game()).with_board(Some(Size { width: 3, height: 3 })).unwrap();
    assert_eq!(
        certificate.verdict(&Question::new(cramped)),
        Err(Rejection::BoardTooSmall(Size { width: 4, height: 4 }))
    );

    let needless_stone = opening(0).replacen("  0  ", "  1 9 9  ", 1);
    let certificate = accepted("2 3 1 0 0 0", &[BASE, &needless_stone]);
    assert_eq!(certificate.verify(&Claim::default()), Err(Rejection::MissingStones(vec![Cell::new(9, 9)])));
}

#[test]
fn a_requirement_may_lie_outside_the_envelope_or_hold_the_pivot() {
    let lean_base = "1 0 0  1 1 0  1 0 0  -1 0";
    assert_eq!(accepted("2 3 1 0 0 0", &[lean_base, &opening(0)]).verify(&within(2)), Ok(()));
    let already_won = "1 5 5  2 0 0 0 1  1 5 5  -1 0";
    assert_eq!(accepted("6 6 0 0 0 0", &[already_won]).figures().combinations, 0);
    let owned_pivot = opening(0).replacen("  0  ", "  1 1 0  ", 1);
    assert_eq!(accepted("2 3 1 0 0 0", &[BASE, &owned_pivot]).figures().reply_classes, 3);
}

#[test]
fn lists_may_be_unsorted_and_repeat_and_needless_hints_are_not_checked() {
    let base = "1 0 0  2 1 0 1 0  3 1 0 0 0 1 0  99 7 -5 5  1  0 0 -3 0 0 0";
    let root = "2 1 0  0  4 2 0 0 0 2 0 1 0  0 0 0 0  5  2 0 0 0 0 0  2 0 1 0 0 0  1 0 77 0 0 0  0 0 0 1 2 0  8 8 1 0 0 0";
    assert_eq!(accepted("2 3 1 0 0 0", &[base, root]).verify(&within(2)), Ok(()));
    let huge = format!(
        "snaky-cards-txt-v1 {0} {0} 0 0 -0 000000000000 1 0 0 0 1 0 0 {0} 0 -{0} 0 0",
        "9".repeat(30)
    );
    assert_eq!(read_for("monomino", huge).unwrap().verify(&within(1)), Ok(()));
}

#[test]
fn line_ends_mean_nothing() {
    let text = format!("snaky-cards-txt-v1 2 3 1 0 0 0 {BASE} {}", opening(0));
    let (flat, tall) =
        (read_for("domino", &text).unwrap(), read_for("domino", text.replace(' ', "\n")).unwrap());
    assert_eq!((flat.figures(), flat.source_line(0)), (tall.figures(), Some(BASE)));
}

#[test]
fn of_two_hints_for_a_reply_the_first_counts() {
    let root = "2 1 0  0  3 0 0 1 0 2 0  0 0 0 0  3  0 0 0 0 0 0  0 0 0 1 2 0  2 0 0 0 0 0";
    let error = read_for("domino", format!("snaky-cards-txt-v1 2 3 1 0 0 0 {BASE} {root}")).unwrap_err();
    assert_eq!(error.code(), "reply-in-envelope");
}

#[test]
fn a_false_card_is_rejected_though_nothing_uses_it() {
    let error = read_for(
        "domino",
        format!("snaky-cards-txt-v1 2 3 1 0 0 0 {BASE} {} 1 0 0 0 1 0 0 -1 0", opening(0)),
    )
    .unwrap_err();
    assert_eq!(error.code(), "missing-hint");
}
