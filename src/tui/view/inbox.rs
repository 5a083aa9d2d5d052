//! The list of runs.

use super::Canvas;
use crate::{
    agdf::RUNS,
    base::{
        Phrase, say,
        text::{Row, Tone},
    },
    gate::Gate,
    present::card::{self, Group},
    project::Run,
    tui::{
        compose::{
            geometry::{self, INBOX_FOOTER},
            pieces::{self, gate_sign, spread},
        },
        keymap::Action,
        state::{Entry, Item, Mode, State},
    },
};
use ratatui::layout::{Margin, Position, Rect};

/// From this width on, a run's line names its step.
const STEP_FROM: usize = 96;
const STEP_COLUMNS: usize = 29;
const PROGRESS_COLUMNS: usize = 13;
const GATE_COLUMNS: usize = 5;
const AGE_COLUMNS: usize = 9;

pub fn draw(canvas: &mut Canvas, state: &State) {
    let frame = geometry::inbox_frame(state.size);
    let list = geometry::inside(frame);
    let columns = usize::from(list.width);
    let title = title(state, columns);
    if state.inbox.filter.is_some() {
        canvas.cursor = Some(Position::new(frame.x + 3 + title.width() as u16, frame.y));
    }
    canvas.frame(
        frame,
        Tone::Muted,
        title,
        remarks(state, list.height.into()),
    );

    if state.inbox.items.is_empty() {
        let why = Row::new(&state.locale.say(&why_empty(state)), Tone::Plain);
        canvas.rows(
            list.inner(Margin::new(1, 1)),
            &why.wrapped(columns.saturating_sub(2)),
        );
    } else {
        draw_items(canvas, state, list);
    }
    let under_frame = Rect {
        y: frame.bottom(),
        height: INBOX_FOOTER,
        ..list
    };
    canvas.rows(under_frame, &footer(state).wrapped(columns));
}

fn title(state: &State, columns: usize) -> Row {
    let name = match state.mode {
        Mode::Ask => state.locale.get("inbox-pick"),
        Mode::Console | Mode::Demo => state.locale.get("inbox-title"),
    };
    let title = Row::new(&name, Tone::Plain.bold());
    let Some(filter) = &state.inbox.filter else {
        return title;
    };
    title
        .with(" / ", Tone::Accent)
        .with(filter, Tone::Accent.bold())
        .cut(columns.saturating_sub(2))
}

/// For the frame's bottom edge.
fn remarks(state: &State, rows: usize) -> Row {
    let (inbox, locale) = (&state.inbox, &state.locale);
    let hidden = inbox.items.iter().skip(inbox.top + rows);
    let hidden_runs = hidden.filter(|item| item.is_run()).count();
    let mut remarks = Vec::new();
    if hidden_runs > 0 {
        remarks.push(locale.say(&say!("inbox-more", count = hidden_runs)));
    }
    if state.project.polling {
        remarks.push(locale.get("inbox-polling"));
    }
    if state.candidates > 0 {
        remarks.push(locale.say(&say!("lessons-candidates", count = state.candidates)));
    }
    Row::new(&remarks.join(" · "), Tone::Muted)
}

fn why_empty(state: &State) -> Phrase {
    match &state.project.problem {
        Some(problem) => problem.clone().and(say!("inbox-watching")),
        None if state.inbox.is_empty() => {
            say!("select-no-runs", path = RUNS).and(say!("inbox-watching"))
        }
        None => say!("inbox-no-match", key = state.key(Action::Back)),
    }
}

fn draw_items(canvas: &mut Canvas, state: &State, list: Rect) {
    let inbox = &state.inbox;
    let columns = usize::from(list.width);
    let shown = inbox.items.iter().skip(inbox.top).take(list.height.into());
    for (line, item) in shown.enumerate() {
        let mut row = match item {
            Item::Gap => continue,
            Item::Heading(group, count) => heading(state, *group, *count),
            Item::Run(entry) => run_line(state, entry, columns),
        };
        if inbox.top + line == inbox.at {
            row = pieces::selected(row.padded(columns));
            canvas.pointer(list, line);
        }
        canvas.row(list, line, &row);
    }
}

fn tone(group: Group) -> Tone {
    match group {
        Group::Waiting => Tone::Good,
        Group::SentBack => Tone::Warning,
        Group::Blocked => Tone::Bad,
        Group::Working => Tone::Accent,
        Group::Finished => Tone::Muted,
    }
}

