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

/// Blocks until the terminal is gone. This does not depend on SIGHUP, which may be ignored or never
/// sent.
#[cfg(unix)]
pub fn wait_for_hangup() {
    use rustix::event::{PollFd, PollFlags, poll};
    let input = std::io::stdin();
    loop {
        let mut watched = [PollFd::new(&input, PollFlags::empty())];
        let gone = PollFlags::HUP | PollFlags::ERR;
        if poll(&mut watched, None).is_ok() && watched[0].revents().intersects(gone) {
            return;
        }
        // Interrupted, or a system on which terminals cannot be polled.
        std::thread::sleep(std::time::Duration::from_millis(250));
    }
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
