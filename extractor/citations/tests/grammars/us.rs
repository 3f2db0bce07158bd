#[track_caller]
fn check(marked: &str) {
    crate::check("us", marked);
}

#[test]
fn reporters_in_their_variant_spellings() {
    check("Orr v. Pike, «901 U. S. 10, 14–15»(us/case/901/us/10) (1990).");
    check("It was dismissed. «950 F.(2d) 628»(us/case/950/f2d/628). See «951 F. 2d 3»(us/case/951/f2d/3).");
    check("(People v Orr, «912 NY3d 45, 47»(us/case/912/ny3d/45) [2009])");
    check("Orr v. Pike, «912 Fed. Rep. 7»(us/case/912/f/7); «912 Sup. Ct. 9»(us/case/912/sct/9).");
    check("Orr v. Pike, «5 U.S. (1 Cranch) 937»(us/case/5/us/937) (1803).");
    check("Orr v. Pike, «2019 WL 9876543, at *4»(us/case/2019/wl/9876543) (D. Or. May 2, 2019).");
    check("State v. Orr, «2017-Ohio-99123»(us/case/2017/ohio/99123), ¶ 4.");
}

#[test]
fn line_breaks_and_page_markers_inside_a_citation() {
    check("Orr v. Pike, «923 F. Supp.\n2d 456»(us/case/923/fsupp2d/456) (D. Me. 2013).");
    check("Orr v. Pike, «935 [*12] Mass. *355 147»(us/case/935/mass/147).");
}

#[test]
fn parallel_citations_and_pinpoints() {
    check(
        "Orr v. Pike, «901 U.S. 10, 12, 13»(us/case/901/us/10), «993 S. Ct. 705, 706 n.4»(us/case/993/sct/705), 977 L.Ed. ___.",
    );
    check(
        "People v. Orr (1990) «950 Cal.3d 100, 105»(us/case/950/cal3d/100) [«966 Cal.Rptr. 1»(us/case/966/calrptr/1)].",
    );
}

#[test]
fn prose_with_numbers_is_no_citation() {
    check("On 12 May 1933 and 5 Mar. 1934, at 10 A. M. 200 men paid 15 U.S. dollars for Lot 4 A 12.");
    check("See Orr, Tolls, 45 Harv. L. Rev. 701 (1932); Orr v. Pike, [1932] 1 W.L.R. 5.");
}

#[test]
fn short_forms() {
    check(
        "Orr v. Pike, «901 U.S. 10»(us/case/901/us/10). Quill v. Rudd, «901 U.S. 80»(us/case/901/us/80). \
         Orr, «901 U.S., at 14»(us/case/901/us/10); «901 U.S. at page 81»(us/case/901/us/80); \
         «page 15 of 901 U.S.»(us/case/901/us/10); Quill «at 82»(us/case/901/us/80).",
    );
    check("Orr v. Pike, «901 U.S. 10»(us/case/901/us/10). Quill v. Rudd, 901 U.S. at 90; 902 U.S. at 12.");
}

#[test]
fn a_pinpoint_after_a_short_form_is_no_first_page() {
    check(
        "Orr v. Pike, «901 U.S. 10»(us/case/901/us/10), «993 S.Ct. 705»(us/case/993/sct/705). \
         So held. «901 U.S. at page 14»(us/case/901/us/10), «993 S.Ct. 707»(us/case/993/sct/705).",
    );
}

#[test]
fn id_refers_to_the_last_authority() {
    check(
        "Orr v. Pike, «901 U.S. 10»(us/case/901/us/10). It held so. «Id., at 12»(us/case/901/us/10). «Ibid.»(us/case/901/us/10)",
    );
    check(
        "Orr v. Pike, «901 F.3d 10»(us/case/901/f3d/10) (2d Cir. 2004) (en banc) (quoting Quill v. Rudd, \
         «902 U.S. 5»(us/case/902/us/5) (1982)). «Id.»(us/case/901/f3d/10)",
    );
    check(
        "Orr v. Pike, «901 F.3d 500»(us/case/901/f3d/500), cert. denied, «902 U.S. 5»(us/case/902/us/5). «Id. at 503»(us/case/901/f3d/500).",
    );
    check("Orr v. Pike, «901 U.S. 10»(us/case/901/us/10); Id., «902 U.S. 700»(us/case/902/us/700).");
}

#[test]
fn id_after_another_source_is_not_linked() {
    for source in ["Tr. 45", "Answer ¶ 2", "Brief for Petitioner 12", "Def.'s Mot. at 11", "45 Harv. L. Rev. 11"] {
        check(&format!("Orr v. Pike, «901 U.S. 10»(us/case/901/us/10). But see {source}. Id. at 12."));
    }
    check("Orr v. Pike, «901 U.S. 500»(us/case/901/us/500). Id. at 12.");
}

#[test]
fn supra_finds_the_case_by_name() {
    check(
        "Vane Mills, Inc. v. Pike, «901 U.S. 10»(us/case/901/us/10); United States v. Rudd, «902 U.S. 20»(us/case/902/us/20). \
         See Vane Mills, «supra, at 14»(us/case/901/us/10). In the Rudd Case, «supra»(us/case/902/us/20), and in \
         United States v. Rudd, «supra»(us/case/902/us/20), but not in Orr v. Pike, supra, or note 3, supra.",
    );
    check(
        "Orr v. Pike, «901 U.S. 10»(us/case/901/us/10); Orr v. Rudd, «902 U.S. 20»(us/case/902/us/20). See Orr, supra.",
    );
}

