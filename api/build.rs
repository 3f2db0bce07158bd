//! Hands the SPARQL editor's bundle to the portal, if it has been built.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // Cargo would run this at every build if it were told to watch a file that is absent.
    println!("cargo::rerun-if-changed=editor/dist");
    let bundle = fs::read("editor/dist/editor.js").unwrap_or_default();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("editor.js"), bundle)
}
