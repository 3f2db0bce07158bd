//! The docs say what the program does: their examples run, their links lead somewhere, and their reference is current.
//! docs/extending.md says how a block of code is marked.

mod page;
mod reference;
mod run;

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use page::Page;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// In the order of their names.
fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.filter(|file| file.extension().is_some_and(|ending| ending == extension)).collect();
    files.sort();
    files
}

fn manual() -> Vec<Page> {
    let others =
        ["README.md", "data/README.md", "extractor/bills/models/README.md", "extractor/syntax/models/README.md"];
    let files = others.iter().map(|name| Path::new(ROOT).join(name)).chain(files_in("docs", "md"));
    files.map(|file| Page::read(&file)).collect()
}

#[test]
fn the_examples_run_and_print_what_is_shown() {
    let mut pages = manual();
    // Its commands are the benchmarks that write it.
    pages.retain(|page| !page.file.ends_with("figures.md"));
    let faults: Vec<_> = pages.par_iter().with_max_len(1).filter_map(|page| run::follow(page).err()).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn links_lead_somewhere_and_the_readme_lists_every_page() {
    let mut pages = manual();
    pages.extend(["ARCHITECTURE.md", "CHANGELOG.md"].map(|name| Page::read(&Path::new(ROOT).join(name))));
    let broken: Vec<_> = pages.iter().flat_map(Page::broken_links).collect();
    assert!(broken.is_empty(), "{broken:#?}");
    for file in files_in("docs", "md") {
        let link = file.strip_prefix(ROOT).unwrap().to_str().unwrap();
        assert!(pages[0].links.iter().any(|listed| listed == link), "the README has no link to {link}");
    }
}

#[test]
fn a_wrong_page_is_found_out() {
    let page = |text: &str| Page::parse(&Path::new(ROOT).join("docs/wrong.md"), text);
    let cases = [
        ("    jurigraph status", "not marked"),
        ("```shell\njurigraph status\n```", "not marked"),
        ("```sh\njurigraph sample data\njurigraph stats | cat\njurigraph --version\n```", "unrecognized subcommand"),
        ("```sh\njurigraph sample data\necho 3 stored\n```\n```text output\n4 stored\n```", "it printed"),
        ("```sh fails\njurigraph sample data\n```", "should fail"),
        ("```sh not-run\njurigraph ingest --king statute a.xml\n```", "--king"),
        ("```sparql not-run\nSELECT * { ?s ?p }\n```", "expected"),
        ("```rust from=src/main.rs\nfn mainly()\n```", "is not in"),
        ("```csv file=a.csv\nkey\n```", "no later block"),
    ];
    for (text, cause) in cases {
        let fault = run::follow(&page(text)).expect_err(text);
        assert!(fault.contains(cause), "{fault}");
    }
    let links = page("[a](nowhere.md) [b](limits.md#nowhere) [c](limits.md#limits) [d](https://example.org/)");
    assert_eq!(links.broken_links().len(), 2);
}
