//! The pages that are made from the program's help, the ontology and the named queries. `UPDATE_DOCS=1` rewrites them.

use std::fs;
use std::path::Path;

use oxigraph::io::{RdfFormat, RdfParser};
use oxigraph::model::vocab::{rdf, rdfs};
use oxigraph::model::{NamedNodeRef, Quad, Term};

use super::{ROOT, files_in};
use crate::support::Project;

const MARK: &str = "<!-- The rest is generated: UPDATE_DOCS=1 cargo test --test program docs -->\n";

#[track_caller]
fn assert_ends_with(page: &str, generated: &str) {
    let file = Path::new(ROOT).join(page);
    let text = fs::read_to_string(&file).unwrap();
    let (written, shown) = text.split_once(MARK).expect(MARK);
    if std::env::var_os("UPDATE_DOCS").is_none() {
        let first = generated.lines().zip(shown.lines()).find(|(new, old)| new != old);
        assert!(shown == generated, "{page} is out of date, first at {first:#?}\n{MARK}");
    } else if shown != generated {
        fs::write(file, [written, MARK, generated].concat()).unwrap();
    }
}

/// Plain words as one line of Markdown, which a table's cell can hold.
fn prose(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let escaped = |(index, piece): (usize, &str)| {
        if index % 2 == 0 { piece.replace('<', "\\<").replace('*', "\\*") } else { piece.into() }
    };
    text.split('`').enumerate().map(escaped).collect::<Vec<_>>().join("`").replace('|', "\\|")
}

/// The names under a heading of the help, each with its description.
fn entries(help: &str, heading: &str) -> Vec<(String, String)> {
    let lines = help.lines().skip_while(|line| *line != heading).skip(1);
    let mut entries: Vec<(String, String)> = Vec::new();
    for line in lines.take_while(|line| line.is_empty() || line.starts_with(' ')).filter(|line| !line.trim().is_empty())
    {
        let words = line.trim();
        if line.starts_with("       ") {
            let description = &mut entries.last_mut().unwrap().1;
            let starts_a_line = words.starts_with("- ") || (words == "Possible values:" && !description.is_empty());
            *description += &format!("{}{words}", if starts_a_line { '\n' } else { ' ' });
        } else {
            let (name, description) = words.split_once("  ").unwrap_or((words, ""));
            entries.push((name.into(), description.into()));
        }
    }
    entries.retain(|(name, _)| name != "help" && name != "-h, --help");
    entries
}

fn options(entries: &[(String, String)]) -> String {
    let row = |(name, description): &(String, String)| {
        let description: Vec<_> = description.lines().map(prose).collect();
        format!("| {} | {} |\n", prose(&format!("`{name}`")), description.join("<br>"))
    };
    let rows: String = entries.iter().map(row).collect();
    if rows.is_empty() { rows } else { format!("\n| Argument | Does |\n| --- | --- |\n{rows}") }
}

fn command(project: &Project, names: &[&str]) -> String {
    let help = project.ok(&[names, &["--help"]].concat());
    let (about, rest) = help.split_once("\nUsage: ").unwrap();
    let mut section = format!("\n#{} {}\n", "#".repeat(names.len()), names.join(" "));
    section += &format!("\n`{}`\n", rest.lines().next().unwrap());
    section.extend(about.split("\n\n").map(|paragraph| format!("\n{}.\n", prose(paragraph).trim_end_matches('.'))));
    let headings = rest.lines().filter(|line| line.ends_with(':') && !line.starts_with(' '));
    let is_own = |heading: &&str| !["Commands:", "Common options:"].contains(heading) && !heading.starts_with("Named");
    section += &options(&headings.filter(is_own).flat_map(|heading| entries(rest, heading)).collect::<Vec<_>>());
    section.extend(entries(rest, "Commands:").iter().map(|(name, _)| command(project, &[names, &[name]].concat())));
    section
}

