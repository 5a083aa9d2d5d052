//! Lessons: objections that a reviewer has kept, in a playbook that belongs to the project.

mod entries;
mod words;

pub use entries::{Delta, Lesson, Playbook, Vote};

use crate::{
    agdf::Project,
    base::{
        Phrase,
        files::{self, ReadError},
        say, text,
    },
};
use std::fs;

pub const FILE: &str = ".gatecard/playbook.md";

/// An absent playbook is an empty one.
pub fn read(project: &Project) -> Result<Playbook, Phrase> {
    match files::read_inside(project.root(), FILE) {
        Ok((bytes, _)) => text::utf8(&bytes).map(Playbook::parse).ok_or_else(|| {
            let line = bytes
                .split(|&byte| byte == b'\n')
                .take_while(|line| text::utf8(line).is_some())
                .count()
                + 1;
            say!("file-not-utf8", path = FILE).and(say!("in-line", line = line))
        }),
        Err(ReadError::Missing) => Ok(Playbook::default()),
        Err(error) => Err(error.phrase(FILE)),
    }
}

#[derive(Debug)]
pub struct Changed {
    /// As it is now, or as it was before it was removed.
    pub lesson: Lesson,
    /// Another lesson that says nearly the same.
    pub similar: Option<Lesson>,
}

impl Changed {
    /// Offers the merge, if there is one to offer.
    pub fn offer(&self) -> Option<Phrase> {
        self.similar
            .as_ref()
            .map(|similar| suggest_merge(&similar.id, &self.lesson.id))
    }
}

/// The ids are the playbook's, which anyone may have written.
pub fn suggest_merge(earlier: &str, later: &str) -> Phrase {
    say!(
        "lessons-similar",
        other = text::shell_word(earlier),
        id = text::shell_word(later)
    )
}

/// Applies one delta to the playbook as it is on disk now, and replaces the file in one step. The caller keeps
/// other writers out.
pub fn change(project: &Project, delta: &Delta) -> Result<Changed, Phrase> {
    let path = project.root().join(FILE);
    if path.ancestors().take(2).any(|part| part.is_symlink()) {
        return Err(say!("lessons-symlink", path = FILE));
    }
    let mut playbook = read(project)?;
    let lesson = playbook.apply(delta)?;
    fs::create_dir_all(files::folder_of(&path))
        .and_then(|()| files::replace(&path, playbook.text().as_bytes()))
        .map_err(|error| files::unwritable(FILE.as_ref(), &error))?;
    let worded = matches!(delta, Delta::Add { .. } | Delta::Reword { .. });
    let similar = playbook
        .lessons()
        .find(|other| worded && other.id != lesson.id && other.resembles(&lesson));
    Ok(Changed {
        similar: similar.cloned(),
        lesson,
    })
}
