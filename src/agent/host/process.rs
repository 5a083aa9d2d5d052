//! Finding the host among the processes that have started this hook.

use super::Host;
use crate::base::ancestry::Process;

/// How many ancestors are searched. A host starts its hooks through a shell, or a few.
const MOST_STEPS: usize = 4;

/// Finds the host's process, or returns `None` where the system does not tell, or none of them is the host's program.
pub fn host_process(host: Host) -> Option<Process> {
    let mut process = Process::own()?;
    for _ in 0..MOST_STEPS {
        process = process.parent()?;
        if process.name()?.starts_with(host.adapter().id()) {
            return Some(process);
        }
    }
    None
}
