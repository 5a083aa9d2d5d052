//! What becomes of the terminal when the console dies.

use crate::{base::output::Stream, tui::runtime::terminal::Terminal};
use portable_pty::{CommandBuilder, MasterPty, PtySize};
use std::{env, io::Read, thread};

fn modes(terminal: &dyn MasterPty) -> String {
    format!("{:?}", terminal.get_termios().unwrap().local_flags)
}

/// Runs itself again at a pseudo-terminal, where it enters full screen and panics in another thread.
#[test]
fn a_panic_restores_the_terminal() {
    if env::var_os("PANIC_IN_FULL_SCREEN").is_some() {
        let _terminal =
            Terminal::open(Stream::Output, ".".as_ref(), true, Default::default()).unwrap();
        thread::spawn(|| panic!("on purpose")).join().unwrap_err();
        return;
    }
    let pair = portable_pty::native_pty_system()
        .openpty(PtySize::default())
        .unwrap();
    let before = modes(&*pair.master);
    let mut command = CommandBuilder::new(env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_restores_the_terminal"]);
    command.env("PANIC_IN_FULL_SCREEN", "1");
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let mut output = String::new();
    // The end of a pseudo-terminal's output may come as an error.
    let _ = pair
        .master
        .try_clone_reader()
        .unwrap()
        .read_to_string(&mut output);

    assert_eq!(child.wait().unwrap().exit_code(), 1);
    assert_eq!(modes(&*pair.master), before);
    let (_, after_full_screen) = output.split_once("\x1b[?1049l").unwrap();
    assert!(after_full_screen.contains("on purpose"), "{output:?}");
}
