//! Czech.

use super::Term::*;
use super::{Cue, Wording};

fn stem(word: &[char]) -> usize {
    match word {
        [_, _, _, .., 'é' | 'í', 'h', 'o']
        | [_, _, _, .., 'é' | 'í', 'm', 'u']
        | [_, _, _, .., 'ý' | 'í', 'c', 'h'] => word.len() - 3,
        [_, _, _, .., 'ý' | 'é' | 'í' | 'e' | 'ě', 'm'] | [_, _, _, .., 'o', 'u'] => word.len() - 2,
        [_, _, _, .., 'a' | 'á' | 'e' | 'é' | 'ě' | 'i' | 'í' | 'u' | 'y' | 'ý'] => word.len() - 1,
        _ => word.len(),
    }
}

pub fn wording() -> Wording {
    let terms = [
        (Label("sec"), "§|paragraf|paragrafu"),
        (Labels("sec"), "§§"),
        (Label("art"), "čl.|článek|článku|článkem"),
        (Labels("art"), "články|článků|článcích|článkům"),
        (Label("para"), "odst.|odstavec|odstavce|odstavci|odstavcem|odstavců|odstavcích"),
        (Label("subpara"), "pododstavec|pododstavce|pododstavci|al.|alinea"),
        (Label("sent"), "věta|věty|větě|větou|větu"),
        (
            Label("point"),
            "písm.|písmeno|písmene|písmenu|písmenem|písmena|písmen|písmenech|bod|bodu|bodě|bodem|body|bodů",
        ),
        (Label("sched"), "příloha|přílohy|příloze|přílohu|přílohou|příloha č.|přílohy č.|příloze č."),
        (And, "a|i|nebo|či|ani|resp.|popř.|případně|jakož i|ve spojení s|ve spojení s ustanovením|a ustanovení|a ust."),
        (To, "až"),
        (
            Filler,
            "a násl.|a následujících|a n.|před středníkem|za středníkem|in fine|část věty před středníkem|část věty za středníkem",
        ),
        (
            SameAct,
            "téhož zákona|citovaného zákona|cit. zákona|cit. zák.|uvedeného zákona|téže vyhlášky|citované vyhlášky|této směrnice|uvedené směrnice|téže směrnice|uvedeného nařízení|téhož nařízení|téhož předpisu|zmíněného zákona|citovaného nařízení|citované směrnice",
        ),
        (ThisAct, "tohoto zákona|této vyhlášky|tohoto nařízení|této smlouvy|této úmluvy"),
    ];
    let ordinals = [
        "první|prvá|prvé|prvního|prvním",
        "druhá|druhé|druhou|druhý|druhého",
        "třetí|třetího",
        "čtvrtá|čtvrté|čtvrtou",
        "pátá|páté|pátou",
    ];
    let cues = [
        (
            Cue::Hereinafter,
            "dále jen|dále též|dále také|dále jako|dále též jen|dále jen jako|dále také jen|dále též jako|dále také jako|dále již jen|dále",
        ),
        (
            Cue::ActNoun,
            "zákon|zák.|zákoník|řád|vyhláška|vyhlášce|nařízení|směrnice|úmluva|listina|ústava|tarif|protokol",
        ),
        (Cue::AsWorded, "ve znění|v rozhodném znění|účinný do|platný do|účinný od"),
        (
            Cue::AsAmended,
            "ve znění pozdějších předpisů|v platném znění|v účinném znění|ve znění pozdějších změn a doplnění",
        ),
        (
            Cue::Formerly,
            "v tehdejším znění|v tehdy platném znění|v tehdy účinném znění|v původním znění|v rozhodném znění",
        ),
        (Cue::Before, "před"),
        (
            Cue::Against,
            "proti rozsudku|proti usnesení|proti rozhodnutí|zrušení rozsudku|zrušení usnesení|napadený rozsudek|napadené usnesení",
        ),
        (Cue::IsAmended, "se mění takto|se mění a doplňuje"),
    ];
    Wording::new("cs", stem, &terms, &ordinals, &cues)
}
