//! `swarm check`: the validator for a supervisor.

use super::{
    exit::{Code, CommandResult},
    print::OutputFormat,
    settings::Settings,
};
use crate::{
    base::{
        Phrase, files,
        output::{self, Stream},
        say,
    },
    locale::Locale,
    review::Observer,
    swarm::{self, Extent, Problem, Swarm, Weight},
};
use serde_json::{Value, json};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// Validates a swarm. `path` is a payload, a folder of them, or the name of one of the project's swarms.
pub fn check(
    observer: &Observer,
    settings: &Settings,
    path: &Path,
    format: OutputFormat,
) -> CommandResult {
    let in_project = observer.project.root().join(swarm::FOLDER).join(path);
    let path = if !path.exists() && in_project.is_dir() {
        &in_project
    } else {
        path
    };
    let workspace = find_workspace(path, settings);
    let swarm = if path.is_dir() {
        read_folder(path, workspace.as_deref())
    } else {
        read_file(path, workspace.as_deref())
    };

    let (warnings, errors) = swarm
        .problems
        .iter()
        .partition(|problem| problem.weight == Weight::Warning);
    let checked = Checked {
        swarm: &swarm,
        errors,
        warnings,
    };
    match format {
        OutputFormat::Text => Stream::Output.lines(checked.as_lines(observer.locale))?,
        OutputFormat::Json => output::json(checked.as_json(observer.locale))?,
    }
    if checked.errors.is_empty() {
        Ok(Code::Success)
    } else {
        Ok(Code::Error)
    }
}

/// The folder against which the payloads' paths are checked.
fn find_workspace(path: &Path, settings: &Settings) -> Option<PathBuf> {
    let starts = [settings.dir.as_deref(), Some(path), Some(Path::new("."))];
    for start in starts.into_iter().flatten() {
        if let Ok(start) = dunce::canonicalize(start)
            && let Some(workspace) = swarm::workspace(&start)
        {
            return Some(workspace);
        }
    }
    None
}

fn read_file(path: &Path, workspace: Option<&Path>) -> Swarm {
    let name = with_slashes(path);
    let content = files::read(path);
    let files = [(name.as_str(), content.as_deref())];
    Swarm::read(files, workspace, Extent::OneFile)
}

fn read_folder(folder: &Path, workspace: Option<&Path>) -> Swarm {
    let names = match swarm::list(folder) {
        Ok(listing) => listing.files,
        Err(error) => return unreadable(folder, error.phrase(folder)),
    };
    if names.iter().all(|name| name == swarm::PLAN) {
        return unreadable(folder, say!("swarm-no-files", path = folder));
    }
    let mut contents = Vec::new();
    for name in &names {
        contents.push((name.as_str(), files::read(&folder.join(name))));
    }
    let borrowed = contents
        .iter()
        .map(|(name, content)| (*name, content.as_deref()));
    Swarm::read(borrowed, workspace, Extent::WholeFolder)
}

fn unreadable(folder: &Path, cause: Phrase) -> Swarm {
    Swarm {
        problems: vec![Problem::in_file(&with_slashes(folder), cause)],
        ..Swarm::default()
    }
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// A swarm with its problems sorted by weight.
struct Checked<'a> {
    swarm: &'a Swarm,
    errors: Vec<&'a Problem>,
    warnings: Vec<&'a Problem>,
}

impl Checked<'_> {
    fn as_lines(&self, locale: &Locale) -> Vec<String> {
        let mut lines = Vec::new();
        for problem in self.errors.iter().chain(&self.warnings) {
            let label = match problem.weight {
                Weight::Warning => "plain-warning",
                Weight::Conflict => "swarm-conflict",
                _ => "doctor-problem",
            };
            lines.push(locale.say(&say!(label, text = problem.phrase())));
        }
        lines.push(locale.say(&self.total()));
        lines
    }

    fn total(&self) -> Phrase {
        if !self.errors.is_empty() {
            return say!("swarm-invalid", count = self.errors.len());
        }
        if self.swarm.tasks.is_empty() {
            return say!("swarm-valid-alone");
        }
        let missing = self.swarm.missing().count();
        let count = self.swarm.tasks.len();
        say!("swarm-valid", count = count, missing = missing)
    }

    fn as_json(&self, locale: &Locale) -> Value {
        let missing: Vec<_> = self.swarm.missing().map(|request| &request.id).collect();
        json!({
            "schema_version": 1,
            "valid": self.errors.is_empty(),
            "errors": problems_as_json(&self.errors, locale),
            "warnings": problems_as_json(&self.warnings, locale),
            "missing": missing,
        })
    }
}

fn problems_as_json(problems: &[&Problem], locale: &Locale) -> Vec<Value> {
    let mut entries = Vec::new();
    for problem in problems {
        let (index, read_as) = problem.origin.item.unzip();
        entries.push(json!({
            "file": problem.origin.file,
            "index": index,
            "read_as": read_as,
            "field": problem.field,
            "conflict": problem.weight == Weight::Conflict,
            "message": locale.say(&problem.phrase()),
        }));
    }
    entries
}
