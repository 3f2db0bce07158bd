//! Labelled sentences, from the forms in which people keep them.

use std::collections::BTreeMap;

use jurigraph_document::text::quoted_strings;
use jurigraph_syntax::Tree;
use jurigraph_tagger::Sentence;

use crate::clause::ROLES;

pub struct Labelled {
    pub words: Vec<String>,
    /// For each word an index into [`ROLES`], if it has a role.
    pub roles: Vec<Option<usize>>,
    /// Sentences of one group, such as a law, stay in one fold.
    pub group: String,
}

/// The role with this name, in any letter case and with any IOB prefix.
pub fn role_named(tag: &str) -> Option<usize> {
    ROLES.iter().position(|role| role.eq_ignore_ascii_case(tag.rsplit('-').next().unwrap_or(tag)))
}

impl Labelled {
    /// From a table's cells by their columns' plain names. `None` unless the words and tags are lists of one length.
    pub fn of_row(row: &BTreeMap<String, String>) -> Option<Self> {
        let list = |column: &str| Some(quoted_strings(row.get(column)?.trim().strip_prefix('[')?));
        let (words, tags) = (list("tokens")?, list("srltags")?);
        let (roles, group) =
            (tags.iter().map(|tag| role_named(tag)).collect(), row.get("law").cloned().unwrap_or_default());
        (words.len() == tags.len()).then_some(Self { words, roles, group })
    }

    /// A role is `Flint=` in MISC, and the group is what follows the first hyphen of `sent_id`.
    pub fn of_tree(tree: &Tree<'_>) -> Self {
        let role = |misc: &str| role_named(misc.split('|').find_map(|field| field.strip_prefix("Flint="))?);
        let id = tree.other_lines.iter().find_map(|(_, line)| line.strip_prefix("# sent_id")?.split_once('-'));
        Self {
            words: tree.words.iter().map(|word| word.form.into()).collect(),
            roles: tree.words.iter().map(|word| role(word.misc)).collect(),
            group: id.map_or("", |(_, law)| law).into(),
        }
    }

    pub fn of_conll(sentence: Sentence, group: String) -> Self {
        Self { roles: sentence.labels().iter().map(|label| role_named(label)).collect(), words: sentence.words, group }
    }
}

/// Each sentence's fold. A group stays together if there are enough groups; else runs of sentences do.
pub fn folds(sentences: &[Labelled], count: usize) -> Vec<usize> {
    let mut groups: Vec<_> = sentences.iter().map(|sentence| &sentence.group).collect();
    groups.sort();
    groups.dedup();
    let fold = |(index, sentence): (usize, &Labelled)| {
        if groups.len() < count {
            index * count / sentences.len()
        } else {
            groups.partition_point(|group| **group < sentence.group) % count
        }
    };
    sentences.iter().enumerate().map(fold).collect()
}
