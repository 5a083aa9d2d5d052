//! `hook install` and `hook uninstall`.

use super::{
    args::{HOOK_WAIT, HookOptions, InstallTarget},
    exit::{Code, CommandResult},
};
use crate::{
    agent::host::{
        Host,
        install::{self, Edit, HookLine},
    },
    base::{Phrase, output::Stream, say, text},
    review::Observer,
};
use std::path::{self, Path, PathBuf};

pub fn install(
    observer: &Observer,
    target: &InstallTarget,
    options: &HookOptions,
) -> CommandResult {
    if let Some(judge) = &options.judge
        && which::which(judge).is_err()
    {
        return Err(say!("judge-missing", path = judge.as_path()).into());
    }
    let line = HookLine {
        command: install::own_command(&arguments(options)),
        wait_seconds: options.wait,
    };
    let command = &line.command;
    let file = host_file(observer, target);
    let path = file.as_path();
    let Some(edit) = install::with_hook(observer.project.root(), target.host, &line)? else {
        return tell(
            observer,
            &say!("install-already", path = path, command = command),
        );
    };
    let done = match target.host {
        Host::Claude => say!("install-done", path = path, command = command),
        Host::Codex => say!("install-done-codex", path = path, command = command),
    };
    carry_out(observer, target, &edit, &done)
}

pub fn uninstall(observer: &Observer, target: &InstallTarget) -> CommandResult {
    let file = host_file(observer, target);
    let path = file.as_path();
    match install::without_hook(observer.project.root(), target.host)? {
        Some(edit) => carry_out(
            observer,
            target,
            &edit,
            &say!("install-removed", path = path),
        ),
        None => tell(observer, &say!("install-absent", path = path)),
    }
}

/// Writes the edit and says that it is `done`, or only shows it.
fn carry_out(
    observer: &Observer,
    target: &InstallTarget,
    edit: &Edit,
    done: &Phrase,
) -> CommandResult {
    let file = host_file(observer, target);
    if target.dry_run {
        tell(observer, &say!("install-dry-run", path = file.as_path()))?;
        Stream::Output.text(text::canonical(edit.text.as_bytes()).trim_end())?;
        return Ok(Code::Success);
    }
    observer.project.keep_out(&file)?;
    edit.write()?;
    tell(observer, done)
}

fn tell(observer: &Observer, sentence: &Phrase) -> CommandResult {
    Stream::Output.text(&observer.locale.say(sentence))?;
    Ok(Code::Success)
}

fn host_file(observer: &Observer, target: &InstallTarget) -> PathBuf {
    observer.project.root().join(target.host.file())
}

/// These options as the hook's command line has them.
fn arguments(options: &HookOptions) -> Vec<String> {
    let mut arguments = Vec::new();
    if options.nudge {
        arguments.push("--nudge".to_owned());
    }
    if options.lessons {
        arguments.push("--lessons".to_owned());
    }
    if let Some(judge) = &options.judge {
        arguments.push("--judge".to_owned());
        arguments.push(from_anywhere(judge).to_string_lossy().into_owned());
    }
    if options.wait != HOOK_WAIT {
        arguments.push("--wait".to_owned());
        arguments.push(options.wait.to_string());
    }
    arguments
}

/// A path has to hold from whichever folder the host starts the hook in. A bare name stays one.
fn from_anywhere(program: &Path) -> PathBuf {
    match path::absolute(program) {
        Ok(absolute) if program.is_file() => absolute,
        _ => program.to_owned(),
    }
}
