//! The question that stands before a command's write in a checkout.

use super::exit::Abort;
use crate::{base::output::Stream, locale::Locale, plain::Consent, project::Project};

/// Fails if a Verified Change is under way in `project`, unless the person agrees to disturb it.
pub fn before_writing(project: &Project, locale: &Locale) -> Result<(), Abort> {
    match Consent::default().refusal(project, locale, Stream::Error)? {
        Some(cause) => Err(cause.into()),
        None => Ok(()),
    }
}
