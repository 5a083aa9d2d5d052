//! Following what the cursor's row points to: a file of the project, or an id's definition.

use super::Update;
use crate::{
    base::{
        Phrase, say,
        text::{LineIndex, Row, Tone, file_name},
    },
    present::document::{
        Place,
        links::{self, Landing, Link},
    },
    review::trace::At,
    tui::{
        message::{Content, Effect, ProjectFile, Reach, Wish, Work},
        pages::{Page, ProjectBinary, ProjectText},
        state::{OpenRun, Target},
    },
};
use std::{ops::Range, sync::Arc};

impl Update<'_> {
    pub fn follow_row(&mut self) {
        let Some(open) = &self.state.open else { return };
        let wishes = match open.reader.line().map(|line| line.place) {
            Some(Place::Task(position)) => files_of_task(open, position),
            _ => links_in_row(open),
        };
        let definitions = id_targets(open);
        let cursor = open.reader.cursor;
        if let Some(url) = open.reader.urls_in(cursor..cursor + 1).pop()
            && wishes.iter().all(|wish| wish.paths.is_err())
            && definitions.is_empty()
        {
            let url = open.reader.layout.source[url].to_owned();
            self.tell(say!("reader-url-copied", url = &url));
            return self.request(Effect::Copy(url));
        }
        if wishes.is_empty() && definitions.is_empty() {
            let is_undefined = !open.ids_at_cursor().is_empty();
            return self.tell(if is_undefined {
                say!("trace-is-undefined")
            } else {
                say!("reader-no-path")
            });
        }
        if wishes.is_empty() {
            return self.pick_unless_alone(say!("pick-target"), definitions);
        }
        self.work(Work::ReadFiles(wishes, Reach::Row));
    }

    pub fn open_file(&mut self, path: &str) {
        let wish = Wish {
            paths: Ok(vec![path.to_owned()]),
            landing: Landing::Anywhere,
        };
        self.work(Work::ReadFiles(vec![wish], Reach::Link));
    }

    /// Follows the link that is written at this byte of the source, if there is one.
    pub fn follow_link_at(&mut self, offset: usize) {
        let Some(open) = &self.state.open else { return };
        let Some(path) = open.reader.page.path() else {
            return;
        };
        let source = &open.reader.layout.source;
        let mut found = links::find(source, &whole_lines(source, offset..offset));
        found.retain(|link| link.bytes.contains(&offset));
        if let Some(link) = found.first() {
            self.work(Work::ReadFiles(vec![wish(open, link, path)], Reach::Link));
        }
    }

    /// Tells the watcher which file of the project is on screen, if that is another than before.
    pub fn follow_shown_file(&mut self) {
        let shown = match self.state.open.as_ref().map(|open| &open.reader.page) {
            Some(Page::File(file)) => Some(&file.path),
            _ => None,
        };
        if shown != self.state.followed_file.as_ref() {
            self.state.followed_file = shown.cloned();
            self.request(Effect::FocusFile(self.state.followed_file.clone()));
        }
    }

    /// A file that can be read no longer shows as empty, under the cause.
    pub fn take_file_text(&mut self, read_path: &str, read: Result<String, Phrase>) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let Page::File(ProjectText { path, text }) = &mut open.reader.page else {
            return;
        };
        let now = read.as_deref().unwrap_or_default();
        if path != read_path || **text == now {
            return;
        }
        *text = Arc::new(now.to_owned());
        let news = read
            .err()
            .unwrap_or(say!("reader-file-changed", file = read_path));
        self.flash(Tone::Warning, news);
        self.read_again();
    }

    /// Shows the only target, or lets the person pick one.
    pub fn offer_files(&mut self, files: Vec<Result<ProjectFile, Phrase>>, reach: Reach) {
        let Some(open) = &self.state.open else { return };
        // The person has gone on to something else meanwhile.
        if self.state.dialog.is_some() {
            return;
        }
        let mut items = Vec::new();
        let mut refusal = None;
        for file in files {
            match file {
                Ok(file) => items.push(file_target(open, file)),
                Err(problem) => refusal = refusal.or(Some(problem)),
            }
        }
        if reach == Reach::Row {
            items.extend(id_targets(open));
        }
        match refusal {
            Some(problem) if items.is_empty() => self.flash(Tone::Warning, problem),
            _ => self.pick_unless_alone(say!("pick-target"), items),
        }
    }
}

