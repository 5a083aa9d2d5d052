//! Processes: running a helper program within a time limit, and ending this one tidily.

mod ending;
pub mod live;
#[cfg(unix)]
mod reaper;

use crate::base::text;
use std::{
    cell::RefCell,
    fs::File,
    io::{self, Read, Seek, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

const MAX_OUTPUT: u64 = 16 << 20;
/// How often a running program's output is measured, and its caller asked whether it is still wanted.
const LOOK: Duration = Duration::from_millis(4);

thread_local! {
    static ABANDONED: RefCell<Abandon> = RefCell::default();
}

/// Ends the programs that only read which some work has started, or would start.
#[derive(Clone, Default)]
pub struct Abandon(Arc<AtomicBool>);

impl Abandon {
    pub fn now(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn has_happened(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }

    /// Does `work` on this thread. `None` if it was abandoned.
    pub fn unless<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let outer = ABANDONED.replace(self.clone());
        let result = (!self.has_happened()).then(work);
        ABANDONED.set(outer);
        result.filter(|_| !self.has_happened())
    }
}

pub struct Finished<Output = String> {
    /// The exit code, or `None` if a signal ended it.
    pub code: Option<i32>,
    pub output: Output,
    pub errors: String,
}

/// What happens to a program that outlasts its time, its use or gatecard. One that writes is left alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overdue {
    Kill,
    Leave,
}

/// Runs a program and collects its output. Returns `None` if the time ran out. Too much output is the error
/// `FileTooLarge`.
pub fn run(
    command: Command,
    input: &[u8],
    limit: Duration,
    overdue: Overdue,
) -> io::Result<Option<Finished>> {
    let Some(finished) = run_to_file(command, input, limit, overdue, MAX_OUTPUT)? else {
        return Ok(None);
    };
    Ok(Some(Finished {
        code: finished.code,
        output: contents(finished.output)?,
        errors: finished.errors,
    }))
}

/// Runs a program and returns a file, for output that is no text, or may be long.
///
/// The program gets its own process group and files in place of pipes, so neither Ctrl-C nor
/// gatecard's own end can stop a write half-way, and a grandchild that keeps the output open cannot hold
/// gatecard up.
pub fn run_to_file(
    mut command: Command,
    input: &[u8],
    limit: Duration,
    overdue: Overdue,
    most_bytes: u64,
) -> io::Result<Option<Finished<File>>> {
    let mut output = tempfile::tempfile()?;
    let errors = tempfile::tempfile()?;
    let mut given = Stdio::null();
    if !input.is_empty() {
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        given = file.into();
    }
    command
        .stdin(given)
        .stdout(output.try_clone()?)
        .stderr(errors.try_clone()?);
    give_own_group(&mut command);
    #[cfg(unix)]
    catch_child_signal()?;

    let started = Instant::now();
    let mut child = log_start(&mut command).spawn()?;
    let only_reads = overdue == Overdue::Kill;
    #[cfg(unix)]
    let leash = only_reads.then(|| reaper::Leash::on(child.id()));

    let (ending, deadline) = (ending::Ending::of(&child), started + limit);
    let has_ended = loop {
        let has_ended = ending.comes_within(&mut child, LOOK);
        let is_abandoned = only_reads && ABANDONED.with_borrow(Abandon::has_happened);
        match (has_ended, written(&output, &errors)) {
            (Err(error), _) | (_, Err(error)) => break Err(error),
            (_, Ok(bytes)) if only_reads && bytes > most_bytes => {
                break Err(io::ErrorKind::FileTooLarge.into());
            }
            (Ok(false), _) if Instant::now() < deadline && !is_abandoned => {}
            (has_ended, _) => break has_ended,
        }
    };
    // Also after its own end, for the children that it has left.
    if only_reads {
        kill_group(&mut child);
    }
    #[cfg(unix)]
    drop(leash);
    if !matches!(has_ended, Ok(true)) {
        tracing::warn!(took = ?started.elapsed(), child = child.id(), "program given up");

        // Collects the child whenever it ends, so that it does not stay as a zombie.
        std::thread::spawn(move || child.wait());
        return has_ended.map(|_| None);
    }
    let status = child.wait()?;
    tracing::info!(program = ?command.get_program(), took = ?started.elapsed(), code = status.code(), "program ended");
    output.rewind()?;
    Ok(Some(Finished {
        code: status.code(),
        output,
        errors: contents(errors)?,
    }))
}

/// Logs a program that is about to be started, with its arguments.
pub fn log_start(command: &mut Command) -> &mut Command {
    let arguments: Vec<_> = command.get_args().collect();
    tracing::info!(program = ?command.get_program(), ?arguments, "program starts");
    command
}

fn written(output: &File, errors: &File) -> io::Result<u64> {
    Ok(output.metadata()?.len() + errors.metadata()?.len())
}

fn give_own_group(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}

/// Catches SIGCHLD. If gatecard has inherited "ignore" for SIGCHLD, no child would leave its exit code.
#[cfg(unix)]
fn catch_child_signal() -> io::Result<()> {
    let flag = std::sync::Arc::default();
    let action = signal_hook::flag::register(signal_hook::consts::SIGCHLD, flag)?;
    // This drops the flag only: signal-hook never takes its handler out again.
    signal_hook::low_level::unregister(action);
    Ok(())
}

/// Kills the child and its group. Killing fails if the program has ended just now, which is as good.
fn kill_group(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    let _ = child.kill();
}

fn contents(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(text::canonical(&bytes).into_owned())
}

/// A folder to remove even if the process ends without unwinding.
pub static SCRATCH: OnceLock<PathBuf> = OnceLock::new();

pub fn exit(code: i32) -> ! {
    if let Some(folder) = SCRATCH.get() {
        // The terminal may be gone by now, and the folder is among the system's temporary files.
        let _ = std::fs::remove_dir_all(folder);
    }
    std::process::exit(code)
}

/// Holds back the first Ctrl-C or SIGTERM from now on, so that a write's result can still be told.
pub fn hold_back_signals() {
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        use signal_hook::flag;
        use std::sync::Arc;
        let seen = Arc::default();
        // Registering fails only for a signal that cannot be caught, and these two can.
        let _ = flag::register_conditional_default(signal, Arc::clone(&seen));
        let _ = flag::register(signal, seen);
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    fn run_script(script: &str, limit: Duration) -> Option<Finished> {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        run(command, b"given", limit, Overdue::Kill).unwrap()
    }

    #[test]
    fn a_program_is_waited_for() {
        let script = "sleep 0.1; cat; printf failed >&2; exit 3";
        let finished = run_script(script, Duration::from_secs(60)).unwrap();
        assert_eq!(finished.code, Some(3));
        assert_eq!(finished.output, "given");
        assert_eq!(finished.errors, "failed");
    }

    #[test]
    fn an_overdue_program_gives_no_result() {
        assert!(run_script("sleep 60", Duration::from_millis(10)).is_none());
    }

    #[test]
    fn waiting_works_when_the_child_signal_is_inherited_as_ignored() {
        let output = Command::new("bash")
            .args(["-c", "trap '' CHLD; exec \"$0\" a_program_is_waited_for"])
            .arg(std::env::current_exe().unwrap())
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("ok. 1 passed"), "{output:?}");
    }
}
