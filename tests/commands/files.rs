//! Reading several files, the size limit, saving, and closed pipes.

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::*;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("good"), PROOF).unwrap();
    fs::write(folder.path().join("bad"), ONE_THREAT).unwrap();
    fs::File::create(folder.path().join("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
    folder
}

fn run_in(folder: &TempDir, command: &str) -> Run {
    finish(common::snaky().current_dir(folder).args(command.split(' ')).args(["--shape", "domino"]))
}

#[test]
fn several_files_keep_their_order_and_give_the_gravest_exit() {
    let folder = folder();
    for (files, exit) in
        [("good good", 0), ("good huge", 3), ("huge bad good", 1), ("bad absent huge", 2), (".", 2)]
    {
        let all = run_in(&folder, &format!("verify --json {files}"));
        let named =
            all.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["file"].clone());
        assert_eq!((all.exit, named.collect::<Value>()), (exit, files.split(' ').collect()));
    }
    assert_says(&run_in(&folder, "verify good bad absent").stdout, "1 of 3 files passed");
}

#[test]
fn the_size_limit_holds_for_files_and_pipes() {
    assert_eq!(run_in(&folder(), "verify huge --json").outcome(), (3, "file-too-large".to_owned()));
    assert_outcome("verify -", &"\n".repeat((64 << 20) + 1), 3, "file-too-large");
}

#[test]
fn a_file_name_cannot_steer_the_terminal() {
    let failed = finish(common::snaky().args(["verify", "a\x1b]0;b\x07\nc"]).env("CLICOLOR_FORCE", "1"));
    assert_says(&failed.stderr, "cannot read a␛]0;b␇␊c");
}

#[test]
fn saving_replaces_a_file_only_on_success_and_without_colour() {
    let folder = folder();
    let saved = || fs::read_to_string(folder.path().join("out")).unwrap();
    let picture = run_in(&folder, "show good").stdout;
    assert_eq!(run_in(&folder, "show good -o out").stdout, "");
    assert_eq!(saved(), picture);
    assert_eq!(run_in(&folder, "show good --card 9 -o out").exit, 2);
    assert_eq!(saved(), picture);
    assert_eq!(run_in(&folder, "show good --as svg -o out --json").json()["cards"][0]["card"], 2);
    assert!(saved().starts_with("<svg"));
    assert_eq!(run_in(&folder, "show good -o absent/out --json").outcome(), (2, "cannot-write".to_owned()));
    assert_eq!(run_in(&folder, "show good -o -").stdout, picture);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder();
    let path = |name| folder.path().join(name);
    let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
    symlink("target", path("link")).unwrap();
    assert_eq!(run_in(&folder, "table good -o link").exit, 0);
    assert_eq!(mode("target"), mode("good"));
    fs::set_permissions(path("target"), fs::Permissions::from_mode(0o640)).unwrap();
    assert_eq!(run_in(&folder, "table good --as csv -o link").exit, 0);
    assert!(path("link").is_symlink());
    assert_eq!(mode("target"), 0o640);
    assert_eq!(
        fs::read_to_string(path("target")).unwrap(),
        run_in(&folder, "table good --as csv -o /dev/stdout").stdout
    );
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let folder = folder();
    for (command, exit) in [("show good --all", 0), ("verify bad", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut snaky = Command::new(env!("CARGO_BIN_EXE_snaky"));
        snaky.current_dir(&folder).args(command.split(' ')).args(["--shape", "domino"]);
        let output = snaky.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(exit), Vec::new()));
    }
}
