//! A parsed sentence, and the CoNLL-U that stands for it.

use std::borrow::Cow;
use std::fmt;

use jurigraph_document::text::lines;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word<'a> {
    pub form: &'a str,
    pub lemma: Cow<'a, str>,
    pub upos: &'a str,
    pub features: &'a str,
    /// An index into the words; `None` for the root.
    pub head: Option<usize>,
    pub relation: &'a str,
    pub misc: &'a str,
}

#[derive(Clone, Debug, Default)]
pub struct Tree<'a> {
    pub words: Vec<Word<'a>>,
    /// Comments and multiword tokens, each with the index of the word that it stands before.
    pub other_lines: Vec<(usize, Cow<'a, str>)>,
}

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ConlluError {
    line: usize,
    cause: &'static str,
}

impl Tree<'_> {
    /// Its words, spaced as `SpaceAfter` says.
    pub fn text(&self) -> String {
        let space = |word: &Word<'_>| if word.misc.contains("SpaceAfter=No") { "" } else { " " };
        self.words.iter().flat_map(|word| [word.form, space(word)]).collect::<String>().trim_end().into()
    }

    /// Whether every word leads to a root.
    pub fn is_sound(&self) -> bool {
        let count = self.words.len();
        let reaches_root =
            |start: usize| std::iter::successors(Some(start), |&word| self.words[word].head).nth(count).is_none();
        self.words.iter().all(|word| word.head.is_none_or(|head| head < count) && word.relation != "_")
            && (0..count).all(reaches_root)
    }
}

/// Empty nodes are left out.
pub fn read_conllu(text: &str) -> Result<Vec<Tree<'_>>, ConlluError> {
    let (mut trees, mut tree) = (Vec::new(), Tree::default());
    for (line, number) in lines(text).chain([""]).zip(1..) {
        let error = |cause| ConlluError { line: number, cause };
        let columns: Vec<_> = line.trim_end().split('\t').collect();
        match columns[..] {
            [""] if !tree.words.is_empty() => trees.push(std::mem::take(&mut tree)),
            [""] => {}
            [id, ..] if id.starts_with('#') || id.contains('-') => {
                tree.other_lines.push((tree.words.len(), line.into()))
            }
            [id, _, ..] if id.contains('.') => {}
            [id, form, lemma, upos, _, features, head, relation, _, misc] => {
                if id.parse() != Ok(tree.words.len() + 1) {
                    return Err(error("the words of a sentence are numbered from 1, and an empty line ends it"));
                }
                if tree.words.len() == crate::MOST_WORDS {
                    return Err(error("the sentence is past the limit of 5,000 words"));
                }
                let head = head.parse::<usize>().ok().and_then(|head| head.checked_sub(1));
                tree.words.push(Word { form, lemma: lemma.into(), upos, features, head, relation, misc });
            }
            _ => return Err(error("a word of CoNLL-U has ten columns with tabs between them")),
        }
    }
    Ok(trees)
}

impl fmt::Display for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut other_lines = self.other_lines.iter().peekable();
        for (index, Word { form, lemma, upos, features, head, relation, misc }) in self.words.iter().enumerate() {
            while let Some((_, line)) = other_lines.next_if(|(before, _)| *before == index) {
                writeln!(f, "{line}")?;
            }
            let head = head.map_or(0, |head| head + 1);
            writeln!(f, "{}\t{form}\t{lemma}\t{upos}\t_\t{features}\t{head}\t{relation}\t_\t{misc}", index + 1)?;
        }
        writeln!(f)
    }
}
