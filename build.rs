//! Embeds the language packs and the demo's documents, so that adding one takes a file and no code.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let variable =
        |name| env::var_os(name).ok_or_else(|| io::Error::other(format!("{name} is not set")));
    let (package, out) = (variable("CARGO_MANIFEST_DIR")?, variable("OUT_DIR")?);
    for (folder, table) in [("locales", "locales.rs"), ("assets/demo", "demo.rs")] {
        println!("cargo::rerun-if-changed={folder}");
        let mut names = Vec::new();
        list(&Path::new(&package).join(folder), "", &mut names)?;
        names.sort();
        let row = |name: &String| {
            let path = format!("/{folder}/{name}");
            format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),")
        };
        let rows: String = names.iter().map(row).collect();
        fs::write(Path::new(&out).join(table), format!("&[{rows}]"))?;
    }
    Ok(())
}

fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &format!("{prefix}{name}/"), names)?;
        } else if !name.starts_with('.') {
            names.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
