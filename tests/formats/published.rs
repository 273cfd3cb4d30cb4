//! The figures and digests that the authors of the published files give.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use snaky::{Cell, Certificate, Claim, Format, Rejection, Statement};

use crate::{finished_35, published_text, read};

/// Cards, references and reply classes; the last card's cells, height and box.
fn figures(certificate: &Certificate) -> ([usize; 3], [usize; 4]) {
    let (figures, last) = (certificate.figures(), certificate.conclusion());
    let board = figures.board;
    (
        [figures.cards, figures.references, figures.reply_classes],
        [last.envelope.len(), last.height as usize, board.width as usize, board.height as usize],
    )
}

fn sums(certificate: &Certificate) -> [usize; 3] {
    let sum = |size: fn(&Statement) -> usize| certificate.derived().map(size).sum();
    [sum(|card| card.requirement.len()), sum(|card| card.envelope.len()), sum(|card| card.height as usize)]
}

fn digest(certificate: &Certificate, object: fn(usize, &Statement) -> Value, end: &str) -> String {
    let cards: Value = certificate.derived().enumerate().map(|(number, card)| object(number, card)).collect();
    Sha256::digest(format!("{cards}{end}")).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
#[ignore = "needs the published files"]
fn the_21_move_file() {
    let certificate = read(published_text("snaky-21.txt")).unwrap();
    assert_eq!((certificate.format(), certificate.verify(&Claim::default())), (Format::Cards, Ok(())));
    assert_eq!(figures(&certificate), ([728, 4089, 37042], [251, 21, 17, 17]));
    assert_eq!(certificate.figures().combinations, 1620);
}

#[test]
#[ignore = "needs the published files"]
fn the_35_move_file_needs_its_opening() {
    let alone = read(published_text("snaky-35.txt")).unwrap();
    assert_eq!(alone.format(), Format::Prior35);
    assert_eq!(alone.verify(&Claim::default()), Err(Rejection::MissingStones(vec![Cell::new(1, 0)])));
    assert_eq!((figures(&alone).0, &figures(&alone).1[..2]), ([616, 1837, 26703], &[686, 34][..]));
    assert_eq!(sums(&alone), [2869, 29578, 6438]);
    assert_eq!(
        digest(
            &alone,
            |row, card| json!({"a": card.requirement, "h": card.envelope, "height": card.height, "row": row}),
            ""
        ),
        "05d1658df1e37236b6d416afd73dd042c2f7223789df7a78e2b8032496136dc3"
    );

    let finished = read(finished_35()).unwrap();
    assert_eq!(finished.verify(&Claim::default()), Ok(()));
    assert_eq!((finished.figures().cards, figures(&finished).1), (618, [837, 35, 35, 35]));
}

#[test]
#[ignore = "needs the published files"]
fn the_25_move_file() {
    let certificate = read(published_text("snaky-25.txt")).unwrap();
    assert_eq!((certificate.format(), certificate.verify(&Claim::default())), (Format::Route25, Ok(())));
    assert_eq!(figures(&certificate), ([2016, 5862, 45153], [389, 25, 23, 23]));
    assert_eq!(sums(&certificate), [10310, 55469, 14003]);
    assert_eq!(
        digest(
            &certificate,
            |_, card| json!({"A": card.requirement, "T": card.envelope, "h": card.height}),
            "\n"
        ),
        "458fe2d143a7772e21a28c3a468905676d87c5e0084c13ac209d2eae2d14a777"
    );

    let (_, table) =
        crate::common::json(&["table", crate::common::published_path("snaky-25.txt").to_str().unwrap()]);
    let row = |row: &Value| {
        let number = |key: &str| row[key].as_u64().unwrap();
        let free = number("envelope_cells") - row["requirement"].as_array().unwrap().len() as u64;
        [number("card"), free, number("height"), number("placements"), number("remaining")]
    };
    assert_eq!(
        table["rows"].as_array().unwrap().iter().map(row).collect::<Vec<_>>(),
        [
            [1874, 292, 24, 4, 184],
            [1985, 162, 19, 4, 96],
            [1996, 117, 15, 4, 49],
            [1998, 119, 20, 8, 32],
            [2014, 76, 14, 8, 0]
        ]
    );
}

#[test]
#[ignore = "needs the published files"]
fn the_community_sample_is_valid_and_no_proof() {
    let certificate = read(published_text("v1-sample.txt")).unwrap();
    let (figures, root) = (certificate.figures(), certificate.conclusion());
    assert_eq!(
        (certificate.format(), figures.cards, figures.cards - figures.combinations),
        (Format::CardsTxtV1, 29, 4)
    );
    assert_eq!((root.envelope.len(), root.height), (41, 9));
    assert_eq!(
        certificate.verify(&Claim::default()),
        Err(Rejection::MissingStones(vec![Cell::new(3, 4), Cell::new(3, 5)]))
    );
}

#[test]
#[ignore = "needs the published files"]
fn the_displayed_25_move_strategy_has_the_same_cards() {
    let [plain, displayed] = ["snaky-25.txt", "snaky-25-display.txt"]
        .map(|name| crate::read(crate::common::published(name)).unwrap());
    assert_eq!(displayed.derived().len(), 2016);
    assert!(plain.derived().eq(displayed.derived()));
}
