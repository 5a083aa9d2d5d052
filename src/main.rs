//! The `gatecard` program.

fn main() -> std::process::ExitCode {
    gatecard::main()
}
