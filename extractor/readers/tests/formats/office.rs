use std::io::{Cursor, Write};

use crate::{describe, ids, read, text_of};

/// A judgment whose paragraph numbers are Word's automatic ones.
pub fn judgment() -> Vec<u8> {
    let plain = |text: &str| format!("<w:p><w:r><w:t>{text}</w:t></w:r></w:p>");
    let numbered = |runs: &str| {
        format!(r#"<w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>{runs}</w:p>"#)
    };
    let body = [
        plain("Neutral Citation Number: [2024] EWCA Civ 9001"),
        plain("Orr v Pike"),
        numbered(
            "<w:r><w:t>The ferry left the quay shortly after dawn, and it never reached the other side.</w:t></w:r>",
        ),
        numbered("<w:r><w:t>Nobody was to blame.</w:t></w:r>"),
        numbered(
            r#"<w:r><w:t xml:space="preserve">The appeal is </w:t></w:r><w:del><w:r><w:delText>not </w:delText></w:r></w:del><w:r><w:t>allowed.</w:t></w:r>"#,
        ),
    ];
    let numbering = r#"<w:numbering><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/>
        <w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>"#;
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let document = format!("<w:document><w:body>{}</w:body></w:document>", body.concat());
    for (name, content) in [("word/document.xml", &*document), ("word/numbering.xml", numbering)] {
        archive
            .start_file(
                name,
                zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            )
            .unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn word_numbers_are_spelt_out_and_deletions_left_out() {
    let judgment = read("docx", judgment());
    assert_eq!(describe(&judgment), r#"decision uk en@ 2024 "Orr v Pike" uk/case/2024/ewcaciv/9001"#);
    assert_eq!(ids(&judgment), "header_n1 para_1 para_2 para_3");
    assert_eq!(text_of(&judgment, "para_3"), "3. The appeal is allowed.");
}
