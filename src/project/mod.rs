//! Finding a checkout, listing its runs and following them on disk.

pub mod watch;
