//! The list of runs.

use super::Canvas;
use crate::{
    agdf::RUNS,
    base::{
        Phrase, say,
        text::{Row, Tone},
    },
    gate::Gate,
    model::Checkout,
    present::card,
    project::Run,
    review::inbox::{Entry, Group},
    tui::{
        compose::{
            geometry::{self, INBOX_FOOTER},
            pieces::{self, gate_symbol, spread},
            preview,
        },
        keymap::Action,
        state::{Item, Mode, State},
    },
};
use ratatui::layout::{Margin, Position, Rect};

/// What a title gets at the least, and what more before a run's line names its step.
const TITLE_COLUMNS: usize = 24;
const SPARE_FOR_STEP: usize = 14;
const STEP_COLUMNS: usize = 31;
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
        let why = state.said(&why_empty(state), Tone::Plain);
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
        width: state.size.width.saturating_sub(4),
        ..list
    };
    canvas.rows(
        under_frame,
        &footer(state).wrapped(under_frame.width.into()),
    );

    if let Some(frame) = geometry::preview_frame(state.size) {
        let text = geometry::inside(frame);
        canvas.frame(frame, Tone::Muted, Row::default(), Row::default());
        if let Some(entry) = state.inbox.selection() {
            canvas.rows(text, &preview::rows(state, entry, text.width.into()));
        }
    }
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

/// Returns the remarks for the frame's bottom edge.
fn remarks(state: &State, rows: usize) -> Row {
    let (inbox, locale) = (&state.inbox, &state.locale);
    let hidden = inbox.items.iter().skip(inbox.top + rows);
    let hidden_runs = hidden.filter(|item| item.is_run()).count();
    let mut remarks = Vec::new();
    if hidden_runs > 0 {
        remarks.push(locale.say(&say!("inbox-more", count = hidden_runs)));
    }
    let hidden_troubles = inbox
        .items
        .iter()
        .skip(inbox.top + rows)
        .filter(|item| matches!(item, Item::Trouble(_)))
        .count();
    if hidden_troubles > 0 {
        remarks.push(format!(
            "↓ {} ({hidden_troubles})",
            locale.get("group-unavailable")
        ));
    }
    if state
        .checkouts
        .all()
        .any(|known| known.overview.project.polling)
    {
        remarks.push(locale.get("inbox-polling"));
    }
    if state.checkouts.home().candidates > 0 {
        remarks.push(locale.say(&say!(
            "lessons-candidates",
            count = state.checkouts.home().candidates
        )));
    }
    Row::new(&remarks.join(" · "), Tone::Muted)
}

