//! The configuration file. Its values become the defaults of the options that have their names, so every command
//! takes part without knowing it, and the command line still comes first.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::builder::OsStr;
use clap::error::ErrorKind;
use clap::{Command, Parser};
use toml::{Table, Value};

use crate::files::{in_file, read_text};
use crate::options::path_in_environment;

const USUAL_FILE: &str = "jurigraph.toml";

/// The arguments, and the store that the file names. It exits on a wrong call.
pub fn parse<P: Parser>() -> (P, Option<PathBuf>) {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let (command, store) = match file(&arguments) {
        Some(file) => configured(P::command(), &file)
            .unwrap_or_else(|error| P::command().error(ErrorKind::InvalidValue, error).exit()),
        None => (P::command(), None),
    };
    (P::from_arg_matches(&command.get_matches_from(arguments)).unwrap_or_else(|error| error.exit()), store)
}

/// The file decides how the arguments are parsed, so it is found before that.
fn file(arguments: &[OsString]) -> Option<PathBuf> {
    // A server's workers get all that they need from the server, and must outlast an edit of the file.
    if arguments.get(1).is_some_and(|command| command == jurigraph_graph::sparql::WORKER_COMMAND) {
        return None;
    }
    let mut options = arguments.iter().take_while(|argument| *argument != "--").enumerate();
    let given = options.find_map(|(index, argument)| match argument.to_str()?.strip_prefix("--config")? {
        "" => arguments.get(index + 1).map(PathBuf::from),
        rest => rest.strip_prefix('=').map(PathBuf::from),
    });
    let usual = || Some(PathBuf::from(USUAL_FILE)).filter(|file| file.exists());
    given.or_else(|| path_in_environment("JURIGRAPH_CONFIG")).or_else(usual)
}

fn configured(command: Command, file: &Path) -> Result<(Command, Option<PathBuf>)> {
    let mut table: Table = read_text(file)?.parse().map_err(in_file(file))?;
    let store = table.remove("store").map(|store| written("store", &store)).transpose().map_err(in_file(file))?;
    Ok((with_defaults(command, &table).map_err(in_file(file))?, store.map(PathBuf::from)))
}

fn with_defaults(mut command: Command, table: &Table) -> Result<Command> {
    for (key, value) in table {
        let name = key.replace('_', "-");
        if let Value::Table(inner) = value {
            let missing = || anyhow!("`{}` has no command `{key}`", command.get_name());
            let configured = with_defaults(command.find_subcommand(&name).ok_or_else(missing)?.clone(), inner)?;
            command = command.mut_subcommand(name, |_| configured);
            continue;
        }
        let Some(option) = command.get_arguments().find(|option| option.get_long() == Some(&name)) else {
            let hint = "common options stand at the top of the file, and a command's own under its name, as [serve]";
            bail!("`{}` has no option `{key}` of its own; {hint}", command.get_name());
        };
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let values = values.iter().map(|value| written(key, value)).collect::<Result<Vec<_>>>()?;
        if values.len() != 1 && !matches!(option.get_action(), clap::ArgAction::Append) {
            bail!("`{key}` takes one value");
        }
        // Parsed alone here, a bad value gets a message that names the file.
        let alone = clap::Arg::new("value").long(&*name.clone().leak()).action(clap::ArgAction::Set);
        let alone = alone.value_parser(option.get_value_parser().clone()).ignore_case(option.is_ignore_case_set());
        for value in &values {
            let trial =
                Command::new("").no_binary_name(true).arg(alone.clone().value_delimiter(option.get_value_delimiter()));
            trial.try_get_matches_from([format!("--{name}={value}")]).map_err(|error| {
                anyhow!("{}", error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
            })?;
        }
        let (id, values) = (option.get_id().clone(), values.into_iter().map(|value| OsStr::from(&*value.leak())));
        // The help must not show a token.
        let is_hidden = option.get_action().takes_values();
        command =
            command.mut_arg(id, |option| option.default_values(values).required(false).hide_default_value(is_hidden));
    }
    Ok(command)
}

/// As it would stand on the command line.
fn written(key: &str, value: &Value) -> Result<String> {
    Ok(match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Datetime(date) => date.to_string(),
        Value::Array(_) | Value::Table(_) => bail!("`{key}` takes plain values"),
    })
}
