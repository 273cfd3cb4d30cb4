//! Writing to the terminal and to files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::outcome::{Exit, Failure};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Prints a result. Colour survives only on a terminal, and a closed pipe is no error.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    // Stripping colour is slow, and most long results have none.
    let written = if text.contains('\x1b') {
        write_whole(anstream::stdout().lock(), text)
    } else {
        write_whole(io::stdout().lock(), text)
    };
    written.map_err(|error| cannot_write("to standard output", &error))
}

pub(super) fn print_json(value: &serde_json::Value) -> Result<(), Failure> {
    print(&format!("{value}\n"))
}

/// Prints a line of diagnostics.
pub(super) fn note(line: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(anstream::stderr(), "{}", line.trim_end());
}

/// Prints the text, or saves it if there is a path.
pub(super) fn deliver(path: Option<&Path>, text: &str) -> Result<(), Failure> {
    path.map_or_else(|| print(text), |path| save(path, text))
}

/// Replaces a file in one step, so that no reader and no crash ever meets half of it.
///
/// A symbolic link stays, and its target is replaced. `-` is standard output, and a device or a
/// pipe is written to as it is.
pub(super) fn save(path: &Path, text: &str) -> Result<(), Failure> {
    // Opening standard output anew would truncate a file that the shell appends to.
    if ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name)) {
        return write_whole(io::stdout().lock(), text)
            .map_err(|error| cannot_write("to standard output", &error));
    }
    let saved = match fs::metadata(path) {
        Ok(old) if old.is_file() => replace(path, text, Some(old.permissions())),
        Ok(_) => File::options().write(true).open(path).and_then(|special| write_whole(special, text)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => replace(path, text, None),
        Err(error) => Err(error),
    };
    saved.map_err(|error| cannot_write(&path.display().to_string(), &error))
}

fn replace(path: &Path, text: &str, permissions: Option<fs::Permissions>) -> io::Result<()> {
    let path = follow_links(path);
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Unlike a temporary file's default, this gives the permissions of any new file.
    let mut file =
        tempfile::Builder::new().prefix(".snaky-").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.as_file_mut().write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Where a chain of links ends. No file need be there yet.
fn follow_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1).last().unwrap_or_default()
}

fn write_whole(mut stream: impl Write, text: &str) -> io::Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

fn cannot_write(target: &str, error: &io::Error) -> Failure {
    Failure::new(Exit::Usage, "cannot-write", format!("cannot write {target}: {error}"))
}
