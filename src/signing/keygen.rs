//! OpenSSH's `ssh-keygen`. gatecard never reads a private key.

use super::NAMESPACE;
use crate::base::{
    Phrase, files,
    output::Stream,
    process::{self, Finished, Overdue},
    programs, say, text,
};
use jiff::{Timestamp, tz::TimeZone};
use std::{
    env, fs,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};
use tempfile::TempDir;

const SECONDS: u16 = 20;
const MOST_SAID: u64 = 64 << 10;
/// The exit code that Windows gives where Unix has a signal.
const ENDED_BY_CTRL_C: i32 = 0xC000_013A_u32.cast_signed();

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keygen {
    program: PathBuf,
    root: PathBuf,
}

/// Why a signature does not hold, with what `ssh-keygen` said.
#[derive(Clone, Debug)]
pub enum Rejection {
    BadSignature(String),
    UnknownSigner(String),
}

/// A folder for the files that `ssh-keygen` wants by name.
pub(super) struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Scratch, Phrase> {
        let made = tempfile::Builder::new().prefix("gatecard-").tempdir();
        made.map(Scratch)
            .map_err(|error| files::unwritable(&env::temp_dir(), &error))
    }

    pub fn put(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf, Phrase> {
        let path = self.0.path().join(name);
        fs::write(&path, content).map_err(|error| files::unwritable(&path, &error))?;
        Ok(path)
    }
}

impl Keygen {
    /// Finds `ssh-keygen` outside the project at `root`.
    pub fn find(root: &Path) -> Result<Keygen, Phrase> {
        let found = programs::on_path("ssh-keygen", root).into_iter().next();
        Ok(Keygen {
            program: found.ok_or(say!("sign-no-keygen"))?,
            root: root.to_owned(),
        })
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env("PATH", programs::trusted_path(&self.root));
        command
    }

    fn not_started(&self, error: &io::Error) -> Phrase {
        say!(
            "program-not-started",
            path = self.program.as_path(),
            cause = error
        )
    }

    fn run(&self, command: Command, input: &[u8]) -> Result<Finished, Phrase> {
        let limit = Duration::from_secs(SECONDS.into());
        process::run(command, input, limit, Overdue::Kill)
            .map_err(|error| self.not_started(&error))?
            .ok_or(say!("sign-no-reply", seconds = usize::from(SECONDS)))
    }

    /// Prepares a call of `ssh-keygen` with these first arguments.
    fn keygen(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(&self.program);
        command.args(arguments);
        command
    }

    /// Returns a key's fingerprint and its type, such as `ED25519-SK`.
    pub(super) fn describe(&self, key: &Path) -> Result<(String, String), Phrase> {
        let mut command = self.keygen(&["-l", "-E", "sha256", "-f"]);
        command.arg(key);
        let said = self.run(command, b"")?;
        let first_line = said.output.lines().next().unwrap_or_default();
        let words: Vec<&str> = first_line.split(' ').collect();
        match words[..] {
            [_, fingerprint, .., kind] if said.code == Some(0) => Ok((
                fingerprint.to_owned(),
                kind.trim_matches(['(', ')']).to_owned(),
            )),
            _ => Err(say!("sign-no-key-in", path = key)),
        }
    }

    pub(super) fn opens_without_passphrase(&self, key: &Path) -> bool {
        let mut command = self.keygen(&["-y", "-P", "", "-f"]);
        command.arg(key);
        self.run(command, b"")
            .is_ok_and(|said| said.code == Some(0))
    }

    pub(super) fn is_in_agent(&self, fingerprint: &str) -> bool {
        let Some(program) = programs::on_path("ssh-add", &self.root).into_iter().next() else {
            return false;
        };
        let mut command = self.command(&program);
        command.args(["-l", "-E", "sha256"]);
        self.run(command, b"")
            .is_ok_and(|said| said.output.contains(fingerprint))
    }

    /// Returns the names that OpenSSH finds for a signature's key in the list, or what it says instead.
    pub(super) fn principals(
        &self,
        signers: &str,
        signature: &str,
    ) -> Result<Result<Vec<String>, String>, Phrase> {
        let scratch = Scratch::new()?;
        let signers = scratch.put("allowed_signers", signers)?;
        let signature = scratch.put("signature", signature)?;
        let mut command = self.keygen(&["-Y", "find-principals", "-f"]);
        command.arg(&signers).arg("-s").arg(signature);
        let said = self.run(command, b"")?;
        if said.code != Some(0) {
            return Ok(Err(errors_naming(&said, &signers, "allowed_signers")));
        }
        Ok(Ok(said.output.lines().map(str::to_owned).collect()))
    }

