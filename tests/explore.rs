//! `snaky explore` as a command. What the page does is tested in `tests/browser/`.

mod common;

use std::fs;
use std::path::Path;

const DOMINO: &str = "2 11 0:001 1:011\n";

fn explore_domino(text: &str, page: &Path) -> assert_cmd::assert::Assert {
    common::snaky().args(["explore", "-", "--shape", "domino", "-o"]).arg(page).write_stdin(text).assert()
}

#[test]
fn the_default_page_is_of_the_record_and_under_one_and_a_half_megabytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    let (code, report) = common::json(&["explore", "-o", path.to_str().unwrap()]);
    let (page, (_, best)) = (fs::read_to_string(path).unwrap(), common::json(&["verify", "@best"]));
    assert_eq!((code, &report["file"], &report["sha256"]), (0, &"@best".into(), &best["sha256"]));
    assert_eq!(report["bytes"], page.len());
    assert!(page.len() < 1_500_000, "{} bytes", page.len());
    assert!(page.contains(&format!("<title>Maker builds Snaky in {} moves</title>", best["height"])));
}

#[test]
fn a_comment_cannot_close_a_script() {
    let run = explore_domino(&format!("# </script><!--\n{DOMINO}"), Path::new("-")).success();
    let page = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(page.starts_with("<!doctype html>") && page.ends_with("</html>\n"));
    assert_eq!((page.matches("</script>").count(), page.matches("<!--").count()), (2, 0));
}

#[test]
fn a_malformed_file_leaves_the_old_page_and_one_that_is_no_proof_claims_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    fs::write(&path, "old").unwrap();
    explore_domino("2 11 7:011\n", &path).code(1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    explore_domino("2 11 0:011\n", &path).success();
    let page = fs::read_to_string(&path).unwrap();
    assert!(page.contains("<title>This file is no proof") && !page.contains("id=\"claim\""));
    explore_domino(DOMINO, &path).success();
    assert!(fs::read_to_string(&path).unwrap().contains("Maker builds the domino in 2 moves"));
}

#[test]
fn the_page_never_replaces_its_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("domino.txt");
    fs::write(&path, DOMINO).unwrap();
    let name = path.to_str().unwrap();
    assert_eq!(common::json(&["explore", name, "--shape", "domino", "-o", name]).0, 2);
    assert_eq!(fs::read_to_string(&path).unwrap(), DOMINO);
}

#[test]
fn a_pairing_is_sent_to_the_commands_that_take_one() {
    let run = common::snaky().args(["explore", "@O4", "-o", "-"]).assert().code(2).stdout("");
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("`snaky show` draws a pairing"));
}

/// The file that a page offers, and the hash that it states.
fn offered(page: &str) -> (String, String) {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let value = |key: &str| page.split_once(&format!("\"{key}\":\"")).unwrap().1.split('"').next().unwrap();
    (String::from_utf8(BASE64_STANDARD.decode(value("base64")).unwrap()).unwrap(), value("sha256").to_owned())
}

#[test]
fn comments_stay_out_of_the_page_and_what_it_offers_is_still_a_proof() {
    let desk = common::Desk::new();
    desk.write("cards", DOMINO);
    let declared = desk.succeed("convert %cards --shape domino --to cards-txt-v1 --board 4");
    let (start, end) = declared["text"].as_str().unwrap().trim_end().rsplit_once(' ').unwrap();
    let placed = format!("{DOMINO}3 00 0\n# private\n# placement: card 2, symmetry 0, shift -5,0\n");
    for text in [format!("# private\r\n{DOMINO}"), format!("{start}\n  # private\n{end}\n"), placed] {
        desk.write("file", &text);
        let report = desk.succeed("explore %file --shape domino -o %page");
        let (file, sha256) = offered(&desk.read("page"));
        assert!(!file.contains("private") && !desk.read("page").contains("# private"), "{file}");
        assert_eq!(file.lines().count(), text.lines().count());
        desk.write("offered", &file);
        desk.succeed(&format!("verify %offered --shape domino --sha256 {sha256}"));
        assert_ne!(report["sha256"], sha256);
    }
}

#[test]
fn a_file_with_no_comments_is_offered_as_it_is() {
    let (desk, text) = (common::Desk::new(), DOMINO.replace('\n', " \r\n"));
    desk.write("file", &text);
    let report = desk.succeed("explore %file --shape domino -o %page");
    assert_eq!(offered(&desk.read("page")), (text, report["sha256"].as_str().unwrap().to_owned()));
}
