//! AGDF's command, aimed at one run. All its command lines are put together here.

use super::reply::Reply;
use crate::{
    agdf::Generation,
    approve::{
        Commands,
        command::{self, Call},
    },
    base::{Phrase, say},
    gate::Gate,
    project::{Project, Run, Writer},
    store::Handover,
};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};
use uuid::Uuid;

const RETRIES: usize = 5;
const RETRY_PAUSE: Duration = Duration::from_millis(300);

pub struct Client<'a> {
    program: PathBuf,
    generation: Generation,
    root: &'a Path,
    run: &'a Run,
}

impl<'a> Client<'a> {
    /// Finds the command for this run, or says why none can be used.
    pub fn for_run(
        project: &'a Project,
        commands: &Commands,
        run: &'a Run,
    ) -> Result<Client<'a>, Phrase> {
        let Writer::Command(generation) = run.writer() else {
            return Err(say!("write-no-writer"));
        };
        Ok(Client {
            program: commands.fitting(generation)?.path,
            generation,
            root: project.root(),
            run,
        })
    }

    pub fn gate_check(&self) -> Result<Reply, Phrase> {
        let language = self.run.presentation_language();
        let options = ["--json", "--language", &language];
        self.call("gate-check", &options, Call::Read)
    }

    pub fn run_present(
        &self,
        gate: Gate,
        language: &str,
        operation: Uuid,
    ) -> Result<Reply, Phrase> {
        let operation = operation.to_string();
        let revision_id = &self.run.situation.revision_id;
        let mut options = vec!["--revision", revision_id, "--gate", gate.id()];
        if self.generation == Generation::Records {
            options.extend(["--operation", &operation]);
        }
        options.extend(["--language", language]);
        self.write("run-present", &options)
    }

    /// Calls `run-approve`. The arguments come from the record, so that a repetition is the identical command.
    pub fn run_approve(&self, handover: &Handover) -> Result<Reply, Phrase> {
        let decision = &handover.decision;
        let response = decision.gate.approval();
        let operation = decision.id.to_string();
        let mut options = vec!["--revision", &decision.revision_id];
        options.extend(["--gate", decision.gate.id()]);
        options.extend(["--presentation", &handover.presentation]);
        options.extend(["--response", &response]);
        options.extend(["--operation", &operation]);
        // 0.20 finds the language of an approval in its presentation.
        if self.generation == Generation::Records {
            let configured = self.run.surroundings.chat_language();
            let language = handover.language.as_deref().unwrap_or(configured);
            options.extend(["--language", language]);
        }
        self.write("run-approve", &options)
    }

    /// Calls a subcommand that writes, and repeats it for a moment, as AGDF does not wait for its own lock.
    fn write(&self, subcommand: &str, options: &[&str]) -> Result<Reply, Phrase> {
        for _ in 0..RETRIES {
            let reply = self.call(subcommand, options, Call::Write)?;
            if !reply.is_busy() {
                return Ok(reply);
            }
            std::thread::sleep(RETRY_PAUSE);
        }
        self.call(subcommand, options, Call::Write)
    }

    fn call(&self, subcommand: &str, options: &[&str], call: Call) -> Result<Reply, Phrase> {
        let folder = self.root.to_string_lossy();
        let mut arguments = vec![subcommand, "--dir", &folder, "--run", self.run.id()];
        arguments.extend(options);
        let finished = command::run(&self.program, self.root, &arguments, call)?;
        Reply::parse(&finished)
    }
}
