//! A draft as Markdown, HTML and Akoma Ntoso. The layouts are in `templates/`.

use askama::Template;
use jurigraph_document::Language;

use super::{Article, Draft, Note};

#[derive(Template)]
#[template(path = "draft.md", escape = "none")]
struct Markdown<'a> {
    draft: &'a Draft,
}

#[derive(Template)]
#[template(path = "draft.html")]
struct Html<'a> {
    draft: &'a Draft,
}

#[derive(Template)]
#[template(path = "draft.xml")]
struct AkomaNtoso<'a> {
    draft: &'a Draft,
    /// The format demands a date, and a draft has none of its own: this is its latest source's.
    date: String,
    language: &'static str,
}

/// Keeps a line as text in Markdown, whatever it holds or starts with.
fn literal(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    for character in line.chars() {
        let opens_list =
            ".)".contains(character) && !escaped.is_empty() && escaped.bytes().all(|byte| byte.is_ascii_digit());
        if "\\`*_[]<>&#|~".contains(character) || opens_list || "-+=".contains(character) && escaped.is_empty() {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}

/// XML has no way to write most control characters.
fn rendered(template: &impl Template) -> String {
    let text = template.render().expect("a string accepts any text");
    text.replace(|character: char| character.is_control() && character != '\n', " ") + "\n"
}

impl Article {
    pub fn caption(&self) -> String {
        self.number.map_or_else(|| self.heading.clone(), |number| format!("Article {number}: {}", self.heading))
    }

    /// Where its text came from, as a sentence.
    pub fn provenance(&self) -> String {
        let Some(source) = &self.source else {
            return "Generated text: a language model wrote it, and no treaty has it.".into();
        };
        let article = source.number.as_ref().map(|number| format!("article {number} of ")).unwrap_or_default();
        let date = source.date.map(|date| format!("{date}, ")).unwrap_or_default();
        format!("From {article}{} ({date}{}).", source.title.as_deref().unwrap_or("a treaty"), source.treaty)
    }
}

impl std::fmt::Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.article.map_or(Ok(()), |number| write!(f, "Article {number}: "))?;
        f.write_str(&self.message)
    }
}

impl Draft {
    pub fn markdown(&self) -> String {
        rendered(&Markdown { draft: self })
    }

    /// A whole page.
    pub fn html(&self) -> String {
        rendered(&Html { draft: self })
    }

    pub fn akoma_ntoso(&self) -> String {
        let latest = self.articles.iter().filter_map(|article| article.source.as_ref()?.date).max();
        let date = latest.map_or("9999-12-31".into(), |date| format!("{date}-01-01")[..10].into());
        let language = self.language.parse::<Language>().unwrap_or_default().three_letter_code();
        rendered(&AkomaNtoso { draft: self, date, language })
    }

    /// What the draft is made of, as a sentence.
    pub fn basis(&self) -> String {
        let weights = self.parties.iter().map(|party| format!("{} {:.0}%", party.party.name, 100.0 * party.weight));
        format!("Assembled by a program from earlier practice, with the bargaining weights {}.", super::listed(weights))
    }
}
