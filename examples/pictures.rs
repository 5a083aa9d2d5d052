//! Draws every picture in `assets/` again, from the demo project: `cargo run --example pictures`.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    for (name, picture) in gatecard::internal::pictures()? {
        fs::write(
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("assets")
                .join(&name),
            picture,
        )?;
        println!("assets/{name}");
    }
    Ok(())
}
