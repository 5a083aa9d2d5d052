//! Calls the person back with their own command, when a gate or a reply begins to wait.

use super::Observer;
use crate::{
    base::{
        Phrase, files,
        process::{self, Overdue},
        programs, say,
        text::{excerpt, harmless},
    },
    model::Situation,
    store::Notified,
};
use serde_json::json;
use std::{
    io,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

const SECONDS: usize = 10;

/// The `notify_command` of the settings.
#[derive(Clone, Debug)]
pub struct NotifyCommand {
    /// A path, or a bare name to look for.
    pub program: PathBuf,
    pub arguments: Vec<String>,
}

impl NotifyCommand {
    /// Finds the program, but not where the agent of the project at `root` could have put it.
    pub fn find(&self, root: &Path) -> Result<PathBuf, Phrase> {
        let found = match self.program.to_str() {
            Some(name) if !self.program.is_absolute() => {
                programs::on_path(name, root).into_iter().next()
            }
            _ => Some(self.program.clone())
                .filter(|it| it.is_file() && !programs::is_inside(root, it)),
        };
        found.ok_or(say!("notify-missing", path = self.program.as_path()))
    }

    /// Runs the command with `notice` on its standard input, and waits for it for a limited time.
    pub fn run(&self, root: &Path, notice: &str) -> Result<(), Phrase> {
        let program = self.find(root)?;
        let mut command = Command::new(&program);
        command
            .args(&self.arguments)
            .env("PATH", programs::trusted_path(root));
        // In the project's folder, it could load files that the agent has written.
        command.current_dir(files::folder_of(&program));
        let limit = Duration::from_secs(SECONDS as u64);
        let path = program.as_path();
        match process::run(command, notice.as_bytes(), limit, Overdue::Kill) {
            Ok(Some(finished)) if finished.code == Some(0) => Ok(()),
            Ok(Some(finished)) => Err(say!(
                "notify-failed",
                path = path,
                text = excerpt(&finished.errors, 200)
            )),
            Ok(None) => Err(say!("notify-slow", path = path, seconds = SECONDS)),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                Err(say!("notify-flood", path = path))
            }
            Err(error) => Err(say!("program-not-started", path = path, cause = &error)),
        }
    }
}

impl Observer<'_> {
    /// Returns the notice for what has begun to wait in this run. Whoever asks first gets it.
    pub fn take_notice(&self, run: &Situation) -> Result<Option<String>, Phrase> {
        let history = self.store.history();
        let gate = run.ready().filter(|_| history.sent_back(run).is_none());
        let now = Notified {
            gate: gate.map(|gate| (gate, history.last_decision_id(&run.id))),
            reply: history.last_reply(&run.id),
        };
        let news = self.store.take_news(&run.id, now)?;
        let event = if news.gate.is_some() && history.replied_revise(run).is_none() {
            "gate"
        } else if news.reply.is_some() {
            "reply"
        } else {
            return Ok(None);
        };
        let notice = json!({
            "event": event,
            "project": harmless(&run.checkout.root().to_string_lossy()),
            "run_id": harmless(&run.id),
            "title": harmless(&run.steady_title),
            "gate": run.gate(),
        });
        Ok(Some(format!("{notice}\n")))
    }
}
