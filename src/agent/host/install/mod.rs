//! Adds gatecard's hook to a host's files, or takes it out. Every other byte stays.

mod settings;
mod splice;

use super::{EventKind, Host};
use crate::base::{Phrase, files, say, text::shell_word};
use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

const PROGRAM: &str = "gatecard";
/// The flag that names the host, and marks a line as gatecard's whatever its program is called.
const HOST_FLAG: &str = "--gatecard-for";
const WAIT_FLAG: &str = "--wait";
/// What the Stop hook needs beyond its wait: to judge the exchange and to start.
const MARGIN_SECONDS: u64 = 60;
/// The hook's timeout for the events at which the hook never waits.
const TIMEOUT_SECONDS: u64 = 30;
/// The hook's timeout at a session's end. Hosts do not wait longer for a hook when they end.
const END_SECONDS: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Project,
    /// The project's file that is not committed.
    Local,
    User,
}

impl Scope {
    pub const ALL: [Scope; 3] = [Scope::Project, Scope::Local, Scope::User];
}

pub enum Form {
    /// Entries among the person's own, by event.
    Settings,
    /// A file that is gatecard's alone, and how to write it.
    OwnFile(fn(&HookLine) -> String),
}

/// How a host is to run the hook.
pub struct HookLine {
    pub(super) words: Vec<String>,
    wait_seconds: u64,
    /// What the host shows while the hook waits.
    status: String,
    pub(super) system: System,
}

/// Hosts run a line through a POSIX shell, except on Windows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum System {
    Posix,
    Windows(Host),
}

impl HookLine {
    /// Makes the line for this very program.
    pub fn new(host: Host, options: Vec<String>, wait_seconds: u64, status: String) -> HookLine {
        let mut words = vec![own_program(), "hook".to_owned()];
        words.extend(options);
        words.extend([WAIT_FLAG.to_owned(), wait_seconds.to_string()]);
        words.extend([HOST_FLAG.to_owned(), host.adapter().id().to_owned()]);
        HookLine {
            words,
            wait_seconds,
            status,
            system: if cfg!(windows) {
                System::Windows(host)
            } else {
                System::Posix
            },
        }
    }

    pub fn command(&self) -> String {
        let words: Vec<_> = self.words.iter().map(|word| shell_word(word)).collect();
        words.join(" ")
    }

    /// Returns the same command for PowerShell, which takes any kind of single quote for one.
    pub(super) fn for_powershell(&self) -> String {
        let mut command = String::from("&");
        for word in &self.words {
            command += " '";
            for character in word.chars() {
                let is_quote = matches!(character, '\'' | '‘'..='‛');
                command.extend(std::iter::repeat_n(character, 1 + usize::from(is_quote)));
            }
            command += "'";
        }
        command
    }

    pub(super) fn timeout(&self, kind: EventKind) -> u64 {
        match kind {
            EventKind::Stop => self.wait_seconds.saturating_add(MARGIN_SECONDS),
            EventKind::SessionStart | EventKind::Prompt => TIMEOUT_SECONDS,
            EventKind::SessionEnd => END_SECONDS,
        }
    }
}

/// The program's name if that finds it, or if its path cannot be told. Else its path.
fn own_program() -> String {
    let Ok(own) = env::current_exe().and_then(dunce::canonicalize) else {
        return PROGRAM.to_owned();
    };
    if let Ok(found) = which::which(PROGRAM)
        // npm puts a package's `.bin` folder on the path only for the length of one command.
        && !files::folder_of(&found).ends_with(".bin")
        && let Ok(found) = dunce::canonicalize(found)
        && found == own
    {
        return PROGRAM.to_owned();
    }
    own.to_string_lossy().into_owned()
}

/// One file of a host's, as it is now.
pub struct HookFile {
    form: Form,
    pub path: PathBuf,
    /// The file's real path, if a link on the way leads elsewhere.
    pub linked_to: Option<PathBuf>,
    /// The folder that it lies below, and that stays whatever is removed.
    pub top: PathBuf,
    /// A folder elsewhere, without which the host ignores this file.
    required_folder: Option<PathBuf>,
    text: Option<String>,
}

/// The file as it would be. `None` removes it.
pub type Edit = Option<String>;

impl HookFile {
    pub fn read(root: &Path, host: Host, scope: Scope) -> Result<HookFile, Phrase> {
        let adapter = host.adapter();
        let name = adapter
            .file(scope)
            .ok_or(say!("install-no-local", host = adapter.name()))?;
        let top = match scope {
            Scope::User => adapter.own_folder().ok_or(say!("install-no-home"))?,
            Scope::Project | Scope::Local => adapter.project_folder(root),
        };
        let path = top.join(name);
        let linked_to = real_path(&path)?.filter(|real| *real != path);
        // The agent can make a link, and so choose any file of the person's.
        if let Some(target) = linked_to.as_deref()
            && scope != Scope::User
            && !target.starts_with(&top)
        {
            return Err(say!("install-link-outside", path = &*path, target = target));
        }
        let text = files::read_optional(&path)?
            .map(String::from_utf8)
            .transpose()
            .map_err(|_| say!("file-not-utf8", path = path.as_path()))?;
        let required_folder = match scope {
            Scope::User => None,
            Scope::Project | Scope::Local => adapter.required_folder(root),
        };
        Ok(HookFile {
            form: adapter.form(),
            path,
            linked_to,
            top,
            required_folder,
            text,
        })
    }

