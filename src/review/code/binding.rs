//! How a review takes the readings of its code. No I/O.

use super::FileChange;
use crate::review::{CodeState, Review};

/// Stands for the code as a whole, once it can be read no longer or for the first time.
const REPOSITORY: &str = ".git";

impl Review {
    /// The first reading is bound. A later one that differs is a change like that of a document.
    pub fn take_code(&mut self, code: CodeState) {
        let is_bound = self.shown.purpose.binds_code(self.bound().situation())
            && !matches!(self.bound_code, CodeState::Unread);
        match (self.shown.code.view(), code.view()) {
            _ if !is_bound => {}
            (Some(before), Some(now)) => {
                self.changed.extend(before.changes.differing(&now.changes));
            }
            (None, None) => {}
            _ => {
                self.changed.insert(REPOSITORY.into());
            }
        }
        // The same snapshot may have got another base, whose reason the confirmation has to give.
        if !is_bound || self.changed.is_empty() {
            self.bound_code = code.clone();
        }
        self.shown_mut().set_code(code);
    }

    /// The person has chosen another base, so the next reading is a first one.
    pub fn forget_code(&mut self) {
        self.shown_mut().code = CodeState::Unread;
        self.bound_code = CodeState::Unread;
    }

    /// Says whether all that has changed under the open card came with a newer base.
    pub(in crate::review) fn is_only_rebased(&self) -> bool {
        let Some(view) = self.shown.code.view().filter(|it| it.rebase().is_some()) else {
            return false;
        };
        let has_same_files = self.bound().situation().version == self.situation().version;
        let has_new_base = self
            .bound_code
            .bound()
            .is_some_and(|it| it.base != view.changes.base.id);
        has_same_files
            && has_new_base
            && view
                .since_review
                .as_ref()
                .is_some_and(|it| it.files().len() == 0)
    }

    pub fn bound_code(&self) -> &CodeState {
        &self.bound_code
    }

    /// What has changed in the code since the bound version was read.
    pub fn code_changes(&self) -> Vec<FileChange> {
        match (self.bound_code.view(), self.shown.code.view()) {
            (Some(bound), Some(shown)) => bound.changes_until(shown),
            _ => Vec::new(),
        }
    }
}
