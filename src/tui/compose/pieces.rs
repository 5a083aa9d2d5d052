//! Small rows that stand on more than one screen.

use crate::{
    base::text::{Look, Row, Tone},
    playbook::{Lesson, Vote},
    present::card::{Notice, Progress},
    tui::state::OpenRun,
};

/// Puts `left` and `right` at the two ends of a line. The left one gives way.
pub fn spread(left: Row, right: &Row, columns: usize) -> Row {
    let room = columns.saturating_sub(right.width());
    left.cut(room.saturating_sub(2)).padded(room).then(right)
}

/// Draws `row` as the selected one of a list.
pub fn selected(row: Row) -> Row {
    Row::new(
        row.text(),
        Look {
            inverse: true,
            ..Tone::Accent.bold()
        },
    )
}

pub fn blank() -> Row {
    Row::new(" ", Tone::Plain)
}

/// What stands in front of quoted text.
pub fn quote_bar() -> Row {
    Row::new("▎ ", Tone::Muted)
}

pub fn notice_symbol(notice: &Notice) -> Row {
    match notice.tone {
        Tone::Warning => Row::new(" ! ", Tone::Warning.bold()),
        tone => Row::new(" • ", tone.bold()),
    }
}

/// The sign for how far a gate has got.
pub fn gate_symbol(mark: Progress) -> (&'static str, Look) {
    match mark {
        Progress::Passed => ("✓", Tone::Good.into()),
        Progress::Skipped => ("-", Tone::Muted.into()),
        Progress::Current => ("●", Tone::Accent.bold()),
        Progress::Ahead => ("○", Tone::Muted.into()),
    }
}

fn vote(open: &OpenRun, lesson: &Lesson) -> Option<Vote> {
    open.votes
        .get(&(open.review.ready()?, lesson.id.clone()))
        .copied()
}

/// Returns the box in front of a lesson where keys vote, with this review's vote in it.
pub fn vote_box(open: &OpenRun, lesson: &Lesson) -> Row {
    match vote(open, lesson) {
        Some(Vote::Helpful) => Row::new("[+] ", Tone::Good.bold()),
        Some(Vote::Harmful) => Row::new("[-] ", Tone::Bad.bold()),
        None => Row::new("[ ] ", Tone::Muted),
    }
}

/// Returns the symbol in front of a lesson beside the card, where there is nothing to tick.
pub fn vote_symbol(open: &OpenRun, lesson: &Lesson) -> Row {
    match vote(open, lesson) {
        Some(Vote::Helpful) => Row::new("+ ", Tone::Good.bold()),
        Some(Vote::Harmful) => Row::new("- ", Tone::Bad.bold()),
        None => Row::new("· ", Tone::Muted),
    }
}
