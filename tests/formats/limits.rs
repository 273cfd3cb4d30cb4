//! Each limit admits its own value and no more, and is met before memory runs out.

use std::fmt::Write;

use snaky::Error;

use crate::generate::digits;
use crate::{gzip, read, read_for};

fn assert_limit(error: Error, code: &str) {
    assert_eq!((error.code(), error.is_limit()), (code, true), "{error}");
}

fn nested(depth: usize) -> String {
    format!("6 00 {}0{}\n", "(00 ".repeat(depth), ")".repeat(depth))
}

/// Each card is one higher than the one before.
fn tower(height: usize, row: impl Fn(usize) -> String) -> String {
    (6..height + 5).map(row).collect()
}

#[test]
fn nesting_needs_no_stack() {
    let check = || {
        assert_eq!(read(nested(256)).unwrap().conclusion().height, 258);
        assert_limit(read(nested(257)).unwrap_err(), "nesting-too-deep");
        assert_limit(read(nested(1_000_000)).unwrap_err(), "nesting-too-deep");
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn height_in_every_format() {
    let rows: [fn(usize) -> String; 2] =
        [|card| format!("{card} 00 {}\n", card - 1), |card| format!("{card} {}a44\n", card - 1)];
    for row in rows {
        assert_eq!(read(tower(10_000, row)).unwrap().conclusion().height, 10_000);
        assert_limit(read(tower(10_001, row)).unwrap_err(), "height-too-large");
    }
    // The domino's card moves back and forth, and so stays small.
    let route = |height: usize| read_for("domino", "240\n".repeat(height - 1));
    assert_eq!(route(10_000).unwrap().conclusion().height, 10_000);
    assert_limit(route(10_001).unwrap_err(), "height-too-large");

    let declared = |height: u32| {
        read_for("monomino", format!("snaky-cards-txt-v1 200 200 0 0 0 0 {height} 0 0 0 1 0 0 -1 0"))
    };
    assert_eq!(declared(10_000).unwrap().conclusion().height, 10_000);
    assert_limit(declared(10_001).unwrap_err(), "height-too-large");
}

#[test]
fn coordinates() {
    let declared =
        |x: i32| read_for("monomino", format!("snaky-cards-txt-v1 2 2 0 0 {} 0 1 {x} 0 0 1 {x} 0 -1 0", -x));
    for sign in [1, -1] {
        assert!(declared(sign * 1000).is_ok());
        assert_limit(declared(sign * 1001).unwrap_err(), "coordinate-too-large");
    }
}

#[test]
fn file_size() {
    let mut file = b"6 14 4:100\n#".to_vec();
    file.resize(64 << 20, b'.');
    assert!(read(&file).is_ok());
    file.push(b'.');
    assert_limit(read(&file).unwrap_err(), "file-too-large");
}

#[test]
fn the_size_of_a_gzipped_file_is_that_of_its_text() {
    let (start, mebibyte) = (b"6 14 4:100\n#", gzip(&[b'.'; 1 << 20]));
    let largest = [gzip(start), mebibyte.repeat(63), gzip(&vec![b'.'; (1 << 20) - start.len()])].concat();
    assert!(read(&largest).is_ok());
    for more in [gzip(b"."), mebibyte.repeat(5000)] {
        assert_limit(read([&largest[..], &more].concat()).unwrap_err(), "file-too-large");
    }
}

/// Runs `verify` on standard input with 1 GiB of address space, and returns the exit and error codes.
#[cfg(target_os = "linux")]
fn verify_capped(text: String) -> (i32, String) {
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", "ulimit -v 1048576 && exec \"$0\" verify --json -", env!("CARGO_BIN_EXE_snaky")]);
    let output = command.write_stdin(text).output().unwrap();
    let object: serde_json::Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    (output.status.code().unwrap(), object["error"]["code"].as_str().unwrap().to_owned())
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn counts_and_memory_under_a_cap() {
    let inline = |count: usize| format!("6 00{}\n", "(00 0)".repeat(count));
    assert_eq!(verify_capped(inline(2_000_000)), (3, "too-many-combinations".into()));
    assert_eq!(verify_capped("240\n".repeat(2_000_001)), (3, "too-many-combinations".into()));
    assert_eq!(verify_capped(format!("6 00{}\n", " 0".repeat(8_000_001))), (3, "too-many-references".into()));
    assert_eq!(verify_capped(format!("6{}\n", " 0a44".repeat(8_000_001))), (3, "too-many-references".into()));

    // As many cards and references as are allowed, each with the largest sets, in the largest file.
    let (mut largest, far) = (String::new(), digits((63, 63)).unwrap());
    (6..2_000_006).for_each(|card| writeln!(largest, "{card} {far} 0 1 2 3").unwrap());
    largest += &"#".repeat((64 << 20) - largest.len());
    assert_eq!(verify_capped(largest), (3, "out-of-memory".into()));

    let declared = format!(
        "snaky-cards-txt-v1 64 64 0 0 0 0\n{}",
        "1 0 0 2 0 0 63 63 2 0 0 63 63 -1 0\n".repeat(1_900_000)
    );
    assert_eq!(verify_capped(declared), (3, "out-of-memory".into()));
}

#[test]
fn the_largest_counts_are_allowed() {
    let syntax = |text: String| snaky::Syntax::parse(&text, &snaky::Shape::snaky());
    assert!(syntax(format!("6 00{} 0 0 0 0\n", "(00 0 0 0 0)".repeat(1_999_999))).is_ok());
}
