//! The words that each language has around its references.

use std::sync::LazyLock;

use self::Term::*;
use crate::cursor::{Cursor, Parsed};
use crate::phrases::{Phrases, Stemmer, UNINFLECTED};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    /// Names a level of an act, by its step in a path.
    Label(&'static str),
    /// The same in the plural.
    Labels(&'static str),
    Ordinal(usize),
    And,
    To,
    /// Stands between a provision and its act.
    Of,
    The,
    /// Belongs to a provision without narrowing it.
    Filler,
    /// Starts like [`Term::Of`], but leads to no act.
    Idiom,
    /// The act that was named last.
    SameAct,
    ThisAct,
}

/// Words that say something about a reference near them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Introduces a short name.
    Hereinafter,
    /// Makes a short name that of an act.
    ActNoun,
    /// Opens an effectiveness phrase.
    AsWorded,
    /// A whole effectiveness phrase that means the text now in force.
    AsAmended,
    /// A whole effectiveness phrase that means an earlier text.
    Formerly,
    /// Makes the date after it the first on which the text no longer applied.
    Before,
    /// Closes an effectiveness phrase after its date.
    WordedEnd,
    Against,
    /// The provisions that follow are another act's.
    IsAmended,
}

pub struct Wording {
    pub language: &'static str,
    pub stemmer: Stemmer,
    terms: Phrases<Term>,
    cues: Phrases<Cue>,
}

impl Wording {
    /// English stands in for the languages that have no table.
    pub fn of(language: &str) -> &'static Self {
        match language {
            "cs" => &CZECH,
            "de" => &GERMAN,
            "nl" => &DUTCH,
            _ => &ENGLISH,
        }
    }

    fn new(
        language: &'static str,
        stemmer: Stemmer,
        terms: &[(Term, &str)],
        ordinals: &str,
        cues: &[(Cue, &str)],
    ) -> Self {
        let mut terms = terms.to_vec();
        terms.extend(ordinals.split(' ').enumerate().map(|(index, forms)| (Ordinal(index + 1), forms)));
        Self { language, stemmer, terms: Phrases::of(UNINFLECTED, &terms), cues: Phrases::of(stemmer, cues) }
    }

    pub fn term<'a>(&self, at: Cursor<'a>) -> Parsed<'a, Term> {
        self.terms.first(at).map(|(term, after)| (*term, after))
    }

    pub fn pass<'a>(&self, at: Cursor<'a>, term: Term) -> Option<Cursor<'a>> {
        self.terms.longest(at).filter(|(terms, _)| terms.contains(&term)).map(|(_, after)| after)
    }

    pub fn skip<'a>(&self, at: Cursor<'a>, term: Term) -> Cursor<'a> {
        self.pass(at, term).unwrap_or(at)
    }

    pub fn cue<'a>(&self, at: Cursor<'a>, cue: Cue) -> Option<Cursor<'a>> {
        self.cues.longest(at).filter(|(cues, _)| cues.contains(&cue)).map(|(_, after)| after)
    }
}

fn without_ending(word: &[char], endings: &[&[char]]) -> usize {
    let fits = |ending: &&&[char]| word.len() >= ending.len() + 3 && word.ends_with(ending);
    word.len() - endings.iter().find(fits).map_or(0, |ending| ending.len())
}

fn czech_stem(word: &[char]) -> usize {
    match word {
        [_, _, _, .., 'é' | 'í', 'h', 'o']
        | [_, _, _, .., 'é' | 'í', 'm', 'u']
        | [_, _, _, .., 'ý' | 'í', 'c', 'h'] => word.len() - 3,
        [_, _, _, .., 'ý' | 'é' | 'í' | 'e' | 'ě', 'm'] | [_, _, _, .., 'o', 'u'] => word.len() - 2,
        [_, _, _, .., 'a' | 'á' | 'e' | 'é' | 'ě' | 'i' | 'í' | 'u' | 'y' | 'ý'] => word.len() - 1,
        _ => word.len(),
    }
}

/// Short words are left alone, since they may be abbreviations.
fn german_stem(word: &[char]) -> usize {
    if word.len() < 8 {
        word.len()
    } else {
        without_ending(word, &[&['e', 's'], &['e', 'n'], &['e', 'r'], &['s'], &['e']])
    }
}

