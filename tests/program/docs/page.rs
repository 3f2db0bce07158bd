//! What the tests need of a Markdown page.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub struct Page {
    pub file: PathBuf,
    pub blocks: Vec<Block>,
    pub links: Vec<String>,
    anchors: Vec<String>,
}

pub struct Block {
    pub line: usize,
    pub language: String,
    /// What follows the language on the fence.
    pub mark: String,
    pub text: String,
}

impl Page {
    pub fn read(file: &Path) -> Self {
        Self::parse(file, &fs::read_to_string(file).unwrap())
    }

    pub fn parse(file: &Path, markdown: &str) -> Self {
        let mut page = Self { file: file.into(), ..Self::default() };
        let (mut text, mut fence) = (String::new(), String::new());
        for (event, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::Start(Tag::CodeBlock(kind)) => {
                    fence = if let CodeBlockKind::Fenced(fence) = kind { fence.into_string() } else { String::new() };
                    text.clear();
                }
                Event::End(TagEnd::CodeBlock) => {
                    let (language, mark) = fence.split_once(' ').unwrap_or((&fence, ""));
                    let line = markdown[..range.start].matches('\n').count() + 1;
                    page.blocks.push(Block { line, language: language.into(), mark: mark.into(), text: text.clone() });
                }
                Event::Text(words) | Event::Code(words) => text.push_str(&words),
                _ => {}
            }
        }
        page
    }

    pub fn broken_links(&self) -> Vec<String> {
        let leads_somewhere = |link: &str| {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if path.is_empty() { self.file.clone() } else { self.file.with_file_name(path) };
            file.exists() && (anchor.is_empty() || Self::read(&file).anchors.iter().any(|known| known == anchor))
        };
        let broken = self.links.iter().filter(|link| !link.contains("://") && !leads_somewhere(link));
        broken.map(|link| format!("{}: {link}", self.file.display())).collect()
    }
}

/// As GitHub makes it of a heading.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
}
