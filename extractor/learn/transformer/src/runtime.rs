//! Finds and loads ONNX Runtime's library.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use ort::environment::Environment;

use crate::{Result, TransformerError};

pub fn environment() -> Result<&'static Environment> {
    static ENVIRONMENT: OnceLock<std::result::Result<Environment, String>> = OnceLock::new();
    let load = || {
        let named = std::env::var_os("ORT_DYLIB_PATH").filter(|path| !path.is_empty()).map(PathBuf::from);
        let library =
            named.or_else(in_python_package).unwrap_or_else(|| format!("{DLL_PREFIX}onnxruntime{DLL_SUFFIX}").into());
        let builder = ort::init_from(library).map_err(|error| error.to_string())?;
        builder.with_telemetry(false).build().map_err(|error| error.to_string())
    };
    ENVIRONMENT.get_or_init(load).as_ref().map_err(|cause| TransformerError::Runtime(cause.clone()))
}

fn in_python_package() -> Option<PathBuf> {
    // The first entry of the path is the working folder, whose files are not to be run or loaded.
    let script = "import sys; del sys.path[0]; import importlib.util as u; print(u.find_spec('onnxruntime').origin)";
    let output = Command::new("python3").args(["-c", script]).output().ok().filter(|output| output.status.success())?;
    let folder = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim_end()).with_file_name("capi");
    let stem = format!("{DLL_PREFIX}onnxruntime.");
    let mut files = folder.read_dir().ok()?.flatten();
    files.find(|file| file.file_name().to_string_lossy().starts_with(&stem)).map(|file| file.path())
}
