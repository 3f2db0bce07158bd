//! Text, HTML, records and CourtListener's JSON.

use jurigraph_document::Document;
use serde_json::json;

use crate::{describe, ids, read, text_of};

pub const PAGE: &str = "<!doctype html><html lang=en-US><head><title>Site</title><style>p{}</style></head><body>
<nav><a href=/>Home</a></nav><h1>Orr v. Pike</h1><p>901 U.S. 10</p><p>Decided March 5, 2001.</p>
<p>The fare must be returned, as this court has long held and now holds again. 902&nbsp;U.S. 5<sup>2</sup>
<h2>Costs</h2><ul><li>None<del> at all</del>.<li>Ever.</ul><script>x<y</script></body></html>";

pub fn opinion() -> String {
    let html = r##"<p class="case_cite">901 U.S. 10</p><p class="case_cite">991 S.Ct. 205</p><p class="parties">ORR<br>v.<br>PIKE.</p>
        <p class="date">Argued Jan. 8, 2001.</p><p class="date">Decided March 5, 2001.</p>
        <div class="num"><span class="num">1</span><p>Reversed.<a class="footnote">1</a></p></div>
        <div class="footnotes"><div class="footnote"><a class="footnote">1</a><p>With costs.</p></div></div>"##;
    json!({"id": 99, "date_created": "2010-04-28T16:50:31Z", "plain_text": "", "html": html}).to_string()
}

#[test]
fn a_page_gives_its_caption_and_body_without_the_site_around_them() {
    let page = read("html", PAGE);
    assert_eq!(describe(&page), r#"decision us en@ 2001-03-05 "Orr v. Pike" us/case/901/us/10"#);
    assert!(
        page.text.starts_with("Orr v. Pike\n\n") && page.text.ends_with("902 U.S. 5[2]\n\nCosts\n\nNone.\n\nEver."),
        "{}",
        page.text
    );
    assert_eq!(ids(&page), "header_n1 para_n1 div_n1 div_n1/para_n1 div_n1/para_n2");
}

#[test]
fn an_opinion_gives_its_keys_paragraphs_and_footnotes() {
    let opinion = read("json", opinion());
    assert_eq!(
        describe(&opinion),
        r#"decision us en@ 2001-03-05 "ORR v. PIKE" courtlistener/99 us/case/901/us/10 us/case/991/sct/205"#
    );
    assert_eq!((text_of(&opinion, "para_1"), text_of(&opinion, "note_1")), ("Reversed.[1]", "With costs."));
}

#[test]
fn an_opinion_with_only_plain_text_is_named_after_its_address() {
    let opinion = json!({"id": 7, "absolute_url": "/opinion/7/orr-v-pike/", "html": "", "plain_text": "Affirmed."});
    assert_eq!(describe(&read("json", opinion.to_string())), r#"decision us en@ - "Orr v. Pike" courtlistener/7"#);
}

#[test]
fn a_text_gives_only_the_citations_of_its_caption_as_its_own() {
    let text = "Cite as: 901 U. S. 10 (2001)\nOrr v. Pike\n\nWe follow the rule that this court laid down long ago in\n902 U.S. 5\nand affirm.";
    assert_eq!(describe(&read("txt", text)), r#"decision us en@ 2001 "Orr v. Pike" us/case/901/us/10"#);
    assert!(read("txt", "Orr v. Pike, 901 U.S. 10 (2001).").metadata.keys.is_empty());
}

#[test]
fn a_text_is_the_same_however_it_was_saved() {
    let text = "Café Orr v. Pike\n\nThe café’s owner relies on § 5, and we agree with her — for the reasons below.\n";
    let utf16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let windows = encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let typed = text.replace('\n', "\r\n").replace('é', "e\u{301}").replace("§ ", "§\u{A0}").into_bytes();
    for bytes in [utf16, windows, typed] {
        assert_eq!(read("txt", bytes), read("txt", text));
    }
}

#[test]
fn parsed_sentences_give_their_text_with_any_line_ending() {
    let word = |number: u8, form: &str, misc: &str| format!("{number}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n");
    let sentence = [word(1, "Ferries", "_"), word(2, "run", "SpaceAfter=No"), word(3, ".", "_")].concat();
    for ending in ["\n", "\r\n", "\r"] {
        let source = format!("# id = 1\n{sentence}\n{sentence}").replace('\n', ending);
        assert_eq!(read("conllu", source).text, "Ferries run.\n\nFerries run.");
    }
}

#[test]
fn a_record_is_taken_as_people_type_it() {
    let record = json!({"ID": 5, "Kind": "Statute", "Jurisdiction": "US", "Language": "English", "Date": "June 1, 1998",
        "Title": "The Ferry Act", "Citations": "Pub. L. 990-12; 995 Stat. 40", "Text": "Ferries shall run."});
    let expected = r#"statute us en@ 1998-06-01 "The Ferry Act" us/pl/990/12 us/stat/995/40 us/name/ferry-act"#;
    assert_eq!(describe(&read("json", record.to_string())), expected);
    assert_eq!(
        read("json", json!({"text": "Affirmed.", "citations": ["some reporter"]}).to_string()).warnings.len(),
        1
    );
}

#[test]
fn a_court_is_as_stated_or_else_as_the_citation_shows() {
    let court = |document: Document| document.metadata.court_key.map(|key| key.to_string());
    let record = |court: &str, citation: &str| {
        read(
            "json",
            json!({"jurisdiction": "us", "court": court, "citations": citation, "text": "Affirmed."}).to_string(),
        )
    };
    let supreme = Some("us/court/supreme-court-of-the-united-states".into());
    assert_eq!(court(read("txt", "901 U.S. 10\nOrr v. Pike\nOn removal from the Tax Court\n\nAffirmed.")), supreme);
    assert_eq!(court(record("", "901 U.S. 10")), supreme);
    assert_eq!(court(record("Tax Court", "901 U.S. 10")).unwrap(), "us/court/tax-court");
    assert_eq!(court(record("Lilliput District Court", "")).unwrap(), "us/court/lilliput-district-court");
    assert_eq!(court(record("", "2 U.S. 901")), None);
    assert_eq!(court(read("txt", "901 F.2d 10\nOrr v. Pike\nA court of some kind\n\nAffirmed.")), None);
}

#[test]
fn a_date_centuries_ahead_is_left_out_with_a_warning() {
    let record = read("json", json!({"date": "2944-04-30", "text": "Affirmed."}).to_string());
    assert_eq!(record.metadata.date, None);
    assert!(record.warnings[0].contains("2944-04-30"));
}

#[test]
fn a_page_of_the_caselaw_access_project_is_american_and_dated() {
    let page = r#"<section class="casebody"><h4 class="parties">ORR v. PIKE.</h4><p class="court">(Mildendo.</p>
        <p class="decisiondate">Division 2, August 20, 1888.)</p><p>Affirmed.</p></section>"#;
    assert_eq!(describe(&read("html", page)), r#"decision us en@ 1888-08-20 "ORR v. PIKE""#);
}

#[test]
fn a_well_known_title_gives_a_name_but_no_identity() {
    let notes = read("txt", "Equality Act 2010\n\nSection 1\n\nOur own summary follows here.");
    assert_eq!(notes.metadata.public_identity(), None);
}
