//! `doctor`: what gatecard has found here, with a fix for each problem.

mod hosts;

use super::{
    exit::{Code, CommandResult},
    front_end::FrontEnd,
    print::OutputFormat,
    settings::{Settings, missing_pack},
};
use crate::{
    agdf::{CONTROL, Format, Generation, NoWriter, RUNS},
    approve::Commands,
    base::{Phrase, output::Stream, say, tty},
    cli::settings::SettingsFile,
    code::Git,
    present::signatures,
    project::{Catalog, Project, Run, Writer},
    review::{CodeWish, Decider, Observer, Signing},
    signing::{self, Protection},
    store::Store,
};
use Diagnosis::{Fact, Hint, Problem};
use std::collections::BTreeMap;

/// The most broken runs that are listed. More this would push the rest of the report off the screen.
const MOST_BROKEN_RUNS: usize = 20;

enum Diagnosis {
    Fact(Phrase),
    /// Worth a fix, but gates can be decided.
    Hint(Phrase),
    Problem(Phrase),
}

pub fn doctor(decider: &Decider, settings: &Settings) -> CommandResult {
    let (about_project, catalog) = match Catalog::read(&decider.project) {
        Ok(catalog) => (check_project(&decider.project, &catalog), catalog),
        Err(problem) => (vec![Problem(problem)], Catalog::default()),
    };
    let observer = decider.observer();
    let sections = [
        ("doctor-project", about_project),
        ("doctor-command", check_command(&decider.commands, &catalog)),
        ("doctor-git", check_git(decider)),
        ("doctor-hosts", hosts::check(&observer)),
        ("doctor-signing", check_signing(decider)),
        ("doctor-settings", check_settings(&settings.file, decider)),
        ("doctor-language", check_language(&observer, settings)),
        ("doctor-terminal", check_terminal(settings)),
        ("doctor-state", check_state(&decider.store, &catalog)),
    ];
    let mut code = Code::Success;
    let mut lines = Vec::new();
    for (title, diagnoses) in sections {
        if diagnoses.is_empty() {
            continue;
        }
        lines.push(decider.locale.get(title));
        for diagnosis in diagnoses {
            let phrase = match diagnosis {
                Fact(text) => text,
                Hint(text) => say!("doctor-hint", text = text),
                Problem(text) => {
                    code = Code::Error;
                    say!("doctor-problem", text = text)
                }
            };
            lines.push(format!("  {}", decider.locale.say(&phrase)));
        }
    }
    Stream::Output.lines(lines)?;
    Ok(code)
}

fn check_project(project: &Project, catalog: &Catalog) -> Vec<Diagnosis> {
    let mut counts = BTreeMap::new();
    let mut broken = Vec::new();
    let mut locks = Vec::new();
    for run in catalog.runs() {
        if run.situation.is_valid() {
            *counts.entry(format_message(run)).or_insert(0) += 1;
        } else if let Some(finding) = run.situation.obstacle() {
            broken.push(Problem(finding.detail.clone().and(finding.reason.fix())));
        }
        let lock = format!("{}.lock", run.situation.file);
        if project.root().join(&lock).exists() {
            locks.push(Hint(say!("doctor-lock", path = lock)));
        }
    }
    broken.truncate(MOST_BROKEN_RUNS);

    let mut found = vec![Fact(say!("doctor-folder", path = project.root()))];
    for (message_id, count) in counts {
        found.push(Fact(say!(message_id, count = count)));
    }
    if catalog.runs().len() == 0 {
        found.push(Fact(say!("select-no-runs", path = RUNS)));
    }
    found.extend(broken);
    found.extend(locks);

    let missing = &catalog.surroundings.missing_files;
    let has_agdf_runs = catalog.runs().any(|run| run.agdf().is_some());
    if has_agdf_runs && !missing.is_empty() {
        let files = missing.join(", ");
        found.push(Hint(say!("foresee-files", path = CONTROL, files = files)));
    }
    found
}

/// The id of the message that counts runs like this one.
fn format_message(run: &Run) -> &'static str {
    let Some(state) = run.agdf() else {
        return "doctor-swarms";
    };
    match (state.format, run.writer()) {
        (Format::Legacy, _) => "doctor-legacy",
        (Format::V3, _) => "doctor-v3",
        (Format::V4, _) => "doctor-v4",
        (_, Writer::Command(_)) => "doctor-sealed",
        (_, Writer::Nobody(NoWriter::Upgraded)) => "doctor-upgraded",
        _ => "doctor-unsealed",
    }
}

/// Checks Git's version. Outside a repository there is nothing to check.
fn check_git(decider: &Decider) -> Vec<Diagnosis> {
    if decider.project.worktrees().is_none() {
        return Vec::new();
    }
    let git = Git::discover(decider.project.root()).map_err(Phrase::from);
    match git.and_then(|git| git.check_version()) {
        Ok(version) => vec![Fact(say!("doctor-git-version", version = version))],
        Err(problem) if decider.code_wish == CodeWish::Off => vec![Hint(problem)],
        Err(problem) => vec![Problem(problem)],
    }
}

