use serde_json::{Value, json};

use crate::support::Project;

fn statute(language: &str, version: &str, text: &str) -> Value {
    json!({"id": version, "kind": "statute", "jurisdiction": if language == "nl" { "nl" } else { "uk" }, "language": language,
        "citations": ["BWBR9990003"], "version": version, "text": text})
}

/// Each sentence's frames as `type modality action | actor | object | recipient`, with any condition.
fn frames(language: &str, sentences: &[&str]) -> Vec<String> {
    let project = Project::new();
    project.write(
        "c.jsonl",
        crate::support::json_lines(
            &sentences.iter().map(|text| statute(language, "2024-01-01", text)).collect::<Vec<_>>(),
        ),
    );
    let describe = |frame: &Value| {
        let word = |value: &Value| value.as_str().unwrap_or("-").to_owned();
        let roles = ["action", "actor", "object", "recipient"].map(|role| word(&frame["labels"][role]));
        let condition = if frame["condition"].is_null() {
            String::new()
        } else {
            format!(" if {}", frame["condition"].to_string().replace('"', ""))
        };
        format!("{} {} {}{condition}", word(&frame["type"]), word(&frame["modality"]), roles.join(" | "))
    };
    project.extract(&["c.jsonl"]).iter().flat_map(|record| record["frames"].as_array().unwrap()).map(describe).collect()
}

const REFUSAL: &str = "Een vaarbewijs kan worden geweigerd door Onze Minister indien:\n\na. de aanvrager niet kan zwemmen, of\n\nb. de pont lek is.";

#[test]
fn dutch_passives_separable_verbs_coordination_conditions_and_definitions() {
    let found = frames(
        "nl",
        &[
            REFUSAL,
            "De burgemeester trekt de vergunning in, tenzij de houder betaalt.",
            "Het college zendt het besluit aan de aanvrager.",
            "Onze Minister is bevoegd een vergunning te verlenen, te wijzigen of in te trekken.",
            "In deze wet wordt verstaan onder:\n\na. Onze Minister: Onze Minister van Veerponten;\n\nb. pont: een platte boot.\n\nOnze Minister stelt de tarieven vast. Hij publiceert de tarieven.",
        ],
    );
    assert_eq!(
        found,
        [
            "act may weigeren | Onze Minister | Een vaarbewijs | - if {or:[de aanvrager niet kan zwemmen,de pont lek is]}",
            "act - intrekken | burgemeester | de vergunning | - if {not:[de houder betaalt]}",
            "act - zenden | college | het besluit | aanvrager",
            "act may verlenen | Onze Minister | een vergunning | -",
            "act may wijzigen | Onze Minister | een vergunning | -",
            "act may intrekken | Onze Minister | een vergunning | -",
            "fact - - | - | Onze Minister | - if Onze Minister van Veerponten",
            "fact - - | - | pont | - if een platte boot",
            "act - vaststellen | Onze Minister van Veerponten | de tarieven | -",
            "act - publiceren | Onze Minister van Veerponten | de tarieven | -",
        ]
    );
}

#[test]
fn english_lists_and_recipients() {
    let found = frames(
        "en",
        &[
            "The authority may grant a licence to the operator if the ferry is safe.",
            "An operator must—\n\n(a) keep a log; and\n\n(b) display the fares.",
        ],
    );
    assert_eq!(
        found,
        [
            "act may grant | authority | a licence | operator if the ferry is safe",
            "duty must keep | operator | a log | -",
            "duty must display | operator | the fares | -",
        ]
    );
}

#[test]
fn a_prohibition_never_reads_as_a_permission() {
    let dutch = [
        "De veerman mag bij mist niet varen.",
        "Het is verboden een pont te besturen.",
        "De vergunning kan niet langer dan een jaar worden verlengd.",
        "Niemand mag de pont losmaken.",
        "De houder mag geen tol heffen.",
        "De veerman is niet bevoegd tol te heffen.",
    ];
    let english = [
        "No person may operate a ferry.",
        "An operator may not charge a toll.",
        "The operator shall not carry cattle.",
        "It is unlawful to untie a ferry.",
        "A licence cannot be renewed.",
        "The operator is not entitled to refuse a passenger.",
    ];
    for (language, sentences) in [("nl", dutch), ("en", english)] {
        let found = frames(language, &sentences);
        assert!(found.len() == 6 && found.iter().all(|frame| frame.starts_with("duty must-not")), "{found:#?}");
    }
    assert!(frames("nl", &["De veerman is niet verplicht te wachten."])[0].starts_with("duty need-not"));
    assert!(frames("en", &["The operator need not keep a log."])[0].starts_with("duty need-not"));
}

#[test]
fn a_sentence_of_two_thousand_words_gets_a_whole_tree_and_a_frame() {
    let (project, text) =
        (Project::new(), format!("De veerman vervoert {}de schapen.", "de koeien van de boer, ".repeat(400)));
    project.write("long.txt", &text);
    let tree = project.ok(&["parse", "long.txt", "--language", "nl"]);
    assert_eq!((tree.lines().filter(|line| line.contains('\t')).count(), tree.matches("\troot\t").count()), (2406, 1));
    assert!(frames("nl", &[&text])[0].starts_with("act - vervoeren | "));
}

