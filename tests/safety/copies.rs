//! Saving never destroys a proof.

use crate::*;

fn copies(desk: &Desk) -> Vec<String> {
    let names = fs::read_dir(&desk.0).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut copies: Vec<String> = names.filter(|name| name.ends_with('~')).collect();
    copies.sort();
    copies
}

#[test]
fn what_may_prove_more_is_kept_and_the_message_says_so() {
    let defence = "prove --for breaker --shape T4 --board 4 -o out";
    for (first, second, exit) in [
        (
            "prove --for breaker --board 8 -o out",
            "solve --board 8 --max-moves 3 --nodes 1 --no-built-ins --breaker-proof out",
            &[0, 3][..],
        ),
        (defence, "minimize out -o out", &[0]),
        (defence, "prove --for breaker --shape T4 --board 3 -o out", &[0]),
        (defence, "table @I3 -o out", &[0]),
        ("convert @L4 --to cards -o out", "minimize @I3 --time 0 -o out", &[0]),
        ("convert @L4 --to cards -o out", "convert out --shape '..#/###' --to cards-txt-v1 -o out", &[0]),
        ("prove --shape S4 --board 3 --max-moves 5 -o out", "prove --shape S4 --max-moves 4 -o out", &[0]),
        ("convert @I3 --to cards -o out", "prove --shape I3 --maker-stones 30,30 --max-moves 2 -o out", &[0]),
        (
            "prove --for breaker --shape I4 --board 6 --max-moves 5 -o out",
            "solve --shape I4 --board 5 --breaker-proof out",
            &[0],
        ),
        ("train --shape I3 --time 0 -o out", "train --shape I3 --time 0 --seed 1 -o out", &[0]),
    ] {
        let desk = desk();
        expect(&desk, &format!("snaky {first}"), &[0]);
        let old = desk.read("out");
        let told = String::from_utf8(expect(&desk, &format!("snaky {second}"), exit).stderr).unwrap();
        assert_eq!((copies(&desk), desk.read("out.~1~")), (vec!["out.~1~".to_owned()], old), "{second}");
        assert!(told.contains("kept as out.~1~"), "{second}: {told}");
    }
}

#[test]
fn copies_are_numbered_and_none_is_made_of_what_is_no_loss() {
    let desk = desk();
    for line in [
        "prove --shape L4 --max-moves 9",
        "prove --shape L4 --max-moves 9",
        "minimize out --shape L4 --time 0.1",
    ] {
        expect(&desk, &format!("snaky {line} --threads 1 -o out"), &[0]);
    }
    for _ in 0..2 {
        expect(&desk, "snaky solve --shape I3 --board 3 --breaker-proof defence --checkpoint saved", &[0]);
    }
    assert_eq!(copies(&desk), [""; 0]);
    expect(&desk, "for name in I3 V3; do snaky convert @$name --to cards -o out; done", &[0]);
    assert_eq!(copies(&desk), ["out.~1~", "out.~2~"]);
}

#[test]
fn no_report_needs_a_copy() {
    let drawings = ["show @I3", "show @O4", "show @I3-3x3", "show --position", "classify --shape I3"];
    let drawings = drawings.into_iter().chain([
        "solve --shape V3 --board 2",
        "play @I3 --replies 0,0",
        "play @O4 --replies 0,0",
    ]);
    let drawn =
        drawings.flat_map(|line| ["text", "svg", "tikz", "json"].map(|form| format!("{line} --as {form}")));
    let tables = ["text", "markdown", "csv", "latex", "json"].map(|form| format!("table @I3 --as {form}"));
    let others =
        ["explore @I3", "convert @I3 --to lean", "convert @O4 --to lean", "table @V3"].map(String::from);
    let desk = desk();
    for line in drawn.chain(tables).chain(others) {
        let old = if desk.has("out") { desk.read("out") } else { String::new() };
        expect(&desk, &format!("snaky {line} -o out"), &[0]);
        assert_eq!(copies(&desk), [""; 0], "{}", old.lines().next().unwrap_or_default());
    }
}

#[test]
fn a_read_only_file_is_refused_before_any_work() {
    for Usage { line, .. } in commands_with(&["$OUT"]) {
        let desk = desk();
        let output = expect(&desk, &format!("echo old > out; chmod a-w out; IN=absent; snaky {line}"), &[2]);
        assert!(String::from_utf8_lossy(&output.stderr).contains("read-only"), "{line}");
        assert_eq!(desk.read("out"), "old\n");
    }
}

#[test]
fn parts_stay_while_a_copy_names_them_and_are_found_through_a_link() {
    let make = r#"mkdir far; echo '0 0111 1020 1222' > far/a_b.part1.txt; ln -s far/a:b.txt link
        printf 'defence 3 3\npart a_b.part1.txt %s\n' "$(sha256sum < far/a_b.part1.txt | cut -c-64)" > link"#;
    let (check, shrink) = ("--shape O4 --board 3 --for breaker", "snaky minimize link --shape O4 -o link");
    expect(
        &desk(),
        &format!("{make}; snaky verify link {check} && {shrink} && snaky verify far/a:b.txt.~1~ {check}"),
        &[0],
    );
    // Once the file names its shape, the smaller one is known to prove as much.
    let marked = format!("{make}; sed -i '1i # shape: ##/##' far/a:b.txt");
    expect(&desk(), &format!("{marked}; {shrink} && test \"$(ls far)\" = a:b.txt && test -L link"), &[0]);
    expect(&desk(), &format!("{marked}; cp link far/copy; {shrink} && snaky verify far/copy {check}"), &[0]);
}

#[test]
fn a_name_that_ends_in_gz_is_gzipped() {
    for Usage { line, .. } in commands_with(&["$OUT"]) {
        let twice = format!("export RAYON_NUM_THREADS=1; snaky {line} && OUT=out.gz && snaky {line}");
        expect(&desk(), &format!("{twice} && gzip -dc out.gz | cmp - out"), &[0]);
    }
}
