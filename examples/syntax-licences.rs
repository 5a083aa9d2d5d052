//! Prints the licences of the syntax definitions that are built into the program, for a release.

fn main() {
    println!("{}", two_face::acknowledgement::listing().to_md());
}
