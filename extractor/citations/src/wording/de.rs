//! German.

use super::Term::*;
use super::{Cue, Wording};

fn without_ending(word: &[char], endings: &[&[char]]) -> usize {
    let fits = |ending: &&&[char]| word.len() >= ending.len() + 3 && word.ends_with(ending);
    word.len() - endings.iter().find(fits).map_or(0, |ending| ending.len())
}

/// Short words are left alone, since they may be abbreviations.
fn stem(word: &[char]) -> usize {
    if word.len() < 8 {
        word.len()
    } else {
        without_ending(word, &[&['e', 's'], &['e', 'n'], &['e', 'r'], &['s'], &['e']])
    }
}

pub fn wording() -> Wording {
    let terms = [
        (Label("sec"), "§|Paragraph|Paragraf"),
        (Labels("sec"), "§§"),
        (Label("art"), "Art.|Artikel|Artikels"),
        (Labels("art"), "Artt.|Artikeln"),
        (Label("para"), "Abs.|Absatz|Absatzes|Absätze|Absätzen"),
        (Label("subpara"), "Unterabs.|Unterabsatz|UAbs."),
        (Label("sent"), "Satz|Satzes|Sätze|Sätzen|S."),
        (Label("half"), "Halbsatz|Halbs.|Hs.|Teilsatz"),
        (Label("alt"), "Alt.|Alternative|Var.|Variante|Fall|Spiegelstrich|Gedankenstrich"),
        (
            Label("point"),
            "Nr.|Nrn.|Nummer|Nummern|Ziff.|Ziffer|Buchst.|Buchstabe|Buchstaben|lit.|Doppelbuchst.|Doppelbuchstabe",
        ),
        (Label("sched"), "Anlage|Anhang|Anhangs"),
        (And, "und|oder|sowie|bzw.|u.|i. V. m.|iVm.|i. Vm.|in Verbindung mit|und des|oder des|und der|und den"),
        (To, "bis"),
        (Of, "des|der|dem|zum|zur"),
        (The, "die|das|der"),
        (Filler, "ff.|f.|analog"),
        (
            SameAct,
            "dieser Richtlinie|der genannten Richtlinie|des genannten Gesetzes|der genannten Verordnung|desselben Gesetzes|derselben Verordnung|jenes Gesetzes",
        ),
        (
            ThisAct,
            "dieses Gesetzes|dieser Verordnung|dieses Buches|dieses Vertrags|dieses Abkommens|der vorliegenden Verordnung",
        ),
    ];
    let ordinals = [
        "erster|erste|ersten",
        "zweiter|zweite|zweiten",
        "dritter|dritte|dritten",
        "vierter|vierte|vierten",
        "fünfter|fünfte|fünften",
    ];
    let cues = [
        (Cue::Hereinafter, "im Folgenden|nachfolgend|künftig|fortan|im Weiteren|kurz|nachstehend"),
        (Cue::ActNoun, "Gesetz|Verordnung|Richtlinie|Charta|Konvention"),
        (
            Cue::AsWorded,
            "in der Fassung|i. d. F.|idF|in der bis|in der ab|in der seit|in der vor|in der am|in der vom|in seiner bis|in ihrer bis",
        ),
        (Cue::AsAmended, "n. F.|nF|in der geltenden Fassung|in der jeweils geltenden Fassung"),
        (
            Cue::Formerly,
            "a. F.|aF|alter Fassung|in der damals geltenden Fassung|in der im Streitjahr geltenden Fassung",
        ),
        (Cue::Before, "vor|in der vor"),
        (Cue::WordedEnd, "geltenden Fassung|gültigen Fassung|maßgeblichen Fassung"),
        (
            Cue::Against,
            "gegen das Urteil|gegen den Beschluss|gegen den Gerichtsbescheid|wird das Urteil|wird der Beschluss|vorgehend|Vorinstanz|Revision in dem Urteil|Revision im Urteil",
        ),
        (Cue::IsAmended, "wird wie folgt geändert|werden wie folgt geändert|geändert worden ist"),
    ];
    Wording::new("de", stem, &terms, &ordinals, &cues)
}
