//! `wait` and `hook`.

use super::{
    Common, Done, NOTHING_TO_DECIDE, Stop,
    args::{HookOptions, Installing, WaitOptions},
    variable,
};
use crate::{
    agent::{
        Event,
        hook::Hook,
        install::{self, Entry, Host},
        judge::JUDGING,
        nudge,
        wait::{Before, Wait, Word},
    },
    base::{
        Phrase,
        output::{self, Stream},
        say,
    },
    gate::Outcome,
    model::RunId,
    plain,
    present::card,
    project::{Catalog, Project, Selection},
    review::Decider,
    store,
};
use serde_json::json;
use std::{
    io::{self, IsTerminal},
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    time::Duration,
};

pub fn wait(decider: &Decider, named: Option<&RunId>, options: &WaitOptions) -> Done {
    let word = listen(decider, named, options);
    if options.format.json {
        let word = word.as_ref().ok();
        let outcome = word.map(|word| word.outcome);
        output::json(json!({
            "schema_version": 1,
            "outcome": outcome,
            "reason": outcome.map_or("nothing_to_decide", Outcome::reason),
            "run_id": word.map_or(named, |word| Some(&word.run_id)),
            "gate": word.map(|word| word.gate),
            "recorded": outcome == Some(Outcome::Approve),
            "decision_id": word.and_then(|word| word.decision),
            "notes": word.map_or(&[][..], |word| &word.notes),
            "message": word.map(|word| word.message(&decider.locale)),
        }))?;
    }
    let word = word?;
    if !options.format.json {
        Stream::Output.text(&word.message(&decider.locale))?;
    }
    Ok(word.outcome.exit_code())
}

fn listen(decider: &Decider, named: Option<&RunId>, options: &WaitOptions) -> Result<Word, Stop> {
    let before = Before::now(decider);
    let catalog = Catalog::read(&decider.project)?;
    let catalog = if named.is_some() {
        catalog
    } else {
        catalog.without_swarms()
    };
    let nothing = |cause: Phrase| Stop(NOTHING_TO_DECIDE, cause);
    let run = match catalog.select(named) {
        Selection::One(run) => run,
        Selection::Nothing(cause) => return Err(nothing(cause)),
        Selection::Several(runs) => {
            Stream::Error.lines(plain::choice_lines(&runs, "gatecard wait", decider))?;
            return Err(nothing(say!("select-name-one")));
        }
    };
    // A swarm has one gate, so its approval is the answer however early it came.
    let mut standing = before.history.standing(run);
    standing.retain(|decision| decision.sends_back() || run.is_swarm());
    if let Some(word) = Word::of(&standing)
        .or_else(|| Word::recorded_in(run))
        .filter(|_| !options.next)
    {
        return Ok(word);
    }
    let not_ready = say!(
        "wait-not-ready",
        run = &run.id,
        step = card::step_title(run.step())
    );
    let not_ready = run
        .verdict()
        .reason
        .iter()
        .map(crate::gate::Reason::why)
        .chain(run.obstacle().map(|found| found.detail.clone()))
        .fold(not_ready, Phrase::and);
    // With `--next` the document may still be being changed, and a swarm's workers may still be reporting.
    let gate = run
        .ready()
        .or(run.gate().filter(|_| {
            run.is_active() && (options.next || (run.is_swarm() && run.obstacle().is_none()))
        }))
        .ok_or_else(|| nothing(not_ready))?;
    let wait = Wait {
        observer: decider,
        before: &before,
        run,
        gate,
        limit: options.timeout,
        needs_console: false,
    };
    wait.until_decided()
        .ok_or_else(|| nothing(say!("wait-left", run = &run.id, gate = gate)))
}

/// Exit code 2 would erase the person's prompt, and no other is of use to a host.
fn whatever_happens(work: impl FnOnce()) -> u8 {
    let _ = catch_unwind(AssertUnwindSafe(work));
    0
}

