//! The list of runs.

use super::{Canvas, card::mark};
use crate::{
    base::{
        Phrase, say,
        text::{Look, Row, Tone},
    },
    present::card::{self, Group},
    tui::{
        app::{App, Mode},
        inbox::{Entry, Item},
    },
};
use ratatui::layout::{Margin, Position, Rect};

const STEP_COLUMNS: usize = 29;
const AGE_COLUMNS: usize = 9;

/// The frame leaves two lines under it for a word on the selected run.
fn framed(body: Rect) -> Rect {
    Rect {
        height: body.height.saturating_sub(2),
        ..body
    }
}

pub fn list_area(body: Rect) -> Rect {
    framed(body).inner(Margin::new(2, 1))
}

pub fn draw(canvas: &mut Canvas, app: &App, body: Rect) {
    let (inbox, locale, list) = (&app.inbox, &app.locale, list_area(body));
    let columns = usize::from(list.width);
    let mut title = Row::new(
        &locale.get(if app.mode == Mode::Ask {
            "inbox-pick"
        } else {
            "inbox-title"
        }),
        Tone::Plain.bold(),
    );
    if let Some(filter) = &inbox.filter {
        title = title
            .with(" / ", Tone::Accent)
            .with(filter, Tone::Accent.bold())
            .cut(columns.saturating_sub(2));
        canvas.cursor = Some(Position::new(body.x + 3 + title.width() as u16, body.y));
    }
    let below = inbox
        .items
        .iter()
        .skip(inbox.top + usize::from(list.height))
        .filter(|item| matches!(item, Item::Run(_)))
        .count();
    let remark = [
        (below > 0).then(|| say!("inbox-more", count = below)),
        app.project.polling.then(|| say!("inbox-polling")),
        (app.candidates > 0).then(|| say!("lessons-candidates", count = app.candidates)),
    ];
    let remark = remark
        .into_iter()
        .flatten()
        .map(|phrase| locale.say(&phrase))
        .collect::<Vec<_>>()
        .join(" · ");
    canvas.frame(
        framed(body),
        Tone::Muted,
        title,
        Row::new(&remark, Tone::Muted),
    );

    if inbox.items.is_empty() {
        let nothing = match &app.project.problem {
            Some(problem) => problem.clone().and(say!("inbox-watching")),
            None if inbox.is_empty() => {
                say!("select-no-runs", path = crate::agdf::RUNS).and(say!("inbox-watching"))
            }
            None => say!("inbox-no-match"),
        };
        canvas.rows(
            list.inner(Margin::new(1, 1)),
            &Row::new(&locale.say(&nothing), Tone::Plain).wrapped(columns.saturating_sub(2)),
        );
    }
    for (at, item) in inbox
        .items
        .iter()
        .enumerate()
        .skip(inbox.top)
        .take(list.height.into())
    {
        let row = match item {
            Item::Gap => continue,
            Item::Heading(group, count) => heading(app, *group, *count),
            Item::Run(entry) => run(app, entry, columns),
        };
        let row = if at == inbox.at {
            row.padded(columns).restyled(|_| Look {
                inverse: true,
                ..Tone::Accent.bold()
            })
        } else {
            row
        };
        canvas.row(list, at - inbox.top, &row);
    }
    canvas.row(
        Rect {
            x: list.x - 1,
            width: 1,
            ..list
        },
        inbox.at.saturating_sub(inbox.top),
        &Row::new(
            if inbox.items.is_empty() { "" } else { "›" },
            Tone::Accent.bold(),
        ),
    );
    canvas.rows(
        Rect {
            y: framed(body).bottom(),
            height: 2,
            ..list
        },
        &footer(app).wrapped(columns),
    );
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

fn heading(app: &App, group: Group, count: usize) -> Row {
    let fold = match group {
        Group::Finished if app.inbox.unfolded || app.inbox.filter.is_some() => " ▾",
        Group::Finished => " ▸",
        _ => "",
    };
    Row::new(&app.locale.get(group.title_id()), tone(group).bold())
        .with(&format!(" ({count}){fold}"), Tone::Muted)
}

fn run(app: &App, entry: &Entry, columns: usize) -> Row {
    let mut right = Row::default();
    if columns >= 96 {
        right = Row::new(
            &app.locale.say(&card::step_title(entry.run.step())),
            Tone::Muted,
        )
        .cut(STEP_COLUMNS)
        .padded(STEP_COLUMNS + 2);
    }
    let marks = card::progress(&entry.run)
        .into_iter()
        .map(|(_, state)| mark(state))
        .fold(Row::default(), |row, (sign, look)| {
            row.with(sign, look).with(" ", Tone::Plain)
        });
    let marks = entry.run.swarm().map_or(marks, |swarm| {
        let reported = say!(
            "swarm-reported",
            count = swarm.tasks.len() - swarm.missing().count(),
            total = swarm.tasks.len()
        );
        Row::new(&app.locale.say(&reported), Tone::Muted).cut(12)
    });
    let gate = Row::new(
        entry.run.gate().map_or("", |gate| gate.id()),
        tone(entry.group).bold(),
    );
    let age = entry
        .since
        .map(|since| {
            app.locale
                .say(&age(app.now.as_second() - since.as_second()))
        })
        .unwrap_or_default();
    let right = right
        .then(&marks.padded(13))
        .then(&gate.padded(5))
        .with(&format!("{age:>AGE_COLUMNS$} "), Tone::Muted);
    // "UR: " in front of a title would pass for the gate, which has its own column.
    let bare = entry
        .run
        .title
        .split_once(": ")
        .filter(|(gate, _)| crate::gate::Gate::parse(gate).is_some());
    super::spread(
        Row::new("  ", Tone::Plain).with(
            bare.map_or(&entry.run.title, |(_, title)| title),
            Tone::Plain,
        ),
        &right,
        columns,
    )
}

/// In steps of five minutes, so that an idle screen is rarely drawn again.
fn age(seconds: i64) -> Phrase {
    match usize::try_from(seconds / 60).unwrap_or(0) {
        0..5 => say!("age-new"),
        minutes @ 5..60 => say!("age-minutes", count = minutes / 5 * 5),
        minutes @ 60..2880 => say!("age-hours", count = minutes / 60),
        minutes => say!("age-days", count = minutes / 1440),
    }
}

fn footer(app: &App) -> Row {
    if let Some(warning) = card::project_warnings(&app.project.catalog.surroundings) {
        return Row::new(&app.locale.say(&warning), Tone::Warning);
    }
    let Some(entry) = app.inbox.selection() else {
        return Row::default();
    };
    let state = match entry.run.verdict().reason {
        _ if app.mode == Mode::Demo
            && app.history.decisions.is_empty()
            && entry.group == Group::Waiting =>
        {
            say!("demo-guide")
        }
        Some(reason) if entry.group == Group::Blocked => reason.why(),
        _ => card::step_title(entry.run.step()),
    };
    Row::new(&entry.run.id, Tone::Muted)
        .with(" · ", Tone::Muted)
        .with(&app.locale.say(&state), Tone::Plain)
}
