use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A language of ISO 639. The default is `und`, undetermined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub struct Language(isolang::Language);

impl Language {
    pub const DUTCH: Self = Self(isolang::Language::Nld);
    pub const ENGLISH: Self = Self(isolang::Language::Eng);

    /// The two-letter code, or three letters for a language that has none.
    pub fn code(self) -> &'static str {
        self.0.to_639_1().unwrap_or_else(|| self.0.to_639_3())
    }

    pub fn three_letter_code(self) -> &'static str {
        self.0.to_639_3()
    }

    pub fn is_known(self) -> bool {
        self != Self::default()
    }
}

impl FromStr for Language {
    type Err = String;

    /// Takes `en`, `en-US`, `eng` or `English`, in any letter case.
    fn from_str(written: &str) -> Result<Self, String> {
        let lower = written.trim().to_lowercase();
        let primary = match lower.split(['-', '_']).next().unwrap_or_default() {
            // ISO 639-2's bibliographic codes, which ISO 639-3 lacks.
            "cze" => "ces",
            "dut" => "nld",
            "fre" => "fra",
            "ger" => "deu",
            other => other,
        };
        primary.parse().map(Self).map_err(|_| format!("{written:?} is no language code; write one such as en or nl"))
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(code: String) -> Result<Self, String> {
        code.parse()
    }
}

impl From<Language> for &'static str {
    fn from(language: Language) -> Self {
        language.code()
    }
}
