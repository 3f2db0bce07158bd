//! The words that the rules go by. Each list has spaces between its words, and `_` inside a phrase.

#[derive(Clone, Copy)]
pub struct List(&'static str);

impl List {
    pub fn has(self, word: &str) -> bool {
        !word.is_empty()
            && self.0.match_indices(word).any(|(at, _)| {
                (at == 0 || self.0.as_bytes()[at - 1] == b' ')
                    && matches!(self.0.as_bytes().get(at + word.len()), None | Some(b' '))
            })
    }

    pub fn has_ending_of(self, word: &str) -> bool {
        self.0.split(' ').any(|ending| word.ends_with(ending))
    }

    /// How many of these words the longest of its phrases that they start with has.
    pub fn phrase_at(self, words: &[String]) -> Option<usize> {
        self.0
            .contains(words.first()?.as_str())
            .then(|| (1..=words.len().min(4)).rev().find(|&length| self.has(&words[..length].join("_"))))?
    }
}

pub struct Lexicon {
    pub is_dutch: bool,
    pub may: List,
    pub must: List,
    /// Modal verbs whose denial lifts a duty.
    pub need: List,
    /// Predicates that lead to an infinitive: `is bevoegd … te`, `is required to`.
    pub entitled: List,
    pub obliged: List,
    pub forbidden: List,
    pub infinitive_mark: &'static str,
    pub passive: List,
    pub negation: List,
    /// After a negation they make it a bound: `not later than`.
    pub bounds: List,
    pub by: List,
    pub towards: List,
    pub articles: List,
    pub pronouns: List,
    /// Endings of the nouns for people and bodies.
    pub agents: List,
    pub conditions: List,
    pub exceptions: List,
    /// What says at the end of a lead-in that a list of conditions follows.
    pub grounds: List,
    pub and: List,
    pub or: List,
    /// Verbs by which nobody does anything.
    pub states: List,
    pub defines: List,
    /// Verbs that form one action with a bare noun: `in kennis stellen`.
    pub light_verbs: List,
    pub light_nouns: List,
    /// Verbs whose object is the one who is told.
    pub informs: List,
    /// Prepositions that say what an object is about.
    pub about: List,
    /// Words with which a phrase goes on.
    pub continues: List,
    pub creates: List,
    pub terminates: List,
    /// Who acts where a passive names only the instrument.
    pub instruments: &'static [(&'static str, &'static str)],
}

impl Lexicon {
    pub fn of(language: &str) -> Option<&'static Self> {
        match language {
            "nl" => Some(&DUTCH),
            "en" => Some(&ENGLISH),
            _ => None,
        }
    }
}

