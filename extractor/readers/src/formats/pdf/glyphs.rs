//! A page's text layer as words, and whether it can be trusted.

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, RenderContent, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::page::Page as PdfPage;
use hayro::kurbo::{BezPath, Point, Rect, Shape};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::words::{Page, Rule, Word};
use crate::ReadError;

const MOST_WORDS: usize = 200_000;

/// Glyph outlines are drawn on a square of this many units.
const EM: f64 = 1000.0;

pub struct Layer {
    pub page: Page,
    /// The share of the page that images cover.
    pictured: f64,
    shapes: usize,
}

/// What one thread keeps from page to page.
#[derive(Default)]
pub struct Fonts<'a> {
    parsed: InterpreterCache<'a>,
    characters: Characters,
}

/// By font, glyph and code. Looking a character up by its glyph's name would be a third of all the work.
type Characters = FxHashMap<(u128, u32, u32), Option<BfString>>;

struct Collector<'a> {
    characters: &'a mut Characters,
    bounds: Rect,
    /// By direction of writing, in quarter turns. Each has its own coordinates, in which it reads left to right.
    words: [Vec<Word>; 4],
    rules: Vec<Rule>,
    image_area: f64,
    shapes: usize,
}

/// Stamps, signatures and readers' comments are not the document's text.
pub fn settings() -> InterpreterSettings {
    let settings = InterpreterSettings::default();
    InterpreterSettings { render_content: settings.render_content - RenderContent::ANNOTATIONS, ..settings }
}

pub fn text_layer<'a>(page: &'a PdfPage<'a>, fonts: &mut Fonts<'a>) -> Result<Layer, ReadError> {
    let (width, height) = page.render_dimensions();
    let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
    let mut context =
        Context::new(page.initial_transform(true).to_kurbo(), bounds, &fonts.parsed, page.xref(), settings());
    let mut collector = Collector {
        characters: &mut fonts.characters,
        bounds,
        words: Default::default(),
        rules: Vec::new(),
        image_area: 0.0,
        shapes: 0,
    };
    interpret_page(page, &mut context, &mut collector);

    // What runs another way than most of the page is a stamp or a printer's mark.
    let Collector { words, mut rules, image_area, shapes, .. } = collector;
    let (turns, mut words) =
        words.into_iter().enumerate().rev().max_by_key(|(_, words)| words.len()).unwrap_or_default();
    if words.len() >= MOST_WORDS {
        return Err(ReadError::Limit(format!("{MOST_WORDS} words on a page")));
    }
    rules.retain(|_| turns == 0);
    rules.sort_by(|one, other| one.y.total_cmp(&other.y));
    words.retain(|word| !is_struck(word, &rules));
    Ok(Layer { page: Page { words, rules, ..Page::default() }, pictured: image_area / bounds.area(), shapes })
}

fn is_struck(word: &Word, rules: &[Rule]) -> bool {
    let (top, bottom, middle) =
        (word.baseline - 0.45 * word.size, word.baseline - 0.15 * word.size, f32::midpoint(word.left, word.right));
    let mut through =
        rules[rules.partition_point(|rule| rule.y < top)..].iter().take(200).take_while(|rule| rule.y < bottom);
    through.any(|rule| rule.left < middle && middle < rule.right)
}

impl Layer {
    pub fn quality(&self) -> Quality {
        let words = &self.page.words;
        let letters: usize = words.iter().map(|word| word.text.len()).sum();
        // A sample tells junk from words.
        let sample = || words.iter().step_by(words.len() / 100 + 1).map(|word| word.text.trim_end());
        let sound: usize = sample().filter(|word| is_plausible(word)).map(str::len).sum();
        if letters == 0 && (self.pictured > 0.1 || self.shapes > 200)
            || letters > 40 && sound * 2 < sample().map(str::len).sum()
        {
            Quality::Unreadable
        } else if self.pictured > 0.8 && letters < 120 {
            Quality::CaptionedImage
        } else {
            Quality::Sound
        }
    }
}

#[derive(PartialEq)]
pub enum Quality {
    Sound,
    /// An image with a few words around it: a stamped scan, or a form among pages of text.
    CaptionedImage,
    /// A picture of text, text drawn as shapes, or letters that make no words.
    Unreadable,
}

