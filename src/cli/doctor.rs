//! `doctor`: what gatecard has found here, with a fix for each problem.

use super::{Common, Done, ERROR, ask::FrontEnd, variable};
use crate::{
    agdf::{Format, Generation, NoWriter},
    base::{Phrase, output::Stream, say},
    project::{Catalog, Writer},
    review::Decider,
};
use std::collections::BTreeMap;

enum Line {
    Fact(Phrase),
    /// Worth a fix, but gates can be decided.
    Hint(Phrase),
    Problem(Phrase),
}

pub fn doctor(decider: &Decider, common: &Common) -> Done {
    let catalog = Catalog::read(&decider.project);
    let sections = [
        ("doctor-project", project(decider, &catalog)),
        ("doctor-command", command(decider, catalog.as_ref().ok())),
        ("doctor-language", language(decider, common)),
        ("doctor-terminal", terminal(common)),
        ("doctor-state", state(decider)),
    ];
    let healthy = !sections
        .iter()
        .flat_map(|(_, lines)| lines)
        .any(|line| matches!(line, Line::Problem(_)));
    for (title, lines) in sections {
        let said = lines.into_iter().map(|line| match line {
            Line::Fact(text) => text,
            Line::Hint(text) => say!("doctor-hint", text = text),
            Line::Problem(text) => say!("doctor-problem", text = text),
        });
        Stream::Output.lines(
            std::iter::once(decider.locale.get(title))
                .chain(said.map(|phrase| format!("  {}", decider.locale.say(&phrase)))),
        )?;
    }
    Ok(if healthy { 0 } else { ERROR })
}

fn project(decider: &Decider, catalog: &Result<Catalog, Phrase>) -> Vec<Line> {
    let catalog = match catalog {
        Ok(catalog) => catalog,
        Err(problem) => return vec![Line::Problem(problem.clone())],
    };
    let mut lines = vec![Line::Fact(say!(
        "doctor-folder",
        path = decider.project.root()
    ))];
    let mut formats = BTreeMap::new();
    for run in catalog.runs().filter(|run| run.is_valid()) {
        let id = match (run.agdf().map(|state| state.format), run.writer()) {
            (Some(Format::Legacy), _) => "doctor-legacy",
            (Some(Format::V3), _) => "doctor-v3",
            (None, _) => "doctor-swarms",
            (Some(Format::V4), _) => "doctor-v4",
            (_, Writer::Command(_)) => "doctor-sealed",
            (_, Writer::Nobody(NoWriter::Upgraded)) => "doctor-upgraded",
            _ => "doctor-unsealed",
        };
        *formats.entry(id).or_insert(0) += 1;
    }
    lines.extend(
        formats
            .into_iter()
            .map(|(id, count)| Line::Fact(say!(id, count = count))),
    );
    if catalog.runs().len() == 0 {
        lines.push(Line::Fact(say!("select-no-runs", path = crate::agdf::RUNS)));
    }
    let invalid = catalog
        .runs()
        .filter(|run| !run.is_valid())
        .filter_map(|run| run.obstacle());
    lines.extend(
        invalid
            .take(20)
            .map(|finding| Line::Problem(finding.detail.clone().and(finding.reason.fix()))),
    );
    let locks = catalog
        .runs()
        .map(|run| format!("{}.lock", run.file))
        .filter(|lock| decider.project.root().join(lock).exists());
    lines.extend(locks.map(|lock| Line::Hint(say!("doctor-lock", path = lock))));
    if !catalog.surroundings.missing_files.is_empty() && catalog.runs().any(|run| !run.is_swarm()) {
        lines.push(Line::Hint(say!(
            "foresee-files",
            path = crate::agdf::CONTROL,
            files = catalog.surroundings.missing_files.join(", ")
        )));
    }
    lines
}

