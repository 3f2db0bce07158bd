use proptest::prelude::*;

use crate::support::{ID, Project, decision, seeded, zip};

#[test]
fn links_cross_inline_tags_leave_existing_ones_and_prefer_the_users_urls() {
    let project = Project::new();
    project.ingest(&[decision("a", &["902 U.S. 1"], "Denied."), decision("b", &["902 U.S. 2"], "Granted.")]);
    project.write("urls.csv", "key,url\n902 U.S. 2,https://law.example/b?x=1&y=\"2\"\n");
    let page = |first: &str, second: &str| {
        format!(
            "<title>902 U.S. 1</title><P class=x>See {first}; {second}; <a href=#>902 U.S. 1</a>; 903 U.S. 9.<script>'902 U.S. 1'</script>"
        )
    };
    project.write("page.html", page("902&nbsp;<i>U.S.</i> 1", "902 U.S. 2"));
    let open = format!("<a href=\"{ID}local/c.jsonl/a\">");
    assert_eq!(
        project.ok(&["link", "page.html", "--jurisdiction", "us", "--metadata", "urls.csv"]),
        page(
            &format!("{open}902&nbsp;</a><i>{open}U.S.</a></i>{open} 1</a>"),
            "<a href=\"https://law.example/b?x=1&amp;y=%222%22\">902 U.S. 2</a>"
        )
    );
}

#[test]
fn without_a_store_links_go_to_official_sources() {
    let project = Project::new();
    project.write("note.txt", "See Directive 95/46/EC.\r\n");
    project.write("note.xml", "<akomaNtoso><p>See Directive 95/46/EC.</p></akomaNtoso>");
    let hint = project.run_with_input(&["link", "-", "--jurisdiction", "us"], "See 902 U.S. 1.").stderr;
    assert!(hint.starts_with("1 references, 0 with an address; there is no store"), "{hint}");
    let address = "http://publications.europa.eu/resource/celex/31995L0046";
    assert_eq!(project.ok(&["link", "note.txt"]), format!("See [Directive 95/46/EC]({address}).\r\n"));
    assert_eq!(
        project.ok(&["link", "note.xml"]),
        format!("<akomaNtoso><p>See <ref href=\"{address}\">Directive 95/46/EC</ref>.</p></akomaNtoso>")
    );
}

#[test]
fn a_folder_is_linked_in_one_run_and_a_bad_file_costs_only_itself() {
    let project = Project::new();
    project.ingest(&[decision("a", &["902 U.S. 1"], "Denied.")]);
    let names: Vec<_> = (0..30).map(|number| format!("{}/{number}.html", number % 3)).collect();
    names.iter().for_each(|name| project.write(&format!("site/{name}"), format!("<p>{name}: see 902 U.S. 1.</p>")));
    project.write("site/0/broken.xml", "<a><b>902 U.S. 1</a>");
    project.write("site/print.css", "/* 902 U.S. 1 */");
    let run = project.run(&["link", "site", "--out", "linked/site", "--jurisdiction", "us", "--threads", "4"]);
    let told = ["failed: site/0/broken.xml", "skipped: site/print.css", "30 written, 1 failed; 30 references, 30 with"];
    assert!(run.status == 1 && told.iter().all(|words| run.stderr.contains(words)), "{run:?}");
    for name in names {
        let linked = format!("<p>{name}: see <a href=\"{ID}local/c.jsonl/a\">902 U.S. 1</a>.</p>");
        assert_eq!(project.read(&format!("linked/site/{name}")), linked);
    }
    assert!(!project.path("linked/site/0/broken.xml").exists());
}

#[test]
fn nothing_is_overwritten_or_written_outside_the_folder() {
    let project = Project::new();
    project.write("a/1.txt", "First: Directive 95/46/EC.");
    project.write("b/1.txt", "Second.");
    for wrong in ["a", "a/1.txt b/1.txt", "a --out a", "a --out a/new", "a/1.txt --out b/../a", "- --out c"] {
        assert_eq!(project.run(&Vec::from_iter(format!("link {wrong}").split(' '))).status, 2, "{wrong}");
    }
    assert_eq!(project.read("a/1.txt"), "First: Directive 95/46/EC.");
    assert!(!project.path("a/new").exists());

    project.write("c.zip", zip(&[("x/../../2.txt", b"Packed."), ("3.txt", b"Packed.")]));
    let run = project.run(&["link", "a", "b", "c.zip", "--out", "out"]);
    assert!(run.status == 1 && run.stderr.contains("b/1.txt: an earlier file is out/1.txt too"), "{run:?}");
    assert!(project.read("out/1.txt").starts_with("First: [Directive") && !project.path("2.txt").exists());
    assert_eq!(project.read("out/3.txt"), "Packed.");
}

const PIECES: &[&str] = &[
    "Directive 95/46/EC",
    "Directive&#160;<b>95</b>/46/EC",
    "<i>EU:C:2099:1</i>",
    "<!-- EU:C:2099:2 -->",
    " ",
    ", ",
    "\r\n",
    "é",
    "&amp;",
    "<br/>",
    "<p>één</p>",
];

fn without_links(linked: &str) -> String {
    let tags = linked.split_inclusive('>').map(|piece| piece.rfind("<a ").map_or(piece, |start| &piece[..start]));
    tags.collect::<String>().replace("</a>", "")
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn removing_the_links_gives_the_bytes_of_the_input(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..12),
        name in prop::sample::select(&["f.html", "f.xml"][..]),
        encoding in 0..4,
    ) {
        let source = format!("<doc>Één café. {} and Directive 95/46/EC.</doc>", pieces.concat());
        let encode = |text: &str| -> Vec<u8> {
            match encoding {
                0 => text.into(),
                1 => format!("\u{FEFF}{text}").into(),
                2 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => text.chars().map(|character| character as u8).collect(),
            }
        };
        let project = Project::new();
        project.write(name, &source);
        let linked = project.ok(&["link", name]);
        prop_assert!(linked.ends_with("31995L0046\">Directive 95/46/EC</a>.</doc>"));
        prop_assert_eq!(without_links(&linked), &*source);
        project.write(name, encode(&source));
        prop_assert_eq!(project.command(&["link", name]).output().unwrap().stdout, encode(&linked));
    }
}
