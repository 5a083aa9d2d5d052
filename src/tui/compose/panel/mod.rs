//! A dialog as a panel: a body that may scroll, and a foot that never does.

mod notes;

use crate::{
    base::{
        Phrase, say,
        text::{Look, Row, Tone},
    },
    playbook::Lesson,
    present::{card, document::Layout},
    review::{Signing, WithNotes},
    tui::{
        compose::{
            actions, geometry, help,
            pieces::{self, notice_symbol, quote_bar},
        },
        keymap::Action,
        state::{Confirm, Dialog, Finder, Found, NoteEditor, State, Text},
    },
};
use ratatui::layout::Size;
use std::borrow::Cow;

const FRAME_LINES: usize = 2;
const EDITOR_LINES: usize = 6;

pub struct Panel<'a> {
    pub title: String,
    pub tone: Tone,
    pub body: Cow<'a, [Row]>,
    pub foot: Vec<Row>,
    pub field: Field<'a>,
    view: Viewpoint,
}

/// Where the person types.
pub enum Field<'a> {
    None,
    /// The field stands at the end of the foot's last line.
    EndOfFoot,
    /// The editor stands under the foot.
    Editor(&'a NoteEditor),
}

/// Which part of the body is wanted on screen.
enum Viewpoint {
    From(usize),
    Around(usize),
}

/// How far the open dialog scrolls.
pub struct Extent {
    pub positions: usize,
    /// How many lines show at once.
    pub page: usize,
}

impl Panel<'_> {
    pub fn fixed_lines(&self) -> usize {
        match self.field {
            Field::Editor(_) => FRAME_LINES + self.foot.len() + EDITOR_LINES,
            Field::None | Field::EndOfFoot => FRAME_LINES + self.foot.len(),
        }
    }

    /// How many lines of the body show in a window of this size.
    pub fn page(&self, size: Size) -> usize {
        let room = usize::from(geometry::body(size).height).saturating_sub(self.fixed_lines());
        self.body.len().min(room)
    }

    /// The first of those lines.
    pub fn top(&self, size: Size) -> usize {
        let page = self.page(size);
        let wanted = match self.view {
            Viewpoint::From(line) => line,
            Viewpoint::Around(line) => line.saturating_sub(page / 2),
        };
        wanted.min(self.body.len() - page)
    }
}

pub fn extent(state: &State) -> Extent {
    let Some(panel) = panel(state) else {
        return Extent {
            positions: 1,
            page: 1,
        };
    };
    let page = panel.page(state.size);
    Extent {
        positions: panel.body.len() - page + 1,
        page,
    }
}

/// Returns the open dialog's panel. Some dialogs have none, and take only the status line.
pub fn panel(state: &State) -> Option<Panel<'_>> {
    let composer = Composer {
        state,
        columns: geometry::dialog_columns(state.size),
    };
    match state.dialog.as_ref()? {
        Dialog::Search(_) | Dialog::Preparing(_) | Dialog::Writing => None,
        Dialog::Text { text, scroll } => {
            let mut panel = composer.text(text)?;
            panel.view = Viewpoint::From(*scroll);
            Some(panel)
        }
        Dialog::Pick { title, items, at } => {
            let rows = items.iter().map(|(row, _)| row.clone());
            Some(composer.pick(title, rows, *at))
        }
        Dialog::Find(finder) => composer.finder(finder),
        Dialog::Lessons { lessons, at } => composer.lessons(lessons, *at),
        Dialog::Note(editor) => Some(composer.note(editor)),
        Dialog::SendBack(send_back) => composer.send_back(send_back),
        Dialog::SendNotes(editor) => composer.send_notes(editor),
        Dialog::Sure(deed) => composer.sure(deed),
        Dialog::PassNotes => composer.pass_notes(),
        Dialog::Confirm(confirm) => composer.confirmation(confirm),
    }
}

struct Composer<'a> {
    state: &'a State,
    columns: usize,
}

