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

/// One host's file that is to be changed.
#[derive(Clone, Copy)]
struct Target {
    host: Host,
    scope: Scope,
    is_dry_run: bool,
}

pub fn install(observer: &Observer, wish: &InstallTarget, options: &HookOptions) -> CommandResult {
    if let Some(judge) = &options.judge
        && which::which(judge).is_err()
    {
        return Err(say!("judge-missing", path = judge.as_path()).into());
    }
    for_each_host(observer, wish, options, |target| {
        install_one(observer, target, options)
    })
}

pub fn uninstall(
    observer: &Observer,
    wish: &InstallTarget,
    options: &HookOptions,
) -> CommandResult {
    for_each_host(observer, wish, options, |target| {
        uninstall_one(observer, target)
    })
}

/// Changes the host that is named, or else the user's settings of every host that is here.
fn for_each_host(
    observer: &Observer,
    wish: &InstallTarget,
    options: &HookOptions,
    change: impl Fn(Target) -> CommandResult,
) -> CommandResult {
    let scope = match (options.user || wish.host.is_none(), wish.local) {
        (true, true) => return Err(Abort::usage(say!("install-one-scope"))),
        (true, false) => Scope::User,
        (false, true) => Scope::Local,
        (false, false) => Scope::Project,
    };
    let target = |host| Target {
        host,
        scope,
        is_dry_run: wish.dry_run,
    };
    if let Some(host) = wish.host {
        return change(target(host));
    }
    let found: Vec<Host> = Host::ALL
        .into_iter()
        .filter(|host| host.is_here())
        .collect();
    if found.is_empty() {
        return Err(say!("install-no-host").into());
    }
    let mut code = Code::Success;
    for host in found {
        Stream::Output.text(&format!("{}:", host.adapter().name()))?;
        // One host's broken file does not keep the others from being set up.
        if let Err(abort) = change(target(host)) {
            super::print::failure(&abort.problem, observer.locale);
            code = abort.code;
        }
    }
    Ok(code)
}

fn install_one(observer: &Observer, target: Target, options: &HookOptions) -> CommandResult {
    let Target { host, scope, .. } = target;
    let status = observer.locale.get("hook-status");
    let wait = options.wait.unwrap_or(LONG_WAIT);
    let line = HookLine::new(host, arguments(options, scope), wait, status);
    let file = HookFile::read(observer.project.root(), host, scope)?;
    let (path, command) = (file.path.as_path(), &line.command());
    let edit = file.with_hook(&line)?;
    if let Some(folder) = file.missing_folder()
        && !target.is_dry_run
    {
        fs::create_dir(folder).map_err(|error| files::unwritable(folder, &error))?;
        tell(
            observer,
            &say!(
                "install-folder-made",
                folder = folder,
                host = host.adapter().name()
            ),
        )?;
    }
    let Some(edit) = edit else {
        return tell(
            observer,
            &say!("install-already", path = path, command = command),
        );
    };
    let mut done = say!("install-done", path = path, command = command);
    if (host, scope) == (Host::Claude, Scope::Project) {
        done = done.and(say!("install-top-only"));
    }
    if host == Host::Copilot && is_shared(observer, scope, &file) {
        done = done.and(say!("install-start-here", folder = observer.project.root()));
    }
    carry_out(
        observer,
        target,
        &file,
        &edit,
        done.and_all(host.adapter().trust()),
    )
}

fn uninstall_one(observer: &Observer, target: Target) -> CommandResult {
    let file = HookFile::read(observer.project.root(), target.host, target.scope)?;
    let path = file.path.as_path();
    let Some(edit) = file.without_hook()? else {
        return tell(observer, &say!("install-absent", path = path));
    };
    carry_out(
        observer,
        target,
        &file,
        &edit,
        say!("install-removed", path = path),
    )
}

/// Writes the edit and says that it is `done`, or only shows it.
fn carry_out(
    observer: &Observer,
    Target {
        scope, is_dry_run, ..
    }: Target,
    file: &HookFile,
    edit: &Edit,
    mut done: Phrase,
) -> CommandResult {
    let path = file.path.as_path();
    match (is_dry_run, edit) {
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
fn arguments(options: &HookOptions, scope: Scope) -> Vec<String> {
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
    if scope == Scope::User {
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