fn heading(state: &State, group: Group, count: usize) -> Row {
    let fold = match group {
        Group::Finished if state.inbox.unfolded || state.inbox.filter.is_some() => " ▾",
        Group::Finished => " ▸",
        _ => "",
    };
    Row::new(&state.locale.get(group.title_id()), tone(group).bold())
        .with(&format!(" ({count}){fold}"), Tone::Muted)
}

fn run_line(state: &State, entry: &Entry, columns: usize) -> Row {
    let run = &entry.run;
    // The gate has a column of its own, so the step's name can make room.
    let mut right = notes_and_round(state, entry);
    if columns >= STEP_FROM {
        if right.is_empty() {
            right = Row::new(
                &state.locale.say(&card::step_title(run.step())),
                Tone::Muted,
            );
        }
        right = right.cut(STEP_COLUMNS).padded(STEP_COLUMNS + 2);
    }
    let gate = Row::new(run.gate().map_or("", Gate::id), tone(entry.group).bold());
    let age = match entry.since {
        Some(since) => state
            .locale
            .say(&age(state.now.as_second() - since.as_second())),
        None => String::new(),
    };
    let right = right
        .then(&progress(state, run).padded(PROGRESS_COLUMNS))
        .then(&gate.padded(GATE_COLUMNS))
        .with(&format!("{age:>AGE_COLUMNS$} "), Tone::Muted);
    let left = Row::new("  ", Tone::Plain).with(without_gate(&run.title), Tone::Plain);
    spread(left, &right, columns)
}

/// Empty in a first round without notes.
fn notes_and_round(state: &State, entry: &Entry) -> Row {
    let mut parts = Vec::new();
    if entry.round > 1 {
        parts.push(state.locale.say(&say!("inbox-round", round = entry.round)));
    }
    if entry.open_notes > 0 {
        parts.push(
            state
                .locale
                .say(&say!("inbox-notes", count = entry.open_notes)),
        );
    }
    if parts.is_empty() {
        return Row::default();
    }
    Row::new(&parts.join(" · "), Tone::Accent).with("  ", Tone::Plain)
}

/// "UR: " in front of a title would pass for the gate, which has its own column.
fn without_gate(title: &str) -> &str {
    match title.split_once(": ") {
        Some((gate, rest)) if Gate::parse(gate).is_some() => rest,
        _ => title,
    }
}

/// A sign for each gate, or how many of a swarm's workers have reported.
fn progress(state: &State, run: &Run) -> Row {
    if let Some(swarm) = run.swarm() {
        let total = swarm.tasks.len();
        let reported = say!(
            "swarm-reported",
            count = total - swarm.missing().count(),
            total = total
        );
        return Row::new(&state.locale.say(&reported), Tone::Muted).cut(PROGRESS_COLUMNS - 1);
    }
    let mut row = Row::default();
    for (_, mark) in card::progress(run) {
        let (sign, look) = gate_sign(mark);
        row.push(sign, look);
        row.push(" ", Tone::Plain);
    }
    row
}

/// In steps of five minutes, so that an idle screen is rarely drawn again.
fn age(seconds: i64) -> Phrase {
    // A time in the future counts as now.
    match usize::try_from(seconds / 60).unwrap_or(0) {
        0..5 => say!("age-new"),
        minutes @ 5..60 => say!("age-minutes", count = minutes / 5 * 5),
        minutes @ 60..2880 => say!("age-hours", count = minutes / 60),
        minutes => say!("age-days", count = minutes / 1440),
    }
}

fn footer(state: &State) -> Row {
    if let Some(warning) = card::project_warnings(&state.project.catalog.surroundings) {
        return Row::new(&state.locale.say(&warning), Tone::Warning);
    }
    let Some(entry) = state.inbox.selection() else {
        return Row::default();
    };
    Row::new(&entry.run.id, Tone::Muted)
        .with(" · ", Tone::Muted)
        .with(&state.locale.say(&word_on(entry, state)), Tone::Plain)
}

fn word_on(entry: &Entry, state: &State) -> Phrase {
    let is_new_to_demo = state.mode == Mode::Demo && state.history.decisions.is_empty();
    match (entry.group, entry.run.verdict().reason) {
        (Group::Waiting, _) if is_new_to_demo => {
            say!("demo-guide", key = state.key(Action::Accept))
        }
        (Group::Blocked, Some(reason)) => reason.why(),
        _ => card::step_title(entry.run.step()),
    }
}