impl<'a> Composer<'a> {
    fn titled(&self, title: &Phrase, body: impl Into<Cow<'a, [Row]>>) -> Panel<'a> {
        Panel {
            title: self.state.locale.say(title),
            tone: Tone::Accent,
            body: body.into(),
            foot: Vec::new(),
            field: Field::None,
            view: Viewpoint::From(0),
        }
    }

    fn said(&self, phrase: &Phrase, tone: Tone) -> Vec<Row> {
        self.state.said(phrase, tone).wrapped(self.columns)
    }

    fn rule(&self) -> Row {
        Row::new(&"─".repeat(self.columns), Tone::Muted)
    }

    fn text(&self, text: &Text) -> Option<Panel<'a>> {
        let state = self.state;
        match text {
            Text::Help => Some(self.titled(&say!("help-title"), help::rows(state, self.columns))),
            Text::Log => Some(self.titled(&say!("page-history"), &state.log.as_ref()?.0)),
            Text::Message => {
                // The run can lose its approval while the dialog is open.
                let message = match state.message() {
                    Ok((message, _)) => message,
                    Err(why_not) => state.locale.say(&why_not),
                };
                let mut rows = Vec::new();
                for line in message.lines() {
                    rows.extend(Row::new(line, Tone::Plain).wrapped(self.columns));
                }
                Some(self.titled(&say!("console-message-title"), rows))
            }
            Text::Problem(problem) => {
                let rows = self.said(problem, Tone::Plain);
                let mut panel = self.titled(&say!("console-problem-title"), rows);
                panel.tone = Tone::Warning;
                Some(panel)
            }
        }
    }

