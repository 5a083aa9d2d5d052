//! Draws the state. The console and the pictures both come from [`draw`].

mod canvas;
mod card;
mod dialog;
mod inbox;
mod lessons;
mod reader;

pub use canvas::Canvas;
pub use dialog::scroll_extent as dialog_scroll;

use super::{
    app::{App, Mode},
    dialog::Dialog,
    keys::{self, Binding},
    open::Pane,
};
use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    locale::Locale,
};
use ratatui::layout::{Margin, Position, Rect, Size};

const SMALLEST: Size = Size::new(40, 12);
/// From this size on, the document stands beside the card.
const SPLIT_FROM: Size = Size::new(116, 26);
const CARD_COLUMNS: u16 = 58;
/// Prose gets hard to read beyond this.
const WIDEST_CARD: u16 = 100;

/// Everything between the title line and the key bar.
fn body(app: &App) -> Rect {
    Rect::new(0, 1, app.size.width, app.size.height.saturating_sub(2))
}

fn is_split(app: &App) -> bool {
    app.size.width >= SPLIT_FROM.width && app.size.height >= SPLIT_FROM.height
}

/// The places of the card and the reader. On a narrow screen they take turns in the same place.
fn panes(app: &App, body: Rect) -> (Rect, Rect) {
    if !is_split(app) {
        return (
            Rect {
                width: body.width.min(WIDEST_CARD),
                ..body
            },
            body,
        );
    }
    (
        Rect {
            width: CARD_COLUMNS,
            ..body
        },
        Rect {
            x: CARD_COLUMNS + 1,
            width: body.width - CARD_COLUMNS - 1,
            ..body
        },
    )
}

/// The room for text in the reader.
pub fn reader_text(app: &App) -> Size {
    let text = reader::text_area(panes(app, body(app)).1);
    Size::new(text.width.max(20), text.height)
}

pub fn inbox_rows(app: &App) -> usize {
    inbox::list_area(body(app)).height.into()
}

/// The card that would take an approval cannot be shown whole.
pub fn too_small(app: &App) -> bool {
    let cramped = |open| !card::fits(app, open, panes(app, body(app)).0);
    app.size.width < SMALLEST.width
        || app.size.height < SMALLEST.height
        || app.open.as_ref().is_some_and(cramped)
}

pub fn draw(app: &App) -> Canvas {
    let screen = Rect::from((Position::ORIGIN, app.size));
    let mut canvas = Canvas::new(screen);
    if too_small(app) {
        let size = say!(
            "console-too-small",
            columns = usize::from(screen.width),
            rows = usize::from(screen.height)
        );
        canvas.rows(
            screen,
            &Row::new(&app.locale.say(&size), Tone::Warning).wrapped(screen.width.into()),
        );
        return canvas;
    }
    let inset = screen.inner(Margin::new(1, 0));
    canvas.row(inset, 0, &title_line(app, inset.width.into()));
    let status = status(app, inset.width.into());
    let above = Rect {
        height: body(app).height - status.len() as u16,
        ..body(app)
    };
    match &app.open {
        None => inbox::draw(&mut canvas, app, body(app)),
        Some(open) if is_split(app) => {
            let (card, reader) = panes(app, above);
            card::draw(&mut canvas, app, open, card);
            reader::draw(&mut canvas, app, open, reader);
        }
        Some(open) if open.pane == Pane::Reader => reader::draw(&mut canvas, app, open, above),
        Some(open) => {
            let used = card::draw(&mut canvas, app, open, panes(app, above).0) + 1;
            // A tall window has room for the start of the document as well.
            if above.height >= used + 7 {
                reader::draw(
                    &mut canvas,
                    app,
                    open,
                    Rect {
                        y: above.y + used,
                        height: above.height - used,
                        ..above
                    },
                );
            }
        }
    }
    dialog::draw(&mut canvas, app, body(app));
    let status_area = Rect {
        y: above.bottom(),
        height: status.len() as u16,
        ..inset
    };
    canvas.clear(Rect {
        x: 0,
        width: screen.width,
        ..status_area
    });
    canvas.rows(status_area, &status);
    if let (Some(Dialog::Search(_)), Some(line)) = (&app.dialog, status.first()) {
        canvas.cursor = Some(Position::new(inset.x + line.width() as u16, status_area.y));
    }
    canvas.row(
        inset,
        usize::from(screen.height) - 1,
        &key_bar(app, inset.width.into()),
    );
    canvas
}

