//! What the plain and the full-screen front end both need to know about the terminal.

/// Throws away whatever has been typed and not read.
pub fn discard_input() {
    // This fails where the input is no terminal, and then nothing has been typed ahead.
    #[cfg(unix)]
    let _ = rustix::termios::tcflush(std::io::stdin(), rustix::termios::QueueSelector::IFlush);
    #[cfg(not(unix))]
    while crossterm::event::poll(std::time::Duration::ZERO).unwrap_or(false)
        && crossterm::event::read().is_ok()
    {}
}

pub fn has_input() -> bool {
    #[cfg(unix)]
    return rustix::io::ioctl_fionread(std::io::stdin()).is_ok_and(|bytes| bytes > 0);
    #[cfg(not(unix))]
    false
}

/// Takes the console's queued events, and says whether they would have typed something.
///
/// Windows queues a paste as keys, among them the release of the Enter that has ended the answer.
#[cfg(not(unix))]
pub fn take_queued_text() -> bool {
    let mut has_text = false;
    // Input that cannot be read leaves doubt, and doubt does not approve.
    while crossterm::event::poll(std::time::Duration::from_millis(30)).unwrap_or(true) {
        match crossterm::event::read() {
            Ok(event) => has_text |= is_text(&event),
            Err(_) => return true,
        }
    }
    has_text
}

#[cfg(any(test, not(unix)))]
fn is_text(event: &crossterm::event::Event) -> bool {
    let character = event
        .as_key_press_event()
        .and_then(|key| key.code.as_char());
    character.is_some_and(|character| !character.is_whitespace())
}

#[cfg(unix)]
pub fn gets_input_within(time: std::time::Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let input = std::io::stdin();
    let limit = Timespec::try_from(time).unwrap_or_default();
    poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&limit)).is_ok_and(|ready| ready > 0)
}

/// A guard under which the terminal passes each key on as it is, Ctrl-C too, and echoes none.
#[cfg(unix)]
pub struct KeyByKey(rustix::termios::Termios);

#[cfg(unix)]
impl KeyByKey {
    pub fn start() -> std::io::Result<KeyByKey> {
        use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex};
        let before = termios::tcgetattr(std::io::stdin())?;
        let mut wanted = before.clone();
        wanted.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        wanted.input_modes -= InputModes::ICRNL;
        wanted.special_codes[SpecialCodeIndex::VMIN] = 1;
        wanted.special_codes[SpecialCodeIndex::VTIME] = 0;
        termios::tcsetattr(std::io::stdin(), OptionalActions::Now, &wanted)?;
        Ok(KeyByKey(before))
    }
}

#[cfg(unix)]
impl Drop for KeyByKey {
    fn drop(&mut self) {
        use rustix::termios::{OptionalActions, tcsetattr};
        // It fails only for a terminal that has gone.
        let _ = tcsetattr(std::io::stdin(), OptionalActions::Now, &self.0);
    }
}

/// Does what Ctrl-C would have done.
pub fn interrupt() -> std::io::Result<()> {
    #[cfg(unix)]
    signal_hook::low_level::raise(signal_hook::consts::SIGINT)?;
    Err(std::io::ErrorKind::Interrupted.into())
}

/// Blocks until the terminal is gone. This does not depend on SIGHUP, which may be ignored or never
/// sent.
#[cfg(unix)]
pub fn wait_for_hangup() {
    use rustix::event::{PollFd, PollFlags, poll};
    let input = std::io::stdin();
    while !is_gone(&input) {
        // Only Linux ends a poll that asks for no event when the terminal goes.
        let has_waited = cfg!(target_os = "linux")
            && poll(&mut [PollFd::new(&input, PollFlags::empty())], None).is_ok();
        if has_waited {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(250));
    }
}

#[cfg(unix)]
fn is_gone(terminal: impl std::os::fd::AsFd) -> bool {
    rustix::termios::tcgetattr(terminal).is_err()
}

/// Columns and rows.
pub fn size() -> std::io::Result<(u16, u16)> {
    // crossterm asks the controlling terminal, which need not be this one, and then starts `tput`.
    #[cfg(unix)]
    {
        let size = rustix::termios::tcgetwinsize(std::io::stdin())?;
        Ok((size.ws_col, size.ws_row))
    }
    #[cfg(not(unix))]
    crossterm::terminal::size()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

    #[test]
    #[cfg(unix)]
    fn a_lost_terminal_is_noticed_without_a_poll() {
        use rustix::fs::{Mode, OFlags, open};
        let pair = portable_pty::native_pty_system()
            .openpty(Default::default())
            .unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let terminal = open(pair.master.tty_name().unwrap(), flags, Mode::empty()).unwrap();
        assert!(!is_gone(&terminal));
        drop(pair);
        // A program that another test is starting may hold the other end for a moment.
        let is_gone_soon = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            is_gone(&terminal)
        };
        assert!((0..3000).any(is_gone_soon));
    }

    #[test]
    fn only_a_pressed_character_is_text_behind_an_answer() {
        let key = |code, kind| Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind));
        assert!(is_text(&key(KeyCode::Char('a'), KeyEventKind::Press)));
        assert!(!is_text(&key(KeyCode::Char('D'), KeyEventKind::Release)));
        assert!(!is_text(&key(KeyCode::Enter, KeyEventKind::Press)));
    }
}
