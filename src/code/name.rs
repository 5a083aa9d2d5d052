//! Paths as Git has them, and how they are written for people.

use crate::model::ProjectPath;
use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

/// A path from a repository's top: any bytes, with `/` between its parts. The top itself is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(pub Vec<u8>);

impl Name {
    pub fn of(relative: &Path) -> Name {
        let parts: Vec<&[u8]> = relative.iter().map(OsStr::as_encoded_bytes).collect();
        Name(parts.join(&b'/'))
    }

    /// Writes the name as seen from the folder `project`, with `../` for a name outside it. A byte that
    /// is not UTF-8 is written as `\xE9`, and so a backslash as two.
    pub fn shown_from(&self, project: &Name) -> ProjectPath {
        let mut shown = String::new();
        let mut folder = project.clone();
        let below = loop {
            match self.below(&folder) {
                Some(below) => break below,
                None => shown += "../",
            }
            folder = folder.folder();
        };
        for chunk in below.utf8_chunks() {
            shown += &chunk.valid().replace('\\', "\\\\");
            for byte in chunk.invalid() {
                shown += &format!("\\x{byte:02X}");
            }
        }
        shown.into()
    }

    /// Reads back what [`Name::shown_from`] has written.
    pub fn from_shown(mut shown: &str, project: &Name) -> Option<Name> {
        let mut folder = project.clone();
        while let Some(rest) = shown.strip_prefix("../").filter(|_| !folder.is_top()) {
            (shown, folder) = (rest, folder.folder());
        }
        let mut bytes = Vec::new();
        while let Some((before, escape)) = shown.split_once('\\') {
            bytes.extend(before.bytes());
            let (byte, length) = match escape.strip_prefix('x') {
                Some(digits) => (u8::from_str_radix(digits.get(..2)?, 16).ok()?, 3),
                None => (escape.starts_with('\\').then_some(b'\\')?, 1),
            };
            bytes.push(byte);
            shown = &escape[length..];
        }
        bytes.extend(shown.bytes());
        Some(folder.join(&bytes)).filter(Name::is_plain)
    }

    pub fn path(&self) -> PathBuf {
        #[cfg(unix)]
        return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&self.0).into();
        #[cfg(not(unix))]
        String::from_utf8_lossy(&self.0).into_owned().into()
    }

    pub fn is_top(&self) -> bool {
        self.0.is_empty()
    }

    pub fn folder(&self) -> Name {
        Name(self.folder_bytes().to_vec())
    }

    pub fn folder_bytes(&self) -> &[u8] {
        let end = self.0.iter().rposition(|&byte| byte == b'/');
        &self.0[..end.unwrap_or(0)]
    }

    pub fn file_name(&self) -> &[u8] {
        self.0
            .rsplit(|&byte| byte == b'/')
            .next()
            .unwrap_or_default()
    }

    pub fn is_ignore_list(&self) -> bool {
        self.file_name() == b".gitignore"
    }

    pub fn join(&self, rest: &[u8]) -> Name {
        if self.is_top() {
            return Name(rest.to_vec());
        }
        Name([&self.0[..], rest].join(&b'/'))
    }

    /// Returns the rest of the name, if it lies in `folder`.
    pub fn below(&self, folder: &Name) -> Option<&[u8]> {
        if folder.is_top() {
            return Some(&self.0);
        }
        self.0.strip_prefix(&folder.0[..])?.strip_prefix(b"/")
    }

    /// Whether Git would check it out. A tree or an index that was made by hand can hold any name.
    pub fn is_plain(&self) -> bool {
        let leaves_on_windows = cfg!(windows) && self.0.iter().any(|byte| b"\\:".contains(byte));
        let mut parts = self.0.split(|&byte| byte == b'/');
        !leaves_on_windows && parts.all(|part| !matches!(part, b"" | b"." | b".." | b".git"))
    }
}

/// Joins names as Git's `-z --stdin` takes them.
pub fn as_input<'a>(names: impl IntoIterator<Item = &'a Name>) -> Vec<u8> {
    let mut input = Vec::new();
    for name in names {
        input.extend(&name.0);
        input.push(0);
    }
    input
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_written_from_the_project_and_keeps_every_byte() {
        let project = Name(b"apps/shop".to_vec());
        for (name, shown) in [
            (&b"apps/shop/src/a.rs"[..], "src/a.rs"),
            (b"apps/shopping/a.rs", "../shopping/a.rs"),
            (b"lib/caf\xE9\\xE9", "../../lib/caf\\xE9\\\\xE9"),
        ] {
            assert_eq!(Name(name.to_vec()).shown_from(&project), shown);
            assert_eq!(Name::from_shown(shown, &project), Some(Name(name.to_vec())));
        }
        assert_eq!(Name::from_shown("../../../etc/passwd", &project), None);
    }
}
