//! Dialogs: a frame in the middle, a body that may scroll, and a foot that never does.

use super::{Canvas, card::notice_sign, key_name};
use crate::{
    base::{
        Phrase, say,
        text::{Look, Row, Tone},
    },
    gate::Answer,
    locale::Locale,
    present::{
        card::{self, Notice},
        document::Layout,
        log,
    },
    review::WithNotes,
    tui::{
        app::App,
        dialog::{Confirm, Dialog, Editor},
        keys,
        open::OpenRun,
        pages,
    },
};
use ratatui::{
    layout::{Margin, Position, Rect},
    widgets::Widget,
};

const WIDEST: u16 = 92;
const EDITOR_LINES: usize = 6;

#[derive(Default)]
struct Panel<'a> {
    title: String,
    tone: Tone,
    body: Vec<Row>,
    foot: Vec<Row>,
    editor: Option<&'a Editor>,
    /// The line of the foot at whose end the cursor stands.
    field: Option<usize>,
    /// The line of the body that has to stay in view.
    selected: Option<usize>,
}

impl Panel<'_> {
    fn fixed_lines(&self) -> usize {
        2 + self.foot.len() + self.editor.map_or(0, |_| EDITOR_LINES)
    }

    fn page(&self, area: Rect) -> usize {
        self.body
            .len()
            .min(usize::from(area.height).saturating_sub(self.fixed_lines()))
    }
}

fn width(area: Rect) -> u16 {
    area.width.saturating_sub(4).min(WIDEST)
}

/// How many scroll positions the dialog has, and how many lines show at once.
pub fn scroll_extent(app: &App) -> (usize, usize) {
    let area = super::body(app);
    panel(app, area).map_or((1, 1), |panel| {
        (panel.body.len() - panel.page(area) + 1, panel.page(area))
    })
}

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let (Some(dialog), Some(panel)) = (&app.dialog, panel(app, area)) else {
        return;
    };
    let page = panel.page(area);
    let wanted = panel.selected.map_or(dialog.scroll().unwrap_or(0), |line| {
        line.saturating_sub(page / 2)
    });
    let top = wanted.min(panel.body.len() - page);
    let height = (page + panel.fixed_lines()).min(area.height.into()) as u16;
    let frame = Rect::new(
        area.x + (area.width - width(area)) / 2,
        area.y + (area.height - height) / 2,
        width(area),
        height,
    );
    let inner = frame.inner(Margin::new(2, 1));
    let hidden = panel.body.len() - page - top;
    let more = if hidden > 0 {
        Row::new(
            &app.locale.say(&say!("dialog-more", count = hidden)),
            Tone::Warning,
        )
    } else {
        Row::default()
    };

    canvas.fade();
    canvas.cursor = None;
    canvas.clear(frame.outer(Margin::new(2, 0)));
    canvas.frame(
        frame,
        panel.tone,
        Row::new(&panel.title, panel.tone.bold()),
        more,
    );
    canvas.rows(inner, panel.body[top..top + page].iter().chain(&panel.foot));
    if let Some((line, row)) = panel
        .field
        .and_then(|line| Some((line, panel.foot.get(line)?)))
    {
        canvas.cursor = Some(Position::new(
            inner.x + row.width() as u16,
            inner.y + (page + line) as u16,
        ));
    }
    if let Some(editor) = panel.editor {
        let used = (page + panel.foot.len()) as u16;
        editor.area.render(
            Rect {
                y: inner.y + used,
                height: inner.height.saturating_sub(used),
                ..inner
            },
            &mut canvas.cells,
        );
    }
}

