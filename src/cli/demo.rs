//! `demo`: the console, or plain questions, on a scratch project with a simulated agent.

use super::{Common, Done, ask::FrontEnd};
use crate::{
    base::{files, output::Stream, process, say},
    demo::{self, Agent},
    gate::Outcome,
    locale::Locale,
    model::RunId,
    project::Catalog,
    review::{Decider, Ending},
    tui::Mode,
};
use std::{
    fs,
    path::Path,
    sync::{Arc, mpsc},
    time::{Duration, SystemTime},
};

/// Slow enough to watch the agent work.
const PACE: Duration = Duration::from_millis(1200);

pub fn demo(common: &Common, keep: Option<&Path>, locale: &Locale) -> Done {
    if let Some(folder) = keep {
        if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(say!("demo-not-empty", path = folder).into());
        }
        demo::create(folder, locale, SystemTime::now())?;
        let quoted = crate::base::text::shell_word(&folder.to_string_lossy());
        return Ok(Stream::Output
            .text(&locale.say(&say!("demo-kept", path = quoted)))
            .map(|()| 0)?);
    }
    let scratch = tempfile::Builder::new()
        .prefix("gatecard-demo-")
        .tempdir()
        .map_err(|error| files::unwritable(&std::env::temp_dir(), &error))?;
    let _ = process::SCRATCH.set(scratch.path().to_owned());
    let project = demo::create(&scratch.path().join(demo::NAME), locale, SystemTime::now())?;
    let decider = Arc::new(common.decider(project, &scratch.path().join("state")));
    let mut front_end = FrontEnd::find(common, false);

    let (stop, stopped) = mpsc::channel::<()>();
    let exit = std::thread::scope(|scope| {
        let agent = Agent::new(&decider.project, &decider.locale);
        let store = &decider.store;
        scope.spawn(move || {
            while stopped.recv_timeout(PACE) == Err(mpsc::RecvTimeoutError::Timeout) {
                agent.answer(&store.history());
            }
        });
        let exit = front_end.full_screen(&decider, common, Mode::Demo, common.named());
        drop(stop);
        exit
    });
    match exit {
        Some(exit) => Ok(front_end.closed(&decider, exit)),
        None => plain(&decider, &mut front_end, common.named()),
    }
}

/// Asks again for as long as the simulated agent has something new for the same run.
fn plain(decider: &Decider, front_end: &mut FrontEnd, mut run: Option<RunId>) -> Done {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP])?;
        std::thread::spawn(move || {
            signals
                .forever()
                .next()
                .map(|signal| process::exit(128 + signal))
        });
    }
    Stream::Output.text(&decider.locale.get("demo-plain"))?;
    if !front_end.is_attended() {
        run.get_or_insert_with(|| demo::SHOWCASE.into());
    }
    let mut last = None;
    loop {
        let asked = front_end.plain(decider, &Catalog::read(&decider.project)?, run.as_ref())?;
        let code = front_end.conclude(decider, &asked, false);
        match &asked.ending {
            Ending::Decided(decision, _) if decision.outcome != Outcome::Decline => {
                run = Some(decision.run_id.clone())
            }
            // A slip should not end a walk through six gates.
            Ending::Undecided(Outcome::Empty | Outcome::Invalid) => {
                run = asked.run_id;
                continue;
            }
            Ending::Undecided(Outcome::NoResponse) | Ending::Failed(_) if code != super::ERROR => {
                return Ok(last.unwrap_or(code));
            }
            _ => return Ok(code),
        }
        last = Some(code);
        while Agent::new(&decider.project, &decider.locale).answer(&decider.store.history()) {}
        Stream::Output.text(&format!("\n{}\n", decider.locale.get("demo-agent-done")))?;
    }
}
