//! A model's folder: the user's own, or a copy from the Hugging Face hub.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};

use crate::{Result, TransformerError};

pub const CONFIG: &str = "config.json";
pub const TOKENIZER: &str = "tokenizer.json";
const WEIGHTS: &str = "model.onnx";

fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Exporters put the weights at the top, and the hub's copies in `onnx/`.
pub fn weights_in(folder: &Path) -> PathBuf {
    Some(folder.join("onnx").join(WEIGHTS)).filter(|nested| nested.exists()).unwrap_or_else(|| folder.join(WEIGHTS))
}

pub fn folder_of(name: &str) -> Result<PathBuf> {
    if Path::new(name).is_dir() {
        return Ok(name.into());
    }
    let is_plain = |part: &str| {
        part.starts_with(char::is_alphanumeric)
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
    };
    if !name.split_once('/').is_some_and(|(owner, model)| is_plain(owner) && is_plain(model)) {
        return Err(TransformerError::Name(name.into()));
    }
    let cache = setting("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = cache.unwrap_or_else(|| std::env::home_dir().unwrap_or_default().join(".cache"));
    let folder = cache.join("jurigraph/models").join(name);
    let hub = setting("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into());
    for file in [CONFIG, TOKENIZER, WEIGHTS].into_iter().filter(|file| !folder.join(file).exists()) {
        let fetch = |place: &str| {
            let url = format!("{}/{name}/resolve/main/{place}{file}", hub.trim_end_matches('/'));
            let result = download(&url, &folder, file);
            result.map_err(|cause| TransformerError::Download { name: name.into(), url, cause: cause.to_string() })
        };
        if file == WEIGHTS { fetch("onnx/").or_else(|error| fetch("").map_err(|_| error)) } else { fetch("") }?;
    }
    Ok(folder)
}

/// The file appears only when it is whole.
fn download(url: &str, folder: &Path, file: &str) -> std::result::Result<(), Box<dyn Error>> {
    let agent = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_recv_response(Some(Duration::from_secs(300)))
        .build()
        .new_agent();
    let mut request = agent.get(url);
    if let Some(token) = setting("HF_TOKEN") {
        request = request.header("Authorization", format!("Bearer {token}"));
    }
    let mut body = request.call()?.into_body().into_reader();
    std::fs::create_dir_all(folder)?;
    let mut partial = tempfile::NamedTempFile::new_in(folder)?;
    std::io::copy(&mut body, &mut partial)?;
    partial.persist(folder.join(file))?;
    Ok(())
}