fn panel(app: &App, area: Rect) -> Option<Panel<'_>> {
    let (locale, columns) = (&*app.locale, usize::from(width(area)).saturating_sub(4));
    let said = |phrase: &Phrase, tone: Tone| Row::new(&locale.say(phrase), tone).wrapped(columns);
    let titled = |title: Phrase, body| Panel {
        title: locale.say(&title),
        tone: Tone::Accent,
        body,
        ..Panel::default()
    };
    let summaries = |open: &OpenRun, general: bool| {
        let notes = open
            .review
            .notes()
            .into_iter()
            .filter(|note| general || note.anchor != crate::model::Anchor::Review);
        notes
            .map(|note| {
                Row::new("✎ ", Tone::Accent)
                    .then(&pages::note_summary(&note, locale))
                    .cut(columns)
            })
            .collect::<Vec<_>>()
    };
    let prompt = |phrase: Phrase| {
        [
            vec![Row::default()],
            said(&phrase, Tone::Plain),
            vec![Row::new(&"─".repeat(columns), Tone::Muted)],
        ]
        .concat()
    };
    Some(match app.dialog.as_ref()? {
        Dialog::Search(_) | Dialog::Preparing { .. } | Dialog::Writing => return None,
        Dialog::Help { .. } => titled(say!("help-title"), help(app, columns)),
        Dialog::Log { .. } => titled(
            say!("page-history"),
            log::rows(
                app.project
                    .catalog
                    .runs()
                    .map(|run| &**run)
                    .filter(|run| run.is_active()),
                &app.history,
                None,
                locale,
                columns,
            ),
        ),
        Dialog::Message { .. } => titled(
            say!("console-message-title"),
            app.message()?
                .lines()
                .flat_map(|line| Row::new(line, Tone::Plain).wrapped(columns))
                .collect(),
        ),
        Dialog::Problem { problem, .. } => Panel {
            tone: Tone::Warning,
            ..titled(say!("console-problem-title"), said(problem, Tone::Plain))
        },
        Dialog::Pick { title, items, at } => {
            let row = |(number, (row, _)): (usize, &(Row, _))| {
                let row = Row::new(if number == *at { "› " } else { "  " }, Tone::Plain)
                    .then(row)
                    .cut(columns);
                if number == *at {
                    row.padded(columns).restyled(|_| Look {
                        inverse: true,
                        ..Tone::Accent.bold()
                    })
                } else {
                    row
                }
            };
            Panel {
                selected: Some(*at),
                ..titled(
                    Phrase::new(*title),
                    items.iter().enumerate().map(row).collect(),
                )
            }
        }
        Dialog::Lessons { lessons, at } => {
            let open = app.open.as_ref()?;
            let mut panel = titled(
                say!("lessons-title", gate = open.review.run.gate()?),
                Vec::new(),
            );
            for (number, lesson) in lessons.iter().enumerate() {
                let chosen = number == *at;
                panel.selected = panel.selected.or(chosen.then_some(panel.body.len()));
                let lead = Row::new(if chosen { "› " } else { "  " }, Tone::Accent.bold())
                    .then(&super::lessons::tick(open, lesson));
                panel.body.extend(
                    Row::new(
                        &lesson.text,
                        Look {
                            bold: chosen,
                            ..Look::default()
                        },
                    )
                    .hanging(&lead, columns),
                );
            }
            Panel {
                foot: [
                    vec![Row::default()],
                    said(&say!("lessons-about-votes"), Tone::Muted),
                ]
                .concat(),
                ..panel
            }
        }
        Dialog::Note(editor) => {
            let quote = editor.note.anchor.quote().into_iter().flat_map(|quote| {
                Row::new(quote, Tone::Plain).hanging(&Row::new("▎ ", Tone::Muted), columns)
            });
            let panel = titled(card::place_label(&editor.note.anchor), quote.collect());
            let foot = prompt(say!("note-prompt")).split_off(usize::from(panel.body.is_empty()));
            Panel {
                foot,
                editor: Some(editor),
                title: panel.title.trim_end_matches(':').to_owned(),
                ..panel
            }
        }
        Dialog::SendBack {
            answer,
            shown,
            editor,
        } => {
            let (gate, open) = (shown.ready()?, app.open.as_ref()?);
            let (title, about, ask) = match answer {
                Answer::Decline if shown.is_swarm() => (
                    say!("decline-title"),
                    say!("swarm-decline-about"),
                    say!("decline-prompt"),
                ),
                Answer::Decline => (
                    say!("decline-title"),
                    say!("decline-about"),
                    say!("decline-prompt"),
                ),
                _ => (
                    say!("revise-title"),
                    say!("revise-about"),
                    say!("revise-prompt"),
                ),
            };
            let outdated = (shown.version != open.review.run.version)
                .then(|| said(&say!("revise-outdated"), Tone::Warning));
            let body = [
                outdated.unwrap_or_else(|| said(&about, Tone::Plain)),
                summaries(open, false),
            ]
            .concat();
            Panel {
                foot: prompt(ask),
                editor: Some(editor),
                ..titled(title.with("gate", gate), body)
            }
        }
        Dialog::PassNotes => {
            let notes = summaries(app.open.as_ref()?, true);
            titled(
                say!("pass-title"),
                [
                    said(&say!("pass-question", count = notes.len()), Tone::Plain),
                    vec![Row::default()],
                    notes,
                    vec![Row::default()],
                    said(&say!("pass-keys"), Tone::Muted),
                ]
                .concat(),
            )
        }
        Dialog::Confirm(confirm) => confirmation(confirm, app.open.as_ref()?, locale, columns)?,
    })
}

