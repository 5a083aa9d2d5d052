//! What a card says about the deviations that QA accepts, or has accepted.

use crate::{
    base::{Phrase, say},
    gate::Gate,
    model::Deviations,
    review::Inspection,
};

/// The section of the QA report that a decision on this card rests on.
pub struct DeviationSection<'a> {
    pub place: &'a Deviations,
    pub title: Phrase,
}

/// Returns the section with the deviations that are being accepted at QA, or have been at UAT.
pub fn deviation_section(review: &Inspection) -> Option<DeviationSection<'_>> {
    let title = match review.ready()? {
        Gate::Qa => say!("deviations-proposed"),
        Gate::Uat => say!("deviations-accepted"),
        _ => return None,
    };
    Some(DeviationSection {
        place: review.situation().deviations.as_ref()?,
        title,
    })
}
