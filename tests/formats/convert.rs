//! Conversion keeps the claim, by the plain evaluator's account too.

use snaky::{Certificate, Claim, Format, Size};

use crate::common::{self, snaky};
use crate::compare::{self, cells};
use crate::generate::{self, Random};
use crate::plain::{self, Card, SNAKY, declared};
use crate::{I3, finished_35, published_text, read, read_for};

fn in_the_corner(card: &Card) -> Card {
    let (min, _) = card.corners();
    card.placed(0, (-min.0, -min.1))
}

/// Converts to both formats, and from each to the other.
fn assert_converts(certificate: &Certificate) {
    let (shape, expected) =
        (&certificate.game().shapes()[0], in_the_corner(&compare::card(certificate.conclusion())));
    let (cards, v1) = (certificate.to_cards().unwrap(), certificate.to_cards_txt_v1(None).unwrap());
    let by_cards = plain::read(&cards, &cells(shape)).unwrap();
    assert_eq!(in_the_corner(by_cards.last()), expected);
    assert_eq!(by_cards.combinations, certificate.figures().combinations);
    let (declarations, root) = declared::read(&v1, &cells(shape)).unwrap();
    assert_eq!(root, expected);
    assert_eq!(v1.lines().count(), 1 + declarations.nodes.len());

    let reread = |text: &str| Certificate::read(text.as_bytes(), shape).unwrap();
    assert_eq!(
        declared::read(&reread(&cards).to_cards_txt_v1(None).unwrap(), &cells(shape)).unwrap().1,
        expected
    );
    // A card that holds the shape already becomes a base, so this way may gain, or end in a base.
    if let Ok(back) = reread(&v1).to_cards() {
        let back = plain::read(&back, &cells(shape)).unwrap();
        assert!(
            back.last().height <= expected.height
                && back.last().requirement.len() <= expected.requirement.len()
        );
    } else {
        assert!(!expected.requirement.is_empty());
    }
}

#[test]
fn small_and_random_certificates() {
    for (_, text) in &I3[..3] {
        assert_converts(&read_for("I3", text).unwrap());
    }
    for (seed, size) in (0..).zip([(9, 9), (17, 17), (18, 30), (64, 64)].repeat(4)) {
        assert_converts(&read(generate::certificate(&mut Random(seed), &SNAKY, size, 8)).unwrap());
    }
}

#[test]
#[ignore = "needs the published files"]
fn the_published_files() {
    for text in ["snaky-21.txt", "snaky-25.txt", "v1-sample.txt"]
        .map(published_text)
        .into_iter()
        .chain([finished_35()])
    {
        assert_converts(&read(text).unwrap());
    }
    let clean = published_text("snaky-21.txt");
    assert_eq!(read(format!("# note\r\n{}", clean.replace('(', "\t( "))).unwrap().to_cards().unwrap(), clean);
}

#[test]
fn a_wide_file_that_fits_17_by_17_gets_the_papers_alphabet() {
    let cards =
        read(generate::certificate(&mut Random(5), &SNAKY, (17, 17), 10)).unwrap().to_cards().unwrap();
    assert!(cards.chars().all(|c| "0123456789ABCDEFG:() \n".contains(c)), "{cards}");
}

#[test]
fn what_a_format_cannot_express_is_explained() {
    let monomino = Certificate::bases(&snaky::Game::weak(&"monomino".parse().unwrap()));
    assert_eq!(monomino.to_cards().unwrap_err().code(), "inexpressible");
    let error = monomino.to_cards_txt_v1(None).unwrap_err();
    assert!(error.to_string().contains("--board 2x1"), "{error}");
    let text = monomino.to_cards_txt_v1(Some(Size { width: 2, height: 1 })).unwrap();
    assert_eq!(text, "snaky-cards-txt-v1 1 2 0 0 0 0\n1 0 0 0 1 0 0 -1 0\n");

    let three = read_for("I3", I3[1].1).unwrap();
    assert_eq!(
        three.to_cards_txt_v1(Some(Size { width: 2, height: 9 })).unwrap_err().code(),
        "inexpressible"
    );
    let outside = read_for("domino", "snaky-cards-txt-v1 2 2 0 0 0 0 1 0 0 1 1 0 1 0 0 -1 0").unwrap();
    assert!(outside.to_cards_txt_v1(None).unwrap_err().to_string().contains("outside its envelope"));
}

#[test]
fn the_command_prints_or_saves_and_a_failure_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.txt"), folder.path().join("out.txt"));
    std::fs::write(&input, I3[1].1).unwrap();
    let (input, output) = (input.to_str().unwrap(), output.to_str().unwrap());
    let convert = ["convert", input, "--shape", "I3", "--to", "cards-txt-v1"];

    let printed = snaky().args(convert).assert().success().get_output().stdout.clone();
    let certificate = read_for("I3", &printed).unwrap();
    assert_eq!((certificate.format(), certificate.verify(&Claim::default())), (Format::CardsTxtV1, Ok(())));
    assert_eq!(common::json(&convert).1["text"].as_str().unwrap().as_bytes(), printed);

    let (exit, object) = common::json(&[&convert[..], &["-o", output]].concat());
    assert_eq!((exit, &object["to"], &object["output"]), (0, &"cards-txt-v1".into(), &output.into()));
    let (exit, object) = common::json(&[&convert[..], &["--board", "2", "-o", output]].concat());
    assert_eq!((exit, &object["error"]["code"]), (1, &"inexpressible".into()));
    assert_eq!(std::fs::read(output).unwrap(), printed);
    snaky().args(["convert", input, "--to", "cards", "--board", "9"]).assert().code(2);
}

#[test]
fn converting_in_place_keeps_a_copy_unless_nothing_is_lost() {
    let desk = common::Desk::new();
    let proof = snaky::catalog::find("L4").unwrap().text();
    desk.write("proof", proof);
    desk.succeed("convert %proof --shape L4 --to cards-txt-v1 -o %proof");
    assert!(!desk.has("proof.~1~"));
    // Read for the mirrored shape it proves nothing, and written out for that it is lost.
    desk.write("proof", proof);
    desk.succeed("convert %proof --shape ..#/### --to cards-txt-v1 --board 9 -o %proof");
    assert_eq!(desk.read("proof.~1~"), proof);
    desk.succeed("convert @L4 --to cards -o %packed.gz");
    assert!(std::fs::read(desk.path("packed.gz")).unwrap().starts_with(b"\x1f\x8b"));
    desk.succeed("diff @L4 %packed.gz");
}
