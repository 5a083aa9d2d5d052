//! Opening what the line under the cursor names: a document of the run, or a file of the project.

use super::Update;
use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    present::{card, document},
    project::Run,
    tui::{
        message::{ProjectFile, Work},
        state::{Content, OpenRun, Target},
    },
};

impl Update<'_> {
    pub(super) fn follow_mentions(&mut self) {
        let Some(open) = &self.state.open else { return };
        let paths = match open.reader.content {
            Content::Overview => files_of_task(open),
            _ => paths_in_line(open),
        };
        self.work(Work::ReadFiles(paths.unwrap_or_default()));
    }

    /// Shows the only file, or lets the person pick one.
    pub(super) fn offer_files(&mut self, files: Vec<ProjectFile>) {
        let Some(open) = &self.state.open else { return };
        let mut items = Vec::new();
        for ProjectFile { path, text } in files {
            let row = Row::new(&path, Tone::Plain);
            // The run's own files are shown from the bytes that an answer is bound to.
            let content = if open.review.run.sources.was_read(&path) {
                Content::Document(path)
            } else {
                Content::File { path, text }
            };
            items.push((row, Target::Content(content)));
        }
        self.pick_unless_alone(say!("pick-document"), items);
    }
}

/// The files that the worker of the task under the cursor has reported.
fn files_of_task(open: &OpenRun) -> Option<Vec<String>> {
    let swarm = open.review.run.swarm()?;
    let task = swarm.tasks.get(open.reader.source()? - 1)?;
    Some(task.report.as_ref()?.files.clone())
}

/// The paths that stand in backticks in the row under the cursor.
fn paths_in_line(open: &OpenRun) -> Option<Vec<String>> {
    let (_, text) = open.file()?;
    let reader = &open.reader;
    let source = reader.source()?;
    let mut source_lines = text.split('\n').skip(source - 1);
    let mut mentioned = document::mentioned_paths(source_lines.next()?);

    // A row of a flowing paragraph may reach into the next source lines.
    if let Some([row, next, ..]) = reader.layout.lines.get(reader.cursor..) {
        for line in source_lines.take(next.source.saturating_sub(source)) {
            for path in document::mentioned_paths(line) {
                if row.row.text().contains(&path) {
                    mentioned.push(path);
                }
            }
        }
    }
    let mut paths = Vec::new();
    for path in mentioned {
        paths.push(whole_path(&open.review.run, path));
    }
    paths.dedup();
    Some(paths)
}

/// Documents mention each other by file name alone.
fn whole_path(run: &Run, mentioned: String) -> String {
    for document in &run.documents {
        if card::file_name(&document.path) == mentioned {
            return document.path.to_string();
        }
    }
    mentioned
}
