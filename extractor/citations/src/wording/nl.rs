//! Dutch.

use jurigraph_document::numerals::DUTCH_ORDINALS;

use super::Term::*;
use super::{Cue, Wording};
use crate::phrases::UNINFLECTED;

pub fn wording() -> Wording {
    let terms = [
        (Label("art"), "artikel|art.|aanwijzing"),
        (Labels("art"), "artikelen|artt.|aanwijzingen"),
        (Label("para"), "lid|leden"),
        (Label("subpara"), "alinea"),
        (Label("sent"), "volzin|zin"),
        (Label("point"), "onder|onderdeel|onderdelen|sub|subonderdeel|letter|punt|onder letter|onder de letter|ten"),
        (Label("sched"), "bijlage|bijlagen"),
        (Label("book"), "boek"),
        (Label("chap"), "hoofdstuk|hoofdstukken"),
        (Label("title"), "titel|titels"),
        (Label("div"), "afdeling|afdelingen"),
        (Label("subdiv"), "paragraaf|paragrafen|§"),
        (
            And,
            "en|of|juncto|jo.|en/of|dan wel|alsmede|noch|onderscheidenlijk|respectievelijk|in verbinding met|in samenhang met|en de|of de|en het|of het|met uitzondering van|met uitzondering van de|met uitzondering van het|en van|in samenhang met de",
        ),
        (To, "tot en met|t/m"),
        (Of, "van|der|bij|uit"),
        (The, "de|het"),
        (Idiom, "van toepassing|van overeenkomstige toepassing|van kracht|van belang"),
        (Filler, "aanhef en|aanhef|e. v.|en volgende|slot|laatste volzin|laatste zin|laatste alinea"),
        (
            SameAct,
            "die wet|dat besluit|die regeling|dat wetboek|die richtlijn|die verordening|dat verdrag|genoemde wet|voormelde wet|voornoemde wet|dezelfde wet|laatstgenoemde wet|dat boek",
        ),
        (
            ThisAct,
            "deze wet|dit besluit|deze regeling|dit wetboek|deze verordening|deze richtlijn|dit verdrag|dit boek|deze overeenkomst",
        ),
    ];
    let cues = [
        (
            Cue::Hereinafter,
            "hierna|hierna te noemen|hierna ook|verder|verder te noemen|hierna ook te noemen|hierna aangeduid als",
        ),
        (
            Cue::ActNoun,
            "wet|besluit|regeling|verordening|richtlijn|verdrag|wetboek|beschikking|handvest|voorschrift|overeenkomst|voorwaarden|statuten|reglement|akte|protocol|bijlage|cao|polis|contract|wetsvoorstel|akkoord",
        ),
        (
            Cue::AsWorded,
            "zoals dat luidde|zoals die luidde|zoals deze luidde|zoals dit luidde|zoals die gold|zoals dat gold|zoals deze gold|zoals die luidden|zoals dat artikel luidde|zoals die wet luidde|zoals deze bepaling luidde|zoals die bepaling luidde|tekst",
        ),
        (Cue::AsAmended, "(nieuw)|zoals gewijzigd"),
        (Cue::Formerly, "(oud)|zoals dat destijds luidde|zoals die destijds luidde|zoals deze destijds luidde"),
        (Cue::Before, "tot|voor|vóór"),
        (
            Cue::Against,
            "tegen het arrest|tegen de uitspraak|tegen het vonnis|tegen de beschikking|tegen een arrest|tegen een vonnis|tegen een uitspraak|hoger beroep van het vonnis",
        ),
        (Cue::IsAmended, "als volgt gewijzigd|komt te luiden|wordt vervangen door|wijzigingen aangebracht"),
    ];
    Wording::new("nl", UNINFLECTED, &terms, &DUTCH_ORDINALS[..20], &cues)
}
