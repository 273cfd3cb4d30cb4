//! `snaky diff`.

use serde_json::json;

use crate::common::Desk;
use crate::*;

/// Changes one digit in each of 60 lines in turn. Unless that breaks the syntax, `diff` must name the line.
fn finds_each_damaged_line(text: &str) {
    let (desk, lines, mut found) = (Desk::new(), Vec::from_iter(text.lines()), 0);
    desk.write("good", text);
    for (trial, index) in (5..lines.len()).step_by(lines.len() / 60).take(60).enumerate() {
        let (mut damaged, mut line) = (lines.clone(), lines[index].to_owned());
        let number = line.find(' ').unwrap();
        let digits: Vec<_> =
            line.char_indices().skip(number).filter(|(_, digit)| digit.is_ascii_digit()).collect();
        let (place, digit) = digits[trial * 7 % digits.len()];
        line.replace_range(place..=place, &char::from(digit as u8 ^ 1).to_string());
        damaged[index] = &line;
        desk.write("bad", &damaged.join("\n"));
        let (exit, object) = desk.run(["diff %good %bad", "diff %bad %good"][trial % 2]);
        let blamed = object.get("first").unwrap_or(&object["error"]);
        assert_eq!((exit, &blamed["line"]), (1, &json!(index + 1)), "{line}: {object}");
        found += usize::from(blamed["card"] == line[..number].parse::<u64>().unwrap());
    }
    assert!(found > 50, "{found}");
}

#[test]
#[ignore = "slow"]
fn one_changed_digit_is_found() {
    finds_each_damaged_line(snaky::catalog::find("shortest").unwrap().text());
}

#[test]
#[ignore = "needs the published files"]
fn one_changed_digit_of_the_papers_file_is_found() {
    finds_each_damaged_line(&String::from_utf8(common::published("snaky-21.txt")).unwrap());
}

#[test]
#[ignore = "needs the published files"]
fn each_published_file_equals_its_conversions() {
    let desk = Desk::new();
    for name in ["snaky-21.txt", "snaky-25.txt", "snaky-35.txt"] {
        std::fs::write(desk.path("file"), common::published(name)).unwrap();
        for format in ["cards", "cards-txt-v1"] {
            desk.succeed(&format!("convert %file --to {format} -o %converted"));
            assert_eq!(desk.succeed("diff %file %converted")["equal"], true);
        }
    }
}

#[test]
fn the_format_and_the_way_of_saving_make_no_difference() {
    let desk = Desk::new();
    desk.succeed("convert @L5 --to cards-txt-v1 -o %declared");
    desk.write(
        "windows",
        &format!("\u{feff}{}", snaky::catalog::find("L5").unwrap().text().replace('\n', " \r\n")),
    );
    for files in ["@L5 %declared", "%declared @L5", "%windows @L5", "@O4 @O4", "@I4-5x5 @I4-5x5"] {
        assert_keys(&desk.succeed(&format!("diff {files}")), json!({"equal": true, "first": null}));
    }
}

#[test]
fn it_says_what_differs() {
    let desk = Desk::new();
    desk.write("proof", PROOF);
    desk.succeed("convert %proof --shape domino --to cards-txt-v1 --board 3 -o %declared");
    for (other, file, card, differs) in [
        (ONE_THREAT, "proof", 2, json!(["requirement", "envelope", "children"])),
        (ONE_THREAT, "declared", 2, json!(["requirement", "envelope"])),
        ("2 11 1:011 0:001 0:001\n", "proof", 2, json!(["children"])),
        ("2 11 1:011 0:001\n3 11 2\n", "proof", 3, json!(["presence"])),
    ] {
        desk.write("other", other);
        let (exit, object) = desk.run(&format!("diff %{file} %other --shape domino"));
        assert_eq!(exit, 1);
        assert_keys(&object["first"], json!({"card": card, "differs": differs}));
    }
    let text = run(&format!("diff - {} --shape domino", desk.path("proof")), ONE_THREAT).stdout;
    ["differ first in card 2 (line 1)", "2 11 1:011 [0:001]", "also has (2,1)"]
        .iter()
        .for_each(|part| assert_says(&text, part));
    for (files, differs) in [("@L5 @Y5", "shape"), ("@I4 @I4-5x5", "kind"), ("@I4-5x5 @I4-plane-5", "header")]
    {
        assert_eq!(desk.run(&format!("diff {files}")).1["first"]["differs"], json!([differs]));
    }
}

#[test]
fn breakers_certificates_are_compared_too() {
    let desk = Desk::new();
    for (one, other, first) in [
        (
            "defence 3 3\n0 0111\n1 0111 1020\n",
            "defence 3 3\n0 0111\n1 0111 2021\n",
            json!({"card": 1, "differs": ["node"]}),
        ),
        (
            "pairing 2 2\n0,0 1,0\n1,1 2,1\n",
            "pairing 2 2\n0,0 1,0\n0,1 1,1\n",
            json!({"card": null, "differs": ["dominoes"]}),
        ),
    ] {
        desk.write("one", one);
        desk.write("other", other);
        assert_keys(&desk.run("diff %one %other --shape O4").1["first"], first);
    }
}

#[test]
fn a_file_that_is_no_proof_points_to_diff() {
    assert_says(&run("verify - --shape domino", ONE_THREAT).stdout, "`snaky diff COPY -`");
    assert!(!run("verify - --shape domino --max-moves 1", PROOF).stdout.contains("diff"));
}
