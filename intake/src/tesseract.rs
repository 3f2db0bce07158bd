//! OCR by the Tesseract program, where that is installed.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use jurigraph_document::Language;
use jurigraph_readers::{Ocr, OcrError};

pub struct Tesseract;

/// The languages that it has data for, by their three-letter codes.
static LANGUAGES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let listed = Command::new("tesseract").arg("--list-langs").stdin(Stdio::null()).output();
    listed.map(|listed| String::from_utf8_lossy(&listed.stdout).lines().map(String::from).collect()).unwrap_or_default()
});

impl Ocr for Tesseract {
    fn knows(&self, language: Language) -> bool {
        LANGUAGES.iter().any(|code| code == language.three_letter_code())
    }

    fn recognize(&self, image: &[u8], language: Language) -> Result<String, OcrError> {
        let run = || -> io::Result<_> {
            let mut command = Command::new("tesseract");
            command.args([
                "stdin",
                "stdout",
                "--dpi",
                "300",
                "-l",
                language.three_letter_code(),
                "-c",
                "tessedit_create_tsv=1",
            ]);
            // Pages already run side by side, and its own threads would only fight with those.
            command.env("OMP_THREAD_LIMIT", "1").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            let mut process = command.spawn()?;
            process.stdin.take().expect("it was piped").write_all(image)?;
            process.wait_with_output()
        };
        let output = run().map_err(|error| OcrError::Failed(error.to_string()))?;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(OcrError::Failed(text(&output.stderr))) }
    }
}
