//! Opens the person's editor. Code opens where it lies. Of a document it gets a read-only copy, since
//! one save of the original would break a seal.

use super::terminal;
use crate::{
    base::{Phrase, files, process, say},
    tui::message::Edited,
};
use std::{
    env,
    ffi::OsString,
    fs, io,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

/// An editor that returns sooner has a window of its own, and reads the copy afterwards.
const SHORTEST_VISIT: Duration = Duration::from_secs(2);

/// Gives up the terminal if there is an editor to start. The caller takes it back.
pub fn show(edited: &Edited, line: usize) -> Result<(), Phrase> {
    let (name, text) = match edited {
        Edited::InPlace(path) => return start(path, line),
        Edited::Copy { name, text } => (name, text),
    };
    let folder = match tempfile::Builder::new().prefix("gatecard-").tempdir() {
        Ok(folder) => folder,
        Err(error) => return Err(files::unwritable(&env::temp_dir(), &error)),
    };
    let copy = folder.path().join(name.replace(is_unsafe_in_name, "_"));
    if let Err(error) = write_read_only(&copy, text) {
        return Err(files::unwritable(&copy, &error));
    }
    let started = Instant::now();
    start(&copy, line)?;
    if started.elapsed() < SHORTEST_VISIT {
        let _left_for_the_editor = folder.keep();
    }
    Ok(())
}

fn start(file: &Path, line: usize) -> Result<(), Phrase> {
    let words = command_line();
    let Some((program, arguments)) = words.split_first() else {
        return Err(say!("editor-unset"));
    };
    terminal::restore();
    // A program that is not found is started all the same, for the system's own error.
    let path = which::which(program).unwrap_or(program.into());
    let mut editor = Command::new(path);
    editor
        .args(arguments)
        .args(naming_line(program, file, line));
    match process::log_start(&mut editor).status() {
        Ok(_) => Ok(()),
        Err(error) => Err(say!("program-not-started", path = program, cause = &error)),
    }
}

/// Editors differ in how they take a line. One that is not known here gets only the file.
fn naming_line(program: &str, file: &Path, line: usize) -> Vec<OsString> {
    let mut with_line = OsString::from(file);
    with_line.push(format!(":{line}"));
    match Path::new(program)
        .file_stem()
        .and_then(|name| name.to_str())
    {
        Some(
            "vi" | "vim" | "nvim" | "gvim" | "view" | "nano" | "pico" | "emacs" | "emacsclient"
            | "micro" | "kak" | "joe" | "mcedit" | "gedit" | "less",
        ) => vec![format!("+{line}").into(), file.into()],
        Some("code" | "code-insiders" | "codium" | "cursor") => vec!["--goto".into(), with_line],
        Some("hx" | "helix" | "subl" | "zed") => vec![with_line],
        Some("idea" | "kate" | "mate") => {
            vec!["--line".into(), line.to_string().into(), file.into()]
        }
        _ => vec![file.into()],
    }
}

/// The program and its arguments. Empty if none is set, or if the setting's quotes do not match.
fn command_line() -> Vec<String> {
    for variable in ["VISUAL", "EDITOR"] {
        let setting = env::var(variable).unwrap_or_default();
        if setting.trim().is_empty() {
            continue;
        }
        if Path::new(&setting).is_file() {
            return vec![setting];
        }
        return split(&setting, std::path::MAIN_SEPARATOR);
    }
    Vec::new()
}

/// Splits a setting as a shell does, but a backslash that is the system's `separator` stays.
fn split(setting: &str, separator: char) -> Vec<String> {
    let escaped = if separator == '\\' {
        setting.replace('\\', r"\\")
    } else {
        setting.to_owned()
    };
    shell_words::split(&escaped).unwrap_or_default()
}

fn is_unsafe_in_name(character: char) -> bool {
    !character.is_alphanumeric() && !matches!(character, '.' | '-')
}

fn write_read_only(path: &Path, text: &str) -> io::Result<()> {
    fs::write(path, text)?;
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions)
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = split(r#""C:\Program Files\Vim\vim.exe" -u D:\vimrc"#, '\\');
        assert_eq!(words, [r"C:\Program Files\Vim\vim.exe", "-u", r"D:\vimrc"]);
        assert_eq!(split(r"my\ editor -w", '/'), ["my editor", "-w"]);
    }
}