    /// Has `ssh-keygen` sign, or the person's own `program` in its place. That has the terminal, and as
    /// much time as the person takes.
    pub(super) fn sign(
        &self,
        program: Option<&Path>,
        key: &Path,
        message: &str,
    ) -> Result<String, Phrase> {
        let scratch = Scratch::new()?;
        let file = scratch.put("receipt", message)?;
        let mut command = self.command(program.unwrap_or(&self.program));
        command.args(["-Y", "sign", "-n", NAMESPACE, "-f"]).arg(key);
        // Another program gets only the arguments that Git would give it.
        command.args(program.is_none().then_some("-q")).arg(&file);
        let mut child = process::log_start(&mut command)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| self.not_started(&error))?;

        // It asks for a touch here, and gives its reasons. The passphrase goes past this, by the terminal.
        let mut said = String::new();
        if let Some(errors) = child.stderr.take() {
            for line in BufReader::new(errors.take(MOST_SAID))
                .split(b'\n')
                .map_while(Result::ok)
            {
                let line = text::canonical(&line).trim().to_owned();
                // The line is told again if signing fails.
                let _ = Stream::Error.text(&line);
                said += &format!("{line} ");
            }
        }
        let status = child.wait().map_err(|error| self.not_started(&error))?;
        match status.code().filter(|code| *code != ENDED_BY_CTRL_C) {
            Some(0) => {}
            Some(_) => return Err(with_quote(say!("sign-refused"), &said)),
            None => {
                // This only ends the line on which Ctrl-C was echoed.
                let _ = Stream::Error.text("");
                return Err(say!("sign-cancelled"));
            }
        }
        let path = file.with_extension("sig");
        let signature = files::read(&path).map_err(|error| error.phrase(&path))?;
        Ok(text::canonical(&signature).into_owned())
    }

    /// Checks a signature as of the time `at`, or else now. The outer error is that `ssh-keygen` could not be asked.
    pub(super) fn verify(
        &self,
        signers: &str,
        name: &str,
        message: &[u8],
        signature: &str,
        at: Option<Timestamp>,
    ) -> Result<Result<(), Rejection>, Phrase> {
        if name.contains('\0') {
            return Ok(Err(Rejection::BadSignature(String::new())));
        }
        let scratch = Scratch::new()?;
        let signers = scratch.put("allowed_signers", signers)?;
        let signature = scratch.put("signature", signature)?;
        let mut verify = self.keygen(&["-Y", "verify", "-f"]);
        verify.arg(&signers).args(["-I", name]);
        verify.args(["-n", NAMESPACE, "-s"]).arg(&signature);
        if let Some(at) = at {
            // Before OpenSSH 9.1 only the local time can be given.
            let local = at.to_zoned_datetime(TimeZone::system());
            verify.arg(local.strftime("-Overify-time=%Y%m%d%H%M%S").to_string());
        }
        let verified = self.run(verify, message)?;
        if verified.code == Some(0) {
            return Ok(Ok(()));
        }
        let mut check = self.keygen(&["-Y", "check-novalidate"]);
        check.args(["-n", NAMESPACE, "-s"]).arg(&signature);
        let by_anyone = self.run(check, message)?;
        if by_anyone.code != Some(0) {
            let said = errors_naming(&by_anyone, &signature, "");
            return Ok(Err(Rejection::BadSignature(said)));
        }
        let said = errors_naming(&verified, &signers, "allowed_signers");
        Ok(Err(Rejection::UnknownSigner(said)))
    }
}

/// Returns the errors of a call, with `name` in place of the path of a temporary file.
fn errors_naming(finished: &Finished, temporary: &Path, name: &str) -> String {
    finished.errors.replace(&*temporary.to_string_lossy(), name)
}

/// Adds what `ssh-keygen` has said, if it has said anything.
pub(super) fn with_quote(cause: Phrase, said: &str) -> Phrase {
    if said.trim().is_empty() {
        return cause;
    }
    cause.and(say!("sign-said", text = text::excerpt(said, 300)))
}
