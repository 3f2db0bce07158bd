use jurigraph_citations::{Names, find};
use jurigraph_document::{Kind, MentionKind, Part, PartKind, Relation, Span, Version};
use jurigraph_ontology::Key;

use crate::{check, check_document, document};

#[test]
fn czech() {
    check(
        "cz",
        "Podle «§ 12 odst. 1»(cz/sb/2024/901#sec_12/para_1), «3 věta druhá»(cz/sb/2024/901#sec_12/para_3/sent_2) a «§ 14 až 16 zákona č. 901/2024 Sb.»(cz/sb/2024/901#sec_14 cz/sb/2024/901#sec_16) soud rozhodl.",
    );
    check(
        "cz",
        "Viz «zákon č. 901/2024 Sb., o přívozech»(cz/sb/2024/901) (dále jen „«přívozní zákon»(cz/sb/2024/901)“), a «§ 2 přívozního zákona»(cz/sb/2024/901#sec_2).",
    );
    check(
        "cz",
        "Srov. «sp. zn. 99 Cdo 901/2023»(cz/docket/99-cdo-901-2023), «č. j. 9 As 9/2023 - 41»(cz/docket/9-as-9-2023) a «IV. ÚS 9001/23»(cz/docket/iv-us-9001-23).",
    );
    check("cz", "Porušil čl. 5 smlouvy o dílo a zaplatil fakturu 12/2023.");
    check(
        "cz",
        "Podle «čl. 6 odst. 1 nařízení Evropského parlamentu a Rady (EU) 2024/9001»(eu/celex/32024R9001#art_6/para_1).",
    );
}

#[test]
fn a_czech_code_name_means_the_code_of_its_time_unless_the_text_says_otherwise() {
    let mut old = document("cz", String::new());
    old.metadata.date = "2010-01-04".parse().ok();
    check_document(old, "Podle «§ 39 občanského zákoníku»(cz/sb/1964/40#sec_39).");
    check("cz", "Podle «§ 39 občanského zákoníku»(cz/sb/2012/89#sec_39).");
    check(
        "cz",
        "Platil «zákon č. 40/1964 Sb., občanský zákoník»(cz/sb/1964/40). Podle «§ 39 občanského zákoníku»(cz/sb/1964/40#sec_39).",
    );
}

#[test]
fn german() {
    check(
        "de",
        "Aus «§§ 12 Abs. 1»(de/law/bgb#sec_12/para_1), «280 Abs. 2 Satz 1 Nr. 3 BGB»(de/law/bgb#sec_280/para_2/sent_1/point_3) und «§ 823 II 1 BGB»(de/law/bgb#sec_823/para_2/sent_1) folgt das.",
    );
    check(
        "de",
        "Nach «§ 7 des Fährgesetzes»(de/name/fahrgesetz#sec_7) («FährG»(de/law/fahrg)) und «§ 45 SGB X»(de/law/sgb-10#sec_45).",
    );
    check(
        "de",
        "BGH, Urteil vom 3. Mai 2023 - «XII ZR 901/22»(de/docket/xii-zr-901-22), «NJW 2099, 10»(de/case/2099/njw/10); «BVerfGE 901, 1»(de/case/901/bverfge/1) <9>; «902, 30»(de/case/902/bverfge/30).",
    );
    check("de", "So Müller, NJW 2099, 10; Weber in Fink, 3. Aufl., § 38 InsO Rn. 30; § 4 des Mietvertrags.");
}

#[test]
fn dutch() {
    check(
        "nl",
        "Zie «artikel 3:4, eerste»(nl/bwb/BWBR0005537#art_3:4/para_1) en «tweede lid, aanhef en onder b, Awb»(nl/bwb/BWBR0005537#art_3:4/para_2/point_b).",
    );
    check(
        "nl",
        "Op grond van «artikel 74 van Boek 6 van het Burgerlijk Wetboek»(nl/bwb/BWBR0005289#art_74) en «art. 7:17 BW»(nl/bwb/BWBR0005290#art_17).",
    );
    check(
        "nl",
        "Dat «artikel 2 van de Wet vervoer veerponten»(nl/name/wet-vervoer-veerponten#art_2) bepaalt dit; artikel 5 van de overeenkomst niet.",
    );
    check("nl", "Zie «LJN ZZ9001»(nl/ljn/ZZ9001) en «NJ 2099, 12»(nl/case/2099/nj/12).");
}

#[test]
fn british_indian_and_canadian() {
    check(
        "uk",
        "Under the «Ferries and Tolls Act 2024»(uk/name/ferries-and-tolls-act-2024), «sections 4(2)(a)»(uk/name/ferries-and-tolls-act-2024#sec_4/para_2/point_a) and «6 of that Act»(uk/name/ferries-and-tolls-act-2024#sec_6) apply.",
    );
    check(
        "uk",
        "See «paragraph 3 of Schedule 2 to the Equality Act 2010»(uk/ukpga/2010/15#sched_2/para_3) and Orr v Pike «[2024] EWHC 9001 (Ch)»(uk/case/2024/ewhc/9001).",
    );
    check(
        "in",
        "Charged under «Sections 302»(in/name/indian-penal-code-1860#sec_302) and «498-A IPC»(in/name/indian-penal-code-1860#sec_498A); see «1999 (9) SCC 901»(in/case/1999-9/scc/901).",
    );
    check(
        "ca",
        "By «subsection 5(1) of the Ferries Act, R.S.C. 1985, c. F-99»(ca/rsc/1985/f-99#sec_5/para_1) and «S.C. 2024, c. 901»(ca/sc/2024/901).",
    );
}