static CZECH: LazyLock<Wording> = LazyLock::new(|| {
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
    let ordinals = "první|prvá|prvé|prvního|prvním druhá|druhé|druhou|druhý|druhého třetí|třetího čtvrtá|čtvrté|čtvrtou pátá|páté|pátou";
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
    Wording::new("cs", czech_stem, &terms, ordinals, &cues)
});

static GERMAN: LazyLock<Wording> = LazyLock::new(|| {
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
    let ordinals = "erster|erste|ersten zweiter|zweite|zweiten dritter|dritte|dritten vierter|vierte|vierten fünfter|fünfte|fünften";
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
    Wording::new("de", german_stem, &terms, ordinals, &cues)
});

static DUTCH: LazyLock<Wording> = LazyLock::new(|| {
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
    let ordinals = "eerste tweede derde vierde vijfde zesde zevende achtste negende tiende elfde twaalfde dertiende veertiende vijftiende zestiende zeventiende achttiende negentiende twintigste";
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
    Wording::new("nl", UNINFLECTED, &terms, ordinals, &cues)
});

static ENGLISH: LazyLock<Wording> = LazyLock::new(|| {
    let terms = [
        (Label("sec"), "section|s.|sec.|u/s.|u/sec.|§"),
        (Labels("sec"), "sections|ss.|secs.|u/ss.|§§"),
        (Label("art"), "article|art.|regulation|reg.|rule|r."),
        (Labels("art"), "articles|arts.|regulations|regs.|rules|rr."),
        (
            Label("para"),
            "subsection|sub-section|subsections|sub-sections|subs.|sub-s.|sub-sec.|sub-rule|paragraph|paragraphs|para.|paras.|clause|clauses",
        ),
        (Label("subpara"), "subparagraph"),
        (Label("sent"), "sentence"),
        (Label("point"), "point|points|sub-paragraph|sub-paragraphs|subparagraphs|sub-clause|sub-clauses"),
        (Label("recital"), "recital|recitals"),
        (Label("sched"), "schedule|schedules|sch.|sched.|annex|annexes"),
        (Label("order"), "order"),
        (Label("part"), "part|parts"),
        (Label("chap"), "chapter|chapters"),
        (And, "and|or|&|/|read with|r/w|and/or|nor"),
        (To, "to"),
        (Of, "of|to"),
        (The, "the"),
        (Filler, "et seq."),
        (
            SameAct,
            "that Act|said Act|same Act|aforesaid Act|those Regulations|that Order|those Rules|said Rules|that regulation|that directive|that decision|that Code|said Code|thereof",
        ),
        (
            ThisAct,
            "this Act|these Regulations|this Order|these Rules|this Regulation|this Directive|this Decision|this Agreement|this Treaty|this Convention|this Constitution|this Code|this Chapter|this Part",
        ),
    ];
    let cues = [
        (
            Cue::Hereinafter,
            "hereinafter|hereafter|hereinafter referred to as|hereinafter called|for short|in short|for brevity|hereinafter referred as|hereinafter to be referred to as",
        ),
        (Cue::ActNoun, "Act|Regulation|Regulations|Rules|Order|Code|Directive|Convention|Charter|Ordinance|Treaty"),
        (
            Cue::AsWorded,
            "as in force|as it stood|as it read|as it was in force|as they stood|in force on|in force at|in the version in force|in the version applicable",
        ),
        (Cue::AsAmended, "as amended"),
        (Cue::Formerly, "as enacted|as originally enacted|as then in force|as it then stood|as it then was"),
        (Cue::Before, "before|prior to"),
        (
            Cue::Against,
            "on appeal from|appeal from|appeal against|appeals against|appeals from|certiorari to|arising out of|judgment under appeal|set aside the judgment",
        ),
        (
            Cue::IsAmended,
            "is amended|are amended|amended as follows|there is substituted|there shall be substituted|there is inserted|there shall be inserted|is replaced by|shall be substituted|shall be inserted|substitute|insert|omit",
        ),
    ];
    Wording::new("en", UNINFLECTED, &terms, "first second third fourth fifth sixth seventh eighth ninth tenth", &cues)
});
