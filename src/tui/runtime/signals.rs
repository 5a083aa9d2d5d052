//! The threads that act on signals and on the loss of the terminal. Only Unix has either.

pub use system::{Signals, suspend};

#[cfg(unix)]
mod system {
    use crate::{
        base::{process, tty},
        tui::runtime::{
            link::{Event, HANGUP, Shared},
            terminal,
        },
    };
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use std::{
        io,
        sync::{Arc, atomic::Ordering, mpsc::Sender},
        thread,
        time::Duration,
    };

    const TIME_TO_END: Duration = Duration::from_millis(1400);
    const TIME_TO_RESTORE: Duration = Duration::from_millis(100);

    pub struct Signals(signal_hook::iterator::Signals);

    impl Signals {
        /// Signals are kept from now on. Acting on them can wait for the first frame.
        pub fn catch() -> io::Result<Signals> {
            let caught = [SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGCONT, SIGTSTP];
            Ok(Signals(signal_hook::iterator::Signals::new(caught)?))
        }

        pub fn act_on(self, events: &Sender<Event>, shared: &Arc<Shared>) {
            let (to_loop, state) = (events.clone(), Arc::clone(shared));
            thread::spawn(move || self.listen(&to_loop, &state));
            let (to_loop, state) = (events.clone(), Arc::clone(shared));
            thread::spawn(move || {
                tty::wait_for_hangup();
                stop(&to_loop, HANGUP, &state);
            });
        }

        fn listen(mut self, events: &Sender<Event>, shared: &Shared) {
            for signal in &mut self.0 {
                match signal {
                    SIGINT | SIGQUIT | SIGCONT if shared.lent.load(Ordering::SeqCst) => {}
                    SIGTSTP => {
                        terminal::restore();
                        // This returns after `fg`. It fails only for a signal that is not known.
                        let _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
                    }
                    // Once the loop is over, there is no screen to take back.
                    SIGCONT => drop(events.send(Event::Continued)),
                    _ => stop(events, signal, shared),
                }
            }
        }
    }

    /// Asks the loop to end, and ends the process if it has not done so in time. The loop may be
    /// stuck in an editor or in a write to a terminal that is gone. Once the loop is over, the
    /// signal ends the process at once.
    fn stop(events: &Sender<Event>, signal: i32, shared: &Shared) {
        if events.send(Event::Stop(signal)).is_ok() {
            // While there is a terminal to tell it on, a write's result is worth the wait.
            while signal != HANGUP && shared.writing.load(Ordering::SeqCst) {
                thread::sleep(Duration::from_millis(50));
            }
            thread::sleep(TIME_TO_END);
            thread::spawn(terminal::restore);
            thread::sleep(TIME_TO_RESTORE);
        }
        process::exit(128 + signal);
    }

    /// Does what the terminal does for Ctrl-Z outside raw mode.
    pub fn suspend() {
        use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
        // With no shell above it, nobody could bring it back.
        if getsid(None) != Ok(getpgrp()) {
            // If the signal cannot be sent, the console stays, which says as much.
            let _ = kill_current_process_group(Signal::TSTP);
        }
    }
}

#[cfg(not(unix))]
mod system {
    use crate::tui::runtime::link::{Event, Shared};
    use std::{
        io,
        sync::{Arc, mpsc::Sender},
    };

    pub struct Signals;

    impl Signals {
        /// In raw mode Ctrl-C is a key. It is a signal only while an editor or `ssh-keygen` has the terminal,
        /// and then it is meant for that program.
        pub fn catch() -> io::Result<Signals> {
            signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::default())?;
            Ok(Signals)
        }

        pub fn act_on(self, _: &Sender<Event>, _: &Arc<Shared>) {}
    }

    pub fn suspend() {}
}
