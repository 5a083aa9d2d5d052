//! Lessons: objections that a reviewer has kept, in a playbook that belongs to the project.

mod alike;
mod delta;
mod entries;
mod lesson;
mod relevance;
mod words;

pub use delta::Delta;
pub use entries::Playbook;
pub use lesson::{Lesson, Vote};

use crate::base::{
    Phrase,
    files::{self, ReadError},
    say, text,
};
use std::{fs, io, path::Path};

pub const FILE: &str = ".gatecard/playbook.md";

/// Reads the playbook. `root` is the real path of the project. An absent playbook is an empty one.
pub fn read(root: &Path) -> Result<Playbook, Phrase> {
    let bytes = match files::read_inside(root, FILE) {
        Ok((bytes, _)) => bytes,
        Err(ReadError::Missing) => return Ok(Playbook::default()),
        Err(error) => return Err(error.phrase(FILE)),
    };
    match text::utf8(&bytes) {
        Some(text) => Ok(Playbook::parse(text)),
        None => {
            let place = say!("in-line", line = first_line_not_utf8(&bytes));
            Err(say!("file-not-utf8", path = FILE).and(place))
        }
    }
}

fn first_line_not_utf8(bytes: &[u8]) -> usize {
    let lines = bytes.split(|&byte| byte == b'\n');
    lines.take_while(|line| text::utf8(line).is_some()).count() + 1
}

#[derive(Debug)]
pub struct Changed {
    /// The lesson as it is now, or as it was before it was removed.
    pub lesson: Lesson,
    /// Another lesson that says nearly the same.
    pub similar: Option<Lesson>,
}

impl Changed {
    /// Offers the merge, if there is one to offer.
    pub fn offer(&self) -> Option<Phrase> {
        let similar = self.similar.as_ref()?;
        Some(suggest_merge(&similar.id, &self.lesson.id))
    }
}

/// Suggests merging two lessons. The ids are the playbook's, which anyone may have written.
pub fn suggest_merge(earlier: &str, later: &str) -> Phrase {
    say!(
        "lessons-similar",
        other = text::shell_word(earlier),
        id = text::shell_word(later)
    )
}

/// Applies one delta to the playbook as it is on disk now, and replaces the file in one step. The
/// caller keeps other writers out.
pub fn change(root: &Path, delta: &Delta) -> Result<Changed, Phrase> {
    let path = root.join(FILE);
    if path.is_symlink() || files::folder_of(&path).is_symlink() {
        return Err(say!("lessons-symlink", path = FILE));
    }
    let mut playbook = read(root)?;
    let lesson = playbook.apply(delta)?;
    if let Err(error) = write(&path, &playbook) {
        return Err(files::unwritable(Path::new(FILE), &error));
    }
    let similar = match delta {
        Delta::Add { .. } | Delta::Reword { .. } => playbook.similar_to(&lesson).cloned(),
        Delta::Vote { .. } | Delta::Remove { .. } | Delta::Merge { .. } => None,
    };
    Ok(Changed { lesson, similar })
}

fn write(path: &Path, playbook: &Playbook) -> io::Result<()> {
    fs::create_dir_all(files::folder_of(path))?;
    files::replace(path, playbook.text().as_bytes())
}