fn file_target(
    open: &OpenRun,
    ProjectFile {
        path,
        content,
        line,
    }: ProjectFile,
) -> (Row, Target) {
    let mut row = Row::new(&path, Tone::Plain);
    if let Some(line) = line {
        row.push(&format!(":{line}"), Tone::Muted);
    }
    // The run's own files are shown from the bytes that an answer is bound to.
    let page = match content {
        _ if open.review.situation().sources.was_read(&path) => Page::document(&path),
        Content::Text(text) => Page::File(ProjectText {
            path,
            text: Arc::new(text),
        }),
        Content::Binary(bytes) => Page::Binary(ProjectBinary {
            path,
            bytes: Arc::new(bytes),
        }),
    };
    (row, Target::Followed(page, line))
}

/// The definitions of the ids at the cursor; in the trace, their mentions too.
fn id_targets(open: &OpenRun) -> Vec<(Row, Target)> {
    let mut items = Vec::new();
    for traced in open.ids_at_cursor() {
        let mut places = Vec::from_iter(traced.defined);
        if open.reader.page == Page::Trace {
            places.extend(&traced.mentions);
        } else if let Some(first) = traced.defined {
            places.extend(traced.again.iter().map(|&line| At { line, ..first }));
        }
        for at in places {
            let path = open.review.shown.trace.path(at);
            let mut row = Row::new(&traced.id, Tone::Code.bold());
            row.push(
                &format!("  {}:{}  ", path.file_name(), at.line),
                Tone::Muted,
            );
            if traced.defined == Some(at) {
                row.push(&traced.text, Tone::Plain);
            }
            items.push((row, Target::Followed(Page::document(path), Some(at.line))));
        }
    }
    items
}

/// The files that a task's worker has reported.
fn files_of_task(open: &OpenRun, position: usize) -> Vec<Wish> {
    let task = open
        .review
        .shown
        .run
        .listed
        .tasks()
        .and_then(|tasks| tasks.get(position));
    let mut wishes = Vec::new();
    for path in task
        .and_then(|task| task.report.as_ref())
        .map_or(&[][..], |report| &report.files)
    {
        wishes.push(Wish {
            paths: Ok(vec![path.clone()]),
            landing: Landing::Anywhere,
        });
    }
    wishes
}

/// Lists the links in the cursor's row, or else those elsewhere in its lines of the source.
fn links_in_row(open: &OpenRun) -> Vec<Wish> {
    let layout = &open.reader.layout;
    let Some(line) = open.reader.line() else {
        return Vec::new();
    };
    let (Some(spot), Some(span)) = (line.spot(), line.row.origins().span()) else {
        return Vec::new();
    };
    let mut found = links::find(&layout.source, &whole_lines(&layout.source, span));
    let is_in_row = |link: &Link| line.row.origins().showing(&link.bytes).is_some();
    if found.iter().any(is_in_row) {
        found.retain(is_in_row);
    }
    found.dedup_by(|one, other| (&one.path, &one.landing) == (&other.path, &other.landing));
    found
        .iter()
        .map(|link| wish(open, link, &layout.files[spot.file].path))
        .collect()
}

fn whole_lines(source: &str, bytes: Range<usize>) -> Range<usize> {
    let index = LineIndex::new(source);
    index.span(
        index.line_at(bytes.start),
        index.line_at(bytes.end.max(bytes.start + 1) - 1),
    )
}

fn wish(open: &OpenRun, link: &Link, from: &str) -> Wish {
    let mut paths = link.candidates(from);
    // Documents mention each other by file name alone.
    let mut documents = open.review.situation().documents.iter();
    if let (Ok(paths), Some(named)) = (
        &mut paths,
        documents.find(|document| file_name(&document.path) == link.path),
    ) {
        paths.insert(0, named.path.to_string());
    }
    Wish {
        paths,
        landing: link.landing.clone(),
    }
}
