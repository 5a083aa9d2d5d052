//! `hook`: what an agent's host runs at each event. Whatever happens, it exits 0;
//! what goes wrong is said on standard error.

use super::{
    args::{HookOptions, SHORT_WAIT},
    exit::Code,
    print,
    settings::Settings,
};
use crate::{
    agent::{
        hook::{Hook, Learning},
        host::{
            Event, EventKind, Host,
            install::{HookFile, Scope},
        },
    },
    base::{
        Phrase, output,
        process::{self, Overdue},
        say,
    },
    model::Situation,
    project::Project,
    review::{Decider, Observer},
};
use std::{
    io::{self, IsTerminal},
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    process::Command,
    time::Duration,
};
use tracing::{info, info_span};

pub fn hook(settings: &Settings, options: &HookOptions) -> Code {
    whatever_happens(|| answer_event(settings, options))
}

/// Runs `work` and succeeds even if it panics. Exit code 2 would erase the person's prompt, and no other is
/// of use to a host.
fn whatever_happens(work: impl FnOnce()) -> Code {
    // A panic has printed its message by the time it is caught.
    let _ = catch_unwind(AssertUnwindSafe(work));
    Code::Success
}

fn answer_event(settings: &Settings, options: &HookOptions) {
    if options.notify {
        return pass_notice_on(settings);
    }
    if io::stdin().is_terminal() {
        print::to_standard_error(&settings.locale().get("hook-at-terminal"));
        return;
    }
    // Input that is no event, or an event from a folder that is gone, is not meant for gatecard.
    let Some(event) = Event::read(io::stdin(), options.event) else {
        return info!("silent: the input is no event");
    };
    let _event =
        info_span!("hook", event = ?event.kind(), conversation = event.conversation_id()).entered();
    if settings.inside_judge {
        return info!("silent: inside a judge");
    }
    let folder = settings.dir.as_deref().or(event.folder());
    let Ok(project) = Project::locate(folder.unwrap_or(Path::new("."))) else {
        return info!(?folder, "silent: no such folder");
    };
    // A line in the person's own settings runs in every folder.
    if options.user && project.ids().unwrap_or_default().is_empty() {
        return info!(folder = ?project.root(), "silent: no runs here");
    }
    let host = Host::of(&event, options.named_host);
    // Copilot runs its hooks one after the other, so a second one would wait a second time.
    if host == Some(Host::Copilot)
        && options.named_host != host
        && has_hook(Host::Copilot, &project, &Scope::ALL)
    {
        return info!("silent: Copilot's own line answers");
    }
    info!(?host, project = ?project.root(), "called");
    let decider = settings.decider(project);
    if event.kind().is_some() && event.conversation_id().is_some() {
        decider.start_up();
    }
    match stands_back(&decider.observer(), &event, options) {
        Ok(true) => return info!("silent: the project's line answers"),
        Ok(false) => {}
        // An event that is handled twice does less harm than one that is lost.
        Err(problem) => print::warnings([problem], &decider.locale),
    }

    let hook = Hook {
        observer: &decider.observer(),
        event: &event,
        host,
        named_run: settings.run.as_ref(),
        notify: &|run| notify(&decider, run),
        nudge: options.nudge,
        learning: learning(options, &decider.project),
        wait_limit: Duration::from_secs(options.wait.unwrap_or(SHORT_WAIT)),
        report: &|problem| {
            tracing::warn!(problem = %problem.id);
            print::warnings([problem], &decider.locale);
        },
    };
    if let Some(reply) = hook.reply() {
        let printed = output::json(Host::protocol(host).reply(&reply));
        print::report_if_lost(printed, &decider.locale);
    }
}

/// Tells whether this is the user's line and the project's line answers in its place. The project's
/// line records here that it runs.
fn stands_back(observer: &Observer, event: &Event, options: &HookOptions) -> Result<bool, Phrase> {
    let Observer { project, store, .. } = observer;
    let installed_for = options.named_host.or(Host::of(event, None));
    let (Some(host), Some(conversation_id)) = (installed_for, event.conversation_id()) else {
        return Ok(false);
    };
    if options.user {
        if event.kind() == Some(EventKind::SessionStart) && !event.follows_compaction() {
            store.doubt_project_line(conversation_id)?;
        }
        return Ok(store.has_project_line_run(conversation_id)
            && has_hook(host, project, &[Scope::Project, Scope::Local]));
    }
    if store.folder().is_dir() && has_hook(host, project, &[Scope::User]) {
        store.note_project_line(conversation_id)?;
    }
    Ok(false)
}

/// Tells whether one of the host's files has the hook. A file that cannot be read is for `doctor` to report.
fn has_hook(host: Host, project: &Project, scopes: &[Scope]) -> bool {
    for &scope in scopes {
        if let Ok(file) = HookFile::read(project.root(), host, scope)
            && file.has_hook() == Ok(true)
        {
            return true;
        }
    }
    false
}

/// Has a second process run the person's command, so that the hook need not wait for it.
fn notify(decider: &Decider, run: &Situation) -> Result<(), Phrase> {
    let (Some(command), root) = (&decider.notify_command, decider.project.root()) else {
        return Ok(());
    };
    command.find(root)?;
    let Some(notice) = decider.observer().take_notice(run)? else {
        return Ok(());
    };
    let start = || {
        let mut second = Command::new(std::env::current_exe()?);
        second.args(["hook", "--notify", "--dir"]).arg(root);
        process::run(second, notice.as_bytes(), Duration::ZERO, Overdue::Leave)
    };
    match start() {
        Ok(_) => Ok(()),
        Err(error) => Err(say!(
            "program-not-started",
            path = "gatecard",
            cause = &error
        )),
    }
}

/// Is that second process. Nobody reads its output, so only the log tells of a failure.
fn pass_notice_on(settings: &Settings) {
    if let (Some(command), Some(root)) = (&settings.notify_command, &settings.dir)
        && let Ok(notice) = io::read_to_string(io::stdin())
        && let Err(problem) = command.run(root, &notice)
    {
        tracing::warn!(problem = %problem.id);
    }
}

fn learning(options: &HookOptions, project: &Project) -> Learning {
    match &options.judge {
        Some(program) if project.root().join(program).is_file() => {
            Learning::ByJudge(project.root().join(program))
        }
        Some(program) => Learning::ByJudge(program.clone()),
        None if options.lessons => Learning::ByRules,
        None => Learning::Off,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_in_the_hook_exits_0() {
        assert_eq!(super::whatever_happens(|| panic!("on purpose")).number(), 0);
    }
}