#[test]
fn the_commands_are_those_of_the_help() {
    let project = Project::new();
    let help = project.ok(&["--help"]);
    let commands = entries(&help, "Commands:");
    let mut page = String::from("\n| Command | Does |\n| --- | --- |\n");
    page.extend(commands.iter().map(|(name, about)| format!("| [`{name}`](#{name}) | {} |\n", prose(about))));
    page += &format!("\n## Common options\n{}", options(&entries(&help, "Common options:")));
    page.extend(commands.iter().map(|(name, _)| command(&project, &[name])));
    assert_ends_with("docs/commands.md", &page);
}

fn terms(file: &Path) -> String {
    // The other files go on from the prefixes of the main one.
    let main = fs::read_to_string(file.with_file_name("ontology.ttl")).unwrap();
    let prefixes: String = main.split_inclusive('\n').filter(|line| line.starts_with("@prefix")).collect();
    let turtle = prefixes + &fs::read_to_string(file).unwrap();
    let mut parser = RdfParser::from_format(RdfFormat::Turtle).for_slice(&turtle);
    let triples: Vec<Quad> = parser.by_ref().map(Result::unwrap).collect();
    let short = |term: &Term| match term {
        Term::Literal(words) => prose(words.value()),
        term => {
            let iri = term.to_string().replace(['<', '>'], "");
            let name = parser.prefixes().find_map(|(name, start)| Some(format!("{name}:{}", iri.strip_prefix(start)?)));
            format!("`{}`", name.unwrap_or(iri))
        }
    };
    let row = |comment: &Quad| {
        let values = |property: NamedNodeRef<'_>| {
            let found =
                triples.iter().filter(|triple| triple.subject == comment.subject && triple.predicate == property);
            found.map(|triple| short(&triple.object)).collect::<Vec<_>>().join(", ")
        };
        let or_any = |classes: String| if classes.is_empty() { "any".into() } else { classes };
        let mut kind = match values(rdf::TYPE) {
            kind if kind == "`owl:Class`" => "Class".into(),
            kind if kind.ends_with("Property`") => {
                format!("{} → {}", or_any(values(rdfs::DOMAIN)), or_any(values(rdfs::RANGE)))
            }
            kind => format!("A {kind}"),
        };
        let above = values(rdfs::SUB_CLASS_OF) + &values(rdfs::SUB_PROPERTY_OF);
        if !above.is_empty() {
            kind += &format!(", under {above}");
        }
        format!("| {} | {kind} | {} |\n", short(&comment.subject.clone().into()), short(&comment.object))
    };
    triples.iter().filter(|triple| triple.predicate == rdfs::COMMENT).map(row).collect()
}

#[test]
fn the_terms_are_those_of_the_ontology() {
    let mut files = files_in("ontology", "ttl");
    files.retain(|file| !file.ends_with("shapes.ttl"));
    files.sort_by_key(|file| !file.ends_with("ontology.ttl"));
    let section = |file: &Path| {
        let name = file.file_name().unwrap().display();
        format!("\n## [{name}](../ontology/{name})\n\n| Term | Is | Means |\n| --- | --- | --- |\n{}", terms(file))
    };
    assert_ends_with("docs/ontology.md", &files.iter().map(|file| section(file)).collect::<String>());
}

#[test]
fn the_named_queries_are_those_of_the_folder() {
    let mut page = String::from("\n| Name | Asks | Parameters |\n| --- | --- | --- |\n");
    for file in files_in("queries", "rq") {
        let (name, text) = (file.file_stem().unwrap().display(), fs::read_to_string(&file).unwrap());
        let comments = text.lines().map_while(|line| line.strip_prefix("# "));
        let (parameters, question): (Vec<_>, Vec<_>) = comments.partition(|line| line.starts_with('$'));
        let parameters: Vec<_> =
            parameters.iter().map(|line| prose(&line.replacen('$', "`", 1).replacen(' ', "` ", 1))).collect();
        let (question, parameters) = (prose(&question.join(" ")), parameters.join("<br>"));
        page += &format!("| [`{name}`](../queries/{name}.rq) | {question} | {parameters} |\n");
    }
    assert_ends_with("docs/queries.md", &page);
}
