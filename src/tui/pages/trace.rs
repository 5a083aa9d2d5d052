//! The page of the run's ids, with where each is defined and mentioned.

use super::{Composer, Facts, PageKind};
use crate::{locale::Locale, present::trace, tui::state::OpenRun};

pub struct Trace;

impl PageKind for Trace {
    fn title(&self, _: &OpenRun, locale: &Locale) -> String {
        locale.get("page-trace")
    }

    fn facts(&self, open: &OpenRun) -> Facts {
        let review = &open.review.shown;
        Facts::Code(
            review.code.clone(),
            review.situation().version.clone(),
            Default::default(),
            Default::default(),
        )
    }

    fn lay_out(&self, page: &mut Composer) {
        let sheet = page.sheet;
        page.layout = trace::page(&sheet.review.shown, &sheet.locale, sheet.basis.room.columns);
    }

    fn is_worth_calling(&self, open: &OpenRun) -> bool {
        !open.review.shown.trace.ids.is_empty()
    }

    fn defines_ids(&self) -> bool {
        false
    }
}
