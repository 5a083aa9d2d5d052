//! The checklist of lessons, beside the card and in its dialog.

use crate::{
    base::text::{Row, Tone},
    playbook::{Lesson, Vote},
    tui::open::OpenRun,
};

/// The box in front of a lesson, with this review's vote in it.
pub fn tick(open: &OpenRun, lesson: &Lesson) -> Row {
    match open
        .review
        .ready()
        .and_then(|gate| open.votes.get(&(gate, lesson.id.clone())))
    {
        Some(Vote::Helpful) => Row::new("[+] ", Tone::Good.bold()),
        Some(Vote::Harmful) => Row::new("[-] ", Tone::Bad.bold()),
        None => Row::new("[ ] ", Tone::Muted),
    }
}
