//! The page of the run's decisions.

use super::{Composer, Facts, PageKind, Sheet};
use crate::{locale::Locale, present::log, project::Run, tui::state::OpenRun};

pub struct History;

impl PageKind for History {
    fn title(&self, _: &OpenRun, locale: &Locale) -> String {
        locale.get("page-history")
    }

    fn facts(&self, open: &OpenRun) -> Facts {
        Facts::Review(open.review.edition())
    }

    fn lay_out(&self, page: &mut Composer) {
        let Sheet {
            review,
            history,
            locale,
            ..
        } = page.sheet;
        let run: &Run = &review.shown.run.listed;
        page.layout.push(log::rows(
            std::iter::once(run),
            history,
            &review.shown.signatures,
            Some(run.id()),
            locale,
            page.columns,
        ));
    }
}
