//! Each publisher's XML and JSON. `want` is the description, the parts, and the publisher's links.

use crate::{describe, ids, links, read};

pub struct Sample {
    pub extension: &'static str,
    pub source: &'static str,
    want: [&'static str; 3],
}

const fn sample(extension: &'static str, source: &'static str, want: [&'static str; 3]) -> Sample {
    Sample { extension, source, want }
}

pub const SAMPLES: &[Sample] = &[
    sample(
        "xml",
        r##"<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0"><act><meta><identification>
        <FRBRWork><FRBRuri value="/akn/za/act/2099/7"/><FRBRdate date="2021-03-01"/><FRBRcountry value="za"/></FRBRWork>
        <FRBRExpression><FRBRuri value="/akn/za/act/2099/7/eng@2022-01-01"/><FRBRlanguage language="eng"/></FRBRExpression>
        </identification></meta><preface><p><shortTitle>Ferries Act</shortTitle></p></preface><body>
        <section eId="sec_1"><num>1.</num><heading>Fares</heading><subsection><num>(1)</num><list><intro><p>A fare is</p></intro>
        <point><num>(a)</num><content><p>due <del>STRUCK</del>at the quay.</p></content></point></list></subsection></section>
        <section><num>2.</num><content><p>See <ref href="#sec_1">the first section</ref>.</p></content></section></body></act></akomaNtoso>"##,
        [
            "statute za en@2022-01-01 2021-03-01 \"Ferries Act\" za/akn/act/2099/7 za/name/ferries-act",
            "header_n1 sec_1 sec_1/para_1 sec_1/para_1/point_a sec_2",
            "the first section → self#sec_1",
        ],
    ),
    sample(
        "xml",
        r#"<akomaNtoso><judgment><meta><FRBRWork><FRBRuri value="https://caselaw.nationalarchives.gov.uk/id/ewca/civ/2099/3"/>
        <FRBRdate date="2024-05-02"/><FRBRcountry value="GB-UKM"/><FRBRname value="Orr v Pike"/></FRBRWork></meta><judgmentBody>
        <paragraph><num>1.</num><content><p>See <ref href="http://www.legislation.gov.uk/id/ukpga/2099/1/section/4">s. 4</ref>.</p>
        </content></paragraph></judgmentBody></judgment></akomaNtoso>"#,
        [
            "decision uk en@ 2024-05-02 \"Orr v Pike\" findcaselaw/ewca/civ/2099/3 uk/case/2099/ewcaciv/3",
            "para_1",
            "s. 4 → uk/ukpga/2099/1#sec_4",
        ],
    ),
    sample(
        "xml",
        r#"<Legislation DocumentURI="http://www.legislation.gov.uk/ukpga/2099/1/2024-02-01"><Metadata><title>Ferries Act 2099</title>
        <EnactmentDate Date="2023-07-20"/></Metadata><Primary><Body><P1group><Title>Fares</Title><P1><Pnumber>4</Pnumber><P1para>
        <P2><Pnumber>1</Pnumber><P2para><Text>A fare is due</Text><P3><Pnumber>a</Pnumber><P3para><Text>at the quay.</Text></P3para></P3>
        </P2para></P2></P1para></P1></P1group></Body></Primary></Legislation>"#,
        [
            "statute uk en@2024-02-01 2023-07-20 \"Ferries Act 2099\" uk/ukpga/2099/1 uk/name/ferries-act-2099",
            "sec_4 sec_4/para_1 sec_4/para_1/point_a",
            "",
        ],
    ),
    sample(
        "xml",
        r#"<pLaw><meta><citableAs>Public Law 990–12</citableAs><approvedDate>2024-01-05</approvedDate></meta><main><section><num>SEC. 1.</num>
        <content>This is the <shortTitle>Ferry Act</shortTitle>.</content></section><section><num>SEC. 2.</num><subsection><num>(a)</num>
        <content>See <ref href="/us/usc/t77/s410/b">the Code</ref>.</content></subsection></section></main></pLaw>"#,
        [
            "statute us en@ 2024-01-05 \"Ferry Act\" us/pl/990/12 us/name/ferry-act",
            "sec_1 sec_2 sec_2/para_a",
            "the Code → us/usc/77#sec_410/para_b",
        ],
    ),
    sample(
        "xml",
        r#"<ACT><BIB.INSTANCE><LG.DOC>NL</LG.DOC><NO.DOC><NO.CURRENT>9001</NO.CURRENT><YEAR>2024</YEAR></NO.DOC></BIB.INSTANCE>
        <TITLE><TI><P>Richtlijn over veerponten van <DATE ISO="20240304">4 maart 2024</DATE></P></TI></TITLE><PREAMBLE><CONSID><NP><NO.P>(1)</NO.P>
        <TXT>Water is nat.</TXT></NP></CONSID></PREAMBLE><ARTICLE><TI.ART>Artikel 1</TI.ART><PARAG><NO.PARAG>1.</NO.PARAG>
        <ALINEA>De pont vaart.</ALINEA></PARAG></ARTICLE></ACT>"#,
        [
            "statute eu nl@ 2024-03-04 \"Richtlijn over veerponten van 4 maart 2024\" eu/celex/32024L9001 eu/name/richtlijn-over-veerponten-van-4-maart-2024",
            "header_n1 preamble_n1 recital_1 art_1 art_1/para_1",
            "",
        ],
    ),
    sample(
        "xml",
        r#"<JUDGMENT><BIB.JUDGMENT><NO.ECLI ECLI="ECLI:EU:C:2099:1"/><NO.CELEX>62098CJ0901</NO.CELEX><NO.CASE>C-901/98</NO.CASE><LG.DOC>EN</LG.DOC>
        </BIB.JUDGMENT><TITLE><TI><P>Judgment of <DATE ISO="20240606">6 June 2024</DATE></P></TI></TITLE><NP.ECR><NO.P>1</NO.P>
        <TXT>See <NO.ECLI ECLI="ECLI:EU:C:2098:2">EU:C:2098:2</NO.ECLI>.</TXT></NP.ECR></JUDGMENT>"#,
        [
            "decision eu en@ 2024-06-06 \"Judgment of 6 June 2024\" ecli/ECLI:EU:C:2099:1 eu/celex/62098CJ0901 eu/docket/c-901-98",
            "header_n1 para_1",
            "EU:C:2098:2 → ecli/ECLI:EU:C:2098:2#",
        ],
    ),
    sample(
        "xml",
        r#"<dokumente builddate="20240102030405"><norm><metadaten><jurabk>FährG</jurabk><langue>Fährgesetz</langue>
        <ausfertigung-datum>2020-02-03</ausfertigung-datum></metadaten></norm><norm><metadaten><enbez>§ 3a</enbez><titel>Entgelt</titel></metadaten>
        <textdaten><text><Content><P>(1) Fällig ist <DL><DT>1.</DT><DD><LA>das Fährgeld.</LA></DD></DL></P></Content></text></textdaten></norm></dokumente>"#,
        [
            "statute de de@2024-01-02 2020-02-03 \"Fährgesetz\" de/law/fahrg de/name/fahrgesetz",
            "header_n1 sec_3a sec_3a/para_1 sec_3a/para_1/point_1",
            "",
        ],
    ),
    sample(
        "xml",
        r#"<dokument><doknr>TEST1</doknr><gertyp>BGH</gertyp><entsch-datum>20240109</entsch-datum><aktenzeichen>XX ZR 901/23</aktenzeichen>
        <gruende><div><dl><dt><a name="rd_1">1</a></dt><dd><p>Die Fähre sank.</p></dd></dl></div></gruende></dokument>"#,
        ["decision de de@ 2024-01-09 \"BGH, XX ZR 901/23\" rii/TEST1 de/docket/xx-zr-901-23", "div_n1 para_1", ""],
    ),
    sample(
        "xml",
        r#"<open-rechtspraak><RDF><Description><identifier>ECLI:NL:HR:2099:ZZ9001</identifier><creator>Hoge Raad</creator><date>2024-03-08</date>
        <zaaknummer>99/09001</zaaknummer><hasVersion><list><li>NJ 2099, 12 met annotatie</li></list></hasVersion></Description></RDF><uitspraak><section>
        <title><nr>1</nr>Feiten</title><paragroup><nr>1.1</nr><para>De pont zonk.</para></paragroup></section></uitspraak></open-rechtspraak>"#,
        [
            "decision nl nl@ 2024-03-08 \"Hoge Raad, 2024-03-08, 99/09001\" ecli/ECLI:NL:HR:2099:ZZ9001 nl/case/2099/nj/12 nl/docket/99-09001 nl/ljn/ZZ9001",
            "div_1 para_1.1",
            "",
        ],
    ),
    sample(
        "xml",
        r#"<bill><form><congress>990th CONGRESS</congress><legis-num>H. R. 7</legis-num><action><action-date>May 6, 2024</action-date></action>
        <official-title>To license ferries.</official-title></form><legis-body><section><enum>1.</enum><text>Ferries <deleted-phrase>STRUCK</deleted-phrase>run.
        </text></section><section changed="deleted"><enum>2.</enum><text>STRUCK</text></section></legis-body></bill>"#,
        ["bill us en@2024-05-06 2024-05-06 \"To license ferries.\" us/bill/990/hr/7", "header_n1 sec_1", ""],
    ),
    sample(
        "xml",
        r#"<billStatus><bill><congress>990</congress><type>HR</type><number>7</number><title>Ferry Act</title><introducedDate>2024-05-06</introducedDate>
        </bill></billStatus>"#,
        ["bill us en@ 2024-05-06 \"Ferry Act\" us/bill/990/hr/7", "", ""],
    ),
    sample(
        "xml",
        r#"<Bill xml:lang="en"><Identification><BillNumber>C-901</BillNumber><Parliament><Number>99</Number><Session>1</Session></Parliament>
        <LongTitle>An Act respecting ferries</LongTitle></Identification><Body><Section><Label>1</Label><Text>Ferries <Del>STRUCK</Del>run.</Text></Section></Body></Bill>"#,
        ["bill ca en@ - \"An Act respecting ferries\" ca/bill/99-1/c/901", "header_n1 sec_1", ""],
    ),
    sample(
        "xml",
        r#"<treaty><meta><name>Utopia - Erewhon</name><treaty_identifier>9001</treaty_identifier><date_signed>2020-10-01</date_signed><language>en</language>
        </meta><body><chapter number="1" name="Goods"><article number="1.1" name="Duties">No duty is charged.</article></chapter></body></treaty>"#,
        ["treaty - en@ 2020-10-01 \"Utopia - Erewhon\" tota/9001", "chap_1 art_1.1", ""],
    ),
    sample(
        "json",
        r#"{"id": 9001, "name_abbreviation": "Orr v. Pike", "decision_date": "1950-02", "citations": [{"cite": "901 P.2d 10"}],
        "casebody": {"head_matter": "ORR v. PIKE", "opinions": [{"type": "majority", "text": "The ferry sank.\nAffirmed."}]}}"#,
        [
            "decision us en@ 1950-02 \"Orr v. Pike\" cap/9001 us/case/901/p2d/10",
            "header_n1 div_n1 div_n1/para_n1 div_n1/para_n2",
            "",
        ],
    ),
    sample(
        "json",
        r#"{"identifier": "HB 901", "session": "2099", "title": "Ferries", "jurisdiction": {"id": "ocd-jurisdiction/country:us/state:wa/government"},
        "actions": [{"date": "2024-01-08", "description": "First reading"}]}"#,
        ["bill us-wa en@ 2024-01-08 \"Ferries\" us-wa/bill/2099/hb/901", "", ""],
    ),
    sample(
        "md",
        "# Zákon č. 901/2024 Sb.\n\n## ČÁST PRVNÍ\n\n### § 1\n\n(1) Přívoz jezdí, pokud\n\na) není mlha,\n\nb) řeka nezamrzla.\n\n(2) Jízdné se platí předem.\n\n### § 2\n\nTento zákon nabývá účinnosti dnem vyhlášení.",
        [
            "statute cz cs@ - \"Zákon č. 901/2024 Sb.\" cz/sb/2024/901 cz/name/zakon-c-901-2024-sb",
            "header_n1 part_1 sec_1 sec_1/para_1 sec_1/para_1/point_a sec_1/para_1/point_b sec_1/para_2 sec_2",
            "",
        ],
    ),
    sample(
        "rtf",
        r"{\rtf1\ansi\ansicpg1252 AGREEMENT on the Caf\'e9 Trade\par Article 1\par The Parties {\strike STRUCK }shall trade.\par Article 2\par It enters into force today.\par}",
        ["treaty - und@ - \"AGREEMENT on the Café Trade\"", "header_n1 art_1 art_2", ""],
    ),
];

#[test]
fn a_public_law_may_give_its_date_only_at_its_end() {
    let law = "<pLaw><meta/><main><section><content>Ferries shall run.</content></section>
        <action><actionDescription>Approved March 27, 2017.</actionDescription></action></main></pLaw>";
    assert_eq!(read("xml", law).metadata.date, "2017-03-27".parse().ok());
}

#[test]
fn each_format_gives_its_metadata_parts_and_links_and_no_struck_text() {
    for Sample { extension, source, want } in SAMPLES {
        let document = read(extension, source);
        assert_eq!([describe(&document), ids(&document), links(&document).join("; ")], *want);
        assert!(!document.text.contains("STRUCK"), "{}", document.text);
    }
}