/// Whether it is a number, or letters with a vowel and an ordinary use of capitals, between any punctuation.
fn is_plausible(word: &str) -> bool {
    let is_piece = |piece: &str| {
        let has_vowel = piece.chars().any(|letter| !letter.is_ascii() || "aeiouyAEIOUY".contains(letter));
        let is_one_case = !piece.chars().skip(1).any(char::is_uppercase) || !piece.chars().any(char::is_lowercase);
        piece.chars().all(char::is_numeric)
            || piece.len() <= 3
            || has_vowel && is_one_case && piece.chars().all(char::is_alphabetic)
    };
    let is_odd = |character: char| {
        character.is_control()
            || matches!(
                character,
                '\u{E000}'..='\u{F8FF}' | '\u{FFFD}' | '\\' | '^' | '`' | '{' | '}' | '~' | '#' | '<' | '>' | '|' | '='
            )
    };
    !word.contains(is_odd) && word.split(|character: char| !character.is_alphanumeric()).all(is_piece)
}

impl Collector<'_> {
    fn add_shape(&mut self, shape: Rect) {
        self.shapes += 1;
        if shape.height() < 1.6 && shape.width() > 3.0 && self.rules.len() < MOST_WORDS {
            self.rules.push(Rule { left: shape.x0 as f32, right: shape.x1 as f32, y: shape.center().y as f32 });
        }
    }
}

impl<'a> Device<'a> for Collector<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        let mut font = None;
        for glyph in run.glyphs() {
            let [a, b, c, d, x, y] = (props.transform * glyph.transform()).as_coeffs();
            let (turns, along, across) = match (a.abs() >= b.abs(), a > 0.0, b > 0.0) {
                (true, true, _) => (0, x, y),
                (false, _, true) => (1, y, -x),
                (true, false, _) => (2, -x, -y),
                (false, _, false) => (3, -y, x),
            };
            let (is_slanted, words) = (a.abs().min(b.abs()) > 0.25 * a.abs().max(b.abs()), &mut self.words[turns]);
            if is_slanted || words.len() >= MOST_WORDS || !self.bounds.inflate(2.0, 2.0).contains(Point::new(x, y)) {
                continue;
            }
            let advance = if let Glyph::Outline(outline) = &**glyph { outline.advance_width() } else { None };
            let (size, left, baseline) = (((c * c + d * d).sqrt() * EM) as f32, along as f32, across as f32);
            let right = left + advance.unwrap_or(500.0) * (a * a + b * b).sqrt() as f32;

            let text = match &**glyph {
                Glyph::Outline(outline) if outline.glyph_id().to_u32() != 0 => {
                    let key = (
                        *font.get_or_insert_with(|| outline.identifier().font_key()),
                        outline.glyph_id().to_u32(),
                        outline.char_code(),
                    );
                    self.characters.entry(key).or_insert_with(|| outline.as_unicode()).clone()
                }
                _ => glyph.as_unicode(),
            };
            let is_next = |word: &&mut Word| {
                (word.baseline - baseline).abs() < 0.12 * size
                    && (-0.4 * size..0.11 * size).contains(&(left - word.right))
            };
            let current = words.last_mut().filter(|word| !word.text.ends_with(' ')).filter(is_next);
            let word = match (current, &text) {
                (current, Some(BfString::Char(space))) if space.is_whitespace() => {
                    // A space that is drawn ends the word, however narrow it is.
                    current.into_iter().for_each(|word| word.text.push(' '));
                    continue;
                }
                (Some(word), _) => word,
                (None, _) => words.push_mut(Word { text: String::new(), left, right, baseline, size }),
            };
            (word.right, word.size) = (word.right.max(right), word.size.max(size));
            match text {
                Some(BfString::Char(ligature @ '\u{FB00}'..='\u{FB06}')) => word.text.extend(ligature.nfkc()),
                // Some fonts call their hyphen a minus sign.
                Some(BfString::Char('−')) if word.text.ends_with(char::is_alphabetic) => word.text.push('-'),
                Some(BfString::Char(character)) => word.text.push(character),
                Some(BfString::String(characters)) => word.text.push_str(&characters),
                None => word.text.push(char::REPLACEMENT_CHARACTER),
            }
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        self.add_shape(props.transform.transform_rect_bbox(path.bounding_box()));
    }

    fn draw_rect(&mut self, rect: &Rect, props: DrawProps<'a>, _: &DrawMode) {
        self.add_shape(props.transform.transform_rect_bbox(*rect));
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.image_area += (props.transform.determinant() * f64::from(image.width()) * f64::from(image.height())).abs();
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_clip_rect(&mut self, _: &Rect) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
