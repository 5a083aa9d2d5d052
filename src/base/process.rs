//! Processes: running a helper program within a time limit, and ending this one tidily.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
    path::PathBuf,
    process::Command,
    sync::OnceLock,
    time::{Duration, Instant},
};

const MAX_OUTPUT: u64 = 16 << 20;

pub struct Finished {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub output: String,
    pub errors: String,
}

/// What happens to a program that outlasts its time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overdue {
    Kill,
    Leave,
}

/// `None` if the time ran out.
///
/// The program gets its own process group and files in place of pipes, so neither Ctrl-C nor gatecard's own end
/// can stop it half-way, and a grandchild that keeps the output open cannot hold gatecard up.
pub fn run(
    mut command: Command,
    input: &[u8],
    limit: Duration,
    overdue: Overdue,
) -> io::Result<Option<Finished>> {
    let (mut given, output, errors) = (
        tempfile::tempfile()?,
        tempfile::tempfile()?,
        tempfile::tempfile()?,
    );
    given.write_all(input)?;
    given.rewind()?;
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x200); // CREATE_NEW_PROCESS_GROUP
    let mut child = command
        .stdin(given)
        .stdout(output.try_clone()?)
        .stderr(errors.try_clone()?)
        .spawn()?;
    let start = Instant::now();
    while start.elapsed() < limit {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(Finished {
                code: status.code(),
                output: contents(output)?,
                errors: contents(errors)?,
            }));
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    if overdue == Overdue::Kill {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&child),
            rustix::process::Signal::KILL,
        );
        let _ = child.kill();
    }
    std::thread::spawn(move || child.wait());
    Ok(None)
}

fn contents(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(crate::base::text::canonical(&bytes).into_owned())
}

/// A folder to remove even if the process ends without unwinding.
pub static SCRATCH: OnceLock<PathBuf> = OnceLock::new();

pub fn exit(code: i32) -> ! {
    if let Some(folder) = SCRATCH.get() {
        let _ = std::fs::remove_dir_all(folder);
    }
    std::process::exit(code)
}

/// From now on the first Ctrl-C or SIGTERM is held back, so that a write's result can still be told.
pub fn hold_back_signals() {
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        let seen = std::sync::Arc::default();
        let _ =
            signal_hook::flag::register_conditional_default(signal, std::sync::Arc::clone(&seen));
        let _ = signal_hook::flag::register(signal, seen);
    }
}
