//! The marks of the files that the person has viewed, and how they outlast a new base.

use super::{CodeDiff, CodeState, CodeView, Details};
use crate::{
    base::{Phrase, files},
    code::ChangedFile,
    diff::Fate,
    model::{FileMark, ProjectPath, RunId},
    review::{Decider, Inspection, Review},
    store::{CodeChoices, ViewedChange},
};
use std::collections::BTreeMap;

/// A change is the same one if this many lines around it are too.
const CONTEXT: usize = 3;

/// The stored marks, as they bear on one reading of the code.
#[derive(Debug)]
pub struct StoredMarks {
    viewed: BTreeMap<ProjectPath, FileMark>,
    /// The marked files whose base is another by now, each with its new mark if its change is still the same.
    rebased: Vec<(ProjectPath, Option<FileMark>)>,
}

impl StoredMarks {
    pub(super) fn new(choices: CodeChoices, whole: &CodeDiff) -> StoredMarks {
        let mut rebased = Vec::new();
        for (file, details) in whole.files() {
            if let Some(then) = choices.viewed_changes.get(&file.path)
                && then.from != file.old.as_ref().map(|side| side.id.clone())
            {
                let is_same = then.digest == change_of(file, details).digest;
                rebased.push((file.path.clone(), is_same.then(|| file.mark.clone())));
            }
        }
        StoredMarks {
            viewed: choices.viewed,
            rebased,
        }
    }
}

/// Sums up a file's change without its line numbers, as `git patch-id` does.
fn change_of(file: &ChangedFile, details: &Details) -> ViewedChange {
    let old: Vec<&str> = details.texts.old.split_inclusive('\n').collect();
    let new: Vec<&str> = details.texts.new.split_inclusive('\n').collect();
    let modes = [&file.old, &file.new].map(|side| side.as_ref().map_or("", |it| it.mode.octal()));
    let mut parts = modes.to_vec();
    if !details.is_text || !details.texts.facts.is_empty() {
        parts.push(&file.mark);
    }
    for hunk in details.difference.hunks(&new, CONTEXT) {
        parts.push("@");
        for change in hunk.changes {
            let sign = match change.fate {
                Fate::Kept => " ",
                Fate::Removed => "-",
                Fate::Added => "+",
            };
            parts.extend([sign, change.text(&old, &new)]);
        }
    }
    ViewedChange {
        from: file.old.as_ref().map(|side| side.id.clone()),
        digest: files::digest(parts).into(),
    }
}

impl Inspection {
    /// Takes a reading of the code. The first brings the stored marks, and later ones only carry marks over.
    pub fn set_code(&mut self, code: CodeState) {
        if let Some(CodeView { marks, .. }) = code.view().map(AsRef::as_ref) {
            if self.code.view().is_none() {
                self.viewed.clone_from(&marks.viewed);
            }
            for (path, mark) in &marks.rebased {
                if self.viewed.remove(path).is_some() {
                    self.viewed
                        .extend(mark.clone().map(|mark| (path.clone(), mark)));
                }
            }
        }
        self.code = code;
    }

    pub fn has_viewed(&self, file: &ChangedFile) -> bool {
        self.viewed.get(&file.path) == Some(&file.mark)
    }
}

impl Review {
    /// Marks a file as viewed in the version with this mark, or takes that back.
    pub fn set_viewed(&mut self, path: &ProjectPath, mark: Option<FileMark>) {
        let viewed = &mut self.shown_mut().viewed;
        viewed.remove(path);
        viewed.extend(mark.map(|mark| (path.clone(), mark)));
    }
}

impl Decider {
    /// Stores what [`Review::set_viewed`] has done while `view` was shown.
    pub fn keep_viewed(
        &self,
        run_id: &RunId,
        view: &CodeView,
        path: ProjectPath,
        mark: Option<FileMark>,
    ) -> Result<(), Phrase> {
        let marked = view
            .files()
            .find(|(file, _)| file.path == path && Some(&file.mark) == mark.as_ref());
        let change = marked.map(|(file, details)| (path.clone(), change_of(file, details)));
        self.store.change_code_choices(run_id, |choices| {
            choices.viewed_changes.remove(&path);
            choices.viewed_changes.extend(change);
            choices.viewed.remove(&path);
            choices.viewed.extend(mark.map(|mark| (path, mark)));
        })
    }
}
