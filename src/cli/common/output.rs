//! Writing to the terminal and to files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::outcome::{Exit, Failure, Outcome};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The forms of a command that draws.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(crate) enum Drawing {
    #[default]
    Text,
    Svg,
    Json,
}

/// Prints a result. Colour survives only on a terminal, and a closed pipe is no error.
pub(crate) fn print(text: &str) -> Result<(), Failure> {
    print_pieces([text])
}

fn print_pieces(pieces: impl IntoIterator<Item: AsRef<str>>) -> Result<(), Failure> {
    write_while_read(anstream::stdout().lock(), pieces)
        .map_err(|error| cannot_write("to standard output", &error))
}

pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// Ends a command that has `--as` and `-o`. Under `--json`, `json` is the form that prints the
/// object: it goes to standard output whatever is saved.
pub(crate) fn present<Form: Copy + Default, Pieces: IntoIterator<Item = String>>(
    form: Option<Form>,
    json: Option<Form>,
    path: Option<&Path>,
    render: impl Fn(Form) -> Pieces,
) -> Outcome {
    let form = form.or(json).unwrap_or_default();
    let path = path.filter(|path| !is_standard_output(path));
    if let Some(path) = path {
        let plain = |piece: String| anstream::adapter::strip_str(&piece).to_string();
        save_pieces(path, render(form).into_iter().map(plain))?;
    }
    if let Some(printed) = json.or(path.is_none().then_some(form)) {
        print_pieces(render(printed))?;
    }
    Ok(Exit::Success)
}

pub(crate) fn print_json(value: &serde_json::Value) -> Result<(), Failure> {
    print(&format!("{value}\n"))
}

/// Prints a line of diagnostics.
pub(crate) fn note(line: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(anstream::stderr(), "{}", line.trim_end());
}

/// Replaces a file in one step, so that no reader and no crash ever meets half of it.
///
/// A symbolic link stays, and its target is replaced. `-` is standard output, and a device or a
/// pipe is written to as it is.
pub(crate) fn save(path: &Path, text: &str) -> Result<(), Failure> {
    save_pieces(path, [text])
}

/// Opening standard output anew would truncate a file that the shell appends to.
pub(crate) fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == Path::new(name))
}

fn save_pieces(path: &Path, pieces: impl IntoIterator<Item: AsRef<str>>) -> Result<(), Failure> {
    let saved = match fs::metadata(path) {
        _ if is_standard_output(path) => write_while_read(io::stdout().lock(), pieces),
        Ok(old) if old.is_file() => replace(path, pieces, Some(old.permissions())),
        Ok(_) => File::options().write(true).open(path).and_then(|special| write_while_read(special, pieces)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => replace(path, pieces, None),
        Err(error) => Err(error),
    };
    saved.map_err(|error| cannot_write(&path.display().to_string(), &error))
}

fn replace(
    path: &Path,
    pieces: impl IntoIterator<Item: AsRef<str>>,
    permissions: Option<fs::Permissions>,
) -> io::Result<()> {
    let path = follow_links(path);
    let folder = folder_of(&path);
    // Unlike a temporary file's default, this gives the permissions of any new file.
    let mut file =
        tempfile::Builder::new().prefix(".snaky-").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    write_all(file.as_file_mut(), pieces)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Fails now, not after hours of search, if nothing can be saved at this path.
pub(crate) fn check_writable(path: &Path) -> Result<(), Failure> {
    let tried = match path.metadata() {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Ok(()),
        _ => tempfile::tempfile_in(folder_of(path)).map(drop),
    };
    tried.map_err(|error| cannot_write(&path.display().to_string(), &error))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a chain of links ends. No file need be there yet.
fn follow_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1).last().unwrap_or_default()
}

fn write_all(stream: impl Write, pieces: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
    let mut stream = io::BufWriter::new(stream);
    pieces.into_iter().try_for_each(|piece| stream.write_all(piece.as_ref().as_bytes()))?;
    stream.flush()
}

/// A reader that has gone away has all that it wants.
fn write_while_read(stream: impl Write, pieces: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
    match write_all(stream, pieces) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

fn cannot_write(target: &str, error: &io::Error) -> Failure {
    Failure::new(Exit::Usage, "cannot-write", format!("cannot write {target}: {error}"))
}
