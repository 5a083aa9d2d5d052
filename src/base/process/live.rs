//! Runs a program whose output is shown as it comes, and leaves nothing of it behind.

use super::{Abandon, log_start};
use crate::base::sync::lock;
use process_wrap::std::CommandWrap;
use std::{
    io::{self, PipeReader, Read},
    process::{Command, ExitStatus, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

/// The variable by which a process that has left its group is known again.
const MARK: &str = "GATECARD_CHECK";
/// How often the program is looked at, and so how often its output is passed on at most.
const LOOK: Duration = Duration::from_millis(40);
/// How long the last output may take once the program has ended.
const LAST_OUTPUT: Duration = Duration::from_millis(500);

pub struct Limits {
    pub time: Duration,
    pub output_bytes: u64,
    /// How many of the last bytes are kept.
    pub kept_bytes: usize,
}

pub enum End {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
    Stopped,
}

/// The end of what a program has printed, on both of its streams.
#[derive(Default)]
pub struct Tail {
    pub bytes: Vec<u8>,
    /// How much it has printed in all.
    pub total: u64,
}

/// Runs a program without input and without a terminal. `watch` gets its output whenever that has grown.
pub fn run(
    mut command: Command,
    limits: &Limits,
    stop: &Abandon,
    mut watch: impl FnMut(&Tail),
) -> io::Result<(End, Tail)> {
    let (output, writer) = io::pipe()?;
    let mark = uuid::Uuid::new_v4().to_string();
    command
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .env(MARK, &mark);
    log_start(&mut command);
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    {
        super::catch_child_signal()?;
        // In a session of its own it can neither read keys nor draw on the console's terminal.
        command.wrap(process_wrap::std::ProcessSession);
    }
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let mut child = command.spawn()?;
    // The command holds the pipe's other end, which would keep it open.
    drop(command);
    #[cfg(unix)]
    let _leash = super::reaper::Leash::on(child.id());

    let tail = Arc::new(Mutex::new(Tail::default()));
    let (filled, kept_bytes) = (Arc::clone(&tail), limits.kept_bytes);
    let reader = thread::spawn(move || collect(output, &filled, kept_bytes));
    let (started, mut told) = (Instant::now(), 0);
    let end = loop {
        match child.try_wait() {
            Ok(None) if stop.has_happened() => break Ok(End::Stopped),
            Ok(None) if started.elapsed() > limits.time => break Ok(End::OutOfTime),
            Ok(None) if told > limits.output_bytes => break Ok(End::TooMuchOutput),
            Ok(None) => thread::sleep(LOOK),
            Ok(Some(status)) => break Ok(End::Exited(status)),
            Err(error) => break Err(error),
        }
        let tail = lock(&tail);
        if tail.total != told {
            told = tail.total;
            watch(&tail);
        }
    };
    // Killing fails if nothing is left of the group, which is as good.
    let _ = child.kill();
    #[cfg(target_os = "linux")]
    kill_daemons(&mark);
    let ended = Instant::now();
    while !reader.is_finished() && ended.elapsed() < LAST_OUTPUT {
        thread::sleep(Duration::from_millis(1));
    }
    let mut tail = std::mem::take(&mut *lock(&tail));
    if tail.bytes.last().is_some_and(|byte| *byte != b'\n') {
        tail.bytes.push(b'\n');
        tail.total += 1;
    }
    watch(&tail);
    Ok((end?, tail))
}

fn collect(mut output: PipeReader, tail: &Mutex<Tail>, kept_bytes: usize) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 16];
    loop {
        let length = match output.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => read?,
        };
        let mut tail = lock(tail);
        tail.total += length as u64;
        tail.bytes.extend(&buffer[..length]);
        let excess = tail.bytes.len().saturating_sub(kept_bytes);
        tail.bytes.drain(..excess);
    }
}

/// Ends the processes that have left the program's group, and still carry its mark.
#[cfg(target_os = "linux")]
fn kill_daemons(mark: &str) {
    use rustix::process::{Pid, Signal, kill_process};
    let variable = format!("{MARK}={mark}");
    for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        let pid = entry
            .file_name()
            .to_str()
            .and_then(|name| Pid::from_raw(name.parse().ok()?));
        // The environment of another user's process cannot be read, and that is none of ours.
        if let Some(pid) = pid
            && let Ok(environment) = std::fs::read(entry.path().join("environ"))
            && environment
                .split(|byte| *byte == 0)
                .any(|it| it == variable.as_bytes())
        {
            // It may have ended just now.
            let _ = kill_process(pid, Signal::KILL);
        }
    }
}