    /// Returns the folder that has to be made before the host reads this file.
    pub fn missing_folder(&self) -> Option<&Path> {
        self.required_folder
            .as_deref()
            .filter(|folder| !folder.is_dir())
    }

    pub fn has_hook(&self) -> Result<bool, Phrase> {
        Ok(self.without_hook()?.is_some())
    }

    /// Says whether the hook's line leaves the length of its wait open, which makes it a short one.
    pub fn has_short_wait(&self) -> bool {
        let text = self.text.as_deref().unwrap_or_default();
        match self.form {
            Form::Settings => {
                settings::stop_hooks(&self.path, text).any(|hook| !hook.contains(WAIT_FLAG))
            }
            Form::OwnFile(_) => !text.contains(WAIT_FLAG),
        }
    }

    /// Returns the edit that installs the hook, or `None` if it runs this line already.
    pub fn with_hook(&self, line: &HookLine) -> Result<Option<Edit>, Phrase> {
        let text = match (&self.form, &self.text) {
            (Form::Settings, text) => settings::with_hook(&self.path, text.as_deref(), line)?,
            (Form::OwnFile(_), Some(text)) if !text.contains(HOST_FLAG) => {
                return Err(say!("install-not-ours", path = self.path.as_path()));
            }
            (Form::OwnFile(write), _) => write(line),
        };
        Ok((self.text.as_ref() != Some(&text)).then_some(Some(text)))
    }

    /// Returns the edit that removes the hook, or `None` if it has no hook of gatecard's.
    pub fn without_hook(&self) -> Result<Option<Edit>, Phrase> {
        let Some(text) = &self.text else {
            return Ok(None);
        };
        let edit = match self.form {
            Form::Settings => settings::without_hook(&self.path, text)?,
            Form::OwnFile(_) => (!text.contains(HOST_FLAG)).then(|| text.clone()),
        };
        Ok((edit != self.text).then_some(edit))
    }

    pub fn write(&self, edit: &Edit) -> Result<(), Phrase> {
        let target = self.linked_to.as_ref().unwrap_or(&self.path);
        let written = match edit {
            Some(text) => fs::create_dir_all(files::folder_of(target))
                .and_then(|()| files::replace(target, text.as_bytes())),
            // A link is not to be left dangling.
            None if self.path.is_symlink() && matches!(self.form, Form::Settings) => {
                files::replace(target, b"{}\n")
            }
            None => self.remove(),
        };
        written.map_err(|error| files::unwritable(target, &error))
    }

    /// Removes the file and the folders that this leaves empty.
    fn remove(&self) -> io::Result<()> {
        fs::remove_file(&self.path)?;
        for folder in self.path.ancestors().skip(1) {
            if folder == self.top || fs::remove_dir(folder).is_err() {
                break;
            }
        }
        Ok(())
    }
}

/// Returns the path with all links resolved, also if its last parts do not exist yet.
fn real_path(path: &Path) -> Result<Option<PathBuf>, Phrase> {
    for part in path.ancestors() {
        match (dunce::canonicalize(part), path.strip_prefix(part)) {
            (Ok(real), Ok(rest)) => return Ok(Some(real.iter().chain(rest).collect())),
            _ if part.is_symlink() => return Err(say!("install-link-dangling", path = part)),
            _ => {}
        }
    }
    Ok(None)
}

/// Takes the hook out of `text` as a host's settings. What is left has to be JSON still.
pub fn exercise(text: &str) {
    if let Ok(Some(left)) = settings::without_hook("".as_ref(), text)
        && left != text
    {
        let left = crate::base::text::canonical(left.as_bytes());
        assert!(
            left.trim().is_empty() || serde_json::from_str::<serde_json::Value>(&left).is_ok(),
            "{left}"
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    /// Installs the hook as Windows would, checks that it can be removed, and returns its events.
    fn on_windows(host: Host) -> Value {
        let project = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(project.path()).unwrap();
        let mut line = HookLine::new(host, Vec::new(), 9, String::new());
        (line.words[0], line.system) = (
            r"C:\My ‘own' $tools\gatecard.exe".to_owned(),
            System::Windows(host),
        );
        let mut file = HookFile::read(&root, host, Scope::Project).unwrap();
        file.text = file.with_hook(&line).unwrap().unwrap();
        assert_eq!(file.without_hook().unwrap(), Some(None));
        serde_json::from_str::<Value>(&file.text.unwrap()).unwrap()["hooks"].take()
    }

    #[test]
    fn on_windows_no_host_gets_only_a_posix_line() {
        let quoted = r"& 'C:\My ‘‘own'' $tools\gatecard.exe' 'hook' '--wait' '9' '--gatecard-for'";
        let claude = &on_windows(Host::Claude)["Stop"][0]["hooks"][0];
        assert_eq!(
            [&claude["command"], &claude["args"][0]],
            [r"C:\My ‘own' $tools\gatecard.exe", "hook"]
        );
        assert_eq!(
            on_windows(Host::Codex)["Stop"][0]["hooks"][0]["commandWindows"],
            format!("{quoted} 'codex'")
        );
        assert_eq!(
            on_windows(Host::Copilot)["agentStop"][0]["powershell"],
            format!("{quoted} 'copilot' --event stop")
        );
    }
}