fn check_command(commands: &Commands, catalog: &Catalog) -> Vec<Diagnosis> {
    let candidates = commands.candidates();
    let probes: Vec<_> = candidates.iter().map(|path| commands.probe(path)).collect();
    let needed = needed_generations(catalog);
    let mut lacking = needed.clone();
    for installed in probes.iter().flatten() {
        lacking.retain(|generation| *generation != installed.generation);
    }

    let mut found = Vec::new();
    // Where a command is lacking, the sentence that says so names a wrong choice too.
    if lacking.is_empty()
        && let Some(Err(wrong_choice)) = commands.named()
    {
        found.push(Hint(wrong_choice));
    }
    for probe in probes {
        found.push(match probe {
            Ok(installed) => {
                let fits = match installed.generation {
                    Generation::Records => say!("doctor-fits-records"),
                    Generation::Sealed => say!("doctor-fits-sealed"),
                };
                // Only 0.20 cannot tell its version.
                let version = installed.version.as_deref().unwrap_or("0.20");
                Fact(
                    fits.with("path", installed.path.as_path())
                        .with("version", version),
                )
            }
            Err(problem) if lacking.is_empty() => Hint(problem),
            Err(problem) => Problem(problem),
        });
    }
    if needed.is_empty() {
        found.push(Fact(say!("doctor-not-needed")));
    }
    for generation in lacking {
        found.push(Problem(commands.lacking(generation)));
    }
    found
}

/// The lines of AGDF's command that the active runs are written by.
fn needed_generations(catalog: &Catalog) -> Vec<Generation> {
    let mut needed = Vec::new();
    for generation in [Generation::Sealed, Generation::Records] {
        let mut runs = catalog.runs();
        if runs.any(|run| run.situation.is_active() && run.generation() == Some(generation)) {
            needed.push(generation);
        }
    }
    needed
}

/// Checks the signing key. It reports nothing for a project that has never signed.
fn check_signing(decider: &Decider) -> Vec<Diagnosis> {
    if !signing::is_used_in(decider.project.root()) {
        let record = decider.store.record_of_signing();
        let vanished = record.map(Signing::Vanished).unwrap_or_default();
        let warnings = signatures::warnings(&vanished, &[]);
        return warnings.into_iter().map(Hint).collect();
    }
    let signer = match decider.signer() {
        Ok(signer) => signer,
        Err(problem) => return vec![Problem(problem)],
    };
    let protection = match signer.protection() {
        Protection::Hardware => Fact(say!("doctor-key-hardware")),
        Protection::Passphrase => Fact(say!("doctor-key-passphrase")),
        Protection::Program => Fact(say!("doctor-key-program")),
        Protection::Agent => Hint(say!("doctor-key-agent")),
        Protection::None => Hint(say!("doctor-key-open")),
    };
    let (name, key) = (&signer.name, &signer.fingerprint);
    let identity = Fact(say!("doctor-signer", name = name, key = key));
    vec![identity, protection]
}

fn check_settings(file: &SettingsFile, decider: &Decider) -> Vec<Diagnosis> {
    let place = match file {
        SettingsFile::Used(path) | SettingsFile::Refused(path, _) => {
            say!("doctor-settings-file", path = path.as_path())
        }
        SettingsFile::Absent(Some(path)) => say!("doctor-settings-absent", path = path.as_path()),
        SettingsFile::Absent(None) => say!("doctor-settings-nowhere"),
    };
    let mut found = vec![Fact(place)];
    found.extend(file.problem().cloned().map(Problem));
    if let Some(command) = &decider.notify_command {
        found.extend(command.find(decider.project.root()).err().map(Hint));
    }
    found
}

fn check_language(observer: &Observer, settings: &Settings) -> Vec<Diagnosis> {
    let config = observer.project.config();
    let tag = observer.locale.tag();
    let (source, wanted) = match (&settings.language, &config.language) {
        (Some(wanted), _) => (say!("doctor-language-flag"), wanted.as_str()),
        (None, Some(wanted)) => (say!("doctor-language-config"), wanted.as_str()),
        (None, None) => (say!("doctor-language-default"), tag),
    };
    let mut found = vec![Fact(source.with("tag", tag))];
    for warning in observer.warnings {
        if Some(warning) != settings.file.problem() {
            found.push(Hint(warning.clone()));
        }
    }
    if observer.warnings.is_empty()
        && let Some(warning) = missing_pack(wanted, observer.locale)
    {
        found.push(Hint(warning));
    }
    found.extend(config.problem.map(Problem));
    found
}

fn check_terminal(settings: &Settings) -> Vec<Diagnosis> {
    let terminal = &settings.terminal;
    let front_end = FrontEnd::find(settings, OutputFormat::Text);
    let plain_by_choice = terminal.plain_asked && front_end.is_attended();
    let screen = match front_end.plain_because {
        Some(reason) if plain_by_choice => Fact(reason),
        Some(reason) => Hint(reason.and(say!("doctor-use-terminal"))),
        None => check_size(),
    };
    let colour = if terminal.colour {
        say!("doctor-colour")
    } else {
        say!("doctor-no-colour")
    };
    let mut found = vec![screen, Fact(colour), Fact(say!("doctor-extras"))];
    if terminal.inside_tmux {
        found.push(Hint(say!("doctor-tmux")));
    }
    found
}

fn check_size() -> Diagnosis {
    // A size that cannot be told shows as 0 by 0, with the hint.
    let (columns, rows) = tty::size().unwrap_or_default();
    let size = say!(
        "doctor-full-screen",
        columns = usize::from(columns),
        rows = usize::from(rows)
    );
    if columns >= 80 && rows >= 24 {
        Fact(size)
    } else {
        Hint(size.and(say!("doctor-enlarge")))
    }
}

fn check_state(store: &Store, catalog: &Catalog) -> Vec<Diagnosis> {
    let mut found = vec![Fact(say!("doctor-folder", path = store.folder()))];
    found.extend(store.history().problem.clone().map(Problem));
    found.extend(store.check_writable().err().map(Problem));
    found.extend(store.damaged_files().into_iter().map(Problem));
    found.extend(store.set_aside_notice().map(Hint));
    let run_ids: Vec<_> = catalog.runs().map(|run| run.id()).collect();
    found.extend(store.strays(&run_ids).into_iter().map(Hint));
    found
}
