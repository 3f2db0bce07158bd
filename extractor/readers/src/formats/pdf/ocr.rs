//! Reads a page from its image, through an engine that the caller provides.

use hayro::hayro_syntax::page::Page as PdfPage;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use jurigraph_document::Language;

use super::words::{Page, Word};
use crate::{ReadError, guess};

const DOTS_PER_POINT: f32 = 300.0 / 72.0;
const MOST_DOTS_A_SIDE: f32 = 5000.0;

/// Below this mean confidence, out of 100, what the engine gives is noise.
const LEAST_CONFIDENCE: f32 = 45.0;

pub trait Ocr: Sync {
    /// Takes an image in PGM format, and gives its words in Tesseract's TSV format.
    fn recognize(&self, image: &[u8], language: Language) -> Result<String, OcrError>;

    fn knows(&self, language: Language) -> bool;
}

#[derive(Debug, thiserror::Error)]
pub enum OcrError {
    #[error(
        "a page is a scan or has a junk text layer, and reading it needs Tesseract; \
         install tesseract-ocr, and for another language than English its data too, such as tesseract-ocr-nld"
    )]
    NotInstalled,
    #[error("Tesseract failed on a page: {0}")]
    Failed(String),
}

pub fn recognize<'a>(page: &'a PdfPage<'a>, engine: &dyn Ocr) -> Result<Page, ReadError> {
    let (width, height) = page.render_dimensions();
    let scale = DOTS_PER_POINT.min(MOST_DOTS_A_SIDE / width.max(height));
    let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    let pixels =
        hayro::render(page, &RenderCache::new(), &super::glyphs::settings(), &RenderSettings::default(), &size);
    let mut image = format!("P5 {} {} 255\n", pixels.width(), pixels.height()).into_bytes();
    image.extend(
        pixels
            .data()
            .iter()
            .map(|pixel| ((u16::from(pixel.r) + 2 * u16::from(pixel.g) + u16::from(pixel.b)) / 4) as u8),
    );

    // Read as English, a page in another language is still good enough to tell which.
    let mut words = words_of(&engine.recognize(&image, Language::ENGLISH)?, scale);
    let language = guess::language(&words.iter().map(|word| &*word.text).collect::<String>(), None);
    if language != Language::ENGLISH && engine.knows(language) {
        words = words_of(&engine.recognize(&image, language)?, scale);
    }
    Ok(Page { words, is_ocr: true, ..Page::default() })
}

/// Each word takes its line's height and baseline, so that a skewed line stays one row.
fn words_of(table: &str, scale: f32) -> Vec<Word> {
    let rows = table.lines().filter_map(|row| {
        let (numbers, text) = row.rsplit_once('\t')?;
        let numbers: Vec<f32> = numbers.split('\t').map(str::parse).collect::<Result<_, _>>().ok()?;
        let [level, .., left, top, width, height, confidence] = numbers[..] else { return None };
        Some((level, [left, top, width, height].map(|dots| dots / scale), confidence, text.trim()))
    });
    let rows: Vec<_> = rows.collect();
    let mut words = Vec::new();
    for line in rows.chunk_by(|_, &(level, ..)| level == 5.0).filter(|line| line.len() > 1) {
        let ([_, top, _, height], found) = (line[0].1, &line[1..]);
        let mut heights: Vec<_> = found.iter().map(|(_, [.., height], ..)| *height).collect();
        heights.sort_by(f32::total_cmp);
        let size = heights[heights.len() * 3 / 4] * 1.15;
        if found.iter().map(|&(_, _, confidence, _)| confidence).sum::<f32>() >= LEAST_CONFIDENCE * found.len() as f32 {
            let word = |&(_, [left, _, width, _], _, text): &(_, [f32; 4], _, &str)| Word {
                text: format!("{text} "),
                left,
                right: left + width,
                baseline: top + height / 2.0,
                size,
            };
            words.extend(found.iter().filter(|(.., text)| !text.is_empty()).map(word));
        }
    }
    // Heights vary with the letters, and only a clear difference is another size of type.
    let usual = super::words::usual_size(&words);
    words.iter_mut().filter(|word| (0.78..1.35).contains(&(word.size / usual))).for_each(|word| word.size = usual);
    words
}
