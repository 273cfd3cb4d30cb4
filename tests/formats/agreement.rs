//! The kernel and the plain evaluator agree on every set of every node.

use snaky::{Certificate, Shape};

use crate::compare::{assert_same_nodes, cells};
use crate::generate::{self, Random};
use crate::plain::{self, SNAKY, older};
use crate::{finished_35, published_text, read, read_for};

/// Around each multiple of the 8×8 tile where the count of tiles passes 4 or 16, or reaches 64.
const SIDES: [i32; 19] = [5, 7, 8, 9, 15, 16, 17, 23, 24, 25, 31, 32, 33, 40, 41, 56, 57, 63, 64];

#[test]
fn on_random_certificates_near_every_size_boundary() {
    let shapes = ["snaky", "monomino", "domino", "L4", "X5"].map(|name| name.parse::<Shape>().unwrap());
    for (seed, size) in (0..).zip(SIDES.iter().flat_map(|&width| SIDES.map(|height| (width, height)))) {
        let random = &mut Random(seed);
        let shape = &shapes[random.below(shapes.len())];
        let text = generate::certificate(random, &cells(shape), size, 12);
        let expected = plain::read(&text, &cells(shape)).unwrap();
        assert_eq!(expected.last().board(), (size.0 as u32, size.1 as u32));
        assert_same_nodes(&Certificate::read(text.as_bytes(), shape).unwrap(), &expected, &text);
    }
}

#[test]
fn one_cell_past_the_largest_envelope_is_a_limit() {
    for (seed, size) in (0..).zip(SIDES.iter().flat_map(|&side| [(65, side), (side, 65)])) {
        let error = read(generate::certificate(&mut Random(seed), &SNAKY, size, 6)).unwrap_err();
        assert_eq!((error.code(), error.is_limit()), ("envelope-too-large", true));
    }
}

#[test]
fn on_every_digit_of_the_wide_alphabet() {
    assert_eq!(plain::alphabet().count(), 487);
    let lines = (1..)
        .zip(plain::alphabet())
        .map(|(number, digit)| format!("{number} {digit}{digit} 0:6{digit}{digit}\n"));
    let text: String = lines.collect();
    let certificate = read_for("monomino", &text).unwrap();
    assert_eq!(certificate.conclusion().pivot, snaky::Cell::new(486, 486));
    assert_same_nodes(&certificate, &plain::read(&text, &[(0, 0)]).unwrap(), "the alphabet");
}

#[test]
#[ignore = "needs the published files"]
fn on_the_published_files() {
    let (cards, prior35, route25) =
        (published_text("snaky-21.txt"), finished_35(), published_text("snaky-25.txt"));
    assert_same_nodes(&read(&cards).unwrap(), &plain::read(&cards, &SNAKY).unwrap(), "cards");
    assert_same_nodes(&read(&prior35).unwrap(), &older::read_prior35(&prior35, &SNAKY).unwrap(), "prior35");
    assert_same_nodes(&read(&route25).unwrap(), &older::read_route25(&route25, &SNAKY).unwrap(), "route25");
}
