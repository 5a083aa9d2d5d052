//! `hook install` and `hook uninstall`.

use super::{
    args::{HookOptions, InstallTarget, LONG_WAIT},
    exit::{Abort, Code, CommandResult},
};
use crate::{
    agent::host::{
        Host,
        install::{Edit, HookFile, HookLine, Scope},
    },
    base::{Phrase, files, output::Stream, say, text},
    project::Project,
    review::Observer,
};
use std::{
    fs,
    path::{self, Path, PathBuf},
};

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
    let status = observer.locale.get("hook-status");
    let wait = options.wait.unwrap_or(LONG_WAIT);
    let line = HookLine::new(target.host, arguments(options), wait, status);
    let scope = scope(target, options)?;
    let file = HookFile::read(observer.project.root(), target.host, scope)?;
    let (path, command) = (file.path.as_path(), &line.command());
    let edit = file.with_hook(&line)?;
    if let Some(folder) = file.missing_folder()
        && !target.dry_run
    {
        fs::create_dir(folder).map_err(|error| files::unwritable(folder, &error))?;
        let host = target.host.adapter().name();
        let made = say!("install-folder-made", folder = folder, host = host);
        tell(observer, &made)?;
    }
    let Some(edit) = edit else {
        let already = say!("install-already", path = path, command = command);
        return tell(observer, &already);
    };
    let mut done = say!("install-done", path = path, command = command);
    if (target.host, scope) == (Host::Claude, Scope::Project) {
        done = done.and(say!("install-top-only"));
    }
    if target.host == Host::Copilot && is_shared(observer, scope, &file) {
        done = done.and(say!("install-start-here", folder = observer.project.root()));
    }
    let done = done.and_all(target.host.adapter().trust());
    carry_out(observer, (target, scope), &file, &edit, done)
}

pub fn uninstall(
    observer: &Observer,
    target: &InstallTarget,
    options: &HookOptions,
) -> CommandResult {
    let scope = scope(target, options)?;
    let file = HookFile::read(observer.project.root(), target.host, scope)?;
    let path = file.path.as_path();
    let Some(edit) = file.without_hook()? else {
        return tell(observer, &say!("install-absent", path = path));
    };
    let done = say!("install-removed", path = path);
    carry_out(observer, (target, scope), &file, &edit, done)
}

fn scope(target: &InstallTarget, options: &HookOptions) -> Result<Scope, Abort> {
    match (options.user, target.local) {
        (true, true) => Err(Abort::usage(say!("install-one-scope"))),
        (true, false) => Ok(Scope::User),
        (false, true) => Ok(Scope::Local),
        (false, false) => Ok(Scope::Project),
    }
}

/// Writes the edit and says that it is `done`, or only shows it.
fn carry_out(
    observer: &Observer,
    (target, scope): (&InstallTarget, Scope),
    file: &HookFile,
    edit: &Edit,
    mut done: Phrase,
) -> CommandResult {
    let path = file.path.as_path();
    match (target.dry_run, edit) {
        (true, Some(text)) => {
            tell(observer, &say!("install-dry-run", path = path))?;
            Stream::Output.text(text::canonical(text.as_bytes()).trim_end())?;
            return Ok(Code::Success);
        }
        (true, None) => return tell(observer, &say!("install-dry-run-removal", path = path)),
        (false, _) => {}
    }
    if is_shared(observer, scope, file) {
        done = done.and(say!("install-shared"));
    }
    observer.project.keep_out(path)?;
    // The file may lie in another checkout, which has an `.agdf` of its own.
    if file.top.is_dir() {
        Project::locate(&file.top)?.keep_out(path)?;
    }
    if scope != Scope::User {
        let own = observer.project;
        let holder = if own.root().starts_with(&file.top) {
            own
        } else {
            &Project::locate(&file.top)?
        };
        super::consent::before_writing(holder, observer.locale)?;
    }
    file.write(edit)?;
    if let Some(real) = &file.linked_to {
        done = done.and(say!("install-linked", target = real.as_path()));
    }
    tell(observer, &done)
}

/// Whether a file of the repository's serves more than this project in this checkout.
fn is_shared(observer: &Observer, scope: Scope, file: &HookFile) -> bool {
    scope != Scope::User && !file.path.starts_with(observer.project.root())
}

fn tell(observer: &Observer, sentence: &Phrase) -> CommandResult {
    Stream::Output.text(&observer.locale.say(sentence))?;
    Ok(Code::Success)
}

/// Returns these options as the hook's command line has them.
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
    if options.user {
        arguments.push("--user".to_owned());
    }
    arguments
}

/// Makes a program's path absolute, since the host may start the hook in any folder. A bare name stays one.
fn from_anywhere(program: &Path) -> PathBuf {
    match path::absolute(program) {
        Ok(absolute) if program.is_file() => absolute,
        _ => program.to_owned(),
    }
}
