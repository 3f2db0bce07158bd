//! Bundles the SPARQL editor with npm, so that every way to install gives the same portal.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    for file in [".npmrc", "package.json", "package-lock.json", "editor.js"] {
        println!("cargo::rerun-if-changed=editor/{file}");
        fs::copy(Path::new("editor").join(file), out.join(file))?;
    }
    let install = ["ci", "--omit=dev", "--ignore-scripts", "--prefer-offline"];
    if let Err(error) = npm(&out, &install).and_then(|()| npm(&out, &["run", "build"])) {
        println!("cargo::warning=The SPARQL page gets a plain text area, since npm couldn't build its editor: {error}");
        // A file that is absent makes Cargo try again at the next build.
        println!("cargo::rerun-if-changed=editor/bundle.js");
        fs::write(out.join("bundle.js"), "")?;
    }
    Ok(())
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let status = Command::new("npm").args(arguments).current_dir(folder).stdout(io::stderr()).status()?;
    if status.success() { Ok(()) } else { Err(io::Error::other(status.to_string())) }
}