fn why_empty(state: &State) -> Phrase {
    let home = state.checkouts.home();
    match home
        .overview
        .project
        .problem
        .as_ref()
        .filter(|_| !state.checkouts.are_several())
    {
        _ if state.checkouts.is_loading() => say!("console-loading"),
        Some(problem) if !home.is_project => problem.clone().and(say!("inbox-watching")).and(say!(
            "inbox-offer-all",
            key = state.key(Action::AllProjects)
        )),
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
    let widths = Widths::of(state, shown.clone(), columns);
    for (line, item) in shown.enumerate() {
        let mut row = match item {
            Item::Gap => continue,
            Item::Heading(group, count) => heading(state, *group, *count),
            Item::Run(entry) => run_line(state, entry, &widths, columns),
            Item::TroubleHeading(count) => {
                Row::new(&state.locale.get("group-unavailable"), Tone::Bad.bold())
                    .with(&format!(" ({count})"), Tone::Muted)
            }
            Item::Trouble(trouble) => {
                let name = format!("  {}  ", Checkout::new(&trouble.path).name());
                Row::new(&name, Tone::Plain)
                    .with(&state.locale.say(&trouble.cause), Tone::Muted)
                    .cut(columns)
            }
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
        Group::Declined | Group::Blocked => Tone::Bad,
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

/// The columns that the rows on screen share. Where room is short, the title keeps its own.
struct Widths {
    site: usize,
    /// The width of the badges, or else of the step's name.
    middle: usize,
    progress: usize,
}

impl Widths {
    fn of<'a>(state: &State, items: impl Iterator<Item = &'a Item>, columns: usize) -> Widths {
        let (mut site, mut middle) = (0, 0);
        for item in items {
            if let Item::Run(entry) = item {
                site = site.max(site_name(state, entry, usize::MAX).width());
                middle = middle.max(badges(state, entry).width());
            }
        }
        let site = site.min(columns / 3);
        let mut room = columns.saturating_sub(TITLE_COLUMNS + site + GATE_COLUMNS + AGE_COLUMNS);
        if room >= STEP_COLUMNS + PROGRESS_COLUMNS + SPARE_FOR_STEP {
            middle = middle.max(STEP_COLUMNS);
        }
        let middle = middle.min(room);
        room -= middle;
        Widths {
            site,
            middle,
            progress: if room >= PROGRESS_COLUMNS {
                PROGRESS_COLUMNS
            } else {
                0
            },
        }
    }
}

/// Returns the project and branch with a gap. A long name loses its middle, since branches often differ at their end.
fn site_name(state: &State, entry: &Entry, columns: usize) -> Row {
    if !state.inbox.names_sites {
        return Row::default();
    }
    let mut label: Vec<_> = entry.site.label().chars().collect();
    let room = columns.saturating_sub(2).max(3);
    if label.len() > room {
        label.splice(room / 2..label.len() - (room - room / 2 - 1), ['…']);
    }
    Row::new(&String::from_iter(label), Tone::Code)
        .cut(room)
        .with("  ", Tone::Plain)
}

fn run_line(state: &State, entry: &Entry, widths: &Widths, columns: usize) -> Row {
    let run = &entry.run;
    let mut middle = badges(state, entry);
    // The gate has a column of its own, so the step's name can make room.
    if middle.is_empty() && widths.middle >= STEP_COLUMNS {
        middle = state.said(&card::step_title(run.situation.step()), Tone::Muted);
    }
    let mut right = site_name(state, entry, widths.site).padded(widths.site);
    if widths.middle > 2 {
        let text = Row::default().then_part(&middle, 0..middle.text().trim_end().len());
        right = right.then(&text.cut(widths.middle - 2).padded(widths.middle));
    }
    if widths.progress > 0 {
        right = right.then(&progress(state, run).padded(widths.progress));
    }

    let gate = Row::new(
        run.situation.gate().map_or("", Gate::id),
        tone(entry.group).bold(),
    );
    let age = match entry.since {
        Some(since) => state
            .locale
            .say(&age(state.now.as_second() - since.as_second())),
        None => String::new(),
    };
    let right = right
        .then(&gate.padded(GATE_COLUMNS))
        .with(&format!("{age:>AGE_COLUMNS$} "), Tone::Muted);
    spread(
        Row::new("  ", Tone::Plain).with(&run.situation.steady_title, Tone::Plain),
        &right,
        columns,
    )
}

/// Returns a run's badges, with the gap behind them.
fn badges(state: &State, entry: &Entry) -> Row {
    let badges: Vec<_> = preview::badges(entry)
        .iter()
        .map(|mark| state.locale.say(mark))
        .collect();
    if badges.is_empty() {
        return Row::default();
    }
    Row::new(&badges.join(" · "), Tone::Accent).with("  ", Tone::Plain)
}

/// A sign for each gate, or how many of a swarm's workers have reported.
fn progress(state: &State, run: &Run) -> Row {
    if let Some(reported) = card::reported(run) {
        return state.said(&reported, Tone::Muted).cut(PROGRESS_COLUMNS - 1);
    }
    let mut row = Row::default();
    for (_, mark) in card::progress(run, run.situation.step()) {
        let (sign, look) = gate_symbol(mark);
        row.push(sign, look);
        row.push(" ", Tone::Plain);
    }
    row
}

/// Words an age in steps of five minutes, so that an idle screen is rarely drawn again.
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
    if let Some(warning) =
        card::project_warnings(&state.checkouts.home().overview.project.catalog.surroundings)
    {
        return state.said(&warning, Tone::Warning);
    }
    if let Some(Item::Trouble(trouble)) = state.inbox.items.get(state.inbox.at) {
        return state.said(&trouble.cause, Tone::Warning);
    }
    let Some(entry) = state.inbox.selection() else {
        return Row::default();
    };
    let mut row = state
        .said(&entry.run.situation.name(), Tone::Muted)
        .with(" · ", Tone::Muted)
        .with(&state.locale.say(&word_on(entry, state)), Tone::Plain);
    // The row may have had no room for these.
    if state.inbox.names_sites {
        row.push(&format!(" · {}", entry.site.label()), Tone::Muted);
    }
    for mark in preview::badges(entry) {
        row.push(&format!(" · {}", state.locale.say(&mark)), Tone::Muted);
    }
    row
}

fn word_on(entry: &Entry, state: &State) -> Phrase {
    let is_new_to_demo = state.mode == Mode::Demo && state.checkouts.history().decisions.is_empty();
    match (entry.group, entry.run.situation.verdict().reason) {
        (Group::Waiting, _) if is_new_to_demo => {
            say!("demo-guide", key = state.key(Action::Accept))
        }
        (Group::Blocked, Some(reason)) => reason.why(),
        _ => card::step_title(entry.run.situation.step()),
    }
}
