//! Says who an actor or a recipient is: by the act's definitions, by what came before, or by the instrument.

use jurigraph_document::{Condition, Document, Frame, FrameKind, PartKind, Role, enclosing_parts};
use rustc_hash::FxHashMap;

use crate::lexicon::Lexicon;

/// A longer definition describes its term, and names nobody.
const LONGEST_NAME: usize = 12;

/// Without its preposition and article.
fn bare<'a>(label: &'a str, lexicon: &Lexicon) -> &'a str {
    let is_small = |word: &str| lexicon.articles.has(word) || lexicon.towards.has(word) || lexicon.by.has(word);
    label
        .split_once(' ')
        .filter(|(first, _)| is_small(&first.to_lowercase()))
        .map_or(label, |(_, rest)| bare(rest, lexicon))
}

fn names(frames: &[Frame], lexicon: &Lexicon) -> FxHashMap<String, String> {
    let name = |frame: &Frame| {
        let Some(Condition::Fact(meaning)) = frame.precondition.as_ref().filter(|_| frame.kind == FrameKind::Fact)
        else {
            return None;
        };
        let name = bare(meaning.label.as_deref()?, lexicon);
        let is_name =
            name.starts_with(char::is_uppercase) && name.split(' ').count() <= LONGEST_NAME && !name.contains(',');
        Some((bare(frame.object.label.as_deref()?, lexicon).to_lowercase(), is_name.then_some(name)?.to_owned()))
    };
    frames.iter().rev().filter_map(name).collect()
}

pub fn resolve(frames: &mut [Frame], document: &Document, lexicon: &Lexicon) {
    let (names, parts) = (names(frames, lexicon), &document.parts);
    let meaning = |label: &str| {
        names.get(&bare(label, lexicon).to_lowercase()).map_or(bare(label, lexicon), String::as_str).to_owned()
    };
    let inferred = |label: &str, role: &mut Role| (role.label, role.is_inferred) = (Some(meaning(label)), true);
    let (mut article, mut last_actor) = (None, None::<String>);
    for frame in frames.iter_mut().filter(|frame| frame.kind != FrameKind::Fact) {
        let own = enclosing_parts(parts, frame.span.start)
            .find(|part| matches!(part.kind, PartKind::Article | PartKind::Section))
            .map(|part| part.span);
        last_actor.take_if(|_| std::mem::replace(&mut article, own) != own);
        article = own;

        let is_pronoun = |role: &Role| {
            role.label.as_deref().is_some_and(|label| lexicon.pronouns.has(&bare(label, lexicon).to_lowercase()))
        };
        let refers_back = is_pronoun(&frame.actor);
        for role in [&mut frame.actor, &mut frame.recipient] {
            role.label = role.label.as_deref().map(meaning);
        }
        if frame.actor.label.is_none() {
            let words = document.text
                [frame.span.start..document.text.floor_char_boundary(frame.span.end.min(frame.span.start + 300))]
                .to_lowercase();
            let by_instrument =
                lexicon.instruments.iter().find(|(instrument, _)| words.contains(instrument)).map(|&(_, actor)| actor);
            // Only a power that is exercised over something is likely to be that of the article's last actor.
            let by_context = last_actor.as_deref().filter(|_| frame.effect.is_some() && article.is_some());
            by_instrument.or(by_context).into_iter().for_each(|actor| inferred(actor, &mut frame.actor));
        } else if !refers_back {
            last_actor.clone_from(&frame.actor.label);
        } else if let Some(actor) = &last_actor {
            inferred(actor, &mut frame.actor);
        }
    }
}