#[test]
fn a_dutch_docket_number_is_no_act_and_ex_hides_none() {
    check("nl", "In de zaken AWB 98/901 en AWB 2099/12 volgt dit uit «artikel 7:1 AWB»(nl/bwb/BWBR0005537#art_7:1).");
    check("nl", "De kosten ex «artikel 8:75 Awb»(nl/bwb/BWBR0005537#art_8:75) worden vergoed.");
}

#[test]
fn a_known_name_with_another_year_is_another_act() {
    check(
        "in",
        "See the «Code of Criminal Procedure, Samvat 1989»(in/name/code-of-criminal-procedure-1989), and not the «Code of Criminal Procedure, 1973»(in/name/code-of-criminal-procedure-1973).",
    );
    check(
        "in",
        "On the «Code of Criminal Procedure»(in/name/code-of-criminal-procedure-1973), «1999 (9) SCC 901»(in/case/1999-9/scc/901).",
    );
}

#[test]
fn a_name_for_what_a_provision_is_about_is_none_for_its_act() {
    check(
        "cz",
        "Návrh podle «čl. 65 Ústavy»(cz/sb/1993/1#art_65) (dále jen „přívozní žaloba“). Přívozní žaloba je včasná.",
    );
}

#[test]
fn a_czech_section_may_have_its_letter_after_a_space() {
    check("cz", "Podle «§ 19 b odst. 3 zákona č. 901/2024 Sb.»(cz/sb/2024/901#sec_19b/para_3) soud rozhodl.");
    check(
        "cz",
        "Podle «§ 19»(cz/sb/2024/901#sec_19) a «20 zákona č. 901/2024 Sb.»(cz/sb/2024/901#sec_20) soud rozhodl.",
    );
}

#[test]
fn a_treatys_constitution_could_be_any_partys() {
    let mut treaty = document("nl", String::new());
    treaty.metadata.kind = Kind::Treaty;
    check_document(treaty, "Voor Lilliput, het gebied in «artikel 1 van de Grondwet»().");
    check("nl", "Het gebied in «artikel 1 van de Grondwet»(nl/bwb/BWBR0001840#art_1).");
}

#[test]
fn european_references_are_found_anywhere() {
    for jurisdiction in ["us", "za", "eu"] {
        check(
            jurisdiction,
            "See «Article 2(1) of Council Regulation (EC) No 9001/2003»(eu/celex/32003R9001#art_2/para_1) and «ECLI:NL:HR:2099:1»(ecli/ECLI:NL:HR:2099:1).",
        );
    }
}

#[test]
fn a_statute_refers_to_its_own_provisions_but_an_amendment_does_not() {
    let text = ["1 Varen mag.", "2 Zie artikel 1.", "3 De Tolwet wordt als volgt gewijzigd: artikel 1 vervalt."];
    let mut act = document("nl", text.join("\n\n"));
    act.metadata.kind = Kind::Statute;
    for (article, number) in text.iter().zip(1..) {
        let start = act.text.find(article).unwrap();
        act.parts.push(Part {
            id: format!("art_{number}"),
            ..Part::new(PartKind::Article, None, Span::new(start, start + article.len()))
        });
    }
    check_document(
        act,
        "1 Varen mag.\n\n2 Zie «artikel 1»(self#art_1).\n\n3 De «Tolwet»(nl/name/tolwet) wordt als volgt gewijzigd: «artikel 1»(nl/name/tolwet#art_1) vervalt.",
    );
}

#[test]
fn a_decision_gets_its_court_date_and_standing_and_an_act_its_wording() {
    let text = "Odvolání proti rozsudku Okresního soudu v Kolíně ze dne 3. 5. 2023, č. j. 9 C 901/2022-40. Viz nález sp. zn. I. ÚS 9001/20 \
        a § 5 zákona č. 182/1993 Sb., o Ústavním soudu, ve znění účinném před 1. 1. 2013.";
    let mentions = find(&document("cz", text.into()), &Names::default());
    let found: Vec<_> = mentions.iter().map(|mention| (mention.kind, &text[mention.span])).collect();
    use MentionKind::*;
    assert_eq!(
        found,
        [
            (Institution, "Okresního soudu v Kolíně"),
            (Decision, "č. j. 9 C 901/2022-40"),
            (Decision, "sp. zn. I. ÚS 9001/20"),
            (Act, "§ 5 zákona č. 182/1993 Sb., o Ústavním soudu"),
            (Institution, "Ústavním soudu"),
            (Effectiveness, "ve znění účinném před 1. 1. 2013")
        ]
    );
    let [_, appealed, authority, act, _, phrase] = &mentions[..] else { unreachable!() };
    assert_eq!((appealed.is_appealed, appealed.date, authority.is_appealed), (true, "2023-05-03".parse().ok(), false));
    assert_eq!(appealed.court, Some(Key::new("cz/court/okresni-soud-v-koline")));
    assert_eq!(
        (appealed.related_in(&mentions), phrase.related_in(&mentions)),
        (Some((Relation::PublishedBy, 0)), Some((Relation::AppliesTo, 3)))
    );
    assert_eq!(act.version, Version::On("2012-12-31".parse().unwrap()));
}
