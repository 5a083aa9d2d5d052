//! What the reader shows: a document with its notes, the changes, the details or the history.

use super::{open::OpenRun, reader::Content};
use crate::{
    agdf::Declared,
    approve::Clearance,
    base::{
        Phrase, say,
        text::{Look, Row, Tone, excerpt},
    },
    locale::Locale,
    model::{Anchor, History, Note},
    present::{
        card::{self, Inspection, Since},
        document::{Heading, Layout, Line, diff},
        log,
    },
};

/// Of a longer document, only this many bytes are laid out for its first frame.
const OPENING: usize = 6000;

/// The layout, and whether it is whole.
pub fn layout(
    open: &OpenRun,
    columns: usize,
    history: &History,
    locale: &Locale,
) -> (Layout, bool) {
    let mut page = Page {
        layout: Layout::default(),
        columns,
        locale,
    };
    let run = &*open.review.run;
    match (&open.reader.content, open.file()) {
        (_, Some((path, text)))
            if text.len() > OPENING
                && open.reader.layout.lines.is_empty()
                && open.reader.cursor == 0 =>
        {
            page.document(path, &text[..text.floor_char_boundary(OPENING)], open);
            return (page.layout, false);
        }
        (_, Some((path, text))) => page.document(path, &text, open),
        (Content::Document(path) | Content::File { path, .. }, None) => page.say(
            &run.sources
                .error(path)
                .map_or_else(|| say!("reader-gone"), |error| error.phrase(path)),
            Tone::Warning,
        ),
        (Content::Overview, _) => page.overview(open),
        (Content::Changes, _) => page.changes(open),
        (Content::Details, _) => page.details(open, history),
        (Content::History, _) => page.layout.push(log::rows(
            std::iter::once(&**run),
            history,
            Some(&run.id),
            locale,
            columns,
        )),
    }
    (page.layout, true)
}

/// Every file of the run, for picking one.
pub fn documents(review: &Inspection, locale: &Locale) -> Vec<(Row, Content)> {
    let run = &*review.run;
    let own = locale.get("reader-run-file");
    let files: Vec<_> = run
        .documents
        .iter()
        .map(|document| (kind_name(&document.kind, locale), &document.path))
        .chain((!run.is_swarm()).then_some((own, &run.file)))
        .collect();
    let widest = files
        .iter()
        .map(|(kind, _)| crate::base::text::width(kind))
        .max()
        .unwrap_or(0)
        .min(28);
    let item = |(kind, path): (String, &crate::model::ProjectPath)| {
        let remark = if !run.sources.was_read(path) {
            locale.get("reader-absent")
        } else if review
            .comparisons
            .iter()
            .any(|comparison| comparison.path == *path)
        {
            locale.get("reader-changed")
        } else {
            String::new()
        };
        let row = Row::new(&kind, Tone::Plain)
            .cut(widest)
            .padded(widest + 2)
            .with(card::file_name(path), Tone::Muted)
            .with("  ", Tone::Plain);
        (
            row.with(&remark, Tone::Warning),
            Content::Document(path.to_string()),
        )
    };
    let overview = run.swarm().map(|_| {
        (
            Row::new(&locale.get("page-overview"), Tone::Plain),
            Content::Overview,
        )
    });
    overview
        .into_iter()
        .chain(files.into_iter().map(item))
        .collect()
}

/// AGDF's steps have names in each language. Gate ids and the types that agents invent stay as they are.
fn kind_name(kind: &str, locale: &Locale) -> String {
    let step = crate::gate::Step::parse(kind).filter(|step| step.gate().is_none());
    step.map_or_else(
        || kind.to_owned(),
        |step| locale.say(&card::step_title(Some(step))),
    )
}

pub fn note_summary(note: &Note, locale: &Locale) -> Row {
    Row::new(&locale.say(&card::place_label(&note.anchor)), Tone::Muted)
        .with(" ", Tone::Plain)
        .with(&excerpt(&note.text, 200), Tone::Plain)
}

fn note_rows(note: &Note, indent: usize, columns: usize) -> Vec<Row> {
    let look = Look {
        italic: true,
        ..Tone::Accent.into()
    };
    let lead = |number| {
        Row::default()
            .padded(indent)
            .with(if number == 0 { "✎ " } else { "  " }, Tone::Accent.bold())
    };
    note.text
        .trim()
        .lines()
        .enumerate()
        .flat_map(|(number, line)| Row::new(line, look).hanging(&lead(number), columns))
        .collect()
}

struct Page<'a> {
    layout: Layout,
    columns: usize,
    locale: &'a Locale,
}

