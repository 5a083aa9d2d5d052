//! The lines around the body: the title, the status and the key bar.

use super::{panel, pieces::spread};
use crate::{
    approve::Clearance,
    base::{
        Phrase, say,
        text::{Row, Tone},
    },
    model::TrackedNote,
    present::{
        card,
        document::{LongLines, Place},
    },
    tui::{
        keymap::{Hint, Shown},
        pages::Page,
        state::{Dialog, Mode, OpenRun, Pane, State},
    },
};

const SPINNER: [&str; 4] = ["◐ ", "◓ ", "◑ ", "◒ "];
const MOST_STATUS_LINES: usize = 4;

pub fn title(state: &State, columns: usize) -> Row {
    let mut left = Row::new("gatecard", Tone::Accent.bold())
        .with(" · ", Tone::Muted)
        .with(&state.project_name(), Tone::Plain);
    if state.mode == Mode::Demo {
        left.push(" · ", Tone::Muted);
        left.push(&state.locale.get("demo-label"), Tone::Warning);
    }
    let count = state.inbox.waiting_count();
    let right = if state.checkouts.is_loading() {
        say!("console-loading")
    } else {
        say!("console-waiting", count = count)
    };
    let tone = if count > 0 { Tone::Good } else { Tone::Muted };
    spread(left, &state.said(&right, tone), columns)
}

/// The lines above the key bar: a search field, progress, or what just happened.
pub fn status(state: &State, columns: usize) -> Vec<Row> {
    if let Some(Dialog::Search(query)) = &state.dialog {
        return vec![
            Row::new("/", Tone::Accent)
                .with(query, Tone::Plain)
                .cut(columns),
        ];
    }
    let Some(row) = weightiest_status(state) else {
        return Vec::new();
    };
    let mut rows = row.wrapped(columns);
    rows.truncate(MOST_STATUS_LINES);
    rows
}

fn weightiest_status(state: &State) -> Option<Row> {
    match state.dialog {
        Some(Dialog::Writing) if state.quit_after_write => {
            return Some(busy(state, say!("busy-quitting")));
        }
        Some(Dialog::Writing) => return Some(busy(state, say!("busy-writing"))),
        Some(Dialog::Preparing(_))
            if state
                .open
                .as_ref()
                .is_some_and(|open| open.review.shown.awaits_code()) =>
        {
            return Some(busy(state, say!("code-reading")));
        }
        Some(Dialog::Preparing(_)) => return Some(busy(state, say!("busy-preparing"))),
        _ => {}
    }
    if let Some(flash) = &state.flash {
        return Some(state.said(&flash.phrase, flash.tone.bold()));
    }
    if matches!(&state.opening, Some(opening) if opening.is_slow) {
        return Some(busy(state, say!("console-loading")));
    }
    if state.is_checking() {
        return Some(busy(state, say!("busy-checking")));
    }
    // The card is out of sight while the person reads.
    let open = state.open.as_ref()?;
    if open.pane == Pane::Card {
        return None;
    }
    if open.review.is_revised() {
        let revised = open.reader.page.kind().status_when_revised(state);
        return Some(state.said(&revised, Tone::Good));
    }
    let notice = open.review.change_notice()?;
    Some(state.said(&notice, Tone::Warning))
}

fn busy(state: &State, doing: Phrase) -> Row {
    Row::new(SPINNER[state.ticks % SPINNER.len()], Tone::Accent)
        .with(&state.locale.say(&doing), Tone::Accent)
}

/// The hints that apply, as many as fit.
pub fn keys(state: &State, columns: usize) -> Row {
    let hints = state.scope().hints();
    let mut pinned = Row::default();
    for (hint, shown) in hints {
        if *shown == Shown::Pinned {
            pinned = with_hint(pinned, *hint, state);
        }
    }
    let mut bar = Row::default();
    for (hint, shown) in hints {
        if !applies(*hint, *shown, state) {
            continue;
        }
        let longer = with_hint(bar.clone(), *hint, state);
        if longer.width() + pinned.width() + 2 > columns {
            break;
        }
        bar = longer;
    }
    spread(bar, &pinned, columns)
}

fn with_hint(mut bar: Row, hint: Hint, state: &State) -> Row {
    if !bar.is_empty() {
        bar.push("  ", Tone::Plain);
    }
    bar.with(
        &state.keymap.caption(hint, &state.locale),
        Tone::Accent.bold(),
    )
    .with(" ", Tone::Plain)
    .with(&state.locale.get(hint.label), Tone::Muted)
}

