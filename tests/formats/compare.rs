//! The crate's answers beside the plain evaluator's.

use snaky::{CellSet, Certificate, Claim, Shape, Statement};

use crate::plain::{Card, Cell, Evaluation};

pub fn cells(shape: &Shape) -> Vec<Cell> {
    shape.cells().iter().map(|cell| (cell.x, cell.y)).collect()
}

pub fn card(statement: &Statement) -> Card {
    let set = |set: &CellSet| set.iter().map(|cell| (cell.x, cell.y)).collect();
    Card {
        requirement: set(&statement.requirement),
        envelope: set(&statement.envelope),
        height: statement.height,
        pivot: (statement.pivot.x, statement.pivot.y),
    }
}

/// The verdict, the conclusion and every figure.
pub fn assert_same_result(certificate: &Certificate, expected: &Evaluation, root: &Card, context: &str) {
    let figures = certificate.figures();
    assert_eq!(&card(certificate.conclusion()), root, "{context}");
    assert_eq!(certificate.verify(&Claim::default()).is_ok(), root.requirement.is_empty(), "{context}");
    assert_eq!((figures.board.width, figures.board.height), root.board(), "{context}");
    assert_eq!(
        [figures.cards, figures.combinations, figures.references, figures.reply_classes],
        [expected.numbered.len(), expected.combinations, expected.references, expected.reply_classes],
        "{context}"
    );
}

/// All of that, and every set of every node.
pub fn assert_same_nodes(certificate: &Certificate, expected: &Evaluation, context: &str) {
    assert_same_result(certificate, expected, expected.last(), context);
    assert_eq!(certificate.derived().len(), expected.nodes.len(), "{context}");
    for (node, (found, expected)) in certificate.derived().zip(&expected.nodes).enumerate() {
        assert_eq!(&card(found), expected, "node {node} of {context}");
    }
    for number in 0..expected.numbered.len() {
        assert_eq!(
            &card(certificate.card(number).unwrap()),
            expected.card(number),
            "card {number} of {context}"
        );
    }
}

pub fn is_past_a_limit(card: &Card) -> bool {
    let ((min, max), (width, height)) = (card.corners(), card.board());
    width.max(height) > 64 || min.0.min(min.1) < -1000 || max.0.max(max.1) > 1000
}