impl Page<'_> {
    fn say(&mut self, phrase: &Phrase, look: impl Into<Look>) {
        self.layout
            .push(Row::new(&self.locale.say(phrase), look).wrapped(self.columns));
    }

    fn heading(&mut self, phrase: &Phrase) {
        self.layout.gap();
        self.layout.outline.push(Heading {
            level: 1,
            title: self.locale.say(phrase),
            at: self.layout.lines.len(),
        });
        self.say(phrase, Tone::Accent.bold());
    }

    /// A heading and its bullets, or the word that there are none.
    fn list(&mut self, title: &Phrase, entries: Vec<Row>) {
        self.heading(title);
        if entries.is_empty() {
            self.say(&say!("details-none"), Tone::Muted);
        }
        let columns = self.columns;
        self.layout.push(
            entries
                .iter()
                .flat_map(|entry| entry.hanging(&Row::new("• ", Tone::Muted), columns)),
        );
    }

    fn document(&mut self, path: &str, text: &str, open: &OpenRun) {
        let markdown = path.to_lowercase().ends_with(".md");
        self.layout = if markdown && !open.reader.raw {
            Layout::rendered(text, self.columns)
        } else {
            Layout::raw(text, self.columns)
        };
        if self.layout.lines.is_empty() {
            self.say(&say!("reader-empty"), Tone::Warning);
        }
        self.notes(open, |place| {
            place
                .passage()
                .filter(|passage| passage.path == path)?
                .find(text)
        });
    }

    fn overview(&mut self, open: &OpenRun) {
        let Some(swarm) = open.review.run.swarm() else {
            return;
        };
        self.layout = card::overview(swarm, self.locale, self.columns);
        self.notes(open, |place| {
            swarm
                .tasks
                .iter()
                .position(|task| matches!(place, Anchor::Task { id, .. } if *id == task.request.id))
                .map(|at| at + 1)
        });
    }

    /// Puts each draft under the last line of the source that its place leads to.
    fn notes(&mut self, open: &OpenRun, source_of: impl Fn(&Anchor) -> Option<usize>) {
        for note in open.review.drafts() {
            let Some(source) = source_of(&note.anchor) else {
                continue;
            };
            let above = self
                .layout
                .lines
                .iter()
                .enumerate()
                .filter(|(_, line)| (1..=source).contains(&line.source));
            let at = above
                .max_by_key(|(_, line)| line.source)
                .map_or(0, |(last, _)| last + 1);
            let rows = note_rows(note, 0, self.columns);
            self.layout
                .outline
                .iter_mut()
                .filter(|heading| heading.at >= at)
                .for_each(|heading| heading.at += rows.len());
            self.layout
                .lines
                .splice(at..at, rows.into_iter().map(|row| Line { row, source }));
        }
    }

    fn changes(&mut self, open: &OpenRun) {
        let run = &*open.review.run;
        let text_in = |run: &crate::project::OpenedRun, path: &str| {
            run.text(path).map(|text| text.into_owned())
        };
        let mut comparisons: Vec<_> = open.review.comparisons.iter().collect();
        comparisons.sort_by_key(|comparison| !matches!(comparison.since, Since::Decision(_)));
        for comparison in &comparisons {
            let (title, notes) = match &comparison.since {
                Since::Approval(gate) => (say!("changed-since-approval", gate = *gate), &[][..]),
                Since::Decision(notes) => (say!("changed-since-decision"), &notes[..]),
                Since::Seen => (say!("changed-since-seen"), &[][..]),
            };
            self.heading(&title.with("file", card::file_name(&comparison.path)));
            match &comparison.old {
                Some(old) => self.difference(
                    old,
                    &text_in(run, &comparison.path).unwrap_or_default(),
                    &comparison.path,
                    notes,
                ),
                None => self.say(&say!("changes-old-unknown"), Tone::Warning),
            }
        }
        // What has changed under the open card and is not covered above: the run file, and files new to the run.
        for path in open.review.changed().iter().filter(|path| {
            comparisons
                .iter()
                .all(|comparison| comparison.path != **path)
        }) {
            self.heading(&say!(
                "changed-while-open",
                file = card::file_name(path),
                more = 0
            ));
            self.difference(
                &text_in(open.review.bound(), path).unwrap_or_default(),
                &text_in(run, path).unwrap_or_default(),
                path,
                &[],
            );
        }
        if self.layout.lines.is_empty() {
            self.say(&say!("changes-none"), Tone::Muted);
        }
    }

    /// Each note stands under the change to its line. The general note and those on untouched lines come first.
    fn difference(&mut self, old: &str, new: &str, path: &str, notes: &[Note]) {
        let line_of = |note: &Note| {
            note.anchor
                .passage()
                .filter(|place| place.path == path)
                .and_then(|place| place.find(old))
        };
        let mut left: Vec<_> = notes.iter().map(|note| (line_of(note), note)).collect();
        let hunks = diff::hunks(old, new);
        let is_changed = |line: &Option<usize>| {
            line.is_some()
                && hunks
                    .iter()
                    .flatten()
                    .any(|change| change.old == *line && change.new.is_none())
        };
        let apart: Vec<_> = left.extract_if(.., |(line, _)| !is_changed(line)).collect();
        for (line, note) in apart
            .into_iter()
            .filter(|(_, note)| note.anchor.passage().is_none_or(|place| place.path == path))
        {
            self.layout.gap();
            let label = card::place_label(&note.anchor);
            let untouched = line.is_some() && matches!(note.anchor, Anchor::Line(_));
            self.say(
                &if untouched {
                    label.and(say!("changes-line-untouched"))
                } else {
                    label
                },
                if untouched {
                    Tone::Warning
                } else {
                    Tone::Muted
                },
            );
            let quote = note.anchor.quote().into_iter().flat_map(|quote| {
                Row::new(quote, Tone::Muted).hanging(&Row::new("▎ ", Tone::Muted), self.columns)
            });
            self.layout.push(
                quote
                    .chain(note_rows(note, 0, self.columns))
                    .collect::<Vec<_>>(),
            );
        }
        if hunks.is_empty() {
            self.say(&say!("changes-same-text"), Tone::Muted);
        }
        for hunk in hunks {
            self.layout.gap();
            let mut due = Vec::new();
            for change in hunk {
                if change.old.is_some() && change.new.is_some() {
                    self.layout.push(due.drain(..));
                }
                let number = change.new.or(change.old).unwrap_or(0);
                self.layout.push(change.row.hanging(
                    &Row::new(&format!("{number:>4} "), Tone::Muted).then(&change.sign),
                    self.columns,
                ));
                let answered = left.extract_if(.., |(line, _)| {
                    line.is_some() && *line == change.old && change.new.is_none()
                });
                due.extend(answered.flat_map(|(_, note)| note_rows(note, 5, self.columns)));
            }
            self.layout.push(due);
        }
    }

    fn details(&mut self, open: &OpenRun, history: &History) {
        let (run, locale) = (&*open.review.run, self.locale);
        let said = |phrase: &Phrase, tone: Tone| Row::new(&locale.say(phrase), tone);
        let notices = card::notices(&open.review, history.sent_back(run));
        let notices: Vec<_> = open
            .review
            .withheld()
            .iter()
            .map(|cause| said(cause, Tone::Warning))
            .chain(
                notices
                    .iter()
                    .map(|notice| said(&notice.phrase, notice.tone)),
            )
            .collect();
        if !notices.is_empty() {
            self.list(&say!("details-notices"), notices);
        }
        let finding = |reason: &crate::gate::Reason, detail: Phrase| {
            said(&reason.why().and(detail).and(reason.fix()), Tone::Plain)
                .with(&format!(" ({})", reason.code()), Tone::Muted)
        };
        let mut findings: Vec<_> = run
            .findings()
            .take(200)
            .map(|found| finding(&found.reason, found.detail.clone()))
            .collect();
        if let (Some(reason), true) = (&open.review.verdict().reason, findings.is_empty()) {
            findings.push(match &open.review.clearance {
                Clearance::Withheld { advice, .. } => {
                    finding(reason, say!("agdf-said", text = advice))
                }
                _ => finding(reason, say!("in-file", path = &run.file)),
            });
        }
        self.list(&say!("details-findings"), findings);
        if let Some(swarm) = run.swarm() {
            let warnings = swarm
                .problems
                .iter()
                .filter(|problem| problem.weight == crate::swarm::Weight::Warning);
            return self.list(
                &say!("swarm-warnings"),
                warnings
                    .map(|problem| said(&problem.phrase(), Tone::Plain))
                    .collect(),
            );
        }
        let declared = |entry: &Declared| {
            let more = [&entry.impact, &entry.next_step]
                .into_iter()
                .filter(|part| !part.is_empty());
            more.fold(Row::new(&entry.text, Tone::Plain), |row, part| {
                row.with(&format!(" · {part}"), Tone::Muted)
            })
        };
        self.list(
            &say!("details-risks"),
            run.agdf()
                .into_iter()
                .flat_map(|state| &state.remarks.risks)
                .map(declared)
                .collect(),
        );
        self.list(
            &say!("details-evidence"),
            run.agdf()
                .into_iter()
                .flat_map(|state| &state.remarks.missing_evidence)
                .map(declared)
                .collect(),
        );
        let document = |kind: &str, path: &str, status: &str| {
            Row::new(&kind_name(kind, locale), Tone::Plain)
                .with(&format!("  {status}  {path}"), Tone::Muted)
        };
        self.list(
            &say!("pick-document"),
            run.documents
                .iter()
                .map(|each| document(&each.kind, &each.path, &each.status))
                .collect(),
        );
        let revision = run.revision.map(|number| {
            say!(
                "details-revision",
                number = number.to_string(),
                id = &run.revision_id
            )
        });
        self.list(
            &say!("reader-run-file"),
            std::iter::once(Row::new(&run.file, Tone::Plain))
                .chain(revision.map(|phrase| said(&phrase, Tone::Plain)))
                .collect(),
        );
    }
}
