use crate::{describe, ids, links, read, text_of};

pub const ACT: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<toestand bwb-id="BWBR9990001" inwerkingtreding="2021-07-01"><wetgeving>
  <intitule ondertekening_bron="2018-06-04">Wet over veerponten</intitule>
  <citeertitel>Veerpontenwet<meta-data><publicatiejaar>2018</publicatiejaar></meta-data></citeertitel>
  <hoofdstuk><kop><label>Hoofdstuk</label><nr>1</nr><titel>Varen</titel></kop>
    <artikel><kop><label>Artikel</label><nr>1:2</nr></kop>
      <lid><lidnr>1</lidnr><al>De veerman  vaart <nadruk>niet</nadruk> bij:</al>
        <lijst><li><li.nr>a.</li.nr><al>ijs &amp; mist;</al></li><li><li.nr>–</li.nr><al>storm.</al></li></lijst></lid>
      <lid><lidnr>2</lidnr><al>Zie <extref doc="jci1.3:c:BWBR9990002&amp;hoofdstuk=2&amp;artikel=5&amp;lid=1">artikel 5</extref>,
        <extref doc="31999L9999" reeks="Celex">de richtlijn</extref> en <extref doc="onbekend">het verdrag</extref>.</al></lid>
    </artikel></hoofdstuk>
  <bijlage><kop><label>Bijlage</label><nr>1</nr></kop><artikel><kop><nr>1</nr></kop><al>Tarieven.</al></artikel></bijlage>
</wetgeving></toestand>"#;

#[test]
fn an_act_gives_its_version_provisions_and_links() {
    let act = read("xml", ACT);
    assert_eq!(
        describe(&act),
        r#"statute nl nl@2021-07-01 2018-06-04 "Veerpontenwet" nl/bwb/BWBR9990001 nl/name/veerpontenwet"#
    );
    assert_eq!(
        ids(&act),
        "header_n1 chap_1 art_1:2 art_1:2/para_1 art_1:2/para_1/point_a art_1:2/para_1/point_n1 art_1:2/para_2 sched_1 sched_1/art_1"
    );
    assert_eq!(text_of(&act, "art_1:2/para_1"), "1 De veerman vaart niet bij:\n\na. ijs & mist;\n\n– storm.");
    assert_eq!(links(&act), ["artikel 5 → nl/bwb/BWBR9990002#art_5/para_1", "de richtlijn → eu/celex/31999L9999#"]);
}
