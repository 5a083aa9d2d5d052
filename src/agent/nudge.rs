//! The delegation nudge: the classifier's verdict, held to the settings and to the run's gate.

use super::classify::{Mode, Signals};
use crate::{
    base::{
        Phrase,
        files::{self, ReadError},
        say,
    },
    gate::{Gate, Step},
    model::RunId,
    present::card,
    project::{Catalog, Run, Selection},
    review::Observer,
};
use std::path::Path;
use yaml_rust2::{Yaml, YamlLoader};

const SETTINGS: &str = ".agent-settings.yml";

pub struct Nudge {
    pub signals: Signals,
    /// The line for the agent, or why there is none.
    pub line: Result<String, Phrase>,
}

/// `folder` is the agent's own; `named` is the selected run. A host that does not name its `platform` has subagents.
pub fn nudge(
    observer: &Observer,
    prompt: &str,
    folder: Option<&Path>,
    platform: Option<&str>,
    named: Option<&RunId>,
) -> Nudge {
    let signals = Signals::of(prompt);
    let line = || {
        let silence = if signals.synthetic {
            say!("nudge-synthetic")
        } else {
            say!("nudge-no-slices")
        };
        let (mode, slices) = signals.verdict().ok_or(silence)?;
        let tier = tier(
            &settings(folder.into_iter().chain([observer.project.root()]))?,
            platform,
        )?;
        held_by_gate(observer, named).map_or(Ok(()), Err)?;
        let reason = match mode {
            Mode::Steps => say!("nudge-ordered"),
            Mode::Parallel if signals.files > 0 => say!("nudge-files"),
            Mode::Parallel if signals.repetition => say!("nudge-independent"),
            Mode::Parallel => say!("nudge-counted", count = slices.to_string()),
        };
        let line = say!(
            "nudge-line",
            mode = mode.id(),
            count = slices.to_string(),
            tier = tier,
            reason = reason
        );
        Ok(format!(
            "<delegation-nudge>{}</delegation-nudge>",
            super::escaped(&observer.locale.say(&line))
        ))
    };
    Nudge {
        signals,
        line: line(),
    }
}

fn settings<'a>(folders: impl Iterator<Item = &'a Path>) -> Result<Yaml, Phrase> {
    for path in folders.map(|folder| folder.join(SETTINGS)) {
        match files::read(&path) {
            Err(ReadError::Missing) => {}
            Err(error) => return Err(error.phrase(&path)),
            Ok(bytes) if crate::base::text::utf8(&bytes).is_none() => {
                return Err(say!("file-not-utf8", path = path.as_path()));
            }
            Ok(bytes) => {
                let documents = YamlLoader::load_from_str(&crate::base::text::canonical(&bytes));
                let documents = documents.map_err(|error| {
                    say!(
                        "nudge-not-yaml",
                        path = path.as_path(),
                        line = error.marker().line()
                    )
                })?;
                return Ok(documents.into_iter().next().unwrap_or(Yaml::Null));
            }
        }
    }
    Ok(Yaml::Null)
}

/// The tier to suggest, or the setting that says not to.
fn tier(settings: &Yaml, platform: Option<&str>) -> Result<&'static str, Phrase> {
    let own = &settings["subagents"];
    let switches = [
        (own["enabled"].as_bool() == Some(false), "subagents.enabled"),
        (own["auto"].as_str() == Some("off"), "subagents.auto"),
        (
            settings["emergency"]["orchestration_halt"].as_bool() == Some(true),
            "emergency.orchestration_halt",
        ),
    ];
    let can_spawn = match &own["host_capabilities"] {
        row @ Yaml::Hash(_) => row["subagent_spawn"].as_bool() == Some(true),
        _ => platform.is_none_or(|name| name == "claude"),
    };
    match switches.into_iter().find(|(off, _)| *off) {
        Some((_, key)) => Err(say!("nudge-switched-off", path = SETTINGS, key = key)),
        None if !can_spawn => Err(say!("nudge-no-subagents", path = SETTINGS)),
        None => Ok(if own["downshift"].as_bool() == Some(false) {
            "high"
        } else {
            "lite"
        }),
    }
}

fn forbids_implementation(run: &Run) -> bool {
    !run.is_finished()
        && run.step().is_none_or(|step| match step {
            Step::Gate(gate) => Gate::DRAFTED.contains(&gate),
            _ => matches!(
                step,
                Step::BrownfieldReview | Step::ScopeDecision | Step::BrownfieldAnalysis
            ),
        })
}

/// Where no run is selected, the gate holds only if it holds whichever active run is meant.
fn held_by_gate(observer: &Observer, named: Option<&RunId>) -> Option<Phrase> {
    let catalog = Catalog::read(&observer.project).ok()?.without_swarms();
    let meant = match catalog.select(named) {
        Selection::One(run) => vec![run],
        _ => catalog.runs().filter(|run| run.is_active()).collect(),
    };
    let run = meant
        .first()
        .filter(|_| meant.iter().all(|run| forbids_implementation(run)))?;
    Some(say!(
        "nudge-gate",
        run = &run.id,
        step = card::step_title(run.step())
    ))
}