static DUTCH: Lexicon = Lexicon {
    is_dutch: true,
    may: List("kan kunnen mag mogen"),
    must: List("moet moeten dient dienen behoort behoren"),
    need: List("hoeft hoeven behoeft behoeven"),
    entitled: List("bevoegd gerechtigd toegestaan gemachtigd vrij"),
    obliged: List("verplicht gehouden"),
    forbidden: List("verboden"),
    infinitive_mark: "te",
    passive: List("wordt worden werd werden geworden"),
    negation: List("niet geen nooit nimmer niemand noch evenmin"),
    bounds: List("later eerder meer minder langer hoger lager dan alleen tijdig of"),
    by: List("door"),
    towards: List("aan jegens"),
    articles: List("de het een deze die dit dat elke iedere"),
    pronouns: List("hij zij hem haar hen hun ze deze"),
    agents: List(
        "minister ministers orgaan organen raad raden college bestuur besturen rechter rechters rechtbank hof hoven ambtenaar ambtenaren degene degenen \
         persoon personen vreemdeling vreemdelingen referent aanvrager houder houders gever gevers nemer nemers hebbende hebbenden commissie burgemeester \
         wethouders staten koning regering officier inspecteur ontvanger dienst autoriteit instelling instellingen instituut bank kamer kamers partij partijen \
         ieder eenieder niemand voorzitter secretaris griffier verdachte betrokkene betrokkenen verzekerde eigenaar eigenaars beheerder exploitant onderneming \
         ondernemer bestuurder bestuurders gemeente gemeenten provincie politie ministerie indiener verzoeker plichtige gerechtigde ouder ouders commissaris \
         directeur gezag aanbieder verzekeraar schuldenaar schuldeiser curator notaris advocaat ombudsman leden lid rijk staat uwv vervoerder deskundige getuige \
         gebruiker consument werkgever korpschef instantie organisatie stichting vereniging vennootschap arts zelfstandige generaal gegadigde gegadigden inschrijver inschrijvers bedrijf adviseur adviseurs jeugdige cliënt toezichthouder overheid derde derden klager instanties diensten",
    ),
    conditions: List(
        "indien wanneer als mits zolang zodra nadat ingeval voorzover voor_zover in_het_geval_dat op_voorwaarde_dat dan_nadat",
    ),
    exceptions: List("tenzij behalve_indien behalve_als behalve_wanneer behoudens_indien"),
    grounds: List("gevallen voorwaarden gronden omstandigheden"),
    and: List("en alsmede maar"),
    or: List("of dan ofwel hetzij"),
    states: List(
        "zijn hebben blijven bedragen gelden bestaan bevatten omvatten luiden betreffen worden gelijkstellen achten aanmerken verstaan eindigen vervallen duren",
    ),
    defines: List("verstaan"),
    light_verbs: List("stellen nemen brengen houden geven doen leggen komen treden dragen maken laten zetten"),
    light_nouns: List(
        "kennis rekening zorg mededeling gebruik toepassing uitspraak plaats deel verband behandeling beschikking gelegenheid aanmerking werking acht inzage hoogte",
    ),
    informs: List(
        "kennis hoogte informeren adviseren verzoeken uitnodigen inlichten verwittigen waarschuwen gelegenheid",
    ),
    about: List("over omtrent inzake betreffende met_betrekking_tot ten_aanzien_van ter_zake_van"),
    continues: List(
        "van bedoeld bedoelde als_bedoeld genoemd die dat welke waarin waarvan waarop waarbij waarmee waaraan waarvoor tot onderscheidenlijk - en_de en_het en_van en_aan of_de of_aan",
    ),
    creates: List(
        "verlenen toekennen geven afgeven verstrekken vaststellen stellen instellen opleggen benoemen aanwijzen erkennen oprichten sluiten indienen verlengen",
    ),
    terminates: List(
        "intrekken beëindigen opheffen vernietigen annuleren ontslaan herroepen ontbinden opzeggen doorhalen kwijtschelden inwilligen afwijzen",
    ),
    instruments: &[
        ("algemene maatregel van bestuur", "regering"),
        ("koninklijk besluit", "regering"),
        ("ministeriële regeling", "Onze Minister"),
        ("regeling van onze minister", "Onze Minister"),
    ],
};

static ENGLISH: Lexicon = Lexicon {
    is_dutch: false,
    may: List("may can"),
    must: List("shall must should ought"),
    need: List("need needs"),
    entitled: List("entitled authorized authorised permitted empowered allowed power right eligible"),
    obliged: List("required obliged obligated duty bound"),
    forbidden: List("prohibited forbidden unlawful offence offense"),
    infinitive_mark: "to",
    passive: List("be is are been was were"),
    negation: List("not no never neither nor nothing nobody none"),
    bounds: List("later earlier more less fewer longer only limited exceeding greater"),
    by: List("by"),
    towards: List("to upon"),
    articles: List("the a an any each every this that such no"),
    pronouns: List("he she they it him her them"),
    agents: List(
        "er ers or ors ant ants ent ents ee ees person persons secretary minister ministers authority authorities court courts council board commission \
         committee agency agencies state states body bodies party parties company operation operations government member members tribunal judge \
         individual entity entities organization organisation facility staff chair constable police whoever representative representatives those anyone union congress subject official officials",
    ),
    conditions: List(
        "if where when whenever provided_that provided_, so_long_as as_long_as on_condition_that in_the_event_that once",
    ),
    exceptions: List("unless except_where except_when except_if save_where"),
    grounds: List("conditions cases circumstances grounds"),
    and: List("and but"),
    or: List("or"),
    states: List("be have apply mean include consist remain become extend constitute deem contain come refer"),
    defines: List("means mean includes"),
    light_verbs: List("take give make have bring"),
    light_nouns: List("effect regard account place force"),
    informs: List("notify inform advise"),
    about: List(""),
    continues: List("of"),
    creates: List(
        "grant issue make establish create appoint impose confer award designate adopt prescribe license certify submit",
    ),
    terminates: List("revoke withdraw cancel terminate repeal annul rescind dismiss remove quash abolish dissolve"),
    instruments: &[],
};