fn command(decider: &Decider, catalog: Option<&Catalog>) -> Vec<Line> {
    let active = || {
        catalog
            .into_iter()
            .flat_map(Catalog::runs)
            .filter(|run| run.is_active())
    };
    let needed = [Generation::Sealed, Generation::Records]
        .into_iter()
        .filter(|&generation| active().any(|run| run.generation() == Some(generation)));
    let needed: Vec<_> = needed.collect();
    let probed: Vec<_> = decider
        .commands
        .candidates()
        .iter()
        .map(|path| decider.commands.probe(path))
        .collect();
    let lacking = needed.iter().filter(|&&generation| {
        !probed
            .iter()
            .flatten()
            .any(|installed| installed.generation == generation)
    });
    let lacking: Vec<_> = lacking
        .map(|&generation| Line::Problem(decider.commands.lacking(generation)))
        .collect();
    let mut lines: Vec<_> = decider
        .commands
        .named()
        .and_then(Result::err)
        .filter(|_| lacking.is_empty())
        .map(Line::Hint)
        .into_iter()
        .collect();
    lines.extend(probed.into_iter().map(|probe| match probe {
        Err(problem) if lacking.is_empty() => Line::Hint(problem),
        Err(problem) => Line::Problem(problem),
        Ok(installed) => {
            let phrase = if installed.generation == Generation::Records {
                say!("doctor-fits-records")
            } else {
                say!("doctor-fits-sealed")
            };
            Line::Fact(phrase.with("path", installed.path.as_path()).with(
                "version",
                installed.version.unwrap_or_else(|| "0.20".to_owned()),
            ))
        }
    }));
    lines.extend(
        needed
            .is_empty()
            .then(|| Line::Fact(say!("doctor-not-needed")))
            .into_iter()
            .chain(lacking),
    );
    lines
}

fn language(decider: &Decider, common: &Common) -> Vec<Line> {
    let (config, tag) = (decider.project.config(), decider.locale.tag());
    let (source, wanted) = match (&common.lang, &config.language) {
        (Some(wanted), _) => (say!("doctor-language-flag"), wanted.as_str()),
        (None, Some(wanted)) => (say!("doctor-language-config"), wanted.as_str()),
        (None, None) => (say!("doctor-language-default"), tag),
    };
    let lacking = (!wanted.to_lowercase().starts_with(tag) && decider.warnings.is_empty())
        .then(|| say!("doctor-no-pack", tag = wanted));
    let hints = decider
        .warnings
        .iter()
        .cloned()
        .chain(lacking)
        .map(Line::Hint);
    std::iter::once(Line::Fact(source.with("tag", tag)))
        .chain(hints)
        .chain(config.problem.map(Line::Problem))
        .collect()
}

fn terminal(common: &Common) -> Vec<Line> {
    let front_end = FrontEnd::find(common, false);
    let mut lines = vec![match &front_end.plain_because {
        Some(because) if common.plain && front_end.is_attended() => Line::Fact(because.clone()),
        Some(because) => Line::Hint(because.clone().and(say!("doctor-use-terminal"))),
        None => {
            let (columns, rows) = crate::base::tty::size().unwrap_or_default();
            let size = say!(
                "doctor-full-screen",
                columns = usize::from(columns),
                rows = usize::from(rows)
            );
            if columns >= 80 && rows >= 24 {
                Line::Fact(size)
            } else {
                Line::Hint(size.and(say!("doctor-enlarge")))
            }
        }
    }];
    lines.push(Line::Fact(if variable("NO_COLOR").is_some() {
        say!("doctor-no-colour")
    } else {
        say!("doctor-colour")
    }));
    lines.push(Line::Fact(say!("doctor-extras")));
    lines.extend(variable("TMUX").map(|_| Line::Hint(say!("doctor-tmux"))));
    lines
}

fn state(decider: &Decider) -> Vec<Line> {
    let store = &decider.store;
    let mut lines = vec![Line::Fact(say!("doctor-folder", path = store.folder()))];
    lines.extend(store.history().problem.map(Line::Problem));
    lines.extend(store.check_writable().err().map(Line::Problem));
    lines.extend(store.damaged_files().into_iter().map(Line::Problem));
    lines.extend(store.set_aside_notice().map(Line::Hint));
    lines
}
