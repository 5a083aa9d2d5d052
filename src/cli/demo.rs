//! `demo`: the console, or plain questions, on a scratch project with a simulated agent.

use super::{
    conclusion::{conclude, console_closed},
    exit::{Code, CommandResult},
    front_end::FrontEnd,
    print::{self, OutputFormat},
    settings::Settings,
};
use crate::{
    base::{Phrase, files, output::Stream, process, say, text::shell_word},
    demo::{self, Agent},
    gate::Outcome,
    locale::Locale,
    model::RunId,
    project::Catalog,
    review::{Decider, Ending, Observer, Span, Workspace},
    tui::{Exit, Mode},
};
use std::{
    collections::BTreeMap,
    env, fs,
    path::Path,
    sync::{Arc, mpsc},
    thread,
    time::{Duration, SystemTime},
};

/// Slow enough to watch the agent work.
const PACE: Duration = Duration::from_millis(1200);

/// Writes the demo project into a folder of the person's, and leaves it there.
pub fn keep(folder: &Path, locale: &Locale) -> CommandResult {
    if let Ok(mut entries) = fs::read_dir(folder)
        && entries.next().is_some()
    {
        return Err(say!("demo-not-empty", path = folder).into());
    }
    demo::create(folder, locale, SystemTime::now())?;
    let quoted = shell_word(&folder.to_string_lossy());
    Stream::Output.text(&locale.say(&say!("demo-kept", path = quoted)))?;
    Ok(Code::Success)
}

pub fn play(settings: &Settings, locale: &Locale) -> CommandResult {
    let scratch = tempfile::Builder::new()
        .prefix("gatecard-demo-")
        .tempdir()
        .map_err(|error| files::unwritable(&env::temp_dir(), &error))?;
    // It fails only if it is set already, and a process plays one demo.
    let _ = process::SCRATCH.set(scratch.path().to_owned());
    let project = demo::create(&scratch.path().join(demo::NAME), locale, SystemTime::now())?;
    let mut decider = settings.decider_with_state(project, &scratch.path().join("state"));
    decider.checks = vec![demo::check(&decider.project, locale)];
    let decider = Arc::new(decider);

    // The run in `AGDF_RUN_ID` belongs to a real project.
    let run = settings.run_from_flag.clone();
    let mut front_end = FrontEnd::find(settings, OutputFormat::Text);
    match play_in_full_screen(&decider, &mut front_end, run.clone()) {
        Some(exit) => Ok(console_closed(&front_end, &decider, exit)),
        None => play_in_plain_text(&decider, &mut front_end, run),
    }
}

/// The simulated agent works on its own thread for as long as the console is open. If it fails, it
/// tries again; the last failure is told once the screen is free.
fn play_in_full_screen(
    decider: &Arc<Decider>,
    front_end: &mut FrontEnd,
    run: Option<RunId>,
) -> Option<Exit> {
    let (console_open, console_closing) = mpsc::channel::<()>();
    let mut last_failure = None;
    let exit = thread::scope(|scope| {
        scope.spawn(|| last_failure = keep_answering(&decider.observer(), console_closing));
        let workspace = Workspace::new(decider, Span::Checkout, Vec::new());
        let exit = front_end.full_screen(&workspace, Mode::Demo, run);
        drop(workspace);
        drop(console_open);
        exit
    });
    print::warnings(last_failure, &decider.locale);
    exit
}

fn keep_answering(observer: &Observer, console_closing: mpsc::Receiver<()>) -> Option<Phrase> {
    let agent = Agent::new(observer.project, observer.locale);
    let mut last_failure = None;
    while console_closing.recv_timeout(PACE) == Err(mpsc::RecvTimeoutError::Timeout) {
        if let Err(problem) = agent.answer(observer.store) {
            last_failure = Some(problem);
        }
    }
    last_failure
}

/// Asks again for as long as the simulated agent has something new for the same run.
fn play_in_plain_text(
    decider: &Decider,
    front_end: &mut FrontEnd,
    mut run: Option<RunId>,
) -> CommandResult {
    #[cfg(unix)]
    clean_up_on_signal()?;
    Stream::Output.text(&decider.locale.get("demo-plain"))?;
    if run.is_none() && !front_end.is_attended() {
        run = Some(demo::SHOWCASE.into());
    }
    let agent = Agent::new(&decider.project, &decider.locale);
    let mut last_decision = None;
    loop {
        let catalog = Catalog::read(&decider.project)?;
        let asked = front_end.plain(decider, catalog.select(run.as_ref()), &BTreeMap::new())?;
        let code = conclude(front_end, decider, &asked);
        match &asked.ending {
            Ending::Decided(decision, _) if decision.outcome != Outcome::Decline => {
                run = Some(decision.run_id.clone());
                last_decision = Some(code);
                while agent.answer(&decider.store)? {}
                Stream::Output.text(&format!("\n{}\n", decider.locale.get("demo-agent-done")))?;
            }
            // A slip should not end a walk through six gates.
            Ending::Undecided(Outcome::Empty | Outcome::Invalid) => run = asked.run_id,
            // The input or the run has come to its end.
            Ending::Undecided(Outcome::NoResponse) | Ending::Failed(_) if code != Code::Error => {
                return Ok(last_decision.unwrap_or(code));
            }
            _ => return Ok(code),
        }
    }
}

/// Removes the scratch project when a signal ends the process.
#[cfg(unix)]
fn clean_up_on_signal() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP])?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            process::exit(Code::Signal(signal).number().into());
        }
    });
    Ok(())
}