fn confirmation(
    confirm: &Confirm,
    open: &OpenRun,
    locale: &Locale,
    columns: usize,
) -> Option<Panel<'static>> {
    let (run, gate) = (open.review.bound(), open.review.bound().ready()?);
    let said = |phrase: Phrase, tone: Tone| Row::new(&locale.say(&phrase), tone).wrapped(columns);
    let mut page = Layout::default();
    for phrase in card::record_summary(run, gate) {
        page.push(said(phrase, Tone::Plain));
    }
    if confirm.with_notes == WithNotes::Yes {
        page.push(said(
            say!("confirm-with-notes", count = open.review.notes().len()),
            Tone::Plain,
        ));
    }
    page.gap();
    let warnings = card::notices(&open.review, None)
        .into_iter()
        .filter(|notice| notice.tone == Tone::Warning);
    page.push(warnings.flat_map(|notice: Notice| {
        Row::new(&locale.say(&notice.phrase), notice.tone).hanging(&notice_sign(&notice), columns)
    }));
    if let Some(presented) = &confirm.presented {
        page.gap();
        page.push(said(say!("confirm-presentation"), Tone::Muted));
        page.push(
            Layout::rendered(&presented.text, columns.saturating_sub(2))
                .lines
                .iter()
                .map(|line| Row::new("▎ ", Tone::Muted).then(&line.row)),
        );
    }
    page.lines.pop_if(|line| line.row.is_empty());

    let mut foot = vec![Row::new(&"─".repeat(columns), Tone::Muted)];
    foot.extend(confirm.complaint.clone().map_or_else(
        || said(say!("confirm-prompt", gate = gate), Tone::Plain),
        |complaint| said(complaint, Tone::Bad),
    ));
    foot.push(Row::new(&confirm.value(), Tone::Code.bold()).cut(columns));
    let body = page.lines.into_iter().map(|line| line.row).collect();
    Some(Panel {
        title: locale.say(&say!("confirm-title", gate = gate)),
        tone: Tone::Good,
        body,
        field: Some(foot.len() - 1),
        foot,
        ..Panel::default()
    })
}

fn help(app: &App, columns: usize) -> Vec<Row> {
    let mut groups: [(&str, &[&[keys::Binding]]); 4] = [
        (
            "help-card",
            &[
                keys::OPTIONS,
                keys::CARD,
                keys::TAKE_UP,
                keys::COPY,
                keys::KEEP_LESSON,
                keys::LESSONS,
            ],
        ),
        (
            "help-reader",
            &[keys::MOTION, keys::READER, keys::READER_MORE],
        ),
        ("help-run", &[keys::CHANGES, keys::RUN, keys::ALWAYS]),
        ("inbox-title", &[keys::INBOX]),
    ];
    if app.open.is_none() {
        groups.rotate_right(1);
    }
    let across = (columns / 34).max(1);
    let mut page = Layout::default();
    page.push(Row::new(&app.locale.get("help-promise"), Tone::Plain).wrapped(columns));
    for (title, lists) in groups {
        page.gap();
        page.push([Row::new(&app.locale.get(title), Tone::Plain.bold())]);
        let entry = |binding: &keys::Binding| {
            Row::new(&key_name(binding, &app.locale), Tone::Accent.bold())
                .padded(11)
                .with(&app.locale.get(binding.label), Tone::Plain)
        };
        let entries: Vec<_> = lists.iter().copied().flatten().map(entry).collect();
        page.push(entries.chunks(across).map(|line| {
            line.iter().fold(Row::default(), |row, entry| {
                row.then(&entry.clone().cut(columns / across).padded(columns / across))
            })
        }));
    }
    page.lines.into_iter().map(|line| line.row).collect()
}