    fn pick(&self, title: &Phrase, items: impl Iterator<Item = Row>, at: usize) -> Panel<'a> {
        let mut rows = Vec::new();
        for (number, row) in items.enumerate() {
            rows.push(if number == at {
                let row = Row::new("› ", Tone::Plain).then(&row).cut(self.columns);
                pieces::selected(row.padded(self.columns))
            } else {
                Row::new("  ", Tone::Plain).then(&row).cut(self.columns)
            });
        }
        Panel {
            view: Viewpoint::Around(at),
            ..self.titled(title, rows)
        }
    }

    fn finder(&self, finder: &Finder) -> Option<Panel<'a>> {
        let (state, filter) = (self.state, finder.filter.as_deref().unwrap_or_default());
        let mut panel = match finder.found {
            Found::Files => {
                let code = state.open.as_ref()?.shown_code()?;
                let nodes = code.nodes(filter, &state.locale);
                let rows = nodes
                    .iter()
                    .map(|node| code.node_row(node, self.columns.saturating_sub(2)));
                let title = code.totals(&state.locale).text().to_owned();
                Panel {
                    title,
                    ..self.pick(&say!("page-code"), rows, finder.at)
                }
            }
            Found::Actions => {
                let found = actions::matching(state, filter).into_iter();
                self.pick(
                    &say!("actions-title"),
                    found.map(|it| actions::row(state, it)),
                    finder.at,
                )
            }
        };
        if panel.body.is_empty() {
            panel.body = self.said(&say!("find-nothing"), Tone::Muted).into();
        }
        if finder.filter.is_some() {
            let field = Row::new("/ ", Tone::Accent).with(filter, Tone::Plain);
            panel.foot = vec![self.rule(), field.cut(self.columns)];
            panel.field = Field::EndOfFoot;
        }
        Some(panel)
    }

    fn lessons(&self, lessons: &[Lesson], at: usize) -> Option<Panel<'a>> {
        let open = self.state.open.as_ref()?;
        let title = say!("lessons-title", gate = open.review.shown.gate()?);
        let mut panel = self.titled(&title, Vec::new());
        for (number, lesson) in lessons.iter().enumerate() {
            let (pointer, look) = if number == at {
                panel.view = Viewpoint::Around(panel.body.len());
                ("› ", Tone::Plain.bold())
            } else {
                ("  ", Look::default())
            };
            let lead = Row::new(pointer, Tone::Accent.bold()).then(&pieces::vote_box(open, lesson));
            panel
                .body
                .to_mut()
                .extend(Row::new(&lesson.text, look).hanging(&lead, self.columns));
        }
        panel.foot.push(Row::default());
        panel
            .foot
            .extend(self.said(&say!("lessons-about-votes"), Tone::Muted));
        Some(panel)
    }

    fn confirmation(&self, confirm: &Confirm) -> Option<Panel<'a>> {
        let gate = confirm.gate(&self.state.open.as_ref()?.review)?;
        let mut foot = vec![self.rule()];
        match &confirm.complaint {
            Some(complaint) => foot.extend(self.said(complaint, Tone::Bad)),
            None => {
                let key = self.state.key(Action::Record);
                foot.extend(
                    self.said(&say!("confirm-prompt", gate = gate, key = key), Tone::Plain),
                );
            }
        }
        foot.push(Row::new(&confirm.value(), Tone::Code.bold()).cut(self.columns));
        Some(Panel {
            title: self.state.locale.say(&say!("confirm-title", gate = gate)),
            tone: Tone::Good,
            body: self.what_is_confirmed(confirm)?.into(),
            foot,
            field: Field::EndOfFoot,
            view: Viewpoint::From(confirm.scroll),
        })
    }

    /// Lists what should stop the person, then what will be recorded, and what AGDF's command has presented.
    fn what_is_confirmed(&self, confirm: &Confirm) -> Option<Vec<Row>> {
        if let Some(handover) = &confirm.repeats {
            let decision = &handover.decision;
            let what = say!(
                "repeat-what",
                value = decision.gate.approval(),
                run = &decision.run_id
            );
            return Some(self.said(&what, Tone::Plain));
        }
        let open = self.state.open.as_ref()?;
        let review = &open.review;
        let mut page = Layout::default();
        page.push(self.notes_to_close(&review.shown));
        page.gap();
        let mut notices = card::notices(&review.shown);
        if review
            .situation()
            .accepts_deviations_at(review.bound_gate()?)
        {
            let phrase = say!("deviations-record");
            notices.insert(
                0,
                card::Notice {
                    tone: Tone::Warning,
                    phrase,
                },
            );
        }
        notices.extend(self.state.superseded().map(|phrase| card::Notice {
            tone: Tone::Warning,
            phrase,
        }));
        for notice in notices {
            if notice.tone == Tone::Warning {
                let row = self.state.said(&notice.phrase, notice.tone);
                page.push(row.hanging(&notice_symbol(&notice), self.columns));
            }
        }
        for phrase in [open.unseen_remark(), open.unseen_code_remark()]
            .into_iter()
            .flatten()
        {
            let remark = card::Notice {
                tone: Tone::Accent,
                phrase,
            };
            let row = self.state.said(&remark.phrase, remark.tone);
            page.push(row.hanging(&notice_symbol(&remark), self.columns));
        }
        page.gap();
        let results = review.shown.checks_to_record(review.bound_code());
        if !results.is_empty() {
            page.push(
                crate::present::checks::states(
                    &results,
                    open.running_check.as_ref(),
                    &self.state.locale,
                )
                .wrapped(self.columns),
            );
        }
        for phrase in card::record_in_brief(review, review.bound_gate()?) {
            page.push(self.said(&phrase, Tone::Plain));
        }
        if let Signing::With(signer) = &review.shown.signing {
            page.push(self.said(&signer.announcement(), Tone::Accent));
        }
        if let Some(label) = self.state.checkouts.label() {
            page.push(self.said(
                &card::record_site(review.bound().situation(), &label),
                Tone::Code,
            ));
        }
        if confirm.with_notes == WithNotes::Yes {
            let with_notes = say!("confirm-with-notes", count = review.shown.drafts().count());
            page.push(self.said(&with_notes, Tone::Plain));
        }
        if let Some(presented) = &confirm.presented {
            page.gap();
            page.push(self.said(&say!("confirm-presentation"), Tone::Muted));
            for row in Layout::rows_of(&presented.text, self.columns.saturating_sub(2)) {
                page.push([quote_bar().then(&row)]);
            }
        }
        page.lines.pop_if(|line| line.row.is_empty());
        Some(page.lines.into_iter().map(|line| line.row).collect())
    }
}
