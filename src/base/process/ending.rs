//! Waiting for a child for a limited time.

use std::{io, process::Child, time::Duration};

/// Tells when a child has ended. It is not collected yet, so its id still stands for its group.
pub struct Ending(#[cfg(unix)] std::sync::mpsc::Receiver<()>);

#[cfg(unix)]
impl Ending {
    pub fn of(child: &Child) -> Ending {
        use rustix::{
            io::Errno,
            process::{Pid, WaitId, WaitIdOptions, waitid},
        };
        let (pid, (ended, ending)) = (Pid::from_child(child), std::sync::mpsc::channel());
        std::thread::spawn(move || {
            // Any other error comes again when the child is collected.
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            while matches!(waitid(WaitId::Pid(pid), options), Err(Errno::INTR)) {}
            ended.send(())
        });
        Ending(ending)
    }

    pub fn comes_within(&self, _: &mut Child, time: Duration) -> io::Result<bool> {
        Ok(self.0.recv_timeout(time) != Err(std::sync::mpsc::RecvTimeoutError::Timeout))
    }
}

#[cfg(not(unix))]
impl Ending {
    pub fn of(_: &Child) -> Ending {
        Ending()
    }

    pub fn comes_within(&self, child: &mut Child, time: Duration) -> io::Result<bool> {
        Ok(wait_timeout::ChildExt::wait_timeout(child, time)?.is_some())
    }
}
