//! Writing to the terminal and to files.

use std::io::{self, Write};
use std::path::Path;

use super::outcome::{Exit, Failure};

/// Prints a result. Colour survives only on a terminal, and a closed pipe is no error.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::new(
            Exit::Usage,
            "cannot-write",
            format!("cannot write to standard output: {error}"),
        )),
        _ => Ok(()),
    }
}

pub(super) fn print_json(value: &serde_json::Value) -> Result<(), Failure> {
    print(&format!("{value}\n"))
}

/// Prints a line of diagnostics.
pub(super) fn note(line: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(anstream::stderr(), "{}", line.trim_end());
}

/// Replaces a file in one step, so that no reader and no crash ever meets half of it.
pub(super) fn save(path: &Path, text: &str) -> Result<(), Failure> {
    let write = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| {
        Failure::new(Exit::Usage, "cannot-write", format!("cannot write {}: {error}", path.display()))
    })
}
