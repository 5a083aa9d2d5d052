//! The demo project: an invented bookshop with runs in several states, and a simulated agent to answer the person.

mod agent;

pub use agent::Agent;

use crate::{
    agdf::{CONTROL, RUNS, edit},
    base::{Phrase, files},
    gate::{Gate, Step},
    locale::Locale,
    project::{OWN, Project},
};
use std::{
    fs, io,
    path::Path,
    time::{Duration, SystemTime},
};

pub const NAME: &str = "bookshop";
/// The run that the pictures show.
pub const SHOWCASE: &str = "order-export";

static FOLDER: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets/demo");
static ASSETS: std::sync::LazyLock<Vec<(&str, &str)>> =
    std::sync::LazyLock::new(|| crate::base::embedded::texts(&FOLDER));

/// Each run, the step at which it stands (`None`: finished), and for how many minutes.
const RUN_STATES: [(&str, Option<Step>, u64); 5] = [
    ("wishlist", Some(Step::Gate(Gate::Ur)), 0),
    (SHOWCASE, Some(Step::Gate(Gate::Sd)), 25),
    ("gift-cards", Some(Step::Gate(Gate::Qa)), 190),
    ("search-typos", Some(Step::Implementation), 10),
    ("cover-images", None, 5800),
];

fn asset(name: &str) -> Option<&'static str> {
    ASSETS
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, text)| *text)
}

/// Saves by rename, as editors and agents do.
fn save(root: &Path, path: &str, text: &str) -> io::Result<()> {
    let (target, staged) = (root.join(path), root.join(format!("{path}.tmp-demo")));
    fs::create_dir_all(files::folder_of(&target))?;
    fs::write(&staged, text)?;
    fs::rename(staged, target)
}

/// Looks like any other, but is the same in every demo.
fn revision_id(run: &str, revision: u64) -> String {
    let digest = files::digest([format!("{run} {revision}")]);
    let bits = u128::from_str_radix(&files::hex(&digest)[..32], 16).unwrap_or_default();
    uuid::Builder::from_random_bytes(bits.to_be_bytes())
        .into_uuid()
        .to_string()
}

/// Writes the project into `folder`. Each run is taken to its state by the simulated agent's own steps.
pub fn create(folder: &Path, locale: &Locale, now: SystemTime) -> Result<Project, Phrase> {
    let failed = |error: io::Error| files::unwritable(folder, &error);
    for (name, text) in ASSETS.iter() {
        if let Some(name) = name.strip_prefix("control/") {
            save(
                folder,
                &format!("{CONTROL}/{name}"),
                &text.replace("{language}", locale.tag()),
            )
            .map_err(failed)?;
        }
    }
    save(
        folder,
        "src/orders.rs",
        asset("orders.rs.txt").unwrap_or_default(),
    )
    .map_err(failed)?;
    let project = Project::locate(folder)?;
    let (agent, surroundings) = (Agent::new(&project, locale), project.surroundings());
    for (id, goal, minutes) in RUN_STATES {
        let blank = asset("RUN_STATE.md")
            .unwrap_or_default()
            .replace("{id}", id)
            .replace("{revision_id}", &revision_id(id, 1));
        save(folder, &format!("{RUNS}/{id}/RUN_STATE.md"), &blank).map_err(failed)?;
        let run = loop {
            let run = project.open(&id.into(), &surroundings);
            match run.ready().filter(|_| run.step() != goal) {
                Some(gate) => {
                    let approved = edit::approve(
                        &run,
                        &run.contents,
                        gate,
                        "2026-11-02",
                        &revision_id(id, run.revision.unwrap_or(0) + 1),
                    )?;
                    save(folder, &run.file, &approved.text).map_err(failed)?;
                }
                None if run.step() == goal && goal.and_then(Step::gate).is_none() => break run,
                None if agent.advance(&run).map_err(failed)? => {}
                None => break run,
            }
        };
        for (path, _) in run.sources.iter() {
            age(&folder.join(path), now, minutes).map_err(failed)?;
        }
    }
    for (path, text) in agent.prepared_below("companions") {
        save(folder, &format!("{OWN}/{path}"), text).map_err(failed)?;
        age(&folder.join(OWN).join(path), now, 40).map_err(failed)?;
    }
    Ok(project)
}

fn age(file: &Path, now: SystemTime, minutes: u64) -> io::Result<()> {
    fs::File::options()
        .write(true)
        .open(file)?
        .set_modified(now - Duration::from_secs(minutes * 60))
}
