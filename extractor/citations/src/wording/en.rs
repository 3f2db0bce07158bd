//! English.

use jurigraph_document::numerals::ENGLISH_ORDINALS;

use super::Term::*;
use super::{Cue, Wording};
use crate::phrases::UNINFLECTED;

pub fn wording() -> Wording {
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
    Wording::new("en", UNINFLECTED, &terms, &ENGLISH_ORDINALS[..10], &cues)
}