#[test]
fn codes() {
    check("Fees follow «77 U.S.C. § 1988(b)»(us/usc/77#sec_1988/para_b).");
    check(
        "«77 USCA § 2000e-2(a)(1)»(us/usc/77#sec_2000e-2/para_a/point_1) (2018) and «77 CFR 240.10b-5»(us/cfr/77#sec_240.10b-5).",
    );
    check(
        "«Title 77, United States Code, Section 3500»(us/usc/77#sec_3500); «U.S.C., Title 77, § 41»(us/usc/77#sec_41).",
    );
    check(
        "«77 C.F.R. pt. 60»(us/cfr/77#part_60); «77 U.S.C. § 151 et seq.»(us/usc/77#sec_151); «77 U.S.C. App. § 5»(us/usc/77a#sec_5).",
    );
    check(
        "«Pub. L. 990–148, § 1501»(us/pl/990/148#sec_1501), «924 Stat. 119, 242»(us/stat/924/119); «985 Fed. Reg. 12,345»(us/fr/985/12345).",
    );
    check("«Fed. R. Civ. P. 12(b)(6)»(us/name/federal-rules-of-civil-procedure#sec_12/para_b/point_6).");
}

#[test]
fn lists_and_ranges() {
    check(
        "«77 U.S.C. §§ 1331»(us/usc/77#sec_1331), «1343(a)»(us/usc/77#sec_1343/para_a), and «1367»(us/usc/77#sec_1367), «78 U.S.C. § 4»(us/usc/78#sec_4).",
    );
    check(
        "«77 U.S.C. §§ 1961–68»(us/usc/77#sec_1961 us/usc/77#sec_1968); «77 U.S.C. §§ 77a-77aa»(us/usc/77#sec_77a us/usc/77#sec_77aa).",
    );
    check(
        "«77 U.S.C. § 5(a)(1)»(us/usc/77#sec_5/para_a/point_1), «(2)»(us/usc/77#sec_5/para_a/point_2) and «(b)»(us/usc/77#sec_5/para_b).",
    );
    check("Under «77 U.S.C. § 1983»(us/usc/77#sec_1983), 12 tenants sued.");
}

#[test]
fn named_acts() {
    check(
        "The «Toll Bridge Act»(us/name/toll-bridge-act) and «§ 7 of the Ferry and Barge Act of 1914»(us/name/ferry-and-barge-act-of-1914#sec_7).",
    );
    check(
        "Under the «Hay, Straw, and Chaff Act»(us/name/hay-straw-and-chaff-act) (HSCA), see «HSCA § 4»(us/name/hay-straw-and-chaff-act#sec_4).",
    );
    check(
        "«Act of Feb. 2, 1890, c. 647, § 1»(us/name/act-of-february-2-1890#sec_1), «926 Stat. 209»(us/stat/926/209).",
    );
    check("See «Cal. Harbor Code § 187»(us/name/cal-harbor-code#sec_187). This Act is no Penal Code.");
}

#[test]
fn bare_sections_follow_their_act_only_where_that_is_clear() {
    check(
        "«77 U.S.C. § 1983»(us/usc/77#sec_1983) applies.\n\nA «§ 1983»(us/usc/77#sec_1983) claim lies. «Id. § 1988»(us/usc/77#sec_1988).",
    );
    check("See «77 U.S.C. § 21»(us/usc/77#sec_21); Restatement of Tolls § 5; § 6 of the lease.");
    check("The «Ferry Act»(us/name/ferry-act), «77 U.S.C. § 151»(us/usc/77#sec_151), says so in § 8.");
}

#[test]
fn the_constitution() {
    check(
        "«U.S. Const. art. I, § 8, cl. 3»(us/constitution#art_I/sec_8/para_3); «amend. XIV»(us/constitution#amend_XIV).",
    );
    check("The «First»(us/constitution#amend_I) and «Fourteenth Amendments»(us/constitution#amend_XIV) apply.");
    check(
        "«Article 3, § 2, of the Constitution»(us/constitution#art_III/sec_2) differs from Article 3 of the Constitution of Ohio.",
    );
    check("They signed the First Amendment to the Lease.");
}

#[test]
fn id_before_a_citation_stands_for_the_name_alone() {
    check(
        "Orr v. Pike, D.C., «971 F. 498»(us/case/971/f/498); Id., 8 Cir., «984 F. 321»(us/case/984/f/321); Id. (D.C.) «911 F.(2d) 5»(us/case/911/f2d/5).",
    );
}

#[test]
fn a_parallel_pinpoint_can_show_that_id_means_another_case() {
    check(
        "Orr v. Pike, «901 U.S. 76»(us/case/901/us/76), «992 S.Ct. 5»(us/case/992/sct/5). Id., page 90, 924 S.Ct., page 274.",
    );
}

#[test]
fn an_acts_name_is_taken_whole_and_without_page_markers() {
    check("It falls under «Hay and *12 Straw Act»(us/name/hay-and-straw-act) rules. See 27 Wright 575.");
}
