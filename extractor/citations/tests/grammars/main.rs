//! Passages with their expected mentions marked inline: `«words»(key#path)`. All parties and citations are invented.

mod national;
mod properties;
mod us;

use jurigraph_document::{Document, Metadata};

fn document(jurisdiction: &str, text: String) -> Document {
    Document {
        text,
        metadata: Metadata { jurisdiction: Some(jurisdiction.into()), ..Metadata::default() },
        ..Document::default()
    }
}

#[track_caller]
fn check(jurisdiction: &str, marked: &str) {
    check_document(document(jurisdiction, String::new()), marked);
}

#[track_caller]
fn check_document(document: Document, marked: &str) {
    let mut pieces = marked.split(['«', '»']);
    let mut text = String::from(pieces.next().unwrap());
    while let (Some(words), Some(rest)) = (pieces.next(), pieces.next()) {
        text.extend([words, rest.split_once(')').unwrap().1]);
    }
    let document = Document { text, ..document };

    let (mut found, mut done) = (String::new(), 0);
    for mention in jurigraph_citations::find(&document, &Default::default())
        .into_iter()
        .filter(|mention| mention.kind.is_reference())
    {
        let targets = mention.targets.iter().map(|target| format!("{}#{}", target.key, target.path));
        let targets: Vec<_> = targets.map(|target| target.trim_end_matches('#').to_owned()).collect();
        found += &format!(
            "{}«{}»({})",
            &document.text[done..mention.span.start],
            &document.text[mention.span],
            targets.join(" ")
        );
        done = mention.span.end;
    }
    assert_eq!(found + &document.text[done..], marked);
}
