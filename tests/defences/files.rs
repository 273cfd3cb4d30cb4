//! Encodings, gzip, parts, and the limits on them.

use std::fs;
use std::sync::LazyLock;

use crate::generate::{SHAPE, Tree, sha256};
use crate::{SAMPLES, gzip, read, survives};

/// Enough nodes for several blocks of the evaluation, and several pieces of the stream.
static LARGE: LazyLock<String> =
    LazyLock::new(|| format!("defence 9 9\n{}", Tree::new(None, 2.06, 0.0).lines()));

fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}# é\r\n{}", text.replace('\n', "\r\n"));
    vec![
        gzip(text.trim_end().replace(' ', "\t")),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [gzip(text), vec![0; 1000]].concat(),
        text.replace('\n', " \r").replace(' ', "\u{a0}").into(),
        windows.into(),
    ]
}

fn assert_read_alike((text, name, moves): (&str, &str, Option<u32>)) {
    for bytes in as_saved(text) {
        let defence = read(bytes, name, None).unwrap();
        assert_eq!((survives(&defence), defence.nodes()), (Ok(moves), text.lines().count() - 1));
    }
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    assert_read_alike(SAMPLES[1]);
}

#[test]
#[ignore = "slow"]
fn a_large_file_reads_alike_however_it_was_saved() {
    assert_read_alike((&LARGE, SHAPE, None));
}

#[test]
#[ignore = "slow"]
fn a_fault_far_into_a_file_has_its_line() {
    let lines: Vec<&str> = LARGE.lines().collect();
    let leaf = (35_000..).find(|&index| !lines[index].contains('>')).unwrap();
    let with_line = |line: &str| [&lines[..leaf], &[line], &lines[leaf + 1..]].concat().join("\r\n");
    for (word, code) in [("0090", "off-board"), ("4444", "cell-in-use")] {
        let error = read(with_line(&format!("{} {word}", lines[leaf])), SHAPE, None).unwrap_err();
        assert_eq!((error.code(), error.location().unwrap().line), (code, leaf + 1));
    }
    let bare = read(with_line(&(leaf - 1).to_string()), SHAPE, None).unwrap();
    assert!(matches!(survives(&bare), Err(snaky::Rejection::ShapeEscapes(_))));
}

#[test]
fn a_line_end_or_a_character_may_straddle_two_pieces_of_the_stream() {
    for offset in 0..5 {
        let comment = format!("#{}", "\r\n#".repeat(((1 << 20) - 20) / 3));
        let start = format!("defence 1 1\n{comment}");
        let text = format!("{start}{}\r\n0\u{a0}\r\n2", ".".repeat((1 << 20) - 1 - offset - start.len()));
        let error = read(&text, "domino", None).unwrap_err();
        assert_eq!((error.code(), error.location().unwrap().line), ("number-gap", text.lines().count()));
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn a_long_chain_on_the_largest_board_is_shown_and_rejected_in_little_memory() {
    // All its statements at once would take 330 MB.
    let chain: String = (1..300_000).map(|node| format!("{node} >{}\n", node - 1)).collect();
    let desk = crate::common::Desk::new();
    desk.write("chain", &format!("defence 32 32\n0\n{chain}"));
    for (command, exit, says) in [
        ("show", 0, "node 299999 stops 0 of"),
        ("show --card 40000", 0, "node 40000 stops 0 of"),
        ("verify --for breaker --board 32", 1, "Breaker passes"),
    ] {
        let line = format!("ulimit -d 220000 && exec \"$0\" {command} \"$1\" 2>&1");
        let arguments = ["-c", &line, env!("CARGO_BIN_EXE_snaky"), &desk.path("chain")];
        let output = std::process::Command::new("sh").args(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(exit), "{command}: {output:?}");
        assert!(String::from_utf8_lossy(&output.stdout).contains(says), "{command}: {output:?}");
    }
}

#[test]
fn a_long_chain_needs_no_stack() {
    let chain: String = (1..200_000).map(|node| format!("{node} >{}\n", node - 1)).collect();
    assert_eq!(
        survives(&read(format!("defence 1 1\n0 0/\n{chain}"), "domino", None).unwrap()),
        Ok(Some(199_999))
    );
}

#[test]
fn damaged_gzip_is_refused() {
    let packed = gzip(SAMPLES[2].0);
    let mut flipped = packed.clone();
    flipped[packed.len() - 6] ^= 1;
    for bytes in [
        &packed[..packed.len() - 1],
        &packed[..packed.len() / 2],
        &flipped,
        &[&packed[..], b"\0\0more"].concat(),
    ] {
        assert_eq!(read(bytes, "snaky", None).unwrap_err().code(), "bad-gzip");
    }
}

#[test]
fn a_zip_bomb_is_refused_early() {
    let json = r#"{"format": "snaky-cert-v1", "x": ""#;
    for (start, filler, code) in [
        ("defence 1 1\n0\n", "# padding\n", "unpacks-too-far"),
        ("defence 1 1\n0", " ", "line-too-long"),
        (json, "a", "line-too-long"),
    ] {
        let block = gzip(filler.repeat((1 << 20) / filler.len()));
        let error = read([gzip(start), block.repeat(10_000)].concat(), "snaky", None).unwrap_err();
        assert_eq!((error.code(), error.is_limit()), (code, true));
    }
}

#[test]
fn parts_are_found_only_beside_the_file_and_by_their_hash() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("inner");
    fs::create_dir_all(folder.join("below")).unwrap();
    let lines: Vec<&str> = SAMPLES[0].0.lines().collect();
    let (first, second) = (gzip(lines[1..4].join("\n")), lines[4..8].join("\n"));
    fs::write(folder.join("first part.gz"), &first).unwrap();
    for name in ["second", "../second", "below/second"] {
        fs::write(folder.join(name), &second).unwrap();
    }
    let citing = |name: &str, bytes: &str| {
        let parts =
            format!("part first part.gz {}\npart {name} {}", sha256(&first), sha256(bytes.as_bytes()));
        format!("{}\n{parts}\n{}", lines[0], lines[8..].join("\n"))
    };
    let code = |text: String| read(text, "I4", Some(&folder)).unwrap_err().code();
    assert_eq!(survives(&read(citing("second", &second), "I4", Some(&folder)).unwrap()), Ok(None));
    assert_eq!(read(citing("second", &second), "I4", None).unwrap_err().code(), "missing-part");
    assert_eq!(code(citing("third", &second)), "missing-part");
    assert_eq!(code(citing("second", "other bytes")), "wrong-hash");
    for name in ["../second", "below/second", "below", "..", folder.join("second").to_str().unwrap()] {
        assert_eq!(code(citing(name, &second)), "bad-citation", "{name}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../second", folder.join("link")).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(folder.join("fifo")).status().unwrap().success());
        assert_eq!([code(citing("link", &second)), code(citing("fifo", &second))], ["bad-citation"; 2]);
    }
    let damaged = second.replacen(' ', " x", 1);
    fs::write(folder.join("second"), &damaged).unwrap();
    let error = read(citing("second", &damaged), "I4", Some(&folder)).unwrap_err();
    assert!(error.to_string().starts_with("in the cited file `second`, line 1, column 3"), "{error}");
}
