//! The demo project: an invented bookshop with runs in several states, and a simulated agent to answer the person.

mod agent;
mod code;
mod prepared;
mod work;

pub use agent::Agent;
pub use code::check;

use crate::{
    agdf::{self, CONTROL, edit},
    base::{Phrase, files},
    gate::{Gate, Step},
    locale::Locale,
    model::RunId,
    playbook,
    project::{OWN, OpenedRun, Project},
};
use std::{
    fs::{self, File},
    io,
    path::Path,
    time::{Duration, SystemTime},
};

pub const NAME: &str = "bookshop";
/// The run that the pictures show.
pub const SHOWCASE: &str = "order-export";

const APPROVAL_DATE: &str = "2026-11-02";
const SWARM_AGE: Duration = Duration::from_mins(40);

/// Each run, the step at which it stands (`None`: finished), and for how many minutes.
const RUN_STATES: [(&str, Option<Step>, u64); 6] = [
    ("wishlist", Some(Step::Gate(Gate::Ur)), 0),
    (SHOWCASE, Some(Step::Gate(Gate::Sd)), 25),
    (code::RUN, Some(Step::Gate(Gate::Qa)), 30),
    ("gift-cards", Some(Step::Gate(Gate::Qa)), 190),
    ("search-typos", Some(Step::Implementation), 10),
    ("cover-images", None, 5800),
];

/// Writes the project into `folder`. Each run is taken to its state by the simulated agent's own steps.
pub fn create(folder: &Path, locale: &Locale, now: SystemTime) -> Result<Project, Phrase> {
    let unwritable = |error| files::unwritable(folder, &error);
    write_shared_files(folder, locale).map_err(unwritable)?;
    let project = Project::locate(folder)?;
    for (id, goal, minutes) in RUN_STATES {
        let age = Duration::from_mins(minutes);
        let id = RunId::from(id);
        write_blank_run(folder, &id).map_err(unwritable)?;
        let run = take_to(goal, &id, &project, locale)?;
        for (path, _) in run.situation().sources.iter() {
            backdate(&folder.join(path), now - age).map_err(unwritable)?;
        }
    }
    for (path, text) in prepared::translated_below("companions", locale) {
        let path = format!("{OWN}/{path}");
        save(folder, &path, text).map_err(unwritable)?;
        backdate(&folder.join(path), now - SWARM_AGE).map_err(unwritable)?;
    }
    Ok(project)
}

fn write_shared_files(folder: &Path, locale: &Locale) -> io::Result<()> {
    for (name, template) in prepared::texts_below("control") {
        let text = template.replace("{language}", locale.tag());
        save(folder, &format!("{CONTROL}/{name}"), &text)?;
    }
    // It is committed with the code, or the card would name it as changed.
    let lessons = prepared::translated("companions/playbook.md", locale);
    save(folder, playbook::FILE, lessons.unwrap_or_default())?;
    code::write(folder)
}

fn write_blank_run(folder: &Path, id: &RunId) -> io::Result<()> {
    let template = prepared::text("RUN_STATE.md").unwrap_or_default();
    let text = template
        .replace("{id}", id)
        .replace("{revision_id}", &revision_id(id, 1));
    save(folder, &agdf::run_file(id), &text)
}

/// Lets the agent work, and approves each gate, until the run stands at `goal` or can go no further.
fn take_to(
    goal: Option<Step>,
    id: &RunId,
    project: &Project,
    locale: &Locale,
) -> Result<OpenedRun, Phrase> {
    let unwritable = |error| files::unwritable(project.root(), &error);
    let agent = Agent::new(project, locale);
    let surroundings = project.surroundings();
    loop {
        let run = project.open(id, &surroundings);
        let at_goal = run.situation().step() == goal;
        if !at_goal && let Some(gate) = run.situation().ready() {
            let next_revision = revision_id(id, run.situation().revision.unwrap_or(0) + 1);
            let approved = edit::approve(
                run.situation(),
                &run.contents,
                gate,
                APPROVAL_DATE,
                &next_revision,
            )?;
            save(project.root(), &run.situation().file, &approved.text).map_err(unwritable)?;
            continue;
        }
        // A run that is to stand at a gate still needs that gate's document.
        if at_goal && run.situation().gate().is_none() {
            return Ok(run);
        }
        let advanced = agent.advance(&run).map_err(unwritable)?;
        if !advanced {
            return Ok(run);
        }
    }
}

/// Saves by rename, as editors and agents do.
fn save(root: &Path, path: &str, text: &str) -> io::Result<()> {
    let target = root.join(path);
    let staged = root.join(format!("{path}.tmp-demo"));
    fs::create_dir_all(files::folder_of(&target))?;
    fs::write(&staged, text)?;
    fs::rename(staged, target)
}

fn backdate(file: &Path, time: SystemTime) -> io::Result<()> {
    File::options().write(true).open(file)?.set_modified(time)
}

/// Looks like any other, but is the same in every demo.
fn revision_id(run: &RunId, revision: u64) -> String {
    let digest = files::digest([format!("{run} {revision}")]);
    let bits = u128::from_str_radix(&files::hex(&digest)[..32], 16).unwrap_or_default();
    uuid::Builder::from_random_bytes(bits.to_be_bytes())
        .into_uuid()
        .to_string()
}
