//! A JSON object whose fields are only decoded when a reader asks for them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use jurigraph_document::text::quoted_strings;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::ReadError;
use crate::table::plain_name;

/// By their plain names, the fields' names as written and their values.
pub struct Object<'a>(BTreeMap<String, (String, &'a RawValue)>);

/// The entries of a table's cell: with `;` between them, or as pandas writes a list, `['a', "b's"]`.
pub fn entries(cell: &str) -> Vec<String> {
    let is_list = cell.starts_with("['") || cell.starts_with("[\"") || cell.starts_with("[[") || cell == "[]";
    if is_list { quoted_strings(cell) } else { cell.split(';').map(String::from).collect() }
}

impl<'a> Object<'a> {
    pub fn parse(source: &'a str) -> Result<Self, ReadError> {
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(source).map_err(|error| {
            if error.is_eof() {
                ReadError::Truncated("the JSON ends before its last value does".into())
            } else {
                ReadError::Malformed { format: "JSON", cause: error.to_string() }
            }
        })?;
        Ok(Self(fields.into_iter().map(|(name, value)| (plain_name(&name), (name, value))).collect()))
    }

    pub fn has(&self, field: &str) -> bool {
        self.raw(field).is_some()
    }

    pub fn raw(&self, field: &str) -> Option<&'a str> {
        Some(self.0.get(&field.replace('_', ""))?.1.get())
    }

    /// Each field's plain name, and its name as written.
    pub fn names(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(plain, (written, _))| (&**plain, &**written))
    }

    pub fn object(&self, field: &str) -> Option<Self> {
        Self::parse(self.raw(field)?).ok()
    }

    /// The first of these fields that has a value, or else that is there at all.
    pub fn first_of(&self, fields: &[&'static str]) -> &'static str {
        let has_value = |field: &&&str| self.raw(field).is_some_and(|raw| !matches!(raw, "null" | "\"\""));
        fields.iter().find(has_value).or_else(|| fields.iter().find(|field| self.has(field))).unwrap_or(&fields[0])
    }

    /// `None` if the field is absent or null.
    pub fn get<T: DeserializeOwned>(&self, field: &'static str) -> Result<Option<T>, ReadError> {
        let Some(raw) = self.raw(field) else { return Ok(None) };
        serde_json::from_str(raw).map_err(|error| {
            let message = error.to_string();
            ReadError::Field { field, cause: message.split(" at line ").next().unwrap_or(&message).into() }
        })
    }

    /// A string or a number, trimmed. `None` if it is absent, null or empty.
    pub fn string(&self, field: &'static str) -> Result<Option<String>, ReadError> {
        match self.get(field)? {
            None => Ok(None),
            Some(Value::String(text)) => Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty())),
            // pandas writes a column of whole numbers as 5.0 if it has a gap.
            Some(Value::Number(_)) => Ok(self.raw(field).map(|number| number.trim_end_matches(".0").into())),
            Some(_) => Err(ReadError::Field { field, cause: "it must be a string".into() }),
        }
    }

    /// A list of strings, or one string with `;` between its entries.
    pub fn strings(&self, field: &'static str) -> Result<Vec<String>, ReadError> {
        let list = match self.string(field) {
            Ok(cell) => entries(&cell.unwrap_or_default()),
            Err(_) => self.get::<Vec<String>>(field)?.unwrap_or_default(),
        };
        Ok(list.iter().map(|entry| entry.trim().to_owned()).filter(|entry| !entry.is_empty()).collect())
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, field: &'static str) -> Result<Option<T>, ReadError> {
        self.checked(field, str::parse)
    }

    pub fn checked<T, E: Display>(
        &self,
        field: &'static str,
        check: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, ReadError> {
        let checked = self.string(field)?.map(|text| check(&text)).transpose();
        checked.map_err(|error| ReadError::Field { field, cause: error.to_string() })
    }
}