#[test]
fn frames_are_queried_exported_imported_and_compared() {
    let project = Project::new();
    let act =
        |version, second: &str| statute("nl", version, &format!("Artikel 1\n\n{REFUSAL}\n\nArtikel 2\n\n{second}"));
    project.ingest(&[
        act("2020-01-01", "De korpschef verstrekt een kaart aan de vreemdeling. De rechter hoort de veerman."),
        act("2024-01-01", "De burgemeester verstrekt een kaart aan de vreemdeling. De veerman betaalt de tol."),
    ]);
    let changes = project.ok(&["frames", "compare", "BWBR9990003"]).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        changes,
        "changed art_2 verstrekken een kaart [actor] added art_2 betalen de tol removed art_2 horen de veerman"
    );
    assert_eq!(project.rows("SELECT DISTINCT ?l { ?f a flint:Act ; flint:creates/rdfs:label ?l }"), ["een kaart"]);
    assert!(project.rows("minister-may")[0].contains("if de pont lek is"));

    for format in ["norm-editor", "discipl"] {
        project.write(format, project.ok(&["frames", "export", "BWBR9990003", "--format", format]));
        project.ok(&["frames", "import", format, "--statute", "BWBR9990003"]);
    }
    let grounds = "?f flint:hasAction/rdfs:label 'weigeren' ; jg:origin jg:expert ; flint:hasPrecondition [ flint:hasFunction flint:or ; flint:hasOperands/rdf:rest/rdf:first/rdfs:label ?l ]";
    assert_eq!(project.rows(&format!("SELECT ?l {{ GRAPH ?g {{ {grounds} }} }}")), ["de pont lek is"; 2]);
    assert_eq!(project.rows("alien-as-recipient").len(), 4);

    project.ingest(&[act("2024-01-01", "De pont vaart.")]);
    assert_eq!(project.rows("SELECT ?f { ?f flint:hasActor/rdfs:label 'burgemeester' }"), [""; 0]);
    assert_eq!(project.rows("SELECT ?n { ?n rdfs:label 'de tol' }"), [""; 0]);
}

#[test]
fn the_norm_editor_gets_its_suggestions() {
    let project = Project::new();
    let question = json!({"text": "Het college zendt het besluit."}).to_string();
    let reply = project.start(&["demo"]).send("api/predict", &[("content-type", "application/json")], Some(&question));
    let pairs =
        json!([["Het", "ACTOR"], ["college", "ACTOR"], ["zendt", "ACTION"], ["het", "OBJECT"], ["besluit.", "OBJECT"]]);
    assert_eq!(reply.json()["predicted_entities"], pairs);
}

#[test]
fn a_parser_and_a_labeller_are_trained_and_other_trees_are_taken() {
    let project = Project::new();
    // This treebank has the object first, which the shipped parser would never say.
    let tree = |first: &str, second: &str| {
        let rows = [
            (first, "NOUN", "_", 2, "obj"),
            ("hoort", "VERB", "VerbForm=Fin", 0, "root"),
            (second, "NOUN", "_", 2, "nsubj"),
        ];
        let row = |((form, upos, features, head, relation), id)| {
            format!("{id}\t{form}\t{form}\t{upos}\t_\t{features}\t{head}\t{relation}\t_\t_\n")
        };
        rows.into_iter().zip(1..).map(row).collect::<String>() + "\n"
    };
    project.write("train.conllu", (tree("boeren", "rechters") + &tree("vissers", "ministers")).repeat(10));
    project.write("new.conllu", tree("boeren", "ministers"));
    project.ok(&["train", "parser", "train.conllu", "--out", "parser"]);
    assert_eq!(project.ok(&["parse", "new.conllu", "--model", "parser"]), tree("boeren", "ministers"));
    assert_eq!(
        project.extract(&["new.conllu", "--jurisdiction", "nl"])[0]["frames"][0]["labels"]["actor"],
        "ministers"
    );

    // These labels count the verb's object as its recipient.
    let row = |law: usize| {
        format!(
            "{law},\"['De', 'rechter', 'hoort', 'getuige{law}', '.']\",\"['Actor', 'Actor', 'Action', 'Recipient', '.']\"\n"
        )
    };
    project.write("roles.csv", format!("law,tokens,srl_tags\n{}", (0..20).map(row).collect::<String>()));
    let recipient = |options: &[&str]| project.json(&["eval", "frames", "roles.csv"], options)["recipient"].clone();
    assert_eq!([recipient(&[]), recipient(&["--method", "baseline"]), recipient(&["--folds", "2"])], [0.0, 0.0, 1.0]);
    project.ok(&["train", "roles", "roles.csv", "--out", "roles"]);
    project.write("c.jsonl", statute("nl", "2024-01-01", "De rechter hoort getuige99.").to_string());
    assert_eq!(project.extract(&["c.jsonl", "--roles", "roles"])[0]["frames"][0]["labels"]["recipient"], "getuige99");
}
