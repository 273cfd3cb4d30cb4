//! Lists the `.txt` and `.gz` files under `certificates/`, so that `src/catalog` can build them in.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// These files are too large for the crate.
const LEFT_OUT: &str = "large";

fn list(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().to_string_lossy()));
        if path.is_dir() && name != LEFT_OUT {
            list(&path, &format!("{name}/"), entries)?;
        } else if name.ends_with(".txt") || name.ends_with(".gz") {
            let relative = format!("/certificates/{name}");
            entries.push(format!(
                "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {relative:?})))"
            ));
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=certificates");
    let mut entries = Vec::new();
    list(Path::new("certificates"), "", &mut entries)?;
    entries.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("certificates.rs"), format!("&[{}]", entries.join(",\n")))
}