/// `left` and `right` at the two ends of a line. The left one gives way.
fn spread(left: Row, right: &Row, columns: usize) -> Row {
    let room = columns.saturating_sub(right.width());
    left.cut(room.saturating_sub(2)).padded(room).then(right)
}

fn title_line(app: &App, columns: usize) -> Row {
    let mut left = Row::new("gatecard", Tone::Accent.bold())
        .with(" · ", Tone::Muted)
        .with(&app.project_name, Tone::Plain);
    if app.mode == Mode::Demo {
        left = left
            .with(" · ", Tone::Muted)
            .with(&app.locale.get("demo-label"), Tone::Warning);
    }
    let count = app.inbox.waiting_count();
    let right = if app.project.loading {
        say!("console-loading")
    } else {
        say!("console-waiting", count = count)
    };
    spread(
        left,
        &Row::new(
            &app.locale.say(&right),
            if count > 0 { Tone::Good } else { Tone::Muted },
        ),
        columns,
    )
}

/// The lines above the key bar: a search field, progress, or what just happened.
fn status(app: &App, columns: usize) -> Vec<Row> {
    let busy = |id| {
        Row::new(["◐ ", "◓ ", "◑ ", "◒ "][app.ticks % 4], Tone::Accent)
            .with(&app.locale.get(id), Tone::Accent)
    };
    let row = match (&app.dialog, &app.flash) {
        (Some(Dialog::Search(query)), _) => {
            return vec![
                Row::new("/", Tone::Accent)
                    .with(query, Tone::Plain)
                    .cut(columns),
            ];
        }
        (Some(Dialog::Writing), _) => busy(if app.quit_after_write {
            "busy-quitting"
        } else {
            "busy-writing"
        }),
        (Some(Dialog::Preparing { .. }), _) => busy("busy-preparing"),
        (_, Some((tone, phrase))) => Row::new(&app.locale.say(phrase), tone.bold()),
        _ if app.is_busy() => busy("busy-checking"),
        _ => {
            // On a narrow screen the card is out of sight while the person reads.
            let reading = app
                .open
                .as_ref()
                .filter(|open| open.pane == Pane::Reader && !is_split(app));
            let Some(notice) = reading.and_then(|open| open.review.change_notice()) else {
                return Vec::new();
            };
            Row::new(&app.locale.say(&notice), Tone::Warning)
        }
    };
    row.wrapped(columns).into_iter().take(4).collect()
}

fn key_name(binding: &Binding, locale: &Locale) -> String {
    binding.shown.replace("Ctrl", &locale.get("key-ctrl"))
}

fn key_bar(app: &App, columns: usize) -> Row {
    let append = |bar: &Row, binding: &Binding| {
        let bar = bar
            .clone()
            .with(if bar.is_empty() { "" } else { "  " }, Tone::Plain)
            .with(&key_name(binding, &app.locale), Tone::Accent.bold());
        bar.with(" ", Tone::Plain)
            .with(&app.locale.get(binding.label), Tone::Muted)
    };
    let always = keys::ALWAYS
        .iter()
        .filter(|_| !app.is_typing())
        .fold(Row::default(), |bar, binding| append(&bar, binding));
    let mut bar = Row::default();
    for binding in app.bindings().into_iter().flatten() {
        let longer = append(&bar, binding);
        if longer.width() + always.width() + 2 > columns {
            break;
        }
        bar = longer;
    }
    spread(bar, &always, columns)
}