pub fn hook(common: &Common, options: &HookOptions) -> u8 {
    whatever_happens(|| {
        if io::stdin().is_terminal() {
            return drop(Stream::Error.text(&common.locale().get("hook-at-terminal")));
        }
        let Some(event) = Event::read(io::stdin()).filter(|_| variable(JUDGING).is_none()) else {
            return;
        };
        let Ok(project) = Project::locate(
            common
                .dir
                .as_deref()
                .or(event.folder())
                .unwrap_or(Path::new(".")),
        ) else {
            return;
        };
        let (decider, named) = (
            common.decider(project, &store::state_folder()),
            common.run(),
        );
        decider.recover();
        let judge = options.judge.as_ref().map(|program| {
            Some(decider.project.root().join(program))
                .filter(|path| path.is_file())
                .unwrap_or(program.clone())
        });
        let hook = Hook {
            observer: &decider,
            event: &event,
            named: named.as_ref(),
            nudge: options.nudge,
            lessons: options.lessons || options.judge.is_some(),
            judge: judge.as_deref(),
            wait: Duration::from_secs(options.wait),
        };
        let _ = hook.reply().map(output::json);
    })
}

pub fn explain(decider: &Decider, named: Option<&RunId>, prompt: &str, json: bool) -> Done {
    let nudge::Nudge { signals, line } = nudge::nudge(decider, prompt, None, None, named);
    let (mode, slices) = signals
        .verdict()
        .map_or((None, 0), |(mode, slices)| (Some(mode.id()), slices));
    let reason = decider.locale.say(&line.as_ref().map_or_else(
        |cause| say!("nudge-silent").and(cause.clone()),
        |_| say!("nudge-speaks"),
    ));
    if json {
        output::json(json!({
            "schema_version": 1, "signals": signals, "mode": mode, "slices": slices,
            "speaks": line.is_ok(), "reason": reason, "line": line.ok(),
        }))?;
    } else {
        let table = say!(
            "nudge-signals",
            steps = signals.step_words,
            lines = signals.numbered_lines,
            files = signals.files,
            count = signals.stated_count.to_string(),
            list = signals.comma_list,
            repetition = if signals.repetition {
                say!("plain-yes")
            } else {
                say!("plain-no")
            },
            mode = mode.unwrap_or("-"),
            slices = slices.to_string(),
        );
        Stream::Output.text(
            format!(
                "{}\n\n{reason}\n{}",
                decider.locale.say(&table),
                line.unwrap_or_default()
            )
            .trim_end(),
        )?;
    }
    Ok(0)
}

/// Without `options`, it uninstalls.
pub fn install(decider: &Decider, target: &Installing, options: Option<&HookOptions>) -> Done {
    if let Some(judge) = options
        .and_then(|options| options.judge.as_deref())
        .filter(|judge| which::which(judge).is_err())
    {
        return Err(say!("judge-missing", path = judge).into());
    }
    let entry = options.map(|options| Entry {
        command: install::own_command(&options.arguments()),
        wait_seconds: options.wait,
    });
    let edit = install::edit(decider.project.root(), target.host, entry.as_ref())?;
    let result = match &entry {
        Some(entry) if !edit.changes => say!("install-already", command = &entry.command),
        None if !edit.changes => say!("install-absent"),
        _ if target.dry_run => say!("install-dry-run"),
        Some(entry) if target.host == Host::Codex => {
            say!("install-done-codex", command = &entry.command)
        }
        Some(entry) => say!("install-done", command = &entry.command),
        None => say!("install-removed"),
    };
    if edit.changes && !target.dry_run {
        decider
            .project
            .keep_out(&decider.project.root().join(target.host.file()))?;
        edit.write()?;
    }
    Stream::Output.text(&decider.locale.say(&result.with(
        "path",
        decider.project.root().join(target.host.file()).as_path(),
    )))?;
    if edit.changes && target.dry_run {
        Stream::Output.text(crate::base::text::canonical(edit.text.as_bytes()).trim_end())?;
    }
    Ok(0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_in_the_hook_exits_0() {
        assert_eq!(super::whatever_happens(|| panic!("on purpose")), 0);
    }
}
