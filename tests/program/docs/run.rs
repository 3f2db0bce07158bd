//! Follows a page from top to bottom, as a reader would, in a folder of its own.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use oxigraph::sparql::SparqlEvaluator;

use super::ROOT;
use super::page::{Block, Page};
use crate::support::{Project, Server};

/// A page without this command goes on from the README's block that has it.
const FIRST_STEP: &str = "jurigraph sample ";

pub fn follow(page: &Page) -> Result<(), String> {
    let has_sample = page.blocks.iter().any(|block| block.text.starts_with(FIRST_STEP));
    let mut reader = Reader { project: Project::new(), server: None, has_sample, printed: None };
    reader.project.write(".curlrc", "silent\nshow-error\nfail-with-body\n");
    page.blocks.iter().enumerate().try_for_each(|(index, block)| {
        let place = || format!("{}:{}\n{}", page.file.display(), block.line, block.text);
        reader.take(block, &page.blocks[index + 1..]).map_err(|error| format!("{}{error:#}", place()))
    })
}

struct Reader {
    server: Option<Server>,
    project: Project,
    has_sample: bool,
    /// By the last block.
    printed: Option<String>,
}

impl Reader {
    fn take(&mut self, block: &Block, later: &[Block]) -> Result<()> {
        let (text, printed) = (block.text.as_str(), self.printed.take());
        let (mark, path) = block.mark.split_once('=').unwrap_or((&block.mark, ""));
        match (block.language.as_str(), mark) {
            ("sh", "" | "fails") => self.printed = Some(self.shell(text, mark == "fails")?),
            ("python", "") => self.printed = Some(self.shell(&format!("python3 - <<'END'\n{text}END"), false)?),
            ("sparql", "") => self.printed = Some(self.query(text)?),
            (_, "output") => {
                let printed = printed.context("it follows no block that ran")?;
                ensure!(shows(text, &printed), "it printed:\n{printed}");
            }
            (_, "file") => {
                let name = path.split('/').next().unwrap();
                ensure!(later.iter().any(|block| block.text.contains(name)), "no later block uses {name}");
                self.project.write(path, text);
            }
            (_, "from") => {
                let source = fs::read_to_string(Path::new(ROOT).join(path))?;
                ensure!(shows(&format!("…{text}…"), &source), "it is not in {path}");
            }
            ("sparql", "not-run") => drop(SparqlEvaluator::new().parse_query(text)?),
            (_, "not-run") => text.lines().filter_map(call_in).try_for_each(|call| self.parse(call))?,
            _ => bail!("it is not marked as docs/extending.md says"),
        }
        Ok(())
    }

    fn shell(&mut self, script: &str, should_fail: bool) -> Result<String> {
        self.load_sample()?;
        let last_line = script.lines().last().unwrap_or_default();
        let last_call: Vec<_> = call_in(last_line).unwrap_or_default().split_whitespace().skip(1).collect();
        if matches!(last_call[..], ["serve" | "demo", ..]) {
            let printed = self.bash(script.trim_end().strip_suffix(last_line).unwrap(), false)?;
            self.server = None;
            self.server = Some(self.project.start(&last_call));
            return Ok(printed);
        }
        if script.contains("http://localhost:7878") {
            self.server();
        }
        self.bash(script, should_fail)
    }

    fn load_sample(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.has_sample, true) {
            let readme = Page::read(&Path::new(ROOT).join("README.md"));
            let start = readme.blocks.iter().find(|block| block.text.starts_with(FIRST_STEP));
            self.bash(&start.context("the README doesn't load the sample")?.text, false)?;
        }
        Ok(())
    }

    fn server(&mut self) -> &Server {
        self.server.get_or_insert_with(|| self.project.start(&["serve"]))
    }

    fn query(&mut self, query: &str) -> Result<String> {
        self.load_sample()?;
        let reply = self.server().query(query);
        ensure!(reply.status == 200 && reply.body.lines().count() > 1, "it has no rows: {}", reply.body);
        Ok(reply.body)
    }

    /// With `--help` at its end, a call is parsed and nothing is done.
    fn parse(&self, call: &str) -> Result<()> {
        ensure!(!call.contains(" -- "), "after `--`, the call would be run");
        self.bash(&format!("set +u; {call} --help"), false).map(drop)
    }

    fn bash(&self, script: &str, should_fail: bool) -> Result<String> {
        let folder = self.project.path("");
        let programs = Path::new(env!("CARGO_BIN_EXE_jurigraph")).parent().unwrap();
        let mut bash = Command::new("bash");
        bash.args(["-euo", "pipefail", "-c", script]).current_dir(&folder).env_clear();
        bash.env("PATH", format!("{}:{}", programs.display(), env::var("PATH")?));
        bash.env("LANG", "C.UTF-8").env("HOME", &folder).env("TMPDIR", &folder);
        // The docs' port may be taken. With the page's server as their proxy, clients reach it at any address.
        bash.envs(self.server.iter().map(|server| ("http_proxy", &server.url)));
        let output = bash.output()?;
        let (stdout, stderr) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
        if should_fail {
            ensure!(!output.status.success(), "it should fail");
            return Ok(stdout + &stderr);
        }
        ensure!(output.status.success(), "{}\n{stdout}{stderr}", output.status);
        Ok(stdout)
    }
}

/// The call of the program in a line of shell, without what comes before it and after it.
fn call_in(line: &str) -> Option<&str> {
    let starts_a_command =
        |before: &str| before.is_empty() || ["|", "&&", ";", " do"].iter().any(|x| before.ends_with(x));
    let (start, _) = line.match_indices("jurigraph ").find(|&(start, _)| starts_a_command(line[..start].trim_end()))?;
    let call = &line[start..];
    let end = [" |", " >", " #", " &", ";"].iter().filter_map(|sign| call.find(sign)).min();
    Some(&call[..end.unwrap_or(call.len())])
}

/// White space doesn't count, and `…` stands for anything.
fn shows(shown: &str, printed: &str) -> bool {
    let [shown, printed] = [shown, printed].map(|text| text.replace(char::is_whitespace, ""));
    let Some((head, others)) = shown.split_once('…') else { return shown == printed };
    let (middle, tail) = others.rsplit_once('…').unwrap_or(("", others));
    let between = printed.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
    between.and_then(|rest| middle.split('…').try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}
