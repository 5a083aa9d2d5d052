//! The page of the run's ids, with where each is defined and mentioned.

use super::{Composer, Facts, PageKind};
use crate::{locale::Locale, present::trace, tui::state::OpenRun};

pub struct Trace;

impl PageKind for Trace {
    fn title(&self, _: &OpenRun, locale: &Locale) -> String {
        locale.get("page-trace")
    }

    fn facts(&self, open: &OpenRun) -> Facts {
        Facts::of_run(&open.review.shown)
    }

    fn lay_out(&self, page: &mut Composer) {
        let sheet = page.sheet;
        page.layout = trace::page(
            &sheet.review.shown.trace,
            &sheet.locale,
            sheet.basis.room.columns,
        );
    }

    fn is_worth_calling(&self, open: &OpenRun) -> bool {
        !open.review.shown.trace.ids.is_empty()
    }

    fn defines_ids(&self) -> bool {
        false
    }
}
