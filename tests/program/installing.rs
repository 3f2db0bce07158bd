//! What an installed program brings for its shell and for `man`.

use std::fs;
use std::process::Command;

use crate::support::Project;

#[test]
fn bash_completes_commands_and_options() {
    let project = Project::new();
    project.write("completions", project.ok(&["completions", "bash"]));
    let completed = |words: &str| {
        let script = format!(
            "source completions; COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _jurigraph jurigraph ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"
        );
        let output = Command::new("bash").args(["-c", &script]).current_dir(project.path("")).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert_eq!(completed("jurigraph ing"), "ingest\n");
    assert_eq!(completed("jurigraph topics fit --vocab"), "--vocabulary\n");
}

#[test]
fn every_command_has_a_manual_page_with_its_options() {
    let project = Project::new();
    project.ok(&["manual", "man/man1"]);
    let page = |name: &str| fs::read_to_string(project.path(&format!("man/man1/{name}.1"))).unwrap();
    assert!(page("jurigraph").contains(r"jurigraph\-ingest(1)"));
    assert!(page("jurigraph-bills-predict").contains(r"\-\-days"));
}
