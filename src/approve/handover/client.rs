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
    /// The error says why no command can be used for this run.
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
        let mut options = vec!["--json"];
        if self.generation == Generation::Records {
            options.extend(self.language());
        }
        self.call("gate-check", &options, Call::Read)
    }

    pub fn run_present(&self, gate: Gate, operation: Uuid) -> Result<Reply, Phrase> {
        let operation = operation.to_string();
        let mut options = self.revision_and_gate(gate);
        if self.generation == Generation::Records {
            options.extend(["--operation", &operation]);
        }
        options.extend(self.language());
        self.write("run-present", &options)
    }

    pub fn run_approve(
        &self,
        gate: Gate,
        presentation: &str,
        operation: Uuid,
    ) -> Result<Reply, Phrase> {
        let response = gate.approval();
        let operation = operation.to_string();
        let mut options = self.revision_and_gate(gate);
        options.extend(["--presentation", presentation]);
        options.extend(["--response", &response]);
        options.extend(["--operation", &operation]);
        // 0.20 takes a language only for presenting; its approval finds it in the presentation.
        if self.generation == Generation::Records {
            options.extend(self.language());
        }
        self.write("run-approve", &options)
    }

    fn revision_and_gate(&self, gate: Gate) -> Vec<&str> {
        vec!["--revision", &self.run.revision_id, "--gate", gate.id()]
    }

    fn language(&self) -> [&str; 2] {
        ["--language", self.run.surroundings.chat_language()]
    }

    /// AGDF does not wait for its own lock, so the identical request is repeated for a moment.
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
        let mut arguments = vec![subcommand, "--dir", &folder, "--run", &self.run.id];
        arguments.extend(options);
        let finished = command::run(&self.program, self.root, &arguments, call)?;
        Reply::parse(&finished)
    }
}