pub fn applies(hint: Hint, shown: Shown, state: &State) -> bool {
    match (shown, &state.open) {
        (Shown::Always, _) => true,
        (Shown::IfOutsideProject, _) => {
            !state.checkouts.home().is_project && !state.checkouts.are_several()
        }
        (Shown::IfScrolling, _) => panel::extent(state).positions > 1,
        (_, Some(open)) => applies_to_run(hint, shown, open, state),
        (_, None) => false,
    }
}

fn applies_to_run(hint: Hint, shown: Shown, open: &OpenRun, state: &State) -> bool {
    let (review, reader) = (&open.review, &open.reader);
    let on_card = open.pane == Pane::Card;
    let is_unchanged = review.changed().is_empty();
    // The result of an answer stands on screen until the next key.
    let is_fresh = state.flash.is_some();
    match shown {
        Shown::OnCard => on_card,
        Shown::OnConsoleCard => on_card && state.mode != Mode::Ask,
        Shown::OnOnlyCard => on_card && state.mode == Mode::Ask,
        Shown::InReader => !on_card,
        Shown::IfInterrupted => on_card && review.shown.interrupted.is_some(),
        Shown::IfAsking => on_card && review.ready().is_some(),
        Shown::IfChangedWhileOpen => !is_unchanged,
        Shown::IfWorthCalling => hint
            .actions()
            .filter_map(Page::called_by)
            .any(|page| page != reader.page && page.kind().is_worth_calling(open)),
        Shown::IfPageOffers => {
            !on_card
                && reader
                    .page
                    .kind()
                    .hints(open)
                    .iter()
                    .any(|action| hint.named.contains(action))
        }
        Shown::IfJustDecided => {
            is_fresh && on_card && is_unchanged && review.last_decision().is_some()
        }
        Shown::IfAnotherWaits => {
            state.mode != Mode::Ask
                && review
                    .last_decision()
                    .is_some_and(|last| review.ready().is_none_or(|gate| gate == last.gate))
                && on_card
                && state.next_waiting().is_some()
        }
        Shown::IfEqualCopies => on_card && !state.equal_copies().is_empty(),
        Shown::IfJustSentNotes => is_fresh && was_sent_back_with_notes(open, state),
        Shown::IfHeldByAgdf => is_unchanged && is_held_by_agdf(&review.shown.clearance),
        Shown::IfDeviations => card::deviation_section(&review.shown).is_some(),
        Shown::IfReasons => !review.shown.agdf_reasons().is_empty(),
        Shown::IfHunks => !on_card && reader.layout.gutter.is_of_difference(),
        Shown::IfCode => !on_card && !reader.layout.code.is_empty(),
        Shown::IfSliding => !on_card && reader.long_lines == LongLines::Slide,
        Shown::IfSelecting => !on_card && reader.selecting.is_some(),
        Shown::IfSearching => !on_card && reader.search.matches.len() > 1,
        Shown::IfFollowable => !on_card && !open.ids_at_cursor().is_empty(),
        Shown::IfOnHiddenLines => {
            !on_card
                && reader
                    .line()
                    .is_some_and(|line| matches!(line.place, Place::Hidden(..)))
        }
        Shown::IfTasks => open
            .shown_code()
            .is_some_and(|code| !code.view.tasks.is_empty()),
        Shown::IfFile => reader.page.path().is_some(),
        Shown::IfOutline => {
            !on_card && reader.page != Page::Code && !reader.layout.outline.is_empty()
        }
        Shown::IfOnNote => open
            .note_at_cursor()
            .is_some_and(|tracked| !tracked.is_draft()),
        Shown::IfOnAnsweredNote => open
            .note_at_cursor()
            .is_some_and(|it| it.note.is_answered()),
        Shown::IfQuestions => !review.shown.unanswered_questions().is_empty(),
        Shown::IfAgentWaits => review.shown.waiter.is_some(),
        Shown::IfOnOwnNote => open
            .note_at_cursor()
            .is_some_and(TrackedNote::is_the_persons_own),
        Shown::IfSendable => review.ready().is_none() && review.shown.drafts().next().is_some(),
        Shown::IfLessons => !review.shown.lessons.is_empty(),
        Shown::Always
        | Shown::Never
        | Shown::Pinned
        | Shown::IfScrolling
        | Shown::IfOutsideProject => false,
    }
}

fn was_sent_back_with_notes(open: &OpenRun, state: &State) -> bool {
    match state.checkouts.history().sent_back(open.review.situation()) {
        Some(decision) => !decision.notes.is_empty(),
        None => false,
    }
}

fn is_held_by_agdf(clearance: &Clearance) -> bool {
    matches!(
        clearance,
        Clearance::Withheld { .. }
            | Clearance::NoCommand(_)
            | Clearance::Failed(_)
            | Clearance::Refused(_)
    )
}
